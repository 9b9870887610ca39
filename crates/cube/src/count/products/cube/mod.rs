//! Counts the 3x3x3's positions within a depth, without ever holding them.
//!
//! Those within a+b moves are the products of those within a and within b. Products with different
//! corner states differ, so they can be counted a few corner states at a time, and symmetry leaves
//! about one state in 96 to count. A unit is a class of corner permutations and a range of twists.

mod ball;
mod buckets;
mod classes;
mod corners;
mod counter;
mod distinct;
mod factors;
mod generators;
mod kernel;
#[cfg(test)]
mod tests;
mod vector;
#[cfg(target_arch = "x86_64")]
mod x86;

use cardinal_core::{Outcome, Runner, Session, Stage, Stop, Unit, UnitList};

use super::Multiplier;
use crate::count::error::CountError;
use crate::count::pages::Halt;
use crate::count::question::{Count, Estimate, Group, Method, Positions};
use crate::face::Move;
use crate::symmetry::are_alike;
use crate::{Metric, NCube, Play, Puzzle};
use classes::Class;
use corners::{TWIST_DIGITS, TWISTS};
use counter::{Counter, Task};
use factors::{Factors, Split};
use generators::Generators;
use vector::Loops;

/// The deepest count: two words of the greatest length.
const DEEPEST: usize = 2 * ball::Word::LONGEST;

/// A class is cut into units of at most about this many products. Stored runs depend on it.
const UNIT_PRODUCTS: f64 = (1 << 27) as f64;
/// A sweep with fewer products than this is dealt quickly, and cutting it finer only shortens the runs.
const SWEEP_PRODUCTS: f64 = 1e7;
/// With shorter runs, finding them takes longer than multiplying them.
const SHORTEST_RUN: f64 = 12.0;
/// The time to find a run, and to build a member of a ball, in products.
const RUN_COST: f64 = 4.0;
const MEMBER_COST: f64 = 40.0;

/// The share of a product's time that each further pass spends again, on finding and making it.
const PASS_SHARE: f64 = 0.5;
/// The time that a sweep spends on each head, in products, as units of 14 half turns show it.
const SWEPT_HEAD_COST: f64 = 1.0;
/// An estimate times units at a depth that has fewer words than this.
const TRIAL_WORDS: f64 = 4e12;
/// What a class keeps of its twists.
const CLASS_BYTES: usize = 7000;

/// The search. Stage `d` tallies the positions within `d` moves; if the moves alternate the corners'
/// parity, only those with the parity of `d`.
pub(in crate::count) struct CubeProducts {
    generators: Generators,
    classes: Vec<Class>,
    depth: usize,
    memory: u64,
    loops: Loops,
}

impl CubeProducts {
    /// Each of `moves` costs one, and has its inverse among them. `memory` only guides the tuning.
    fn new(moves: &[Move], depth: usize, memory: u64) -> Self {
        let generators = Generators::new(moves);
        let classes = Class::all(&generators);
        Self { generators, classes, depth, memory, loops: vector::available()[0] }
    }

    /// For a count that the plan gave to this method.
    pub fn of(count: &Count, memory: u64) -> Result<Self, CountError> {
        let planned = face_turns(&count.puzzle).zip(count.depth);
        let (moves, depth) = planned.expect("the plan is for a 3x3x3 and a depth");
        if depth > DEEPEST {
            let cause = format!("depth {depth} would take many years; the limit is {DEEPEST}");
            return Err(CountError::Refused(cause));
        }
        Ok(Self::new(&moves, depth, memory))
    }

    pub fn run(&self, runner: &mut Runner) -> Result<Positions, CountError> {
        if !self.is_addressable(self.depth) {
            let deepest = (0..self.depth).rfind(|&depth| self.is_addressable(depth)).unwrap_or(0);
            let limit = format!("with these moves the limit is {deepest}");
            return Err(CountError::Refused(format!("this depth would take years, and {limit}")));
        }
        let at_distance = self.at_distance(&super::run(self, runner)?);
        let group =
            Group { order: self.classes[0].symmetries(), inversion: true, is_subgroup: false };
        Ok(Positions {
            method: Some(Method::Products),
            at_distance,
            group: Some(group),
            ..Positions::default()
        })
    }

