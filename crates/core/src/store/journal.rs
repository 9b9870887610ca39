//! What a run has done, and where that is kept: the runner's one door to the disk.

use std::collections::HashSet;
use std::mem;
use std::path::Path;
use std::time::Instant;

use super::directory::{self, Directory};
use super::ledger::{Entry, Header, Ledger, Record};
use super::snapshot::Snapshot;
use super::{Definition, Storage, merge};
use crate::{Error, Event, Shard, Unit};

pub(crate) struct Journal {
    storage: Storage,
    definition: Definition,
    /// Set once the journal is open.
    header: Option<Header>,
    directory: Option<Directory>,
    /// Everything recorded, by earlier sittings too. Those from `saved` on are not yet on disk.
    records: Vec<Record>,
    saved: usize,
    /// Finished units that are not yet in a batch.
    loose: Vec<Entry>,
    /// When the time in the last batch ended. Nothing until this sitting begins to work.
    clock: Option<Instant>,
    /// Whether another process was at work in an inspected directory.
    pub live: bool,
    /// Things that the user should hear of. The runner passes them on.
    pub news: Vec<Event>,
}

impl Journal {
    pub fn new(storage: Storage, definition: Definition) -> Self {
        Self {
            storage,
            definition,
            header: None,
            directory: None,
            records: vec![],
            saved: 0,
            loose: vec![],
            clock: None,
            live: false,
            news: vec![],
        }
    }

    pub fn is_open(&self) -> bool {
        self.header.is_some()
    }

    pub fn only_reads(&self) -> bool {
        matches!(self.storage, Storage::Inspect(_))
    }

    pub fn merges(&self) -> bool {
        matches!(self.storage, Storage::Merge { .. })
    }

    pub fn records(&self) -> &[Record] {
        &self.records
    }

    /// The run directory, once there is one.
    pub fn path(&self) -> Option<&Path> {
        match &self.storage {
            Storage::Inspect(path) => Some(path),
            _ => self.directory.as_ref().map(|directory| directory.path.as_path()),
        }
    }

    /// Loads what earlier sittings did. A merge checks its shards against `units`.
    pub fn open(
        &mut self,
        shard: Option<Shard>,
        unit_list: u32,
        units: impl Iterator<Item = Unit>,
    ) -> Result<(), Error> {
        let header = Header { identity: self.definition.identity.clone(), shard, unit_list };
        self.header = Some(header.clone());
        match self.storage.clone() {
            Storage::Memory | Storage::OnDemand(_) => Ok(()),
            Storage::Directory(path) => self.enter(&path, header),
            Storage::Inspect(path) => {
                self.live = directory::is_live(&path);
                let ledger = Ledger::read(&path)?.map(|ledger| ledger.confirm(&path, &header));
                self.load(&path, ledger.transpose()?);
                Ok(())
            }
            Storage::Merge { shards, out } => {
                let gathered = merge::gather(&shards, &out, &header, &units.collect::<Vec<_>>())?;
                self.enter(&out, header)?;
                self.adopt(gathered)
            }
        }
    }

    fn enter(&mut self, path: &Path, header: Header) -> Result<(), Error> {
        let (directory, ledger) = Directory::open(path, header, &self.definition)?;
        self.directory = Some(directory);
        self.load(path, ledger);
        Ok(())
    }

    fn load(&mut self, path: &Path, ledger: Option<Ledger>) {
        let Some(Ledger { records, damaged_bytes, .. }) = ledger else { return };
        // The tail of a live ledger may be a write in progress.
        if damaged_bytes > 0 && !self.live {
            self.news.push(Event::Warning(format!(
                "the ledger in {} is damaged or truncated: {damaged_bytes} bytes fail their \
                 checksum. The sound part is kept, and the lost work will be recomputed",
                path.display()
            )));
        }
        self.saved = records.len();
        self.records = records;
    }

    /// Takes in the shards' work, unless an earlier merge into this directory already did.
    fn adopt(&mut self, gathered: Vec<Record>) -> Result<(), Error> {
        let known: HashSet<Unit> =
            self.records.iter().flat_map(Record::entries).map(|entry| entry.unit).collect();
        if gathered.iter().flat_map(Record::entries).any(|entry| !known.contains(&entry.unit)) {
            self.records.extend(gathered);
        }
        self.save()
    }

    /// Notes that this process has work to do. Its time counts from `since`.
    pub fn begin_sitting(&mut self, threads: usize, since: Instant) {
        if self.clock.is_none() {
            self.clock = Some(since);
            self.records.push(Record::Sitting { threads });
        }
    }

    pub fn add_unit(&mut self, entry: Entry) {
        self.loose.push(entry);
    }

    pub fn add(&mut self, record: Record) {
        self.records.push(record);
    }

    /// Appends what is new, if there is a directory. The cost depends on the new work alone.
    pub fn save(&mut self) -> Result<(), Error> {
        if let Some(clock) = &mut self.clock {
            let seconds = mem::replace(clock, Instant::now()).elapsed().as_secs_f64();
            self.records.push(Record::Batch { seconds, entries: mem::take(&mut self.loose) });
        }
        if let Some(directory) = self.directory.as_ref().filter(|_| self.saved < self.records.len())
        {
            directory.append(&self.records[self.saved..])?;
            self.saved = self.records.len();
        }
        Ok(())
    }

    /// Makes the directory of an on-demand run, and saves the work so far in it.
    pub fn materialize(&mut self) -> Result<(), Error> {
        let (Storage::OnDemand(stem), Some(header), None) =
            (&self.storage, &self.header, &self.directory)
        else {
            return Ok(());
        };
        let directory = Directory::create_fresh(stem, header.clone(), &self.definition)?;
        self.news.push(Event::Directory(directory.path.clone()));
        self.directory = Some(directory);
        self.save()
    }

    /// Writes a file into the run directory, if there is one.
    pub fn write_file(&self, name: &str, contents: &[u8]) -> Result<(), Error> {
        self.path().map_or(Ok(()), |path| directory::write_file(path, name, contents))
    }

    pub fn snapshot(&self, name: &str, version: u32) -> Option<Snapshot> {
        self.directory.as_ref().map(|directory| Snapshot::new(directory, name, version))
    }
}
