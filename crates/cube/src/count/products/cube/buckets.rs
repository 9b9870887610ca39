//! Deals keys by a hash into buckets that are small enough to be sifted in cache.
//!
//! Some corner states are thousands of times as common as others, so the number of keys is not known
//! in advance, and a bucket is a chain of chunks from one pool.

use super::distinct::place_among;
use crate::count::pages::{Halt, Pages};
use crate::count::vector::prefetch;

/// Keys in a chunk.
pub(super) const CHUNK: usize = 256;
const NO_CHUNK: u32 = u32::MAX;
const SCRAMBLER: u64 = 0x9E37_79B9_7F4A_7C15;
/// Keys in a cache line.
const LINE: usize = 8;

/// The pool has no chunk left.
pub(super) struct Full;

pub(super) struct Buckets {
    pool: Pages<u64>,
    /// Where each bucket's next key goes.
    cursors: Vec<u32>,
    /// For each chunk in use, the one that its bucket filled before.
    earlier: Vec<u32>,
}

impl Buckets {
    /// With room for about `keys`, which are fewer than 2³².
    pub fn new(keys: usize) -> Result<Self, Halt> {
        Ok(Self {
            pool: Pages::new(keys.next_multiple_of(CHUNK))?,
            cursors: vec![],
            earlier: vec![],
        })
    }

    pub fn capacity(&self) -> usize {
        self.pool.len()
    }

    /// Starts afresh with so many buckets, each with a chunk.
    pub fn reset(&mut self, buckets: usize) {
        self.cursors.clear();
        self.cursors.extend((0..buckets).map(|bucket| (bucket * CHUNK) as u32));
        self.earlier.clear();
        self.earlier.resize(buckets, NO_CHUNK);
    }

    pub fn deal(&mut self, keys: &[u64]) -> Result<(), Full> {
        let pool = &mut self.pool[..];
        let cursors = &mut self.cursors[..];
        for &key in keys {
            let bucket = place_among(cursors.len(), key.wrapping_mul(SCRAMBLER));
            let mut cursor = cursors[bucket] as usize;
            pool[cursor] = key;
            prefetch(pool.as_ptr().wrapping_add(cursor + LINE));
            cursor += 1;
            if cursor.is_multiple_of(CHUNK) {
                cursor = next_chunk(&mut self.earlier, cursor / CHUNK - 1, pool.len())?;
            }
            cursors[bucket] = cursor as u32;
        }
        Ok(())
    }

    /// The keys of one bucket, a chunk at a time.
    pub fn contents(&self, bucket: usize) -> impl Iterator<Item = &[u64]> {
        let pool = &self.pool[..];
        let earlier = |&end: &usize| {
            let chunk = self.earlier[end / CHUNK];
            (chunk != NO_CHUNK).then(|| chunk as usize * CHUNK)
        };
        let cursor = self.cursors[bucket] as usize;
        let full =
            std::iter::successors(earlier(&cursor), earlier).map(|start| &pool[start..][..CHUNK]);
        std::iter::once(&pool[cursor - cursor % CHUNK..cursor]).chain(full)
    }
}

#[cold]
fn next_chunk(earlier: &mut Vec<u32>, filled: usize, capacity: usize) -> Result<usize, Full> {
    let start = earlier.len() * CHUNK;
    earlier.push(filled as u32);
    if start < capacity { Ok(start) } else { Err(Full) }
}
