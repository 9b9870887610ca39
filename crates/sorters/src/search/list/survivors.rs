//! The sorters of a space in numbered units, for a search that does more with each.

use cardinal_core::tree::Openings;
use cardinal_core::{Stop, Stopped, UnitList};
use rayon::prelude::*;

use super::draws;
use super::selection::{Selected, Selection};
use crate::search::error::{SearchError, require_searchable};
use crate::search::model::{Choice, Graphs, Views};
use crate::search::stream;
use crate::{Constraints, Sight, Space, Table};

// Stored runs depend on these numbers.
const OPENINGS: usize = 1 << 14;
/// Under `order`, all the sorters hang from under a hundred leaves, so openings would make a few
/// large units. They are few enough to list at the start, and that list is cut into even slices.
const SLICES: usize = 1 << 11;

/// The openings that the threads share while they make that list.
const OPENINGS_TO_LIST: usize = 1 << 8;
/// Room for it. Three cards have the most sorters under `order`: 255,492.
const BYTES_OF_LIST: u64 = 32 << 20;

/// The sorters of a space, cut into units for a [`Search`](cardinal_core::Search) of one's own.
///
/// The units, and the order within each, depend on the question alone. The policies are not replayed.
#[derive(Clone, Debug)]
pub struct Survivors {
    views: Views,
    openings: Openings,
}

/// What [`Survivors::prepare`] makes, for all workers to share.
pub struct SurvivorTables {
    graphs: Graphs,
    /// Every sorter, where the units are slices.
    listed: Vec<Vec<Choice>>,
}

/// A random sample of sorters.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Drawn {
    /// How many sorters the space has.
    pub population: u128,
    /// The draws, in order. There are none if the population is 0.
    pub tables: Vec<Table>,
}

impl Survivors {
    /// Fails if the decks are too large to search. It does no other work.
    pub fn new(space: Space, constraints: &Constraints) -> Result<Self, SearchError> {
        require_searchable(space)?;
        let views = Views::new(space, constraints);
        let wanted = if space.sight == Sight::Order { OPENINGS_TO_LIST } else { OPENINGS };
        Ok(Self { openings: views.openings(wanted), views })
    }

    /// How many units there are. Some may be empty.
    pub fn units(&self) -> usize {
        if self.are_sliced() { SLICES } else { self.openings.count() }
    }

    /// For [`Search::describe_units`](cardinal_core::Search::describe_units).
    pub fn describe_units(&self, list: &mut UnitList) {
        if !self.are_sliced() {
            self.views.describe_openings(&self.openings, list);
        }
    }

    /// The most bytes of the tables, and those that each thread needs beside them.
    pub fn memory(&self) -> (u64, u64) {
        let list = if self.are_sliced() { BYTES_OF_LIST } else { 0 };
        let shared = Graphs::memory(self.views.space) + draws::memory(self.views.space, 0) + list;
        (shared, stream::memory(&self.views))
    }

    /// Builds the tables, on rayon's threads.
    pub fn prepare(&self, stop: &Stop) -> Result<SurvivorTables, Stopped> {
        let graphs = Graphs::new(self.views.clone(), stop)?;
        let list_opening = |index| {
            let mut policies = vec![];
            self.each_of_opening(index, &graphs, stop, |mut selected| {
                policies.append(&mut selected.policies()?);
                Ok(())
            })?;
            Ok(policies)
        };
        let openings = if self.are_sliced() { self.openings.count() } else { 0 };
        let lists: Result<Vec<_>, Stopped> =
            (0..openings).into_par_iter().with_max_len(1).map(list_opening).collect();
        let mut listed: Vec<_> = lists?.into_iter().flatten().collect();
        listed.sort_unstable();
        Ok(SurvivorTables { graphs, listed })
    }

    /// Shows `visit` each sorter of one unit, until it fails.
    pub fn each_of_unit(
        &self,
        index: usize,
        tables: &SurvivorTables,
        stop: &Stop,
        mut visit: impl FnMut(Table) -> Result<(), Stopped>,
    ) -> Result<(), Stopped> {
        let mut show = |policies: &[Vec<Choice>]| {
            policies.iter().try_for_each(|policy| visit(self.views.table(policy)))
        };
        if self.are_sliced() {
            let start = |slice| tables.listed.len() * slice / SLICES;
            show(&tables.listed[start(index)..start(index + 1)])
        } else {
            self.each_of_opening(index, &tables.graphs, stop, |mut some| show(&some.policies()?))
        }
    }

    /// Draws sorters independently, with each equally likely, on rayon's threads. They are those that
    /// [`List::sample`](super::List::sample) draws with the same seed. `progress` hears what share of
    /// the counting is done.
    pub fn sample(
        &self,
        draws: usize,
        seed: u64,
        tables: &SurvivorTables,
        stop: &Stop,
        progress: impl Fn(f64) + Sync,
    ) -> Result<Drawn, Stopped> {
        let selection = Selection { graphs: &tables.graphs, max_worst: None };
        let progress =
            |pass: &str, fraction| progress(if pass == "counting" { fraction } else { 1.0 });
        let (population, policies) = draws::draw(selection, draws, seed, stop, &progress)?;
        let tables = policies.iter().map(|policy| self.views.table(policy)).collect();
        Ok(Drawn { population, tables })
    }

    fn are_sliced(&self) -> bool {
        self.views.space.sight == Sight::Order
    }

    fn each_of_opening(
        &self,
        index: usize,
        graphs: &Graphs,
        stop: &Stop,
        visit: impl FnMut(Selected) -> Result<(), Stopped>,
    ) -> Result<(), Stopped> {
        let opening = self.views.opening(&self.openings, index);
        Selection { graphs, max_worst: None }.every_one(&opening, stop, visit)
    }
}
