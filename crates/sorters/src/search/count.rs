//! Counts the sorters of a space, size by size.
//!
//! One stage walks the whole space. Before it comes one for each size that does not yet show every
//! view, such as two cards in a range from two to four.

use std::collections::BTreeMap;

use cardinal_core::tree::Openings;
use cardinal_core::{Runner, Search, Stage, Stop, Stopped, Unit, Worker};
use num_bigint::BigUint;

use super::census::Census;
use super::chains::{Chains, Forest, Grove};
use super::decks::{self, Decks};
use super::tally::{Found, Survivors};
use super::views::Views;
use super::walk::Walk;
use super::{SearchError, Sorter, bulk, confirm};
use crate::{Card, Sight, Space, Table};

/// The search that counts.
#[derive(Clone, Debug)]
pub struct Count {
    stages: Vec<Views>,
    pub(super) histogram: bool,
    /// Tests turn this off, to hold the general search to the fast one.
    pub(super) fast_path: bool,
}

/// What a count has found. Unless it is complete, every figure is a part of the true one.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Counted {
    /// Whether the figures are final.
    pub complete: bool,
    /// The size of the space.
    pub policies: BigUint,
    /// Each deck size, smallest first.
    pub by_cards: Vec<Size>,
    /// What the walk removed on its way, unless the space has 2¹²⁸ policies or more.
    pub pruned: Option<Pruned>,
    /// The nodes of the walk.
    pub nodes: u64,
    /// How many sorters have each worst case on the largest deck, if that was asked.
    pub by_worst: BTreeMap<u64, u128>,
    /// Likewise for each total.
    pub by_total: BTreeMap<u64, u128>,
    /// With the histograms: the sorter with the greatest worst case, and then the greatest total.
    pub slowest: Option<Sorter>,
    /// How many policies were drawn from the counts and played again by other code.
    pub confirmed: usize,
}

/// The policies that sort one size and all those before it.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Size {
    /// The size of the deck.
    pub cards: Card,
    /// How many there are.
    pub sorters: BigUint,
    /// A policy that sorts the sizes before, and not this one.
    pub casualty: Option<Table>,
}

/// How many policies each kind of pruning removed. The rest sort the decks up to `cards`.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Pruned {
    /// The largest deck that the walk itself ran on.
    pub cards: Card,
    /// A move closed a loop.
    pub loops: u128,
    /// A move overfilled the middle.
    pub overfull: u128,
    /// Some state had no way left to the goal.
    pub stranded: u128,
    /// The last few views, which are counted and not walked, loop or overfill the middle.
    pub closing: u128,
}

impl Count {
    /// With `histogram`, it also counts the sorters by their moves.
    pub fn new(space: Space, histogram: bool) -> Result<Self, SearchError> {
        super::require_searchable(space)?;
        let base = decks::base_sizes(space);
        let stages =
            (*base.start()..*base.end()).map(|cards| decks::up_to(space, cards)).chain([space]);
        Ok(Self { stages: stages.map(Views::new).collect(), histogram, fast_path: true })
    }

    /// Counts, or goes on counting, as far as the runner allows, and checks what it can.
    pub fn run(&self, runner: &mut Runner) -> Result<Counted, SearchError> {
        let outcomes = runner.run(self)?;
        let (views, found) = (self.views(), &outcomes[outcomes.len() - 1].found);
        let (space, complete) = (views.space, outcomes.iter().all(|outcome| outcome.complete));
        let early = self
            .stages
            .iter()
            .zip(&outcomes)
            .take(outcomes.len() - 1)
            .map(|(views, outcome)| (views, outcome.found.by_deck.first()));
        let decks = early.chain((0..).map(|deck| (views, found.by_deck.get(deck))));

        let (mut by_cards, mut confirmed, mut earlier) = (vec![], 0, vec![]);
        for (cards, (own_views, survivors)) in space.cards.sizes().zip(decks) {
            let Survivors { count, sample, casualties } = survivors.cloned().unwrap_or_default();
            // An early stage knows fewer views, and any move will do for the others.
            let widen = |policy| {
                let mut table = views.table(&vec![0; views.len()]);
                table.moves.extend(own_views.table(policy).moves);
                table
            };
            let [sample, mut casualties] = [&sample, &casualties]
                .map(|sample| sample.policies().map(widen).collect::<Vec<_>>());
            if complete {
                confirmed += confirm::samples(decks::up_to(space, cards), &sample, &casualties)?;
            }
            if casualties.is_empty() && cards <= *decks::base_sizes(space).end() {
                casualties.extend(
                    earlier.into_iter().find(|table| confirm::moves(table, cards).is_none()),
                );
            }
            let sorters = views.policies() / own_views.policies() * count;
            by_cards.push(Size { cards, sorters, casualty: casualties.into_iter().next() });
            earlier = sample;
        }
        if complete {
            self.check_sums(found)?;
        }
        let [loops, overfull, stranded, closing] = found.pruned;
        let pruned =
            Pruned { cards: *decks::base_sizes(space).end(), loops, overfull, stranded, closing };
        let slowest = |(worst, total, policy): &(u32, u64, Vec<u8>)| {
            confirm::sorter(views, policy, super::Moves { worst: *worst, total: *total })
        };
        Ok(Counted {
            complete,
            policies: views.policies(),
            by_cards,
            pruned: views.policies_from(0).map(|_| pruned),
            nodes: found.nodes,
            by_worst: found.by_worst.clone(),
            by_total: found.by_total.clone(),
            slowest: found.slowest.as_ref().map(slowest).transpose()?,
            confirmed,
        })
    }

