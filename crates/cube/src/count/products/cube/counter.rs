//! One worker's count of the positions with some corner states, within its memory.
//!
//! A pass makes the products, deals them into buckets and sifts each bucket. Keys that do not fit
//! the pool are shared out among several passes by a hash.

use std::ops::Range;

use cardinal_core::{Stop, Stopped};

use super::buckets::{Buckets, CHUNK, Full};
use super::classes::Class;
use super::distinct::{self, Distinct, Weights};
use super::factors::Factors;
use super::kernel::{Filter, OVERRUN, Run};
use super::vector::Loops;
use crate::count::pages::Halt;
use crate::count::vector::prefetch;

/// The least that a worker can do with.
pub(super) const LEAST_MEMORY: u64 = 8 << 20;
/// Huge pages round two tables up, and the small lists take a little.
const OVERHEAD_BYTES: u64 = 5 << 20;
/// The pool has room for so many usual sweeps, since common corner states have more products.
const SWEEPS_IN_POOL: f64 = 16.0;
const LEAST_USEFUL_KEYS: f64 = 1e7;
/// A cursor has 32 bits.
const MOST_KEYS: f64 = 4e9;

/// Products are made about this many at a time, so that they are dealt from the first-level cache.
const BATCH: usize = 1024;
/// The size of bucket to aim for, whose table nearly fits the first-level cache.
const BUCKET_KEYS: f64 = 2000.0;
/// More places than this are written slower than larger buckets are sifted.
const MOST_BUCKETS: usize = 2048;
/// The longest bucket may be this many times smaller than the pool.
const POOL_PER_BUCKET: usize = 32;
/// A pass is planned to fill this share of the pool.
const PLANNED_FILL: f64 = 0.8;

/// What stays the same through a unit.
pub(super) struct Task<'a> {
    pub factors: &'a Factors,
    pub class: &'a Class,
    pub loops: Loops,
    /// About how many products have any one twist.
    pub products_per_twist: f64,
    pub stop: &'a Stop,
}

/// Why a pass was given up.
enum Abandoned {
    /// After this share of the heads.
    Overflow(f32),
    Stopped,
}

/// A worker's buffers.
pub struct Counter {
    buckets: Buckets,
    distinct: Distinct,
    partners: Vec<u16>,
    weights: Box<Weights>,
    runs: Vec<Run>,
    keys: Vec<u64>,
}

/// How many keys the pool of a worker with `memory` bytes can hold.
pub(super) fn pool_keys(memory: u64) -> f64 {
    let bytes_per_key =
        size_of::<u64>() as f64 + distinct::BYTES_PER_KEY as f64 / POOL_PER_BUCKET as f64;
    // The chains of chunks take a little more.
    ((memory.max(LEAST_MEMORY) - OVERHEAD_BYTES) as f64 / (1.01 * bytes_per_key)).min(MOST_KEYS)
}

/// How many passes a sweep with so many keys is planned to take.
pub(super) fn passes(keys: f64, pool_keys: f64) -> f64 {
    (keys / (PLANNED_FILL * pool_keys)).ceil().max(1.0)
}

impl Counter {
    /// For sweeps of about so many products.
    pub(super) fn new(memory: u64, sweep_products: f64) -> Result<Self, Halt> {
        let useful = LEAST_USEFUL_KEYS.max(SWEEPS_IN_POOL * sweep_products);
        let keys = pool_keys(memory).min(useful) as usize;
        Ok(Self {
            buckets: Buckets::new(keys)?,
            distinct: Distinct::new(keys / POOL_PER_BUCKET)?,
            partners: vec![],
            weights: Box::new([0; _]),
            runs: vec![Run::default(); BATCH + 1],
            keys: vec![0; 2 * BATCH + OVERRUN],
        })
    }

    /// The distinct products with a twist in `twists`, times the corner states that each stands for.
    pub(super) fn count(&mut self, task: &Task, twists: Range<usize>) -> Result<u128, Stopped> {
        self.partners = task.factors.partners(task.class);
        let weights = &task.class.twists().weights;
        self.weights[..weights.len()].copy_from_slice(weights);
        let width = task.factors.sweep_width();
        let mut positions = 0;
        for first in twists.step_by(width) {
            let standing = (first..first + width).filter(|&twist| weights[twist] > 0);
            let standing: Vec<u16> = standing.map(|twist| twist as u16).collect();
            if !standing.is_empty() {
                let keys = standing.len() as f64 * task.products_per_twist;
                let passes = passes(keys, self.buckets.capacity() as f64) as u64;
                let sweep = Sweep { twist: standing[0], filter: Filter::new(&standing), keys };
                positions += self.count_in_parts(task, &sweep, passes)?;
            }
        }
        Ok(positions * u128::from(task.class.size))
    }

