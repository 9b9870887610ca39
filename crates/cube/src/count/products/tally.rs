//! What some units of products have found.

use cardinal_core::{Outcome, Tally};
use serde::{Deserialize, Serialize};

use crate::count::question::{Group, Positions};

/// Ledgers hold these fields by position.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(in crate::count) struct Found {
    pub positions: u128,
    /// The symmetry classes that they fall into.
    pub classes: u128,
}

impl Tally for Found {
    fn merge(&mut self, other: &Self) {
        self.positions.merge(&other.positions);
        self.classes.merge(&other.classes);
    }
}

impl Found {
    /// The table that a stage for each depth gives, with its `classes` if they are wanted.
    pub fn positions(
        outcomes: &[Outcome<Self>],
        group: Group,
        longest_move: usize,
        classes: bool,
    ) -> Positions {
        let at_distance = differences(outcomes, |found| found.positions);
        // A position further out would have a neighbour in one of the last layers.
        let empty = at_distance.iter().rev().take_while(|&&count| count == 0).count();
        Positions {
            at_distance,
            whole: empty >= longest_move,
            group: Some(group),
            classes: classes.then(|| differences(outcomes, |found| found.classes)),
            ..Positions::default()
        }
    }
}

/// The count at each distance, as far as the stages are final.
pub(super) fn differences(outcomes: &[Outcome<Found>], part: impl Fn(&Found) -> u128) -> Vec<u128> {
    let finished = outcomes.iter().take_while(|outcome| outcome.complete);
    let within = finished.map(|outcome| part(&outcome.found));
    within.scan(0, |before, within| within.checked_sub(std::mem::replace(before, within))).collect()
}
