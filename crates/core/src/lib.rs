//! Splits, runs, saves and merges a search. Knows no cards or cubes, and prints nothing.

mod search;
mod stop;

pub use search::{Search, Stage, Tally, Unit, Worker};
pub use stop::{Stop, Stopped};
