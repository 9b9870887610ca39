//! The `cardinal` program: parses arguments, handles signals, draws bars and prints.
//!
//! It is a library only so that the Python wheel can hold it. Nothing here is promised to stay.
#![doc(hidden)]

mod arguments;
mod batch;
mod embedded;
mod exit;
mod output;
mod progress;
mod report;
mod signals;
mod status;

use std::ffi::OsString;
use std::io;
use std::path::{Path, PathBuf};
use std::process;

use cardinal_core::State;
use cardinal_jobs::{Error, Host, Job, JobResult, OutputGuard, RunSettings, abridged};
use clap::error::ErrorKind;
use clap::{ArgMatches, FromArgMatches};

use crate::arguments::Management;
pub use crate::arguments::command;
pub use crate::embedded::answer;
use crate::exit::Exit;
use crate::output::{Output, note, print};
use crate::progress::Display;
use crate::signals::Signals;

/// The folder of the runs that name no directory.
const RUNS: &str = "runs";

/// The exit code of a process to which the system refused memory.
pub const EXIT_FOR_NO_MEMORY: u8 = Exit::IoFailure.code();

/// Does what a command line says, and gives the exit code.
pub fn main(arguments: impl IntoIterator<Item = OsString>) -> u8 {
    let matches = command().try_get_matches_from(arguments);
    let matches = matches.unwrap_or_else(|error| complain(&error));
    let signals = Signals::default();
    dispatch(&matches, &signals).unwrap_or_else(|error| Exit::after(&error, &signals)).code()
}

/// Prints the help, or what is wrong with the arguments, and exits.
fn complain(error: &clap::Error) -> ! {
    let whole = error.to_string();
    let short = abridged(&whole);
    if error.kind() == ErrorKind::DisplayHelpOnMissingArgumentOrSubcommand
        || !error.use_stderr()
        || short == whole.trim_end()
    {
        error.exit();
    }
    note(&short);
    process::exit(error.exit_code())
}

fn dispatch(matches: &ArgMatches, signals: &Signals) -> Result<Exit, Error> {
    let output = &Output::from_arg_matches(matches).unwrap_or_else(|error| error.exit());
    let Ok(management) = Management::from_arg_matches(matches) else {
        let (group, matches) = matches.subcommand().expect("clap requires a command");
        return run(&Job::from_matches(group, matches)?, 0, output, signals);
    };
    match management {
        Management::Run { jobs, settings } => {
            let [only] = &jobs[..] else { return batch::run(&jobs, &settings, output, signals) };
            let mut job = Job::from_file(only)?;
            job.run = settings.or(job.run);
            run(&job, 0, output, signals)
        }
        Management::Resume { directory, audit, settings } => run(
            &job_to_resume(&directory, settings)?,
            audit.map_or(0, usize::from),
            output,
            signals,
        ),
        Management::Status { directories } => status::show(&directories, output),
        Management::Merge { directories, out } => {
            output.is_safe_beside(reading(&directories).new_run(&out))?;
            let result = Job::merge(&directories, &out, host(&Display::quiet()))?;
            conclude(&result, output, signals)
        }
        Management::Report(report) => report.run(host(&Display::quiet()), output),
        Management::Completions { shell } => {
            let mut script = vec![];
            clap_complete::generate(shell, &mut arguments::command(), "cardinal", &mut script);
            print(&String::from_utf8_lossy(&script)).map(|()| Exit::Done)
        }
        Management::Man { out } => man(out.as_deref()).map_err(Error::Output).map(|()| Exit::Done),
    }
}

fn host(display: &Display) -> Host<'static> {
    let mut host = Host::default();
    host.commit = option_env!("CARDINAL_COMMIT");
    host.runs = Some(RUNS.into());
    host.observer = display.observer();
    host
}

fn reading(directories: &[PathBuf]) -> OutputGuard {
    directories.iter().fold(OutputGuard::default(), |files, directory| files.input(directory))
}

fn job_to_resume(directory: &Path, settings: RunSettings) -> Result<Job, Error> {
    if settings.out.as_ref().is_some_and(|out| out != directory) {
        return Err(Error::Refused("a run resumes where it is; copy it to go on elsewhere".into()));
    }
    let mut job = Job::from_directory(directory)?;
    job.run = settings.or(job.run);
    Ok(job)
}

fn run(job: &Job, audit: usize, output: &Output, signals: &Signals) -> Result<Exit, Error> {
    output.accepts(job)?;
    let display = Display::new(job.run.progress.as_deref());
    let mut host = host(&display);
    host.sink = output.sink();
    // Any other job has nothing to save or to show, so a signal may simply end it.
    signals.forward_to(job.is_stoppable().then(|| host.stop.clone())).map_err(Error::Output)?;
    let result = job.audit_and_run(audit, host);
    drop(display);
    conclude(&result?, output, signals)
}

fn conclude(result: &JobResult, output: &Output, signals: &Signals) -> Result<Exit, Error> {
    let printed = output.result(result);
    if let (State::Stopped, Some(directory)) = (result.state(), result.directory()) {
        note(&format!("Saved. To go on:\n  cardinal resume {}", output::shell_word(directory)));
    } else if let Some(report) = result.report().filter(|_| !output.json) {
        note(&format!("Report: {}", report.display()));
    }
    match Exit::of(result, signals) {
        // After SIGHUP there may be no terminal left to print to.
        signalled @ Exit::Signalled(_) => Ok(signalled),
        exit => printed.map(|()| exit),
    }
}

fn man(directory: Option<&Path>) -> io::Result<()> {
    match directory {
        None => clap_mangen::Man::new(arguments::command()).render(&mut io::stdout()),
        Some(directory) => {
            std::fs::create_dir_all(directory)?;
            clap_mangen::generate_to(arguments::command(), directory)
        }
    }
}
