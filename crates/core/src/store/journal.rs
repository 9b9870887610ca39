//! What a run has done, and where that is kept: the runner's one door to the disk.

use std::collections::BTreeSet;
use std::io::{self, Write};
use std::mem;
use std::path::{Path, PathBuf};
use std::time::Instant;

use super::attachments::{Attachments, Outbox};
use super::directory::{self, Directory};
use super::ledger::{Entry, Header, Ledger, Record};
use super::lock::Lock;
use super::snapshot::Snapshot;
use super::{Definition, Storage, Work, files, merge};
use crate::unit_list::Digest;
use crate::{Error, Event, Shard, StoredMethod, Unit};

pub(crate) struct Journal {
    storage: Storage,
    definition: Definition,
    /// The method for the header. A run that was begun without one keeps its header as it is.
    method: Option<StoredMethod>,
    /// The method of a ledger that names none.
    unnamed_method: Option<StoredMethod>,
    /// Set once the journal is open.
    header: Option<Header>,
    directory: Option<Directory>,
    /// Everything recorded, by earlier sittings too. Those from `saved` on are not yet on disk.
    records: Vec<Record>,
    saved: usize,
    /// Finished units that are not yet in a batch.
    loose: Vec<Entry>,
    outbox: Outbox,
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
            method: None,
            unnamed_method: None,
            header: None,
            directory: None,
            records: vec![],
            saved: 0,
            loose: vec![],
            outbox: Outbox::default(),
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

    /// See [`crate::Runner::choose_method`].
    pub fn choose_method(
        &mut self,
        fresh: StoredMethod,
        unnamed: StoredMethod,
        others: &[StoredMethod],
    ) -> Result<StoredMethod, Error> {
        let (own, shards) = match &self.storage {
            Storage::Memory | Storage::OnDemand(_) => (None, &[][..]),
            Storage::Directory(path) | Storage::Inspect(path) => (Some(path), &[][..]),
            Storage::Merge { shards, out } => (Some(out), &shards[..]),
        };
        // A ledger that is unreadable or another job's is refused later, when it is opened.
        let header_in = |path: &Path| Some(Ledger::read(path).ok()??.header);
        let own = own.and_then(|path| Some((path, header_in(path)?)));
        let is_own_unnamed = own.as_ref().is_some_and(|(_, header)| header.method().is_none());
        let stored = (own.into_iter())
            .chain(shards.iter().filter_map(|path| Some((path, header_in(path)?))))
            .find(|(_, header)| header.asks(&self.definition.identity));
        let chosen = match stored.as_ref().map(|(path, header)| (path, header.method())) {
            None => fresh,
            Some((_, None)) => unnamed,
            Some((&path, Some(name))) => *([fresh, unnamed].iter().chain(others))
                .find(|method| method.to_string() == name)
                .ok_or_else(|| Error::UnknownMethod { path: path.clone(), method: name.into() })?,
        };
        self.method = Some(chosen).filter(|_| !is_own_unnamed);
        self.unnamed_method = Some(unnamed);
        Ok(chosen)
    }

    /// Loads what earlier sittings did of `work`, or in a merge what the shards did.
    pub fn open(&mut self, shard: Option<Shard>, work: &Work) -> Result<(), Error> {
        let identity = self.definition.identity.clone();
        let header = Header { identity, shard, unit_list: work.version }.or_method(self.method);
        self.header = Some(header.clone());
        match self.storage.clone() {
            Storage::Memory | Storage::OnDemand(_) => Ok(()),
            Storage::Directory(path) => self.enter(&path, header, work),
            Storage::Inspect(path) => {
                self.live = Lock::is_held(&path);
                let ledger = Ledger::read(&path)?.map(|ledger| ledger.confirm(&path, &header));
                self.load(&path, ledger.transpose()?, work)
            }
            Storage::Merge { shards, out } => {
                let ledgers = merge::gather(&shards, &out, &header, work, self.unnamed_method)?;
                self.enter(&out, header.clone(), work)?;
                let digests = ledgers.iter().flat_map(|ledger| &ledger.records);
                digests.filter_map(Record::digest).try_for_each(|digest| self.confirm(&digest))?;
                // An earlier merge into this directory may have done it all.
                if finished_units(&self.records).len() == work.units().count() {
                    return Ok(());
                }
                for (shard, ledger) in shards.iter().zip(ledgers) {
                    if work.attaches {
                        self.copy_attachments(shard, &ledger, &header)?;
                    }
                    self.records.extend(ledger.records);
                }
                self.save()
            }
        }
    }

    fn enter(&mut self, path: &Path, header: Header, work: &Work) -> Result<(), Error> {
        let (directory, ledger) = Directory::open(path, header, &self.definition)?;
        self.occupy(directory);
        self.load(path, ledger, work)
    }

    fn occupy(&mut self, directory: Directory) {
        self.news.extend(directory.warnings().into_iter().map(Event::Warning));
        self.directory = Some(directory);
    }

