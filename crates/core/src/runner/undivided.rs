//! Runs work that has no independent units, such as a layered search.
//!
//! It gets the pool, the stop flag, the memory budget and progress reports, and may keep findings in
//! the ledger and one large snapshot beside it. It cannot be sharded or audited.

use std::io::{self, Read, Write};
use std::marker::PhantomData;
use std::sync::mpsc::Sender;
use std::time::Instant;

use serde::Serialize;
use serde::de::DeserializeOwned;

use super::progress::time_left;
use super::supervisor::Listener;
use super::{Event, Outcome, Progress, Runner, State};
use crate::store::{Record, Restored, decode, encode};
use crate::{Error, Stop};

/// Names a piece of undivided work.
#[derive(Clone, Copy, Debug)]
pub struct Undivided<'a> {
    /// Tells it from the other pieces of the same job.
    pub name: &'a str,
    /// The version of the form of its findings and its snapshot.
    pub version: u32,
    /// The fewest bytes with which it can begin.
    pub memory: u64,
}

/// What undivided work has at hand. `F` is the type of its findings.
pub struct Session<'a, F = ()> {
    runner: &'a Runner,
    work: Undivided<'a>,
    reports: &'a Sender<(String, f64)>,
    findings: PhantomData<fn(&F)>,
}

impl Runner {
    /// Runs `search` inside the pool, unless the ledger already holds its final findings.
    ///
    /// If it fails with [`Error::Stopped`], or the runner only reads, the outcome is the last
    /// findings that it published.
    pub fn run_undivided<F>(
        &mut self,
        work: Undivided,
        search: impl FnOnce(&Session<F>) -> Result<F, Error> + Send,
    ) -> Result<Outcome<F>, Error>
    where
        F: Default + Send + Serialize + DeserializeOwned,
    {
        if !self.only_reads() {
            self.refuse_unit_settings()?;
            self.require_memory(work.memory)?;
        }
        self.open_without_units()?;
        let mut outcome = self.last_findings(work);
        if !outcome.complete && !self.only_reads() {
            self.write(|journal| journal.begin_sitting(self.settings.threads.get(), self.started));
            outcome = match self.in_session(work, search)? {
                Ok(found) => {
                    self.journal().add(work.record(&found, true));
                    Outcome { found, complete: true }
                }
                Err(Error::Stopped(_)) => self.last_findings(work),
                Err(error) => return self.save_at_end(true).and(Err(error)),
            };
            self.save_at_end(outcome.complete)?;
            let snapshot = self.journal().snapshot(work.name, work.version);
            snapshot.filter(|_| outcome.complete).inspect(|snapshot| snapshot.discard());
        }
        self.summary.state = if outcome.complete { State::Done } else { State::Stopped };
        self.summary.fraction = if outcome.complete { 1.0 } else { 0.0 };
        Ok(outcome)
    }

    /// Runs `work` inside the pool and saves nothing of it, even when the runner only reads.
    pub fn run_unsaved<T: Send, E: Send + From<Error>>(
        &self,
        memory: u64,
        work: impl FnOnce(&Session) -> Result<T, E> + Send,
    ) -> Result<T, E> {
        self.require_memory(memory)?;
        self.in_session(Undivided { name: "", version: 0, memory }, work)?
    }

    fn in_session<F, T: Send>(
        &self,
        work: Undivided,
        search: impl FnOnce(&Session<F>) -> T + Send,
    ) -> Result<T, Error> {
        let mut gauge = Gauge { stage: work.name.to_owned(), fraction: 0.0, since: Instant::now() };
        self.supervise(&mut gauge, |reports| {
            search(&Session { runner: self, work, reports, findings: PhantomData })
        })
    }

    fn last_findings<F: Default + DeserializeOwned>(&self, work: Undivided) -> Outcome<F> {
        let journal = self.journal();
        let last = journal.records().iter().rev().find_map(|record| match record {
            Record::Findings { name, version, complete, found }
                if name == work.name && *version == work.version =>
            {
                Some(Outcome { found: decode(found)?, complete: *complete })
            }
            _ => None,
        });
        last.unwrap_or_default()
    }
}

impl Undivided<'_> {
    fn record(self, found: &impl Serialize, complete: bool) -> Record {
        let (name, version) = (self.name.to_owned(), self.version);
        Record::Findings { name, version, complete, found: encode(found) }
    }
}

impl<F: Serialize> Session<'_, F> {
    /// To be checked many times a second.
    pub fn stop(&self) -> &Stop {
        &self.runner.settings.stop
    }

    /// The bytes that the work may hold.
    pub fn memory(&self) -> u64 {
        self.runner.memory()
    }

    /// Fails, naming a budget that would do, unless the work may hold `bytes`.
    pub fn require_memory(&self, bytes: u64) -> Result<(), Error> {
        self.runner.require_memory(bytes)
    }

    /// Says what share of `stage` is done, from 0 to 1.
    pub fn progress(&self, stage: &str, fraction: f64) {
        // The listener outlives the work, so the send cannot fail.
        let _ = self.reports.send((stage.to_owned(), fraction));
    }

    /// Shows a part of the result that has become final.
    pub fn announce(&self, line: String) {
        (self.runner.observer)(Event::Line(line));
    }

    /// Keeps the findings so far, for `status` and for a stopped run's result.
    pub fn publish(&self, found: &F) {
        self.runner.journal().add(self.work.record(found, false));
    }

    /// Replaces the snapshot with what `write` writes. Without a run directory it does nothing.
    pub fn save(&self, write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<(), Error> {
        let snapshot = self.runner.journal().snapshot(self.work.name, self.work.version);
        snapshot.map_or(Ok(()), |snapshot| snapshot.save(write))
    }

    /// Gives `read` the last snapshot, if there is a sound one. A damaged one is reported.
    pub fn restore<T>(
        &self,
        read: impl FnOnce(&mut dyn Read) -> io::Result<T>,
    ) -> Result<Option<T>, Error> {
        let snapshot = self.runner.journal().snapshot(self.work.name, self.work.version);
        match snapshot.map_or(Ok(Restored::Absent), |snapshot| snapshot.restore(read))? {
            Restored::Sound(state) => return Ok(Some(state)),
            Restored::Damaged => self
                .runner
                .warn("the snapshot is damaged or truncated; its work will be recomputed"),
            Restored::Absent => {}
        }
        Ok(None)
    }
}

/// The progress of the current stage alone: nothing is known of those to come.
struct Gauge {
    stage: String,
    fraction: f64,
    since: Instant,
}

impl Listener for Gauge {
    type Message = (String, f64);

    fn hear(&mut self, (stage, fraction): Self::Message) {
        if stage != self.stage {
            (self.stage, self.since) = (stage, Instant::now());
        }
        self.fraction = fraction;
    }

    fn progress(&self) -> Progress {
        let eta = time_left(self.since.elapsed().as_secs_f64(), self.fraction, 1.0 - self.fraction);
        Progress { stage: self.stage.clone(), fraction: self.fraction, eta }
    }
}
