//! Weighs the distinct keys of a bucket exactly, with hardly a branch that could be guessed wrongly.
//!
//! A key's hash picks a cache line of eight, and the key is compared with all of them at once. The
//! few that find their line full are put aside and sorted.

use bytemuck::{Pod, Zeroable};

use super::kernel::EDGE_BITS;
use crate::count::pages::{Halt, Pages};

const SCRAMBLER: u64 = 0xD6E8_FEB8_6659_FD93;
const LINE_KEYS: usize = 8;
/// With this many keys to a line on average, about one key in 500 finds its line full.
const KEYS_PER_LINE: usize = 3;

/// The most bytes held for each key of the longest bucket: its share of a line, and room to spill.
pub(super) const BYTES_PER_KEY: usize =
    size_of::<Line>().div_ceil(KEYS_PER_LINE) + 2 * size_of::<u64>();

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Line(pub [u64; LINE_KEYS]);

/// The weight of each code that a key can have, so that looking one up needs no test.
pub(super) type Weights = [u8; 1 << (u64::BITS - EDGE_BITS)];

/// Adds keys to a [`Distinct`].
pub(super) type Sifter = fn(&mut Distinct, keys: &[u64], &Weights);

pub(super) fn portable(distinct: &mut Distinct, keys: &[u64], weights: &Weights) {
    distinct.insert(keys, weights, |line, key| {
        let had_it = line.0.iter().fold(false, |had_it, &other| had_it | (other == key));
        line.push_front(key);
        had_it
    });
}

impl Line {
    #[inline(always)]
    pub fn push_front(&mut self, key: u64) {
        self.0.copy_within(..LINE_KEYS - 1, 1);
        self.0[0] = key;
    }
}

pub(super) struct Distinct {
    /// No key is zero, since its edges differ, so zero marks an empty place.
    lines: Pages<Line>,
    in_use: usize,
    spilled: Vec<u64>,
    weight: u64,
}

impl Distinct {
    /// For buckets of up to so many keys.
    pub fn new(keys: usize) -> Result<Self, Halt> {
        let lines = Pages::new(keys / KEYS_PER_LINE + 1)?;
        Ok(Self { lines, in_use: 0, spilled: vec![], weight: 0 })
    }

    pub fn capacity(&self) -> usize {
        (self.lines.len() - 1) * KEYS_PER_LINE
    }

    /// Starts on a bucket of so many keys.
    pub fn begin(&mut self, keys: usize) {
        self.in_use = keys / KEYS_PER_LINE + 1;
        bytemuck::fill_zeroes(&mut self.lines[..self.in_use]);
        self.spilled.clear();
        self.weight = 0;
    }

    /// `offer` puts a key at the front of a line that has room, and says whether the line had it
    /// already. A repeat goes in too, so that the store need not wait for the comparison.
    #[inline(always)]
    pub fn insert(
        &mut self,
        keys: &[u64],
        weights: &Weights,
        offer: impl Fn(&mut Line, u64) -> bool,
    ) {
        let lines = &mut self.lines[..self.in_use];
        let mut weight = 0;
        for &key in keys {
            let line = &mut lines[place_among(lines.len(), key.wrapping_mul(SCRAMBLER))];
            if line.0[LINE_KEYS - 1] != 0 {
                spill(line, key, &mut self.spilled);
            } else if !offer(line, key) {
                weight += weight_of(key, weights);
            }
        }
        self.weight += weight;
    }

    /// The weight of the bucket's distinct keys.
    pub fn finish(&mut self, weights: &Weights) -> u64 {
        // A full line never changes, so a spilled key can only equal other spilled keys.
        self.spilled.sort_unstable();
        self.spilled.dedup();
        self.weight + self.spilled.iter().map(|&key| weight_of(key, weights)).sum::<u64>()
    }
}

#[cold]
fn spill(full: &Line, key: u64, spilled: &mut Vec<u64>) {
    spilled.extend((!full.0.contains(&key)).then_some(key));
}

/// One of `places`, by the leading bits of `hash`.
#[inline(always)]
pub(super) fn place_among(places: usize, hash: u64) -> usize {
    ((u128::from(hash) * places as u128) >> u64::BITS) as usize
}

#[inline(always)]
fn weight_of(key: u64, weights: &Weights) -> u64 {
    weights[(key >> EDGE_BITS) as usize].into()
}
