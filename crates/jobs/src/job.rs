//! A question with its inputs and its run settings, ready to run.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use cardinal_core::Definition;
use clap::{Arg, ArgMatches};
use serde_json::{Map, Value, json};

use crate::inputs::Inputs;
use crate::kinds::{Kind, Settled};
use crate::outputs::OutputFile;
use crate::question::Effort;
use crate::run_directory::JOB_FILE;
use crate::{Error, RunSettings};

/// A flag whose value is called by one of these words names something to read, as a positional may.
const NAMES_OF_PATHS: [&str; 4] = ["FILE", "DIR", "CENSUS", "POLICY"];

/// One question, valid and with its defaults filled in.
pub struct Job {
    pub(crate) kind: &'static Kind,
    pub(crate) question: Box<dyn Settled>,
    pub(crate) inputs: Inputs,
    /// The files that it writes outside its run directory, each with its flag.
    pub(crate) outputs: Vec<(String, PathBuf)>,
    /// How to run it.
    pub run: RunSettings,
}

impl Job {
    /// Builds the job that was typed: `group` names one of [`commands`](crate::commands), and
    /// `matches` are that command's.
    pub fn from_matches(group: &str, matches: &ArgMatches) -> Result<Self, Error> {
        let (verb, matches) = matches.subcommand().unwrap_or(("", matches));
        let kind = Kind::named(&format!("{group} {verb}")).map_err(Error::Refused)?;
        Self::new(kind, matches, Path::new(""), RunSettings::from_some_flags(matches))
    }

    pub(crate) fn new(
        kind: &'static Kind,
        flags: &ArgMatches,
        base: &Path,
        run: RunSettings,
    ) -> Result<Self, Error> {
        let mut inputs = Inputs::relative_to(base);
        let mut outputs = vec![];
        for flag in kind.own_flags().get_arguments() {
            let id = flag.get_id().as_str();
            if let Ok(Some(files)) = flags.try_get_many::<OutputFile>(id) {
                let name = format!("--{}", flag.get_long().unwrap_or(id));
                outputs.extend(files.map(|file| (name.clone(), inputs.locate(&file.0))));
            } else if may_name_input(flag) {
                let values = flags.try_get_raw(id).ok().flatten().into_iter().flatten();
                values.for_each(|value| inputs.note_named(&value.to_string_lossy()));
            }
        }
        let question = (kind.settle)(flags, &mut inputs)?;
        Ok(Self { kind, question, inputs, outputs, run })
    }

    /// Whether it saves its work, so that it can be stopped and resumed.
    pub fn is_search(&self) -> bool {
        self.question.is_search() && !self.run.estimate
    }

    /// Whether it heeds [`Host::stop`](crate::Host::stop), and then gives what it has found.
    pub fn is_stoppable(&self) -> bool {
        self.is_search() || self.kind.effort == Effort::Stoppable
    }

    /// Whether its results go to [`Host::sink`](crate::Host::sink) one by one, and not into a document.
    pub fn streams(&self) -> bool {
        self.question.streams()
    }

    /// Fails unless [`JobResult::bfile`](crate::JobResult::bfile) may know `key`.
    pub fn require_sequence(&self, key: &str) -> Result<(), Error> {
        self.kind.require_sequence(key)
    }

    /// The command and its settings.
    pub(crate) fn settings(&self) -> Map<String, Value> {
        let command = ("command".to_owned(), json!(self.kind.name));
        [command].into_iter().chain(self.question.settings()).collect()
    }

    /// The job file that asks the same question, of the same shard.
    pub(crate) fn to_toml(&self) -> Result<String, Error> {
        let mut settings = self.settings();
        // TOML's integers are signed, and a seed may not be.
        let too_large = |value: &&mut Value| value.is_u64() && !value.is_i64();
        settings.values_mut().filter(too_large).for_each(|value| *value = json!(value.to_string()));
        settings.extend(self.run.shard.map(|shard| ("run".to_owned(), json!({"shard": shard}))));
        toml::to_string(&toml::Table::try_from(settings).map_err(Error::refused)?)
            .map_err(Error::refused)
    }

    pub(crate) fn definition(&self) -> Result<Definition, Error> {
        let inputs = self.inputs.files().map(|(path, text)| (path.clone(), text.clone()));
        let files = inputs.chain([(JOB_FILE.to_owned(), self.to_toml()?)]);
        let files = files.map(|(path, text)| (path, text.into_bytes())).collect();
        Ok(Definition { identity: self.identity(), files })
    }

    /// The settings as text. An input file stands for its contents, whatever it is called.
    pub(crate) fn identity(&self) -> BTreeMap<String, String> {
        let spell = |value: Value| match value {
            Value::String(text) => match self.inputs.get(&text) {
                Some(file) => format!("the file with hash {}", blake3::hash(file.text.as_bytes())),
                None => text,
            },
            other => other.to_string(),
        };
        self.settings().into_iter().map(|(name, value)| (name, spell(value))).collect()
    }
}

fn may_name_input(flag: &Arg) -> bool {
    let mut names = flag.get_value_names().unwrap_or_default().iter();
    flag.is_positional() || names.any(|name| NAMES_OF_PATHS.iter().any(|it| name.contains(it)))
}

#[cfg(test)]
mod tests {
    use std::any::TypeId;

    use super::*;
    use crate::kinds::KINDS;

    #[test]
    fn every_flag_that_writes_a_file_is_guarded() {
        let commands: Vec<_> = KINDS.iter().map(Kind::own_flags).collect();
        let writes = |flag: &&Arg| {
            let help = flag.get_help().map(|help| help.to_string().to_lowercase());
            may_name_input(flag) && help.is_some_and(|help| help.contains("write the "))
        };
        let flags: Vec<&Arg> =
            commands.iter().flat_map(|command| command.get_arguments()).filter(writes).collect();
        assert!(!flags.is_empty());
        for flag in flags {
            let is_guarded = flag.get_value_parser().type_id() == TypeId::of::<OutputFile>();
            assert!(is_guarded, "--{} must have the type OutputFile", flag.get_id());
        }
    }
}
