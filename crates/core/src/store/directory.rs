//! A run directory that this process has locked and may write.

use std::fs::{self, File, OpenOptions, TryLockError};
use std::path::{Path, PathBuf};
use std::time::Duration;
use std::{io, thread};

use super::ledger::{self, Header, Ledger, Record};
use super::{Definition, disk};
use crate::Error;

const LOCK_FILE: &str = "lock";

/// `status` holds the lock for an instant, and so does a killed process while it dies.
const LOCK_TRIES: u32 = 10;
const LOCK_PAUSE: Duration = Duration::from_millis(25);

pub(super) struct Directory {
    pub path: PathBuf,
    pub header: Header,
    _lock: File,
}

impl Directory {
    /// Makes the directory or continues it, and returns what its ledger held. Damage is cut out.
    pub fn open(
        path: &Path,
        header: Header,
        definition: &Definition,
    ) -> Result<(Self, Option<Ledger>), Error> {
        // Before the lock file is made, so that a refusal leaves no trace.
        Self::claim(path, &header, definition)?;
        disk::create_directory(path)?;
        let directory = Self { _lock: lock(path)?, path: path.to_owned(), header };
        let ledger = Self::claim(path, &directory.header, definition)?;
        for (name, contents) in &definition.files {
            if !holds(path, name, contents) {
                directory.write(name, contents)?;
            }
        }
        if ledger.as_ref().is_none_or(|ledger| ledger.damaged_bytes > 0) {
            let sound = ledger.as_ref().map_or(&[][..], |ledger| &ledger.records);
            directory.write(ledger::FILE_NAME, &directory.header.file_with(sound))?;
        }
        Ok((directory, ledger))
    }

    /// Makes a directory that did not exist: `stem`, or else `stem-2`, `stem-3` and so on.
    pub fn create_fresh(stem: &Path, header: Header, job: &Definition) -> Result<Self, Error> {
        disk::create_directory(stem.parent().unwrap_or(stem))?;
        let mut path = stem.to_owned();
        for attempt in 2.. {
            match fs::create_dir(&path) {
                Err(error) if error.kind() == io::ErrorKind::AlreadyExists => {}
                Err(error) => return Err(Error::io("create", &path)(error)),
                Ok(()) => break,
            }
            path = stem.to_owned();
            path.as_mut_os_string().push(format!("-{attempt}"));
        }
        Ok(Self::open(&path, header, job)?.0)
    }

    /// Fails unless the directory is this job's, or nobody's.
    fn claim(path: &Path, header: &Header, job: &Definition) -> Result<Option<Ledger>, Error> {
        let unrecognized = |reason| Err(Error::Unrecognized { path: path.to_owned(), reason });
        if path.exists() && !path.is_dir() {
            return unrecognized("it is a file, not a directory");
        }
        if let Some(ledger) = Ledger::read(path)? {
            return ledger.confirm(path, header).map(Some);
        }
        let defined = job.files.last().is_some_and(|(name, contents)| holds(path, name, contents));
        if defined || holds_only_a_start(path, path, job)? {
            return Ok(None);
        }
        unrecognized("it has files but no ledger (choose a new or empty directory)")
    }

    pub fn append(&self, records: &[Record]) -> Result<(), Error> {
        disk::append(&self.path.join(ledger::FILE_NAME), &self.header.frames(records))
    }

    pub fn write(&self, name: &str, contents: &[u8]) -> Result<(), Error> {
        write_file(&self.path, name, contents)
    }
}

pub(super) fn write_file(directory: &Path, name: &str, contents: &[u8]) -> Result<(), Error> {
    let path = directory.join(name);
    if let Some(folder) = path.parent().filter(|folder| !folder.exists()) {
        disk::create_directory(folder)?;
    }
    disk::replace(&path, |file| file.write_all(contents))
}

/// Whether some process is working in the directory. It writes nothing.
pub(super) fn is_live(path: &Path) -> bool {
    File::open(path.join(LOCK_FILE))
        .is_ok_and(|file| matches!(file.try_lock_shared(), Err(TryLockError::WouldBlock)))
}

fn lock(directory: &Path) -> Result<File, Error> {
    let path = directory.join(LOCK_FILE);
    let file = OpenOptions::new().append(true).create(true).open(&path);
    let file = file.map_err(Error::io("write", &path))?;
    for _ in 0..LOCK_TRIES {
        match file.try_lock() {
            Ok(()) => return Ok(file),
            Err(TryLockError::WouldBlock) => thread::sleep(LOCK_PAUSE),
            Err(TryLockError::Error(error)) => return Err(Error::io("lock", &path)(error)),
        }
    }
    Err(Error::Locked(directory.to_owned()))
}

fn holds(directory: &Path, name: &str, contents: &[u8]) -> bool {
    fs::read(directory.join(name)).is_ok_and(|found| found == contents)
}

/// Whether `folder` has only what a crash could leave while `root` was being made for this job.
fn holds_only_a_start(root: &Path, folder: &Path, job: &Definition) -> Result<bool, Error> {
    let entries = match fs::read_dir(folder) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(true),
        entries => entries.map_err(Error::io("list", folder))?,
    };
    for entry in entries {
        let path = entry.map_err(Error::io("list", folder))?.path();
        let partial = |name: &str| path == root.join(format!("{name}{}", disk::PARTIAL_SUFFIX));
        let ours = if path.is_dir() {
            job.files.iter().any(|(name, _)| root.join(name).starts_with(&path))
                && holds_only_a_start(root, &path, job)?
        } else {
            path == root.join(LOCK_FILE)
                || partial(ledger::FILE_NAME)
                || job.files.iter().any(|(name, contents)| {
                    partial(name) || (path == root.join(name) && holds(root, name, contents))
                })
        };
        if !ours {
            return Ok(false);
        }
    }
    Ok(true)
}
