//! Reads a job file by spelling it as flags, so that the two cannot come to mean different things.

use std::error::Error as _;
use std::ops::Range;
use std::path::Path;

use bytesize::ByteSize;
use clap::error::ContextKind;
use clap::{Arg, ArgMatches, Command};
use toml::Spanned;
use toml::de::{DeTable, DeValue};

use crate::error::Source;
use crate::kinds::Kind;
use crate::run_directory::JOB_FILE;
use crate::{Error, Job, RunSettings, inputs};

const SIZE_LIMIT: ByteSize = ByteSize::mib(1);

impl Job {
    /// Reads a job file. The paths of its input files start from its folder.
    pub fn from_file(path: &Path) -> Result<Self, Error> {
        let folder = path.parent().unwrap_or(Path::new(""));
        let mut job = parse(&inputs::read(path, SIZE_LIMIT)?, folder)?;
        job.inputs.note_read(path.to_owned());
        Ok(job)
    }

    /// Reads the text of a job file.
    pub fn from_toml(text: &str) -> Result<Self, Error> {
        parse(&Source { name: "job".into(), text: text.into() }, Path::new(""))
    }

    /// Reads the job of a run directory, set to continue there.
    pub fn from_directory(directory: &Path) -> Result<Self, Error> {
        let path = directory.join(JOB_FILE);
        if !path.is_file() {
            let cause = if directory.exists() { "it has no job.toml" } else { "it does not exist" };
            let name = directory.display();
            return Err(Error::Refused(format!("{name} is not a run directory: {cause}")));
        }
        let mut job = Self::from_file(&path)?;
        job.run.out = Some(directory.to_owned());
        Ok(job)
    }
}

fn parse(source: &Source, base: &Path) -> Result<Job, Error> {
    let table = DeTable::parse(&source.text).map_err(|error| {
        source.error(error.span().unwrap_or(0..0), "this is not TOML", error.message())
    });
    let mut table = table?.into_inner();
    let command = table.remove("command").ok_or_else(|| {
        let hint = "add a line such as command = \"sorters count\"";
        Error::Refused(format!("{} names no command; {hint}", source.name))
    })?;
    let kind = Kind::named(command.get_ref().as_str().unwrap_or_default())
        .map_err(|choices| source.error(command.span(), "unknown command", choices))?;
    let run = match table.remove("run").map(|run| (run.span(), run.into_inner())) {
        None => DeTable::new(),
        Some((_, DeValue::Table(run))) => run,
        Some((span, _)) => return Err(source.error(span, "`run` is a table", "write [run]")),
    };
    let flags = as_flags(source, &table, kind.own_flags())?;
    let run = as_flags(source, &run, RunSettings::all_flags())?;
    Job::new(kind, &flags, base, RunSettings::from_some_flags(&run))
}

/// Parses `table` as `command` would parse the same settings typed as flags.
fn as_flags(source: &Source, table: &DeTable, command: Command) -> Result<ArgMatches, Error> {
    let (mut options, mut positionals) = (vec![], vec![]);
    let mut places: Vec<(&Arg, Range<usize>)> = vec![];
    for (key, value) in table {
        let flag = find_flag(&command, key.get_ref()).ok_or_else(|| {
            let message = format!("unknown key `{}`", key.get_ref());
            source.error(key.span(), message, advice_on_unknown(&command, key.get_ref()))
        })?;
        places.push((flag, value.span()));
        let words = words(source, value)?;
        match flag.get_long() {
            None => positionals.extend(words),
            Some(long) if !flag.get_action().takes_values() => match value.get_ref().as_bool() {
                Some(on) => options.extend(on.then(|| format!("--{long}"))),
                None => return Err(source.error(value.span(), "bad value", "write true or false")),
            },
            Some(long) if matches!(flag.get_action(), clap::ArgAction::Append) => {
                options.extend(words.iter().map(|word| format!("--{long}={word}")));
            }
            Some(long) => options.push(format!("--{long}={}", words.join(","))),
        }
    }
    let arguments = options.into_iter().chain(["--".to_owned()]).chain(positionals);
    let parsed = command.clone().no_binary_name(true).try_get_matches_from(arguments);
    parsed.map_err(|error| explain(source, &error, &places))
}

fn find_flag<'a>(command: &'a Command, key: &str) -> Option<&'a Arg> {
    command.get_arguments().find(|flag| flag.get_id() == key.replace('-', "_").as_str())
}

fn advice_on_unknown(command: &Command, key: &str) -> String {
    if find_flag(&RunSettings::all_flags(), key).is_some() {
        return "this key belongs in the [run] table".into();
    }
    let keys: Vec<&str> = command.get_arguments().map(|flag| flag.get_id().as_str()).collect();
    format!("the keys here are {}", keys.join(", "))
}

/// A value as it would be typed: one word, or one for each item of a list.
fn words(source: &Source, value: &Spanned<DeValue>) -> Result<Vec<String>, Error> {
    let word = |value: &Spanned<DeValue>| match value.get_ref() {
        DeValue::String(text) => Ok(text.to_string()),
        DeValue::Integer(number) => Ok(number.to_string()),
        DeValue::Float(number) => Ok(number.to_string()),
        DeValue::Boolean(truth) => Ok(truth.to_string()),
        _ => Err(source.error(value.span(), "bad value", "write a number, or text in quotes")),
    };
    match value.get_ref() {
        DeValue::Array(items) => items.iter().map(word).collect(),
        _ => Ok(vec![word(value)?]),
    }
}

/// Clap's complaint, pointed at the value that caused it where there is one.
fn explain(source: &Source, error: &clap::Error, places: &[(&Arg, Range<usize>)]) -> Error {
    let rendered = error.render().to_string();
    let complaint = rendered.trim_start_matches("error: ").split("\n\n").next().unwrap_or_default();
    let complaint = complaint.split_whitespace().collect::<Vec<_>>().join(" ");
    let culprit = error.get(ContextKind::InvalidArg).map(ToString::to_string).unwrap_or_default();
    let culprit = culprit.split(' ').next().and_then(|flag| flag.strip_prefix("--"));
    match places.iter().find(|(flag, _)| culprit.is_some() && flag.get_long() == culprit) {
        Some((flag, span)) => {
            let cause = error.source().map_or(complaint, ToString::to_string);
            source.error(span.clone(), format!("bad value for `{}`", flag.get_id()), cause)
        }
        None => Error::Refused(format!("{}: {complaint}", source.name)),
    }
}
