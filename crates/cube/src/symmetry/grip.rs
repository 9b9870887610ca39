//! The symmetries of a puzzle that is counted up to rotation by holding one piece still.
//!
//! Only a few symmetries keep that piece in place. The others work too, if the image is then rotated
//! until the piece is home. So the search runs on the loose puzzle, whose moves are ours seen from
//! every side, and whose rotations cost nothing.

use rustc_hash::{FxHashMap, FxHashSet};

use super::group::{Finder, Symmetries};
use super::points::{Permutation, Points, then};
use crate::Puzzle;
use crate::puzzle::{Arrival, Piece, Transformation};

/// A puzzle with its held slot put back. Nothing here is trusted until it is checked.
pub(super) struct Grip {
    solved: Vec<Piece>,
    held: usize,
    moves: Vec<(Transformation, u8)>,
    rotations: Vec<Transformation>,
}

impl Grip {
    /// Nothing, if the puzzle is not held, or some rotation takes a moving slot to a still one.
    pub fn of(puzzle: &Puzzle) -> Option<Self> {
        let frame = &puzzle.frame;
        let held_in_frame = frame.held.filter(|&held| !frame.kept[held])?;
        let mut kept = frame.kept.clone();
        kept[held_in_frame] = true;
        let held = kept[..held_in_frame].iter().filter(|&&kept| kept).count();
        let pieces = frame.sets.iter().flat_map(|set| &set.solved).zip(&kept);
        let solved = pieces.filter(|(_, kept)| **kept).map(|(&piece, _)| piece).collect();

        let still = frame.identity().restricted(&kept).0[held];
        let with_held_slot = |effect: &Transformation| {
            let shifted = |&old: &Arrival| Arrival {
                from: old.from + u16::from(old.from >= still.from),
                ..old
            };
            let mut arrivals: Vec<_> = effect.0.iter().map(shifted).collect();
            arrivals.insert(held, still);
            Transformation(arrivals)
        };
        let moves =
            puzzle.steps.iter().map(|step| (with_held_slot(&step.effect), step.cost)).collect();
        let rotations = frame
            .rotations
            .iter()
            .map(|rotation| rotation.keeps(&kept).then(|| rotation.restricted(&kept)))
            .collect::<Option<_>>()?;
        Some(Self { solved, held, moves, rotations })
    }

    /// Each symmetry followed by each rotation, on points whose first moves are the puzzle's own.
    /// Nothing, if some move seen from another side is no move.
    pub fn symmetries(&self, finder: Finder) -> Option<Symmetries> {
        let mut moves = self.moves.clone();
        let mut seen: FxHashSet<_> = moves.iter().map(|(effect, _)| effect.0.clone()).collect();
        for rotation in &self.rotations {
            for (effect, cost) in &self.moves {
                let turned = rotation.inverse().then(effect).then(rotation);
                moves.extend(seen.insert(turned.0.clone()).then_some((turned, *cost)));
            }
        }
        let first_rotation = moves.len();
        moves.extend(self.rotations.iter().map(|rotation| (rotation.clone(), 0)));
        let points = Points::new(&self.solved, &moves)?;
        let rotations = points.moves[first_rotation..].to_vec();
        if !self.fixes_the_rotation(&points, &rotations) || !self.adds_no_move(&points, &rotations)
        {
            return None;
        }
        let mut symmetries =
            Symmetries::search(points, rotations.len(), finder).in_every_rotation(rotations);
        symmetries.held = Some(self.held);
        Some(symmetries)
    }

    /// Whether the rotations are a group, of which exactly one brings the held piece home from
    /// wherever it may lie.
    fn fixes_the_rotation(&self, points: &Points, rotations: &[Permutation]) -> bool {
        let home = points.of_slot(self.held).start;
        let is_in_orbit = |&point: &usize| {
            points.slot_orbits[points.locate(point).0] == points.slot_orbits[self.held]
        };
        let orbit: Vec<usize> = (0..points.colours.len()).filter(is_in_orbit).collect();
        let mut brought: Vec<_> = rotations.iter().map(|turn| turn[home] as usize).collect();
        brought.sort_unstable();
        let twins = orbit.iter().filter(|&&point| points.colours[point] == points.colours[home]);
        let is_closed = |first| rotations.iter().all(|next| rotations.contains(&then(first, next)));
        brought == orbit && twins.count() == 1 && rotations.iter().all(|first| is_closed(first))
    }

    /// Whether each loose move, once the held piece is rotated home, is a move of the same cost.
    fn adds_no_move(&self, points: &Points, rotations: &[Permutation]) -> bool {
        let home = points.of_slot(self.held).start;
        let moves = || points.moves.iter().zip(&points.costs);
        let own: FxHashMap<_, _> = moves().take(self.moves.len()).collect();
        let stays_home = |effect: &Permutation| effect[home] as usize == home;
        let is_own = |(effect, cost): (&Permutation, &u8)| {
            let regripped =
                rotations.iter().map(|rotation| then(effect, rotation)).find(stays_home);
            regripped.is_some_and(|effect| own.get(&effect) == Some(&cost))
        };
        own.keys().all(|effect| stays_home(effect))
            && moves().filter(|(_, cost)| **cost > 0).all(is_own)
    }
}
