//! Iterative deepening as a search on the core: a stage for each length, cut into units.
//!
//! The answer is the first solution of the first unit that has one, so it depends on neither
//! threads nor tables. Units after that one are skipped.

use std::sync::{Mutex, PoisonError};

use cardinal_core::{
    Error, Outcome, Runner, Search, Stage, Stop, Stopped, StoredMethod, Tally, Unit, UnitList,
    Worker,
};
use serde::{Deserialize, Serialize};

const MOST_UNITS_IN_A_STAGE: usize = 2048;
/// Once the stages have so many units, later ones get few: they are out of reach, and only skipped.
const MOST_UNITS: usize = 1 << 15;
const FEW_UNITS: usize = 8;
/// About a hundredth of a second.
const POSITIONS_IN_A_UNIT: f64 = 2e5;
const WORKER_BYTES: u64 = 1 << 20;

/// One of the equal shares into which the sequences of a length are dealt.
#[derive(Clone, Copy)]
pub(super) struct Share {
    index: usize,
    of: usize,
}

impl Share {
    pub fn has(self, number: usize) -> bool {
        number % self.of == self.index
    }
}

/// A way to try every sequence of one length.
pub(super) trait Seeker: Sync {
    /// It stands for the order of the sequences and for how they are dealt.
    const METHOD: StoredMethod;
    type Tables: Sync;

    /// The fewest bytes with which its tables can work.
    fn least_memory(&self) -> u64;

    /// Roughly how many positions it visits. This may depend on the question alone.
    fn positions(&self, length: usize) -> f64;

    /// Says what the order and the dealing of the sequences depend on, beside the question.
    fn describe_shares(&self, _list: &mut UnitList) {}

    /// Its tables for this length, within so many bytes.
    fn prepare(&self, length: usize, memory: u64, stop: &Stop) -> Result<Self::Tables, Stopped>;

    /// The steps of the first solution of this length in the share, provided that none is shorter.
    fn seek(
        &self,
        tables: &Self::Tables,
        length: usize,
        share: Share,
        stop: &Stop,
    ) -> Result<Option<Vec<usize>>, Stopped>;
}

/// How far a search has come.
pub(super) struct Reached {
    pub solution: Option<Vec<usize>>,
    /// The first length that is not ruled out, if any is left.
    pub open_length: Option<usize>,
}

/// Tries `lengths`, which rise, for as long as the runner allows.
pub(super) fn run<S: Seeker>(
    seeker: &S,
    lengths: &[usize],
    runner: &mut Runner,
) -> Result<Reached, Error> {
    runner.choose_method(S::METHOD, S::METHOD, &[])?;
    let workers = WORKER_BYTES * runner.settings().threads.get() as u64;
    let search = Deepening {
        seeker,
        lengths,
        units: units(seeker, lengths),
        memory: runner.memory().saturating_sub(workers),
        first_solved: Mutex::new(None),
    };
    let outcomes = runner.run(&search)?;
    let solution = outcomes.iter().find_map(|outcome| outcome.found.solution.clone());
    let open = outcomes.iter().position(|outcome| !is_ruled_out(outcome));
    Ok(Reached {
        solution: solution.map(|(_, path)| path),
        open_length: open.map(|stage| lengths[stage]),
    })
}

fn units(seeker: &impl Seeker, lengths: &[usize]) -> Vec<usize> {
    let mut so_far = 0;
    let of_stage = |&length: &usize| {
        let most = if so_far < MOST_UNITS { MOST_UNITS_IN_A_STAGE } else { FEW_UNITS };
        let wanted = (seeker.positions(length) / POSITIONS_IN_A_UNIT) as usize;
        // Powers of two keep the rounding of another machine's estimate out of the list of units.
        let units = wanted.min(most).next_power_of_two();
        so_far += units;
        units
    };
    lengths.iter().map(of_stage).collect()
}

