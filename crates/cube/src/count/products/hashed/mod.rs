//! Counts to a depth by breadth-first search of the symmetry classes, with a hash table for repeats.
//!
//! A layer is the products of the one before and the moves, so few products are wasted, however many
//! short relations the puzzle has. Each is brought to the representative of its class ([`least`]).
//! The price is memory for the layers before the last, and that each depth is a single unit, which
//! all threads share.

mod forecast;
mod graph;
mod layers;
mod least;
mod shortcuts;
mod sifter;
mod stickers;
mod table;
#[cfg(test)]
mod tests;
mod watch;

use std::sync::{Mutex, MutexGuard};

use cardinal_core::{Outcome, Runner, Stage, Stop, Tally, Unit, UnitList};

use super::tally::{Found, differences};
use super::{DEEPEST, Multiplier};
use crate::count::error::CountError;
use crate::count::pages::Halt;
use crate::count::question::{Count, Estimate, Group, Method, Positions};
use crate::puzzle::Size;
pub(in crate::count) use forecast::Forecast;
use graph::Graph;
use layers::Layers;

/// The search. Stage `d` tallies the positions within `d` moves.
pub(in crate::count) struct Hashed {
    graph: Graph,
    depth: usize,
    memory: u64,
    pub forecast: Forecast,
    /// Each stage goes on from the one before. A new sitting makes the layers again, which takes
    /// little longer than to read them would.
    layers: Mutex<Layers>,
}

impl Hashed {
    /// Refuses a count that this method cannot do. The first layers are made at once, for a forecast.
    pub fn of(count: &Count, size: Size, memory: u64, stop: &Stop) -> Result<Self, CountError> {
        let refusal = |cause: &str| CountError::Refused(format!("hashed layers {cause}"));
        let depth = count.depth.filter(|&depth| depth <= DEEPEST);
        let depth =
            depth.ok_or_else(|| refusal(&format!("need a --depth, of at most {DEEPEST}")))?;
        if count.antipodes > 0 {
            return Err(refusal("keep no paths, and so find no antipodes"));
        }
        if count.classes && count.puzzle.frame.held.is_some() {
            return Err(refusal(
                "lack most symmetries of a cube that is held by a piece, and so its --classes",
            ));
        }
        let graph = Graph::of(&count.puzzle, size, count.symmetry)?;
        let mut layers = Layers::new(&graph, false)?;
        let forecast = Forecast::by_trial(&graph, &mut layers, depth, memory, stop)?;
        Ok(Self { graph, depth, memory, forecast, layers: Mutex::new(layers) })
    }

    pub fn run(&self, classes: bool, runner: &mut Runner) -> Result<Positions, CountError> {
        let outcomes = super::run(self, runner)?;
        Ok(Positions {
            method: Some(Method::Hashed),
            ..Found::positions(&outcomes, self.graph.group, self.graph.longest_move(), classes)
        })
    }

    pub fn estimate(&self) -> Estimate {
        let Forecast { seconds, least_memory, .. } = self.forecast;
        Estimate { method: Method::Hashed, memory: least_memory, ..super::estimate(self, seconds) }
    }

    /// The symmetries that it uses.
    pub fn group(&self) -> Group {
        self.graph.group
    }

    /// The layers, made by plain rules or quick ones.
    fn layers(&self, are_plain: bool) -> Result<MutexGuard<'_, Layers>, Halt> {
        let mut layers = self.layers.lock().expect("no layer panicked");
        if layers.are_plain != are_plain {
            *layers = Layers::new(&self.graph, are_plain)?;
        }
        Ok(layers)
    }
}

impl Multiplier for Hashed {
    const VERSION: u32 = 1;
    type Tally = Found;
    type Tables = ();
    type Workspace = ();

    fn depth(&self) -> usize {
        self.depth
    }

    fn stage(&self, depth: usize) -> Stage {
        let cost = self.forecast.children[depth].max(1.0);
        Stage { cost, ..Stage::new(format!("depth {depth}"), 1) }
    }

    /// The classes depend on the symmetries.
    fn describe_units(&self, list: &mut UnitList) {
        list.add(&self.group().order);
    }

    fn prepare(&self, _: usize, _: &Stop) -> Result<(), Halt> {
        Ok(())
    }

    fn workspace(&self, _: usize, _: u64) -> Result<(), Halt> {
        Ok(())
    }

    fn count(
        &self,
        unit: Unit,
        is_audit: bool,
        _: &(),
        _: &mut (),
        stop: &Stop,
    ) -> Result<Found, Halt> {
        let mut layers = self.layers(is_audit)?;
        for distance in layers.found.len()..=unit.stage {
            layers.grow(&self.graph, distance < self.depth, self.memory, stop)?;
        }
        let mut within = Found::default();
        layers.found[..=unit.stage].iter().for_each(|found| within.merge(found));
        Ok(within)
    }

    fn at_distance(&self, outcomes: &[Outcome<Found>]) -> Vec<u128> {
        differences(outcomes, |found| found.positions)
    }
}
