//! Reads a rule that offers several moves, joined by `or`. Only a family may have one.

use std::str::FromStr;

use super::error::{Parsed, fault, span_of};
use super::{ReadError, Reader, line, moves, words};
use crate::policy::rule::Cell;
use crate::{Family, Move};

impl Family {
    /// Reads a policy file in which a rule may offer several moves, joined by `or`.
    pub fn read(text: &str) -> Result<Self, ReadError> {
        let mut reader = Reader { alternatives: Some(vec![]), ..Reader::new(text) };
        reader.read().map_err(|fault| fault.within(text))?;
        Ok(Self::new(reader.policy, reader.alternatives.unwrap_or_default()))
    }
}

/// Reads a move by its stacks, as a policy file may write it: `LM`, or `left to middle`.
impl FromStr for Move {
    type Err = ReadError;

    fn from_str(text: &str) -> Result<Self, ReadError> {
        moves::read(text, [Cell::Any; 3]).map_err(|fault| fault.within(text))
    }
}

impl<'a> Reader<'a> {
    /// Adds the rule on a line that has some content.
    pub(super) fn add_line(&mut self, line: &'a str) -> Parsed<'a, ()> {
        // A condition may have an `or` too, but it stands before the arrow.
        let offer = words::split_at_arrow(line).map_or("", |(_, offer)| offer);
        let joints: Vec<_> =
            words::split(offer).filter(|word| words::is_one_of(word, &["or"])).collect();
        let Some(first_joint) = joints.first() else { return self.add(line::read(line)?) };
        let Some(alternatives) = &mut self.alternatives else {
            let label =
                "keep one move; a file with `or` is for `policy prove`, or the --rules of a search";
            return Err(fault(first_joint, "a policy has one move for each view", label));
        };

        let mut written = line::read(&line[..span_of(first_joint, line).start])?;
        let starts = joints.iter().map(|joint| span_of(joint, line).end);
        let ends = joints[1..].iter().map(|joint| span_of(joint, line).start).chain([line.len()]);
        let mut offered = vec![written.step];
        for (start, end) in starts.zip(ends) {
            offered.push(moves::read(&line[start..end], written.pattern)?);
        }
        // Two rows that offer the same moves in another order then agree.
        offered.sort_unstable();
        written.step = offered.remove(0);
        written.text = line;
        alternatives.resize(self.policy.rules.len(), vec![]);
        alternatives.push(offered);
        self.add(written)
    }
}
