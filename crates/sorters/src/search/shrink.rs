//! A deck that shrinks as views are chosen, and keeps only what could still lie on a loop.
//!
//! The states of a chosen view drop out, since moves can skip to the ends of their chains. So do those
//! that no move leads to, and those whose every move leads to the goal.

use super::deck::Deck;
use super::lanes::members;
use super::views::MOST_CHOICES;

/// Marks the end of a chain, as opposed to a state on the way there.
const END: u32 = 1 << 31;

/// The states of one view. They are numbered from `first`.
#[derive(Clone, Copy)]
pub(super) struct Group {
    pub view: usize,
    pub states: usize,
    first: usize,
    /// For each choice, where the first state's move is in the targets.
    columns: [usize; MOST_CHOICES],
}

/// A graph with no move that loses. The goal comes after the last state.
#[derive(Clone, Copy)]
pub(super) struct Graph<'a> {
    pub groups: &'a [Group],
    targets: &'a [u32],
    /// How far apart the moves of neighbouring states are.
    stride: usize,
    goal: usize,
}

/// The storage of a [`Graph`].
#[derive(Default)]
pub(super) struct Remnant {
    groups: Vec<Group>,
    targets: Vec<u32>,
    goal: usize,
}

/// Buffers.
#[derive(Default)]
pub(super) struct Shrinker {
    ends: Vec<u32>,
    /// First the states that have yet to find their ends, and later the states that stay.
    list: Vec<u32>,
    /// First whether a move leads to a state, and later its new number.
    numbers: Vec<u32>,
    leads_on: Vec<bool>,
}

impl Group {
    pub fn all(deck: &Deck, views: usize) -> Vec<Self> {
        let group = |view| {
            let (first, states) = (deck.start(view), deck.states(view).len());
            Self {
                view,
                states,
                first,
                columns: std::array::from_fn(|choice| first * MOST_CHOICES + choice),
            }
        };
        (0..views).map(group).filter(|group| group.states > 0).collect()
    }
}

impl<'a> Graph<'a> {
    /// The caller must make no choice that loses.
    pub fn whole(deck: &'a Deck, groups: &'a [Group]) -> Self {
        Self { groups, targets: deck.next.as_flattened(), stride: MOST_CHOICES, goal: deck.goal() }
    }

    #[inline]
    fn column(self, group: &Group, choice: usize) -> impl Iterator<Item = usize> {
        let start = group.columns[choice];
        (0..group.states).map(move |state| self.targets[start + state * self.stride] as usize)
    }
}

impl Remnant {
    pub fn graph(&self) -> Graph<'_> {
        Graph { groups: &self.groups, targets: &self.targets, stride: 1, goal: self.goal }
    }
}

// No loop here branches on a state, since such branches are guessed wrongly half of the time.
impl Shrinker {
    /// Shrinks `graph` to the views that have several choices in `domains`. False if the others loop.
    pub fn shrink(&mut self, graph: Graph, domains: &[u8], into: &mut Remnant) -> bool {
        for buffer in [&mut self.ends, &mut self.list, &mut self.numbers] {
            buffer.resize(buffer.len().max(graph.goal + 1), 0);
        }
        self.leads_on.resize(self.ends.len(), false);
        into.groups.clear();
        into.groups
            .extend(graph.groups.iter().filter(|group| !domains[group.view].is_power_of_two()));
        let ends = self.find_ends(graph, domains);
        if ends && !into.groups.is_empty() {
            self.mark(graph, domains, &into.groups);
            self.keep_marked(graph, domains, into);
        }
        ends
    }

    /// Each pass doubles how far every state looks ahead. Only a loop keeps one from finishing any.
    fn find_ends(&mut self, graph: Graph, domains: &[u8]) -> bool {
        let (ends, list, mut waiting) = (&mut self.ends[..=graph.goal], &mut self.list[..], 0);
        ends[graph.goal] = END | graph.goal as u32;
        for group in graph.groups {
            let (own, domain) = (
                (group.first as u32..).zip(&mut ends[group.first..][..group.states]),
                domains[group.view],
            );
            if domain.is_power_of_two() {
                let targets = graph.column(group, domain.trailing_zeros() as usize);
                for (((state, end), target), slot) in own.zip(targets).zip(&mut list[waiting..]) {
                    (*end, *slot) = (target as u32, state);
                }
                waiting += group.states;
            } else {
                own.for_each(|(state, end)| *end = END | state);
            }
        }
        while waiting > 0 {
            let before = std::mem::take(&mut waiting);
            for index in 0..before {
                let state = list[index];
                let ahead = ends[ends[state as usize] as usize];
                (ends[state as usize], list[waiting]) = (ahead, state);
                waiting += usize::from(ahead < END);
            }
            if waiting == before {
                return false;
            }
        }
        true
    }

    fn mark(&mut self, graph: Graph, domains: &[u8], open: &[Group]) {
        let (ends, reached) = (&self.ends[..=graph.goal], &mut self.numbers[..=graph.goal]);
        reached.fill(0);
        for group in open {
            let leads_on = &mut self.leads_on[group.first..][..group.states];
            leads_on.fill(false);
            for choice in members(domains[group.view]) {
                for (leads_on, target) in leads_on.iter_mut().zip(graph.column(group, choice)) {
                    let end = (ends[target] & !END) as usize;
                    reached[end] = 1;
                    *leads_on |= end != graph.goal;
                }
            }
        }
    }

    fn keep_marked(&mut self, graph: Graph, domains: &[u8], into: &mut Remnant) {
        let Self { ends, list, numbers, leads_on } = self;
        let (mut kept, mut moves) = (0, 0);
        for group in &mut into.groups {
            let (first, states) = (kept, group.first..group.first + group.states);
            for ((state, number), &leads_on) in
                (0..).zip(&mut numbers[states.clone()]).zip(&leads_on[states])
            {
                let stays = *number & u32::from(leads_on);
                // All ones for a state that goes, which then stands for the goal.
                (*number, list[kept]) = (kept as u32 | stays.wrapping_sub(1), state);
                kept += stays as usize;
            }
            (group.first, group.states) = (first, kept - first);
            moves += group.states * domains[group.view].count_ones() as usize;
        }
        (numbers[graph.goal], into.goal) = (u32::MAX, kept);
        into.groups.retain(|group| group.states > 0);
        into.targets.clear();
        into.targets.reserve_exact(moves);
        for group in &mut into.groups {
            for choice in members(domains[group.view]) {
                let old = &graph.targets
                    [std::mem::replace(&mut group.columns[choice], into.targets.len())..];
                let end = |&state: &u32| ends[old[state as usize * graph.stride] as usize] & !END;
                let staying = list[group.first..][..group.states].iter();
                into.targets
                    .extend(staying.map(|state| numbers[end(state) as usize].min(kept as u32)));
            }
        }
    }
}
