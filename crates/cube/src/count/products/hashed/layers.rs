//! The layers that a search holds, and the making of the next one within the memory.

use std::sync::Mutex;

use cardinal_core::{Stop, Tally};
use rayon::prelude::*;

use super::graph::Graph;
use super::shortcuts::{Ends, NO_ENDS};
use super::sifter::{Keep, Sifter, Task};
use super::table::{LOAD, Setback, Table};
use crate::count::pages::{Halt, Pages};
use crate::count::products::tally::Found;
use crate::count::vector::LANES;

/// Every pass makes all the children again, so a budget that needs more passes is refused.
const MOST_PASSES: f64 = 16.0;
/// A layer is planned for so many times the classes that the last growth foretells, and some more.
const MARGIN: f64 = 1.05;
const SPARE_CLASSES: f64 = 1000.0;
/// What huge pages round the largest lists up by, and the threads' buffers.
const OVERHEAD_BYTES: f64 = (10 << 20) as f64;
/// The members that a thread takes at a time.
const STRETCH: usize = 256;

/// The classes at one distance. Each member is a row, and then its [`Ends`].
pub(super) struct Layer {
    distance: usize,
    /// The members of all the earlier layers. They are numbered on from there.
    first: usize,
    members: usize,
    bytes: Pages<u8>,
}

pub(super) struct Layers {
    /// Those that a child may lie in.
    held: Vec<Layer>,
    member_bytes: usize,
    /// What each layer so far has.
    pub found: Vec<Found>,
    pub are_plain: bool,
}

/// What the making of one layer holds, in classes.
pub(super) struct Need {
    pub held: f64,
    pub new: f64,
    pub keeps: bool,
}

impl Need {
    fn room(&self) -> f64 {
        MARGIN * self.new + SPARE_CLASSES
    }

    fn table_bytes(&self) -> f64 {
        (self.held + self.room()) / LOAD * size_of::<u64>() as f64
    }

    fn kept_bytes(&self, graph: &Graph) -> f64 {
        if self.keeps { self.room().ceil() * member_bytes(graph) as f64 } else { 0.0 }
    }

    fn list_bytes(&self, graph: &Graph) -> f64 {
        self.held * member_bytes(graph) as f64 + self.kept_bytes(graph) + OVERHEAD_BYTES
    }

    /// For a single pass.
    pub fn ample_memory(&self, graph: &Graph) -> f64 {
        self.list_bytes(graph) + self.table_bytes()
    }

    pub fn least_memory(&self, graph: &Graph) -> f64 {
        self.list_bytes(graph) + self.table_bytes() / MOST_PASSES
    }
}

fn member_bytes(graph: &Graph) -> usize {
    graph.stickers.bytes() + size_of::<Ends>()
}

impl Layers {
    pub fn new(graph: &Graph, are_plain: bool) -> Result<Self, Halt> {
        let member_bytes = member_bytes(graph);
        let mut bytes = Pages::new(member_bytes + LANES)?;
        bytes[..member_bytes].copy_from_slice(&[&graph.stickers.solved[..], &NO_ENDS].concat());
        let held = vec![Layer { distance: 0, first: 0, members: 1, bytes }];
        let found = vec![Found { positions: 1, classes: 1 }];
        Ok(Self { held, member_bytes, found, are_plain })
    }

    /// The row of a member, with all the bytes after it.
    #[inline]
    pub fn row(&self, number: usize) -> &[u8] {
        let layer = &self.held[self.held.partition_point(|layer| layer.first <= number) - 1];
        &layer.bytes[(number - layer.first) * self.member_bytes..]
    }

    /// The children that the next layer would be chosen from, at most.
    pub fn children(&self, graph: &Graph) -> f64 {
        let of_layer = |layer: &Layer| {
            let leads_there = |&&cost: &&usize| layer.distance + cost == self.found.len();
            (layer.members * graph.costs.iter().filter(leads_there).count()) as f64
        };
        self.held.iter().map(of_layer).sum()
    }

    /// The classes that the next layer has, if the positions grow as they did.
    fn next_classes(&self, graph: &Graph) -> f64 {
        let before = self.found.iter().nth_back(1).zip(self.growth());
        let foretold =
            before.map_or(f64::INFINITY, |(before, growth)| before.classes as f64 * growth);
        let found: f64 = self.found.iter().map(|found| found.classes as f64).sum();
        foretold.min(self.children(graph)).min((graph.classes - found).max(0.0))
    }

    /// The growth of the positions over two layers. Every other one may be thin, or empty.
    pub fn growth(&self) -> Option<f64> {
        let [oldest, old, before, last] =
            self.found.last_chunk()?.map(|found| found.positions as f64);
        Some((before + last) / (oldest + old).max(1.0))
    }

