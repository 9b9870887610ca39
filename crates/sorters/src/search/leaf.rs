//! What can be asked of a partial policy that has only its tail open.

use cardinal_core::{Stop, Stopped};

use super::chains::Chains;
use super::decks::Decks;
use super::follower::{Follower, Moves};
use super::kirchhoff;
use super::lanes::{Batch, Completion, Conflicts, Domains, Shrunk};
use super::sieve::Sieve;
use super::views::MOST_CHOICES;

/// One worker's buffers.
pub(super) struct Leaves<'a> {
    decks: &'a Decks,
    stop: &'a Stop,
    by_determinant: bool,
    base: Shrunk,
    /// The first of the larger decks.
    next: (Follower, Shrunk),
    /// Always follows the largest deck.
    follower: Follower,
    /// What the last call of [`Leaves::complete`] found.
    pub kept: Vec<Completion>,
    pub sieve: Sieve,
}

impl<'a> Leaves<'a> {
    pub fn new(decks: &'a Decks, stop: &'a Stop) -> Self {
        let (base, next, follower, kept, sieve) = Default::default();
        let by_determinant = kirchhoff::applies(&decks.views, &decks.base);
        Self { decks, stop, by_determinant, base, next, follower, kept, sieve }
    }

    /// How many completions sort the base.
    #[inline]
    pub fn count(&mut self, chains: &impl Chains) -> Result<u32, Stopped> {
        if self.by_determinant {
            return Ok(kirchhoff::spanning_trees(chains, &self.decks.base));
        }
        let mut count = 0;
        self.each_batch(chains, false, |batch| count += batch.lanes.count_ones())?;
        Ok(count)
    }

    /// Keeps the completions that sort the base, and `with_next` the first larger deck too.
    pub fn complete(&mut self, chains: &impl Chains, with_next: bool) -> Result<(), Stopped> {
        let mut kept = std::mem::take(&mut self.kept);
        kept.clear();
        self.each_batch(chains, with_next, |batch| kept.extend(batch.completions()))?;
        self.kept = kept;
        Ok(())
    }

    /// Puts the kept completions in the sieve.
    pub fn pour(&mut self, chains: &impl Chains) {
        let head = &chains.choices()[..self.decks.views.branching];
        self.sieve.extend(head, self.kept.iter().map(|tail| &tail[..]));
    }

    /// The policies that sort every deck, in order.
    pub fn sorters(&mut self, chains: &impl Chains) -> Result<Vec<Vec<u8>>, Stopped> {
        let Decks { views, larger, .. } = self.decks;
        self.complete(chains, !larger.is_empty())?;
        self.kept.sort_unstable();
        if larger.len() < 2 {
            return Ok(self
                .kept
                .iter()
                .map(|completion| self.policy(chains, completion))
                .collect());
        }
        self.sieve.clear();
        self.pour(chains);
        larger[1..]
            .iter()
            .try_for_each(|deck| self.sieve.sift(views, deck, self.stop).map(drop))?;
        Ok(self.sieve.policies(views).collect())
    }

    /// The whole policy that `completion` makes of `chains`.
    pub fn policy(&self, chains: &impl Chains, completion: &Completion) -> Vec<u8> {
        let views = &self.decks.views;
        chains.choices()[..views.branching]
            .iter()
            .chain(completion)
            .take(views.len())
            .copied()
            .collect()
    }

    /// What a sorter takes on the largest deck.
    pub fn measure(&mut self, sorter: &[u8]) -> Result<Moves, Stopped> {
        self.stop.check()?;
        Ok(self
            .follower
            .measure(self.decks.largest(), sorter, Moves::ANY)
            .expect("a sorter sorts the largest deck"))
    }

    /// Shows `visit` the base's sorters, or only those that sort the next deck too. That deck rules
    /// out so many single moves that the completions left are few enough to try them all.
    fn each_batch(
        &mut self,
        chains: &impl Chains,
        with_next: bool,
        mut visit: impl FnMut(&Batch),
    ) -> Result<(), Stopped> {
        let Some(domains) = self.load(chains, with_next) else { return Ok(()) };
        let mut conflicts = Conflicts::default();
        self.base.note_conflicts(&self.decks.base, domains, &mut conflicts);
        if with_next {
            self.next.1.note_conflicts(&self.decks.larger[0], domains, &mut conflicts);
        }
        Batch::each_within(domains, &conflicts, &mut |mut batch| {
            for shrunk in [&mut self.base].into_iter().chain(with_next.then_some(&mut self.next.1))
            {
                if batch.lanes != 0 && self.stop.check().is_ok() {
                    shrunk.keep_sorters(&mut batch);
                }
            }
            if batch.lanes != 0 {
                visit(&batch);
            }
        });
        self.stop.check()
    }

    /// Shrinks the decks to their tails, and returns the choices that fail by no single move.
    fn load(&mut self, chains: &impl Chains, with_next: bool) -> Option<Domains> {
        let (Decks { views, base, larger, .. }, (follower, shrunk)) = (self.decks, &mut self.next);
        let next = larger.first().filter(|_| with_next);
        // First, because it is where most leaves end.
        next.map_or(Some(()), |deck| {
            follower.follow(deck, chains.choices(), deck.start(views.branching))
        })?;
        let all = std::array::from_fn(|view| {
            if views.branching + view < views.len() { (1 << MOST_CHOICES) - 1 } else { 1 }
        });
        let domains = self.base.load(views, base, all, |state| chains.root(state))?;
        next.map_or(Some(domains), |deck| {
            shrunk.load(views, deck, domains, |state| follower.ends[state].0 as usize)
        })
    }
}
