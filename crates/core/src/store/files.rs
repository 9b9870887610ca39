//! What a program around the runner needs to know of run directories, and their safe way to write.

use std::fs;
use std::path::{self, Component, Path, PathBuf};

use super::{attachments, disk, lease, ledger, lock, snapshot};
use crate::Error;

/// As many as Linux follows in one path.
const MOST_LINKS: usize = 40;

/// Whether a runner has kept work in `directory`.
pub fn has_ledger(directory: &Path) -> bool {
    directory.join(ledger::FILE_NAME).is_file()
}

/// Whether the runner keeps a file of this name in a run directory.
pub fn is_reserved(name: &str) -> bool {
    let work = [ledger::FILE_NAME, attachments::FILE_NAME, snapshot::FILE_NAME];
    work.contains(&name) || [lock::FILE_NAME, lease::FILE_NAME].contains(&name)
}

/// Replaces a file whole: after a crash or a failure it has its old contents, or all of the new.
/// If `path` is a link, the link is replaced, and the file that it led to is kept.
pub fn replace(path: &Path, contents: &[u8]) -> Result<(), Error> {
    disk::replace(path, |file| file.write_all(contents))
}

/// Where `path` leads, or would once its folders were made: an absolute path with no link and no
/// `..` in it. Unlike [`Path::canonicalize`], it needs no part of the path to exist.
pub fn resolve(path: &Path) -> PathBuf {
    let absolute = path::absolute(Path::new(".").join(path)).unwrap_or_else(|_| path.to_owned());
    let mut links_left = MOST_LINKS;
    walk(PathBuf::new(), &absolute, &mut links_left)
}

fn walk(mut reached: PathBuf, path: &Path, links_left: &mut usize) -> PathBuf {
    for part in path.components() {
        match part {
            Component::CurDir => {}
            Component::ParentDir => drop(reached.pop()),
            _ => reached.push(part),
        }
        if *links_left > 0
            && let Ok(target) = fs::read_link(&reached)
        {
            *links_left -= 1;
            reached.pop();
            reached = walk(reached, &target, links_left);
        }
    }
    reached
}
