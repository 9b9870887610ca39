//! Layers of whole states, each dealt by a hash into piles that are sorted apart.
//!
//! Equal states meet in the same pile, so duplicates go pile by pile, on any thread and in cache.
//! When a layer's candidates do not fit the budget, each pass keeps only those of some piles.

use std::io;
use std::ops::Range;
use std::sync::Mutex;
use std::sync::atomic::{AtomicU64, Ordering};

use bytemuck::Pod;
use rayon::prelude::*;
use serde::Serialize;

use super::driver::{Layers, Reader, Writer, longest_step};
use super::{Graph, SortedSearch};
use crate::{Error, Session, Stop, Stopped};

const PILES: usize = 1024;
/// Every pass makes all the candidates again, so a budget that needs more passes is refused.
const MOST_PASSES: usize = 32;
/// The bytes of candidates that a thread makes before it deals them out.
const BATCH_BYTES: usize = 1 << 19;
/// Room for uneven piles and for the allocator's gaps.
const SLACK: f64 = 1.2;

/// A layer's piles, or none once it is forgotten.
type Layer<S> = Vec<Vec<S>>;

/// The fewest bytes with which a layer can be made from `candidates` while `held` states are kept.
pub(super) fn least_memory(state_bytes: usize, held: f64, candidates: f64) -> f64 {
    let batches = (3 * BATCH_BYTES * rayon::current_num_threads()) as f64;
    batches + SLACK * state_bytes as f64 * (held + 2.0 * candidates / MOST_PASSES as f64)
}

pub(super) struct SortedLayers<'a, G: Graph> {
    graph: &'a G,
    search: SortedSearch,
    layers: Vec<Layer<G::State>>,
}

impl<'a, G: Graph> SortedLayers<'a, G> {
    const STATE_BYTES: usize = size_of::<G::State>();

    pub(super) fn new(graph: &'a G, search: SortedSearch) -> Self {
        let mut first = vec![vec![]; PILES];
        for start in graph.other_starts().into_iter().chain([graph.start()]) {
            first[pile_of(&start)].push(start);
        }
        first.iter_mut().for_each(|pile| pile.sort_unstable());
        Self { graph, search, layers: vec![first] }
    }

    /// Traces home as many states at `distance` as the search asked for.
    pub(super) fn paths_from(
        &self,
        distance: usize,
        stop: &Stop,
    ) -> Result<Vec<Vec<usize>>, Stopped> {
        let states = self.layers[distance].iter().flatten().take(self.search.farthest);
        states.map(|&state| stop.check().map(|()| self.path_home(state, distance))).collect()
    }

    fn path_home(&self, mut state: G::State, mut distance: usize) -> Vec<usize> {
        let mut path = vec![];
        while distance > 0 {
            let mut downhill = None;
            for (cost, nearer) in self.sources(distance) {
                self.graph.ways_back(&state, cost, |step, next| {
                    if downhill.is_none() && nearer[pile_of(&next)].binary_search(&next).is_ok() {
                        downhill = Some((step, next, cost));
                    }
                });
            }
            let (step, next, cost) = downhill.expect("every move has an inverse");
            path.push(step);
            (state, distance) = (next, distance - usize::from(cost));
        }
        path
    }

    /// Each cost, with the layer from which such a move leads to `distance`.
    fn sources(&self, distance: usize) -> impl Iterator<Item = (u8, &Layer<G::State>)> {
        let costs = 1..=longest_step(self.graph.costs()).min(distance);
        costs.map(move |cost| (cost as u8, &self.layers[distance - cost]))
    }

    fn candidates(&self, distance: usize) -> u64 {
        let moves = |cost| self.graph.costs().iter().filter(|&&other| other == cost).count() as u64;
        self.sources(distance).map(|(cost, layer)| moves(cost) * size(layer)).sum()
    }

    fn layers_kept(&self) -> usize {
        if self.graph.is_one_way() {
            usize::MAX
        } else {
            self.search.layers_kept(self.graph.costs())
        }
    }

    fn held(&self) -> u64 {
        let kept = self.layers.iter().rev().take(self.layers_kept());
        kept.map(size).sum()
    }

    /// Makes every candidate for the next layer, and keeps those of the `wanted` piles.
    fn deal(
        &self,
        wanted: Range<usize>,
        expected: usize,
        made: impl Fn(u64) -> Result<(), Stopped> + Sync,
    ) -> Result<Vec<Vec<G::State>>, Stopped> {
        let piles: Vec<_> =
            wanted.clone().map(|_| Mutex::new(Vec::with_capacity(expected))).collect();
        let batch = (BATCH_BYTES / Self::STATE_BYTES / self.graph.costs().len().max(1)).max(1);
        for (cost, layer) in self.sources(self.layers.len()) {
            let states = layer.par_iter().flat_map_iter(|pile| pile.chunks(batch));
            let new_hand = || Hand { cards: vec![vec![]; wanted.len()], piles: &piles, size: 0 };
            states.try_for_each_init(new_hand, |hand, states| {
                let mut count = 0;
                for state in states {
                    self.graph.neighbours(state, cost, |_, next| {
                        count += 1;
                        hand.offer(pile_of(&next).wrapping_sub(wanted.start), next);
                    });
                }
                made(count)
            })?;
        }
        Ok(piles.into_iter().map(|pile| pile.into_inner().expect("dealing cannot panic")).collect())
    }

