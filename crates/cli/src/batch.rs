//! `run` with several job files: each in turn, and each in a directory of its own.

use std::collections::HashSet;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::time::Instant;

use cardinal_jobs::{Error, Job, OutputGuard, RunSettings};

use crate::exit::Exit;
use crate::output::{Output, note};
use crate::signals::Signals;

/// A job that fails does not keep the next from running. `--time-limit` is for all of them together.
pub fn run(
    files: &[PathBuf],
    flags: &RunSettings,
    output: &Output,
    signals: &Signals,
) -> Result<Exit, Error> {
    let started = Instant::now();
    let jobs = read_all(files, flags, output)?;
    let mut gravest = Exit::Done;
    for (place, (file, mut job)) in files.iter().zip(jobs).enumerate() {
        let time_left = flags.time_limit.map(|limit| limit.saturating_sub(started.elapsed()));
        let is_late = place > 0 && time_left.is_some_and(|left| left.is_zero());
        if is_late || signals.received().is_some() {
            note(&format!(
                "Stopped before {}. Repeat the command to go on with the jobs that are left.",
                file.display()
            ));
            return Ok(gravest.max(Exit::stopped(signals)));
        }
        job.run.time_limit = time_left.or(job.run.time_limit);
        output.heading(file, place == 0)?;
        let exit = crate::run(&job, 0, output, signals).unwrap_or_else(|error| {
            note(&format!("{} gave no result.", file.display()));
            Exit::after(&error, signals)
        });
        gravest = gravest.max(exit);
    }
    Ok(gravest)
}

/// A mistake in the last file should not wait for the first job to end.
fn read_all(files: &[PathBuf], flags: &RunSettings, output: &Output) -> Result<Vec<Job>, Error> {
    output.accepts_several()?;
    let mut taken = HashSet::new();
    let read = |file: &PathBuf| {
        let mut job = Job::from_file(file)?;
        let mut flags = flags.clone();
        flags.out = flags.out.map(|folder| folder.join(unused_name(file, &mut taken)));
        job.run = flags.or(job.run);
        output.accepts(&job).map(|()| job)
    };
    let jobs: Vec<Job> = files.iter().map(read).collect::<Result<_, _>>()?;
    jobs.iter().fold(OutputGuard::default(), OutputGuard::job).check()?;
    Ok(jobs)
}

/// The file's name less its extension, and then `-2`, `-3` and so on if an earlier file had it.
fn unused_name(file: &Path, taken: &mut HashSet<OsString>) -> OsString {
    let stem = file.file_stem().unwrap_or_default();
    let mut name = stem.to_owned();
    let mut copies = 1;
    // Some file systems do not tell capitals from small letters.
    while !taken.insert(name.to_ascii_lowercase()) {
        copies += 1;
        name = stem.to_owned();
        name.push(format!("-{copies}"));
    }
    name
}
