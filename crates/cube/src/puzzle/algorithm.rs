//! Works out a sequence of a definition's own moves: `R U2 R'`, `(R U)3`, `[x: U]`, `[R, U]`.

use super::Transformation;
use super::definition::{Checked, Definition};
use crate::notation;

const DEEPEST_NESTING: usize = 32;
const MARKS: [char; 6] = ['(', ')', '[', ']', ':', ','];

/// The words of `text` that are not brackets. Some may be the powers that follow brackets.
pub(super) fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(ends_word).filter(|word| !word.is_empty())
}

pub(super) fn effect(text: &str, definition: &Definition) -> Checked<Transformation> {
    let mut reader = Reader { rest: text, definition };
    let effect = reader.sequence(0)?;
    reader
        .rest
        .chars()
        .next()
        .map_or(Ok(effect), |mark| Err(format!("this sequence has a stray `{mark}`")))
}

fn ends_word(c: char) -> bool {
    c.is_whitespace() || MARKS.contains(&c)
}

struct Reader<'a> {
    rest: &'a str,
    definition: &'a Definition,
}

impl<'a> Reader<'a> {
    fn sequence(&mut self, depth: usize) -> Checked<Transformation> {
        if depth > DEEPEST_NESTING {
            return Err(format!("brackets may be nested at most {DEEPEST_NESTING} deep"));
        }
        let mut effect = self.definition.identity();
        loop {
            self.rest = self.rest.trim_start();
            let item = if self.take('(') {
                let inner = self.sequence(depth + 1)?;
                self.close(')', &inner)?
            } else if self.take('[') {
                self.square_bracket(depth + 1)?
            } else {
                let word = self.word();
                if word.is_empty() {
                    return Ok(effect);
                }
                let (named, power) = self
                    .definition
                    .find(word)
                    .ok_or_else(|| format!("there is no move `{word}`"))?;
                named.effect.power(power)
            };
            effect = effect.then(&item);
        }
    }

    fn square_bracket(&mut self, depth: usize) -> Checked<Transformation> {
        let outer = self.sequence(depth)?;
        let is_commutator = self.take(',');
        if !is_commutator && !self.take(':') {
            return Err("a square bracket holds `A: B` or `A, B`".into());
        }
        let inner = self.sequence(depth)?;
        let conjugate = outer.then(&inner).then(&outer.inverse());
        self.close(']', &if is_commutator { conjugate.then(&inner.inverse()) } else { conjugate })
    }

    fn close(&mut self, mark: char, inside: &Transformation) -> Checked<Transformation> {
        if !self.take(mark) {
            return Err(format!("a `{mark}` is missing"));
        }
        let suffix = self.word();
        notation::power(suffix)
            .map(|power| inside.power(power))
            .ok_or_else(|| format!("`{suffix}` is not a power"))
    }

    fn take(&mut self, mark: char) -> bool {
        self.rest.strip_prefix(mark).map(|rest| self.rest = rest).is_some()
    }

    fn word(&mut self) -> &'a str {
        let word;
        (word, self.rest) =
            self.rest.split_at(self.rest.find(ends_word).unwrap_or(self.rest.len()));
        word
    }
}
