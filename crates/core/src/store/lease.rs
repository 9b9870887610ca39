//! Keeps a second machine out of a run directory, where the system's locks may not.
//!
//! A mount may have no locks, as Lustre with `noflock`, or locks that bind one machine only, and no
//! process can tell what the others have. So every holder makes a file that names it, and touches the
//! file every few seconds. The lease is over when its holder is seen to be gone, or when the file has
//! long lain untouched.
//!
//! A holder may thus lose its lease and live on, as when it was suspended. So it reads the file again
//! before each write, and stops if the lease is no longer its own. That is known as fencing.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, RecvTimeoutError, Sender};
use std::time::{Duration, SystemTime};
use std::{process, thread};

use super::disk;
use crate::Error;

pub(super) const FILE_NAME: &str = "lease";

const RENEWAL: Duration = Duration::from_secs(5);
/// Long enough for a slow file server and for clocks that differ a little, and shorter than the two
/// minutes for which Slurm holds back a requeued task.
pub(crate) const TERM_SECONDS: u64 = 90;
pub(super) const TERM: Duration = Duration::from_secs(TERM_SECONDS);
/// Of two processes that take over a lease at once, the later one wins. Both wait this long before
/// they look which that was.
const SETTLING: Duration = Duration::from_millis(250);

/// Given up when dropped.
pub(super) struct Lease {
    pub tenure: Tenure,
    /// Dropping it ends the thread that renews the lease.
    _renewing: Sender<()>,
}

/// Tells whether a lease is still its taker's.
#[derive(Clone)]
pub(super) struct Tenure {
    directory: PathBuf,
    /// The file's text, which no other lease has.
    text: String,
}

impl Lease {
    /// `has_lock` says that this process holds the system's lock on the directory.
    pub fn take(directory: &Path, has_lock: bool) -> Result<Self, Error> {
        let path = directory.join(FILE_NAME);
        let earlier = Standing::of(&path, has_lock);
        if matches!(earlier, Standing::Over | Standing::OverByTheLock) {
            // If it cannot be removed, it cannot be made either, which is reported below.
            let _ = fs::remove_file(&path);
        }
        let mut file = File::create_new(&path).map_err(|error| match error.kind() {
            io::ErrorKind::AlreadyExists => Error::Locked(directory.to_owned()),
            _ => Error::io("create", &path)(error),
        })?;
        let lock = if has_lock { lock_line() } else { String::new() };
        let holder = format!("{} {}", process::id(), process_table().unwrap_or_default());
        let text = format!("{holder}\n{lock}\n{:016x}\n", disk::random_tag());
        // Until it is synced, other machines may see an empty file.
        let written = file.write_all(text.as_bytes()).and_then(|()| disk::sync_file(&file));
        let (renewing, dropped) = mpsc::channel();
        let tenure = Tenure { directory: directory.to_owned(), text };
        let lease = Self { tenure, _renewing: renewing };
        written.map_err(Error::io("write", &path))?;
        let renew = move || {
            while dropped.recv_timeout(RENEWAL) == Err(RecvTimeoutError::Timeout) {
                // One renewal that fails does no harm, and a disk that stays away ends the run.
                let _ = file.set_modified(SystemTime::now());
            }
        };
        thread::Builder::new().spawn(renew).map_err(|error| Error::Threads(error.to_string()))?;
        if earlier == Standing::Over {
            thread::sleep(SETTLING);
        }
        lease.tenure.confirm().map(|()| lease)
    }

    /// `is_unlocked` says that the system's lock on the directory is known to be free.
    pub fn is_held(directory: &Path, is_unlocked: bool) -> bool {
        Standing::of(&directory.join(FILE_NAME), is_unlocked) == Standing::Held
    }
}

impl Drop for Lease {
    fn drop(&mut self) {
        if self.tenure.confirm().is_ok() {
            // A leftover runs out by itself.
            let _ = fs::remove_file(self.tenure.directory.join(FILE_NAME));
        }
    }
}

impl Tenure {
    /// Fails once another process has taken the lease over.
    pub fn confirm(&self) -> Result<(), Error> {
        let path = self.directory.join(FILE_NAME);
        match fs::read(&path) {
            Ok(text) if text == self.text.as_bytes() => Ok(()),
            // A successor that has come and gone leaves no lease, in a directory that is still there.
            Err(error) if error.kind() != io::ErrorKind::NotFound || !self.directory.exists() => {
                Err(Error::io("read", &path)(error))
            }
            _ => Err(Error::Locked(self.directory.clone())),
        }
    }
}

/// What is known of the lease in a directory.
#[derive(PartialEq)]
enum Standing {
    Absent,
    Held,
    Over,
    /// Its holder had the system's lock on this machine, and has it no more.
    OverByTheLock,
}

impl Standing {
    fn of(path: &Path, is_unlocked: bool) -> Self {
        // Reading comes first, since it makes a network file system fetch the file's time anew.
        let text = fs::read_to_string(path);
        let Ok(file) = fs::metadata(path) else { return Self::Absent };
        let age = file.modified().ok().and_then(|time| time.elapsed().ok());
        let mut lines = text.as_deref().unwrap_or_default().lines();
        let holder = lines.next();
        if is_unlocked && lines.next() == Some(&lock_line()) {
            return Self::OverByTheLock;
        }
        // A taker that was killed at once leaves an empty file. One that is only slow is fenced off.
        let is_over = file.len() == 0 || holder.is_some_and(is_gone);
        if is_over || age.is_some_and(|age| age > TERM) { Self::Over } else { Self::Held }
    }
}

/// Only a process in our own table can be seen to be gone.
fn is_gone(holder: &str) -> bool {
    let Some((id, table)) = holder.split_once(' ') else { return false };
    let program = fs::read_link(format!("/proc/{id}/exe"));
    process_table().is_some_and(|ours| ours == table)
        && program.is_err_and(|error| error.kind() == io::ErrorKind::NotFound)
}

/// Says whose kernel keeps the lock. Other systems than Linux all look alike, so they trust locks.
fn lock_line() -> String {
    format!("locked on {}", boot_id().unwrap_or_default())
}

/// Tells apart the machines and containers that number their processes separately. Linux only.
fn process_table() -> Option<String> {
    let namespace = fs::read_link("/proc/self/ns/pid").ok()?;
    Some(format!("{} {}", boot_id()?, namespace.display()))
}

fn boot_id() -> Option<String> {
    Some(fs::read_to_string("/proc/sys/kernel/random/boot_id").ok()?.trim().to_owned())
}
