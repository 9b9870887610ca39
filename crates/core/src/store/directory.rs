//! A run directory that this process has locked and may write.

use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use super::lease::{self, Tenure};
use super::ledger::{self, Header, Ledger, Record};
use super::lock::{self, Lock};
use super::{Definition, disk, files};
use crate::Error;

pub(super) struct Directory {
    pub path: PathBuf,
    pub header: Header,
    lock: Lock,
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
        let directory = Self { lock: Lock::take(path)?, path: path.to_owned(), header };
        let ledger = Self::claim(path, &directory.header, definition)?;
        directory.remove_leftovers();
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

    /// What the file system lacks, and what follows from that.
    pub fn warnings(&self) -> Vec<String> {
        let name = self.path.display();
        let mut warnings = vec![];
        if !self.lock.is_by_the_system() {
            warnings.push(format!(
                "the file system of {name} has no locks, so the file `lease` alone keeps other \
                 processes out. After a kill, another machine can go on here once {} seconds have passed",
                lease::TERM.as_secs()
            ));
        }
        if !disk::is_durable(&self.path.join(lock::FILE_NAME)) {
            warnings.push(format!(
                "the directory {name}, or the one above it, cannot be synced. A kill loses no more \
                 than usual, but a power cut may lose the newest work"
            ));
        }
        warnings
    }

    /// Every write asks this first, since a process that was suspended may have lost its lease.
    pub fn tenure(&self) -> &Tenure {
        self.lock.tenure()
    }

    pub fn append(&self, records: &[Record]) -> Result<(), Error> {
        let frames = self.header.frames(records);
        self.tenure().confirm()?;
        disk::append(&self.path.join(ledger::FILE_NAME), &frames)
    }

    pub fn write(&self, name: &str, contents: &[u8]) -> Result<(), Error> {
        self.fill(name, |file| file.write_all(contents))
    }

    /// Replaces the file `name` with what `fill` writes.
    pub fn fill(
        &self,
        name: &str,
        fill: impl FnOnce(&mut dyn Write) -> io::Result<()>,
    ) -> Result<(), Error> {
        disk::replace_if(&with_folder(&self.path, name)?, fill, || self.tenure().confirm())
    }

    /// Frees the space of what a crash left half written. A snapshot may be very large.
    fn remove_leftovers(&self) {
        for entry in fs::read_dir(&self.path).into_iter().flatten().flatten() {
            let name = entry.file_name();
            let name = name.to_string_lossy();
            // A name without a tag may be a user's own.
            let is_ours = |intended: &str| {
                files::is_reserved(intended) || !name.starts_with(&format!("{intended}.partial"))
            };
            if disk::intended_name(&name).is_some_and(is_ours) {
                // One that stays does no harm.
                let _ = fs::remove_file(entry.path());
            }
        }
    }
}

/// The path of `name` in `directory`, whose folder is made if need be.
pub(super) fn with_folder(directory: &Path, name: &str) -> Result<PathBuf, Error> {
    let path = directory.join(name);
    if let Some(folder) = path.parent().filter(|folder| !folder.exists()) {
        disk::create_directory(folder)?;
    }
    Ok(path)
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
        let file_name = path.file_name().unwrap_or_default().to_string_lossy();
        let intended = disk::intended_name(&file_name).map(|name| folder.join(name));
        let partial = |name: &str| intended == Some(root.join(name));
        let ours = if path.is_dir() {
            job.files.iter().any(|(name, _)| root.join(name).starts_with(&path))
                && holds_only_a_start(root, &path, job)?
        } else {
            [lock::FILE_NAME, lease::FILE_NAME].iter().any(|name| path == root.join(name))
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
