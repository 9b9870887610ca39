//! Keeps a second process out of a run directory.

use std::fs::{File, OpenOptions, TryLockError};
use std::path::Path;
use std::thread;
use std::time::Duration;

use super::disk::{self, Service};
use super::lease::{Lease, Tenure};
use crate::Error;

pub(super) const FILE_NAME: &str = "lock";

/// `status` holds the lock for an instant, and so does a killed process while it dies.
const TRIES: u32 = 10;
const PAUSE: Duration = Duration::from_millis(25);

/// Given up when dropped.
pub(super) struct Lock {
    /// It is dropped first, so that whoever gets the system's lock next finds no lease.
    lease: Lease,
    /// The file that the system has locked, if it has locks.
    locked: Option<File>,
}

impl Lock {
    pub fn take(directory: &Path) -> Result<Self, Error> {
        let locked = lock_file(directory)?;
        Ok(Self { lease: Lease::take(directory, locked.is_some())?, locked })
    }

    pub fn is_by_the_system(&self) -> bool {
        self.locked.is_some()
    }

    pub fn tenure(&self) -> &Tenure {
        &self.lease.tenure
    }

    /// Whether some process is working in the directory. It writes nothing.
    pub fn is_held(directory: &Path) -> bool {
        match File::open(directory.join(FILE_NAME)).map(|file| file.try_lock_shared()) {
            Ok(Err(TryLockError::WouldBlock)) => true,
            tried => Lease::is_held(directory, matches!(tried, Ok(Ok(())))),
        }
    }
}

/// Nothing, on a file system without locks.
fn lock_file(directory: &Path) -> Result<Option<File>, Error> {
    let path = directory.join(FILE_NAME);
    let file = OpenOptions::new().append(true).create(true).open(&path);
    let file = file.map_err(Error::io("write", &path))?;
    for _ in 0..TRIES {
        let offered = disk::offers(Service::Locks).map_err(TryLockError::Error);
        match offered.and_then(|()| file.try_lock()) {
            Ok(()) => return Ok(Some(file)),
            Err(TryLockError::WouldBlock) => thread::sleep(PAUSE),
            // File systems without locks say so in many ways: ENOSYS, ENOLCK, ENOTSUP, EINVAL.
            Err(TryLockError::Error(_)) => return Ok(None),
        }
    }
    Err(Error::Locked(directory.to_owned()))
}
