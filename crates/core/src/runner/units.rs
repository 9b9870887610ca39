//! Runs a [`Search`]: hands out the units that the ledger lacks, and adds up what comes back.

use std::mem;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::Instant;

use super::progress::time_left;
use super::supervisor::Listener;
use super::{Event, Outcome, Progress, Runner, State, Summary};
use crate::store::{Entry, Record, Work, decode, encode};
use crate::unit_list::{Digest, Part};
use crate::{Error, Search, Stage, Stopped, Tally, Unit, UnitList, Worker};

impl Runner {
    /// Runs the units that are not yet done, and returns the outcome of each stage.
    ///
    /// A stop is no error: the work is saved, and the outcomes say that they are incomplete.
    pub fn run<S: Search>(&mut self, search: &S) -> Result<Vec<Outcome<S::Tally>>, Error> {
        let stages = search.stages();
        if !self.only_reads() && !self.journal().merges() {
            self.require_memory(stages.iter().map(Stage::least_memory).max().unwrap_or(0))?;
        }
        let outline = outline(search, &stages);
        let work = Work {
            outline: Some(outline.clone()),
            version: S::VERSION,
            stages: stages.iter().map(|stage| stage.units).collect(),
            is_tally: |bytes| decode::<S::Tally>(bytes).is_some(),
            attaches: search.attaches(),
        };
        self.write(|journal| journal.open(self.settings.shard, &work))?;
        let mut books = Books::from_journal(self, search, &stages);
        books.outcomes.iter().for_each(|outcome| search.recall(&outcome.found));
        let audited = self.audit(search, &stages)?;

        let left: Vec<Unit> = books.owned().filter(|&unit| !books.is_done(unit)).collect();
        if !left.is_empty() && !self.only_reads() {
            self.write(|journal| journal.begin_sitting(self.settings.threads.get(), self.started));
            self.write(|journal| journal.commit_to(outline.clone()))?;
            books.begin_sitting();
            let worked = self.supervise(&mut books, |done| {
                self.work_through(search, &stages, &left, |unit, worker| {
                    let started = Instant::now();
                    let tally = search.tally(unit, worker)?;
                    let seconds = started.elapsed().as_secs_f32();
                    let attachment = work.attaches.then(|| mem::take(&mut worker.attachment));
                    // The listener outlives the workers, so the send cannot fail.
                    let _ = done.send(Finished { unit, tally, seconds, attachment });
                    Ok(())
                })
            })?;
            self.save_at_end(worked.is_ok())?;
            unless_stopped(worked)?;
        }
        let summary = Summary { audited, unit_list: Some(outline.value), ..books.summary() };
        let outcomes = books.outcomes;
        self.summary = summary;
        Ok(outcomes)
    }

    /// Applies `visit` to `units`, which are sorted, on as many threads as the memory allows.
    pub(super) fn work_through<S: Search>(
        &self,
        search: &S,
        stages: &[Stage],
        units: &[Unit],
        visit: impl Fn(Unit, &mut Worker<S>) -> Result<(), Stopped> + Sync,
    ) -> Result<(), Error> {
        let stop = &self.settings.stop;
        for units in units.chunk_by(|a, b| a.stage == b.stage) {
            stop.check()?;
            let stage = &stages[units[0].stage];
            let tables = search.prepare(units[0].stage, stop)?;
            let mut list = UnitList::new();
            search.describe_prepared_units(&tables, &mut list);
            self.journal().commit_to(list.digest(Part::Stage(units[0].stage)))?;
            let free = self.memory().saturating_sub(stage.shared_memory);
            let fitting = free / stage.worker_memory.max(1);
            let workers = fitting.clamp(1, self.settings.threads.get().min(units.len()) as u64);
            let next = AtomicUsize::new(0);
            let results = rayon::broadcast(|thread| {
                if thread.index() as u64 >= workers {
                    return Ok(());
                }
                let mut worker = Worker {
                    tables: &tables,
                    scratch: S::Scratch::default(),
                    memory: free / workers,
                    stop,
                    attachment: vec![],
                };
                while let Some(&unit) = units.get(next.fetch_add(1, Ordering::Relaxed)) {
                    stop.check()?;
                    worker.attachment.clear();
                    visit(unit, &mut worker)?;
                }
                Ok(())
            });
            results.into_iter().collect::<Result<(), Stopped>>()?;
        }
        Ok(())
    }
}

/// The digest of all that is known of the units before any table is built.
fn outline<S: Search>(search: &S, stages: &[Stage]) -> Digest {
    let mut list = UnitList::new();
    list.add(&stages.iter().map(|stage| stage.units).collect::<Vec<_>>());
    search.describe_units(&mut list);
    list.digest(Part::Outline)
}

/// A stop is no failure: the work so far stands.
pub(super) fn unless_stopped(worked: Result<(), Error>) -> Result<(), Error> {
    match worked {
        Err(Error::Stopped(_)) => Ok(()),
        other => other,
    }
}

