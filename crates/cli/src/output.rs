//! Prints results in the form that was asked for. A closed pipe is never a panic.

use std::io::{self, ErrorKind, IsTerminal, Write};
use std::path::{Path, PathBuf};

use cardinal_core::State;
use cardinal_jobs::{Error, Item, Job, JobResult, OutputGuard, write_output};
use clap::Args;
use serde_json::json;
use terminal_size::Width;

#[derive(Args)]
#[command(next_help_heading = "Output")]
pub struct Output {
    /// Print one JSON object, or one a line for a stream, and nothing else
    #[arg(long, global = true)]
    pub json: bool,
    /// Print the exact terms of one sequence as an OEIS b-file
    #[arg(long, global = true, value_name = "KEY", conflicts_with = "json")]
    bfile: Option<String>,
    /// Also write the result as one self-contained HTML page
    #[arg(long, global = true, value_name = "FILE")]
    report: Option<PathBuf>,
}

impl Output {
    pub fn is_for_programs(&self) -> bool {
        self.json || self.bfile.is_some()
    }

    /// Prints each result of a stream as it comes.
    pub fn sink(&self) -> Box<dyn FnMut(Item) -> io::Result<()> + Send> {
        match self.json {
            true => Box::new(|item| writeln!(io::stdout(), "{}", item.json)),
            false => Box::new(|item| writeln!(io::stdout(), "{}", item.text)),
        }
    }

    /// Refuses now what could not be printed after the work.
    pub fn accepts(&self, job: &Job) -> Result<(), Error> {
        self.is_safe_beside(OutputGuard::default().job(job))?;
        if job.streams() && self.report.is_some() {
            return Err(Error::Refused("a stream of results has no report".into()));
        }
        self.bfile.iter().try_for_each(|key| job.require_sequence(key))?;
        if job.streams() && self.bfile.is_some() {
            return Err(Error::Refused("a stream of results has no b-file".into()));
        }
        Ok(())
    }

    /// Refuses a `--report` that would destroy one of the command's `other_files`.
    pub fn is_safe_beside(&self, other_files: OutputGuard) -> Result<(), Error> {
        self.report.iter().fold(other_files, |files, path| files.output("--report", path)).check()
    }

    pub fn accepts_several(&self) -> Result<(), Error> {
        let advice = "--report takes one job; with --out, each job's directory gets its own report";
        if self.report.is_some() { Err(Error::Refused(advice.into())) } else { Ok(()) }
    }

    pub fn accepts_listing(&self) -> Result<(), Error> {
        let advice = "--bfile and --report take a run directory, not a folder of them";
        let is_for_one = self.bfile.is_some() || self.report.is_some();
        if is_for_one { Err(Error::Refused(advice.into())) } else { Ok(()) }
    }

    /// Names the job file whose result comes next.
    pub fn heading(&self, file: &Path, is_first: bool) -> Result<(), Error> {
        let gap = if is_first { "" } else { "\n" };
        if self.json { Ok(()) } else { print(&format!("{gap}# {}\n", file.display())) }
    }

    pub fn result(&self, result: &JobResult) -> Result<(), Error> {
        if result.was_streamed() {
            return Ok(());
        }
        match &self.bfile {
            Some(key) => match result.bfile(key)? {
                terms if terms.is_empty() => {
                    note(&format!("warning: this result has no exact and final term of `{key}`"))
                }
                terms => print(&terms)?,
            },
            None if self.json => print(&format!("{}\n", result.json()))?,
            None => match columns(io::stdout()) {
                Some(columns) => print(&result.text_within(columns))?,
                None => print(&result.text())?,
            },
        }
        self.write_report(result)
    }

    /// Writes the page, if `--report` asks for one.
    pub fn write_report(&self, result: &JobResult) -> Result<(), Error> {
        let write = |path: &PathBuf| write_output(path, result.document().to_html().as_bytes());
        self.report.iter().try_for_each(write)
    }

    /// Several runs, as one JSON object or each under its directory's name.
    pub fn results(&self, results: &[JobResult]) -> Result<(), Error> {
        if let [only] = results {
            return self.result(only);
        }
        if self.report.is_some() {
            return Err(Error::Refused("--report takes one run directory".into()));
        }
        if self.json {
            let complete = results.iter().all(|result| result.state() == State::Done);
            let runs: Vec<_> = results.iter().map(JobResult::json).collect();
            return print(&format!("{}\n", json!({"complete": complete, "runs": runs})));
        }
        results.iter().try_for_each(|result| {
            print(&format!("# {}\n", result.directory().unwrap_or(Path::new("")).display()))?;
            self.result(result).and_then(|()| print("\n"))
        })
    }
}

/// Writes to standard output. A reader that has gone away does not change the exit code.
pub fn print(text: &str) -> Result<(), Error> {
    let mut stdout = io::stdout();
    match stdout.write_all(text.as_bytes()).and_then(|()| stdout.flush()) {
        Err(error) if error.kind() != ErrorKind::BrokenPipe => Err(Error::Output(error)),
        _ => Ok(()),
    }
}

/// Writes a line to standard error, if it can: there is nowhere left to report that it cannot.
pub fn note(line: &str) {
    let _ = writeln!(io::stderr(), "{line}");
}

/// Like [`note`], for sentences, which a terminal gets broken between words.
pub fn remark(prose: &str) {
    let Some(columns) = columns(io::stderr()) else { return note(prose) };
    // A number or a path that is cut in two cannot be copied.
    let options = textwrap::Options::new(columns).break_words(false);
    note(&textwrap::fill(prose, options.word_splitter(textwrap::WordSplitter::NoHyphenation)));
}

/// The terminal's width. A pipe or a file has none, and gets each paragraph on one line.
fn columns(stream: impl IsTerminal) -> Option<usize> {
    let (Width(columns), _) = terminal_size::terminal_size().filter(|_| stream.is_terminal())?;
    Some(columns.into())
}

/// `path` as a POSIX shell would need it typed.
pub fn shell_word(path: &Path) -> String {
    let path = path.to_string_lossy();
    let path = if path.starts_with('-') { format!("./{path}") } else { path.into_owned() };
    // Only a NUL cannot be quoted, and no path holds one.
    shlex::try_quote(&path).unwrap_or_default().into_owned()
}
