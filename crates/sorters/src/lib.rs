//! Conway's Immobilizer: sorting cards on three stacks with no memory.

mod check;
mod game;
mod growth;
mod ideal;
mod policy;
pub mod search;

pub use check::{CheckError, Checker, Ending, Findings, Game, Sample, Score, Step, Verdict};
pub use game::{
    Card, Cards, Move, Outcome, Sight, Simulator, Space, SpaceError, Stack, State, Table, View,
};
pub use growth::{Growth, Polynomial};
#[doc(hidden)]
pub use ideal::Ideal;
pub use policy::{Constraints, Family, Policy, ReadError, Rule};
