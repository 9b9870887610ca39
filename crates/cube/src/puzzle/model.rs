//! A puzzle reduced to what a search needs: the slots that change, and a list of steps.
//!
//! Saved searches number their states by the order of the slots and steps, so that must not change.

use std::collections::hash_map::Entry;

use rustc_hash::{FxHashMap, FxHashSet};

use super::frame::{Block, Frame, Illegal, Set};
use super::generator::{Generator, Step, require_room};
use super::play::Play;
use super::transformation::{Piece, Transformation};
use crate::PuzzleError;
use crate::face::Move;

/// A solved state and its moves. Slots that never change are left out.
#[derive(Clone, Debug)]
pub struct Puzzle {
    /// Slots are numbered through all the sets.
    pub(crate) sets: Vec<Set>,
    pub(crate) steps: Vec<Step>,
    /// The moves, if this is the whole 3x3x3 and each of them is a face turn that costs one.
    pub(crate) face_turns: Option<Vec<Move>>,
    /// With any of these, the positions are not the orbit of a group.
    pub(crate) illegal: Vec<Illegal>,
    /// Nor are they with any of these.
    pub(crate) blocks: Vec<Block>,
    /// More patterns at distance 0. They differ from the solved one, and from one another.
    pub(crate) other_goals: Vec<Vec<Piece>>,
    /// Whether it was written as permutations of points, among which pieces may be found.
    pub(crate) is_of_points: bool,
    /// Patterns that differ by one of these rotations are one position. Only a cube that has no
    /// piece to be held by has any.
    pub(crate) alike_under: Vec<Transformation>,
    pub(crate) frame: Frame,
    pub(super) up_to_rotation: bool,
    pub(super) left_out: LeftOut,
}

/// The moves of a file that are not used, because their names are those of rotations.
#[derive(Clone, Debug, Default)]
pub(super) struct LeftOut {
    pub names: Vec<String>,
    /// Those of them that do not permute the moves that are kept.
    pub in_name_only: Vec<String>,
    pub kept: Vec<String>,
}

impl Puzzle {
    /// `generators` and `illegal` are on the slots of `frame`.
    pub(super) fn new(
        mut frame: Frame,
        mut generators: Vec<Generator>,
        illegal: &[Illegal],
        play: &Play,
    ) -> Result<Self, PuzzleError> {
        for set in frame.sets_named(&play.omit_orientations)? {
            frame.untwist(set);
            let slots = frame.slots_of(set);
            generators.iter_mut().for_each(|generator| generator.effect.untwist(slots.clone()));
        }
        frame.omitted = omitted_slots(&frame, illegal, play)?;
        let solved = frame.solved();
        let is_kept = |slot: usize| {
            let tells_goals = || frame.other_goals.iter().any(|goal| goal[slot] != solved[slot]);
            let moves = || generators.iter().any(|generator| generator.effect.changes(slot));
            !frame.omitted[slot]
                && (moves() || tells_goals() || illegal.iter().any(|rule| rule.slot == slot))
        };
        frame.kept = (0..frame.slots()).map(is_kept).collect();
        for generator in &mut generators {
            generator.effect = generator.effect.restricted(&frame.kept);
        }
        let renumbered = |rule: &Illegal| Illegal { slot: frame.kept_before(rule.slot), ..*rule };
        let mut known = FxHashSet::from_iter([frame.kept_part(&solved)]);
        let other_goals = frame.other_goals.iter().map(|goal| frame.kept_part(goal));
        Ok(Self {
            sets: frame.kept_sets(),
            steps: distinct_steps(generators, play)?,
            face_turns: None,
            illegal: illegal.iter().map(renumbered).collect(),
            blocks: vec![],
            other_goals: other_goals.filter(|goal| known.insert(goal.clone())).collect(),
            is_of_points: false,
            alike_under: vec![],
            frame,
            up_to_rotation: false,
            left_out: LeftOut::default(),
        })
    }

    /// How many moves there are, with their powers.
    pub fn moves(&self) -> usize {
        self.steps.len()
    }

    /// About the most bytes that its moves take, here and in the form that a search gives them.
    pub fn memory(&self) -> u64 {
        const BYTES_FOR_A_SLOT: usize = 12;
        const BYTES_FOR_A_CHANGED_SLOT: usize = 64;
        let bytes = |effect: &Transformation| {
            let changed = (0..effect.0.len()).filter(|&slot| effect.changes(slot)).count();
            effect.0.len() * BYTES_FOR_A_SLOT + changed * BYTES_FOR_A_CHANGED_SLOT
        };
        self.steps.iter().map(|step| bytes(&step.effect) as u64).sum()
    }

    /// The moves of its file that were taken for rotations of the whole puzzle, and so are not used.
    pub fn left_out_moves(&self) -> &[String] {
        &self.left_out.names
    }

