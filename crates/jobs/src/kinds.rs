//! Every command that asks a question: the one dispatch on kind.

use std::collections::BTreeMap;

use cardinal_core::State;
use clap::{ArgMatches, Command};
use serde::Deserialize;
use serde_json::{Map, Value};

use crate::answer::Answer;
use crate::commands::{cube, policy, sorters, trick};
use crate::inputs::Inputs;
use crate::question::{Context, Effort, Findings, Question, Reply};
use crate::words::listed;
use crate::{Error, RunSettings};

/// In the order of the help.
pub(crate) const KINDS: &[Kind] = &[
    Kind::of::<sorters::Count>(),
    Kind::of::<sorters::Best>(),
    Kind::of::<sorters::List>(),
    Kind::of::<sorters::Prove>(),
    Kind::of::<sorters::Find>(),
    Kind::of::<sorters::Time>(),
    Kind::of::<sorters::Ideal>(),
    Kind::of::<policy::Check>(),
    Kind::of::<policy::Prove>(),
    Kind::of::<policy::Time>(),
    Kind::of::<policy::Verify>(),
    Kind::of::<policy::Trace>(),
    Kind::of::<policy::Show>(),
    Kind::of::<cube::Count>(),
    Kind::of::<cube::Bounds>(),
    Kind::of::<cube::Solve>(),
    Kind::of::<trick::Find>(),
    Kind::of::<trick::Plan>(),
    Kind::of::<trick::Survey>(),
];

/// The first word of each command, and what its commands are about.
const GROUPS: [(&str, &str); 4] = [
    (
        "sorters",
        "Count, optimize, list, prove and look up the policies that sort cards on three stacks",
    ),
    ("policy", "Check, prove, time, trace and convert one card policy"),
    ("cube", "Count, bound and solve positions of cubes and other puzzles"),
    ("trick", "Perform and plan the 21-card trick"),
];

/// A [`Question`] type, as a value.
#[derive(Debug)]
pub(crate) struct Kind {
    pub name: &'static str,
    pub effort: Effort,
    pub sequences: &'static [&'static str],
    examples: &'static [&'static str],
    add_flags: fn(Command) -> Command,
    pub settle: Settle,
    pub redraw: Redraw,
}

/// Reads a question from its flags.
type Settle = fn(&ArgMatches, &mut Inputs) -> Result<Box<dyn Settled>, Error>;

/// Draws a stored result, given the flags of its job and whether it is complete. Also says whether
/// that job is a search.
type Redraw = fn(&ArgMatches, &Value, bool) -> Result<(Answer, bool), Error>;

/// A [`Question`] of any kind, with its defaults filled in.
pub(crate) trait Settled: Send + Sync {
    /// The settings that have a value.
    fn settings(&self) -> Map<String, Value>;
    fn is_search(&self) -> bool;
    fn streams(&self) -> bool;
    fn answer(&self, context: &mut Context, estimate: bool) -> Result<Answer, Error>;
}

impl<Q: Question> Settled for Q {
    fn settings(&self) -> Map<String, Value> {
        let Ok(Value::Object(mut settings)) = serde_json::to_value(self) else {
            unreachable!("settings are a struct of plain values")
        };
        // An unused flag leaves no mark, so a later release can add one and keep old identities.
        let unused = [Value::Null, Value::Bool(false), Value::Array(vec![])];
        settings.retain(|_, value| !unused.contains(value));
        settings
    }

    fn is_search(&self) -> bool {
        Question::is_search(self)
    }

    fn streams(&self) -> bool {
        Question::streams(self)
    }

    fn answer(&self, context: &mut Context, estimate: bool) -> Result<Answer, Error> {
        if estimate {
            return self.estimate(context);
        }
        let found = match Question::answer(self, context)? {
            Reply::Found(found) => found,
            Reply::Streamed(end) => return Ok(*end),
        };
        let mut answer = found.draw(self, context.runner.summary().state == State::Done)?;
        let Ok(Value::Object(keys)) = serde_json::to_value(found) else {
            unreachable!("findings are a struct of plain values")
        };
        answer.json = keys.into_iter().chain(answer.json).collect();
        Ok(answer)
    }
}

impl Kind {
    const fn of<Q: Question>() -> Self {
        Self {
            name: Q::COMMAND,
            effort: Q::EFFORT,
            sequences: Q::SEQUENCES,
            examples: Q::EXAMPLES,
            add_flags: Q::augment_args,
            settle: |matches, inputs| {
                let mut question = Q::from_arg_matches(matches).map_err(Error::refused)?;
                question.settle(inputs)?;
                Ok(Box::new(question))
            },
            redraw: |matches, result, complete| {
                let question = Q::from_arg_matches(matches).map_err(Error::refused)?;
                let found = Q::Found::deserialize(result).map_err(Error::refused)?;
                Ok((found.draw(&question, complete)?, Question::is_search(&question)))
            },
        }
    }

    pub fn named(name: &str) -> Result<&'static Self, String> {
        KINDS.iter().find(|kind| kind.name == name).ok_or_else(|| {
            let names: Vec<&str> = KINDS.iter().map(|kind| kind.name).collect();
            format!("choose one of: {}", names.join(", "))
        })
    }

    pub fn require_sequence(&self, key: &str) -> Result<(), Error> {
        let known = if self.sequences.is_empty() { "none".into() } else { listed(self.sequences) };
        match self.sequences.contains(&key) {
            true => Ok(()),
            false => Err(Error::Refused(format!(
                "there is no sequence `{key}`; `{}` has {known}",
                self.name
            ))),
        }
    }

    /// The command with its own flags alone.
    pub fn own_flags(&self) -> Command {
        (self.add_flags)(Command::new(self.name.rsplit(' ').next().unwrap_or(self.name)))
    }

    fn command(&self) -> Command {
        let help = examples_help(self.examples.iter().copied());
        self.own_flags().args(RunSettings::flags_for(self.effort)).after_help(help)
    }
}

/// The command-line form of every job, for [`Job::from_matches`](crate::Job::from_matches).
pub fn commands() -> Vec<Command> {
    let mut members: BTreeMap<&str, Vec<&Kind>> = BTreeMap::new();
    for kind in KINDS {
        members.entry(kind.name.split(' ').next().unwrap_or(kind.name)).or_default().push(kind);
    }
    let group = |(name, about): (&'static str, &'static str)| {
        let kinds = members.get(name)?;
        let examples = kinds.iter().filter_map(|kind| kind.examples.first().copied());
        let command = Command::new(name).about(about).after_help(examples_help(examples));
        let command = command.subcommand_required(true).arg_required_else_help(true);
        Some(command.subcommands(kinds.iter().map(|kind| kind.command())))
    };
    GROUPS.into_iter().filter_map(group).collect()
}

fn examples_help<'a>(examples: impl Iterator<Item = &'a str>) -> String {
    examples.fold("Examples:".into(), |help, example| format!("{help}\n  {example}"))
}