    /// The members that it holds.
    pub fn held(&self) -> f64 {
        self.held.iter().map(|layer| layer.members as f64).sum()
    }

    /// Counts the next layer. Unless it `keeps` it, none can follow.
    pub fn grow(
        &mut self,
        graph: &Graph,
        keeps: bool,
        memory: u64,
        stop: &Stop,
    ) -> Result<(), Halt> {
        let mut need = Need { held: self.held(), new: self.next_classes(graph), keeps };
        let (found, bytes) = loop {
            if self.children(graph) == 0.0 {
                break (Found::default(), Pages::new(LANES)?);
            }
            match self.try_to_grow(graph, &need, memory, stop)? {
                Ok(grown) => break grown,
                Err(Setback::Full) => need.new = 1.5 * need.room(),
                Err(Setback::Stopped) => return Err(Halt::Stopped),
            }
        };
        let (distance, first) = (self.found.len(), self.members());
        self.found.push(found);
        if keeps {
            self.held.push(Layer { distance, first, members: found.classes as usize, bytes });
            // A move can be undone at its own cost, so it leads back by no more than that.
            let reach = if graph.is_one_way { usize::MAX } else { 2 * graph.longest_move() };
            self.held.drain(..self.held.len().saturating_sub(reach));
        }
        Ok(())
    }

    /// Those so far, held or not.
    fn members(&self) -> usize {
        self.held.last().map_or(0, |layer| layer.first + layer.members)
    }

    /// The next layer's tally and its members, in as many passes as the `memory` makes it take.
    fn try_to_grow(
        &self,
        graph: &Graph,
        need: &Need,
        memory: u64,
        stop: &Stop,
    ) -> Result<Result<(Found, Pages<u8>), Setback>, Halt> {
        let least = need.least_memory(graph).ceil() as u64;
        if least > memory {
            return Err(Halt::OverBudget(least));
        }
        let passes = (need.table_bytes() / (memory as f64 - need.list_bytes(graph))).ceil();
        let mut places = Pages::new((need.table_bytes() / passes) as usize / size_of::<u64>())?;
        let room = need.kept_bytes(graph) as usize;
        let mut bytes = Pages::new(room + LANES)?;
        let unused = Mutex::new(&mut bytes[..room]);
        let keep = |members: &[u8]| {
            let place = unused.lock().expect("nothing panics").split_off_mut(..members.len());
            place.map(|place| place.copy_from_slice(members)).ok_or(Setback::Full)
        };
        let rules = if self.are_plain { &graph.plain } else { &graph.quick };
        let found = (0..passes as usize).try_fold(Found::default(), |found, pass| {
            if pass > 0 {
                places.par_chunks_mut(1 << 16).for_each(|places| places.fill(0));
            }
            let table =
                Table::new(&mut places, pass, passes as usize, Sifter::recipes(self.members()));
            let keep = need.keeps.then_some(&keep as Keep);
            sum(found, self.pass(Task { graph, rules, layers: self, table: &table, keep }, stop)?)
        });
        Ok(found.map(|found| (found, bytes)))
    }

    /// Enters the held classes, and then the children, as far as they belong to the task's table.
    fn pass(&self, task: Task, stop: &Stop) -> Result<Found, Setback> {
        let go_on = || stop.check().map_err(|_| Setback::Stopped);
        let stretches = |layer: &Layer| {
            let (first, end) = (layer.first, layer.first + layer.members);
            (first..end).into_par_iter().step_by(STRETCH).map(move |at| at..end.min(at + STRETCH))
        };
        let held = self.held.par_iter().flat_map(stretches);
        held.try_for_each(|members| go_on().and_then(|()| task.enter_held(members)))?;
        self.held.iter().try_fold(Found::default(), |found, layer| {
            let costs = (0..=u8::MAX).zip(&task.graph.costs);
            let steps = costs.filter(|&(_, cost)| layer.distance + cost == self.found.len());
            let steps: Vec<u8> = steps.map(|(step, _)| step).collect();
            if steps.is_empty() {
                return Ok(found);
            }
            let sift = |sifter: &mut Sifter, members| {
                go_on().and_then(|()| sifter.children_of(members, &steps))
            };
            let each = stretches(layer).map_init(|| Sifter::new(task), sift);
            sum(found, each.try_reduce(Found::default, sum)?)
        })
    }
}

fn sum(mut found: Found, more: Found) -> Result<Found, Setback> {
    found.merge(&more);
    Ok(found)
}
