//! Checks a record in part, by doing a random few of its units again.

use std::collections::BTreeMap;
use std::hash::{BuildHasher, RandomState};

use super::supervisor::Listener;
use super::units::unless_stopped;
use super::{Event, Progress, Runner};
use crate::store::{Entry, Record};
use crate::{Error, Search, Stage, Unit};

impl Runner {
    /// Returns how many units were confirmed, which a stop may make fewer than were asked for.
    pub(super) fn audit<S: Search>(&self, search: &S, stages: &[Stage]) -> Result<usize, Error> {
        if self.settings.audit == 0 {
            return Ok(0);
        }
        let (plausible, implausible): (Vec<Entry>, Vec<Entry>) =
            (self.counted_entries().into_iter())
                .partition(|entry| search.is_plausible(entry.unit, &entry.tally()));
        let chosen = choose(search, plausible, self.settings.audit);
        let units: Vec<Unit> = chosen.keys().copied().collect();
        let mut verdicts = Verdicts { expected: units.len(), confirmed: 0, refuted: vec![] };
        let worked = self.supervise(&mut verdicts, |verdict| {
            self.work_through(search, stages, &units, |unit, worker| {
                let agrees = search.audit(unit, &chosen[&unit].tally(), worker)?;
                let _ = verdict.send((unit, agrees));
                Ok(())
            })
        })?;
        unless_stopped(worked)?;
        let Verdicts { confirmed, mut refuted, .. } = verdicts;
        refuted.extend(implausible.iter().map(|entry| entry.unit));
        if refuted.is_empty() {
            let line =
                format!("audit: {confirmed} units were recomputed and agree with the ledger");
            (self.observer)(Event::Line(line));
            return Ok(confirmed);
        }
        refuted.sort();
        let name = |unit: &Unit| format!("unit {} of {}", unit.index, stages[unit.stage].name);
        Err(Error::Audit(refuted.iter().map(name).collect()))
    }

    /// Of each unit's entries the first, which is the one that is counted.
    fn counted_entries(&self) -> Vec<Entry> {
        let mut entries: Vec<Entry> =
            self.journal().records().iter().flat_map(Record::entries).cloned().collect();
        // The sort is stable.
        entries.sort_by_key(|entry| entry.unit);
        entries.dedup_by_key(|entry| entry.unit);
        entries
    }
}

/// The choice is unseeded, so that whoever wrote the ledger could not foresee it.
fn choose<S: Search>(search: &S, mut entries: Vec<Entry>, count: usize) -> BTreeMap<Unit, Entry> {
    let lottery = RandomState::new();
    entries.sort_by_cached_key(|entry| {
        let was_idle = !search.did_work(entry.unit, &entry.tally());
        (was_idle, lottery.hash_one(entry.unit))
    });
    entries.into_iter().take(count).map(|entry| (entry.unit, entry)).collect()
}

struct Verdicts {
    expected: usize,
    confirmed: usize,
    refuted: Vec<Unit>,
}

impl Listener for Verdicts {
    type Message = (Unit, bool);

    fn hear(&mut self, (unit, agrees): Self::Message) {
        if agrees { self.confirmed += 1 } else { self.refuted.push(unit) }
    }

    fn progress(&self) -> Progress {
        let fraction = (self.confirmed + self.refuted.len()) as f64 / self.expected.max(1) as f64;
        Progress { stage: "audit".into(), fraction, eta: None }
    }
}
