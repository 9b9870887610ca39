//! Where the policies of a census come from, and how they fall into units.

use std::collections::{BTreeMap, BTreeSet};

use cardinal_core::{Stop, Stopped, UnitList};
use cardinal_sorters::search::{SurvivorTables, Survivors};
use cardinal_sorters::{Stack, Table};
use rayon::prelude::*;

use crate::mirror::Mirror;

/// How many policies of a list or a sample make a unit.
const PER_UNIT: usize = 4;
/// A generous bound on one table in memory, with the key of its group.
const TABLE_BYTES: u64 = 2048;

#[derive(Clone, Debug)]
pub(super) enum Candidates {
    /// With `paired`, each sorter's mirror image is one too.
    All {
        survivors: Survivors,
        paired: bool,
    },
    Sample {
        survivors: Survivors,
        draws: usize,
        seed: u64,
    },
    Listed(Vec<Candidate>),
}

#[derive(Clone, Debug)]
pub(super) struct Candidate {
    pub table: Table,
    /// Whether it also stands for its mirror image, whose verdict is the same.
    pub with_mirror: bool,
    /// Whether it is in one group with the candidate before it.
    pub joins_group: bool,
}

/// What the units of a census share.
pub struct Prepared {
    tables: Option<SurvivorTables>,
    drawn: Vec<Table>,
    population: u128,
    /// If listed policies are grouped: for each, the places of those in the group that it begins.
    groups: Vec<Vec<usize>>,
}

impl Prepared {
    /// How many sorters a sample was drawn from, or 0.
    pub(super) fn population(&self) -> u128 {
        self.population
    }

    pub(super) fn describe_units(&self, list: &mut UnitList) {
        self.drawn.iter().for_each(|table| list.add(&table.to_string()));
        self.groups.iter().filter(|group| group.len() > 1).for_each(|group| list.add(group));
    }
}

fn alone(table: Table) -> Candidate {
    Candidate { table, with_mirror: false, joins_group: false }
}

/// Nothing for one of a policy and its mirror image, and both for the other.
fn paired(table: Table) -> Option<Candidate> {
    let mirror = table.clone().mirror();
    // Both have this parity. Without it, all the work would fall to the first half of the units.
    let is_odd = table.moves.values().filter(|step| step.from == Stack::Left).count() % 2 == 1;
    let with_mirror = table != mirror;
    (!with_mirror || (table.moves < mirror.moves) != is_odd).then_some(Candidate {
        table,
        with_mirror,
        joins_group: false,
    })
}

impl Candidates {
    pub fn listed(tables: Vec<Table>) -> Self {
        let distinct: BTreeSet<_> = tables.iter().map(|table| table.moves.clone()).collect();
        // A sample may hold a policy twice, and then pairs could not be told apart.
        let can_pair = distinct.len() == tables.len();
        let candidate = |table: Table| match can_pair
            && table.middle.is_none()
            && distinct.contains(&table.clone().mirror().moves)
        {
            true => paired(table),
            false => Some(alone(table)),
        };
        Self::Listed(tables.into_iter().filter_map(candidate).collect())
    }

    pub fn survivors(&self) -> Option<&Survivors> {
        match self {
            Self::All { survivors, .. } | Self::Sample { survivors, .. } => Some(survivors),
            Self::Listed(_) => None,
        }
    }

    /// Whether each has been found to sort every deck of the space.
    pub fn are_known_to_sort(&self) -> bool {
        self.survivors().is_some()
    }

    pub fn units(&self) -> usize {
        match self {
            Self::All { survivors, .. } => survivors.units(),
            Self::Sample { draws, .. } => draws.div_ceil(PER_UNIT),
            Self::Listed(list) => list.len().div_ceil(PER_UNIT),
        }
    }

    pub fn describe_units(&self, list: &mut UnitList) {
        match self {
            Self::All { survivors, paired } => {
                survivors.describe_units(list);
                list.add(paired);
            }
            // The draws are known only once they are prepared.
            Self::Sample { .. } => {}
            Self::Listed(candidates) => {
                candidates.iter().for_each(|it| list.add(&(it.table.to_string(), it.with_mirror)));
            }
        }
    }

    /// The bytes that all workers share, and those of each.
    pub fn memory(&self) -> (u64, u64) {
        let (shared, each) = self.survivors().map_or((0, 0), Survivors::memory);
        let held = if matches!(self, Self::All { .. }) { 0 } else { self.units() * PER_UNIT };
        (shared + held as u64 * TABLE_BYTES, each)
    }

    pub fn prepare(&self, stop: &Stop) -> Result<Prepared, Stopped> {
        let tables = self.survivors().map(|survivors| survivors.prepare(stop)).transpose()?;
        if let (Self::Sample { survivors, draws, seed }, Some(tables)) = (self, &tables) {
            let drawn = survivors.sample(*draws, *seed, tables, stop, |_| {})?;
            return Ok(Prepared {
                tables: None,
                drawn: drawn.tables,
                population: drawn.population,
                groups: vec![],
            });
        }
        Ok(Prepared { tables, drawn: vec![], population: 0, groups: vec![] })
    }

    /// Puts listed policies with the same `key` in one group. It belongs to the unit of its first member.
    pub fn group_by<Key: Ord + Send>(
        &self,
        prepared: &mut Prepared,
        key: impl Fn(&Table) -> Result<Key, Stopped> + Sync,
    ) -> Result<(), Stopped> {
        let Self::Listed(list) = self else { return Ok(()) };
        let keys: Vec<_> = list.par_iter().map(|it| key(&it.table)).collect::<Result<_, _>>()?;
        let mut firsts = BTreeMap::new();
        prepared.groups = vec![vec![]; list.len()];
        for (place, key) in keys.iter().enumerate() {
            prepared.groups[*firsts.entry(key).or_insert(place)].push(place);
        }
        Ok(())
    }

    pub fn each_of_unit(
        &self,
        index: usize,
        prepared: &Prepared,
        stop: &Stop,
        mut visit: impl FnMut(Candidate) -> Result<(), Stopped>,
    ) -> Result<(), Stopped> {
        match (self, &prepared.tables) {
            (Self::All { survivors, paired: is_paired }, Some(tables)) => {
                survivors.each_of_unit(index, tables, stop, |table| {
                    let candidate = if *is_paired { paired(table) } else { Some(alone(table)) };
                    candidate.map_or(Ok(()), &mut visit)
                })
            }
            (Self::Listed(list), _) if !prepared.groups.is_empty() => {
                let groups = prepared.groups.iter().skip(index * PER_UNIT).take(PER_UNIT);
                groups.flat_map(|group| group.iter().enumerate()).try_for_each(|(rank, &place)| {
                    visit(Candidate { joins_group: rank > 0, ..list[place].clone() })
                })
            }
            (Self::Listed(list), _) => {
                list.iter().skip(index * PER_UNIT).take(PER_UNIT).cloned().try_for_each(visit)
            }
            _ => prepared
                .drawn
                .iter()
                .skip(index * PER_UNIT)
                .take(PER_UNIT)
                .cloned()
                .map(alone)
                .try_for_each(visit),
        }
    }
}
