//! Counts billions of sorters by their moves, in plain arrays.

use std::collections::BTreeMap;

use super::deck::Deck;
use super::trees::Trees;

/// No game on a deck of 64 states is longer, and their lengths sum to at most 64 · 63 / 2.
const WORSTS: usize = 64;
const TOTALS: usize = 2048;

type Counts = BTreeMap<u64, u128>;

pub(super) struct Histogram {
    by_worst: [u64; WORSTS],
    by_total: Box<[u64; TOTALS]>,
    /// The greatest worst case and then total, and the last leaf that has it.
    slowest: Option<((u32, u32), Vec<u8>)>,
}

impl Default for Histogram {
    fn default() -> Self {
        Self { by_worst: [0; _], by_total: Box::new([0; _]), slowest: None }
    }
}

impl Histogram {
    /// Adds the sorters of a leaf.
    pub fn take(&mut self, deck: &Deck, choices: &[u8]) {
        let (trees, Self { by_worst, by_total, slowest }) = (Trees::new(deck, choices), self);
        let record = slowest.as_ref().map_or(0, |((worst, _), _)| *worst as usize);
        let as_slow: u64 = by_worst[record..].iter().sum();
        trees.each(|worst, total| {
            by_worst[worst as usize % WORSTS] += 1;
            by_total[total as usize % TOTALS] += 1;
        });
        // Few leaves come near the record, so only those are looked at again.
        if by_worst[record..].iter().sum::<u64>() > as_slow {
            let mut most = (0, 0);
            trees.each(|worst, total| most = most.max((worst, total)));
            *slowest = slowest.take().max(Some((most, choices.to_vec())));
        }
    }

    pub fn slowest_leaf(&self) -> Option<&[u8]> {
        self.slowest.as_ref().map(|(_, choices)| &choices[..])
    }

    /// By worst case, and by total.
    pub fn counts(&self) -> (Counts, Counts) {
        let used = |counts: &[u64]| {
            (0..)
                .zip(counts)
                .filter(|(_, count)| **count > 0)
                .map(|(moves, &count)| (moves, count.into()))
                .collect()
        };
        (used(&self.by_worst), used(&self.by_total[..]))
    }
}
