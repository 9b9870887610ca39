//! The large state of an undivided search, in one file that is replaced whole.
//!
//! The file is the state's bytes and then their BLAKE3 hash, salted with whose state it is. It is
//! streamed both ways, so saving takes no memory from the search.

use std::fs::{self, File};
use std::io::{self, BufReader, Read, Seek, Write};
use std::path::PathBuf;

use super::directory::Directory;
use super::disk;
use super::lease::Tenure;
use crate::Error;

pub(super) const FILE_NAME: &str = "snapshot";

pub(crate) struct Snapshot {
    path: PathBuf,
    salted: blake3::Hasher,
    tenure: Tenure,
}

pub(crate) enum Restored<T> {
    Absent,
    Damaged,
    Sound(T),
}

impl Snapshot {
    pub(super) fn new(directory: &Directory, name: &str, version: u32) -> Self {
        let mut salted = blake3::Hasher::new();
        salted.update(&directory.header.payload()).update(&super::encode(&(name, version)));
        Self { path: directory.path.join(FILE_NAME), salted, tenure: directory.tenure().clone() }
    }

    pub fn save(&self, fill: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<(), Error> {
        let write = |file: &mut dyn Write| {
            let mut hashing = Hashing { file, hasher: self.salted.clone() };
            fill(&mut hashing)?;
            hashing.file.write_all(hashing.hasher.finalize().as_bytes())
        };
        disk::replace_if(&self.path, write, || self.tenure.confirm())
    }

    /// Checks the whole file before `read` sees any of it.
    pub fn restore<T>(
        &self,
        read: impl FnOnce(&mut dyn Read) -> io::Result<T>,
    ) -> Result<Restored<T>, Error> {
        let attempt = || {
            let mut file = match File::open(&self.path) {
                Err(error) if error.kind() == io::ErrorKind::NotFound => {
                    return Ok(Restored::Absent);
                }
                file => file?,
            };
            let mut stored = [0; blake3::OUT_LEN];
            let Some(length) = file.metadata()?.len().checked_sub(stored.len() as u64) else {
                return Ok(Restored::Damaged);
            };
            let hash = self.salted.clone().update_reader((&file).take(length))?.finalize();
            file.read_exact(&mut stored)?;
            if hash != stored {
                return Ok(Restored::Damaged);
            }
            file.rewind()?;
            read(&mut BufReader::new(file.take(length))).map(Restored::Sound)
        };
        attempt().map_err(Error::io("read", &self.path))
    }

    /// Frees the space once the ledger holds the final findings.
    pub fn discard(&self) {
        // A leftover is harmless: a finished search never reads it.
        let _ = fs::remove_file(&self.path);
    }
}

struct Hashing<'a> {
    file: &'a mut dyn Write,
    hasher: blake3::Hasher,
}

impl Write for Hashing<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let written = self.file.write(bytes)?;
        self.hasher.update(&bytes[..written]);
        Ok(written)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.file.flush()
    }
}
