//! Refuses an output that would replace an input, another output, or a run's own file.

use std::path::{Path, PathBuf};

use cardinal_core::files::resolve;
use same_file::Handle;

use super::is_stream;
use crate::run_directory::RunDirectory;
use crate::{Error, Job};

/// Gathers what one command reads and writes, to check them against each other before any work.
///
/// [`Job::run`] guards the job's own flags. A program needs this for outputs of its own, or for
/// several jobs together.
#[derive(Debug, Default)]
pub struct OutputGuard {
    inputs: Vec<Input>,
    /// The directories that runs are to be written in.
    new_runs: Vec<PathBuf>,
    /// Each with the flag that names it.
    outputs: Vec<(String, PathBuf)>,
}

/// A file, a run directory, or `-` for standard input.
#[derive(Debug)]
struct Input {
    path: PathBuf,
    /// So many outputs are written before it is read, and may be what it is meant to read.
    after_outputs: usize,
}

impl OutputGuard {
    /// Adds the inputs, the run directory and the outputs of the job that will run next.
    pub fn job(mut self, job: &Job) -> Self {
        for path in job.inputs.read_so_far() {
            self = self.input(path);
        }
        let after_outputs = self.outputs.len();
        let named = job.inputs.named().iter().cloned();
        self.inputs.extend(named.map(|path| Input { path, after_outputs }));
        self.new_runs.extend(job.run.out.clone());
        self.outputs.extend(job.outputs.iter().cloned());
        self
    }

    /// Adds a file or a run directory that is read.
    pub fn input(mut self, path: &Path) -> Self {
        self.inputs.push(Input { path: path.to_owned(), after_outputs: 0 });
        self
    }

    /// Adds a directory that a run is to be written in.
    pub fn new_run(mut self, directory: &Path) -> Self {
        self.new_runs.push(directory.to_owned());
        self
    }

    /// Adds a file that `flag` will write.
    pub fn output(mut self, flag: &str, path: &Path) -> Self {
        self.outputs.push((flag.to_owned(), path.to_owned()));
        self
    }

    /// Fails if an output would destroy something, by any spelling of its path or through a link.
    pub fn check(&self) -> Result<(), Error> {
        for (place, (flag, path)) in self.outputs.iter().enumerate() {
            if let Some(harm) = self.harm(place).filter(|_| !is_stream(path)) {
                let path = path.display();
                return Err(Error::Refused(format!("{flag} {path} {harm}; choose another name")));
            }
        }
        Ok(())
    }

    /// What writing the output in this `place` would do.
    fn harm(&self, place: usize) -> Option<String> {
        let (flag, path) = &self.outputs[place];
        let target = resolve(path);
        let is_target = |other: &Path| resolve(other) == target || is(&target, open(other));

        for input in self.inputs.iter().filter(|input| input.after_outputs <= place) {
            if input.path == Path::new("-") {
                if is(&target, Handle::stdin().ok()) {
                    return Some("would replace the file that is standard input".into());
                }
            } else if is_target(&input.path) {
                return Some(format!("would replace the input {}", input.path.display()));
            }
        }
        if let Some((flag, other)) = self.outputs[..place].iter().find(|it| is_target(&it.1)) {
            return Some(format!("is also written by {flag} {}", other.display()));
        }
        if is(&target, Handle::stdout().ok()) {
            return Some("is also where standard output goes".into());
        }
        if let Some(run) = self.new_runs.iter().find(|run| resolve(run).starts_with(&target)) {
            return Some(format!("is needed as a directory, for the run in {}", run.display()));
        }
        let owner = target.ancestors().skip(1).find(|folder| {
            let name = target.strip_prefix(folder).unwrap_or(&target);
            RunDirectory::keeps_from(flag, name) && self.is_run(folder)
        });
        owner.map(|run| format!("is one of the own files of the run in {}", run.display()))
    }

    /// Whether `folder`, a resolved path, holds a run or is about to.
    fn is_run(&self, folder: &Path) -> bool {
        let mut named = self.inputs.iter().map(|input| &input.path).chain(&self.new_runs);
        cardinal_core::files::has_ledger(folder) || named.any(|path| resolve(path) == folder)
    }
}

/// Nothing but for a plain file: to open a pipe may wait for ever.
fn open(path: &Path) -> Option<Handle> {
    path.is_file().then(|| Handle::from_path(path).ok())?
}

/// Whether `path` is that very file, as a hard link to it is.
fn is(path: &Path, file: Option<Handle>) -> bool {
    file.is_some() && open(path) == file
}
