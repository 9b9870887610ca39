//! Tries the completions of a leaf in bit slices, on the graph that its head leaves: that of the
//! tail's states.

use std::array::from_fn;

use multiversion::multiversion;

use super::blocks::{Block, Conflicts};
use crate::search::model::{Choice, ChoiceSet, Graph, MOST_CHOICES, TAIL, TailSets, Views};
use crate::search::slices::{Lanes, Reaching, SlicedView};

/// The completions of some blocks, by the choices that they make.
struct Slices {
    /// For each view and choice, the lanes that make it.
    making: [[Lanes; MOST_CHOICES]; TAIL],
    /// The choices that some lane makes.
    used: TailSets,
}

/// A graph, contracted to the states of the tail. They are numbered from 0, and the goal comes next.
pub struct TailGraph {
    /// Where each view's states begin, and where the last view's end.
    starts: [usize; TAIL + 1],
    /// The view of each state.
    views: Vec<u8>,
    /// Where the first choice leads from each state, then the second, and so on.
    targets: Vec<u32>,
    /// For each view and choice, where its first state's move is in the targets.
    columns: [[u32; MOST_CHOICES]; TAIL],
    reaching: Reaching,
}

impl TailGraph {
    pub fn new(views: &Views, graph: &Graph) -> Self {
        let first = graph.start(views.head);
        let states = first..graph.goal();
        let starts = from_fn(|view| graph.start(views.head + view) - first);
        Self {
            starts,
            views: states.clone().map(|state| (graph.view_of(state) - views.head) as u8).collect(),
            targets: vec![0; MOST_CHOICES * states.len()],
            columns: from_fn(|view| {
                from_fn(|choice| (choice * states.len() + starts[view]) as u32)
            }),
            reaching: Reaching::default(),
        }
    }

    /// Contracts `graph` by a head that takes each state to `root(state)`. Returns the choices of
    /// `sets` that fail by no single move, unless some view has none. Only those may be followed.
    #[inline]
    pub fn load(
        &mut self,
        graph: &Graph,
        mut sets: TailSets,
        root: impl Fn(usize) -> usize,
    ) -> Option<TailSets> {
        let first = graph.goal() - self.views.len();
        let lost = (graph.lost() - first) as u32;
        for (view, choices) in sets.iter_mut().enumerate() {
            let states = self.starts[view]..self.starts[view + 1];
            let moves = &graph.next[first..][states.clone()];
            for choice in choices.iter() {
                let column = &mut self.targets[self.columns[view][choice.index()] as usize..];
                let mut fails = false;
                for ((state, moves), target) in (states.start as u32..).zip(moves).zip(column) {
                    let end = (root(moves[choice.index()] as usize) - first) as u32;
                    *target = end;
                    fails |= (end == state) | (end == lost);
                }
                *choices -= ChoiceSet::only_if(fails, choice);
            }
            if choices.is_empty() {
                return None;
            }
        }
        Some(sets)
    }

    /// Adds the loops of two states that the choices of `sets` can make.
    pub fn note_conflicts(&self, sets: TailSets, conflicts: &mut Conflicts) {
        let states = self.views.len();
        let after = Choice::ALL.map(|choice| &self.targets[choice.index() * states..][..states]);
        for (view, choices) in sets.into_iter().enumerate() {
            for choice in choices.iter() {
                for state in self.starts[view]..self.starts[view + 1] {
                    let ahead = after[choice.index()][state] as usize;
                    let Some(&other_view) = self.views.get(ahead) else { continue };
                    // A reply that is ruled out may have an old target, but it is never tried anyway.
                    let mut returning = ChoiceSet::EMPTY;
                    for reply in Choice::ALL {
                        let returns = after[reply.index()][ahead] == state as u32;
                        returning |= ChoiceSet::only_if(returns, reply);
                    }
                    conflicts[view][choice.index()][usize::from(other_view)] |= returning;
                }
            }
        }
    }

    /// Those of `lanes` in which every state reaches the goal.
    #[inline(always)]
    fn sorters(&mut self, slices: &Slices, lanes: Lanes) -> Lanes {
        let views = (0..TAIL).map(|view| SlicedView {
            states: self.starts[view]..self.starts[view + 1],
            choices: slices.used[view],
            making: &slices.making[view],
            columns: &self.columns[view],
        });
        self.reaching.sorters(lanes, views, &self.targets, self.views.len())
    }
}

/// Keeps the completions that sort each of `graphs`, as last loaded, in as many of the first
/// `blocks` as fit one vector. Returns how many blocks those are.
#[multiversion(targets("x86_64+avx512bw+avx512vl", "x86_64+avx2"))]
pub fn keep_sorters(graphs: &mut [TailGraph], blocks: &mut [Block]) -> usize {
    let mut lanes = Lanes::NONE;
    let mut slices = Slices { making: [[Lanes::NONE; _]; _], used: [ChoiceSet::EMPTY; _] };
    let (mut taken, mut filled) = (0, 0);
    while let Some(block) = blocks.get(taken).filter(|block| filled + block.size() <= Lanes::COUNT)
    {
        lanes.insert(filled, block.lanes);
        block.each_choice(|view, choice, making| {
            slices.making[view][choice.index()].insert(filled, making & block.lanes);
            slices.used[view] |= ChoiceSet::only(choice);
        });
        taken += 1;
        filled += block.size();
    }
    for graph in graphs {
        if lanes != Lanes::NONE {
            lanes = graph.sorters(&slices, lanes);
        }
    }
    filled = 0;
    for block in &mut blocks[..taken] {
        let size = block.size();
        block.lanes &= lanes.window(filled);
        filled += size;
    }
    taken
}
