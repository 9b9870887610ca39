//! Foretells a count by Knuth's random probes.

use std::time::Duration;

use cardinal_core::tree::Tree;
use cardinal_core::{Runner, Search, Stage, Stop, Stopped};
use cpu_time::ThreadTime;
use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;

use super::Count;
use super::counter::{Tables, UnitCounter};
use super::sample::Lottery;
use crate::search::enumerate::{Books, Chains, Node, ShortCut};
use crate::search::error::SearchError;
use crate::search::model::{Graph, Graphs, Views, base_sizes};
use crate::search::stream;
use crate::{Card, Cards, Sight, Space};

/// The paths of one probe.
const WIDTH: usize = 32;
/// With fewer, the standard error means nothing.
const FEWEST_PROBES: u64 = 3;
/// Squares must stay finite, and beyond this the answer is "never" anyway.
const GREATEST_VALUE: f64 = 1e150;

/// The probes' time for the short cut, over that of a real count, whose units share more through the
/// memo and are not timed node by node. It was measured on three cards.
const SHORT_CUT_EXCESS: f64 = 2.5;

/// What a count would find and take.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Estimate {
    /// The largest deck that was probed. Beyond it, time is taken to grow with the states.
    pub cards: Card,
    /// The policies that sort the decks up to that one.
    pub sorters: Mean,
    /// The time, summed over all threads.
    pub cpu_seconds: Mean,
    /// The least memory that would do, in bytes, beside the program's own.
    pub memory: u64,
    /// How many probes were made.
    pub probes: u64,
}

/// The mean of some probes.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct Mean {
    /// The estimate.
    pub value: f64,
    /// Its standard error. Rare, large branches that no probe met make it too small.
    pub error: f64,
}

/// What the probes have found for one quantity.
#[derive(Default)]
struct Series {
    probes: u64,
    sum: f64,
    sum_of_squares: f64,
}

impl Series {
    fn add(&mut self, value: f64) {
        let value = value.min(GREATEST_VALUE);
        self.probes += 1;
        self.sum += value;
        self.sum_of_squares += value * value;
    }

    fn mean(&self, scale: f64) -> Mean {
        let probes = self.probes as f64;
        let value = self.sum / probes;
        let variance = (self.sum_of_squares / probes - value * value).max(0.0);
        Mean { value: value * scale, error: (variance / (probes - 1.0)).sqrt() * scale }
    }
}

/// A walk that takes its last levels whole, since single nodes there are too quick to time.
struct Coarse<'a> {
    counter: UnitCounter<'a>,
    whole_levels: usize,
}

impl Tree for Coarse<'_> {
    type Node = Node;

    fn expand(&mut self, node: Node, children: &mut Vec<Node>) -> Result<(), Stopped> {
        if node.open <= self.whole_levels {
            return self.counter.take(node);
        }
        self.counter.walk.expand(&node, children);
        Ok(())
    }
}

impl Count {
    /// Whether the space is of a kind that can take years. The walk of any other is over in hours, and
    /// what it finds is then only sifted.
    pub fn may_be_hopeless(&self) -> bool {
        let space = self.views().space;
        space.sight != Sight::Order && *base_sizes(space).end() > 3
    }

    /// Probes for about `time` of CPU time.
    pub fn estimate(&self, runner: &Runner, time: Duration) -> Result<Estimate, SearchError> {
        let memory = self.stages().iter().map(Stage::least_memory).max().unwrap_or(0);
        let views = Views::new(self.probed_space(), &self.constraints);
        let cards = views.space.cards.largest();
        if !views.have_policies() {
            let none = Mean::default();
            return Ok(Estimate { cards, sorters: none, cpu_seconds: none, memory, probes: 0 });
        }
        let states = |space: Space| Graph::size(space, space.cards.sizes()) as f64;
        // The probes walk both mirror images, and the count only one.
        let images = if views.is_mirrored { 2.0 } else { 1.0 };
        let is_short = !self.histogram && ShortCut::may_apply(&views) && cards == 3;
        let excess = if is_short { SHORT_CUT_EXCESS } else { 1.0 };
        let scale = states(self.views().space) / states(views.space) / images / excess;
        let own_memory = Graphs::memory(views.space) + ShortCut::BYTES + stream::memory(&views);
        runner.run_unsaved(own_memory, |session| {
            let tables = Tables::new(views, session.stop())?;
            let (sorters, seconds) = self.probe(&tables, time, session.stop())?;
            let cpu_seconds = seconds.mean(scale);
            let probes = sorters.probes;
            Ok(Estimate { cards, sorters: sorters.mean(1.0), cpu_seconds, memory, probes })
        })
    }

    /// The space, less the decks on which a single probe would take seconds.
    fn probed_space(&self) -> Space {
        let space = self.views().space;
        let most = match space.sight {
            Sight::Low | Sight::High if !self.may_be_hopeless() => 7,
            Sight::Exact => 5,
            _ => 6,
        };
        let cut = |cards: Card| cards.min(most).into();
        let cards = Cards::new(cut(space.cards.smallest()), cut(space.cards.largest()));
        Space { cards: cards.expect("both ends are cut alike"), ..space }
    }

    /// Returns the probes' sorters, and their seconds.
    fn probe(
        &self,
        tables: &Tables,
        time: Duration,
        stop: &Stop,
    ) -> Result<(Series, Series), Stopped> {
        let counter = UnitCounter::new(tables, self.histogram, Lottery::First, stop);
        let mut tree = Coarse { counter, whole_levels: whole_levels(&tables.graphs) };
        let root = tree.counter.walk.open(&[]).expect("no choice has been made that could fail");
        let mut random = ChaCha8Rng::seed_from_u64(0);
        let mut all_sorters = Series::default();
        let mut all_seconds = Series::default();
        let started = ThreadTime::now();
        while all_sorters.probes < FEWEST_PROBES || started.elapsed() < time {
            stop.check()?;
            // Nobody reads the books, and over many probes they could overflow.
            tree.counter.walk.books = Books::default();
            let mut sorters = 0.0;
            let mut seconds = 0.0;
            let mut counted = tree.counter.sorters();
            let mut since = ThreadTime::now();
            tree.probe(root.clone(), WIDTH, &mut random, |tree, weight| {
                let before = std::mem::replace(&mut counted, tree.counter.sorters());
                sorters += weight * (counted - before) as f64;
                let began = std::mem::replace(&mut since, ThreadTime::now());
                seconds += weight * since.duration_since(began).as_secs_f64();
            })?;
            all_sorters.add(sorters);
            all_seconds.add(seconds);
        }
        stop.check().map(|()| (all_sorters, all_seconds))
    }
}

/// How many levels above the leaves a probe stops choosing, and counts.
fn whole_levels(graphs: &Graphs) -> usize {
    match graphs.last_level() {
        // Here a single leaf takes long enough.
        _ if !Chains::are_small(&graphs.views, &graphs.base) => 0,
        // The sieve is quick only when it has many policies.
        2.. => graphs.views.head * 3 / 7,
        _ => 5,
    }
}
