//! The files in which verdicts on policies are stored: where they are, and their forms.

use std::path::{Path, PathBuf};

use cardinal_sorters::{Card, Policy};
use serde::Deserialize;
use serde_json::{Value, json};

use crate::Error;
use crate::error::Source;
use crate::run_directory::{CERTIFICATE_FILE, RESULT_FILE};

pub(crate) const OPEN_FILES: [&str; 2] = ["open.jsonl", "open.jsonl.xz"];
pub(crate) const VERDICT_FILES: [&str; 2] = ["verdicts.jsonl", "verdicts.jsonl.xz"];
const TIME_FILES: [&str; 2] = ["times.jsonl", "times.jsonl.xz"];

/// The file of verdicts at `path`, which may be a run directory.
pub(crate) fn locate(path: &Path) -> Result<PathBuf, Error> {
    if !path.is_dir() {
        return Ok(path.to_owned());
    }
    let names = VERDICT_FILES.into_iter().chain(TIME_FILES).chain([CERTIFICATE_FILE, RESULT_FILE]);
    names.map(|name| path.join(name)).find(|file| file.is_file()).ok_or_else(|| {
        Error::Refused(format!(
            "{} holds no verdicts.jsonl, certificate.json or result.json; name a finished run of \
             `sorters prove` or `policy prove`",
            path.display()
        ))
    })
}

/// A result of `policy prove` or `policy time` in the form of a line of a census. Anything else stays as it is.
pub(crate) fn as_verdict(mut stored: Value) -> Value {
    if stored.get("upper_degree").is_some() && stored["certificate"].is_object() {
        return stored["certificate"].take();
    }
    // Only a result of `policy prove` has this key.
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

/// Each policy of a file of verdicts that has this one, with the smallest deck of its claim.
pub(crate) fn policies_with(verdict: &str, source: &Source) -> Result<Vec<(Policy, Card)>, Error> {
    #[derive(Deserialize)]
    struct Line {
        policy: String,
        verdict: String,
        from_cards: Card,
    }

    let mut policies = vec![];
    for (number, text) in (1..).zip(source.text.lines()).filter(|(_, text)| !text.trim().is_empty())
    {
        let place = format!("{}, line {number}", source.name);
        let line: Line = serde_json::from_str(text).map_err(|error| {
            Error::Refused(format!("{place} is not a verdict of `sorters prove`: {error}"))
        })?;
        if line.verdict == verdict {
            let stated = Source { name: format!("the policy in {place}"), text: line.policy };
            let policy = Policy::read(&stated.text).map_err(|error| stated.unreadable(error))?;
            policies.push((policy, line.from_cards));
        }
    }
    Ok(policies)
}
