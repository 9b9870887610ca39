//! What a run expects of the work in a ledger, and the sifting out of work that falls short.

use std::collections::BTreeSet;
use std::path::Path;

use super::attachments::Attachments;
use super::ledger::{Entry, Ledger, Record};
use crate::unit_list::Digest;
use crate::{Error, Unit};

/// The outline of a search, without its types.
pub(crate) struct Work {
    /// [`crate::Search::VERSION`], or 0 for work that has no units.
    pub version: u32,
    /// How many units each stage has.
    pub stages: Vec<usize>,
    /// Nothing for work that has no units.
    pub outline: Option<Digest>,
    pub is_tally: fn(&[u8]) -> bool,
    pub attaches: bool,
}

impl Work {
    pub fn without_units() -> Self {
        Self { version: 0, stages: vec![], outline: None, is_tally: |_| false, attaches: false }
    }

    pub(super) fn units(&self) -> impl Iterator<Item = Unit> {
        let of_stage = |(stage, &units)| (0..units).map(move |index| Unit { stage, index });
        self.stages.iter().enumerate().flat_map(of_stage)
    }

    /// Takes the entries that cannot be used out of `ledger`, which was read from `directory`.
    /// Says what is lost by that, if anything is.
    pub(super) fn sift(&self, ledger: &mut Ledger, directory: &Path) -> Result<Vec<String>, Error> {
        let unreadable = remove_unless(ledger, |entry| {
            let exists = self.stages.get(entry.unit.stage).is_some_and(|&n| entry.unit.index < n);
            exists && (self.is_tally)(&entry.tally)
        });
        let mut unattached = 0;
        if self.attaches {
            let attachments = Attachments::open(directory, &ledger.header)?;
            unattached = remove_unless(ledger, |entry| attachments.has(entry.unit));
        }
        let losses = [
            (unreadable, "a tally that cannot be read"),
            (unattached, "a damaged or missing part of the file `attachments`"),
        ];
        let describe = |(units, fault)| match units {
            0 => None,
            1 => Some(format!("1 finished unit has {fault}")),
            _ => Some(format!("{units} finished units each have {fault}")),
        };
        Ok(losses.into_iter().filter_map(describe).collect())
    }
}

/// Returns how many units are left with no entry. One that was recomputed has a later, good one.
fn remove_unless(ledger: &mut Ledger, is_usable: impl Fn(&Entry) -> bool) -> usize {
    let mut lost = BTreeSet::new();
    for record in &mut ledger.records {
        if let Record::Batch { entries, .. } = record {
            lost.extend(entries.extract_if(.., |entry| !is_usable(entry)).map(|entry| entry.unit));
        }
    }
    for entry in ledger.records.iter().flat_map(Record::entries) {
        lost.remove(&entry.unit);
    }
    lost.len()
}
