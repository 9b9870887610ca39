//! What a count is asked, and what it answers.

use serde::{Deserialize, Serialize};

use crate::Puzzle;

/// The most cells of a grid, but for that of a whole search which needs more.
pub(super) const LARGEST_GRID: f64 = (1_u64 << 36) as f64;
/// No memory holds a whole search of more positions: at two bits each, they take 64 TiB.
pub(super) const LARGEST_WHOLE: f64 = (1_u64 << 48) as f64;

/// A way to count.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Method {
    /// Products of two balls, by symmetry classes.
    Products,
    /// Layers as bit sets on a dense rank.
    Grid,
    /// Sorted layers of whole positions.
    Sorted,
    /// Layers of symmetry classes, with a hash table for repeats.
    Hashed,
}

/// A question about a puzzle.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Count {
    /// The puzzle and its moves.
    pub puzzle: Puzzle,
    /// The last distance to count, or nothing for all of them.
    pub depth: Option<usize>,
    /// How many of the farthest positions to find scrambles for.
    pub antipodes: usize,
    /// The method to use, or nothing for the fastest.
    pub method: Option<Method>,
    /// Whether to look for symmetries and use them. The counts are the same without.
    pub symmetry: bool,
    /// Whether to count the positions up to symmetry as well.
    pub classes: bool,
}

impl Count {
    /// By the fastest method, with no antipodes and no classes.
    pub fn new(puzzle: Puzzle, depth: Option<usize>) -> Self {
        let puzzle = puzzle.is_of_points.then(|| puzzle.in_pieces()).flatten().unwrap_or(puzzle);
        Self { puzzle, depth, antipodes: 0, method: None, symmetry: true, classes: false }
    }
}

/// What a count has found.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Positions {
    /// How they were counted, once that is known.
    pub method: Option<Method>,
    /// The final counts, from distance 0.
    pub at_distance: Vec<u128>,
    /// Whether no position lies farther out.
    pub whole: bool,
    /// The order of the group, if it is known and is the number of positions.
    pub order: Option<u128>,
    /// Scrambles of the farthest positions: at least as many as were asked for, if there are so many.
    pub farthest: Vec<String>,
    /// The symmetries that were used, if any were looked for.
    #[serde(default)]
    pub group: Option<Group>,
    /// The final counts of classes under those symmetries, if they were asked for.
    #[serde(default)]
    pub classes: Option<Vec<u128>>,
}

/// A group of symmetries, each proven to keep the moves and the solved position.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Group {
    /// How many there are, with the identity.
    pub order: usize,
    /// Whether each position was also counted for its inverse. That joins no classes.
    pub inversion: bool,
    /// Whether the puzzle may have more, which were too many to use or too hard to find.
    pub is_subgroup: bool,
}

/// What a count would take. The time may be out by a factor of two.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Estimate {
    /// How it would be counted.
    pub method: Method,
    /// Summed over all threads.
    pub cpu_seconds: f64,
    /// The least memory that would do, in bytes, beside the program's own.
    pub memory: f64,
    /// How many independent units it has.
    pub units: Option<usize>,
}

impl Puzzle {
    /// What this puzzle is, if its positions are not simply what its group makes of solved. No
    /// grid can count such a one.
    pub(super) fn why_no_orbit(&self) -> Option<&'static str> {
        let illegal = (!self.illegal.is_empty()).then_some("a puzzle with `Illegal` pieces");
        illegal.or(self.why_no_orbit_but_for_illegal())
    }

    pub(super) fn why_no_orbit_but_for_illegal(&self) -> Option<&'static str> {
        let is_unheld = !self.alike_under.is_empty();
        ((!self.blocks.is_empty()).then_some("a puzzle with a `Block`"))
            .or((!self.other_goals.is_empty()).then_some("from several solved positions"))
            .or(is_unheld.then_some("a cube up to rotation with no piece to hold it by"))
    }
}

/// The line that shows a count once it is final.
pub(super) fn announcement(distance: usize, positions: u128) -> String {
    format!("distance {distance}: {positions}")
}
