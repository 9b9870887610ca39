//! `cardinal report`: draws a result as a page, prints its tables, or exports them as files.

use std::path::{Path, PathBuf};
use std::{fs, io};

use cardinal_core::files;
use cardinal_jobs::{Error, Host, Job, JobResult, OutputGuard, RunDirectory};
use clap::{Args, ValueEnum};

use crate::exit::Exit;
use crate::output::{Output, note, print};

#[derive(Args)]
#[command(about = None, long_about = None)]
pub struct Report {
    /// A run directory, finished or not, or a directory that holds only result.json
    #[arg(value_name = "DIR")]
    directory: PathBuf,
    /// html is written into the directory; the others are printed
    #[arg(long, value_enum, default_value_t = Format::Html)]
    format: Format,
    /// Write each table as .csv and .tex, and each figure as .svg, into this folder
    #[arg(long, value_name = "FOLDER", conflicts_with = "format")]
    export: Option<PathBuf>,
}

#[derive(Clone, Copy, ValueEnum)]
enum Format {
    Html,
    Csv,
    Md,
}

impl Report {
    pub fn run(&self, host: Host, output: &Output) -> Result<Exit, Error> {
        output.is_safe_beside(self.guard())?;
        let result = self.result(host)?;
        let document = result.document();
        let printed = match (&self.export, self.format) {
            (Some(folder), _) => self.export(&result, folder, output)?,
            (None, Format::Html) => {
                let directory = RunDirectory::at(&self.directory);
                write(&directory.report(), &directory.page(&result))?
            }
            (None, Format::Md) => document.to_markdown(),
            (None, Format::Csv) => {
                let files = document.exports();
                if files.iter().filter(|file| file.name.ends_with(".csv")).count() > 1 {
                    note(
                        "These are several tables. `--export FOLDER` writes a tidy file for each.",
                    );
                }
                document.to_csv()
            }
        };
        match output.is_for_programs() {
            true => output.result(&result)?,
            false => print(&printed).and_then(|()| output.write_report(&result))?,
        }
        Ok(Exit::of_inspection(&[result]))
    }

    /// The stored result if there is one, and else what the run's ledger holds so far.
    fn result(&self, host: Host) -> Result<JobResult, Error> {
        let directory = RunDirectory::at(&self.directory);
        if let Some(stored) = directory.result() {
            match JobResult::from_file(&stored) {
                Err(error @ Error::Refused(_)) if directory.has_job() => {
                    note(&format!("warning: {error}; the run itself is drawn"));
                }
                drawn => return drawn,
            }
        }
        Job::status(&self.directory, host)
    }

    fn guard(&self) -> OutputGuard {
        OutputGuard::default().input(&self.directory)
    }

    /// Gives a line for each file that it wrote.
    fn export(&self, result: &JobResult, folder: &Path, output: &Output) -> Result<String, Error> {
        let files = result.document().exports();
        if files.is_empty() {
            note("warning: this result has no table or figure");
        }
        let paths = files.iter().map(|file| folder.join(&file.name));
        output.is_safe_beside(paths.fold(self.guard(), |all, it| all.output("--export", &it)))?;
        fs::create_dir_all(folder).map_err(failure_at(folder))?;
        files.iter().map(|file| write(&folder.join(&file.name), &file.contents)).collect()
    }
}

/// Gives the path as a line. The user did not name this file, so a link in its place is not followed.
fn write(path: &Path, contents: &str) -> Result<String, Error> {
    files::replace(path, contents.as_bytes())?;
    Ok(format!("{}\n", path.display()))
}

fn failure_at(path: &Path) -> impl Fn(io::Error) -> Error {
    move |error| Error::Output(io::Error::other(format!("{}: {error}", path.display())))
}
