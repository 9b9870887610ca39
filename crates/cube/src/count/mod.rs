//! Counts a puzzle's positions by distance, with the method that suits it.
//!
//! There are two kinds: [`products`] count to a depth, in units, and [`layers`] search whole
//! groups. [`plan`] chooses between them. They import neither one another nor the plan.

mod error;
mod layers;
mod pages;
mod plan;
mod products;
mod question;
mod rows;
#[cfg(test)]
mod samples;
mod vector;

use cardinal_core::{Runner, Stage, Stop, StoredMethod};

use crate::puzzle::Size;
pub use error::CountError;
use layers::{Layers, sorted};
use plan::{Plan, fastest_layers, has_slow_set_up, set_up};
use products::Multiplier;
use question::LARGEST_WHOLE;
pub use question::{Count, Estimate, Group, Method, Positions};

/// With fewer sequences within the depth, a count is not worth a look ahead.
const QUICK_SEQUENCES: f64 = 1e11;
/// For a whole search that does not fit, no greater depth is tried.
const DEEPEST_SUGGESTED: usize = 24;
/// The name under which the layered methods keep their findings and their snapshot.
const LAYERS: &str = "layers";

impl Count {
    /// Counts, or goes on counting, as far as the runner allows.
    pub fn run(&self, runner: &mut Runner) -> Result<Positions, CountError> {
        let size = self.size()?;
        let plan = Plan::of_run(self, size, runner)?;
        let is_new = !runner.only_reads() && runner.summary().sittings == 0;
        let falls_to_sorted = matches!(plan, Plan::Layers(Layers::Sorted)) && self.method.is_none();
        if is_new && falls_to_sorted && self.sequences() >= QUICK_SEQUENCES {
            sorted::refuse_if_hopeless(self, size, runner)?;
        }
        let positions = match plan {
            Plan::CubeProducts(products) => products.run(runner)?,
            Plan::Products(products, _) => {
                products.refuse_if_wasteful(size, runner)?;
                products.run(self.classes, runner)?
            }
            Plan::Hashed(hashed) => hashed.run(self.classes, runner)?,
            Plan::Layers(layers) if self.classes => self.with_classes(layers, size, runner)?,
            Plan::Layers(layers) => self.in_layers(LAYERS, layers, size, runner)?,
        };
        positions.checked(size)
    }

    /// Searches the whole puzzle on a grid, as one part of a larger job, which knows it by `name`.
    pub(crate) fn run_whole(
        &self,
        name: &str,
        runner: &mut Runner,
    ) -> Result<Positions, CountError> {
        let size = self.size()?;
        self.in_layers(name, Layers::Grid, size, runner)?.checked(size)
    }

    /// Searches the whole puzzle by layers, as one of a series, which knows it by `name`.
    #[doc(hidden)]
    pub fn run_in_series(&self, name: &str, runner: &mut Runner) -> Result<Positions, CountError> {
        // A change to the choice of layers needs a new version.
        const SERIES: StoredMethod = StoredMethod::new("series", 1);
        let size = self.size()?;
        runner.choose_method(SERIES, SERIES, &[])?;
        self.in_layers(name, fastest_layers(self, size), size, runner)?.checked(size)
    }

    /// What [`Count::run_whole`] would take.
    pub(crate) fn estimate_whole(&self, runner: &Runner) -> Result<Estimate, CountError> {
        let size = self.size()?;
        runner.run_unsaved(0, |session| self.estimate_layers(Layers::Grid, size, session))
    }

    /// Measures for a few seconds, and extrapolates.
    pub fn estimate(&self, runner: &Runner) -> Result<Estimate, CountError> {
        let size = self.size()?;
        let (memory, is_shard) = (runner.memory(), runner.settings().shard.is_some());
        let plan = set_up(self, runner, |stop| Plan::fastest(self, size, memory, is_shard, stop))?;
        runner.run_unsaved(0, |session| match &plan {
            Plan::CubeProducts(products) => products.estimate(session),
            Plan::Products(products, _) => products.estimate(session),
            Plan::Hashed(hashed) => Ok(hashed.estimate()),
            Plan::Layers(layers) if self.classes => self.estimate_classes(*layers, size, session),
            Plan::Layers(layers) => self.estimate_layers(*layers, size, session),
        })
    }

    /// A floor under the CPU seconds, from the size of the question alone.
    pub fn least_seconds(&self) -> Result<f64, CountError> {
        let size = self.size()?;
        if self.sequences() < QUICK_SEQUENCES || has_slow_set_up(self) {
            return Ok(0.0);
        }
        // No memory rules out hashed layers, which may not fit, and it changes the cost of no products.
        Ok(match Plan::fastest(self, size, 0, false, &Stop::default()) {
            Ok(Plan::CubeProducts(products)) => products.least_seconds(),
            Ok(Plan::Products(products, _)) => products.least_seconds(),
            // A refusal is left to the run, which may have a plan of its own to go on with.
            _ => 0.0,
        })
    }

    /// The greatest depth, up to the one asked for, for which products are the fastest method and
    /// fit in `memory` bytes.
    pub fn deepest_within(&self, memory: u64) -> Option<usize> {
        let size = self.size().ok().filter(|_| !has_slow_set_up(self))?;
        let plan = |depth, method| {
            let count = Self { depth: Some(depth), method, ..self.clone() };
            Plan::fastest(&count, size, memory, false, &Stop::default()).ok()
        };
        let depth = self.depth.unwrap_or(DEEPEST_SUGGESTED);
        let stages = plan(depth, Some(Method::Products))?.stages()?;
        let fits = |stage: &&Stage| stage.least_memory() <= memory;
        let has_units =
            |&depth: &usize| plan(depth, self.method).is_some_and(|plan| plan.has_units());
        (1..stages.iter().take_while(fits).count()).rfind(has_units)
    }

    /// Those as long as the depth, if there is one.
    fn sequences(&self) -> f64 {
        (self.puzzle.moves() as f64).powf(self.depth.unwrap_or(0) as f64)
    }

    fn size(&self) -> Result<Size, CountError> {
        // This takes under a second, and a stopped run must still know which search it is.
        let size = match self.depth {
            Some(_) => self.puzzle.size(&Stop::default())?,
            None => self.puzzle.size_for_whole_search(&Stop::default())?,
        };
        let (least, _) = size.bounds();
        if self.depth.is_none() && least > LARGEST_WHOLE {
            let cause = match size {
                Size::Exactly(positions) => {
                    format!("has {:.2e} positions, too many to search whole", positions as f64)
                }
                _ => "is too large to search whole".into(),
            };
            return Err(CountError::Refused(format!(
                "this puzzle {cause}; give a depth, such as --depth 5"
            )));
        }
        Ok(size)
    }
}

impl Positions {
    /// Holds the table to the order of the group, where that is known, and drops its empty end.
    fn checked(mut self, size: Size) -> Result<Self, CountError> {
        if let Size::Exactly(order) = size {
            let sum = self.at_distance.iter().sum();
            if sum > order || self.whole && sum != order {
                return Err(CountError::WrongSum(sum, order));
            }
            self.order = Some(order);
            self.whole = sum == order;
        }
        while self.whole && self.at_distance.pop_if(|count| *count == 0).is_some() {}
        if let Some(classes) = &mut self.classes {
            classes.truncate(self.at_distance.len());
        }
        Ok(self)
    }
}
