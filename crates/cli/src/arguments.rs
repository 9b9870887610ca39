//! The command line. Each question's own flags come from `cardinal_jobs`.

use std::num::NonZeroUsize;
use std::path::PathBuf;

use cardinal_jobs::RunSettings;
use clap::{Args, Command, Subcommand};
use clap_complete::Shell;

use crate::output::Output;
use crate::report::Report;

const AFTER_HELP: &str = "\
Examples:
  cardinal sorters count
  cardinal policy check infeld --cards 1..7
  cardinal cube count 3x3x3 --metric ht --depth 8

Exit codes:
  0 done, 1 the answer is no, 2 bad input, 3 the question stays open, 70 a result failed a check,
  74 an I/O failure or no memory, 75 stopped by --time-limit, 128 + N stopped by signal N";

/// Every command and flag.
pub fn command() -> Command {
    let command = Command::new("cardinal").subcommands(cardinal_jobs::commands());
    Output::augment_args(Management::augment_subcommands(command))
        .version(env!("CARGO_PKG_VERSION"))
        .about(env!("CARGO_PKG_DESCRIPTION"))
        .long_about(None)
        .after_help(AFTER_HELP)
        .max_term_width(100)
        .subcommand_required(true)
        .arg_required_else_help(true)
}

/// The commands that work on job files and run directories.
#[derive(Subcommand)]
pub enum Management {
    /// Run job files, one after another
    #[command(
        after_help = "Examples:\n  cardinal run configs/sorters-count.toml --out runs/three\n  cardinal run configs/sorters-*.toml --out runs/sorters"
    )]
    Run {
        /// The job files. Flags override their [run] tables. With several, each gets a directory
        /// of its own inside --out, and they share --time-limit
        #[arg(value_name = "JOB.toml", required = true)]
        jobs: Vec<PathBuf>,
        #[command(flatten)]
        settings: RunSettings,
    },
    /// Continue a stopped search
    #[command(after_help = "Example:\n  cardinal resume runs/three --threads 8 --audit 20")]
    Resume {
        /// The run directory
        #[arg(value_name = "DIR")]
        directory: PathBuf,
        /// First recompute N finished units, chosen at random, and compare them with the ledger
        #[arg(long, value_name = "N")]
        audit: Option<NonZeroUsize>,
        #[command(flatten)]
        settings: RunSettings,
    },
    /// Show the progress and the results so far, also of a live run, or list a folder of runs
    #[command(after_help = "Examples:\n  cardinal status\n  cardinal status runs/three")]
    Status {
        /// Run directories, or folders of them [default: runs]
        #[arg(value_name = "DIR")]
        directories: Vec<PathBuf>,
    },
    /// Join the finished shards of a search
    #[command(after_help = "Example:\n  cardinal merge runs/shard-* --out runs/whole")]
    Merge {
        /// The run directory of every shard. They are only read
        #[arg(value_name = "DIR", required = true)]
        directories: Vec<PathBuf>,
        /// The run directory for the whole
        #[arg(long, value_name = "DIR")]
        out: PathBuf,
    },
    /// Draw a result as report.html, or export its tables and figures
    #[command(after_help = "Example:\n  cardinal report runs/three --export figures")]
    Report(Report),
    /// Print a completion script for a shell
    #[command(after_help = "Example:\n  cardinal completions bash > cardinal.bash")]
    Completions {
        /// The shell
        shell: Shell,
    },
    /// Print the man page, or write one for each command
    #[command(after_help = "Example:\n  cardinal man --out ~/.local/share/man/man1")]
    Man {
        /// The directory to write all pages into
        #[arg(long, value_name = "DIR")]
        out: Option<PathBuf>,
    },
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_command_is_well_formed_and_has_an_example() {
        fn check(command: &Command) {
            let help = command.get_after_help().map(ToString::to_string).unwrap_or_default();
            assert!(help.contains("cardinal "), "`{}` has no example", command.get_name());
            command.get_subcommands().for_each(check);
        }
        command().debug_assert();
        check(&command());
    }
}
