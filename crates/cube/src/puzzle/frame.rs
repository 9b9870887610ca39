//! The slots of a puzzle and what lies in them when it is solved, before any move is chosen.

use std::ops::Range;

use super::transformation::{Piece, Transformation};
use crate::PuzzleError;

/// Pieces that trade places only with one another.
#[derive(Clone, Debug)]
pub(crate) struct Set {
    pub name: String,
    pub orientations: u8,
    pub solved: Vec<Piece>,
}

impl Set {
    /// Forgets how its pieces are twisted.
    pub fn untwist(&mut self) {
        self.orientations = 1;
        self.solved.iter_mut().for_each(untwist);
    }
}

fn untwist(piece: &mut Piece) {
    *piece = Piece { ways: 1, orientation: 0, ..*piece };
}

/// No move may end with this kind of piece in this slot.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Illegal {
    pub slot: usize,
    pub kind: u16,
}

/// Pieces that are joined: a move must carry all of them, or none.
#[derive(Clone, Debug, Default)]
pub(crate) struct Block {
    /// The slots of each one's set, and its kind.
    pub members: Vec<(Range<usize>, u16)>,
}

impl Block {
    /// Whether a move that ended in `pattern` kept it whole. A piece that moves lies in a slot that
    /// the move changes, before and after, so the inverse move is judged alike.
    pub fn is_kept_by(&self, effect: &Transformation, pattern: &[Piece]) -> bool {
        let mut moved = self.members.iter().map(|(slots, kind)| {
            slots.clone().any(|slot| pattern[slot].kind == *kind && effect.changes(slot))
        });
        moved.next().is_none_or(|first| moved.all(|other| other == first))
    }
}

/// Every slot, numbered through all the sets, with those that a count leaves out.
#[derive(Clone, Debug, Default)]
pub(crate) struct Frame {
    pub sets: Vec<Set>,
    /// For each slot, whether the puzzle has it. It is empty until a puzzle is made.
    pub kept: Vec<bool>,
    /// For each slot, whether its set is ignored. One that is neither kept nor omitted never moves.
    pub omitted: Vec<bool>,
    /// A built-in cube's 24 rotations, with the identity first. Other puzzles have none here.
    pub rotations: Vec<Transformation>,
    /// The slot whose piece is held still, where that is what counts a cube up to rotation.
    pub held: Option<usize>,
    /// More patterns that count as solved, each on every slot.
    pub other_goals: Vec<Vec<Piece>>,
}

impl Frame {
    pub fn slots(&self) -> usize {
        self.sets.iter().map(|set| set.solved.len()).sum()
    }

    /// What lies in each slot when it is solved.
    pub fn solved(&self) -> Vec<Piece> {
        self.sets.iter().flat_map(|set| set.solved.iter().copied()).collect()
    }

    /// How many of the slots before this one are kept.
    pub fn kept_before(&self, slot: usize) -> usize {
        self.kept[..slot].iter().filter(|&&kept| kept).count()
    }

    /// The part of a whole `pattern` that lies in the kept slots.
    pub fn kept_part(&self, pattern: &[Piece]) -> Vec<Piece> {
        pattern.iter().zip(&self.kept).filter(|(_, kept)| **kept).map(|(&piece, _)| piece).collect()
    }

    pub fn slots_of(&self, set: usize) -> Range<usize> {
        let first = self.sets[..set].iter().map(|set| set.solved.len()).sum();
        first..first + self.sets[set].solved.len()
    }

    pub fn identity(&self) -> Transformation {
        let moduli = self.sets.iter().flat_map(|set| set.solved.iter().map(|_| set.orientations));
        Transformation::identity(moduli)
    }

    /// The numbers of the sets that have one of `names`, in either case. A big cube has several.
    pub fn sets_named(&self, names: &[String]) -> Result<Vec<usize>, PuzzleError> {
        let has = |set: &Set, name: &String| set.name.eq_ignore_ascii_case(name);
        if let Some(name) = names.iter().find(|name| !self.sets.iter().any(|set| has(set, name))) {
            let mut choices: Vec<_> = self.sets.iter().map(|set| set.name.clone()).collect();
            choices.dedup();
            return Err(PuzzleError::Unknown {
                kind: "set of pieces",
                name: name.clone(),
                choices,
            });
        }
        let is_named = |&set: &usize| names.iter().any(|name| has(&self.sets[set], name));
        Ok((0..self.sets.len()).filter(is_named).collect())
    }

    /// Forgets how the pieces of a set are twisted.
    pub fn untwist(&mut self, set: usize) {
        let slots = self.slots_of(set);
        self.rotations.iter_mut().for_each(|rotation| rotation.untwist(slots.clone()));
        self.sets[set].untwist();
        self.other_goals.iter_mut().flat_map(|goal| &mut goal[slots.clone()]).for_each(untwist);
    }

    /// The sets with only their kept slots, less those that have none.
    pub fn kept_sets(&self) -> Vec<Set> {
        let mut kept = self.kept.iter();
        let mut sets = self.sets.clone();
        sets.iter_mut().for_each(|set| set.solved.retain(|_| kept.next() == Some(&true)));
        sets.retain(|set| !set.solved.is_empty());
        sets
    }
}
