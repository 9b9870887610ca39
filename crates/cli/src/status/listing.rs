//! One line for each of many runs: its directory, its state, its time and its job.

use std::fs;
use std::path::{Path, PathBuf};
use std::time::Duration;

use cardinal_jobs::{Error, RunDirectory};
use indicatif::FormattedDuration;
use serde_json::{Value, json};

use crate::exit::Exit;
use crate::output::{Output, print};

/// A run that cannot be read gets a line too, and makes the exit code that of its error.
pub fn show(directories: &[PathBuf], output: &Output) -> Result<Exit, Error> {
    output.accepts_listing()?;
    let mut exit = Exit::Done;
    let mut runs = vec![];
    for directory in directories {
        let mut run = json_of(directory).unwrap_or_else(|error| {
            exit = exit.max(Exit::of_fault(error.fault()));
            json!({"complete": false, "error": error.to_string()})
        });
        let comparisons = run["published"].as_array().map_or(&[][..], Vec::as_slice);
        if comparisons.iter().any(|comparison| comparison["agrees"] == false) {
            exit = exit.max(Exit::Disagrees);
        }
        run["directory"] = json!(directory.to_string_lossy());
        runs.push(run);
    }
    if output.json {
        let complete = runs.iter().all(|run| run["complete"] == true);
        print(&format!("{}\n", json!({"complete": complete, "runs": runs})))?;
    } else {
        print(&table(&runs))?;
    }
    Ok(exit)
}

fn json_of(directory: &Path) -> Result<Value, Error> {
    // A stored result is quicker to read, above all for a job that would be answered anew.
    let stored = RunDirectory::at(directory).result().and_then(|path| fs::read(path).ok());
    let stored = stored.and_then(|bytes| serde_json::from_slice(&bytes).ok());
    if let Some(result) = stored.filter(|result: &Value| result["job"].is_object()) {
        return Ok(result);
    }
    Ok(super::look_at(directory)?.json().clone())
}

fn table(runs: &[Value]) -> String {
    let rows: Vec<[String; 4]> = runs.iter().map(row).collect();
    let width = |column: usize| rows.iter().map(|row| row[column].chars().count()).max();
    let [names, states, times] = [0, 1, 2].map(|column| width(column).unwrap_or(0));
    let line = |[name, state, time, job]: &[String; 4]| {
        format!("{name:names$}  {state:states$}  {time:>times$}  {job}\n")
    };
    rows.iter().map(line).collect()
}

fn row(run: &Value) -> [String; 4] {
    let name = words(&run["directory"]);
    if let Some(error) = run["error"].as_str() {
        let cause = error.lines().next().unwrap_or_default();
        return [name, "unreadable".into(), String::new(), cause.into()];
    }
    let seconds = run["run"]["seconds"].as_f64().unwrap_or(0.0);
    let time = FormattedDuration(Duration::try_from_secs_f64(seconds).unwrap_or_default());
    [name, state(run), time.to_string(), job(run)]
}

fn state(run: &Value) -> String {
    let state = words(&run["state"]).replace('_', " ");
    let has_units = run["run"]["units"].as_u64().is_some_and(|units| units > 0);
    match run["run"]["fraction_done"].as_f64() {
        Some(done) if has_units && done < 1.0 => {
            format!("{state} at {:.1}%", (done * 1e3).floor() / 10.0)
        }
        _ => state,
    }
}

/// Such as `sorters count cards=3..5 sight=order shard=0/4`.
fn job(run: &Value) -> String {
    let mut settings = run["job"].as_object().cloned().unwrap_or_default();
    settings.insert("shard".into(), run["run"]["shard"].clone());
    let spell = |(name, value): (&String, &Value)| match (name.as_str(), value) {
        (_, Value::Null) => None,
        ("command", _) => Some(words(value)),
        (_, Value::Bool(true)) => Some(name.clone()),
        _ => Some(format!("{name}={}", words(value))),
    };
    settings.iter().filter_map(spell).collect::<Vec<_>>().join(" ")
}

/// A value without its quotes, and on one line.
fn words(value: &Value) -> String {
    value.as_str().map_or_else(|| value.to_string(), |text| text.replace(char::is_control, "?"))
}
