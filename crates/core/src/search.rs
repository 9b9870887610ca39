//! What a search must say about itself to get threads, checkpoints, shards and audits.
//!
//! A search is a list of numbered, independent units, and a way to turn one into a tally. The list
//! depends on the question alone, never on threads, memory or the machine.

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::{Outcome, Stop, Stopped, UnitList};

/// What some units found. The default is the tally of no units.
///
/// Tallies are stored in ledgers, so their serialized form is part of [`Search::VERSION`].
pub trait Tally: Clone + Default + PartialEq + Send + Serialize + DeserializeOwned {
    /// Adds `other`. The order of merging must not matter.
    fn merge(&mut self, other: &Self);
}

impl Tally for u128 {
    fn merge(&mut self, other: &Self) {
        *self = self.checked_add(*other).expect("a count of real work fits 128 bits");
    }
}

/// A run of units with a tally of its own, such as one depth. No stage waits for another's tally.
#[derive(Clone, Debug)]
pub struct Stage {
    /// Shown beside the progress bar.
    pub name: String,
    /// How many units it has.
    pub units: usize,
    /// Its share of the work, relative to the other stages. Only progress reports read this.
    pub cost: f64,
    /// The most bytes that [`Search::prepare`] holds.
    pub shared_memory: u64,
    /// The fewest bytes with which one worker can finish any unit.
    pub worker_memory: u64,
}

impl Stage {
    /// A stage that needs no memory to speak of.
    pub fn new(name: impl Into<String>, units: usize) -> Self {
        Self { name: name.into(), units, cost: units as f64, shared_memory: 0, worker_memory: 0 }
    }

    /// The fewest bytes in which it can run: its tables, and one worker.
    pub fn least_memory(&self) -> u64 {
        self.shared_memory.saturating_add(self.worker_memory)
    }
}

/// One piece of work: seconds at most.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Unit {
    /// Its place in [`Search::stages`].
    pub stage: usize,
    /// Its number within the stage.
    pub index: usize,
}

/// What one thread has at hand while it works through a stage.
#[non_exhaustive]
pub struct Worker<'a, S: Search + ?Sized> {
    /// The stage's tables, shared with the other workers.
    pub tables: &'a S::Tables,
    /// Buffers and caches, kept from unit to unit. Nothing here may change a tally.
    pub scratch: S::Scratch,
    /// The bytes that this worker may hold: at least [`Stage::worker_memory`].
    pub memory: u64,
    /// To be checked many times a second.
    pub stop: &'a Stop,
    /// What the unit writes beside its tally, if the search [attaches](Search::attaches). It is
    /// empty when a unit begins, and must stay under 4 GiB.
    pub attachment: Vec<u8>,
}

/// A search made of independent units.
///
/// Building the value should be cheap, because reading a run's status builds it too. Heavy tables
/// belong in [`Search::prepare`].
pub trait Search: Sync {
    /// The version of the unit list and of the tally's form. Ledgers of another are refused,
    /// so a search that changes keeps this, and tells its versions apart by a [`StoredMethod`](crate::StoredMethod).
    const VERSION: u32;
    /// What a unit finds.
    type Tally: Tally;
    /// Read-only data for one stage.
    type Tables: Sync;
    /// One worker's reusable memory.
    type Scratch: Default;

    /// The stages, in the order in which they run.
    fn stages(&self) -> Vec<Stage>;

    /// Says what the units stand for. A run stores a digest of this and of the number of units in each
    /// stage, and is refused by a program whose list has changed. Reading a run's status calls it too.
    fn describe_units(&self, _list: &mut UnitList) {}

    /// The same for what is known of a stage's units only once its tables are built.
    fn describe_prepared_units(&self, _tables: &Self::Tables, _list: &mut UnitList) {}

    /// Builds the tables of a stage. It runs inside the thread pool, so it may use rayon.
    fn prepare(&self, stage: usize, stop: &Stop) -> Result<Self::Tables, Stopped>;

    /// Does one unit.
    fn tally(&self, unit: Unit, worker: &mut Worker<Self>) -> Result<Self::Tally, Stopped>;

    /// Does a unit again, and says whether `recorded` is right.
    fn audit(
        &self,
        unit: Unit,
        recorded: &Self::Tally,
        worker: &mut Worker<Self>,
    ) -> Result<bool, Stopped> {
        Ok(self.tally(unit, worker)? == *recorded)
    }

    /// Whether the unit that found `recorded` did any real work. An audit picks those first.
    fn did_work(&self, _unit: Unit, _recorded: &Self::Tally) -> bool {
        true
    }

    /// A quick test of `recorded`, which an audit applies to every finished unit, after
    /// [`Search::recall`]. It can catch a unit that wrongly claims to have had no work.
    fn is_plausible(&self, _unit: Unit, _recorded: &Self::Tally) -> bool {
        true
    }

    /// Whether each unit's [`Worker::attachment`] is kept in the run directory. A unit then counts
    /// as done only while its attachment is sound, and a merge carries it along.
    fn attaches(&self) -> bool {
        false
    }

    /// Whether the work done says anything of the time left. If not, no ETA is given.
    fn is_foreseeable(&self) -> bool {
        true
    }

    /// Shows the search what earlier sittings found, so that it can tighten a bound.
    fn recall(&self, _found: &Self::Tally) {}

    /// A line to show when `stage` has become final, given the outcome of every stage so far.
    fn announce(&self, _stage: usize, _outcomes: &[Outcome<Self::Tally>]) -> Option<String> {
        None
    }
}
