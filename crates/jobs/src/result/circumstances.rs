//! What every stored result says besides its findings: the job, how far it got, and at what cost.

use std::collections::BTreeMap;
use std::time::SystemTime;

use cardinal_core::{Shard, State, Summary};
use cardinal_report::{Block, Document, grouped};
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

use crate::kinds::Kind;
use crate::words::{counted, spell_seconds};
use crate::{Error, Job, command_line, machine};

/// Shares of the work and of the units that differ by more than this need an explanation.
const PUZZLING_GAP: f64 = 0.05;

#[derive(Deserialize)]
pub(super) struct Circumstances {
    /// The command and its settings.
    pub job: Map<String, Value>,
    #[serde(with = "StoredState")]
    pub state: State,
    pub run: RunFacts,
}

#[derive(Deserialize)]
#[serde(remote = "State", rename_all = "snake_case")]
enum StoredState {
    Running,
    Stopped,
    ShardDone,
    Done,
}

/// The keys under `run` that every command has.
#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub(super) struct RunFacts {
    seconds: f64,
    unit_seconds: f64,
    sittings: usize,
    threads: Option<usize>,
    shard: Option<Shard>,
    units: usize,
    units_done: usize,
    unit_list: Option<String>,
    fraction_done: f64,
    units_per_second: Option<f64>,
    eta_seconds: Option<f64>,
    audited: usize,
    version: String,
    commit: Option<String>,
    machine: String,
    written: Option<String>,
    /// Where each of the job's input files was read from.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    inputs: BTreeMap<String, String>,
}

impl RunFacts {
    pub fn new(job: &Job, summary: &Summary, commit: Option<&str>) -> Self {
        let to_milliseconds = |seconds: f64| (seconds * 1e3).round() / 1e3;
        let has_rate = summary.units_done > 0 && summary.seconds > 0.0;
        Self {
            seconds: to_milliseconds(summary.seconds),
            unit_seconds: to_milliseconds(summary.unit_seconds),
            sittings: summary.sittings,
            threads: summary.threads,
            shard: job.run.shard,
            units: summary.units,
            units_done: summary.units_done,
            unit_list: summary.unit_list.clone(),
            fraction_done: summary.fraction,
            units_per_second: has_rate.then(|| summary.units_done as f64 / summary.seconds),
            eta_seconds: summary.eta.map(|eta| to_milliseconds(eta.as_secs_f64())),
            audited: summary.audited,
            version: env!("CARGO_PKG_VERSION").into(),
            commit: commit.map(String::from),
            machine: machine::description(),
            written: Some(humantime::format_rfc3339_seconds(SystemTime::now()).to_string()),
            inputs: job.inputs.origins().clone(),
        }
    }

    fn cost(&self) -> String {
        let time = spell_seconds(self.seconds);
        match (self.sittings, self.threads) {
            (2.., _) => format!("Time: {time}, summed over {} sittings.", self.sittings),
            (_, Some(1)) => format!("Time: {time} on 1 thread."),
            (_, Some(threads)) => format!("Time: {time} on {threads} threads."),
            (_, None) => format!("Time: {time}."),
        }
    }

    /// The end of a sentence that begins "The search is running".
    fn progress(&self) -> String {
        if self.units == 0 {
            return String::new();
        }
        let percent = (self.fraction_done * 1e3).floor() / 10.0;
        let done = grouped(self.units_done);
        let units = grouped(self.units);
        let mut words = format!(" at {percent}% of its work, with {done} of {units} units done");
        let gap = self.units_done as f64 / self.units as f64 - self.fraction_done;
        if gap.abs() > PUZZLING_GAP {
            let size = if gap > 0.0 { "larger" } else { "smaller" };
            words += &format!(" (the units that are left are the {size} ones)");
        }
        if let Some((rate, eta)) = self.units_per_second.zip(self.eta_seconds) {
            words += &format!(", at {rate:.2} a second, with about {} to go", spell_seconds(eta));
        }
        words
    }
}

impl Circumstances {
    /// Adds how far the work has come, what a search has cost, and how to reproduce the result.
    pub fn describe(
        &self,
        kind: &Kind,
        is_search: bool,
        document: &mut Document,
    ) -> Result<(), Error> {
        if is_search {
            document.unfinished = self.unfinished();
            if self.run.audited > 0 {
                let units = match self.run.units {
                    0 => counted(self.run.audited, "unit"),
                    all => {
                        let percent = 100.0 * self.run.audited as f64 / all as f64;
                        format!(
                            "{} of the {} ({percent:.1}%)",
                            grouped(self.run.audited),
                            counted(all, "unit")
                        )
                    }
                };
                document.push(Block::Confirmation(format!(
                    "An audit did {units} again, and found no difference."
                )));
            }
            document.say(self.run.cost());
        }
        let mut as_typed = self.job.clone();
        for value in as_typed.values_mut() {
            if let Some(origin) = value.as_str().and_then(|copy| self.run.inputs.get(copy)) {
                *value = origin.as_str().into();
            }
        }
        let mut arguments = command_line::arguments(kind, &as_typed).map_err(Error::Refused)?;
        if let Some(shard) = self.run.shard {
            arguments.extend(["--shard".into(), shard.to_string()]);
        }
        // Without it, the command may run for ever.
        if is_search && self.state == State::Stopped {
            arguments.extend(["--time-limit".into(), format!("{}s", self.run.seconds.ceil())]);
        }
        let provenance = [
            ("command", Some(command_line::pasteable(kind, &arguments))),
            ("version", Some(format!("cardinal {}", self.run.version))),
            ("commit", Some(self.run.commit.clone().unwrap_or("unknown".into()))),
            ("machine", Some(self.run.machine.clone())),
            ("time taken", Some(spell_seconds(self.run.seconds))),
            ("written", self.run.written.clone()),
        ];
        let known = provenance.into_iter().filter_map(|(name, value)| Some((name.into(), value?)));
        document.provenance.extend(known);
        Ok(())
    }

    fn unfinished(&self) -> Option<String> {
        let shard = self.run.shard.map(|shard| format!(" of shard {shard}")).unwrap_or_default();
        let doing = match self.state {
            State::Done => return None,
            State::ShardDone => {
                let done = "is done. Its figures are partial until `merge`.";
                return Some(format!("The work{shard} {done}"));
            }
            State::Running => "running",
            _ => "stopped",
        };
        let progress = self.run.progress();
        Some(format!("The search{shard} is {doing}{progress}. These figures are partial."))
    }
}
