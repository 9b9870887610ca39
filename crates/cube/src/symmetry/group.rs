//! A group of proven symmetries, and what each makes of a position.

use rustc_hash::FxHashMap;

use super::generators::Generators;
use super::points::{Permutation, Points, inverse, then};
use super::proof::Colouring;
use super::{search, subgroup};
use crate::puzzle::Piece;

/// The most symmetries that are used, and the most symmetries times points.
const MOST_SYMMETRIES: usize = 2048;
const MOST_ENTRIES: usize = 1 << 19;

/// A map of positions that keeps their distances.
#[derive(Clone, Debug)]
pub(crate) struct Symmetry {
    /// What it makes of each move: the image of a position after move `m` is the position's image
    /// after move `moves[m]`.
    pub moves: Vec<usize>,
    /// For each point of the image, the point of the position that it is read from.
    pub sources: Permutation,
    /// For each point, one whose solved colour is the new name of its own.
    pub recolouring: Permutation,
}

impl Symmetry {
    pub(super) fn new(moves: Vec<usize>, sources: Permutation) -> Self {
        Self { moves, recolouring: inverse(&sources), sources }
    }
}

/// How symmetries are looked for. Stored runs depend on the group that each way finds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Finder {
    /// One by one.
    Listing,
    /// By generators, which finds more on large puzzles.
    Generating,
}

/// A group of symmetries, the same on every machine.
#[derive(Clone, Debug)]
pub(crate) struct Symmetries {
    pub points: Points,
    colouring: Colouring,
    /// The identity comes first.
    pub all: Vec<Symmetry>,
    /// How many there are. It is less than the length of `all` only if they come in every rotation.
    pub order: usize,
    /// Whether the search went to its end. If not, these are a subgroup.
    pub is_complete: bool,
    /// The slot that a puzzle is held by, if its images come in every rotation. Only those that
    /// have this slot solved are positions.
    pub held: Option<usize>,
}

impl Symmetries {
    /// All that can be found, if each may be stored `copies` times.
    pub(super) fn search(points: Points, copies: usize, finder: Finder) -> Self {
        let fitting = MOST_ENTRIES / (copies * points.colours.len()).max(1);
        Self::at_most(points, fitting.min(MOST_SYMMETRIES), finder)
    }

    /// How many leave every move as it is on the orbit of `slot`. That orbit of a position never tells
    /// their images apart.
    pub fn unseen_on(&self, slot: usize) -> usize {
        let Points { moves, slot_orbits, .. } = &self.points;
        let slots = (0..slot_orbits.len()).filter(|&other| slot_orbits[other] == slot_orbits[slot]);
        let orbit: Vec<_> = slots.flat_map(|slot| self.points.of_slot(slot)).collect();
        let is_unseen = |symmetry: &&Symmetry| {
            let mut pairs = moves.iter().zip(&symmetry.moves);
            pairs.all(|(old, &new)| orbit.iter().all(|&point| old[point] == moves[new][point]))
        };
        self.all.iter().filter(is_unseen).count()
    }

    /// Lists them all once for each of a group of `rotations`, which follows them and renames no
    /// colour. So those that are rotations alone come at the multiples of the order.
    pub(super) fn in_every_rotation(self, mut rotations: Vec<Permutation>) -> Self {
        // The identity must come first, and it is the least of the permutations.
        rotations.sort();
        let turned = |rotation| {
            let then_rotation = move |symmetry: &Symmetry| Symmetry {
                sources: then(&symmetry.sources, rotation),
                ..symmetry.clone()
            };
            self.all.iter().map(then_rotation)
        };
        let all = rotations.iter().map(Vec::as_slice).flat_map(turned).collect();
        Self { all, ..self }
    }

    /// Whether images that differ by a rotation are one position, with no piece to hold them by.
    pub fn are_loose(&self) -> bool {
        self.held.is_none() && self.all.len() > self.order
    }

    pub(super) fn at_most(points: Points, most: usize, finder: Finder) -> Self {
        let colouring = Colouring::of(&points);
        // A move that does the same as another is renamed as that one is.
        let distinct: FxHashMap<_, _> = (points.distinct_moves().into_iter().enumerate())
            .map(|(place, step)| (&points.moves[step], place))
            .collect();
        let places: Vec<_> = points.moves.iter().map(|effect| distinct.get(effect)).collect();
        let symmetry = |(renaming, sources): search::Found| {
            let renamed = |step: usize| places[step].map_or(step, |&place| renaming[place].1);
            Symmetry::new((0..places.len()).map(renamed).collect(), sources)
        };
        let listed = if finder == Finder::Listing { most } else { 1 };
        let (found, mut is_complete) = search::group(&points, &colouring, listed);
        let mut all: Vec<_> = found.into_iter().map(symmetry).collect();
        if listed < most {
            let generators = Generators::of(&points, &colouring);
            let offered: Vec<_> = generators.found.into_iter().map(symmetry).collect();
            (all, is_complete) = subgroup::greedy(&all[0], &offered, most);
            is_complete &= generators.is_complete;
        }
        Self { order: all.len(), points, colouring, all, is_complete, held: None }
    }

    /// The least of the points that moves can bring to `point`.
    pub fn track(&self, point: usize) -> usize {
        self.colouring.orbits[point]
    }

    /// The least of those that look like `point` when solved.
    pub fn twin(&self, point: usize) -> usize {
        self.colouring.twins[point]
    }

    /// The slot of a position that decides `slot` of its image.
    pub fn source(&self, symmetry: &Symmetry, slot: usize) -> usize {
        let point = symmetry.sources[self.points.of_slot(slot).start];
        self.points.locate(point as usize).0
    }

    /// What the image has in `slot`, if the position has `piece` in the [source](Self::source).
    /// Nothing, if no sequence can put the piece there like that.
    pub fn image(&self, symmetry: &Symmetry, slot: usize, piece: Piece) -> Option<Piece> {
        let point = symmetry.sources[self.points.of_slot(slot).start] as usize;
        let (_, twist) = self.points.locate(point);
        let home = self.colouring.home(point, piece.twisted(twist))?;
        Some(self.points.colours[symmetry.recolouring[home] as usize])
    }

    /// The image of a position that some sequence reaches.
    #[cfg(test)]
    pub fn apply(&self, symmetry: &Symmetry, position: &[Piece]) -> Vec<Piece> {
        let image = |slot| self.image(symmetry, slot, position[self.source(symmetry, slot)]);
        (0..position.len()).map(|slot| image(slot).expect("the position can be reached")).collect()
    }
}
