//! The files in which verdicts on policies are stored: where they are, and what they should hold.

use std::path::{Path, PathBuf};

use bytesize::ByteSize;
use cardinal_proofs::LineCounts;
use cardinal_sorters::Policy;
use serde_json::{Value, json};

use crate::error::Source;
use crate::run_directory::{CERTIFICATE_FILE, RESULT_FILE};
use crate::{Error, inputs};

pub(crate) const OPEN_FILES: [&str; 2] = ["open.jsonl", "open.jsonl.xz"];
const VERDICT_FILES: [&str; 2] = ["verdicts.jsonl", "verdicts.jsonl.xz"];
const RESULT_LIMIT: ByteSize = ByteSize::mib(64);

/// The file of verdicts at `path`, which may be a run directory.
pub(crate) fn locate(path: &Path) -> Result<PathBuf, Error> {
    if !path.is_dir() {
        return Ok(path.to_owned());
    }
    let names = VERDICT_FILES.into_iter().chain([CERTIFICATE_FILE, RESULT_FILE]);
    names.map(|name| path.join(name)).find(|file| file.is_file()).ok_or_else(|| {
        Error::Refused(format!(
            "{} holds no verdicts.jsonl, certificate.json or result.json; name a finished run of \
             `sorters prove` or `policy prove`",
            path.display()
        ))
    })
}

/// The lines that `file` should have, if it is a census's own and its result lies beside it.
pub(crate) fn stated_counts(file: &Path) -> Result<Option<LineCounts>, Error> {
    let is_one_of = |names: [&str; 2]| names.iter().any(|name| file.ends_with(name));
    let beside = file.with_file_name(RESULT_FILE);
    if !(is_one_of(VERDICT_FILES) || is_one_of(OPEN_FILES)) || !beside.is_file() {
        return Ok(None);
    }
    let damaged = |cause: &str| {
        Error::Refused(format!("{} should count the lines, but {cause}", beside.display()))
    };
    let result: Value = serde_json::from_str(&inputs::read(&beside, RESULT_LIMIT)?.text)
        .map_err(|error| damaged(&format!("it cannot be read: {error}")))?;
    if result["job"]["command"] != "sorters prove" {
        return Ok(None);
    }
    let count = |key: &str| {
        let count = result[key].as_str().and_then(|digits| digits.parse::<u64>().ok());
        count.ok_or_else(|| damaged(&format!("it has no count `{key}`")))
    };
    let open = count("open")?;
    Ok(Some(match is_one_of(OPEN_FILES) {
        true => LineCounts { open, ..LineCounts::default() },
        false => LineCounts {
            proved: count("proved")?.saturating_sub(count("unlisted")?),
            refuted: count("refuted")?,
            open,
        },
    }))
}

/// A result of `policy prove` in the form of a line of a census. Anything else stays as it is.
pub(crate) fn as_verdict(mut stored: Value) -> Value {
    // Only such a result has this key.
    if stored.get("least_failing").is_none() {
        return stored;
    }
    if stored["verdict"] == "proved" {
        return stored["certificate"].take();
    }
    let policy = stored["rules"].as_str().or(stored["policy"].as_str()).and_then(|text| {
        let mut policy = Policy::read(text).ok()?;
        policy.sight = serde_json::from_value(stored["sight"].clone()).ok()?;
        policy.middle = serde_json::from_value(stored["middle"].clone()).ok()?;
        Some(policy.to_string())
    });
    json!({
        "verdict": stored["verdict"],
        "policy": policy,
        "from_cards": stored["from_cards"],
        "start": stored["counterexample"]["start"],
        "moves": stored["counterexample"]["moves"],
    })
}

/// The policy of a certificate or of one line of a census, or else `source` itself.
pub(crate) fn policy_in(source: &Source) -> Result<Source, Error> {
    let mut objects = serde_json::Deserializer::from_str(&source.text).into_iter::<Value>();
    let first = objects.next().and_then(Result::ok).filter(Value::is_object).map(as_verdict);
    let Some(text) = first.as_ref().and_then(|stored| stored["policy"].as_str()) else {
        return Ok(source.clone());
    };
    if objects.next().is_some() {
        return Err(Error::Refused(format!(
            "{} holds more than one verdict; save the one line whose policy you mean",
            source.name
        )));
    }
    Ok(Source { name: format!("the policy in {}", source.name), text: text.into() })
}
