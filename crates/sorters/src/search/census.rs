//! Takes the tally of a count, leaf by leaf.

use cardinal_core::{Stop, Stopped};

use super::chains::Chains;
use super::decks::Decks;
use super::leaf::Leaves;
use super::tally::{Found, Sample, Survivors};

/// One unit's findings so far.
pub(super) struct Census<'a> {
    decks: &'a Decks,
    leaves: Leaves<'a>,
    histogram: Option<Histogram>,
    pub found: Found,
}

/// Plain arrays, for the billions of sorters that are listed as spanning trees.
struct Histogram {
    by_worst: Box<[u64; 1 << 8]>,
    by_total: Box<[u64; 1 << 16]>,
}

impl<'a> Census<'a> {
    pub fn new(decks: &'a Decks, histogram: bool, stop: &'a Stop) -> Self {
        let found = Found {
            by_deck: vec![Survivors::default(); 1 + decks.larger.len()],
            ..Found::default()
        };
        let histogram =
            histogram.then(|| Histogram { by_worst: Box::new([0; _]), by_total: Box::new([0; _]) });
        Self { decks, leaves: Leaves::new(decks, stop), histogram, found }
    }

    /// Returns how many completions sort the base.
    #[inline]
    pub fn take(&mut self, chains: &impl Chains) -> Result<u128, Stopped> {
        let count = self.leaves.count(chains)?;
        if count > 0 {
            self.found.by_deck[0].count += u128::from(count);
            if self.found.by_deck[0].sample.is_empty() {
                self.take_examples(chains, 0)?;
            }
            if !self.decks.larger.is_empty() {
                self.take_larger(chains, count as usize)?;
            }
            if self.histogram.is_some() {
                self.take_moves(chains)?;
            }
        }
        Ok(count.into())
    }

    pub fn finish(mut self) -> Found {
        if let Some(Histogram { by_worst, by_total }) = &self.histogram {
            for (map, counts) in [
                (&mut self.found.by_worst, &by_worst[..]),
                (&mut self.found.by_total, &by_total[..]),
            ] {
                map.extend(
                    (0..)
                        .zip(counts)
                        .filter(|(_, count)| **count > 0)
                        .map(|(moves, &count)| (moves, count.into())),
                );
            }
        }
        self.found
    }

    fn take_larger(&mut self, chains: &impl Chains, mut before: usize) -> Result<(), Stopped> {
        let (by_deck, mut wanted) = (&mut self.found.by_deck, vec![]);
        self.leaves.sift(chains, self.decks.larger.len(), |deck, after| {
            let Survivors { count, sample, casualties } = &mut by_deck[deck + 1];
            *count += after as u128;
            if after > 0 && sample.is_empty() || after < before && casualties.is_empty() {
                wanted.push(deck + 1);
            }
            before = after;
        })?;
        wanted.into_iter().try_for_each(|deck| self.take_examples(chains, deck))
    }

    /// Fills the empty samples of `by_deck[deck]`, if this leaf can.
    #[cold]
    fn take_examples(&mut self, chains: &impl Chains, deck: usize) -> Result<(), Stopped> {
        let mut sorting = |decks| {
            self.leaves.sift(chains, decks, |_, _| {})?;
            Ok(self.leaves.kept.iter().copied().collect::<std::collections::BTreeSet<_>>())
        };
        let (before, after) = (sorting(deck.saturating_sub(1))?, sorting(deck)?);
        let Survivors { sample, casualties, .. } = &mut self.found.by_deck[deck];
        for (sample, example) in
            [(sample, after.first()), (casualties, before.difference(&after).next())]
        {
            if let Some(example) = example.filter(|_| sample.is_empty()) {
                *sample = Sample::of(self.leaves.policy(chains, example));
            }
        }
        Ok(())
    }

    fn take_moves(&mut self, chains: &impl Chains) -> Result<(), Stopped> {
        let as_trees = self.histogram.as_mut().filter(|_| self.decks.sorters_are_trees());
        let Some(Histogram { by_worst, by_total }) = as_trees else {
            return self.measure_each(chains, true);
        };
        let mut slowest = 0;
        self.leaves.trees(chains).each(&mut |worst, total, weight| {
            by_worst[usize::from(worst)] += u64::from(weight);
            by_total[usize::from(total)] += u64::from(weight);
            slowest = slowest.max(weight * (u32::from(worst) << 16 | u32::from(total)));
        });
        let known = self.found.slowest.as_ref().map(|&(worst, total, _)| (worst, total));
        if Some((slowest >> 16, u64::from(slowest as u16))) > known {
            self.measure_each(chains, false)
        } else {
            Ok(())
        }
    }

    /// Plays each sorter of the leaf, to find the slowest and perhaps to count them all.
    fn measure_each(&mut self, chains: &impl Chains, counted: bool) -> Result<(), Stopped> {
        self.leaves.list(chains)?;
        for index in 0..self.leaves.kept.len() {
            let sorter = self.leaves.policy(chains, &self.leaves.kept[index]);
            let moves = self.leaves.measure(&sorter)?;
            if counted {
                *self.found.by_worst.entry(moves.worst.into()).or_default() += 1;
                *self.found.by_total.entry(moves.total).or_default() += 1;
            }
            self.found.slowest =
                self.found.slowest.take().max(Some((moves.worst, moves.total, sorter)));
        }
        Ok(())
    }
}
