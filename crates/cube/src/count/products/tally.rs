//! What some units of products have found.

use cardinal_core::Tally;
use serde::{Deserialize, Serialize};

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
