//! Counts the sorters of a space, size by size.
//!
//! One stage walks the whole space. Before it comes an *early* stage for each size that does not yet
//! show every view, such as two cards in a range from two to four.

mod counted;
mod counter;
mod estimate;
mod histogram;
mod sample;
mod tally;

use cardinal_core::tree::Openings;
use cardinal_core::{Runner, Search, Stage, Stop, Stopped, Unit, UnitList, Worker};

pub use counted::{Counted, Pruned, Size};
pub use estimate::{Estimate, Mean};

use super::enumerate::ShortCut;
use super::error::{SearchError, require_searchable};
use super::model::{Graphs, Views, base_sizes, up_to};
use super::stream;
use super::unit_lists::{Grain, UnitLists};
use crate::{Constraints, Sight, Space};
use counter::{Tables, UnitCounter};
use sample::Lottery;
use tally::Found;

const METHODS: UnitLists = UnitLists::named("openings");

/// The search that counts.
#[derive(Clone, Debug)]
pub struct Count {
    stages: Vec<Views>,
    /// The units of each stage.
    openings: Vec<Openings>,
    constraints: Constraints,
    histogram: bool,
}

impl Count {
    /// With `histogram`, it also counts the sorters by their moves.
    pub fn new(space: Space, histogram: bool) -> Result<Self, SearchError> {
        Self::constrained(space, &Constraints::default(), histogram)
    }

    /// Like [`Count::new`], for the policies that keep to `constraints`.
    pub fn constrained(
        space: Space,
        constraints: &Constraints,
        histogram: bool,
    ) -> Result<Self, SearchError> {
        require_searchable(space)?;
        let base = base_sizes(space);
        let early = (*base.start()..*base.end()).map(|cards| up_to(space, cards));
        let stages: Vec<_> =
            early.chain([space]).map(|space| Views::new(space, constraints)).collect();
        let openings = openings(&stages, histogram, Grain::Coarse);
        Ok(Self { stages, openings, constraints: constraints.clone(), histogram })
    }

    /// Counts, or goes on counting, as far as the runner allows, and checks what it can.
    pub fn run(&self, runner: &mut Runner) -> Result<Counted, SearchError> {
        let grain = METHODS.choose(runner, fine_units(self.views().space).is_some())?;
        let search =
            Self { openings: openings(&self.stages, self.histogram, grain), ..self.clone() };
        Counted::new(&self.stages, &runner.run(&search)?, self.histogram)
    }

    /// Those of the whole space.
    fn views(&self) -> &Views {
        &self.stages[self.stages.len() - 1]
    }
}

fn openings(stages: &[Views], histogram: bool, grain: Grain) -> Vec<Openings> {
    let of_stage = |views: &Views| {
        let fine = fine_units(views.space).filter(|_| grain == Grain::Fine);
        views.openings_up_to_mirror(fine.unwrap_or(coarse_units(views.space, histogram)))
    };
    stages.iter().map(of_stage).collect()
}

/// More units, where those of [`coarse_units`] last minutes. Stored runs depend on these numbers.
fn fine_units(space: Space) -> Option<usize> {
    match (space.sight, space.cards.largest()) {
        // One leaf to a unit.
        (Sight::Order, 9..) => Some(1 << 14),
        (Sight::Low | Sight::High, 8..) => Some(1 << 16),
        (Sight::Low | Sight::High, _) if space.cards.smallest() > 3 => Some(1 << 16),
        _ => None,
    }
}

/// The fewest units that a stage should have. Stored runs depend on these numbers.
fn coarse_units(space: Space, histogram: bool) -> usize {
    match space.cards.largest() {
        ..=2 => 16,
        _ if space.sight == Sight::Order => 1 << 8,
        // A unit's histogram is large, and so is the ledger if there are many.
        3 if histogram => 1 << 10,
        // Most units are dead ends, so it takes many to make even shards.
        3 => 1 << 15,
        4..=5 => 1 << 12,
        _ => 1 << 14,
    }
}

impl Search for Count {
    const VERSION: u32 = 1;
    type Tally = Found;
    type Tables = Tables;
    type Scratch = ();

    fn stages(&self) -> Vec<Stage> {
        // The ledger is held in memory too.
        let bytes_per_unit = if self.histogram { 16 << 10 } else { 768 };
        let stage = |(views, openings): (&Views, &Openings)| {
            let ledger = openings.count() as u64 * bytes_per_unit;
            let memo = if ShortCut::may_apply(views) { ShortCut::BYTES } else { 0 };
            Stage {
                shared_memory: Graphs::memory(views.space) + memo + ledger,
                worker_memory: stream::memory(views),
                ..Stage::new(format!("{} cards", views.space.cards), openings.count())
            }
        };
        self.stages.iter().zip(&self.openings).map(stage).collect()
    }

    fn describe_units(&self, list: &mut UnitList) {
        for (views, openings) in self.stages.iter().zip(&self.openings) {
            views.describe_openings(openings, list);
        }
    }

    fn prepare(&self, stage: usize, stop: &Stop) -> Result<Tables, Stopped> {
        Tables::new(self.stages[stage].clone(), stop)
    }

    fn tally(&self, unit: Unit, worker: &mut Worker<Self>) -> Result<Found, Stopped> {
        let views = &self.stages[unit.stage];
        let is_early = unit.stage + 1 < self.stages.len();
        // An early stage's examples are there to be shown, as casualties of the next size.
        let lottery = if is_early { Lottery::First } else { Lottery::for_unit(unit.index) };
        let counter =
            UnitCounter::new(worker.tables, self.histogram && !is_early, lottery, worker.stop);
        let found = counter.take_opening(&views.opening(&self.openings[unit.stage], unit.index))?;
        Ok(if views.is_mirrored { found.doubled() } else { found })
    }

    /// With many views, a few units hold nearly all the work.
    fn is_foreseeable(&self) -> bool {
        !self.views().are_many()
    }

    fn did_work(&self, _: Unit, recorded: &Found) -> bool {
        recorded.nodes > 0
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
