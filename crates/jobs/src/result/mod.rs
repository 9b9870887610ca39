//! An answer, joined with the state and the cost of the run that gave it.

mod circumstances;
mod stored;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use cardinal_core::{State, Summary};
use cardinal_report::Document;
use serde_json::{Map, Value, json};

use crate::answer::Answer;
use crate::kinds::Kind;
use crate::{Error, Job, Verdict};
use circumstances::{Circumstances, RunFacts};

/// What a job gave.
#[derive(Clone, Debug)]
pub struct JobResult {
    kind: &'static Kind,
    json: Value,
    pub(crate) document: Document,
    plain: Option<String>,
    sequences: BTreeMap<&'static str, Vec<(u64, String)>>,
    index_note: Option<String>,
    verdict: Verdict,
    open: bool,
    streamed: bool,
    state: State,
    directory: Option<PathBuf>,
    pub(crate) report: Option<PathBuf>,
}

impl JobResult {
    pub(crate) fn new(
        job: &Job,
        mut answer: Answer,
        summary: Summary,
        stored: bool,
        commit: Option<&str>,
    ) -> Result<Self, Error> {
        let state = if answer.cut_short { State::Stopped } else { summary.state };
        let circumstances =
            Circumstances { job: job.settings(), state, run: RunFacts::new(job, &summary, commit) };
        circumstances.describe(job.kind, job.is_search(), &mut answer.document)?;

        let mut own = std::mem::take(&mut answer.json);
        let own_facts = own.shift_remove("run");
        let mut json = Map::new();
        if job.is_search() || job.run.estimate || stored || answer.cut_short {
            json.insert("job".into(), circumstances.job.into());
            json.extend((!job.run.estimate).then(|| ("state".into(), json!(state))));
            json.insert("complete".into(), json!(state == State::Done && !job.run.estimate));
            json.extend(own);
            let mut facts = json!(circumstances.run);
            if let Some(Value::Object(own_facts)) = own_facts {
                own_facts.into_iter().for_each(|(key, value)| facts[key] = value);
            }
            json.insert("run".into(), facts);
        } else {
            json = own;
        }
        let result = Self::of(job.kind, json.into(), answer, state);
        Ok(Self { streamed: job.question.streams(), directory: summary.directory, ..result })
    }

    fn of(kind: &'static Kind, json: Value, answer: Answer, state: State) -> Self {
        Self {
            kind,
            json,
            document: answer.document,
            plain: answer.plain,
            sequences: answer.sequences,
            index_note: answer.index_note,
            verdict: answer.verdict,
            open: answer.open,
            streamed: false,
            state,
            directory: None,
            report: None,
        }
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

    /// [`JobResult::text`], with its prose wrapped for a terminal that is `columns` wide.
    pub fn text_within(&self, columns: usize) -> String {
        self.plain.clone().unwrap_or_else(|| self.document.to_text_within(columns))
    }

    /// Whether the results already went to [`Host::sink`](crate::Host::sink), one by one.
    pub fn was_streamed(&self) -> bool {
        self.streamed
    }

    /// The final terms of one sequence, as an OEIS b-file whose comment lines say what they answer.
    /// It is empty if there are none.
    pub fn bfile(&self, key: &str) -> Result<String, Error> {
        self.kind.require_sequence(key)?;
        let terms = self.sequences.get(key).map_or(&[][..], Vec::as_slice);
        if terms.is_empty() {
            return Ok(String::new());
        }
        let origin = format!("The sequence `{key}` of `cardinal {}`.", self.kind.name);
        let comments = [&self.document.question, &origin].into_iter().chain(&self.index_note);
        let comments = comments.map(|text| format!("# {}\n", in_ascii(text)));
        Ok(comments.chain(terms.iter().map(|(n, term)| format!("{n} {term}\n"))).collect())
    }

    /// The upshot.
    pub fn verdict(&self) -> Verdict {
        self.verdict
    }

    /// Whether a claim was neither proved nor refuted, so that [`Verdict::Yes`] means only "not no".
    pub fn is_open(&self) -> bool {
        self.open
    }

    /// Whether work is left.
    pub fn state(&self) -> State {
        self.state
    }

    /// The run directory, if there is one.
    pub fn directory(&self) -> Option<&Path> {
        self.directory.as_deref()
    }

    /// The `report.html` that was written, if one was.
    pub fn report(&self) -> Option<&Path> {
        self.report.as_deref()
    }
}

/// A b-file may hold only printable ASCII. A character with no plain likeness becomes `<U+00E9>`.
fn in_ascii(text: &str) -> String {
    let spell = |c: char| match c {
        ' '..='~' => c.to_string(),
        '×' => "x".into(),
        '‘' | '’' | '′' => "'".into(),
        '−' | '–' => "-".into(),
        '…' => "...".into(),
        _ if c.is_control() || c.is_whitespace() => " ".into(),
        _ => format!("<U+{:04X}>", u32::from(c)),
    };
    text.chars().map(spell).collect()
}
