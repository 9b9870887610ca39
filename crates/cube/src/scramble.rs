//! Reads a scramble in standard notation, with or without spaces.
//!
//! Faces `R`, wide moves `Rw` or `r`, numbered layers `2R`, slices `M E S`, rotations `x y z`,
//! groups `(R U)3`, commutators `[R, U]`, conjugates `[F: U]`, and `//` comments.

use std::ops::Range;

use crate::face::Face;
use crate::{ReadError, notation};

/// The most moves, once groups are repeated.
const MOST_MOVES: usize = 100_000;
const DEEPEST_NESTING: usize = 32;

/// Some neighbouring layers, counted inwards from a face, turned clockwise as seen from it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Twist {
    pub face: Face,
    pub layers: Range<usize>,
    /// 1, 2 or 3.
    pub quarters: u8,
}

/// The twists that `text` spells, for a cube with `size` layers.
pub(crate) fn read(text: &str, size: usize) -> Result<Vec<Twist>, ReadError> {
    let mut reader = Reader { text, at: 0, size };
    let twists = reader.sequence(0)?;
    match reader.take(|_| true) {
        None => Ok(twists),
        Some(mark) => {
            let message = format!("this `{mark}` is outside any bracket that could hold it");
            Err(reader.fault(reader.at - 1, message, "remove it, or open the bracket"))
        }
    }
}

/// The single twist that `word` spells, if it does.
pub(crate) fn read_one(word: &str, size: usize) -> Option<Twist> {
    let mut reader = Reader { text: word, at: 0, size };
    let (twist, quarters) = (reader.twist().ok()?, reader.power().ok()?.rem_euclid(4) as u8);
    (reader.rest().is_empty() && quarters != 0).then_some(Twist { quarters, ..twist })
}

struct Reader<'a> {
    text: &'a str,
    at: usize,
    size: usize,
}

impl Reader<'_> {
    /// Reads up to the end, or a mark that belongs to an enclosing bracket.
    fn sequence(&mut self, depth: usize) -> Result<Vec<Twist>, ReadError> {
        let mut twists = vec![];
        loop {
            self.skip_blanks(depth);
            let start = self.at;
            let item = match self.rest().chars().next() {
                None | Some(')' | ']' | ',' | ':') => return Ok(twists),
                Some('(' | '[') => self.bracket(depth + 1)?,
                Some(_) => vec![self.twist()?],
            };
            let power = self.power()?;
            let times =
                if item.len() == 1 { power.unsigned_abs() % 4 } else { power.unsigned_abs() };
            let length = item.len().saturating_mul(times as usize);
            if length > MOST_MOVES - twists.len() {
                let message = format!("a scramble may have at most {MOST_MOVES} moves");
                return Err(self.fault(start, message, "this passes the limit"));
            }
            let item = if power < 0 { inverse(&item) } else { item };
            twists.extend(item.into_iter().cycle().take(length));
        }
    }

    fn bracket(&mut self, depth: usize) -> Result<Vec<Twist>, ReadError> {
        let start = self.at;
        let closer = if self.take(|_| true) == Some('(') { ')' } else { ']' };
        if depth > DEEPEST_NESTING {
            let message = format!("brackets may nest at most {DEEPEST_NESTING} deep");
            return Err(self.fault(start, message, "write some of them out"));
        }
        let mut twists = self.sequence(depth)?;
        if let Some(mark) = self.take(|c| closer == ']' && matches!(c, ',' | ':')) {
            let second = self.sequence(depth)?;
            let undo_second = if mark == ',' { inverse(&second) } else { vec![] };
            let undo_first = inverse(&twists);
            twists.extend([second, undo_first, undo_second].concat());
        }
        let message = format!("this bracket needs its `{closer}`");
        match self.take(|c| c == closer) {
            Some(_) => Ok(twists),
            None => Err(self.fault(start, message, "close it here")),
        }
    }

    fn twist(&mut self) -> Result<Twist, ReadError> {
        let (start, size) = (self.at, self.size);
        let number = self.digits().map(|digits| digits.parse().unwrap_or(usize::MAX));
        let letter = self.take(|c| !c.is_whitespace()).unwrap_or(' ');
        let (face, layers) = match (letter, number) {
            ('x' | 'X', None) => (Face::R, 0..size),
            ('y' | 'Y', None) => (Face::U, 0..size),
            ('z' | 'Z', None) => (Face::F, 0..size),
            ('M', None) => (Face::L, 1..size - 1),
            ('E', None) => (Face::D, 1..size - 1),
            ('S', None) => (Face::F, 1..size - 1),
            _ => {
                let Some(face) = Face::from_letter(letter.to_ascii_uppercase()) else {
                    let message = format!("`{}` is not a move", &self.text[start..self.at]);
                    let moves = "use U D R L F B, Rw or r, M E S or x y z, and then 2 or '";
                    return Err(self.fault(start, message, moves));
                };
                let wide = letter.is_lowercase() || self.take(|c| c == 'w').is_some();
                let innermost = number.unwrap_or(if wide { 2 } else { 1 });
                (face, if wide { 0 } else { innermost.saturating_sub(1) }..innermost)
            }
        };
        if layers.is_empty() || layers.end > size {
            let message = format!("the {size}x{size}x{size} has no such layer");
            return Err(self.fault(start, message, "is this a scramble for a larger cube?"));
        }
        Ok(Twist { face, layers, quarters: 1 })
    }

    fn power(&mut self) -> Result<i32, ReadError> {
        let start = self.at;
        while self.take(|c| c.is_ascii_digit() || c == '²' || notation::is_prime(c)).is_some() {}
        let suffix = &self.text[start..self.at];
        let unreadable =
            || self.fault(start, format!("`{suffix}` is not an amount"), "write 2, ' or 2'");
        notation::power(suffix).ok_or_else(unreadable)
    }

    /// Outside brackets, a comma is only a separator.
    fn skip_blanks(&mut self, depth: usize) {
        loop {
            if self.rest().starts_with("//") {
                while self.take(|c| c != '\n').is_some() {}
            }
            let blank = |c: char| c.is_whitespace() || c == '\u{feff}' || c == ',' && depth == 0;
            if self.take(blank).is_none() {
                return;
            }
        }
    }

    fn digits(&mut self) -> Option<&str> {
        let start = self.at;
        while self.take(|c| c.is_ascii_digit()).is_some() {}
        Some(&self.text[start..self.at]).filter(|digits| !digits.is_empty())
    }

    fn take(&mut self, wanted: impl Fn(char) -> bool) -> Option<char> {
        let next = self.rest().chars().next().filter(|&c| wanted(c))?;
        self.at += next.len_utf8();
        Some(next)
    }

    fn rest(&self) -> &str {
        &self.text[self.at..]
    }

    fn fault(&self, start: usize, message: String, label: &'static str) -> ReadError {
        ReadError::new(start..self.at, message, label)
    }
}

fn inverse(twists: &[Twist]) -> Vec<Twist> {
    let undo = |twist: &Twist| Twist { quarters: 4 - twist.quarters, ..twist.clone() };
    twists.iter().rev().map(undo).collect()
}
