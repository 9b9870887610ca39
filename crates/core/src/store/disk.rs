//! The two durable writes: replace a file whole, or append to it.
//!
//! Every system call passes one gate, where tests make each fail in turn. That is why this does not
//! use a ready-made atomic-write crate.

use std::fs::{self, File, OpenOptions};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use crate::Error;

/// Marks a file that is still being written. A crash may leave one; the next write reuses it.
pub(super) const PARTIAL_SUFFIX: &str = ".partial";

/// After a crash or a failure, `path` holds either its old contents or all of the new.
pub(super) fn replace(
    path: &Path,
    fill: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> Result<(), Error> {
    let mut partial = path.as_os_str().to_owned();
    partial.push(PARTIAL_SUFFIX);
    let partial = PathBuf::from(partial);
    let attempt = || {
        gate()?;
        let mut writer = BufWriter::new(Gated(File::create(&partial)?));
        fill(&mut writer)?;
        let Gated(file) = writer.into_inner().map_err(io::IntoInnerError::into_error)?;
        gate().and_then(|()| file.sync_all())?;
        gate().and_then(|()| fs::rename(&partial, path))?;
        sync_parent(path)
    };
    attempt().map_err(|source| {
        // On a full disk the leftover would hold the very space that the next try needs.
        let _ = fs::remove_file(&partial);
        Error::io("write", path)(source)
    })
}

/// A failure leaves at most a torn tail, which readers skip.
pub(super) fn append(path: &Path, bytes: &[u8]) -> Result<(), Error> {
    let attempt = || {
        gate()?;
        let mut file = Gated(OpenOptions::new().append(true).open(path)?);
        file.write_all(bytes)?;
        gate().and_then(|()| file.0.sync_data())
    };
    attempt().map_err(Error::io("append to", path))
}

pub(super) fn create_directory(path: &Path) -> Result<(), Error> {
    gate()
        .and_then(|()| fs::create_dir_all(path))
        .and_then(|()| sync_parent(path))
        .map_err(Error::io("create", path))
}

/// A new name is durable only once its directory is synced, which only Unix allows.
fn sync_parent(path: &Path) -> io::Result<()> {
    gate()?;
    let parent = path.parent().filter(|parent| !parent.as_os_str().is_empty());
    if cfg!(unix) { File::open(parent.unwrap_or(Path::new(".")))?.sync_all() } else { Ok(()) }
}

struct Gated(File);

impl Write for Gated {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        match gate() {
            Ok(()) => self.0.write(bytes),
            // A disk that fills up takes part of a write before it refuses.
            Err(fault) => self.0.write_all(&bytes[..bytes.len() / 2]).and(Err(fault)),
        }
    }

    fn flush(&mut self) -> io::Result<()> {
        self.0.flush()
    }
}

#[cfg(not(test))]
fn gate() -> io::Result<()> {
    Ok(())
}

#[cfg(test)]
thread_local! {
    /// How many more operations succeed on this thread before the disk is full.
    pub(super) static OPERATIONS_LEFT: std::cell::Cell<u64> = const { std::cell::Cell::new(u64::MAX) };
}

#[cfg(test)]
fn gate() -> io::Result<()> {
    let left = OPERATIONS_LEFT.get().checked_sub(1).ok_or(io::ErrorKind::StorageFull)?;
    OPERATIONS_LEFT.set(left);
    Ok(())
}
