//! The states of one or more deck sizes as a graph, numbered view by view.
//!
//! After the real states come two more: the goal, shared by every size, and "lost", where a move
//! leads that overfills the middle.

use std::ops::{Range, RangeInclusive};
use std::sync::OnceLock;

use cardinal_core::{Stop, Stopped};
use rayon::prelude::*;

use super::views::{MOST_CHOICES, Views};
use crate::game::Packed;
use crate::{Card, Space, State};

/// A bound on what a deck holds for each state, while it is built and after.
const BYTES_PER_STATE: u64 = 64;

/// A move into a state.
#[derive(Clone, Copy)]
pub(super) struct Entry {
    pub state: u32,
    pub view: u16,
    pub choice: u8,
}

/// The graph.
pub struct Deck {
    /// Where each view's states begin, and where the last view's end.
    starts: Vec<usize>,
    pub(super) view_of: Vec<u16>,
    /// Where each choice leads. Those that a view does not have are lost.
    pub(super) next: Vec<[u32; MOST_CHOICES]>,
    losing: Vec<u8>,
    entries: OnceLock<(Vec<u32>, Vec<Entry>)>,
}

impl Deck {
    /// How many states the sizes have between them.
    pub(super) fn size(space: Space, sizes: RangeInclusive<Card>) -> u64 {
        sizes.map(|cards| State::count(cards, space.middle)).sum()
    }

    /// The most bytes for a deck of `states`, with its [`Deck::entries`] or without.
    pub(super) fn memory(states: u64, with_entries: bool) -> u64 {
        states * (BYTES_PER_STATE + if with_entries { 24 } else { 0 })
    }

    pub(super) fn new(
        views: &Views,
        sizes: RangeInclusive<Card>,
        stop: &Stop,
    ) -> Result<Self, Stopped> {
        let room = |cards: Card| views.space.middle.map_or(cards, |limit| limit.min(cards));
        let numbers: Vec<Vec<u16>> =
            sizes.clone().map(|cards| view_numbers(views, cards)).collect();
        let view_of =
            |cards: Card, state: Packed| numbers[usize::from(cards - sizes.start())][state.tops()];
        let mut states = Vec::with_capacity(Self::size(views.space, sizes.clone()) as usize);
        for cards in sizes.clone() {
            Packed::default().each_completion(1, cards, room(cards), &mut |state| {
                states.extend(
                    (state != Packed::goal(cards)).then(|| (view_of(cards, state), cards, state)),
                );
            });
        }
        stop.check()?;
        states.par_sort_unstable();
        let goal = states.len() as u32;
        let mut next = vec![[goal + 1; MOST_CHOICES]; states.len()];
        next.par_iter_mut().zip(&states).try_for_each(|(next, &(view, cards, state))| {
            for (next, step) in next.iter_mut().zip(views.list[usize::from(view)].legal_moves()) {
                let after = state.after(step);
                if after.fits(room(cards)) {
                    *next = states
                        .binary_search(&(view_of(cards, after), cards, after))
                        .map_or(goal, |at| at as u32);
                }
            }
            stop.check()
        })?;
        let mut losing = vec![0; views.len()];
        for (state, next) in states.iter().zip(&next) {
            (0..).zip(next).for_each(|(choice, &next)| {
                losing[usize::from(state.0)] |= u8::from(next > goal) << choice
            });
        }
        let starts = (0..=views.len())
            .map(|view| states.partition_point(|state| usize::from(state.0) < view))
            .collect();
        Ok(Self {
            starts,
            view_of: states.iter().map(|state| state.0).collect(),
            next,
            losing,
            entries: OnceLock::new(),
        })
    }

    /// The number of the goal, which is also how many other states there are.
    #[inline]
    pub(super) fn goal(&self) -> usize {
        self.next.len()
    }

    #[inline]
    pub(super) fn lost(&self) -> usize {
        self.next.len() + 1
    }

    /// The first state of `view`. A view past the last begins at the goal.
    #[inline]
    pub(super) fn start(&self, view: usize) -> usize {
        self.starts[view.min(self.starts.len() - 1)]
    }

    #[inline]
    pub(super) fn states(&self, view: usize) -> Range<usize> {
        self.start(view)..self.start(view + 1)
    }

    #[inline]
    pub(super) fn after(&self, state: usize, choice: u8) -> usize {
        self.next[state][usize::from(choice)] as usize
    }

    /// For each view, the choices that lose from some state.
    pub(super) fn losing(&self) -> &[u8] {
        &self.losing
    }

    /// The moves into each state up to the goal: where its part of the list begins, and the list.
    pub(super) fn entries(&self) -> (&[u32], &[Entry]) {
        let (starts, entries) = self.entries.get_or_init(|| {
            let moves = || {
                (0..self.goal())
                    .flat_map(|state| (0..MOST_CHOICES as u8).map(move |choice| (state, choice)))
            };
            let moves =
                || moves().filter(|&(state, choice)| self.after(state, choice) != self.lost());
            let mut starts = vec![0; self.lost() + 1];
            moves().for_each(|(state, choice)| starts[self.after(state, choice)] += 1);
            (1..starts.len()).for_each(|state| starts[state] += starts[state - 1]);
            let mut entries =
                vec![Entry { state: 0, view: 0, choice: 0 }; starts[self.lost()] as usize];
            for (state, choice) in moves() {
                let start = &mut starts[self.after(state, choice)];
                *start -= 1;
                entries[*start as usize] =
                    Entry { state: state as u32, view: self.view_of[state], choice };
            }
            (starts, entries)
        });
        (starts, entries)
    }
}

/// For each value of [`Packed::tops`], the number of its view, if it has one.
fn view_numbers(views: &Views, cards: Card) -> Vec<u16> {
    let number = |tops| {
        let tops =
            Some(Packed::top_cards(tops)).filter(|tops| tops.0.iter().all(|&top| top <= cards))?;
        let seen = views.space.sight.view(tops, cards);
        views.list.iter().position(|&view| view == seen)
    };
    (0..Packed::TOPS).map(|tops| number(tops).map_or(u16::MAX, |view| view as u16)).collect()
}
