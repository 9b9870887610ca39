//! The steps of any puzzle in the form that a depth-first search wants, forwards or backwards.
//!
//! A pattern's fingerprint is a weighted sum over its slots, so that of a neighbour follows from the
//! few slots that a step changes, and most neighbours are never built. Fingerprints only ever rule
//! a pattern out: what they let through is compared whole.

use std::array::from_fn;

use cardinal_core::{Stop, Stopped};
use rustc_hash::FxHashMap;

use crate::puzzle::{Piece, Puzzle, Transformation};

/// An orientation counts this much in a piece's value, and its kind counts one.
const ORIENTATION_WEIGHT: u64 = 256;

pub(super) struct Moves<'a> {
    puzzle: &'a Puzzle,
    changes: Vec<Vec<Change>>,
    pub costs: Vec<usize>,
    /// For each step, those that are worth trying after it.
    pub followers: Vec<Vec<usize>>,
    /// Entry [w][n] is n modulo w, which is quicker to look up than to divide for.
    remainders: Box<[[u8; 256]; 128]>,
}

/// One slot that a step changes.
struct Change {
    to: u16,
    from: u16,
    twist: u8,
    /// The weight of `to` less that of `from`, and what an orientation weighs in `to`.
    gain: u64,
    orientation_weight: u64,
}

impl<'a> Moves<'a> {
    /// `effects` are those of the puzzle's steps, or their inverses.
    pub fn new(
        puzzle: &'a Puzzle,
        effects: &[Transformation],
        stop: &Stop,
    ) -> Result<Self, Stopped> {
        let changes = |effect: &Transformation| {
            let changed = (0..effect.0.len()).filter(|&slot| effect.changes(slot));
            changed.map(|slot| Change::new(slot, effect)).collect()
        };
        let costs: Vec<usize> = puzzle.steps.iter().map(|step| step.cost.into()).collect();
        Ok(Self {
            puzzle,
            changes: effects.iter().map(changes).collect(),
            followers: followers(effects, &costs, puzzle, stop)?,
            costs,
            remainders: Box::new(from_fn(|ways| from_fn(|sum| (sum % ways.max(1)) as u8))),
        })
    }

    /// Makes `next` what `step` makes of `pattern`, and says whether the rules allow that.
    #[inline]
    pub fn apply(&self, pattern: &[Piece], step: usize, next: &mut Vec<Piece>) -> bool {
        next.clear();
        next.extend_from_slice(pattern);
        for change in &self.changes[step] {
            let piece = pattern[usize::from(change.from)];
            next[usize::from(change.to)] =
                Piece { orientation: self.twisted(piece, change), ..piece };
        }
        self.puzzle.allows(step, next)
    }

    /// The fingerprint after `step`, given the one `before`.
    #[inline]
    pub fn fingerprint_after(&self, pattern: &[Piece], before: u64, step: usize) -> u64 {
        self.changes[step].iter().fold(before, |sum, change| {
            let piece = pattern[usize::from(change.from)];
            let turned =
                u64::from(self.twisted(piece, change)).wrapping_sub(piece.orientation.into());
            let moved = change.gain.wrapping_mul(value(piece));
            sum.wrapping_add(moved).wrapping_add(change.orientation_weight.wrapping_mul(turned))
        })
    }

    #[inline]
    fn twisted(&self, piece: Piece, change: &Change) -> u8 {
        let sum = piece.orientation.wrapping_add(change.twist);
        self.remainders[usize::from(piece.ways) % self.remainders.len()][usize::from(sum)]
    }
}

impl Change {
    fn new(slot: usize, effect: &Transformation) -> Self {
        let arrival = effect.0[slot];
        Self {
            to: slot as u16,
            from: arrival.from,
            twist: arrival.twist,
            gain: weight(slot).wrapping_sub(weight(arrival.from.into())),
            orientation_weight: weight(slot).wrapping_mul(ORIENTATION_WEIGHT),
        }
    }
}

pub(super) fn fingerprint(pattern: &[Piece]) -> u64 {
    let terms =
        pattern.iter().enumerate().map(|(slot, &piece)| weight(slot).wrapping_mul(value(piece)));
    terms.fold(0, u64::wrapping_add)
}

fn value(piece: Piece) -> u64 {
    u64::from(piece.kind) + ORIENTATION_WEIGHT * u64::from(piece.orientation)
}

/// A fixed number that looks random: an output of Steele, Lea and Flood's SplitMix64.
fn weight(slot: usize) -> u64 {
    let mut bits = (slot as u64 + 1).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    bits = (bits ^ bits >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    bits = (bits ^ bits >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
    bits ^ bits >> 31
}

/// Leaves out each pair of steps for which one step or none would do. Unless a bandage may forbid
/// what lies between them, it also leaves out a pair that equals an earlier one: `D U` for `U D`,
/// and `U' U'` for `U U`. The shortest solution with the fewest and earliest steps has no such pair.
fn followers(
    effects: &[Transformation],
    costs: &[usize],
    puzzle: &Puzzle,
    stop: &Stop,
) -> Result<Vec<Vec<usize>>, Stopped> {
    let single: FxHashMap<_, _> = effects.iter().zip(costs).collect();
    let mut squares = FxHashMap::default();
    let mut followers = vec![vec![]; effects.len()];
    for (first, effect) in effects.iter().enumerate() {
        stop.check()?;
        for (second, next) in effects.iter().enumerate() {
            let both = effect.then(next);
            let cost = costs[first] + costs[second];
            // One step may split a block that two keep whole.
            let has_single = single.get(&both).is_some_and(|&&alone| alone <= cost);
            let merges = both.is_identity() || has_single && puzzle.blocks.is_empty();
            let commutes = second < first && both == next.then(effect);
            let repeats_square = first == second && squares.insert((both, cost), ()).is_some();
            if !(merges || !puzzle.is_bandaged() && (commutes || repeats_square)) {
                followers[first].push(second);
            }
        }
    }
    Ok(followers)
}
