//! Contracts a graph as views are chosen, and keeps only what could still lie on a loop.
//!
//! The states of a chosen view drop out, since moves can skip to the ends of their chains. So do those
//! that no move leads to, and those whose every move leads to the goal.
//!
//! No loop here branches on a state, since such branches are guessed wrongly half of the time.

use std::ops::Range;

use crate::search::model::{Choice, ChoiceSet, Graph, MOST_CHOICES};

/// Marks the end of a chain, as opposed to a state on the way there.
const END: u32 = 1 << 31;

/// The states of one view. They are numbered from `first`.
#[derive(Clone, Copy)]
pub struct Group {
    pub view: usize,
    pub states: usize,
    first: usize,
    /// For each choice, where the first state's move is in the targets.
    pub columns: [u32; MOST_CHOICES],
}

/// A graph with no move that loses, by reference. The goal comes after the last state.
#[derive(Clone, Copy)]
pub struct Contracted<'a> {
    pub groups: &'a [Group],
    targets: &'a [u32],
    /// How far apart the moves of neighbouring states are.
    stride: usize,
    goal: usize,
}

/// The storage of a [`Contracted`] graph, in which the moves of neighbouring states are neighbours.
#[derive(Default)]
pub struct Remnant {
    pub groups: Vec<Group>,
    pub targets: Vec<u32>,
    pub goal: usize,
}

/// Buffers, each with a place for every state.
#[derive(Default)]
pub struct Contractor {
    /// A state further along each state's chain, and at last its end.
    ends: Vec<u32>,
    /// First the states that have yet to find their ends, and later the states that stay.
    list: Vec<u32>,
    /// First whether a move leads to a state, and later its new number.
    numbers: Vec<u32>,
    /// Whether some move of a state leads elsewhere than to the goal.
    leads_on: Vec<bool>,
}

impl Group {
    pub fn all(graph: &Graph, views: usize) -> Vec<Self> {
        let group = |view| {
            let first = graph.start(view);
            let columns = std::array::from_fn(|choice| (first * MOST_CHOICES + choice) as u32);
            Self { view, states: graph.states(view).len(), first, columns }
        };
        (0..views).map(group).filter(|group| group.states > 0).collect()
    }

    #[inline]
    pub fn numbers(&self) -> Range<usize> {
        self.first..self.first + self.states
    }
}

impl<'a> Contracted<'a> {
    /// The caller must make no choice that loses.
    pub fn whole(graph: &'a Graph, groups: &'a [Group]) -> Self {
        let targets = graph.next.as_flattened();
        Self { groups, targets, stride: MOST_CHOICES, goal: graph.goal() }
    }

    /// Where `choice` leads from each state of `group`.
    #[inline]
    fn column(self, group: &Group, choice: Choice) -> impl Iterator<Item = usize> {
        let start = group.columns[choice.index()] as usize;
        (0..group.states).map(move |state| self.targets[start + state * self.stride] as usize)
    }
}

impl Remnant {
    pub fn graph(&self) -> Contracted<'_> {
        Contracted { groups: &self.groups, targets: &self.targets, stride: 1, goal: self.goal }
    }
}

impl Contractor {
    /// Contracts `graph` to the views that have several choices in `sets`. False if the others loop.
    pub fn contract(&mut self, graph: Contracted, sets: &[ChoiceSet], into: &mut Remnant) -> bool {
        if self.ends.len() <= graph.goal {
            for buffer in [&mut self.ends, &mut self.list, &mut self.numbers] {
                buffer.resize(graph.goal + 1, 0);
            }
            self.leads_on.resize(graph.goal + 1, false);
        }
        if !self.find_ends(graph, sets) {
            return false;
        }
        into.groups.clear();
        into.groups.extend(graph.groups.iter().filter(|group| !sets[group.view].is_single()));
        if !into.groups.is_empty() {
            self.mark(graph, sets, &into.groups);
            self.renumber(graph, into);
            self.copy_moves(graph, sets, into);
        }
        true
    }

    /// Each pass doubles how far every state looks ahead. Only a loop keeps one from finishing any.
    fn find_ends(&mut self, graph: Contracted, sets: &[ChoiceSet]) -> bool {
        let ends = &mut self.ends[..=graph.goal];
        let list = &mut self.list[..];
        let mut waiting = 0;
        ends[graph.goal] = END | graph.goal as u32;
        for group in graph.groups {
            let states = (group.first as u32..).zip(&mut ends[group.first..][..group.states]);
            if sets[group.view].is_single() {
                let targets = graph.column(group, sets[group.view].nth(0));
                for (((state, end), target), slot) in states.zip(targets).zip(&mut list[waiting..])
                {
                    *end = target as u32;
                    *slot = state;
                }
                waiting += group.states;
            } else {
                states.for_each(|(state, end)| *end = END | state);
            }
        }
        while waiting > 0 {
            let before = std::mem::take(&mut waiting);
            for index in 0..before {
                let state = list[index];
                let ahead = ends[ends[state as usize] as usize];
                ends[state as usize] = ahead;
                list[waiting] = state;
                waiting += usize::from(ahead < END);
            }
            if waiting == before {
                return false;
            }
        }
        true
    }

    /// Notes which `open` states some move leads to, and which have a move that misses the goal.
    fn mark(&mut self, graph: Contracted, sets: &[ChoiceSet], open: &[Group]) {
        let ends = &self.ends[..=graph.goal];
        let reached = &mut self.numbers[..=graph.goal];
        reached.fill(0);
        for group in open {
            let leads_on = &mut self.leads_on[group.first..][..group.states];
            leads_on.fill(false);
            for choice in sets[group.view].iter() {
                for (leads_on, target) in leads_on.iter_mut().zip(graph.column(group, choice)) {
                    let end = (ends[target] & !END) as usize;
                    reached[end] = 1;
                    *leads_on |= end != graph.goal;
                }
            }
        }
    }

    /// Numbers the states that have both marks, and lists their places in their old groups. Any other
    /// state can lie on no loop, so it gets `u32::MAX` and stands for the goal.
    fn renumber(&mut self, graph: Contracted, into: &mut Remnant) {
        let mut kept = 0;
        for group in &mut into.groups {
            let old_states = group.numbers();
            let marks = self.numbers[old_states.clone()].iter_mut().zip(&self.leads_on[old_states]);
            group.first = kept;
            for (place, (number, &leads_on)) in marks.enumerate() {
                let stays = *number & u32::from(leads_on);
                *number = kept as u32 | stays.wrapping_sub(1);
                self.list[kept] = place as u32;
                kept += stays as usize;
            }
            group.states = kept - group.first;
        }
        self.numbers[graph.goal] = u32::MAX;
        into.goal = kept;
        into.groups.retain(|group| group.states > 0);
    }

    fn copy_moves(&self, graph: Contracted, sets: &[ChoiceSet], into: &mut Remnant) {
        let moves = into.groups.iter().map(|group| group.states * sets[group.view].len()).sum();
        into.targets.clear();
        into.targets.reserve_exact(moves);
        let goal = into.goal as u32;
        for group in &mut into.groups {
            for choice in sets[group.view].iter() {
                let column = &mut group.columns[choice.index()];
                let old_targets = &graph.targets[*column as usize..];
                *column = into.targets.len() as u32;
                into.targets.extend(self.list[group.first..][..group.states].iter().map(
                    |&place| {
                        let target = old_targets[place as usize * graph.stride];
                        let end = self.ends[target as usize] & !END;
                        self.numbers[end as usize].min(goal)
                    },
                ));
            }
        }
    }
}
