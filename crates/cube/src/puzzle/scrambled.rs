//! From a scramble, which may use any move of the frame, to a position of a puzzle that uses some.

use rustc_hash::FxHashMap;

use super::model::Puzzle;
use super::transformation::{Arrival, Piece, Transformation};
use crate::notation::sequence::Effect;

/// The moves of a longer scramble are not kept one by one.
const MOST_MOVES_KEPT: usize = 250;
/// A move of a scramble is recognized as up to this many of one step.
const MOST_REPEATS: usize = 8;
/// On a puzzle with up to so many steps, it is recognized as any two as well.
const MOST_STEPS_PAIRED: usize = 64;

/// What a scramble does to a frame.
#[derive(Clone)]
pub(crate) struct Motion {
    pub total: Transformation,
    moves: Option<Vec<Transformation>>,
}

impl Motion {
    pub(super) fn none(identity: Transformation) -> Self {
        Self { total: identity, moves: Some(vec![]) }
    }

    pub(super) fn of(only: Transformation) -> Self {
        Self { total: only.clone(), moves: Some(vec![only]) }
    }
}

impl Effect for Motion {
    fn followed_by(self, next: &Self) -> Self {
        let moves = self.moves.zip(next.moves.clone()).map(|(mut first, then)| {
            first.extend(then);
            first
        });
        let moves = moves.filter(|moves| moves.len() <= MOST_MOVES_KEPT);
        Self { total: self.total.then(&next.total), moves }
    }

    fn repeated(self, times: i32) -> Self {
        let total = self.total.power(times.into());
        let moves = self.moves.and_then(|moves| {
            let length = moves.len() * times.unsigned_abs() as usize;
            match moves.len() {
                1 => Some(vec![total.clone()]),
                _ if length > MOST_MOVES_KEPT => None,
                _ if times > 0 => Some(moves.into_iter().cycle().take(length).collect()),
                _ => Some(
                    moves.iter().rev().map(Transformation::inverse).cycle().take(length).collect(),
                ),
            }
        });
        Self { total, moves }
    }
}

impl Puzzle {
    /// The position after `effect`, unless that disturbs a piece which none of the steps moves.
    pub(crate) fn pattern_after(&self, effect: &Transformation) -> Option<Vec<Piece>> {
        self.own_pattern(&effect.apply(&self.frame.solved()))
    }

    /// A pattern of the whole frame on the puzzle's own slots, unless a piece that none of the steps
    /// moves is out of place.
    pub(crate) fn own_pattern(&self, whole: &[Piece]) -> Option<Vec<Piece>> {
        let (frame, solved) = (&self.frame, self.frame.solved());
        let moduli = frame.identity().0.into_iter().map(|arrival| arrival.modulus);
        let as_seen = |(&piece, modulus): (&Piece, u8)| match modulus {
            1 => Piece { ways: 1, orientation: 0, ..piece },
            _ => piece,
        };
        let whole: Vec<Piece> = whole.iter().zip(moduli).map(as_seen).collect();
        let may_stay =
            |slot: usize| frame.kept[slot] || frame.omitted[slot] || whole[slot] == solved[slot];
        (0..whole.len()).all(may_stay).then(|| frame.kept_part(&whole))
    }

    /// `effect` on the puzzle's own slots, if it keeps them among themselves.
    pub(crate) fn own_effect(&self, effect: &Transformation) -> Option<Transformation> {
        let kept = &self.frame.kept;
        effect.keeps(kept).then(|| self.without_omitted_twists(effect).restricted(kept))
    }

    /// The steps that undo the moves of `motion` one by one, if there are such steps.
    pub(crate) fn undoing(&self, motion: &Motion) -> Option<Vec<usize>> {
        let identity = self.frame.identity();
        let rotations = match self.up_to_rotation {
            true => &self.frame.rotations[..],
            false => std::slice::from_ref(&identity),
        };
        let mut paths = FxHashMap::default();
        paths.insert(identity.restricted(&self.frame.kept), vec![]);
        // A half turn is two quarter turns, but a puzzle with very many steps has all its powers.
        let most_repeats = (MOST_MOVES_KEPT / self.steps.len().max(1)).clamp(2, MOST_REPEATS);
        for repeats in 1..=most_repeats {
            for (number, step) in self.steps.iter().enumerate() {
                paths.entry(step.effect.power(repeats as i64)).or_insert(vec![number; repeats]);
            }
        }
        // A wide move is two slabs.
        let paired = if self.steps.len() <= MOST_STEPS_PAIRED { &self.steps[..] } else { &[] };
        for (first, step) in paired.iter().enumerate() {
            for (second, next) in paired.iter().enumerate() {
                paths.entry(step.effect.then(&next.effect)).or_insert(vec![first, second]);
            }
        }
        // A step that spares a cube's anchor also rotates it, and later moves must allow for that.
        let mut rotated = identity.clone();
        let mut path = vec![];
        for effect in motion.moves.as_ref()?.iter().rev() {
            let undo = self.without_omitted_twists(effect).inverse();
            let undo = rotated.inverse().then(&undo).then(&rotated);
            let (steps, rotation) = rotations.iter().find_map(|rotation| {
                Some((paths.get(&self.own_effect(&undo.then(rotation))?)?, rotation))
            })?;
            steps.iter().for_each(|&step| self.append(&mut path, step, &paths));
            rotated = rotated.then(rotation);
        }
        Some(path)
    }

    /// Adds `step`, or joins it with the last if one of the known `paths` does both for less.
    fn append(
        &self,
        path: &mut Vec<usize>,
        step: usize,
        paths: &FxHashMap<Transformation, Vec<usize>>,
    ) {
        path.push(step);
        let [.., last, _] = path[..] else { return };
        let both = paths.get(&self.steps[last].effect.then(&self.steps[step].effect));
        if let Some(both) = both.filter(|both| self.cost(both) < self.cost(&[last, step])) {
            path.truncate(path.len() - 2);
            both.iter().for_each(|&step| self.append(path, step, paths));
        }
    }

    fn without_omitted_twists(&self, effect: &Transformation) -> Transformation {
        let reduced = |(arrival, Arrival { modulus, .. }): (&Arrival, Arrival)| Arrival {
            from: arrival.from,
            twist: arrival.twist % modulus,
            modulus,
        };
        Transformation(effect.0.iter().zip(self.frame.identity().0).map(reduced).collect())
    }
}