    fn load(&mut self, path: &Path, ledger: Option<Ledger>, work: &Work) -> Result<(), Error> {
        let Some(mut ledger) = ledger else { return Ok(()) };
        let name = path.display();
        // The tail of a live ledger may be a write in progress.
        if ledger.damaged_bytes > 0 && !self.live {
            self.news.push(Event::Warning(format!(
                "the ledger in {name} is damaged or truncated: {} bytes fail their checksum. The \
                 sound part is kept, and the lost work will be recomputed",
                ledger.damaged_bytes
            )));
        }
        let losses = work.sift(&mut ledger, path)?;
        self.saved = ledger.records.len();
        self.records = ledger.records;
        work.outline.iter().try_for_each(|outline| self.confirm(outline))?;
        for loss in losses {
            let warning = format!("in {name}, {loss}. That work will be recomputed");
            self.news.push(Event::Warning(warning));
        }
        Ok(())
    }

    /// Fails if the work so far is of other units than those of `digest`.
    fn confirm(&self, digest: &Digest) -> Result<(), Error> {
        let path = self.path().unwrap_or(Path::new("the run")).to_owned();
        let difference = self.header.as_ref().and_then(|it| it.other_units(&self.records, digest));
        difference.map_or(Ok(()), |difference| Err(Error::DifferentUnits { path, difference }))
    }

    /// Confirms `digest`, and holds later sittings to it.
    pub fn commit_to(&mut self, digest: Digest) -> Result<(), Error> {
        self.confirm(&digest)?;
        if !self.records.iter().filter_map(Record::digest).any(|stored| stored == digest) {
            self.records.push(digest.into());
        }
        Ok(())
    }

    /// Takes in the attachments of a `shard`, framed anew for the `whole` run.
    fn copy_attachments(
        &mut self,
        shard: &Path,
        ledger: &Ledger,
        whole: &Header,
    ) -> Result<(), Error> {
        let attachments = Attachments::open(shard, &ledger.header)?;
        for unit in finished_units(&ledger.records) {
            let attachment = attachments.read(unit).map_err(Error::io("read", shard))?;
            self.outbox.add(whole, unit, &attachment);
            self.relieve_memory()?;
        }
        Ok(())
    }

    /// Notes that this process has work to do. Its time counts from `since`.
    pub fn begin_sitting(&mut self, threads: usize, since: Instant) {
        if self.clock.is_none() {
            self.clock = Some(since);
            self.records.push(Record::Sitting { threads });
        }
    }

    pub fn add_unit(&mut self, entry: Entry, attachment: Option<&[u8]>) {
        if let (Some(attachment), Some(header)) = (attachment, &self.header)
            && !matches!(self.storage, Storage::Memory)
        {
            self.outbox.add(header, entry.unit, attachment);
        }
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
            // First, so that the ledger never names a unit whose attachment could still be lost.
            self.outbox.send(directory)?;
            directory.append(&self.records[self.saved..])?;
            self.saved = self.records.len();
        }
        Ok(())
    }

    /// Writes out the attachments that have piled up since the last save.
    pub fn relieve_memory(&mut self) -> Result<(), Error> {
        if !self.outbox.is_full() {
            return Ok(());
        }
        self.materialize()?;
        self.directory.as_ref().map_or(Ok(()), |directory| self.outbox.send(directory))
    }

    /// See [`crate::Runner::join_attachments`].
    pub fn join_attachments(
        &self,
        name: &str,
        mut copy: impl FnMut(Unit, &[u8], &mut dyn Write) -> io::Result<()>,
    ) -> Result<Option<PathBuf>, Error> {
        let Some(directory) = &self.directory else { return Ok(None) };
        let attachments = Attachments::open(&directory.path, &directory.header)?;
        directory.fill(name, |file| {
            let mut units = finished_units(&self.records).into_iter();
            units.try_for_each(|unit| copy(unit, &attachments.read(unit)?, file))
        })?;
        Ok(Some(directory.path.join(name)))
    }

    /// Makes the directory of an on-demand run, and saves the work so far in it.
    pub fn materialize(&mut self) -> Result<(), Error> {
        let (Storage::OnDemand(stem), Some(header), None) =
            (&self.storage, &self.header, &self.directory)
        else {
            return Ok(());
        };
        match Directory::create_fresh(stem, header.clone(), &self.definition) {
            Ok(directory) => {
                self.news.push(Event::Directory(directory.path.clone()));
                self.occupy(directory);
            }
            // Nobody asked for a directory, so the lack of one is no reason to drop the work.
            Err(error) => {
                self.news.push(Event::Warning(format!(
                    "{error}. This run is not saved; to save one, name a directory with --out"
                )));
                self.storage = Storage::Memory;
                self.outbox = Outbox::default();
            }
        }
        self.save()
    }

    /// Writes a file into the run directory, if there is one.
    pub fn write_file(&self, name: &str, contents: &[u8]) -> Result<(), Error> {
        match (&self.directory, self.path()) {
            (Some(directory), _) => directory.write(name, contents),
            // Whoever inspects a run may draw its report, even beside the process at work.
            (None, Some(path)) => files::replace(&directory::with_folder(path, name)?, contents),
            (None, None) => Ok(()),
        }
    }

    pub fn snapshot(&self, name: &str, version: u32) -> Option<Snapshot> {
        self.directory.as_ref().map(|directory| Snapshot::new(directory, name, version))
    }
}

fn finished_units(records: &[Record]) -> BTreeSet<Unit> {
    records.iter().flat_map(Record::entries).map(|entry| entry.unit).collect()
}
