//! An answer, joined with the state and the cost of the run that gave it.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use cardinal_core::{State, Summary};
use cardinal_report::{Document, grouped};
use serde_json::{Map, Value, json};

use crate::answer::Answer;
use crate::kinds::Kind;
use crate::words::spell_seconds;
use crate::{Error, Job, Verdict, machine};

const VERSION: &str = env!("CARGO_PKG_VERSION");

/// What a job gave.
#[derive(Clone, Debug)]
pub struct JobResult {
    kind: &'static Kind,
    json: Value,
    pub(crate) document: Document,
    plain: Option<String>,
    sequences: BTreeMap<&'static str, Vec<(u64, String)>>,
    verdict: Verdict,
    summary: Summary,
    pub(crate) report: Option<PathBuf>,
}

impl JobResult {
    pub(crate) fn new(
        job: &Job,
        answer: Answer,
        summary: Summary,
        stored: bool,
        commit: Option<&str>,
    ) -> Result<Self, Error> {
        let Answer { json: own, run, mut document, verdict, plain, sequences } = answer;
        let machine = machine::description();
        let mut json = Map::new();
        if job.is_search() || job.run.estimate || stored {
            json.insert("job".into(), job.settings().into());
            json.extend((!job.run.estimate).then(|| ("state".into(), json!(summary.state))));
            json.insert(
                "complete".into(),
                json!(summary.state == State::Done && !job.run.estimate),
            );
            json.extend(own);
            let mut facts = run_facts(job, &summary);
            facts["version"] = json!(VERSION);
            facts["commit"] = json!(commit);
            facts["machine"] = json!(machine);
            run.into_iter().for_each(|(key, value)| facts[key] = value);
            json.insert("run".into(), facts);
        } else {
            json = own;
        }
        if job.is_search() {
            document.unfinished = unfinished(job, &summary);
            document.say(cost(&summary));
        }
        let written = humantime::format_rfc3339_seconds(SystemTime::now()).to_string();
        let provenance = [
            ("job", job.to_toml()?),
            ("version", format!("cardinal {VERSION}")),
            ("commit", commit.unwrap_or("unknown").to_owned()),
            ("machine", machine),
            ("time taken", spell_seconds(summary.seconds)),
            ("written", written),
        ];
        document.provenance.extend(provenance.map(|(name, value)| (name.to_owned(), value)));
        let json = json.into();
        Ok(Self {
            kind: job.kind,
            json,
            document,
            plain,
            sequences,
            verdict,
            summary,
            report: None,
        })
    }

    /// The object that `--json` prints and `result.json` holds.
    pub fn json(&self) -> &Value {
        &self.json
    }

    /// The result for people.
    pub fn document(&self) -> &Document {
        &self.document
    }

    /// What a terminal shows.
    pub fn text(&self) -> String {
        self.plain.clone().unwrap_or_else(|| self.document.to_text())
    }

    /// Whether the results already went to [`Host::sink`](crate::Host::sink), one by one.
    pub fn was_streamed(&self) -> bool {
        self.kind.streams
    }

    /// The final terms of one sequence, as an OEIS b-file.
    pub fn bfile(&self, key: &str) -> Result<String, Error> {
        self.kind.require_sequence(key)?;
        let terms = self.sequences.get(key).map_or(&[][..], Vec::as_slice);
        Ok(terms.iter().map(|(n, term)| format!("{n} {term}\n")).collect())
    }

    /// The upshot.
    pub fn verdict(&self) -> Verdict {
        self.verdict
    }

    /// Whether work is left.
    pub fn state(&self) -> State {
        self.summary.state
    }

    /// The run directory, if there is one.
    pub fn directory(&self) -> Option<&Path> {
        self.summary.directory.as_deref()
    }

    /// The `report.html` that was written, if one was.
    pub fn report(&self) -> Option<&Path> {
        self.report.as_deref()
    }
}

fn run_facts(job: &Job, summary: &Summary) -> Value {
    let milliseconds = |seconds: f64| (seconds * 1e3).round() / 1e3;
    json!({
        "seconds": milliseconds(summary.seconds),
        "unit_seconds": milliseconds(summary.unit_seconds),
        "sittings": summary.sittings,
        "threads": summary.threads,
        "shard": job.run.shard,
        "units": summary.units,
        "units_done": summary.units_done,
        "fraction_done": summary.fraction,
        "units_per_second": rate(summary),
        "eta_seconds": summary.eta.map(|eta| milliseconds(eta.as_secs_f64())),
        "audited": summary.audited,
    })
}

fn rate(summary: &Summary) -> Option<f64> {
    (summary.units_done > 0 && summary.seconds > 0.0)
        .then(|| summary.units_done as f64 / summary.seconds)
}

/// How far an unfinished run has come.
fn unfinished(job: &Job, summary: &Summary) -> Option<String> {
    let shard = job.run.shard.map(|shard| format!(" of shard {shard}")).unwrap_or_default();
    let mut line = match summary.state {
        State::Done => return None,
        State::ShardDone => {
            return Some(format!(
                "The work{shard} is done. Its figures are partial until `merge`."
            ));
        }
        State::Running => format!("The search{shard} is running"),
        _ => format!("The search{shard} is stopped"),
    };
    if summary.units > 0 {
        let (done, units) = (grouped(summary.units_done), grouped(summary.units));
        let percent = (summary.fraction * 1e3).floor() / 10.0;
        line += &format!(" at {percent}% of its work, with {done} of {units} units done");
    }
    if let Some((rate, eta)) = rate(summary).zip(summary.eta) {
        let left = spell_seconds(eta.as_secs_f64());
        line += &format!(", at {rate:.2} a second, with about {left} to go");
    }
    Some(line + ". These figures are partial.")
}

fn cost(summary: &Summary) -> String {
    let time = spell_seconds(summary.seconds);
    match (summary.sittings, summary.threads) {
        (2.., _) => format!("Time: {time}, summed over {} sittings.", summary.sittings),
        (_, Some(1)) => format!("Time: {time} on 1 thread."),
        (_, Some(threads)) => format!("Time: {time} on {threads} threads."),
        (_, None) => format!("Time: {time}."),
    }
}
