//! The ledger: a header, stored twice, and then an append-only list of records.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;
use std::{fs, io};

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::codec::{decode, encode};
use super::frame::Framing;
use crate::unit_list::Digest;
use crate::{Error, Shard, StoredMethod, Unit};

pub(super) const FILE_NAME: &str = "ledger";
pub(super) const FORMAT: u32 = 1;
pub(super) const HEADER_FRAMES: Framing = Framing { mark: b"CDLH", salt: b"" };
const RECORD_MARK: &[u8; 4] = b"CDLR";
/// The method is stored among the identity's settings, under a name that no flag can have. In the
/// header it is safe from damage, and it salts every record.
const METHOD_KEY: &str = "the method in use";

/// Whose ledger this is.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Header {
    pub identity: BTreeMap<String, String>,
    pub shard: Option<Shard>,
    /// [`crate::Search::VERSION`], or 0 for work that has no units.
    pub unit_list: u32,
}

/// Variants are stored by position: add new ones at the end.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) enum Record {
    /// A process began to work on the run.
    Sitting { threads: usize },
    /// Units that finished, and the wall time since the previous batch.
    Batch { seconds: f64, entries: Vec<Entry> },
    /// What an undivided search has found so far. The last one of a name counts.
    Findings { name: String, version: u32, complete: bool, found: Vec<u8> },
}

/// One finished unit.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Entry {
    pub unit: Unit,
    pub seconds: f32,
    pub tally: Vec<u8>,
}

/// The sound part of a ledger file.
pub(super) struct Ledger {
    pub header: Header,
    pub records: Vec<Record>,
    /// Bytes that are torn, altered or missing from the header's second copy.
    pub damaged_bytes: usize,
}

impl Header {
    /// The name and version of the run's method, if it stores them.
    pub fn method(&self) -> Option<&str> {
        self.identity.get(METHOD_KEY).map(String::as_str)
    }

    /// This header, with `method` in it unless it has one.
    pub fn or_method(mut self, method: Option<StoredMethod>) -> Self {
        if let Some(method) = method {
            self.identity.entry(METHOD_KEY.into()).or_insert(method.to_string());
        }
        self
    }

    /// Whether it belongs to the question with this identity, by whatever method.
    pub fn asks(&self, identity: &BTreeMap<String, String>) -> bool {
        self.identity.iter().filter(|(name, _)| *name != METHOD_KEY).eq(identity)
    }

    /// The format number leads, outside bincode, so that any release can read it.
    pub fn payload(&self) -> Vec<u8> {
        [&FORMAT.to_le_bytes()[..], &encode(self)].concat()
    }

    /// A whole ledger file.
    pub fn file_with(&self, records: &[Record]) -> Vec<u8> {
        [HEADER_FRAMES.wrap(&self.payload()).repeat(2), self.frames(records)].concat()
    }

    /// The bytes that append `records` to this header's ledger.
    pub fn frames(&self, records: &[Record]) -> Vec<u8> {
        let framing = Framing { mark: RECORD_MARK, salt: &self.payload() };
        records.iter().flat_map(|record| framing.wrap(&encode(record))).collect()
    }

    /// Each way in which this stored header differs from the `wanted` one.
    pub fn differences(&self, wanted: &Self) -> Vec<String> {
        let (stored, wanted) = (self.settings(), wanted.settings());
        let names: BTreeSet<&String> = stored.keys().chain(wanted.keys()).collect();
        let value = |settings: &BTreeMap<String, String>, name: &String| {
            settings.get(name).map_or("not set", String::as_str).to_owned()
        };
        (names.into_iter())
            .map(|name| (name, value(&stored, name), value(&wanted, name)))
            .filter(|(_, stored, wanted)| stored != wanted)
            .map(|(name, stored, wanted)| format!("{name} is {stored} there and {wanted} here"))
            .collect()
    }

