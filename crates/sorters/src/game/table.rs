//! A policy in its plainest form: one move for each view.

use std::collections::BTreeMap;
use std::fmt;

use super::{Card, Move, Sight, View};

/// A policy spelled out view by view. It displays as a policy file.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Table {
    /// How the views arise from the top cards.
    pub sight: Sight,
    /// The most cards that the middle stack may hold.
    pub middle: Option<Card>,
    /// The move for each view.
    pub moves: BTreeMap<View, Move>,
}

impl fmt::Display for Table {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        writeln!(f, "sight: {}", self.sight)?;
        if let Some(limit) = self.middle {
            writeln!(f, "middle: {limit}")?;
        }
        self.moves.iter().try_for_each(|(view, step)| writeln!(f, "{view} : {step}"))
    }
}
