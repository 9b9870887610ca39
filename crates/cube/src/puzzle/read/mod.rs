//! Reads puzzles as other programs write them, with the meaning that those programs give them.

mod cycles;
mod derived;
pub(super) mod draft;
mod kpuzzle;
mod lists;
#[cfg(test)]
mod tests;
mod tws;

use super::definition::Definition;
use crate::ReadError;

/// One entry of twsearch's file of positions.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Listed {
    /// Where it begins, from 1.
    pub line: usize,
    /// Whether the text has a word for each place. If not, it is a scramble.
    pub is_position: bool,
    /// The position or the scramble.
    pub text: String,
}

impl Definition {
    /// Reads twsearch's `.tws`, KPuzzle JSON, generators as JSON lists, or GAP's cycle notation.
    /// The text tells which.
    pub fn read(text: &str) -> Result<Self, ReadError> {
        let mut lines = text.split(['\n', '\r']).map(str::trim);
        let is_comment = |line: &str| line.starts_with('#') || line.starts_with("//");
        let first = lines.find(|line| !line.is_empty() && !is_comment(line)).unwrap_or("");
        let definition = match first.chars().next() {
            Some('{') if !lists::has_generators(text) => kpuzzle::read(text),
            Some('{') => lists::read(text),
            Some('[') if !text.contains('(') => lists::read(text),
            _ if tws::COMMANDS.contains(&tws::first_word(first).0) => tws::read(text),
            _ if first.contains(['=', '(', '[']) => cycles::read(text),
            _ => tws::read(text),
        }?;
        if definition.moves.is_empty() {
            return Err(ReadError::new(
                0..0,
                "this defines no moves",
                "a puzzle needs at least one",
            ));
        }
        Ok(definition)
    }

    /// The entries of `text`, if it is one of twsearch's files of positions.
    #[doc(hidden)]
    pub fn read_positions(&self, text: &str) -> Option<Result<Vec<Listed>, ReadError>> {
        tws::has_positions(text).then(|| tws::read_positions(text, self))
    }
}
