//! Searches that hold every pattern whole, in a hash table. They settle small puzzles outright, tell
//! when there is no solution at all, and list every shortest one.

use cardinal_core::{Stop, Stopped};
use rustc_hash::FxHashMap;

use crate::puzzle::{Piece, Puzzle, Transformation};

/// What a pattern takes in a table and in a layer, beside its pieces.
const BYTES_BESIDE_PIECES: usize = 130;

/// Why a plain search gave up.
pub(super) enum GivenUp {
    Stopped,
    /// It would hold more than it may.
    Cramped,
    TooManySolutions,
}

impl From<Stopped> for GivenUp {
    fn from(_: Stopped) -> Self {
        Self::Stopped
    }
}

/// The patterns within some distance of the centres, by uniform-cost search.
struct Region<'a> {
    puzzle: &'a Puzzle,
    /// The puzzle's steps, or their inverses.
    effects: Vec<Transformation>,
    distances: FxHashMap<Vec<Piece>, usize>,
    /// Each is whole.
    layers: Vec<Vec<Vec<Piece>>>,
}

impl<'a> Region<'a> {
    fn new(puzzle: &'a Puzzle, centres: &[Vec<Piece>], backwards: bool) -> Self {
        let effect = |it: &Transformation| if backwards { it.inverse() } else { it.clone() };
        Self {
            puzzle,
            effects: puzzle.steps.iter().map(|step| effect(&step.effect)).collect(),
            distances: centres.iter().map(|centre| (centre.clone(), 0)).collect(),
            layers: vec![centres.to_vec()],
        }
    }

    fn radius(&self) -> usize {
        self.layers.len() - 1
    }

    /// How many patterns the next layer grows from. A step costs at most two.
    fn rim(&self) -> usize {
        self.layers.iter().rev().take(2).map(Vec::len).sum()
    }

    fn grow(&mut self, most_patterns: usize, stop: &Stop) -> Result<(), GivenUp> {
        let (distance, mut layer) = (self.layers.len(), vec![]);
        for (number, (step, effect)) in self.puzzle.steps.iter().zip(&self.effects).enumerate() {
            let Some(nearer) = distance.checked_sub(step.cost.into()) else { continue };
            for pattern in &self.layers[nearer] {
                stop.check()?;
                let next = effect.apply(pattern);
                if self.puzzle.allows(number, &next) && !self.distances.contains_key(&next) {
                    self.distances.insert(next.clone(), distance);
                    layer.push(next);
                }
                if self.distances.len() > most_patterns {
                    return Err(GivenUp::Cramped);
                }
            }
        }
        self.layers.push(layer);
        Ok(())
    }
}

/// One position, and where it is to go.
pub(super) struct Plain<'a> {
    start: &'a [Piece],
    from_goals: Region<'a>,
    /// For each of two tables.
    most_patterns: usize,
    stop: &'a Stop,
    /// For some patterns outside the region, a length in which they cannot be solved.
    hopeless: FxHashMap<Vec<Piece>, usize>,
}

impl<'a> Plain<'a> {
    pub fn new(
        puzzle: &'a Puzzle,
        start: &'a [Piece],
        goals: &[Vec<Piece>],
        memory: u64,
        stop: &'a Stop,
    ) -> Self {
        let bytes = 2 * size_of_val(start) + BYTES_BESIDE_PIECES;
        let most_patterns = memory as usize / bytes / 2;
        let from_goals = Region::new(puzzle, goals, true);
        Self { start, from_goals, most_patterns, stop, hopeless: FxHashMap::default() }
    }

    /// The least cost of a solution, by bidirectional search; or nothing, if there is none.
    pub fn distance(&mut self) -> Result<Option<usize>, GivenUp> {
        let from_goals = &mut self.from_goals;
        let mut from_start = Region::new(from_goals.puzzle, &[self.start.to_vec()], false);
        let mut best = from_goals.distances.get(self.start).copied();
        // Every way that costs less than the two radii together has a pattern in both regions.
        while best.is_none_or(|best| best > from_start.radius() + from_goals.radius()) {
            let (smaller, other) = match from_start.rim() <= from_goals.rim() {
                true => (&mut from_start, &*from_goals),
                false => (&mut *from_goals, &from_start),
            };
            if smaller.rim() == 0 {
                break;
            }
            smaller.grow(self.most_patterns, self.stop)?;
            let met =
                smaller.layers[smaller.radius()].iter().filter_map(|it| other.distances.get(it));
            best = met.map(|distance| distance + smaller.radius()).chain(best).min();
        }
        Ok(best)
    }

    /// The solutions of `length`, which is the least. It ends after `most` of them.
    pub fn solutions(&mut self, length: usize, most: usize) -> Result<Vec<Vec<usize>>, GivenUp> {
        while 2 * self.from_goals.radius() < length {
            self.from_goals.grow(self.most_patterns, self.stop)?;
        }
        let mut found = vec![];
        match self.extend(self.start, length, &mut vec![], &mut found, most) {
            Ok(()) | Err(GivenUp::TooManySolutions) => Ok(found),
            Err(cause) => Err(cause),
        }
    }

    fn extend(
        &mut self,
        pattern: &[Piece],
        left: usize,
        path: &mut Vec<usize>,
        found: &mut Vec<Vec<usize>>,
        most: usize,
    ) -> Result<(), GivenUp> {
        self.stop.check()?;
        let may_arrive = match self.from_goals.distances.get(pattern) {
            Some(&distance) => distance == left,
            None => left > self.from_goals.radius() && self.hopeless.get(pattern) < Some(&left),
        };
        if !may_arrive {
            return Ok(());
        }
        if left == 0 {
            found.push(path.clone());
            return if found.len() < most { Ok(()) } else { Err(GivenUp::TooManySolutions) };
        }
        let (puzzle, before) = (self.from_goals.puzzle, found.len());
        for (number, step) in puzzle.steps.iter().enumerate() {
            let next = step.effect.apply(pattern);
            if let Some(left) = left.checked_sub(step.cost.into())
                && puzzle.allows(number, &next)
            {
                path.push(number);
                self.extend(&next, left, path, found, most)?;
                path.pop();
            }
        }
        if found.len() == before && self.hopeless.len() < self.most_patterns {
            self.hopeless.insert(pattern.to_vec(), left);
        }
        Ok(())
    }
}
