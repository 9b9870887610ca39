//! Takes the tally of a count, leaf by leaf.

use std::collections::BTreeSet;

use cardinal_core::{Stop, Stopped};

use super::chains::Chains;
use super::decks::Decks;
use super::leaf::Leaves;
use super::sieve;
use super::tally::{Found, Survivors};

/// One unit's findings so far.
pub(super) struct Census<'a> {
    decks: &'a Decks,
    stop: &'a Stop,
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
        Self { decks, stop, leaves: Leaves::new(decks, stop), histogram, found }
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
                self.take_next(chains, count as usize)?;
            }
            if self.histogram.is_some() && self.decks.larger.len() < 2 {
                self.take_moves(chains)?;
            }
        }
        Ok(count.into())
    }

    /// Puts the policies that wait in the sieve through the decks after the first larger one.
    pub fn sift(&mut self) -> Result<(), Stopped> {
        let (Decks { views, larger, .. }, sieve) = (self.decks, &mut self.leaves.sieve);
        for (deck, survivors) in larger.iter().zip(&mut self.found.by_deck[1..]).skip(1) {
            if sieve.len() > 0 {
                survivors.casualties.offer(sieve.sift(views, deck, self.stop)?);
                survivors.sample.offer(sieve.policies(views).next());
                survivors.count += sieve.len() as u128;
            }
        }
        let sorters = sieve.policies(views).take_while(|_| self.histogram.is_some()).collect();
        sieve.clear();
        self.measure_each(sorters, true)
    }

    pub fn finish(mut self) -> Result<Found, Stopped> {
        self.sift()?;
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
        Ok(self.found)
    }

    fn take_next(&mut self, chains: &impl Chains, before: usize) -> Result<(), Stopped> {
        self.leaves.complete(chains, true)?;
        let (after, Survivors { count, sample, casualties }) =
            (self.leaves.kept.len(), &mut self.found.by_deck[1]);
        *count += after as u128;
        if after > 0 && self.decks.larger.len() > 1 {
            self.leaves.pour(chains);
        }
        if after > 0 && sample.is_empty() || after < before && casualties.is_empty() {
            self.take_examples(chains, 1)?;
        }
        if self.leaves.sieve.len() >= sieve::CAPACITY { self.sift() } else { Ok(()) }
    }

    /// Fills the empty samples of the base (0) or of the next deck (1), if this leaf can.
    #[cold]
    fn take_examples(&mut self, chains: &impl Chains, deck: usize) -> Result<(), Stopped> {
        let mut sorting = |with_next| {
            self.leaves.complete(chains, with_next)?;
            Ok(self.leaves.kept.iter().copied().collect::<BTreeSet<_>>())
        };
        let (before, after) = (sorting(false)?, sorting(deck > 0)?);
        let Survivors { sample, casualties, .. } = &mut self.found.by_deck[deck];
        sample.offer(after.first().map(|example| self.leaves.policy(chains, example)));
        casualties.offer(
            before.difference(&after).next().map(|example| self.leaves.policy(chains, example)),
        );
        Ok(())
    }

    fn take_moves(&mut self, chains: &impl Chains) -> Result<(), Stopped> {
        let as_trees = self.histogram.as_mut().filter(|_| self.decks.sorters_are_trees());
        let counted = as_trees.is_some();
        if let Some(Histogram { by_worst, by_total }) = as_trees {
            let mut slowest = 0;
            self.leaves.trees(chains).each(&mut |worst, total| {
                by_worst[usize::from(worst)] += 1;
                by_total[usize::from(total)] += 1;
                slowest = slowest.max(u32::from(worst) << 16 | u32::from(total));
            });
            let known = self.found.slowest.as_ref().map(|&(worst, total, _)| (worst, total));
            if Some((slowest >> 16, u64::from(slowest as u16))) <= known {
                return Ok(());
            }
        }
        let sorters = self.leaves.sorters(chains)?;
        self.measure_each(sorters, !counted)
    }

    /// Plays each sorter, to find the slowest and perhaps to count them all.
    fn measure_each(&mut self, sorters: Vec<Vec<u8>>, count: bool) -> Result<(), Stopped> {
        for sorter in sorters {
            let moves = self.leaves.measure(&sorter)?;
            if count {
                *self.found.by_worst.entry(moves.worst.into()).or_default() += 1;
                *self.found.by_total.entry(moves.total).or_default() += 1;
            }
            self.found.slowest =
                self.found.slowest.take().max(Some((moves.worst, moves.total, sorter)));
        }
        Ok(())
    }
}
