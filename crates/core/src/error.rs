//! Why a run was refused or failed.

use std::io;
use std::path::{Path, PathBuf};

use crate::Stopped;
use crate::memory::{spell_budget, spell_need};
use crate::store::LEASE_SECONDS;

/// A failure of the runner or of a run directory.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A file operation failed. What was saved before it is whole.
    #[error("cannot {action} {}: {source}", path.display())]
    Io {
        /// What was being done, as a verb.
        action: &'static str,
        /// The file or directory.
        path: PathBuf,
        /// The system's reason.
        source: io::Error,
    },
    /// The system would not start the threads.
    #[error(
        "cannot start the threads: {0}. Give fewer --threads, or raise the limit (ulimit -v, -u)"
    )]
    Threads(String),
    /// The budget is below what the search needs. One that grows as it goes may later need more.
    #[error(
        "this job needs at least {} of memory, and the budget is {}; nothing under --memory {}MiB \
         would do",
        spell_need(*needed), spell_budget(*budget), needed.div_ceil(1 << 20)
    )]
    TooLittleMemory {
        /// No smaller budget would do, in bytes.
        needed: u64,
        /// The budget, in bytes.
        budget: u64,
    },
    /// Another process holds the run directory.
    #[error(
        "{} is in use by another process. If that was killed on another machine, try again in \
         {LEASE_SECONDS} seconds",
        .0.display()
    )]
    Locked(PathBuf),
    /// The run directory holds another job.
    #[error("{} holds a different job: {}", path.display(), differences.join("; "))]
    DifferentJob {
        /// The directory.
        path: PathBuf,
        /// Each setting that differs, with both values.
        differences: Vec<String>,
    },
    /// A later release wrote the ledger.
    #[error(
        "{} has ledger format {found}, and this release reads up to {known}; use a newer release",
        path.display()
    )]
    NewerFormat {
        /// The directory.
        path: PathBuf,
        /// The ledger's format.
        found: u32,
        /// The newest format that this release reads.
        known: u32,
    },
    /// The run was begun by a method that this release does not have.
    #[error(
        "{} was begun by a method that this release lacks ({method}); go on with the release that \
         began it, or a newer one",
        path.display()
    )]
    UnknownMethod {
        /// The directory.
        path: PathBuf,
        /// The method's name and version.
        method: String,
    },
    /// The run's tallies are of other units than those that this program makes for the same method.
    #[error(
        "{} was begun with other units than this program makes, so their tallies cannot be added: \
         {difference}. Go on with the program that began it",
        path.display()
    )]
    #[non_exhaustive]
    DifferentUnits {
        /// The directory.
        path: PathBuf,
        /// Which list differs, with both digests.
        difference: String,
    },
    /// Nothing shows which job the directory belongs to.
    #[error("cannot tell whose {} is: {reason}. Nothing in it was changed", path.display())]
    Unrecognized {
        /// The directory.
        path: PathBuf,
        /// What is wrong, and the way out.
        reason: &'static str,
    },
    /// Text that is not of the form I/N.
    #[error("`{0}` is not a shard; write I/N with I from 0 to N-1, such as 0/16")]
    BadShard(String),
    /// Sharding, merging or auditing was asked of work that has no units.
    #[error("this job has no independent units, so it cannot be {0}")]
    NoUnits(&'static str),
    /// The directories do not add up to one whole run.
    #[error("cannot merge:\n  {}", .0.join("\n  "))]
    Merge(Vec<String>),
    /// Recomputing these units did not give what the ledger holds.
    #[error("the audit disagrees with the ledger on {}", .0.join(", "))]
    Audit(Vec<String>),
    /// The work was abandoned on request.
    #[error(transparent)]
    Stopped(#[from] Stopped),
}

impl Error {
    /// Gives an I/O failure its context.
    pub(crate) fn io(action: &'static str, path: &Path) -> impl FnOnce(io::Error) -> Self {
        move |source| Self::Io { action, path: path.to_owned(), source }
    }
}
