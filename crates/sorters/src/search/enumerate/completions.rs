//! The completions of a leaf that sort the base, or the first larger graph as well.

use cardinal_core::{Stop, Stopped};

use super::bitsliced::{self, TailGraph};
use super::blocks::{Block, Conflicts};
use super::chains::Chains;
use super::determinant;
use crate::search::model::{Completion, Graphs, TailSets};

/// One worker's buffers. They hold what the last `count_…` has counted, until it is listed.
pub struct Completions<'a> {
    graphs: &'a Graphs,
    stop: &'a Stop,
    allowed: TailSets,
    by_determinant: bool,
    /// The base's, and the first larger graph's.
    tails: Vec<TailGraph>,
    blocks: Vec<Block>,
    /// A determinant counts without finding, so it leaves no blocks.
    has_blocks: bool,
    list: Vec<Completion>,
}

impl<'a> Completions<'a> {
    pub fn new(graphs: &'a Graphs, stop: &'a Stop) -> Self {
        let Graphs { views, base, larger, .. } = graphs;
        let first_two = [base].into_iter().chain(larger.first());
        Self {
            graphs,
            stop,
            allowed: views.tail_sets(),
            by_determinant: determinant::applies(views, base),
            tails: first_two.map(|graph| TailGraph::new(views, graph)).collect(),
            blocks: vec![],
            has_blocks: false,
            list: vec![],
        }
    }

    /// How many completions of `leaf` sort the base.
    #[inline]
    pub fn count_for_base(&mut self, leaf: &Chains) -> Result<u32, Stopped> {
        if self.by_determinant {
            self.has_blocks = false;
            Ok(determinant::sorters(leaf, &self.graphs.base, self.allowed))
        } else {
            self.find_for_base(leaf)
        }
    }

    /// How many sort the first larger graph too, where the head takes each state to `root(state)`.
    /// That graph rules out so many single moves that the completions left are few enough to try.
    #[inline]
    pub fn count_for_both(
        &mut self,
        leaf: &Chains,
        root: impl Fn(usize) -> usize,
    ) -> Result<u32, Stopped> {
        let sets = self.load_base(leaf);
        let sets = sets.and_then(|sets| self.tails[1].load(&self.graphs.larger[0], sets, root));
        self.try_all(sets, 2)
    }

    /// The completions of `leaf` that were counted last, in a fixed order.
    pub fn list(&mut self, leaf: &Chains) -> Result<&[Completion], Stopped> {
        if !self.has_blocks {
            self.find_for_base(leaf)?;
        }
        self.list.clear();
        self.blocks.iter().for_each(|block| block.list(&mut self.list));
        Ok(&self.list)
    }

    fn find_for_base(&mut self, leaf: &Chains) -> Result<u32, Stopped> {
        let sets = self.load_base(leaf);
        self.try_all(sets, 1)
    }

    fn load_base(&mut self, leaf: &Chains) -> Option<TailSets> {
        self.tails[0].load(&self.graphs.base, self.allowed, |state| leaf.root(state))
    }

    /// Tries the completions within `sets` on the first `graphs`, which have been loaded.
    fn try_all(&mut self, sets: Option<TailSets>, graphs: usize) -> Result<u32, Stopped> {
        self.blocks.clear();
        self.has_blocks = true;
        let Some(sets) = sets else { return Ok(0) };
        let tails = &mut self.tails[..graphs];
        let mut conflicts = Conflicts::default();
        tails.iter().for_each(|tail| tail.note_conflicts(sets, &mut conflicts));
        Block::cover(sets, &conflicts, &mut self.blocks);
        let mut tried = 0;
        while tried < self.blocks.len() {
            self.stop.check()?;
            tried += bitsliced::keep_sorters(tails, &mut self.blocks[tried..]);
        }
        Ok(self.blocks.iter().map(Block::len).sum())
    }
}
