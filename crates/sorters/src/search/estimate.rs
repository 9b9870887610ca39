//! Foretells a count by Knuth's random probes.

use std::cell::RefCell;
use std::time::{Duration, Instant};

use cardinal_core::tree::Tree;
use cardinal_core::{Runner, Search, Stop, Stopped};
use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;

use super::census::Census;
use super::chains::{Chains, Forest, Grove};
use super::deck::Deck;
use super::decks::{self, Decks};
use super::walk::{Node, Walk};
use super::{Count, SearchError};
use crate::{Card, Cards, Sight, Space};

/// The paths of one probe.
const WIDTH: usize = 32;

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

impl Mean {
    fn of([sum, squares]: [f64; 2], probes: f64) -> Self {
        let value = sum / probes;
        Self { value, error: ((squares / probes - value * value).max(0.0) / (probes - 1.0)).sqrt() }
    }
}

/// A walk that takes its last levels whole, since single nodes there are too quick to time.
struct Coarse<'a, W> {
    walk: W,
    whole_levels: usize,
    stop: &'a Stop,
}

impl<C, W: Tree<Node = Node<C>>> Tree for Coarse<'_, W> {
    type Node = Node<C>;

    fn expand(&mut self, node: Node<C>, children: &mut Vec<Node<C>>) -> Result<(), Stopped> {
        if node.open <= self.whole_levels {
            self.walk.walk(node, self.stop)
        } else {
            self.walk.expand(node, children)
        }
    }
}

impl Count {
    /// Whether the space is of a kind that can take years. The walk of any other is over in hours, and
    /// what it finds is then only sifted.
    pub fn may_be_hopeless(&self) -> bool {
        let space = self.views().space;
        space.sight != Sight::Order && *decks::base_sizes(space).end() > 3
    }

    /// Probes for about `time`.
    pub fn estimate(&self, runner: &Runner, time: Duration) -> Result<Estimate, SearchError> {
        let memory = self
            .stages()
            .iter()
            .map(|stage| stage.shared_memory + stage.worker_memory)
            .max()
            .unwrap_or(0);
        let (whole, probed) = (self.views().space, self.probed_space());
        let (shared, own) = Decks::memory(probed);
        runner.run_unsaved(shared + own, |session| {
            let decks = Decks::new(probed, session.stop())?;
            let probe =
                if decks.fit_grove() { Self::probe::<Grove> } else { Self::probe::<Forest> };
            let (probes, sums) = probe(self, &decks, time, session.stop())?;
            let [sorters, seconds] = sums.map(|sums| Mean::of(sums, probes as f64));
            let [all, seen] =
                [whole, probed].map(|space| Deck::size(space, space.cards.sizes()) as f64);
            // The probes walk both mirror images, and the count only one.
            let scale = all / seen / if decks.views.is_mirrored() { 2.0 } else { 1.0 };
            let cpu_seconds = Mean { value: seconds.value * scale, error: seconds.error * scale };
            Ok(Estimate { cards: probed.cards.largest(), sorters, cpu_seconds, memory, probes })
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
        let [smallest, largest] =
            [space.cards.smallest(), space.cards.largest()].map(|cards| cards.min(most).into());
        Space { cards: Cards::new(smallest, largest).expect("both ends are cut alike"), ..space }
    }

    /// Returns how many probes were made, and the sums and sums of squares of their sorters and seconds.
    fn probe<C: Chains>(
        &self,
        decks: &Decks,
        time: Duration,
        stop: &Stop,
    ) -> Result<(u64, [[f64; 2]; 2]), Stopped> {
        let census = RefCell::new(Census::new(decks, self.histogram, stop));
        let walk =
            Walk::new(&decks.views, &decks.base, |chains: &C| census.borrow_mut().take(chains));
        let whole_levels = match decks.larger.len() {
            _ if !decks.fit_grove() => 0,
            // The sieve is quick only when it has many policies.
            2.. => decks.views.branching * 3 / 7,
            _ => 5,
        };
        let mut tree = Coarse { walk, whole_levels, stop };
        tree.walk.only_counts = self.counts_in_bulk(decks);
        let root =
            tree.walk.open(std::iter::empty()).expect("no choice has been made that could fail");
        let (mut random, started, mut probes, mut sums) =
            (ChaCha8Rng::seed_from_u64(0), Instant::now(), 0, [[0.0; 2]; 2]);
        while probes < 3 || started.elapsed() < time {
            stop.check()?;
            tree.walk.pruned = [0; 4];
            let (mut sorters, mut seconds, mut since) = (0.0, 0.0, Instant::now());
            tree.probe(root.clone(), WIDTH, &mut random, |tree, weight| {
                // A stop is seen again before the next probe.
                let _ = census.borrow_mut().sift();
                let found = std::mem::take(
                    &mut census.borrow_mut().found.by_deck[decks.larger.len()].count,
                );
                sorters += weight * (found + std::mem::take(&mut tree.walk.in_bulk)) as f64;
                seconds +=
                    weight * std::mem::replace(&mut since, Instant::now()).elapsed().as_secs_f64();
            })?;
            for (sums, value) in sums.iter_mut().zip([sorters, seconds]) {
                // Squares must stay finite, and beyond this the answer is "never" anyway.
                let value = f64::min(value, 1e150);
                *sums = [sums[0] + value, sums[1] + value * value];
            }
            probes += 1;
        }
        stop.check().map(|()| (probes, sums))
    }
}
