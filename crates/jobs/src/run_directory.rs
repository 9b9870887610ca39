//! The files that a job keeps in its run directory, beside those of the runner.

use std::path::{Path, PathBuf};

use cardinal_core::{State, files};

use crate::JobResult;

pub(crate) const JOB_FILE: &str = "job.toml";
pub(crate) const RESULT_FILE: &str = "result.json";
pub(crate) const REPORT_FILE: &str = "report.html";
pub(crate) const CERTIFICATE_FILE: &str = "certificate.json";
/// It holds a copy of each input.
pub(crate) const INPUTS_FOLDER: &str = "inputs/";
/// Those of the files of verdicts that a census writes.
const CENSUS_ENDINGS: [&str; 2] = [".jsonl", ".jsonl.xz"];

/// A directory that may hold a run, or only the result of one.
#[derive(Clone, Copy, Debug)]
pub struct RunDirectory<'a>(&'a Path);

impl<'a> RunDirectory<'a> {
    /// Reads nothing yet.
    pub fn at(path: &'a Path) -> Self {
        Self(path)
    }

    /// Whether it holds its job, so that the run can be looked at or continued.
    pub fn has_job(self) -> bool {
        self.0.join(JOB_FILE).is_file()
    }

    /// The file for [`JobResult::from_file`](crate::JobResult::from_file), if there is one.
    pub fn result(self) -> Option<PathBuf> {
        Some(self.0.join(RESULT_FILE)).filter(|path| path.is_file())
    }

    /// Where its page belongs.
    pub fn report(self) -> PathBuf {
        self.0.join(REPORT_FILE)
    }

    /// The page of `result` as it belongs in this directory, with links to the files that lie there.
    #[doc(hidden)]
    pub fn page(self, result: &JobResult) -> String {
        const LINKED: [&str; 7] = [
            CERTIFICATE_FILE,
            "open.jsonl",
            "open.jsonl.xz",
            "verdicts.jsonl",
            "verdicts.jsonl.xz",
            "times.jsonl",
            "times.jsonl.xz",
        ];
        // A finished run writes its result just after its page.
        let is_finished = matches!(result.state(), State::Done | State::ShardDone);
        let stored = (is_finished || self.result().is_some()).then_some(RESULT_FILE);
        let present = LINKED.into_iter().filter(|name| self.0.join(name).is_file());
        let mut document = result.document().clone();
        document.files = stored.into_iter().chain(present).map(String::from).collect();
        document.to_html()
    }

    /// Whether `name`, a path inside a run directory, is the run's own and not for `flag` to write.
    /// A page may replace the run's page, and a certificate its certificate.
    pub(crate) fn keeps_from(flag: &str, name: &Path) -> bool {
        // Some file systems do not tell capitals from small letters.
        let name = name.to_string_lossy().to_lowercase();
        let is_census = || CENSUS_ENDINGS.iter().any(|ending| name.ends_with(ending));
        match name.as_str() {
            JOB_FILE | RESULT_FILE => true,
            REPORT_FILE => flag != "--report",
            CERTIFICATE_FILE => flag != "--certificate",
            name if Path::new(name).starts_with(INPUTS_FOLDER) => true,
            name => files::is_reserved(name) || is_census() && !name.contains('/'),
        }
    }
}
