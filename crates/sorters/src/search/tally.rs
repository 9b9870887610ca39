//! What units of a count find.

use std::collections::{BTreeMap, BTreeSet};

use cardinal_core::Tally;
use serde::{Deserialize, Serialize};

/// How many policies a sample keeps.
const SAMPLE: usize = 8;

/// Counts, with mirror images included, and examples.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Found {
    /// The base, and then each larger deck.
    pub(super) by_deck: Vec<Survivors>,
    pub(super) pruned: [u128; 4],
    pub(super) nodes: u64,
    pub(super) by_worst: BTreeMap<u64, u128>,
    pub(super) by_total: BTreeMap<u64, u128>,
    /// The sorter with the greatest worst case, and of those the greatest total.
    pub(super) slowest: Option<(u32, u64, Vec<u8>)>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Survivors {
    pub count: u128,
    pub sample: Sample,
    /// Policies that sort the decks before this one, and not this one.
    pub casualties: Sample,
}

/// Each unit offers one policy, and those with the least hashes stay, in whatever order units end.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Sample(BTreeSet<(u64, Vec<u8>)>);

impl Sample {
    /// Takes `policy` if it is the unit's first.
    pub fn offer(&mut self, policy: Option<Vec<u8>>) {
        let mix = |hash: u64, &choice: &u8| {
            (hash ^ hash >> 31 ^ u64::from(choice)).wrapping_mul(0x9E37_79B9_7F4A_7C15)
        };
        self.0.extend(
            policy.filter(|_| self.0.is_empty()).map(|policy| (policy.iter().fold(1, mix), policy)),
        );
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn policies(&self) -> impl Iterator<Item = &[u8]> {
        self.0.iter().map(|(_, policy)| &policy[..])
    }

    fn merge(&mut self, other: &Self) {
        self.0 = self.0.union(&other.0).take(SAMPLE).cloned().collect();
    }
}

impl Found {
    /// Counts each policy for its mirror image too.
    pub(super) fn doubled(mut self) -> Self {
        let counts =
            self.by_deck.iter_mut().map(|survivors| &mut survivors.count).chain(&mut self.pruned);
        counts
            .chain(self.by_worst.values_mut())
            .chain(self.by_total.values_mut())
            .for_each(|count| count.merge(&count.clone()));
        self
    }

    /// What any correct search finds in a unit, however it branches and prunes.
    pub(super) fn counts(&self) -> impl PartialEq {
        (
            self.by_deck.iter().map(|survivors| survivors.count).collect::<Vec<_>>(),
            &self.by_worst,
            &self.by_total,
        )
    }
}

impl Tally for Found {
    fn merge(&mut self, other: &Self) {
        self.by_deck.resize(self.by_deck.len().max(other.by_deck.len()), Survivors::default());
        for (ours, theirs) in self.by_deck.iter_mut().zip(&other.by_deck) {
            ours.count.merge(&theirs.count);
            ours.sample.merge(&theirs.sample);
            ours.casualties.merge(&theirs.casualties);
        }
        self.pruned.iter_mut().zip(&other.pruned).for_each(|(ours, theirs)| ours.merge(theirs));
        self.nodes += other.nodes;
        for (ours, theirs) in
            [(&mut self.by_worst, &other.by_worst), (&mut self.by_total, &other.by_total)]
        {
            theirs.iter().for_each(|(&moves, count)| ours.entry(moves).or_default().merge(count));
        }
        self.slowest = self.slowest.take().max(other.slowest.clone());
    }
}
