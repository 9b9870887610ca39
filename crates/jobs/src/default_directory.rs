//! Where a search is saved when its job names no directory.

use std::fs;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use cardinal_core::{Event, State, Storage};

use crate::run_directory::{JOB_FILE, RESULT_FILE};
use crate::{Host, Job};

impl Job {
    /// This job's latest stopped run in the folder `runs`, or else a new directory there.
    pub(crate) fn storage_under(&self, runs: &Path, host: &Host) -> Storage {
        for directory in self.earlier_runs(runs).into_iter().rev() {
            match Self::status(&directory, Host::default()).map(|run| run.state()) {
                Ok(State::Stopped) => {
                    (host.observer)(Event::Continuing(directory.clone()));
                    return Storage::Directory(directory);
                }
                Ok(_) => {}
                Err(error) => (host.observer)(Event::Warning(format!(
                    "an earlier run of this job cannot be continued: {error}"
                ))),
            }
        }
        let now = humantime::format_rfc3339_seconds(SystemTime::now()).to_string();
        let stamp = now.replace(['-', ':', 'Z'], "").replace('T', "-");
        Storage::OnDemand(runs.join(self.name_prefix() + &stamp))
    }

    /// The runs of this job and shard that have no result, oldest first. Those that a user named
    /// are left alone.
    fn earlier_runs(&self, runs: &Path) -> Vec<PathBuf> {
        let prefix = self.name_prefix();
        let is_named_by_us = |entry: &fs::DirEntry| {
            let name = entry.file_name();
            let stamp = name.to_str().and_then(|name| name.strip_prefix(&prefix));
            stamp.is_some_and(|stamp| {
                stamp.len() >= "20261225-091500".len()
                    && stamp.chars().all(|c| c.is_ascii_digit() || c == '-')
            })
        };
        let is_this_job = |directory: &PathBuf| {
            Self::from_file(&directory.join(JOB_FILE)).is_ok_and(|stored| {
                stored.identity() == self.identity() && stored.run.shard == self.run.shard
            })
        };
        // A folder that cannot be listed has nothing to continue.
        let entries = fs::read_dir(runs).into_iter().flatten().flatten();
        let mut found: Vec<PathBuf> = (entries.filter(is_named_by_us))
            .map(|entry| entry.path())
            .filter(|directory| !directory.join(RESULT_FILE).exists())
            .filter(is_this_job)
            .collect();
        found.sort();
        found
    }

    /// A whole name is such as `sorters-count-20261225-091500`.
    fn name_prefix(&self) -> String {
        self.kind.name.replace(' ', "-") + "-"
    }
}
