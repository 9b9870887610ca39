//! What a runner tells the outside world, during a run and after it.

use std::path::PathBuf;
use std::time::{Duration, Instant};

use serde::Serialize;

use crate::store::{Journal, Record};

/// Something that happened during a run.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Event {
    /// Sent several times a second.
    Progress(Progress),
    /// A part of the result became final, or an audit passed.
    Line(String),
    /// Something that the user must not miss, such as a damaged checkpoint.
    Warning(String),
    /// An on-demand run directory was made.
    Directory(PathBuf),
    /// The job named no directory, and goes on with its stopped run in this one.
    Continuing(PathBuf),
}

/// How far the work has come.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Progress {
    /// What is being worked on.
    pub stage: String,
    /// The share that is done, from 0 to 1, with earlier sittings included.
    pub fraction: f64,
    /// The time left at this sitting's own rate, once that has been measured.
    pub eta: Option<Duration>,
}

/// Where a run stands.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum State {
    /// Another process is working on it.
    Running,
    /// Work is left, and nobody is doing it.
    Stopped,
    /// This shard's units are done.
    ShardDone,
    /// The result is final.
    #[default]
    Done,
}

/// Where a run stands, and what it has cost.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Summary {
    /// Whether work is left.
    pub state: State,
    /// The units that are done. An undivided search has none.
    pub units_done: usize,
    /// The units of this shard, or of the whole run.
    pub units: usize,
    /// The digest of the list of units, if there are units. See
    /// [`Search::describe_units`](crate::Search::describe_units).
    pub unit_list: Option<String>,
    /// The share of those units' work that is done, from 0 to 1.
    pub fraction: f64,
    /// Wall time, summed over all sittings and merged shards.
    pub seconds: f64,
    /// Wall time inside finished units, summed over all threads.
    pub unit_seconds: f64,
    /// How many processes have worked on the run.
    pub sittings: usize,
    /// The threads of the last sitting.
    pub threads: Option<usize>,
    /// The time left at the run's mean rate.
    pub eta: Option<Duration>,
    /// How many units an audit confirmed.
    pub audited: usize,
    /// The run directory, if there is one.
    pub directory: Option<PathBuf>,
    pub(super) foreseeable: bool,
}

impl Summary {
    pub(super) fn with_history(&self, journal: &Journal, started: Instant) -> Self {
        let mut summary = Self { directory: journal.path().map(PathBuf::from), ..self.clone() };
        for record in journal.records() {
            match record {
                Record::Sitting { threads } => {
                    summary.sittings += 1;
                    summary.threads = Some(*threads);
                }
                Record::Batch { seconds, entries } => {
                    summary.seconds += seconds;
                    summary.unit_seconds +=
                        entries.iter().map(|entry| f64::from(entry.seconds)).sum::<f64>();
                }
                Record::Findings { .. } => {}
            }
        }
        if summary.sittings == 0 && !journal.only_reads() {
            summary.seconds = started.elapsed().as_secs_f64();
        }
        if summary.state == State::Stopped && journal.live {
            summary.state = State::Running;
        }
        summary.eta = time_left(summary.seconds, summary.fraction, 1.0 - summary.fraction)
            .filter(|_| self.foreseeable);
        summary
    }
}

/// How long `left` will take, if `done` took `seconds`. The first moments are mostly start-up, and
/// foretell nothing.
pub(super) fn time_left(seconds: f64, done: f64, left: f64) -> Option<Duration> {
    let is_telling = seconds >= 30.0 || done >= left / 200.0;
    Duration::try_from_secs_f64(seconds * left.max(0.0) / done).ok().filter(|_| is_telling)
}