fn is_ruled_out(outcome: &Outcome<Finds>) -> bool {
    outcome.complete && outcome.found == Finds::default()
}

struct Deepening<'a, S> {
    seeker: &'a S,
    lengths: &'a [usize],
    units: Vec<usize>,
    memory: u64,
    first_solved: Mutex<Option<Unit>>,
}

#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
struct Finds {
    /// The first unit that has a solution, and its steps.
    solution: Option<(Unit, Vec<usize>)>,
    /// Whether some unit was not searched, because an earlier one has a solution.
    skipped: bool,
}

impl Tally for Finds {
    fn merge(&mut self, other: &Self) {
        self.solution = self.solution.take().into_iter().chain(other.solution.clone()).min();
        self.skipped |= other.skipped;
    }
}

impl<S: Seeker> Deepening<'_, S> {
    fn is_too_late(&self, unit: Unit) -> bool {
        let first = self.first_solved.lock().unwrap_or_else(PoisonError::into_inner);
        first.is_some_and(|first| first < unit)
    }

    fn search(&self, unit: Unit, tables: &S::Tables, stop: &Stop) -> Result<Finds, Stopped> {
        let share = Share { index: unit.index, of: self.units[unit.stage] };
        let path = self.seeker.seek(tables, self.lengths[unit.stage], share, stop)?;
        Ok(Finds { solution: path.map(|path| (unit, path)), skipped: false })
    }
}

impl<S: Seeker> Search for Deepening<'_, S> {
    const VERSION: u32 = 1;
    type Tally = Finds;
    /// Nothing, for a stage that is skipped whole.
    type Tables = Option<S::Tables>;
    type Scratch = ();

    fn stages(&self) -> Vec<Stage> {
        let stage = |(length, &units): (&usize, &usize)| Stage {
            shared_memory: self.seeker.least_memory(),
            worker_memory: WORKER_BYTES,
            ..Stage::new(format!("length {length}"), units)
        };
        self.lengths.iter().zip(&self.units).map(stage).collect()
    }

    fn describe_units(&self, list: &mut UnitList) {
        list.add(&self.lengths);
        self.seeker.describe_shares(list);
    }

    fn prepare(&self, stage: usize, stop: &Stop) -> Result<Self::Tables, Stopped> {
        let is_needed = !self.is_too_late(Unit { stage, index: 0 });
        is_needed.then(|| self.seeker.prepare(self.lengths[stage], self.memory, stop)).transpose()
    }

    fn tally(&self, unit: Unit, worker: &mut Worker<Self>) -> Result<Finds, Stopped> {
        let finds = match worker.tables {
            Some(tables) if !self.is_too_late(unit) => self.search(unit, tables, worker.stop)?,
            _ => Finds { solution: None, skipped: true },
        };
        self.recall(&finds);
        Ok(finds)
    }

    fn did_work(&self, _: Unit, recorded: &Finds) -> bool {
        !recorded.skipped
    }

    /// A skipped unit claims nothing: no length is ruled out by it.
    fn audit(
        &self,
        unit: Unit,
        recorded: &Finds,
        worker: &mut Worker<Self>,
    ) -> Result<bool, Stopped> {
        match worker.tables {
            Some(tables) if !recorded.skipped => {
                Ok(self.search(unit, tables, worker.stop)? == *recorded)
            }
            _ => Ok(recorded.skipped),
        }
    }

    fn is_foreseeable(&self) -> bool {
        false
    }

    fn recall(&self, found: &Finds) {
        let mut first = self.first_solved.lock().unwrap_or_else(PoisonError::into_inner);
        *first = first.iter().chain(found.solution.iter().map(|(unit, _)| unit)).copied().min();
    }

    fn announce(&self, stage: usize, outcomes: &[Outcome<Finds>]) -> Option<String> {
        let line = || format!("no solution has length {} or less", self.lengths[stage]);
        outcomes[..=stage].iter().all(is_ruled_out).then(line)
    }
}
