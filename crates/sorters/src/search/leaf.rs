//! What can be asked of a partial policy that has only its tail open.

use cardinal_core::{Stop, Stopped};

use super::chains::Chains;
use super::decks::Decks;
use super::follower::{Follower, Moves};
use super::kirchhoff;
use super::lanes::{Batch, Completion, Domains, LANES, Shrunk};
use super::trees::Trees;
use super::views::{MOST_CHOICES, TAIL};

/// One worker's buffers.
pub(super) struct Leaves<'a> {
    decks: &'a Decks,
    stop: &'a Stop,
    by_determinant: bool,
    base: Shrunk,
    larger: Vec<(Follower, Shrunk)>,
    /// Always follows the largest deck.
    follower: Follower,
    /// The completions that are left after the last call that lists them.
    pub kept: Vec<Completion>,
    sifted: Vec<Completion>,
}

impl<'a> Leaves<'a> {
    pub fn new(decks: &'a Decks, stop: &'a Stop) -> Self {
        let larger = decks.larger.iter().map(|_| Default::default()).collect();
        let (base, follower, kept, sifted) = Default::default();
        Self {
            decks,
            stop,
            by_determinant: kirchhoff::applies(&decks.views, &decks.base),
            base,
            larger,
            follower,
            kept,
            sifted,
        }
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

    /// Keeps the completions that sort the base and the first `decks` larger ones, and tells `sorted`
    /// how many get past each of those.
    pub fn sift(
        &mut self,
        chains: &impl Chains,
        decks: usize,
        mut sorted: impl FnMut(usize, usize),
    ) -> Result<(), Stopped> {
        let mut kept = std::mem::take(&mut self.kept);
        kept.clear();
        self.each_batch(chains, decks > 0, |batch| kept.extend(batch.completions()))?;
        self.kept = kept;
        for deck in 0..decks {
            if deck > 0 && !self.kept.is_empty() {
                self.sift_by(chains.choices(), deck)?;
            }
            sorted(deck, self.kept.len());
        }
        Ok(())
    }

    /// Keeps the completions that sort every deck.
    pub fn list(&mut self, chains: &impl Chains) -> Result<(), Stopped> {
        self.sift(chains, self.larger.len(), |_, _| {})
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
            .measure(self.decks.largest(), sorter)
            .expect("a sorter sorts the largest deck"))
    }

    /// The leaf's spanning trees. Ask [`Decks::sorters_are_trees`] first.
    pub fn trees(&mut self, chains: &impl Chains) -> Trees {
        let deck = &self.decks.base;
        self.follower
            .follow(deck, chains.choices(), deck.goal() - TAIL)
            .expect("the walk left no loop");
        Trees::new(deck, &self.follower)
    }

    /// Shows `visit` the base's sorters, or only those that sort the next deck too. That deck rules
    /// out so many single moves that the completions left are few enough to try them all.
    fn each_batch(
        &mut self,
        chains: &impl Chains,
        with_next: bool,
        mut visit: impl FnMut(&Batch),
    ) -> Result<(), Stopped> {
        let Decks { views, base, .. } = self.decks;
        let all = std::array::from_fn(|view| {
            if views.branching + view < views.len() { (1 << MOST_CHOICES) - 1 } else { 1 }
        });
        let domains = self.base.load(views, base, all, |state| chains.root(state));
        let domains = if with_next {
            domains.and_then(|domains| self.load(chains.choices(), 0, domains))
        } else {
            domains
        };
        let Some(domains) = domains else { return Ok(()) };
        Batch::each_within(domains, &mut |mut batch| {
            let next = self.larger.first_mut().filter(|_| with_next).map(|(_, next)| next);
            for shrunk in [&mut self.base].into_iter().chain(next) {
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

    fn sift_by(&mut self, choices: &[u8], deck: usize) -> Result<(), Stopped> {
        let used = self.kept.iter().fold([0; TAIL], |used, completion| {
            std::array::from_fn(|view| used[view] | 1 << completion[view])
        });
        let domains = self.load(choices, deck, used).unwrap_or_default();
        self.kept.retain(|completion| {
            completion.iter().zip(domains).all(|(choice, domain)| domain >> choice & 1 == 1)
        });
        self.sifted.clear();
        for completions in self.kept.chunks(LANES) {
            self.stop.check()?;
            let mut batch = Batch::of(completions);
            self.larger[deck].1.keep_sorters(&mut batch);
            self.sifted.extend(
                completions
                    .iter()
                    .enumerate()
                    .filter(|(lane, _)| batch.lanes >> lane & 1 == 1)
                    .map(|(_, kept)| kept),
            );
        }
        std::mem::swap(&mut self.kept, &mut self.sifted);
        Ok(())
    }

    fn load(&mut self, choices: &[u8], deck: usize, domains: Domains) -> Option<Domains> {
        let (views, (follower, shrunk), deck) =
            (&self.decks.views, &mut self.larger[deck], &self.decks.larger[deck]);
        follower.follow(deck, choices, deck.start(views.branching))?;
        shrunk.load(views, deck, domains, |state| follower.ends[state].0 as usize)
    }
}
