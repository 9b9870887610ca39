//! A proof of a running time as it is stored. docs/running-times.md explains it.

use std::collections::BTreeMap;

use cardinal_sorters::{Card, Polynomial};
use serde::{Deserialize, Serialize};

/// The version of this certificate's form.
pub(crate) const FORMAT: u32 = 1;

/// What the checker refuses to go past. docs/running-times.md states them.
pub(crate) mod limits {
    /// Of an upper bound.
    pub const DEGREE: usize = 12;
    pub const FORMULAS: usize = 16;
    /// Loops inside one another, in a plan.
    pub const LOOPS: usize = 5;
    /// Plans for one formula.
    pub const PERIOD: usize = 12;
    /// The first deck that a plan is about.
    pub const PLANNED_FROM: usize = 1000;
    /// Runs on one stack.
    pub const RUNS: usize = 64;
    /// Moves played and rounds counted, for one formula.
    pub const MOVES: usize = 100_000_000;
}

/// A proof of how many moves a policy takes, on decks of every size.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct TimeCertificate {
    pub(crate) format: u32,
    /// The text of a policy file, with its sight and its middle.
    pub(crate) policy: String,
    pub(crate) time: Claims,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Claims {
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub upper: Option<Upper>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub exact: Vec<Exact>,
}

/// Every game of `from_cards` or more reaches the goal, in O(n^`degree`) moves.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Upper {
    pub degree: u32,
    pub from_cards: Card,
    pub detail: Detail,
    /// For each degree from 0, the potentials that bound scenes by it.
    pub potentials: Vec<Vec<Potential>>,
}

/// How much the pictures show.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Detail {
    /// How many top cards of each stack.
    pub windows: [usize; 3],
    /// Whether they tell of each stack that it rises or falls all the way down.
    pub runs: bool,
    /// Whether they tell that, and of a stack that turns, how it begins.
    pub turns: bool,
}

/// An integer for each picture and each label, spelled as text. Those not listed weigh nothing.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Potential {
    pub pictures: Weights,
    /// A label may weigh differently in each component, which goes by its first picture in the
    /// order of text.
    pub labels: BTreeMap<String, Weights>,
}

pub(crate) type Weights = BTreeMap<String, i32>;

/// The games from one family of starts take just so many moves.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Exact {
    /// Such as `- / n..1 / -`.
    pub start: String,
    pub from_cards: Card,
    /// A polynomial for each remainder of n.
    pub coefficients: Vec<Polynomial>,
    /// Smaller decks are played.
    pub planned_from: Card,
    /// Of p plans, the one numbered r is the game of `planned_from` + r + p·m cards, for every m ≥ 0.
    pub plans: Vec<Vec<Part>>,
}

/// A part of a game.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(untagged)]
pub(crate) enum Part {
    /// So many single moves.
    Moves(u32),
    Loop {
        /// How many rounds: a constant, then the multiples of m and of the counters of the loops
        /// around this one, from the outermost. Each counts from 0.
        times: Vec<i16>,
        round: Vec<Part>,
    },
}