fn all_units(stages: &[Stage]) -> impl Iterator<Item = Unit> {
    let of_stage =
        |(stage, plan): (usize, &Stage)| (0..plan.units).map(move |index| Unit { stage, index });
    stages.iter().enumerate().flat_map(of_stage)
}

/// A worker's word that a unit is done.
struct Finished<T> {
    unit: Unit,
    tally: T,
    seconds: f32,
    attachment: Option<Vec<u8>>,
}

/// Which units are done, and what they add up to. Each unit is counted once, however often the
/// ledger holds it.
struct Books<'a, S: Search> {
    runner: &'a Runner,
    search: &'a S,
    stages: &'a [Stage],
    done: Vec<Vec<bool>>,
    /// For each stage, how many units of all shards are not done.
    left: Vec<usize>,
    outcomes: Vec<Outcome<S::Tally>>,
    cost_owned: f64,
    cost_done: f64,
    /// When this sitting began, and the cost that was done by then.
    sitting: (Instant, f64),
    current_stage: usize,
}

impl<'a, S: Search> Books<'a, S> {
    fn from_journal(runner: &'a Runner, search: &'a S, stages: &'a [Stage]) -> Self {
        let blank =
            |stage: &Stage| Outcome { found: Default::default(), complete: stage.units == 0 };
        let mut books = Self {
            runner,
            search,
            stages,
            done: stages.iter().map(|stage| vec![false; stage.units]).collect(),
            left: stages.iter().map(|stage| stage.units).collect(),
            outcomes: stages.iter().map(blank).collect(),
            cost_owned: 0.0,
            cost_done: 0.0,
            sitting: (Instant::now(), 0.0),
            current_stage: 0,
        };
        books.cost_owned = books.owned().map(|unit| books.cost(unit)).sum();
        for entry in runner.journal().records().iter().flat_map(Record::entries) {
            books.enter(entry.unit, &entry.tally());
        }
        books
    }

    fn owned(&self) -> impl Iterator<Item = Unit> {
        let shard = self.runner.settings.shard;
        all_units(self.stages).filter(move |&unit| shard.is_none_or(|shard| shard.owns(unit)))
    }

    fn is_done(&self, unit: Unit) -> bool {
        self.done[unit.stage][unit.index]
    }

    fn cost(&self, unit: Unit) -> f64 {
        let stage = &self.stages[unit.stage];
        stage.cost / stage.units as f64
    }

    fn enter(&mut self, unit: Unit, tally: &S::Tally) {
        if mem::replace(&mut self.done[unit.stage][unit.index], true) {
            return;
        }
        self.left[unit.stage] -= 1;
        self.cost_done += self.cost(unit);
        self.current_stage = unit.stage + usize::from(self.left[unit.stage] == 0);
        let outcome = &mut self.outcomes[unit.stage];
        outcome.found.merge(tally);
        outcome.complete = self.left[unit.stage] == 0;
    }

    fn begin_sitting(&mut self) {
        self.sitting = (Instant::now(), self.cost_done);
    }

    fn fraction(&self) -> f64 {
        if self.cost_owned > 0.0 { (self.cost_done / self.cost_owned).min(1.0) } else { 1.0 }
    }

    fn summary(&self) -> Summary {
        let units = self.owned().count();
        let units_done = self.owned().filter(|&unit| self.is_done(unit)).count();
        let (state, fraction) = match self.runner.settings.shard {
            _ if units_done < units => (State::Stopped, self.fraction()),
            Some(shard) if shard.count > 1 => (State::ShardDone, 1.0),
            _ => (State::Done, 1.0),
        };
        Summary {
            state,
            units_done,
            units,
            fraction,
            foreseeable: self.search.is_foreseeable(),
            ..Summary::default()
        }
    }
}

impl<S: Search> Listener for Books<'_, S> {
    type Message = Finished<S::Tally>;

    fn hear(&mut self, Finished { unit, tally, seconds, attachment }: Self::Message) {
        self.enter(unit, &tally);
        let entry = Entry { unit, seconds, tally: encode(&tally) };
        self.runner.journal().add_unit(entry, attachment.as_deref());
        if self.outcomes[unit.stage].complete
            && let Some(line) = self.search.announce(unit.stage, &self.outcomes)
        {
            (self.runner.observer)(Event::Line(line));
        }
    }

    fn progress(&self) -> Progress {
        let (since, cost_before) = self.sitting;
        let (done, left) = (self.cost_done - cost_before, self.cost_owned - self.cost_done);
        let stage = self.stages.get(self.current_stage).or(self.stages.last());
        Progress {
            stage: stage.map(|stage| stage.name.clone()).unwrap_or_default(),
            fraction: self.fraction(),
            eta: time_left(since.elapsed().as_secs_f64(), done, left)
                .filter(|_| self.search.is_foreseeable()),
        }
    }
}
