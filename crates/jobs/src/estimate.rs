//! What a search would take, in the words and keys that every `--estimate` shares.

use bytesize::ByteSize;
use cardinal_core::Runner;
use cardinal_report::Document;
use serde_json::json;

use crate::answer::Answer;
use crate::words::{YEAR, spell_seconds};

/// A figure that was estimated, and the range that it should lie in.
#[derive(Clone, Copy, serde::Serialize)]
pub(crate) struct Rough {
    pub expected: f64,
    pub low: f64,
    pub high: f64,
}

impl Rough {
    pub fn within_factor(expected: f64, factor: f64) -> Self {
        Self { expected, low: expected / factor, high: expected * factor }
    }

    pub fn spell(self, number: impl Fn(f64) -> String) -> String {
        format!(
            "{} (between {} and {})",
            number(self.expected),
            number(self.low),
            number(self.high)
        )
    }
}

/// The answer to `--estimate`. A command may add to its `estimate` object.
pub(crate) fn answer(question: String, cpu_seconds: Rough, memory: f64, runner: &Runner) -> Answer {
    let (threads, budget) = (runner.settings().threads.get(), runner.settings().memory);
    let memory = (memory as u64).saturating_add(budget - runner.memory());
    let cost = format!(
        "An estimate: the search would take {} of CPU time, and at least {} of memory.",
        cpu_seconds.spell(spell_seconds),
        ByteSize(memory)
    );
    let mut document = Document::new(question, cost);
    let wall = spell_seconds(cpu_seconds.expected / threads as f64);
    let fit = if memory <= budget { "" } else { ", but the memory budget is too small" };
    document.say(format!("With --threads {threads} that is about {wall}{fit}."));
    Answer::new(json!({"estimate": {"cpu_seconds": cpu_seconds, "memory_bytes": memory}}), document)
}

/// Says so at the start of a search that would take years.
pub(crate) fn warn_if_hopeless(runner: &Runner, cpu_seconds: f64) {
    if cpu_seconds > YEAR {
        let time = spell_seconds(cpu_seconds);
        runner
            .warn(format!("this search would take years: by a rough estimate, {time} of CPU time"));
    }
}
