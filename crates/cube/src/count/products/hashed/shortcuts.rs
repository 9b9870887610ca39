//! Spares most repeats, from a few of the moves that a position's shortest words end with.
//!
//! A move that merges with one of those leads nowhere new. And if two of them commute, the position
//! is made once by each, so only the one with the greater number is let through. That is the
//! *canonical construction path* of McKay. Neither rule needs all such moves to be known.

use std::hint::select_unpredictable;

use rustc_hash::FxHashMap;

use crate::puzzle::Illegal;
use crate::symmetry::Symmetries;

pub(super) const MOST_MOVES: usize = 255;
const NO_MOVE: u8 = u8::MAX;

/// Some last moves, as the representative of a class has them.
pub(super) type Ends = [u8; 4];
pub(super) const NO_ENDS: Ends = [NO_MOVE; 4];

/// For each move, whether it is in some set.
type Moves = [bool; MOST_MOVES + 1];

pub(super) struct Shortcuts {
    /// For each move, those that make with it no move, or a single one that is cheaper than both.
    merging: Vec<Moves>,
    commuting: Vec<Moves>,
    /// For each symmetry, the new name of each move.
    renamed: Vec<[u8; 256]>,
}

impl Shortcuts {
    /// Those that spare nothing.
    pub fn none(symmetries: usize) -> Self {
        let no_pairs = vec![[false; MOST_MOVES + 1]; MOST_MOVES + 1];
        let renamed = vec![[NO_MOVE; 256]; symmetries];
        Self { merging: no_pairs.clone(), commuting: no_pairs, renamed }
    }

    /// Of the moves `steps`.
    pub fn new(symmetries: &Symmetries, steps: &[usize], illegal: &[Illegal]) -> Self {
        let points = &symmetries.points;
        // Two moves that commute may be legal in one order only, if both change a slot that has a rule,
        // or if the start breaks a rule.
        let either_order_is_legal = |one: &[u32], other: &[u32]| {
            illegal.iter().all(|rule| {
                let point = points.of_slot(rule.slot).start;
                points.colours[point].kind != rule.kind
                    && [one[point], other[point]].contains(&(point as u32))
            })
        };
        let identity: Vec<u32> = (0..points.colours.len() as u32).collect();
        let mut costs = FxHashMap::from_iter([(&identity, 0)]);
        costs.extend(steps.iter().map(|&step| (&points.moves[step], points.costs[step])));
        let mut shortcuts = Self::none(symmetries.order);
        for (first, &one) in steps.iter().enumerate() {
            for (second, &other) in steps.iter().enumerate().take(first + 1) {
                let both = points.costs[one] + points.costs[other];
                let (one, other) = (&points.moves[one], &points.moves[other]);
                let product = || other.iter().map(|&point| one[point as usize]);
                if product().eq(one.iter().map(|&point| other[point as usize])) {
                    let merges =
                        costs.get(&Vec::from_iter(product())).is_some_and(|&cost| cost < both);
                    for (first, second) in [(first, second), (second, first)] {
                        shortcuts.merging[first][second] = merges;
                        shortcuts.commuting[first][second] =
                            first != second && either_order_is_legal(one, other);
                    }
                }
            }
        }
        for (renamed, symmetry) in shortcuts.renamed.iter_mut().zip(&symmetries.all) {
            for (name, &step) in renamed.iter_mut().zip(steps) {
                *name = steps.partition_point(|&other| other < symmetry.moves[step]) as u8;
            }
        }
        shortcuts
    }

    /// Whether a move need not follow.
    #[inline]
    pub fn bars(&self, ends: Ends) -> impl Fn(u8) -> bool {
        let merging = ends.map(|end| &self.merging[usize::from(end)]);
        move |step| merging.iter().fold(false, |any, merging| any | merging[usize::from(step)])
    }

    /// The ends of the image under `symmetry` of what `step` makes, with that move first. An old end stays
    /// one if it commutes with `step`. They are queued in the bytes of one word, and the oldest falls out.
    #[inline]
    pub fn after(&self, [ends @ .., _]: Ends, step: u8, symmetry: u16) -> Ends {
        let renamed = &self.renamed[usize::from(symmetry)];
        let commuting = &self.commuting[usize::from(step)];
        let push = |kept: u32, end: u8| kept << 8 | u32::from(renamed[usize::from(end)]);
        let push_if_kept = |kept, &end: &u8| {
            select_unpredictable(commuting[usize::from(end)], push(kept, end), kept)
        };
        push(ends.iter().rev().fold(u32::from_le_bytes(NO_ENDS), push_if_kept), step).to_le_bytes()
    }

    /// Whether a position that no symmetry fixes is also made by a move that takes precedence.
    /// The greatest of all its last moves never yields, so the position is not lost.
    #[inline]
    pub fn yields([last, others @ ..]: Ends) -> bool {
        others.iter().fold(false, |yields, &end| yields | ((end != NO_MOVE) & (end > last)))
    }
}
