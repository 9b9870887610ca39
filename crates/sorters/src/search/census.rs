//! Takes the tally of a count, leaf by leaf.

use cardinal_core::{Stop, Stopped};

use super::chains::{Chains, Grove};
use super::decks::Decks;
use super::histogram::Histogram;
use super::leaf::Leaves;
use super::sieve;
use super::tally::{Found, Survivors};

/// One unit's findings so far.
pub(super) struct Census<'a> {
    decks: &'a Decks,
    stop: &'a Stop,
    leaves: Leaves<'a>,
    histogram: bool,
    trees: Option<Histogram>,
    pub found: Found,
}

impl<'a> Census<'a> {
    pub fn new(decks: &'a Decks, histogram: bool, stop: &'a Stop) -> Self {
        let found = Found {
            by_deck: vec![Survivors::default(); 1 + decks.larger.len()],
            ..Found::default()
        };
        let trees = (histogram && decks.sorters_are_trees()).then(Histogram::default);
        Self { decks, stop, leaves: Leaves::new(decks, stop), histogram, trees, found }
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
            if let Some(trees) = &mut self.trees {
                trees.take(&self.decks.base, chains.choices());
            } else if self.histogram && self.decks.larger.len() < 2 {
                let sorters = self.leaves.sorters(chains)?;
                self.measure_each(sorters)?;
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
        let sorters = sieve.policies(views).take_while(|_| self.histogram).collect();
        sieve.clear();
        self.measure_each(sorters)
    }

    /// Plays every sorter, even where spanning trees would do.
    pub fn forgo_trees(&mut self) {
        self.trees = None;
    }

    pub fn finish(mut self) -> Result<Found, Stopped> {
        self.sift()?;
        if let Some(trees) = self.trees.take() {
            if let Some(choices) = trees.slowest_leaf() {
                let sorters = self.leaves.sorters(&Grove::of(
                    &self.decks.views,
                    &self.decks.base,
                    choices,
                ))?;
                self.measure_each(sorters)?;
            }
            (self.found.by_worst, self.found.by_total) = trees.counts();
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
        self.leaves.complete(chains, false)?;
        let mut failing = vec![];
        if deck > 0 {
            failing = std::mem::take(&mut self.leaves.kept);
            self.leaves.complete(chains, true)?;
            self.leaves.kept.sort_unstable();
            failing.retain(|completion| self.leaves.kept.binary_search(completion).is_err());
        }
        let [survivor, casualty] = [&self.leaves.kept, &failing].map(|completions| {
            completions.iter().min().map(|first| self.leaves.policy(chains, first))
        });
        let Survivors { sample, casualties, .. } = &mut self.found.by_deck[deck];
        sample.offer(survivor);
        casualties.offer(casualty);
        Ok(())
    }

    /// Plays each sorter, to count it by its moves and to find the slowest.
    fn measure_each(&mut self, sorters: Vec<Vec<u8>>) -> Result<(), Stopped> {
        for sorter in sorters {
            let moves = self.leaves.measure(&sorter)?;
            *self.found.by_worst.entry(moves.worst.into()).or_default() += 1;
            *self.found.by_total.entry(moves.total).or_default() += 1;
            self.found.slowest =
                self.found.slowest.take().max(Some((moves.worst, moves.total, sorter)));
        }
        Ok(())
    }
}
