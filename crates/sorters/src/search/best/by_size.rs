//! Several optimizations as one search, with the stages of each after those of the one before.

use std::sync::Arc;

use cardinal_core::{Runner, Search, Stage, Stop, Stopped, Tally, Unit, UnitList, Worker};
use serde::{Deserialize, Serialize};

use super::ladder::{Ladder, Optimum, Tables};
use super::proof::Proof;
use crate::search::error::SearchError;

pub struct BySize {
    ladders: Vec<Ladder>,
    /// For each stage, its ladder and its number there.
    places: Vec<(usize, usize)>,
}

/// A proof, and the ladder that it belongs to.
#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Part {
    ladder: usize,
    proof: Proof,
}

impl Tally for Part {
    fn merge(&mut self, other: &Self) {
        self.ladder = self.ladder.max(other.ladder);
        self.proof.merge(&other.proof);
    }
}

impl BySize {
    pub fn new(ladders: Vec<Ladder>) -> Self {
        let places = ladders.iter().enumerate().flat_map(|(number, ladder)| {
            (0..ladder.stages().len()).map(move |stage| (number, stage))
        });
        Self { places: places.collect(), ladders }
    }

    pub fn run(&self, runner: &mut Runner) -> Result<Vec<Optimum>, SearchError> {
        let outcomes = runner.run(self)?;
        let conclude = |(number, ladder): (usize, &Ladder)| {
            let own = outcomes.iter().zip(&self.places).filter(|(_, place)| place.0 == number);
            let stages = own.map(|(outcome, _)| (&outcome.found.proof, outcome.complete));
            ladder.conclude(&stages.collect::<Vec<_>>())
        };
        self.ladders.iter().enumerate().map(conclude).collect()
    }

    /// The unit's ladder, and the unit as that numbers it.
    fn locate(&self, unit: Unit) -> (&Ladder, Unit) {
        let (ladder, stage) = self.places[unit.stage];
        (&self.ladders[ladder], Unit { stage, ..unit })
    }
}

impl Search for BySize {
    const VERSION: u32 = 1;
    type Tally = Part;
    type Tables = Arc<Tables>;
    type Scratch = ();

    fn stages(&self) -> Vec<Stage> {
        let mut stages = vec![];
        // Each ladder keeps its tables to the end.
        let mut held = 0;
        for ladder in &self.ladders {
            let own = ladder.stages();
            held += own[0].shared_memory;
            stages.extend(own.into_iter().map(|stage| {
                let name = format!("{} cards: {}", ladder.views.space.cards, stage.name);
                Stage { name, shared_memory: held, ..stage }
            }));
        }
        stages
    }

    fn describe_units(&self, list: &mut UnitList) {
        self.ladders.iter().for_each(|ladder| ladder.describe_units(list));
    }

    fn prepare(&self, stage: usize, stop: &Stop) -> Result<Arc<Tables>, Stopped> {
        self.ladders[self.places[stage].0].tables(stop)
    }

    fn tally(&self, unit: Unit, worker: &mut Worker<Self>) -> Result<Part, Stopped> {
        let (ladder, own_unit) = self.locate(unit);
        let proof = ladder.tally(own_unit, worker.tables, worker.stop)?;
        Ok(Part { ladder: self.places[unit.stage].0, proof })
    }

    fn did_work(&self, unit: Unit, recorded: &Part) -> bool {
        Ladder::did_work(self.locate(unit).1, &recorded.proof)
    }

    fn is_plausible(&self, unit: Unit, recorded: &Part) -> bool {
        let (ladder, own_unit) = self.locate(unit);
        recorded.ladder == self.places[unit.stage].0 && ladder.justifies(own_unit, &recorded.proof)
    }

    fn audit(
        &self,
        unit: Unit,
        recorded: &Part,
        worker: &mut Worker<Self>,
    ) -> Result<bool, Stopped> {
        let (ladder, own_unit) = self.locate(unit);
        ladder.audit(own_unit, &recorded.proof, worker.tables, worker.stop)
    }

    fn is_foreseeable(&self) -> bool {
        false
    }

    fn recall(&self, found: &Part) {
        if let Some(ladder) = self.ladders.get(found.ladder) {
            ladder.recall(&found.proof);
        }
    }
}