    /// How the `records` of this header's ledger contradict `wanted`, if they do. Those of a release
    /// that stored no digests cannot, so tests hold every program to the released lists.
    pub fn other_units(&self, records: &[Record], wanted: &Digest) -> Option<String> {
        let stored = records.iter().filter_map(Record::digest).find(|it| it.contradicts(wanted))?;
        let method = self.method().map(|method| format!(" ({method})")).unwrap_or_default();
        Some(format!("{}{method} is {} there and {} here", stored.part, stored.value, wanted.value))
    }

    fn settings(&self) -> BTreeMap<String, String> {
        let mut settings = self.identity.clone();
        settings.extend(self.shard.map(|shard| ("shard".into(), shard.to_string())));
        settings.insert("the version of the unit list".into(), self.unit_list.to_string());
        settings
    }
}

impl Ledger {
    /// Reads the ledger of `directory`, if it has one.
    pub fn read(directory: &Path) -> Result<Option<Self>, Error> {
        let path = directory.join(FILE_NAME);
        match fs::read(&path) {
            Ok(bytes) => Self::parse(directory, &bytes).map(Some),
            Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(None),
            Err(error) => Err(Error::io("read", &path)(error)),
        }
    }

    fn parse(directory: &Path, bytes: &[u8]) -> Result<Self, Error> {
        let unrecognized = |reason| Error::Unrecognized { path: directory.to_owned(), reason };
        let no_header = "both copies of its ledger's header are damaged \
                         (to start the job again, move the file `ledger` away)";
        let (copies, header_bytes) = HEADER_FRAMES.scan(bytes);
        let salt = *copies.first().ok_or_else(|| unrecognized(no_header))?;
        if copies.iter().any(|copy| *copy != salt) {
            return Err(unrecognized("its ledger holds the headers of two runs"));
        }
        let (format, header) = salt.split_first_chunk().ok_or_else(|| unrecognized(no_header))?;
        let found = u32::from_le_bytes(*format);
        if found > FORMAT {
            return Err(Error::NewerFormat { path: directory.to_owned(), found, known: FORMAT });
        }
        let header = decode(header).ok_or_else(|| unrecognized(no_header))?;

        let (payloads, record_bytes) = Framing { mark: RECORD_MARK, salt }.scan(bytes);
        let records = payloads.into_iter().map(decode).collect::<Option<_>>();
        let records = records.ok_or_else(|| unrecognized("its ledger has unknown records"))?;
        let unsound = bytes.len().saturating_sub(header_bytes + record_bytes);
        let missing_copy = if copies.len() == 1 { header_bytes } else { 0 };
        Ok(Self { header, records, damaged_bytes: unsound.max(missing_copy) })
    }

    /// Fails unless this is the ledger of the `wanted` run.
    pub fn confirm(self, directory: &Path, wanted: &Header) -> Result<Self, Error> {
        let differences = self.header.differences(wanted);
        if differences.is_empty() {
            Ok(self)
        } else {
            Err(Error::DifferentJob { path: directory.to_owned(), differences })
        }
    }
}

impl Entry {
    pub fn tally<T: DeserializeOwned>(&self) -> T {
        decode(&self.tally).expect("unreadable tallies are sifted out when a ledger is loaded")
    }
}

impl Record {
    /// The finished units in this record.
    pub fn entries(&self) -> &[Entry] {
        match self {
            Self::Batch { entries, .. } => entries,
            Self::Sitting { .. } | Self::Findings { .. } => &[],
        }
    }

    /// The digest of a list of units that this record holds, if it is one of those.
    pub fn digest(&self) -> Option<Digest> {
        match self {
            Self::Findings { name, found, .. } if name.starts_with(Digest::NAME) => {
                Some(Digest { part: name.clone(), value: decode(found)? })
            }
            _ => None,
        }
    }
}

/// A digest is stored as findings, which a release that knows no digests passes over.
impl From<Digest> for Record {
    fn from(Digest { part, value }: Digest) -> Self {
        Self::Findings { name: part, version: 1, complete: true, found: encode(&value) }
    }
}