    fn count_in_parts(&mut self, task: &Task, sweep: &Sweep, parts: u64) -> Result<u128, Stopped> {
        let mut positions = 0;
        for part in sweep.parts(parts) {
            positions += match self.pass(task, &part) {
                Ok(positions) => positions,
                Err(Abandoned::Stopped) => return Err(Stopped),
                Err(Abandoned::Overflow(share)) => {
                    assert!(
                        part.filter.more_hashes > 0,
                        "no position is made so often that it fills a bucket"
                    );
                    let keys = self.buckets.capacity() as f64 / f64::from(share);
                    let parts = passes(keys, self.buckets.capacity() as f64).clamp(2.0, 16.0);
                    self.count_in_parts(task, &Sweep { keys, ..part }, parts as u64)?
                }
            };
        }
        Ok(positions)
    }

    fn pass(&mut self, task: &Task, sweep: &Sweep) -> Result<u128, Abandoned> {
        let most = MOST_BUCKETS.min(self.buckets.capacity() / (4 * CHUNK));
        let buckets = ((sweep.keys / BUCKET_KEYS) as usize).max(2 * POOL_PER_BUCKET).min(most);
        self.buckets.reset(buckets);
        self.fill_buckets(task, sweep)?;
        let weights = &self.weights;
        let mut positions = 0;
        for bucket in 0..buckets {
            task.stop.check().map_err(|Stopped| Abandoned::Stopped)?;
            let length = self.buckets.contents(bucket).map(<[u64]>::len).sum();
            if length > self.distinct.capacity() {
                return Err(Abandoned::Overflow(1.0));
            }
            self.distinct.begin(length);
            let mut chunks = self.buckets.contents(bucket).peekable();
            while let Some(keys) = chunks.next() {
                // Chunks lie all over the pool, where the processor cannot foresee the next.
                chunks
                    .peek()
                    .iter()
                    .flat_map(|next| next.iter().step_by(8))
                    .for_each(|key| prefetch(key));
                (task.loops.sift)(&mut self.distinct, keys, weights);
            }
            positions += u128::from(self.distinct.finish(weights));
        }
        Ok(positions)
    }

    fn fill_buckets(&mut self, task: &Task, sweep: &Sweep) -> Result<(), Abandoned> {
        let Self { buckets, partners, runs, keys, .. } = self;
        let operands = task.factors.operands();
        let mut flush = |runs: &[Run], share: f32| {
            task.stop.check().map_err(|Stopped| Abandoned::Stopped)?;
            let kept = (task.loops.multiply)(operands, runs, &sweep.filter, keys);
            buckets.deal(&keys[..kept]).map_err(|Full| Abandoned::Overflow(share))
        };
        // Runs wait in a batch while their tails arrive from memory.
        let mut waiting = 0;
        let mut products = 0;
        task.factors.sweep(task.class, partners, sweep.twist, |mut run, share| {
            loop {
                let length = run.length.min(BATCH as u32);
                // Written even if it is empty, since a branch here would often be guessed wrongly.
                runs[waiting] = Run { length, ..run };
                waiting += usize::from(length > 0);
                products += length as usize;
                if products < BATCH {
                    return Ok(());
                }
                flush(&runs[..waiting], share)?;
                waiting = 0;
                products = 0;
                run.first_tail += length;
                run.length -= length;
            }
        })?;
        flush(&runs[..waiting], 1.0)
    }
}

/// The wanted keys among the products whose twists begin alike.
struct Sweep {
    /// One of the twists.
    twist: u16,
    filter: Filter,
    /// About how many they are.
    keys: f64,
}

impl Sweep {
    /// At most so many sweeps, which share this one's hashes.
    fn parts(&self, parts: u64) -> impl Iterator<Item = Self> {
        let Filter { first_hash, more_hashes, .. } = self.filter;
        let last_hash = first_hash + more_hashes;
        let more = more_hashes / parts;
        let next = move |&first: &u64| {
            first.checked_add(more)?.checked_add(1).filter(|&next| next <= last_hash)
        };
        std::iter::successors(Some(first_hash), next).map(move |first_hash| {
            let more_hashes = more.min(last_hash - first_hash);
            let filter = Filter { first_hash, more_hashes, ..self.filter };
            Self { twist: self.twist, filter, keys: self.keys / parts as f64 }
        })
    }
}