    /// Sorts the candidates of one pile, and drops those that repeat or were found before.
    fn sift(&self, pile: usize, candidates: &mut Vec<G::State>) {
        candidates.sort_unstable();
        candidates.dedup();
        let reach =
            if self.graph.is_one_way() { usize::MAX } else { 2 * longest_step(self.graph.costs()) };
        for layer in self.layers.iter().rev().take(reach) {
            let mut old = layer[pile].iter().peekable();
            candidates.retain(|state| {
                while old.next_if(|&old| old < state).is_some() {}
                old.peek() != Some(&state)
            });
        }
    }
}

impl<G: Graph> Layers for SortedLayers<'_, G> {
    fn grow<F: Serialize>(&mut self, distance: usize, session: &Session<F>) -> Result<u64, Error> {
        let (stage, stop) = (format!("distance {distance}"), session.stop());
        let (candidates, stores) = (self.candidates(distance), self.search.stores(distance));
        let per_pile = (SLACK * candidates as f64 / PILES as f64).ceil() as usize;
        let (mut layer, mut count, mut done) = (vec![], 0, 0);
        while done < PILES {
            // The piles so far foretell the rest, so that a refusal comes early and asks for enough.
            let foretold = if stores { count * PILES as u64 / done.max(1) as u64 } else { 0 };
            let need = |new: u64, candidates: u64| {
                least_memory(Self::STATE_BYTES, (self.held() + new) as f64, candidates as f64)
                    as u64
            };
            session.require_memory(need(foretold, candidates))?;
            let free = session.memory().saturating_sub(need(size(&layer), 0));
            // A pile is held once as candidates, and at worst once more as part of the layer.
            let pile_bytes = (per_pile * Self::STATE_BYTES * (1 + usize::from(stores))).max(1);
            let width = ((free / pile_bytes as u64) as usize).clamp(1, PILES - done);
            let made = AtomicU64::new(0);
            let mut piles = self.deal(done..done + width, per_pile, |batch| {
                let before = made.fetch_add(batch, Ordering::Relaxed);
                if before >> 20 != (before + batch) >> 20 {
                    let share = width as f64 * before as f64 / candidates as f64;
                    session.progress(&stage, (done as f64 + share) / PILES as f64);
                }
                stop.check()
            })?;
            let sizes = piles.par_iter_mut().enumerate().map(|(index, pile)| {
                stop.check()?;
                self.sift(done + index, pile);
                let size = pile.len() as u64;
                *pile = if stores { pile.to_vec() } else { vec![] };
                Ok(size)
            });
            count += sizes.sum::<Result<u64, Stopped>>()?;
            layer.append(&mut piles);
            done += width;
        }
        self.layers.push(layer);
        if let Some(stale) = distance.checked_sub(self.layers_kept()) {
            self.layers[stale] = vec![];
        }
        Ok(count)
    }

    fn starts(&self) -> u64 {
        1 + self.graph.other_starts().len() as u64
    }

    fn bytes(&self) -> u64 {
        self.held() * Self::STATE_BYTES as u64
    }

    fn write(&self, to: &mut Writer) -> io::Result<()> {
        to.list(&self.layers.iter().map(|layer| layer.len() as u64).collect::<Vec<_>>())?;
        self.layers.iter().flatten().try_for_each(|pile| to.list(pile))
    }

    fn read(&mut self, from: &mut Reader) -> io::Result<()> {
        let piles: Vec<u64> = from.list()?;
        let layers = piles.into_iter().map(|piles| (0..piles).map(|_| from.list()).collect());
        self.layers = layers.collect::<io::Result<_>>()?;
        Ok(())
    }
}

/// One thread's candidates, held back so that it takes each pile's lock once for many.
struct Hand<'a, S: Copy> {
    cards: Vec<Vec<S>>,
    piles: &'a [Mutex<Vec<S>>],
    size: usize,
}

impl<S: Copy> Hand<'_, S> {
    /// Takes `state` if there is such a pile.
    fn offer(&mut self, pile: usize, state: S) {
        if let Some(cards) = self.cards.get_mut(pile) {
            cards.push(state);
            self.size += size_of::<S>();
            if self.size >= BATCH_BYTES {
                self.lay_down();
            }
        }
    }

    fn lay_down(&mut self) {
        for (cards, pile) in self.cards.iter_mut().zip(self.piles) {
            if !cards.is_empty() {
                let mut pile = pile.lock().expect("dealing cannot panic");
                // Doubling a full pile could break the budget.
                pile.reserve_exact(cards.len());
                pile.append(cards);
            }
        }
        self.size = 0;
    }
}

impl<S: Copy> Drop for Hand<'_, S> {
    fn drop(&mut self) {
        self.lay_down();
    }
}

fn size<S>(layer: &Layer<S>) -> u64 {
    layer.iter().map(|pile| pile.len() as u64).sum()
}

/// Snapshots hold states by pile, so this must never change.
fn pile_of(state: &impl Pod) -> usize {
    let mix =
        |hash: u64, word: u64| (hash.rotate_left(29) ^ word).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    let (words, rest) = bytemuck::bytes_of(state).as_chunks();
    let words = words.iter().map(|&word| u64::from_le_bytes(word));
    let hash = words.chain(rest.iter().map(|&byte| byte.into())).chain([0]).fold(0, mix);
    (hash >> (u64::BITS - PILES.ilog2())) as usize
}
