//! What units write beside their tallies, when that is too large for the ledger.
//!
//! One append-only file holds a frame for each unit, since shared file systems are slow with many
//! small files. It is synced before the ledger names those units, and is never read whole.

use std::collections::BTreeMap;
use std::fs::File;
use std::io::{self, BufRead, BufReader, Read, Seek, SeekFrom};
use std::path::{Path, PathBuf};

use super::directory::Directory;
use super::disk;
use super::frame::Framing;
use super::ledger::Header;
use crate::{Error, Unit};

pub(super) const FILE_NAME: &str = "attachments";
/// No text holds its first byte, so the search for a frame after damage is quick.
const MARK: &[u8; 4] = b"\xffCDA";
/// A payload opens with its unit's stage and index, in eight little-endian bytes each.
const LABEL_BYTES: usize = 16;

/// Attachments that wait to be written.
#[derive(Default)]
pub(super) struct Outbox(Vec<u8>);

impl Outbox {
    /// Enough to be worth a sync, and little enough to stay outside the budget.
    const FULL: usize = 1 << 20;

    pub fn add(&mut self, header: &Header, unit: Unit, attachment: &[u8]) {
        let [stage, index] = [unit.stage, unit.index].map(|number| (number as u64).to_le_bytes());
        let framing = Framing { mark: MARK, salt: &header.payload() };
        self.0.extend(framing.wrap(&[&stage, &index, attachment].concat()));
    }

    pub fn is_full(&self) -> bool {
        self.0.len() >= Self::FULL
    }

    /// Appends them to the file in `directory`, durably.
    pub fn send(&mut self, directory: &Directory) -> Result<(), Error> {
        if self.0.is_empty() {
            return Ok(());
        }
        let path = directory.path.join(FILE_NAME);
        if !path.exists() {
            directory.write(FILE_NAME, &[])?;
        }
        directory.tenure().confirm()?;
        disk::append(&path, &self.0)?;
        self.0.clear();
        Ok(())
    }
}

/// The sound attachments of one run directory.
pub(super) struct Attachments {
    path: PathBuf,
    /// Nothing if no unit has written yet.
    file: Option<File>,
    /// The offset and the length of each unit's latest attachment.
    places: BTreeMap<Unit, (u64, usize)>,
}

impl Attachments {
    /// Checks every frame of the file.
    pub fn open(directory: &Path, header: &Header) -> Result<Self, Error> {
        let path = directory.join(FILE_NAME);
        let file = match File::open(&path) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => None,
            file => Some(file.map_err(Error::io("read", &path))?),
        };
        let places = file.as_ref().map(|file| find_places(file, header)).transpose();
        let places = places.map_err(Error::io("read", &path))?.unwrap_or_default();
        Ok(Self { path, file, places })
    }

    pub fn has(&self, unit: Unit) -> bool {
        self.places.contains_key(&unit)
    }

    pub fn read(&self, unit: Unit) -> io::Result<Vec<u8>> {
        let (Some(mut file), Some(&(offset, length))) =
            (self.file.as_ref(), self.places.get(&unit))
        else {
            let path = self.path.display();
            return Err(io::Error::other(format!("{path} has lost a unit's part; resume the run")));
        };
        let mut attachment = vec![0; length];
        file.seek(SeekFrom::Start(offset))?;
        file.read_exact(&mut attachment)?;
        Ok(attachment)
    }
}

fn find_places(file: &File, header: &Header) -> io::Result<BTreeMap<Unit, (u64, usize)>> {
    let framing = Framing { mark: MARK, salt: &header.payload() };
    let mut reader = BufReader::new(file);
    let mut places = BTreeMap::new();
    while !reader.fill_buf()?.is_empty() {
        let start = reader.stream_position()?;
        let Some(payload) = framing.check_next(&mut reader)? else {
            skip_to_next_mark(&mut reader, start + 1)?;
            continue;
        };
        let length = (payload.end - payload.start) as usize - LABEL_BYTES;
        let mut label = [[0; 8]; 2];
        reader.seek_relative(-((LABEL_BYTES + length) as i64))?;
        reader.read_exact(label.as_flattened_mut())?;
        reader.seek_relative(length as i64)?;
        let [stage, index] = label.map(|number| u64::from_le_bytes(number) as usize);
        places.insert(Unit { stage, index }, (payload.start + LABEL_BYTES as u64, length));
    }
    Ok(places)
}

fn skip_to_next_mark(reader: &mut BufReader<&File>, from: u64) -> io::Result<()> {
    reader.seek(SeekFrom::Start(from))?;
    reader.skip_until(MARK[0])?;
    if reader.fill_buf()?.is_empty() { Ok(()) } else { reader.seek_relative(-1) }
}
