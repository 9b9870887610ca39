//! Finds the symmetries of a puzzle, and proves each.
//!
//! A wrong symmetry gives a plausible wrong count, so none is taken from a file or from geometry.
//! [`search`] and [`generators`] propose renamings of the moves, and [`proof`] accepts one only if it
//! carries every move to a move of the same cost, and solved to solved. Reflections are found as rotations are.

mod generators;
mod grip;
mod group;
mod points;
mod proof;
mod search;
mod subgroup;
#[cfg(test)]
mod tests;

use crate::Puzzle;
use crate::puzzle::{Arrival, Transformation};
use grip::Grip;
pub(crate) use group::{Finder, Symmetries, Symmetry};
pub(crate) use points::Points;

impl Symmetries {
    /// Those that map the puzzle's own slots and moves to themselves. Nothing, if it is too large.
    /// `Illegal` and `alike_under` are not looked at, so the puzzle must have neither.
    pub fn of(puzzle: &Puzzle, finder: Finder) -> Option<Self> {
        Some(Self::search(Points::of(puzzle)?, 1, finder))
    }

    /// The identity alone.
    pub fn none(puzzle: &Puzzle) -> Option<Self> {
        Some(Self::at_most(Points::of(puzzle)?, 1, Finder::Listing))
    }

    /// Like [`Symmetries::of`], but a puzzle that is held by a piece gets that slot back, and with
    /// it the symmetries that move the slot. See [`Symmetries::held`].
    pub fn with_regrips(puzzle: &Puzzle, finder: Finder) -> Option<Self> {
        let own = Self::of(puzzle, finder)?;
        let loose = Grip::of(puzzle).and_then(|grip| grip.symmetries(finder));
        Some(loose.filter(|loose| loose.order > own.order).unwrap_or(own))
    }

    /// For a puzzle with `alike_under`: its symmetries, or if they are not `wanted` the identity, in
    /// each of those rotations. The points' last moves are the rotations, which cost nothing.
    pub fn loose(puzzle: &Puzzle, wanted: bool, finder: Finder) -> Option<Self> {
        let identity = puzzle.alike_under.first()?.power(0);
        let rotations = puzzle.alike_under.iter().cloned().chain([identity]);
        let points = Points::with_rotations(puzzle, rotations)?;
        let rotations = points.moves[puzzle.moves()..].to_vec();
        let found = if wanted {
            Self::search(points, rotations.len(), finder)
        } else {
            Self::at_most(points, 1, finder)
        };
        Some(found.in_every_rotation(rotations))
    }
}

/// Whether two puzzles are proven to differ only in the names of their slots, pieces and moves. They
/// do if, side by side, some symmetry exchanges them.
pub(crate) fn are_alike(one: &Puzzle, other: &Puzzle) -> bool {
    let (Some(first), Some(second)) = (one.steps.first(), other.steps.first()) else {
        return false;
    };
    let side_by_side = |left: &Transformation, right: &Transformation| {
        let shifted = |&old: &Arrival| Arrival { from: old.from + left.0.len() as u16, ..old };
        Transformation(left.0.iter().copied().chain(right.0.iter().map(shifted)).collect())
    };
    let left_still = first.effect.power(0);
    let right_still = second.effect.power(0);
    let left = one.steps.iter().map(|step| (side_by_side(&step.effect, &right_still), step.cost));
    let right = other.steps.iter().map(|step| (side_by_side(&left_still, &step.effect), step.cost));
    let moves: Vec<_> = left.chain(right).collect();
    let points = Points::new(&[one.solved(), other.solved()].concat(), &moves);
    points.is_some_and(|points| search::exchanges(&points, one.moves()))
}
