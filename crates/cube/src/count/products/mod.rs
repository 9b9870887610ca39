//! Counts the positions within a depth as the products of two balls, without ever holding them.
//!
//! [`any`] multiplies the positions of any puzzle, and [`cube`] those of the 3x3x3 alone, several
//! times as fast. [`hashed`] is the extreme case, in which the second ball is the moves, and it does
//! hold the first. This file has what they share: a stage for each depth, and the timing of units.

pub(super) mod any;
pub(super) mod cube;
pub(super) mod hashed;
mod tally;

use std::sync::OnceLock;
use std::time::Duration;

use cardinal_core::{Outcome, Runner, Search, Stage, Stop, Stopped, Tally, Unit, UnitList, Worker};
use cpu_time::ProcessTime;

use super::error::CountError;
use super::pages::Halt;
use super::question::{Estimate, Method, announcement};

const DEEPEST: usize = 200;
/// An estimate times units for so long.
const TRIAL_TIME: Duration = Duration::from_secs(2);
/// No processor that we know of makes and sifts a product in under a nanosecond.
const LEAST_SECONDS_PER_PRODUCT: f64 = 1e-9;

/// A way to multiply two balls, and to count the distinct products.
pub(super) trait Multiplier: Sync + Sized {
    /// The version of its unit list and of its tally.
    const VERSION: u32;
    type Tally: Tally;
    /// The two balls of one depth.
    type Tables: Sync;
    /// One worker's memory.
    type Workspace;

    /// The last depth to count.
    fn depth(&self) -> usize;

    /// The work of one depth. Its cost is about the number of products that it makes.
    fn stage(&self, depth: usize) -> Stage;

    /// See [`Search::describe_units`].
    fn describe_units(&self, list: &mut UnitList);

    /// See [`Search::describe_prepared_units`].
    fn describe_prepared_units(&self, _tables: &Self::Tables, _list: &mut UnitList) {}

    fn prepare(&self, depth: usize, stop: &Stop) -> Result<Self::Tables, Halt>;

    fn workspace(&self, depth: usize, memory: u64) -> Result<Self::Workspace, Halt>;

    /// Counts one unit. An audit may do that in a slower way, which trusts less.
    fn count(
        &self,
        unit: Unit,
        is_audit: bool,
        tables: &Self::Tables,
        workspace: &mut Self::Workspace,
        stop: &Stop,
    ) -> Result<Self::Tally, Halt>;

    /// The positions at each distance, as far as the stages are final.
    fn at_distance(&self, outcomes: &[Outcome<Self::Tally>]) -> Vec<u128>;

    fn stages(&self) -> Vec<Stage> {
        (0..=self.depth()).map(|depth| self.stage(depth)).collect()
    }

    /// A floor under the CPU seconds.
    fn least_seconds(&self) -> f64 {
        self.stage(self.depth()).cost * LEAST_SECONDS_PER_PRODUCT
    }
}

/// Counts each depth in turn, as far as the runner allows.
fn run<M: Multiplier>(
    multiplier: &M,
    runner: &mut Runner,
) -> Result<Vec<Outcome<M::Tally>>, CountError> {
    let search = ByDepth { multiplier, shortage: OnceLock::new() };
    let outcomes = runner.run(&search);
    if let Some(&Halt::OverBudget(bytes)) = search.shortage.get() {
        runner.require_memory(bytes)?;
    }
    search.shortage.get().map_or_else(|| Ok(outcomes?), |&halt| Err(halt.into()))
}

/// The estimate of a count that takes so many `cpu_seconds`.
fn estimate(multiplier: &impl Multiplier, cpu_seconds: f64) -> Estimate {
    let stages = multiplier.stages();
    Estimate {
        method: Method::Products,
        cpu_seconds,
        memory: stages.iter().map(Stage::least_memory).max().unwrap_or(0) as f64,
        units: Some(stages.iter().map(|stage| stage.units).sum()),
    }
}

/// The CPU seconds of all the units of one depth, judged from those that fit into a trial.
fn time_units<M: Multiplier>(
    multiplier: &M,
    depth: usize,
    tables: &M::Tables,
    memory: u64,
    stop: &Stop,
) -> Result<f64, Halt> {
    /// Its multiples fall evenly over the units, whenever the trial ends.
    const GOLDEN_RATIO: f64 = 0.618_033_988_749_895;
    let mut workspace = multiplier.workspace(depth, memory)?;
    let units = multiplier.stage(depth).units;
    let started = ProcessTime::now();
    let mut done = 0;
    while done < units && started.elapsed() < TRIAL_TIME {
        let share = (0.5 + done as f64 * GOLDEN_RATIO).fract();
        let unit = Unit { stage: depth, index: (share * units as f64) as usize };
        multiplier.count(unit, false, tables, &mut workspace, stop)?;
        done += 1;
    }
    Ok(started.elapsed().as_secs_f64() * units as f64 / done as f64)
}

/// The search, with a stage for each depth.
struct ByDepth<'a, M> {
    multiplier: &'a M,
    /// A unit can only stop, so a refusal of memory is carried out here.
    shortage: OnceLock<Halt>,
}

impl<M: Multiplier> ByDepth<'_, M> {
    /// Turns `halt` into a stop, so that the finished units are saved.
    fn stop(&self, halt: Halt, stop: &Stop) -> Stopped {
        if halt != Halt::Stopped {
            self.shortage.get_or_init(|| halt);
            stop.request();
        }
        Stopped
    }

    fn count(
        &self,
        unit: Unit,
        is_audit: bool,
        worker: &mut Worker<Self>,
    ) -> Result<M::Tally, Stopped> {
        let workspace = match &mut worker.scratch {
            Some(workspace) => workspace,
            none => {
                let workspace = self.multiplier.workspace(unit.stage, worker.memory);
                none.insert(workspace.map_err(|halt| self.stop(halt, worker.stop))?)
            }
        };
        let tally = self.multiplier.count(unit, is_audit, worker.tables, workspace, worker.stop);
        tally.map_err(|halt| self.stop(halt, worker.stop))
    }
}

impl<M: Multiplier> Search for ByDepth<'_, M> {
    const VERSION: u32 = M::VERSION;
    type Tally = M::Tally;
    type Tables = M::Tables;
    type Scratch = Option<M::Workspace>;

    fn stages(&self) -> Vec<Stage> {
        self.multiplier.stages()
    }

    fn describe_units(&self, list: &mut UnitList) {
        self.multiplier.describe_units(list);
    }

    fn describe_prepared_units(&self, tables: &M::Tables, list: &mut UnitList) {
        self.multiplier.describe_prepared_units(tables, list);
    }

    fn prepare(&self, depth: usize, stop: &Stop) -> Result<M::Tables, Stopped> {
        self.multiplier.prepare(depth, stop).map_err(|halt| self.stop(halt, stop))
    }

    fn tally(&self, unit: Unit, worker: &mut Worker<Self>) -> Result<M::Tally, Stopped> {
        self.count(unit, false, worker)
    }

    fn audit(
        &self,
        unit: Unit,
        recorded: &M::Tally,
        worker: &mut Worker<Self>,
    ) -> Result<bool, Stopped> {
        Ok(self.count(unit, true, worker)? == *recorded)
    }

    fn announce(&self, depth: usize, outcomes: &[Outcome<M::Tally>]) -> Option<String> {
        self.multiplier.at_distance(outcomes).get(depth).map(|&count| announcement(depth, count))
    }
}