    pub fn estimate(&self, session: &Session) -> Result<Estimate, CountError> {
        Ok(super::estimate(self, self.estimate_seconds(session)?))
    }

    /// Whether the larger ball is small enough to be numbered.
    fn is_addressable(&self, depth: usize) -> bool {
        self.generators.words(depth.div_ceil(2)) < f64::from(u32::MAX)
    }

    /// The CPU seconds of the whole count, from the rate of some units at a depth that is quick.
    fn estimate_seconds(&self, session: &Session) -> Result<f64, CountError> {
        let tables = |depth| self.split(depth).memory(&self.generators) as u64;
        let spare = |depth| session.memory().saturating_sub(tables(depth));
        let is_quick = |&depth: &usize| {
            self.generators.words(depth) < TRIAL_WORDS && spare(depth) >= counter::LEAST_MEMORY
        };
        let trial = (0..=self.depth).rfind(is_quick).unwrap_or(0);
        session.require_memory(tables(trial) + counter::LEAST_MEMORY)?;
        let pool = |depth| spare(depth) / rayon::current_num_threads() as u64;
        let factors = self.prepare(trial, session.stop())?;
        let seconds = super::time_units(self, trial, &factors, pool(trial), session.stop())?;
        let work = |depth| {
            // If the tables do not fit at all, the time is that with memory to spare.
            let pool = if spare(depth) > 0 { pool(depth) } else { u64::MAX };
            let products = self.sweep_products(depth);
            let passes = counter::passes(products, counter::pool_keys(pool));
            let runs = self.generators.words(self.split(depth).head) / products;
            let made = self.cost(depth) * self.swept_share(depth);
            made * (1.0 + (passes - 1.0) * PASS_SHARE + passes * runs * SWEPT_HEAD_COST)
        };
        let whole: f64 = (0..=self.depth).map(work).sum();
        Ok(seconds * whole / work(trial))
    }

    /// Where a sweep takes a single twist, there is none for a twist that another stands for.
    fn swept_share(&self, depth: usize) -> f64 {
        if self.split(depth).digits < TWIST_DIGITS {
            return 1.0;
        }
        let images = 2 * self.classes[0].symmetries();
        self.placings(depth) / (images * self.classes(depth).count()) as f64
    }

    fn classes(&self, depth: usize) -> impl Iterator<Item = &Class> {
        let parity = self.generators.alternate().then_some(depth % 2 == 1);
        self.classes
            .iter()
            .filter(move |class| parity.is_none_or(|odd| corners::is_odd(class.placing) == odd))
    }

    fn placings(&self, depth: usize) -> f64 {
        self.classes(depth).map(|class| f64::from(class.size)).sum()
    }

    fn products_per_class(&self, depth: usize) -> f64 {
        self.generators.words(depth) / self.placings(depth)
    }

    fn sweep_products(&self, depth: usize) -> f64 {
        self.products_per_class(depth) / 3_f64.powi(self.split(depth).digits as i32)
    }

    /// How many leading digits of the twist a unit fixes.
    fn unit_digits(&self, depth: usize) -> u32 {
        digits_to_cut(self.products_per_class(depth) / UNIT_PRODUCTS)
    }

    fn units(&self, depth: usize) -> usize {
        self.classes(depth).count() * 3_usize.pow(self.unit_digits(depth))
    }

    fn cost(&self, depth: usize) -> f64 {
        self.products_per_class(depth) * self.classes(depth).count() as f64
    }

