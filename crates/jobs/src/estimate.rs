//! What a search would take, in the words and keys that every `--estimate` shares.

use cardinal_core::{Runner, spell_need};
use cardinal_report::Document;
use serde_json::json;

use crate::Error;
use crate::answer::Answer;
use crate::words::{YEAR, spell_seconds};

/// A job that would take longer is worth splitting, and schedulers soon find room for one so short.
const SHARD_SECONDS: f64 = 3600.0;
/// Slurm's usual limit on the tasks of an array.
const MOST_SHARDS: f64 = 1000.0;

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

    fn divided_by(self, parts: f64) -> Self {
        Self { expected: self.expected / parts, low: self.low / parts, high: self.high / parts }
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

/// The answer to `--estimate` for a search that has units, from the CPU time of all of them. With
/// `--shard` it is for that shard. A command may add to its `estimate` object.
pub(crate) fn answer(question: String, cpu_seconds: Rough, memory: f64, runner: &Runner) -> Answer {
    if let Some(shard) = runner.settings().shard {
        let share = cpu_seconds.divided_by(shard.count().into());
        let mut answer = describe(question, &format!("shard {shard}"), share, memory, runner);
        answer
            .document
            .say("That is an even share of the work. Each shard also builds its tables.");
        return answer;
    }
    let mut answer = describe(question, "the search", cpu_seconds, memory, runner);
    let wall = cpu_seconds.expected / runner.settings().threads.get() as f64;
    let shards = (wall / SHARD_SECONDS).ceil().min(MOST_SHARDS);
    if shards > 1.0 {
        let each = spell_seconds(wall / shards);
        answer.document.say(format!(
            "In {shards} shards (--shard I/{shards}) on machines like this one, each would take about {each}."
        ));
        answer.json["estimate"]["suggested_shards"] = json!(shards as u32);
    }
    answer
}

/// The answer to `--estimate` for a search that cannot be split into shards.
pub(crate) fn answer_without_units(
    question: String,
    cpu_seconds: Rough,
    memory: f64,
    runner: &Runner,
) -> Result<Answer, Error> {
    match runner.settings().shard {
        Some(_) => Err(cardinal_core::Error::NoUnits("split into shards").into()),
        None => Ok(describe(question, "the search", cpu_seconds, memory, runner)),
    }
}

fn describe(
    question: String,
    work: &str,
    cpu_seconds: Rough,
    memory: f64,
    runner: &Runner,
) -> Answer {
    let threads = runner.settings().threads.get();
    let budget = runner.settings().memory;
    let memory = (memory as u64).saturating_add(budget - runner.memory());
    let cost = format!(
        "An estimate: {work} would take {} of CPU time, and at least {} of memory.",
        cpu_seconds.spell(spell_seconds),
        spell_need(memory)
    );
    let mut document = Document::new(question, cost);
    let wall = spell_seconds(cpu_seconds.expected / threads as f64);
    let fit = if memory <= budget { "" } else { ", but the memory budget is too small" };
    document.say(format!("With --threads {threads} that is about {wall}{fit}."));
    let estimate =
        json!({"cpu_seconds": cpu_seconds, "memory_bytes": memory, "suggested_shards": null});
    Answer::new(json!({"estimate": estimate}), document)
}

/// Says so at the start of a search that would take years.
pub(crate) fn warn_if_hopeless(runner: &Runner, cpu_seconds: f64) {
    if cpu_seconds > YEAR {
        let time = spell_seconds(cpu_seconds);
        runner
            .warn(format!("this search would take years: by a rough estimate, {time} of CPU time"));
    }
}
