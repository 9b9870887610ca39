//! Tries 128 completions of a leaf at once, one in each bit of a word.
//!
//! With every other view chosen, a deck shrinks to the states of the tail. For each of those, a word
//! says under which completions it is known to reach the goal, and the words grow until none changes.

use std::cell::Cell;
use std::ops::{BitAnd, BitOr};

use super::deck::Deck;
use super::views::{MOST_CHOICES, TAIL, Views};

/// A choice for each view of the tail.
pub(super) type Completion = [u8; TAIL];
/// For each view of the tail, a set of its choices.
pub(super) type Domains = [u8; TAIL];

/// For each view and choice, the choices with which it makes a loop of two states.
pub(super) type Conflicts = [[Domains; MOST_CHOICES]; TAIL];

/// A bit for each completion, in the form that compiles to vector instructions.
#[derive(Clone, Copy, Default, PartialEq)]
#[repr(align(16))]
struct Lanes([u64; 2]);

impl From<u128> for Lanes {
    fn from(lanes: u128) -> Self {
        Self([lanes as u64, (lanes >> 64) as u64])
    }
}

impl Lanes {
    #[inline(always)]
    fn combine(self, other: Self, operation: impl Fn(u64, u64) -> u64) -> Self {
        Self([operation(self.0[0], other.0[0]), operation(self.0[1], other.0[1])])
    }
}

/// Some completions.
#[derive(Clone, Copy, Default)]
pub(super) struct Batch {
    /// The lanes in use.
    pub lanes: u128,
    /// For each view and choice, the lanes that make it.
    making: [[u128; MOST_CHOICES]; TAIL],
}

impl Batch {
    /// Shows `visit` batches that hold each completion within `domains` at most once, and all those
    /// that have no conflict.
    pub fn each_within(domains: Domains, conflicts: &Conflicts, visit: &mut impl FnMut(Self)) {
        let sizes = domains.map(u8::count_ones);
        match sizes.iter().product() {
            0 => {}
            1..=u128::BITS => visit(Self::of(domains)),
            _ => {
                let view = (0..TAIL)
                    .filter(|&view| sizes[view] > 1)
                    .min_by_key(|&view| sizes[view])
                    .unwrap_or(0);
                for choice in members(domains[view]) {
                    let mut left: Domains = std::array::from_fn(|other| {
                        domains[other] & !conflicts[view][choice][other]
                    });
                    left[view] = 1 << choice;
                    Self::each_within(left, conflicts, visit);
                }
            }
        }
    }

    fn of(domains: Domains) -> Self {
        let (mut batch, mut width) = (Self { lanes: 1, ..Self::default() }, 1);
        for (view, domain) in domains.into_iter().enumerate() {
            // The lanes so far are repeated once for each choice. A product makes all the copies.
            let copies = domain.count_ones();
            let spacing: u128 = (0..copies).map(|copy| 1 << (copy * width)).sum();
            batch.making[..view].as_flattened_mut().iter_mut().for_each(|lanes| *lanes *= spacing);
            (0..).zip(members(domain)).for_each(|(copy, choice)| {
                batch.making[view][choice] = batch.lanes << (copy * width)
            });
            (batch.lanes, width) = (batch.lanes * spacing, width * copies);
        }
        batch
    }

    pub fn completions(&self) -> impl Iterator<Item = Completion> + use<> {
        let digits = self
            .making
            .map(|[_, one, two, three, four, five]| [one | three | five, two | three, four | five]);
        let rests =
            std::iter::successors(Some(self.lanes), |&lanes| Some(lanes & lanes.wrapping_sub(1)));
        rests.take_while(|&lanes| lanes != 0).map(move |lanes| {
            let lane = lanes & lanes.wrapping_neg();
            digits.map(|[ones, twos, fours]| {
                u8::from(ones & lane != 0)
                    | u8::from(twos & lane != 0) << 1
                    | u8::from(fours & lane != 0) << 2
            })
        })
    }
}

/// The numbers in a small set.
pub(super) fn members(set: u8) -> impl Iterator<Item = usize> {
    let rests = std::iter::successors(Some(set), |&set| Some(set & set.wrapping_sub(1)));
    rests.take_while(|&set| set != 0).map(|set| set.trailing_zeros() as usize)
}