    /// The quickest split that fits the memory, or else the most even one.
    fn split(&self, depth: usize) -> Split {
        let words = |radius| self.generators.words(radius);
        let with_tail = |tail: usize| {
            let by_cache = digits_to_cut(self.products_per_class(depth) / SWEEP_PRODUCTS);
            let by_run =
                digits_to_cut(words(tail) / self.placings(tail) / SHORTEST_RUN).saturating_sub(1);
            Split {
                head: depth - tail,
                tail,
                digits: by_cache.min(by_run).max(self.unit_digits(depth)),
            }
        };
        let overhead = |split: &Split| {
            let sweeps = self.classes(depth).count() * 3_usize.pow(split.digits);
            (MEMBER_COST * words(split.tail) + RUN_COST * sweeps as f64 * words(split.head)) as u128
        };
        let fits =
            |split: &Split| split.memory(&self.generators) < self.memory.min(1 << 30) as f64 / 2.0;
        let splits = (depth.div_ceil(2)..=depth.min(ball::Word::LONGEST)).map(with_tail);
        splits.filter(fits).min_by_key(overhead).unwrap_or_else(|| with_tail(depth.div_ceil(2)))
    }
}

/// The moves, if `puzzle` is the built-in 3x3x3, or is proven to be the whole of it under other names.
pub(in crate::count) fn face_turns(puzzle: &Puzzle) -> Option<Vec<Move>> {
    /// The pieces of a 3x3x3, with its centres.
    const MOST_SLOTS: usize = 26;
    let as_whole_cube = |metric| {
        let cube = NCube::new(3).puzzle(&Play::new(metric)).ok()?;
        (cube.moves() == puzzle.moves() && are_alike(puzzle, &cube)).then_some(cube.face_turns)?
    };
    if puzzle.face_turns.is_some()
        || puzzle.why_no_orbit().is_some()
        || puzzle.solved().len() > MOST_SLOTS
    {
        return puzzle.face_turns.clone();
    }
    [Metric::Half, Metric::Quarter].into_iter().find_map(as_whole_cube)
}

/// The fewest digits that cut the twists into at least `parts`, or all of them.
fn digits_to_cut(parts: f64) -> u32 {
    (0..TWIST_DIGITS).find(|&digits| f64::from(3_u32.pow(digits)) >= parts).unwrap_or(TWIST_DIGITS)
}

impl Multiplier for CubeProducts {
    const VERSION: u32 = 1;
    type Tally = u128;
    type Tables = Factors;
    type Workspace = Counter;

    fn depth(&self) -> usize {
        self.depth
    }

    fn stage(&self, depth: usize) -> Stage {
        Stage {
            name: format!("depth {depth}"),
            units: self.units(depth),
            cost: self.cost(depth),
            shared_memory: self.split(depth).memory(&self.generators) as u64
                + (self.classes.len() * CLASS_BYTES) as u64,
            worker_memory: counter::LEAST_MEMORY,
        }
    }

    fn describe_units(&self, list: &mut UnitList) {
        self.classes.iter().for_each(|class| list.add(&(class.placing, class.size)));
    }

    fn prepare(&self, depth: usize, stop: &Stop) -> Result<Factors, Halt> {
        Factors::build(&self.generators, self.split(depth), stop)
    }

    fn workspace(&self, depth: usize, memory: u64) -> Result<Counter, Halt> {
        Counter::new(memory, self.sweep_products(depth))
    }

    fn count(
        &self,
        unit: Unit,
        _is_audit: bool,
        factors: &Factors,
        counter: &mut Counter,
        stop: &Stop,
    ) -> Result<u128, Halt> {
        let parts = 3_usize.pow(self.unit_digits(unit.stage));
        let class = self.classes(unit.stage).nth(unit.index / parts).expect("the unit exists");
        let products_per_twist = self.products_per_class(unit.stage) / TWISTS as f64;
        let task = Task { factors, class, loops: self.loops, products_per_twist, stop };
        let part = unit.index % parts;
        let width = TWISTS / parts;
        Ok(counter.count(&task, part * width..(part + 1) * width)?)
    }

    fn at_distance(&self, outcomes: &[Outcome<u128>]) -> Vec<u128> {
        let step = 1 + usize::from(self.generators.alternate());
        let before =
            |depth: usize| depth.checked_sub(step).map_or(0, |depth| outcomes[depth].found);
        let finished = outcomes.iter().take_while(|outcome| outcome.complete);
        finished.enumerate().map(|(depth, outcome)| outcome.found - before(depth)).collect()
    }
}
