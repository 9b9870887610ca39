//! Counts the distinct products of one small class that are the least of their images.

use std::hash::BuildHasher;

use bytemuck::{Pod, Zeroable};
use rustc_hash::FxBuildHasher;

use super::factors::{Factors, Run};
use crate::count::pages::{Halt, Pages};
use crate::count::products::tally::Found;
use crate::count::rows::{Comparison, Firsts, Images, SOME_LESS, Tie, Weight};
use crate::count::vector::{PADDING, Pair};

/// Products are made so many bytes at a time, and so stay in the first-level cache.
const BATCH_BYTES: usize = 8 << 10;
/// The hash table has at least so many places for each product, which makes most probes end at once.
const PLACES_PER_PRODUCT: usize = 4;

/// How the products of a class are weighed.
#[derive(Clone, Copy)]
pub(super) enum Scale<'a> {
    /// Against the images that tie with the class, and those that tie in later slots.
    Ties(&'a [Tie]),
    /// Against every image, as an audit does.
    Definition,
}

/// A product that may count. It is made again if another has its hash.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Candidate {
    hash: u32,
    pair: Pair,
    positions: u16,
    classes: u16,
}

/// One worker's buffers.
pub(super) struct Sieve {
    slots: usize,
    /// The first `waiting` of them are to be multiplied.
    pairs: Vec<Pair>,
    waiting: usize,
    rows: Vec<u8>,
    /// The places in the batch of the rows that no image's first slot rules out, with the slots
    /// that make one tie.
    open: Vec<(usize, Firsts)>,
    comparison: Comparison,
    candidates: Pages<Candidate>,
    kept: usize,
    /// The number of a candidate from 1, or 0.
    places: Pages<u32>,
}

/// What stays the same through a class.
#[derive(Clone, Copy)]
pub(super) struct Setting<'a> {
    pub factors: &'a Factors,
    pub images: &'a Images,
    /// How many slots the products have in common.
    pub known: usize,
    pub scale: Scale<'a>,
}

impl Sieve {
    /// The bytes for each pair of the largest class.
    pub const BYTES_PER_PAIR: usize =
        size_of::<Candidate>() + PLACES_PER_PRODUCT * size_of::<u32>();

    /// For classes of up to `capacity` pairs, which is a power of two from 2 up.
    pub fn new(slots: usize, capacity: usize) -> Result<Self, Halt> {
        let batch = (BATCH_BYTES / slots).clamp(2, capacity);
        Ok(Self {
            slots,
            pairs: vec![Pair::zeroed(); batch],
            waiting: 0,
            rows: vec![0; batch * slots + PADDING],
            open: vec![(0, 0); batch],
            comparison: Comparison::default(),
            candidates: Pages::new(capacity)?,
            kept: 0,
            places: Pages::new(capacity * PLACES_PER_PRODUCT)?,
        })
    }

    pub fn capacity(&self) -> usize {
        self.candidates.len()
    }

    /// Adds the products of a run whose tails may follow its head.
    #[inline(always)]
    pub fn add(&mut self, run: Run, setting: &Setting) {
        let factors = setting.factors;
        let barred = factors.head(run.head).barred;
        let node = &factors.nodes[run.node as usize];
        // Once every slot is known a node is one tail, and one product speaks for all.
        if setting.known == self.slots && self.kept > 0 {
            return;
        }
        let fronts = &factors.tails.ends[node.first_tail as usize..][..node.tails as usize];
        for (tail, front) in (node.first_tail..).zip(fronts) {
            // Written whether it is wanted or not, since a branch here would often be guessed wrongly.
            self.pairs[self.waiting] = Pair { table: run.head, row: tail };
            self.waiting += usize::from(front & barred == 0);
            if self.waiting == self.pairs.len() {
                self.weigh(setting);
            }
        }
    }

    /// Makes the waiting products, and keeps those that are least.
    fn weigh(&mut self, &Setting { factors, images, known, scale }: &Setting) {
        let pairs = &self.pairs[..std::mem::take(&mut self.waiting)];
        if pairs.is_empty() {
            return;
        }
        factors.multiply(pairs, &mut self.rows);
        let products = pairs.iter().zip(self.rows.chunks_exact(self.slots));
        let candidates = &mut self.candidates[..];
        let mut keep = |pair: Pair, row: &[u8], Weight { positions, classes }| {
            let hash = FxBuildHasher.hash_one(&row[known..]) as u32;
            candidates[self.kept] = Candidate { hash, pair, positions, classes };
            self.kept += 1;
        };
        match scale {
            Scale::Ties([]) if known >= images.leading_slots() => {
                let weight = images.weight(&[]);
                products.for_each(|(&pair, row)| keep(pair, row, weight));
            }
            Scale::Ties(ties) => {
                // Most rows are ruled out by the images' first slots, which needs no branch.
                let compare_firsts = images.compare_firsts(self.rows[0], known);
                let mut open = 0;
                for (place, (_, row)) in products.enumerate() {
                    let signs = compare_firsts(row);
                    self.open[open] = (place, signs);
                    open += usize::from(signs < SOME_LESS);
                }
                for &(place, tied_slots) in &self.open[..open] {
                    let row = &self.rows[place * self.slots..][..self.slots];
                    if images.break_ties(row, known, tied_slots, ties, &mut self.comparison) {
                        keep(pairs[place], row, images.weight(&self.comparison.ties));
                    }
                }
            }
            Scale::Definition => {
                for (&pair, row) in products {
                    if images.compare_all(row, &mut self.comparison) {
                        keep(pair, row, images.weight(&self.comparison.ties));
                    }
                }
            }
        }
    }

    /// What the distinct products since the last call stand for.
    pub fn finish(&mut self, setting: &Setting) -> Found {
        self.weigh(setting);
        let candidates = &self.candidates[..std::mem::take(&mut self.kept)];
        let places = &mut self.places[..candidates.len().next_power_of_two() * PLACES_PER_PRODUCT];
        places.fill(0);
        let mask = places.len() - 1;
        let mut are_equal = |one: Pair, other: Pair| {
            setting.factors.multiply(&[one, other], &mut self.rows);
            self.rows[..self.slots] == self.rows[self.slots..2 * self.slots]
        };
        let mut positions = 0_u64;
        let mut classes = 0_u64;
        'candidates: for (number, candidate) in (1..).zip(candidates) {
            let mut place = candidate.hash as usize & mask;
            while let Some(earlier) = places[place].checked_sub(1) {
                let earlier = &candidates[earlier as usize];
                if earlier.hash == candidate.hash && are_equal(earlier.pair, candidate.pair) {
                    continue 'candidates;
                }
                place = (place + 1) & mask;
            }
            places[place] = number;
            positions += u64::from(candidate.positions);
            classes += u64::from(candidate.classes);
        }
        Found { positions: positions.into(), classes: classes.into() }
    }
}
