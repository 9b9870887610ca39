//! Finds the best sorter of a space, and proves that none is better.
//!
//! The first stage looks for good policies by trial. Each later one is a *rung*: an exact search for
//! the policies under a threshold, which rises from rung to rung. So a stopped search has both a policy
//! and a true lower bound, and the rungs above the optimum have nothing left to do.

#[cfg(test)]
mod audit_tests;
mod bound;
mod branch;
mod by_size;
mod exists;
mod improve;
mod ladder;
mod objective;
mod proof;
mod sat;

use std::sync::Arc;

use cardinal_core::{Runner, Search, Stage, Stop, Stopped, Unit, UnitList, Worker};

pub use exists::Oracle;
pub use ladder::Optimum;
pub use objective::Objective;

use super::error::{SearchError, require_searchable};
use super::model::{Views, up_to};
use super::unit_lists::{Grain, UnitLists};
use crate::{Constraints, Space};
use by_size::BySize;
use ladder::{Ladder, Tables};
use proof::Proof;

const METHODS: UnitLists = UnitLists::named("rungs");

/// The search that optimizes.
pub struct Best {
    ladder: Ladder,
    constraints: Constraints,
}

impl Best {
    /// Only sorters whose worst case is within `max_worst` are considered.
    pub fn new(
        space: Space,
        objective: Objective,
        max_worst: Option<u32>,
    ) -> Result<Self, SearchError> {
        Self::constrained(space, &Constraints::default(), objective, max_worst)
    }

    /// Like [`Best::new`], for the sorters that keep to `constraints`.
    pub fn constrained(
        space: Space,
        constraints: &Constraints,
        objective: Objective,
        max_worst: Option<u32>,
    ) -> Result<Self, SearchError> {
        require_searchable(space)?;
        let ladder =
            Ladder::new(Views::new(space, constraints), objective, max_worst, Grain::Coarse);
        Ok(Self { ladder, constraints: constraints.clone() })
    }

    /// Searches, or goes on searching, as far as the runner allows.
    pub fn run(&self, runner: &mut Runner) -> Result<Optimum, SearchError> {
        let grain = METHODS.choose(runner, self.ladder.has_long_units())?;
        let ladder = self.ladder.like(self.ladder.views.clone(), grain);
        let search = Self { ladder, constraints: self.constraints.clone() };
        let outcomes = runner.run(&search)?;
        let stages = outcomes.iter().map(|outcome| (&outcome.found, outcome.complete));
        search.ladder.conclude(&stages.collect::<Vec<_>>())
    }

    /// Like [`Best::run`], with an optimum for each size of the range, smallest first: the best on that
    /// deck, among the policies that also sort the smaller ones. It has units of its own.
    pub fn run_by_size(&self, runner: &mut Runner) -> Result<Vec<Optimum>, SearchError> {
        let grain = METHODS.choose(runner, self.ladder.has_long_units())?;
        let space = self.ladder.views.space;
        let views = |cards| Views::new(up_to(space, cards), &self.constraints);
        let ladder = |cards| self.ladder.like(views(cards), grain);
        BySize::new(space.cards.sizes().map(ladder).collect()).run(runner)
    }
}

impl Search for Best {
    const VERSION: u32 = 1;
    type Tally = Proof;
    type Tables = Arc<Tables>;
    type Scratch = ();

    fn stages(&self) -> Vec<Stage> {
        self.ladder.stages()
    }

    fn describe_units(&self, list: &mut UnitList) {
        self.ladder.describe_units(list);
    }

    fn prepare(&self, _: usize, stop: &Stop) -> Result<Arc<Tables>, Stopped> {
        self.ladder.tables(stop)
    }

    fn tally(&self, unit: Unit, worker: &mut Worker<Self>) -> Result<Proof, Stopped> {
        self.ladder.tally(unit, worker.tables, worker.stop)
    }

    fn did_work(&self, unit: Unit, recorded: &Proof) -> bool {
        Ladder::did_work(unit, recorded)
    }

    fn is_plausible(&self, unit: Unit, recorded: &Proof) -> bool {
        self.ladder.justifies(unit, recorded)
    }

    fn audit(
        &self,
        unit: Unit,
        recorded: &Proof,
        worker: &mut Worker<Self>,
    ) -> Result<bool, Stopped> {
        self.ladder.audit(unit, recorded, worker.tables, worker.stop)
    }

    fn is_foreseeable(&self) -> bool {
        false
    }

    fn recall(&self, found: &Proof) {
        self.ladder.recall(found);
    }
}
