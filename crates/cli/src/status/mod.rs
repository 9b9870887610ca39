//! `status`: all about the runs that are named, or one line for each run in a folder.

mod listing;

use std::fs;
use std::path::{Path, PathBuf};

use cardinal_core::files::has_ledger;
use cardinal_jobs::{Error, Job, JobResult, RunDirectory};

use crate::exit::Exit;
use crate::output::{Output, note};
use crate::progress::Display;
use crate::{RUNS, host, reading};

/// Deep enough for the shards of each of several jobs, under `runs/`.
const DEEPEST: usize = 3;

pub fn show(paths: &[PathBuf], output: &Output) -> Result<Exit, Error> {
    if paths.is_empty() {
        let runs = runs_in(Path::new(RUNS), DEEPEST);
        if runs.is_empty() {
            note(&format!("There are no runs in {RUNS}/."));
        }
        return listing::show(&runs, output);
    }
    let mut runs = vec![];
    for path in paths {
        let inside = if has_ledger(path) { vec![] } else { runs_in(path, DEEPEST) };
        // What holds no runs is taken for one, so that the error says what it lacks.
        runs.extend(if inside.is_empty() { vec![path.clone()] } else { inside });
    }
    if runs != paths {
        return listing::show(&runs, output);
    }
    output.is_safe_beside(reading(&runs))?;
    let results = runs.iter().map(|directory| look_at(directory)).collect::<Result<Vec<_>, _>>()?;
    output.results(&results)?;
    Ok(Exit::of_inspection(&results))
}

pub fn look_at(directory: &Path) -> Result<JobResult, Error> {
    let run = RunDirectory::at(directory);
    match run.result() {
        // Of a published run, often the result alone is kept.
        Some(result) if !run.has_job() => JobResult::from_file(&result),
        _ => Job::status(directory, host(&Display::quiet())),
    }
}

/// The run directories in `folder`, down to `depth` levels.
fn runs_in(folder: &Path, depth: usize) -> Vec<PathBuf> {
    let entries = match fs::read_dir(folder) {
        Ok(entries) => entries,
        Err(error) => {
            if folder.is_dir() {
                note(&format!("warning: cannot list {}: {error}", folder.display()));
            }
            return vec![];
        }
    };
    let mut inside: Vec<PathBuf> = entries.flatten().map(|entry| entry.path()).collect();
    inside.sort_by_cached_key(|path| natural_order(path));
    let runs_at = |path: PathBuf| match depth {
        _ if has_ledger(&path) || RunDirectory::at(&path).result().is_some() => vec![path],
        1 => vec![],
        _ => runs_in(&path, depth - 1),
    };
    inside.into_iter().flat_map(runs_at).collect()
}

/// Puts `shard-9` before `shard-10`.
fn natural_order(path: &Path) -> (String, usize, String) {
    let name = path.to_string_lossy().into_owned();
    (name.trim_end_matches(|c: char| c.is_ascii_digit()).to_owned(), name.len(), name)
}
