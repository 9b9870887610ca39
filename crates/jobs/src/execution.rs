//! The ways to put a job to a runner: run it, audit it, look at it, or merge its shards.

use std::io;
use std::path::{Path, PathBuf};

use cardinal_core::{Event, Runner, Settings, State, Stop, Storage};
use serde_json::Value;

use crate::machine::Allowance;
use crate::question::{Context, Sink};
use crate::run_directory::{REPORT_FILE, RESULT_FILE};
use crate::{Error, Job, JobResult, OutputGuard, RunDirectory, abridged};

/// One result of a command that streams them.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Item {
    /// For programs.
    pub json: Value,
    /// For people, without a final line break.
    pub text: String,
}

/// The program that runs a job: its ears, and its say in the run.
#[non_exhaustive]
pub struct Host<'a> {
    /// Stops the run.
    pub stop: Stop,
    /// Hears of progress, warnings and finished stages.
    pub observer: Box<dyn Fn(Event) + Send + Sync>,
    /// Takes the results of a command that streams them.
    pub sink: Box<dyn FnMut(Item) -> io::Result<()> + Send + 'a>,
    /// Where a long search makes its directory when the job names none, and where it looks for its
    /// own stopped run to continue. Nothing: it is not saved.
    pub runs: Option<PathBuf>,
    /// The commit that the program was built from, for reports.
    pub commit: Option<&'a str>,
}

impl Default for Host<'_> {
    fn default() -> Self {
        let (observer, sink) = (Box::new(|_| {}), Box::new(|_| Ok(())));
        Self { stop: Stop::default(), observer, sink, runs: None, commit: None }
    }
}

impl Job {
    /// Runs the job, or continues it in its run directory.
    pub fn run(&self, host: Host) -> Result<JobResult, Error> {
        self.audit_and_run(0, host)
    }

    /// Recomputes `units` finished units and compares them with the ledger, and then runs on.
    pub fn audit_and_run(&self, units: usize, host: Host) -> Result<JobResult, Error> {
        if !self.question.is_search() && (self.run.shard.is_some() || units > 0) {
            return Err(cardinal_core::Error::NoUnits("split into shards or audited").into());
        }
        OutputGuard::default().job(self).check()?;
        let storage = match (&self.run.out, &host.runs) {
            _ if self.run.estimate => Storage::Memory,
            (Some(out), _) => Storage::Directory(out.clone()),
            (None, Some(runs)) if self.is_search() => self.storage_under(runs, &host),
            (None, _) => Storage::Memory,
        };
        let (result, mut runner) = self.execute(storage, units, host)?;
        self.keep(result, &mut runner)
    }

    /// What a run directory holds so far, even a live one. Nothing is written.
    pub fn status(directory: &Path, host: Host) -> Result<JobResult, Error> {
        Ok(Self::inspect(directory, host)?.0)
    }

    /// Like [`Job::status`], and writes the directory's `report.html`.
    pub fn report(directory: &Path, host: Host) -> Result<JobResult, Error> {
        let (mut result, mut runner) = Self::inspect(directory, host)?;
        let page = RunDirectory::at(directory).page(&result);
        result.report = runner.write_file(REPORT_FILE, page.as_bytes())?;
        Ok(result)
    }

    /// Joins the finished `shards` of one job into the run directory `out`.
    pub fn merge(shards: &[PathBuf], out: &Path, host: Host) -> Result<JobResult, Error> {
        // Any readable shard can name the job. The runner then names each one that does not fit.
        let jobs = shards.iter().map(|shard| Self::from_directory(shard));
        let mut job = jobs
            .reduce(|first, next| first.or_else(|error| next.or(Err(error))))
            .unwrap_or_else(|| Err(Error::refused("there is nothing to merge")))?;
        job.run.shard = None;
        let storage = Storage::Merge { shards: shards.to_vec(), out: out.to_owned() };
        let (result, mut runner) = job.execute(storage, 0, host)?;
        job.keep(result, &mut runner)
    }

    fn inspect(directory: &Path, host: Host) -> Result<(JobResult, Runner), Error> {
        Self::from_directory(directory)?.execute(Storage::Inspect(directory.to_owned()), 0, host)
    }

    fn execute(
        &self,
        storage: Storage,
        audit: usize,
        mut host: Host,
    ) -> Result<(JobResult, Runner), Error> {
        let stored = !matches!(storage, Storage::Memory);
        let allowance = Allowance::of(&self.run);
        allowance.warning.into_iter().map(Event::Warning).for_each(&host.observer);
        let mut settings = Settings::default();
        settings.threads = allowance.threads;
        settings.memory = allowance.memory;
        settings.shard = self.run.shard;
        settings.time_limit = self.run.time_limit;
        settings.checkpoint_every = self.run.checkpoint_every.unwrap_or(settings.checkpoint_every);
        settings.audit = audit;
        settings.stop = host.stop;
        settings.storage = storage;
        // It holds a copy of each input, which may be large.
        if stored {
            settings.definition = self.definition()?;
        }

        let mut runner = Runner::new(settings).observed_by(move |event| match event {
            Event::Warning(warning) => (host.observer)(Event::Warning(abridged(&warning))),
            other => (host.observer)(other),
        });
        let mut context =
            Context { runner: &mut runner, inputs: &self.inputs, sink: Sink(&mut host.sink) };
        let answer = self.question.answer(&mut context, self.run.estimate)?;
        let result = JobResult::new(self, answer, runner.summary(), stored, host.commit)?;
        Ok((result, runner))
    }

    /// Writes a finished run's result and report beside its ledger.
    fn keep(&self, mut result: JobResult, runner: &mut Runner) -> Result<JobResult, Error> {
        let directory =
            result.directory().or(self.run.out.as_deref().filter(|_| !self.run.estimate));
        if let Some(directory) = directory
            && !self.streams()
            && matches!(result.state(), State::Done | State::ShardDone)
        {
            let page = RunDirectory::at(directory).page(&result);
            result.report = runner.write_file(REPORT_FILE, page.as_bytes())?;
            // Last, so that a script which sees the result can count on the report.
            runner.write_file(RESULT_FILE, format!("{:#}\n", result.json()).as_bytes())?;
        }
        Ok(result)
    }
}