    /// Whether one of [`Puzzle::left_out_moves`] permutes the other moves, as a rotation does.
    #[doc(hidden)]
    pub fn acts_as_rotation(&self, left_out: &str) -> bool {
        !self.left_out.in_name_only.iter().any(|name| name == left_out)
    }

    /// The moves that were kept beside [`Puzzle::left_out_moves`].
    #[doc(hidden)]
    pub fn default_moves(&self) -> &[String] {
        &self.left_out.kept
    }

    /// Whether this is a cube that counts the same however it is held. If not, its positions are
    /// counted as the pieces lie.
    pub fn is_up_to_rotation(&self) -> bool {
        self.up_to_rotation
    }

    pub(crate) fn costs(&self) -> Vec<u8> {
        self.steps.iter().map(|step| step.cost).collect()
    }

    pub(crate) fn cost(&self, path: &[usize]) -> usize {
        path.iter().map(|&step| usize::from(self.steps[step].cost)).sum()
    }

    /// The scramble that the moves of `path_home` undo.
    pub(crate) fn scramble(&self, path_home: &[usize]) -> String {
        let names = path_home.iter().rev().map(|&step| self.steps[step].inverse_name.as_str());
        names.collect::<Vec<_>>().join(" ")
    }

    /// What lies in each slot at the start.
    pub(crate) fn solved(&self) -> Vec<Piece> {
        self.sets.iter().flat_map(|set| set.solved.iter().copied()).collect()
    }

    /// Whether a move may end in `pattern`.
    pub(crate) fn is_legal(&self, pattern: &[Piece]) -> bool {
        self.illegal.iter().all(|rule| pattern[rule.slot].kind != rule.kind)
    }

    /// Whether `step`, or its inverse, keeps every block whole on its way to `pattern`.
    pub(crate) fn keeps_blocks(&self, step: usize, pattern: &[Piece]) -> bool {
        self.blocks.iter().all(|block| block.is_kept_by(&self.steps[step].effect, pattern))
    }

    /// Whether the rules let `step`, or its inverse, end in `pattern`. A goal is never illegal.
    #[inline]
    pub(crate) fn allows(&self, step: usize, pattern: &[Piece]) -> bool {
        let is_goal =
            || pattern == self.solved() || self.other_goals.iter().any(|it| it == pattern);
        (self.is_legal(pattern) || is_goal()) && self.keeps_blocks(step, pattern)
    }

    /// Whether a move may be forbidden in some positions.
    pub(crate) fn is_bandaged(&self) -> bool {
        !(self.illegal.is_empty() && self.blocks.is_empty())
    }

    /// The puzzle with each move undone. Its paths to solved are this one's paths from solved.
    pub(crate) fn reversed(&self) -> Self {
        let mut reversed = self.clone();
        reversed.steps.iter_mut().for_each(|step| step.effect = step.effect.inverse());
        reversed
    }

    /// Whether some step cannot be undone by a step of the same cost.
    pub(crate) fn is_one_way(&self) -> bool {
        let steps: FxHashSet<_> = self.steps.iter().map(|step| (&step.effect, step.cost)).collect();
        self.steps.iter().any(|step| !steps.contains(&(&step.effect.inverse(), step.cost)))
    }

    /// The names of the steps of `path`.
    pub(crate) fn spell(&self, path: &[usize]) -> String {
        path.iter().map(|&step| self.steps[step].name.as_str()).collect::<Vec<_>>().join(" ")
    }
}

fn omitted_slots(
    frame: &Frame,
    illegal: &[Illegal],
    play: &Play,
) -> Result<Vec<bool>, PuzzleError> {
    let mut omitted = vec![false; frame.slots()];
    for set in frame.sets_named(&play.omit)? {
        let slots = frame.slots_of(set);
        if illegal.iter().any(|rule| slots.contains(&rule.slot)) {
            return Err(PuzzleError::Unsupported(format!(
                "{} cannot be omitted, since `Illegal` lets its pieces block moves",
                frame.sets[set].name
            )));
        }
        omitted[slots].fill(true);
    }
    Ok(omitted)
}

/// The steps of all the generators. Of two with one effect the cheaper stays, in the first's place.
fn distinct_steps(generators: Vec<Generator>, play: &Play) -> Result<Vec<Step>, PuzzleError> {
    let mut steps: Vec<Step> = vec![];
    let mut places = FxHashMap::<Transformation, usize>::default();
    for generator in generators {
        for step in generator.steps(play)? {
            match places.entry(step.effect.clone()) {
                Entry::Occupied(place) if steps[*place.get()].cost <= step.cost => {}
                Entry::Occupied(place) => steps[*place.get()] = step,
                Entry::Vacant(place) => {
                    place.insert(steps.len());
                    steps.push(step);
                }
            }
            require_room(steps.len(), generator.effect.0.len())?;
        }
    }
    Ok(steps)
}
