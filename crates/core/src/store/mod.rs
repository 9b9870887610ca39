//! Everything that touches the disk. docs/formats.md describes the format.

mod attachments;
mod codec;
mod directory;
mod disk;
pub mod files;
mod frame;
mod journal;
mod lease;
mod ledger;
mod lock;
mod merge;
mod snapshot;
#[cfg(test)]
mod tests;
mod work;

use std::collections::BTreeMap;
use std::path::PathBuf;

pub(crate) use codec::{decode, encode};
pub(crate) use journal::Journal;
pub(crate) use lease::TERM_SECONDS as LEASE_SECONDS;
pub(crate) use ledger::{Entry, Record};
pub(crate) use snapshot::{Restored, Snapshot};
pub(crate) use work::Work;

/// Where a run keeps its work.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub enum Storage {
    /// Nowhere.
    #[default]
    Memory,
    /// In this run directory, which is made or continued.
    Directory(PathBuf),
    /// In a new directory named after this path, made only if the run is long or is stopped.
    OnDemand(PathBuf),
    /// Computes and writes nothing: the run gives what this directory holds, even a live one.
    Inspect(PathBuf),
    /// In `out`, which first takes the work of every one of the finished `shards`.
    Merge {
        /// The shards' directories. They are only read.
        shards: Vec<PathBuf>,
        /// The directory of the whole run.
        out: PathBuf,
    },
}

/// What makes a run directory belong to one job.
#[derive(Clone, Debug, Default)]
pub struct Definition {
    /// The question, as named settings. A directory that holds other values is refused.
    pub identity: BTreeMap<String, String>,
    /// Files that let the run resume anywhere, by their path in the directory. They are written
    /// in order, so the last one shows that all are there.
    pub files: Vec<(String, Vec<u8>)>,
}
