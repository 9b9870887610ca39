//! Solves any puzzle by meeting in the middle.
//!
//! For each distance up to half of the length, a filter holds the patterns that are so far from
//! solved. A walk from the scrambled pattern goes on only while it is in the filter for the cost that
//! it has left. With less memory there are fewer filters and longer walks, and the same answer.

use std::sync::{Arc, Mutex, PoisonError};

use cardinal_core::{Stop, Stopped, StoredMethod, UnitList};
use rayon::prelude::*;

use super::ball::{BALL_BYTES, Ball, Branch, Visitor, Walker};
use super::deepening::{Seeker, Share};
use super::filter::Filter;
use super::moves::Moves;
use crate::puzzle::{Piece, Puzzle};

/// With these, about one stranger in a hundred gets through a filter, and one in four.
const BYTES_FOR_A_PATTERN: f64 = 1.5;
const FEWEST_BYTES_FOR_A_PATTERN: f64 = 0.4;
/// A small filter is given this much, so that it is nearly exact.
const SMALLEST_FILTER: f64 = 4096.0;
const FINGERPRINTS_IN_A_BATCH: usize = 256;
/// The two balls, and as much again for the moves and the first filters.
pub(super) const LEAST_MEMORY: u64 = 3 * BALL_BYTES as u64;

pub(super) struct Halves<'a> {
    goals: &'a [Vec<Piece>],
    from_start: Ball<'a>,
    from_goals: Ball<'a>,
    /// One for each distance from 0. They are kept from one length to the next.
    filters: Mutex<Vec<Arc<Filter>>>,
}

impl<'a> Halves<'a> {
    /// For solutions of `start` no longer than `longest`.
    pub fn new(
        puzzle: &'a Puzzle,
        start: Vec<Piece>,
        goals: &'a [Vec<Piece>],
        longest: usize,
        stop: &Stop,
    ) -> Result<Self, Stopped> {
        let forwards: Vec<_> = puzzle.steps.iter().map(|step| step.effect.clone()).collect();
        let backwards: Vec<_> = forwards.iter().map(|effect| effect.inverse()).collect();
        let radius = longest.div_ceil(2);
        Ok(Self {
            goals,
            from_start: Ball::new(Moves::new(puzzle, &forwards, stop)?, &[start], radius, stop)?,
            from_goals: Ball::new(Moves::new(puzzle, &backwards, stop)?, goals, radius, stop)?,
            filters: Mutex::default(),
        })
    }

    fn fill(&self, filter: &Filter, distance: usize, stop: &Stop) -> Result<(), Stopped> {
        let walker = || Walker::new(&self.from_goals, Filler { filter, batch: vec![] }, stop);
        self.from_goals.starts(distance).into_par_iter().try_for_each_init(
            walker,
            |walker, start| {
                walker.walk(start, distance)?;
                walker.visitor.flush();
                Ok(())
            },
        )
    }
}

impl Seeker for Halves<'_> {
    const METHOD: StoredMethod = StoredMethod::new("halves", 1);
    type Tables = Vec<Arc<Filter>>;

    fn least_memory(&self) -> u64 {
        LEAST_MEMORY
    }

    fn positions(&self, length: usize) -> f64 {
        // Half of the length is the best case, and less memory makes longer walks.
        self.from_start.estimated_layer(length.div_ceil(2))
    }

    fn describe_shares(&self, list: &mut UnitList) {
        list.add(&self.from_start.radius());
    }

    fn prepare(&self, length: usize, memory: u64, stop: &Stop) -> Result<Self::Tables, Stopped> {
        let mut filters = self.filters.lock().unwrap_or_else(PoisonError::into_inner).clone();
        // No walk has more left than this when it leaves its ball.
        let most_left = length.saturating_sub(self.from_start.radius() + 1);
        for distance in filters.len()..=most_left.min(length.div_ceil(2)) {
            let held: u64 = filters.iter().map(|filter| filter.bytes()).sum();
            let free = memory.saturating_sub(LEAST_MEMORY + held) as f64;
            let patterns = self.from_goals.estimated_layer(distance);
            let is_in_ball = distance <= self.from_goals.radius();
            if !is_in_ball && free < patterns * FEWEST_BYTES_FOR_A_PATTERN {
                break;
            }
            let wanted = patterns * BYTES_FOR_A_PATTERN;
            let bytes = if is_in_ball { wanted.max(SMALLEST_FILTER) } else { wanted.min(free) };
            let filter = Filter::new(bytes as u64);
            self.fill(&filter, distance, stop)?;
            filters.push(Arc::new(filter));
        }
        self.filters.lock().unwrap_or_else(PoisonError::into_inner).clone_from(&filters);
        Ok(filters)
    }

    fn seek(
        &self,
        filters: &Self::Tables,
        length: usize,
        share: Share,
        stop: &Stop,
    ) -> Result<Option<Vec<usize>>, Stopped> {
        let sieve = Sieve { filters, goals: self.goals, passes: vec![] };
        let mut walker = Walker::new(&self.from_start, sieve, stop);
        let starts = self.from_start.starts(length).filter(|&start| share.has(start));
        starts.filter_map(|start| walker.walk(start, length).transpose()).next().transpose()
    }
}

/// Puts the end of every walk into a filter.
struct Filler<'a> {
    filter: &'a Filter,
    batch: Vec<u64>,
}

impl Filler<'_> {
    fn flush(&mut self) {
        self.filter.insert_all(&self.batch);
        self.batch.clear();
    }
}

impl Visitor for Filler<'_> {
    fn sift(&mut self, branches: &mut Vec<Branch>) {
        let ends = branches.iter().filter(|branch| branch.left == 0);
        self.batch.extend(ends.map(|end| end.fingerprint));
        branches.retain(|branch| branch.left > 0);
        if self.batch.len() >= FINGERPRINTS_IN_A_BATCH {
            self.flush();
        }
    }

    fn is_goal(&self, _: &[Piece]) -> bool {
        false
    }
}

/// Lets a walk go on only where it may still reach a goal.
struct Sieve<'a> {
    filters: &'a [Arc<Filter>],
    goals: &'a [Vec<Piece>],
    passes: Vec<bool>,
}

impl Visitor for Sieve<'_> {
    fn sift(&mut self, branches: &mut Vec<Branch>) {
        let may_solve = |branch: &Branch| {
            self.filters
                .get(branch.left)
                .is_none_or(|filter| filter.may_contain(branch.fingerprint))
        };
        // Nothing branches on a look-up until all have been started.
        self.passes.clear();
        self.passes.extend(branches.iter().map(may_solve));
        let mut passes = self.passes.iter();
        branches.retain(|_| passes.next() == Some(&true));
    }

    fn is_goal(&self, pattern: &[Piece]) -> bool {
        self.goals.iter().any(|goal| goal == pattern)
    }
}
