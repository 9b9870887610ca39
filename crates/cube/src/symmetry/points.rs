//! A puzzle as permutations of points, where a point is a slot and one way to look at it.
//!
//! A position colours the points, as stickers colour a cube, and a move only permutes them. Twists
//! and mirror images then need no arithmetic of their own.

use std::ops::Range;

use rustc_hash::{FxHashMap, FxHashSet};

use crate::Puzzle;
use crate::puzzle::{Piece, Transformation};

/// The most points times moves.
const MOST_ENTRIES: usize = 1 << 25;

/// For each point, the one whose colour it takes.
pub(crate) type Permutation = Vec<u32>;

#[derive(Clone, Debug)]
pub(crate) struct Points {
    /// Where the points of each slot begin, and where those of the last one end.
    starts: Vec<usize>,
    slots: Vec<usize>,
    /// The solved colour of each point: the slot's piece, twisted by the point's place in the slot.
    pub colours: Vec<Piece>,
    pub moves: Vec<Permutation>,
    pub costs: Vec<u8>,
    /// For each slot, the least of the slots that it trades pieces with.
    pub slot_orbits: Vec<usize>,
}

impl Points {
    /// With the puzzle's own moves. Nothing, if there would be too many.
    pub fn of(puzzle: &Puzzle) -> Option<Self> {
        Self::with_rotations(puzzle, [])
    }

    /// Like [`Points::of`], with `rotations` as further moves that cost nothing.
    pub fn with_rotations(
        puzzle: &Puzzle,
        rotations: impl IntoIterator<Item = Transformation>,
    ) -> Option<Self> {
        let steps = puzzle.steps.iter().map(|step| (step.effect.clone(), step.cost));
        let moves = steps.chain(rotations.into_iter().map(|rotation| (rotation, 0)));
        Self::new(&puzzle.solved(), &Vec::from_iter(moves))
    }

    /// Nothing, if there would be too many. Each move comes with its cost.
    pub fn new(solved: &[Piece], moves: &[(Transformation, u8)]) -> Option<Self> {
        let slot_orbits =
            orbits(solved.len(), moves.len(), |step, slot| usize::from(moves[step].0.0[slot].from));
        // A twist that shows on no piece of an orbit needs no points.
        let mut widths = vec![1; solved.len()];
        for (piece, &orbit) in solved.iter().zip(&slot_orbits) {
            let mut multiples = (1..).map(|times| times * widths[orbit]);
            widths[orbit] = multiples.find(|width| width % piece.ways == 0)?;
        }
        let mut starts = vec![0];
        let mut slots = vec![];
        let mut colours = vec![];
        for (slot, piece) in solved.iter().enumerate() {
            colours.extend((0..widths[slot_orbits[slot]]).map(|twist| piece.twisted(twist)));
            slots.resize(colours.len(), slot);
            starts.push(colours.len());
        }
        if colours.len() * moves.len() > MOST_ENTRIES {
            return None;
        }
        let costs = moves.iter().map(|&(_, cost)| cost).collect();
        let mut points = Self { starts, slots, colours, moves: vec![], costs, slot_orbits };
        points.moves = moves.iter().map(|(effect, _)| points.permutation(effect)).collect();
        Some(points)
    }

    pub fn slot_count(&self) -> usize {
        self.slot_orbits.len()
    }

    pub fn of_slot(&self, slot: usize) -> Range<usize> {
        self.starts[slot]..self.starts[slot + 1]
    }

    /// The slot of a point, and its place in the slot.
    pub fn locate(&self, point: usize) -> (usize, u8) {
        let slot = self.slots[point];
        (slot, (point - self.starts[slot]) as u8)
    }

    /// The point of the same slot that lies `twist` places further round.
    pub fn twisted(&self, point: usize, twist: usize) -> usize {
        let round = self.of_slot(self.slots[point]);
        round.start + (point - round.start + twist) % round.len()
    }

    pub fn permutation(&self, effect: &Transformation) -> Permutation {
        let source = |point| {
            let (slot, place) = self.locate(point);
            let arrival = effect.0[slot];
            let first = self.starts[usize::from(arrival.from)];
            self.twisted(first, usize::from(place) + usize::from(arrival.twist)) as u32
        };
        (0..self.colours.len()).map(source).collect()
    }

    /// The moves that change some point, and of those that do the same only the first cheapest.
    pub fn distinct_moves(&self) -> Vec<usize> {
        let identity: Permutation = (0..self.colours.len() as u32).collect();
        let mut seen = FxHashSet::from_iter([&identity]);
        let mut steps: Vec<usize> = (0..self.moves.len()).collect();
        steps.sort_by_key(|&step| self.costs[step]);
        steps.retain(|&step| seen.insert(&self.moves[step]));
        steps.sort_unstable();
        steps
    }

    /// Whether a position has an inverse, which lies at the same distance: all pieces and all their
    /// twists can be told apart, and every move can be undone at its own cost.
    pub fn can_invert(&self) -> bool {
        let orbits = self.slots.iter().map(|&slot| self.slot_orbits[slot]);
        let colours: FxHashSet<_> = orbits.zip(&self.colours).collect();
        let steps = self.distinct_moves().into_iter();
        let costs: FxHashMap<_, _> =
            steps.map(|step| (&self.moves[step], self.costs[step])).collect();
        colours.len() == self.colours.len()
            && costs.iter().all(|(effect, cost)| costs.get(&inverse(effect)) == Some(cost))
    }
}

pub(super) fn then(first: &[u32], next: &[u32]) -> Permutation {
    next.iter().map(|&point| first[point as usize]).collect()
}

pub(super) fn inverse(permutation: &[u32]) -> Permutation {
    let mut inverse = vec![0; permutation.len()];
    for (point, &source) in (0..).zip(permutation) {
        inverse[source as usize] = point;
    }
    inverse
}

/// For each of `size` things, the least one in its orbit under some permutations.
pub(super) fn orbits(
    size: usize,
    permutations: usize,
    image: impl Fn(usize, usize) -> usize,
) -> Vec<usize> {
    let mut least = vec![None; size];
    for first in 0..size {
        let mut open = vec![first];
        while let Some(thing) = open.pop() {
            if least[thing].is_none() {
                least[thing] = Some(first);
                open.extend((0..permutations).map(|permutation| image(permutation, thing)));
            }
        }
    }
    least.into_iter().flatten().collect()
}