    pub(super) fn views(&self) -> &Views {
        &self.stages[self.stages.len() - 1]
    }

    fn check_sums(&self, found: &Found) -> Result<(), SearchError> {
        let (first, last) = (found.by_deck[0].count, found.by_deck[found.by_deck.len() - 1].count);
        let booked = found.pruned.iter().try_fold(first, |sum, &pruned| sum.checked_add(pruned));
        if self.views().policies_from(0).is_some_and(|policies| booked != Some(policies)) {
            return Err(SearchError::Inconsistent(
                "pruned and sorting policies do not add up to the space".into(),
            ));
        }
        match [&found.by_worst, &found.by_total]
            .iter()
            .all(|counts| !self.histogram || counts.values().sum::<u128>() == last)
        {
            true => Ok(()),
            false => {
                Err(SearchError::Inconsistent("a histogram does not add up to the count".into()))
            }
        }
    }

    /// Stored runs depend on these numbers.
    fn openings(&self, stage: usize) -> Openings {
        let Space { cards, sight, .. } = self.stages[stage].space;
        let wanted = match cards.largest() {
            ..=2 => 16,
            _ if sight == Sight::Order => 1 << 8,
            // A unit's histogram is large, and so is the ledger if there are many.
            3 if self.histogram => 1 << 10,
            // Most units are dead ends, so it takes many to make even shards.
            3 => 1 << 15,
            4..=5 => 1 << 12,
            _ => 1 << 14,
        };
        self.stages[stage].openings(wanted, true)
    }

    pub(super) fn counts_in_bulk(&self, decks: &Decks) -> bool {
        self.fast_path
            && !self.histogram
            && decks.larger.is_empty()
            && bulk::applies(&decks.views, &decks.base)
    }

    fn tally_with<C: Chains>(
        &self,
        unit: Unit,
        decks: &Decks,
        stop: &Stop,
    ) -> Result<Found, Stopped> {
        let mut census =
            Census::new(decks, self.histogram && unit.stage + 1 == self.stages.len(), stop);
        if !self.fast_path {
            census.forgo_trees();
        }
        let mut walk = Walk::new(&decks.views, &decks.base, |chains: &C| census.take(chains));
        walk.only_counts = self.counts_in_bulk(decks);
        walk.walk_opening(self.openings(unit.stage).choices(unit.index), stop)?;
        let (pruned, nodes, in_bulk) = (walk.pruned, walk.nodes, walk.in_bulk);
        let mut found = Found { pruned, nodes, ..census.finish()? };
        found.by_deck[0].count += in_bulk;
        Ok(if decks.views.is_mirrored() { found.doubled() } else { found })
    }
}

impl Search for Count {
    const VERSION: u32 = 1;
    type Tally = Found;
    type Tables = Decks;
    type Scratch = ();

    fn stages(&self) -> Vec<Stage> {
        let stage = |(stage, views): (usize, &Views)| {
            let (shared_memory, worker_memory) = Decks::memory(views.space);
            let stage =
                Stage::new(format!("{} cards", views.space.cards), self.openings(stage).count());
            // The ledger is held in memory too.
            let ledger = stage.units as u64 * if self.histogram { 16 << 10 } else { 1 << 10 };
            Stage { shared_memory: shared_memory + ledger, worker_memory, ..stage }
        };
        self.stages.iter().enumerate().map(stage).collect()
    }

    fn prepare(&self, stage: usize, stop: &Stop) -> Result<Decks, Stopped> {
        Decks::new(self.stages[stage].space, stop)
    }

    fn tally(&self, unit: Unit, worker: &mut Worker<Self>) -> Result<Found, Stopped> {
        match self.fast_path && worker.tables.fit_grove() {
            true => self.tally_with::<Grove>(unit, worker.tables, worker.stop),
            false => self.tally_with::<Forest>(unit, worker.tables, worker.stop),
        }
    }

    /// With many views, a few units hold nearly all the work.
    fn is_foreseeable(&self) -> bool {
        !self.views().are_many()
    }

    fn audit(
        &self,
        unit: Unit,
        recorded: &Found,
        worker: &mut Worker<Self>,
    ) -> Result<bool, Stopped> {
        Ok(self.tally(unit, worker)?.counts() == recorded.counts())
    }
}