/// A deck, shrunk to the states of the tail. They are numbered from 0, and the goal comes next.
#[derive(Default)]
pub(super) struct Shrunk {
    starts: [usize; TAIL + 1],
    /// For each choice, where it leads from each state.
    next: [Vec<u32>; MOST_CHOICES],
    reaching: Vec<Lanes>,
}

impl Shrunk {
    /// `end` gives the end of any state's chain. Returns those of `domains` that fail by no single move.
    #[inline]
    pub fn load(
        &mut self,
        views: &Views,
        deck: &Deck,
        mut domains: Domains,
        end: impl Fn(usize) -> usize,
    ) -> Option<Domains> {
        let first = deck.start(views.branching);
        self.starts = std::array::from_fn(|view| deck.start(views.branching + view) - first);
        self.next.iter_mut().for_each(|next| next.resize(deck.goal() - first, 0));
        for (view, domain) in domains.iter_mut().enumerate() {
            let states = deck.states(views.branching + view);
            for choice in members(*domain) {
                let mut fails = false;
                for (state, next) in states.clone().zip(&mut self.next[choice][self.starts[view]..])
                {
                    let end = end(deck.next[state][choice] as usize);
                    *next = (end - first) as u32;
                    fails |= (end == state) | (end == deck.lost());
                }
                *domain &= !(u8::from(fails) << choice);
            }
            if *domain == 0 {
                return None;
            }
        }
        Some(domains)
    }

    /// Adds this deck's conflicts between choices of `domains`, which must have been loaded.
    pub fn note_conflicts(&self, deck: &Deck, domains: Domains, conflicts: &mut Conflicts) {
        let Self { starts, next, .. } = self;
        let views = &deck.view_of[deck.goal() - starts[TAIL]..];
        for view in 0..TAIL {
            for choice in members(domains[view]) {
                for state in starts[view]..starts[view + 1] {
                    let ahead = next[choice][state] as usize;
                    let Some(other) = views
                        .get(ahead)
                        .map(|&other| view + usize::from(other) - usize::from(views[state]))
                    else {
                        continue;
                    };
                    let back = (0..).zip(next).fold(0, |back, (choice, next)| {
                        back | u8::from(next[ahead] as usize == state) << choice
                    });
                    conflicts[view][choice][other] |= back & domains[other];
                }
            }
        }
    }

    /// Keeps the lanes under which every state reaches the goal. They must keep to the loaded domains.
    pub fn keep_sorters(&mut self, batch: &mut Batch) {
        let Self { starts, next, reaching } = self;
        reaching.clear();
        reaching.resize(starts[TAIL], Lanes::default());
        reaching.push(batch.lanes.into());
        let (mut columns, mut used) = ([(0, &[][..], Lanes::default()); TAIL * MOST_CHOICES], 0);
        for (view, making) in batch.making.iter().enumerate() {
            for (next, making) in
                next.iter().zip(making).filter(|(_, making)| *making & batch.lanes != 0)
            {
                columns[used] =
                    (starts[view], &next[starts[view]..starts[view + 1]], (*making).into());
                used += 1;
            }
        }
        // The words only gain bits, so their sum changes whenever one of them does.
        let (reaching, mut last_sum) = (Cell::from_mut(&mut reaching[..]).as_slice_of_cells(), 0);
        loop {
            for &(first, next, making) in &columns[..used] {
                for (own, &next) in reaching[first..].iter().zip(next) {
                    own.set(own.get().combine(
                        reaching[next as usize].get().combine(making, u64::bitand),
                        u64::bitor,
                    ));
                }
            }
            let sum: u128 = reaching.iter().flat_map(|lanes| lanes.get().0).map(u128::from).sum();
            if std::mem::replace(&mut last_sum, sum) == sum {
                break;
            }
        }
        let Lanes([low, high]) = reaching
            .iter()
            .fold(Lanes([!0; 2]), |all, lanes| all.combine(lanes.get(), u64::bitand));
        batch.lanes = u128::from(high) << 64 | u128::from(low);
    }
}
