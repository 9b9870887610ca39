//! What the result of a census says that the files beside it should hold.

use std::path::Path;

use bytesize::ByteSize;
use cardinal_proofs::{Coverage, LineCounts};
use cardinal_sorters::{Card, Constraints, Sight, Space};
use serde::Deserialize;
use serde_json::Value;

use super::Narrowing;
use super::verdict_files::{OPEN_FILES, VERDICT_FILES};
use crate::decimal::Decimal;
use crate::run_directory::RESULT_FILE;
use crate::{Error, inputs};

const RESULT_LIMIT: ByteSize = ByteSize::mib(64);
/// For one certificate.
pub(crate) const LINE_LIMIT: ByteSize = ByteSize::mib(8);

pub(crate) struct StoredCensus {
    pub space: Space,
    constraints: Constraints,
    /// The lines of the file; or in a census by families, the policies that they decide.
    pub counts: LineCounts,
    /// The proved policies that have no line.
    pub unlisted: u64,
    /// The number of certificates, in a census by families.
    pub families: Option<u64>,
    /// Not so for a shard.
    pub complete: bool,
}

#[derive(Deserialize)]
struct Stored {
    job: Job,
    complete: bool,
    proved: Decimal<u64>,
    refuted: Decimal<u64>,
    open: Decimal<u64>,
    unlisted: Decimal<u64>,
    families: Option<Decimal<u64>>,
    constraints: Option<Narrowing>,
}

#[derive(Deserialize)]
struct Job {
    cards: Value,
    sight: Sight,
    middle: Option<Card>,
    moves: Option<String>,
}

impl StoredCensus {
    /// Nothing, unless `file` is a census's own and its result lies beside it.
    pub fn beside(file: &Path) -> Result<Option<Self>, Error> {
        let is_one_of = |names: [&str; 2]| names.iter().any(|name| file.ends_with(name));
        let beside = file.with_file_name(RESULT_FILE);
        if !(is_one_of(VERDICT_FILES) || is_one_of(OPEN_FILES)) || !beside.is_file() {
            return Ok(None);
        }
        let damaged = |cause: &dyn std::fmt::Display| {
            let name = beside.display();
            Error::Refused(format!("{name} should count the lines, but cannot be read: {cause}"))
        };
        let result: Value = serde_json::from_str(&inputs::read(&beside, RESULT_LIMIT)?.text)
            .map_err(|error| damaged(&error))?;
        if result["job"]["command"] != "sorters prove" {
            return Ok(None);
        }
        let Stored { job, complete, proved, refuted, open, unlisted, families, constraints } =
            Stored::deserialize(result).map_err(|error| damaged(&error))?;
        let cards = job.cards.to_string().trim_matches('"').parse().map_err(|it| damaged(&it))?;
        let counts = match is_one_of(OPEN_FILES) {
            true => LineCounts { open: open.0, ..LineCounts::default() },
            false => LineCounts {
                proved: proved.0.saturating_sub(unlisted.0),
                refuted: refuted.0,
                open: open.0,
            },
        };
        Ok(Some(Self {
            space: Space { cards, sight: job.sight, middle: job.middle },
            constraints: Narrowing::constraints(constraints.as_ref(), job.moves.as_deref())
                .map_err(|cause| damaged(&cause))?,
            counts,
            unlisted: unlisted.0,
            families: families.map(|count| count.0),
            complete,
        }))
    }

    /// For a census by families, something to take in its lines.
    pub fn coverage(&self) -> Result<Option<Coverage>, Error> {
        Ok(self.families.map(|_| Coverage::new(self.space, &self.constraints)).transpose()?)
    }
}
