//! A hash table that all threads fill at once, with linear probing.
//!
//! It holds no positions, but *recipes* from which they can be made again, each with some bits of its
//! hash. So it only finds a rival that may be equal, and the caller compares the two.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use zerocopy::FromBytes;

use crate::count::vector::prefetch;

/// The share of the places that is meant to be filled.
pub(super) const LOAD: f64 = 0.7;
/// A longer search shows that the table is nearly full.
const LONGEST_PROBE: usize = 1000;

/// Why a pass was given up.
pub(super) enum Setback {
    /// More classes are new than were planned for.
    Full,
    Stopped,
}

/// One of several parts, which share the hashes out and use the same memory in turn.
pub(super) struct Table<'a> {
    places: &'a [AtomicU64],
    /// The places of the parts before this one, and of all.
    before: usize,
    all: usize,
    recipe_bits: u32,
}

/// Where the search for one position stands.
#[derive(Clone, Copy, Default)]
pub(super) struct Probe {
    place: usize,
    /// Its hash, and below that its recipe plus one.
    entry: u64,
}

impl<'a> Table<'a> {
    /// On `memory` that is all zeros, for recipes below `recipes`.
    pub fn new(memory: &'a mut [u64], part: usize, parts: usize, recipes: usize) -> Self {
        let places = <[AtomicU64]>::mut_from_bytes(bytemuck::cast_slice_mut(memory))
            .expect("the memory begins on a page");
        let recipe_bits = usize::BITS - recipes.leading_zeros();
        Self { before: part * places.len(), all: parts * places.len(), places, recipe_bits }
    }

    /// Nothing, if the hash belongs to another part.
    #[inline]
    pub fn begin(&self, hash: u64, recipe: usize) -> Option<Probe> {
        let place = ((u128::from(hash) * self.all as u128) >> u64::BITS) as usize;
        let place = place.wrapping_sub(self.before);
        prefetch(self.places.get(place)?);
        Some(Probe { place, entry: hash << self.recipe_bits | (recipe as u64 + 1) })
    }

    /// The recipe of the next rival. If there is none, the position is new, and has been entered.
    #[inline]
    pub fn next_rival(&self, probe: &mut Probe) -> Result<Option<usize>, Setback> {
        for _ in 0..LONGEST_PROBE {
            let place = &self.places[probe.place];
            probe.place = if probe.place + 1 == self.places.len() { 0 } else { probe.place + 1 };
            let mut held = place.load(Relaxed);
            if held == 0 {
                let Err(first) = place.compare_exchange(0, probe.entry, Relaxed, Relaxed) else {
                    return Ok(None);
                };
                held = first;
            }
            if (held ^ probe.entry) >> self.recipe_bits == 0 {
                return Ok(Some((held % (1 << self.recipe_bits)) as usize - 1));
            }
        }
        Err(Setback::Full)
    }
}
