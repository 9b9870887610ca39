//! The two durable writes: replace a file whole, or append to it.
//!
//! Every system call passes one gate, where tests make each fail in turn. That is why this does not
//! use a ready-made atomic-write crate.

use std::fs::{self, File, OpenOptions};
use std::hash::{BuildHasher, RandomState};
use std::io::{self, BufWriter, ErrorKind, Write};
use std::path::Path;

use crate::Error;

/// Marks a file that is still being written. A crash may leave one.
const PARTIAL_SUFFIX: &str = ".partial";
/// Of the random tag before that suffix, which keeps two writers of one file apart.
const TAG_DIGITS: usize = 8;

/// After a crash or a failure, `path` holds either its old contents or all of the new.
pub(super) fn replace(
    path: &Path,
    fill: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> Result<(), Error> {
    replace_if(path, fill, || Ok(()))
}

/// Like [`replace`], unless `may_replace` fails at the last moment.
pub(super) fn replace_if(
    path: &Path,
    fill: impl FnOnce(&mut dyn Write) -> io::Result<()>,
    may_replace: impl FnOnce() -> Result<(), Error>,
) -> Result<(), Error> {
    let mut partial = path.as_os_str().to_owned();
    partial.push(format!(".{:0TAG_DIGITS$x}{PARTIAL_SUFFIX}", random_tag() as u32));
    let file = gate().and_then(|()| File::create_new(&partial));
    let file = file.map_err(Error::io("write", path))?;
    let write = || {
        if let Some(old) = fs::symlink_metadata(path).ok().filter(fs::Metadata::is_file) {
            // Some file systems have no permissions to keep.
            let _ = file.set_permissions(old.permissions());
        }
        let mut writer = BufWriter::new(Gated(file));
        fill(&mut writer)?;
        let Gated(file) = writer.into_inner().map_err(io::IntoInnerError::into_error)?;
        gate().and_then(|()| sync_file(&file))
    };
    let rename = || {
        gate().and_then(|()| fs::rename(&partial, path))?;
        sync_parent(path)
    };
    (write().map_err(Error::io("write", path)))
        .and_then(|()| may_replace())
        .and_then(|()| rename().map_err(Error::io("write", path)))
        // On a full disk the leftover would hold the very space that the next try needs.
        .inspect_err(|_| drop(fs::remove_file(&partial)))
}

/// The name of the file that `partial` was to become, if [`replace`] made it, in any release.
pub(super) fn intended_name(partial: &str) -> Option<&str> {
    let tagged = partial.strip_suffix(PARTIAL_SUFFIX)?;
    let is_tag = |tag: &str| tag.len() == TAG_DIGITS && tag.bytes().all(|c| c.is_ascii_hexdigit());
    Some(tagged.rsplit_once('.').filter(|(_, tag)| is_tag(tag)).map_or(tagged, |(name, _)| name))
}

/// Differs from call to call, and from process to process.
pub(super) fn random_tag() -> u64 {
    RandomState::new().hash_one(())
}

pub(super) fn sync_file(file: &File) -> io::Result<()> {
    if_offered(Service::FileSync, || file.sync_all())
}

/// A failure leaves at most a torn tail, which readers skip.
pub(super) fn append(path: &Path, bytes: &[u8]) -> Result<(), Error> {
    let attempt = || {
        gate()?;
        let mut file = Gated(OpenOptions::new().append(true).open(path)?);
        file.write_all(bytes)?;
        gate().and_then(|()| if_offered(Service::FileSync, || file.0.sync_data()))
    };
    attempt().map_err(Error::io("append to", path))
}

pub(super) fn create_directory(path: &Path) -> Result<(), Error> {
    gate()
        .and_then(|()| offers(Service::NewDirectories))
        .and_then(|()| fs::create_dir_all(path))
        .and_then(|()| sync_parent(path))
        .map_err(Error::io("create", path))
}

/// Whether `file`, its directory and the one above can be synced, so that it survives a power cut.
pub(super) fn is_durable(file: &Path) -> bool {
    let sync = || {
        offers(Service::FileSync)?;
        OpenOptions::new().append(true).open(file)?.sync_all()?;
        offers(Service::DirectorySync)?;
        sync_directory(parent(file))?;
        sync_directory(parent(parent(file)))
    };
    sync().is_ok()
}

/// A new name is durable only once its directory is synced.
fn sync_parent(path: &Path) -> io::Result<()> {
    gate().and_then(|()| if_offered(Service::DirectorySync, || sync_directory(parent(path))))
}

/// Some network mounts cannot sync, and nor can a directory that may not be read. What is written
/// there must do as it is.
fn if_offered(service: Service, sync: impl FnOnce() -> io::Result<()>) -> io::Result<()> {
    offers(service).and_then(|()| sync()).or_else(|error| match error.kind() {
        ErrorKind::Unsupported | ErrorKind::InvalidInput => Ok(()),
        ErrorKind::PermissionDenied if service == Service::DirectorySync => Ok(()),
        _ => Err(error),
    })
}

/// Only Unix has such a thing.
fn sync_directory(directory: &Path) -> io::Result<()> {
    if cfg!(unix) { File::open(directory)?.sync_all() } else { Ok(()) }
}

fn parent(path: &Path) -> &Path {
    path.parent().filter(|parent| !parent.as_os_str().is_empty()).unwrap_or(Path::new("."))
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

/// Something that a file system may lack altogether, and that tests take away.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Service {
    Locks,
    FileSync,
    DirectorySync,
    NewDirectories,
}

#[cfg(not(test))]
pub(super) fn offers(_: Service) -> io::Result<()> {
    Ok(())
}

#[cfg(not(test))]
fn gate() -> io::Result<()> {
    Ok(())
}

#[cfg(test)]
thread_local! {
    /// How many more operations succeed on this thread before the disk is full.
    pub(super) static OPERATIONS_LEFT: std::cell::Cell<u64> = const { std::cell::Cell::new(u64::MAX) };
    /// What the file system lacks on this thread, and how it says so.
    pub(super) static REFUSED: std::cell::Cell<Option<(Service, ErrorKind)>> = const { std::cell::Cell::new(None) };
}

#[cfg(test)]
pub(super) fn offers(service: Service) -> io::Result<()> {
    match REFUSED.get() {
        Some((refused, error)) if refused == service => Err(error.into()),
        _ => Ok(()),
    }
}

#[cfg(test)]
fn gate() -> io::Result<()> {
    let left = OPERATIONS_LEFT.get().checked_sub(1).ok_or(io::ErrorKind::StorageFull)?;
    OPERATIONS_LEFT.set(left);
    Ok(())
}
