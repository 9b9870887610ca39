//! Tells one list of units from another.
//!
//! A ledger knows a unit only by its number. If a tuning changed what the numbers stand for, a resumed
//! run or a merge would add up tallies of two lists, and give a wrong count in silence. So a run stores
//! a digest of its list, and goes on only with a program that makes the same.

use std::fmt;

use serde::Serialize;

use crate::store::encode;

/// What a search says of its units. See [`Search::describe_units`](crate::Search::describe_units).
#[derive(Debug)]
pub struct UnitList(blake3::Hasher);

impl UnitList {
    pub(crate) fn new() -> Self {
        Self(blake3::Hasher::new())
    }

    /// Adds something that the units depend on. Runs store a digest of its serialized form, so give
    /// plain numbers and text that no tuning and no machine will change.
    pub fn add(&mut self, fact: &impl Serialize) {
        self.0.update(&encode(fact));
    }

    pub(crate) fn digest(&self, part: Part) -> Digest {
        let hash = self.0.finalize();
        Digest { part: part.to_string(), value: hash.to_hex()[..Digest::HEX_DIGITS].to_owned() }
    }
}

/// What a digest is of.
#[derive(Clone, Copy)]
pub(crate) enum Part {
    /// All that is known of the units before any table is built.
    Outline,
    /// What the tables of one stage add to that.
    Stage(usize),
}

/// Ledgers hold exactly this text.
impl fmt::Display for Part {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(Digest::NAME)?;
        match self {
            Self::Outline => Ok(()),
            Self::Stage(stage) => write!(f, " of stage {stage}"),
        }
    }
}

/// Stands for one [`Part`] of a list of units.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Digest {
    pub part: String,
    pub value: String,
}

impl Digest {
    /// How the name of every part begins.
    pub const NAME: &str = "the list of units";
    /// Enough against accidents, which are all that it guards against.
    const HEX_DIGITS: usize = 16;

    pub fn contradicts(&self, other: &Self) -> bool {
        self.part == other.part && self.value != other.value
    }
}
