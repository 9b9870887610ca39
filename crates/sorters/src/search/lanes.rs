//! Tries 128 completions of a leaf at once, one in each bit of a word.
//!
//! With every other view chosen, a deck shrinks to the states of the tail. For each of those, a word
//! says under which completions it is known to reach the goal, and the words grow until none changes.

use super::deck::Deck;
use super::views::{MOST_CHOICES, TAIL, Views};

/// A choice for each view of the tail.
pub(super) type Completion = [u8; TAIL];
/// For each view of the tail, a set of its choices.
pub(super) type Domains = [u8; TAIL];

pub(super) const LANES: usize = u128::BITS as usize;

/// Some completions.
#[derive(Clone, Copy, Default)]
pub(super) struct Batch {
    /// The lanes in use.
    pub lanes: u128,
    /// For each view and choice, the lanes that make it.
    making: [[u128; MOST_CHOICES]; TAIL],
}

impl Batch {
    pub fn of(completions: &[Completion]) -> Self {
        let mut batch = Self::default();
        for (lane, completion) in completions.iter().enumerate() {
            batch.lanes |= 1 << lane;
            batch
                .making
                .iter_mut()
                .zip(completion)
                .for_each(|(making, &choice)| making[usize::from(choice)] |= 1 << lane);
        }
        batch
    }

    /// Shows `visit` batches that hold every completion within `domains` once.
    pub fn each_within(domains: Domains, visit: &mut impl FnMut(Self)) {
        let (mut batch, mut width, mut outer) = (Self { lanes: 1, ..Self::default() }, 1, 0);
        for view in 0..TAIL {
            let copies = domains[view].count_ones();
            if width * copies > u128::BITS {
                outer |= 1 << view;
                continue;
            }
            // The lanes so far are repeated once for each choice. A product makes all the copies.
            let spacing: u128 = (0..copies).map(|copy| 1 << (copy * width)).sum();
            batch.making[..view].as_flattened_mut().iter_mut().for_each(|lanes| *lanes *= spacing);
            (0..).zip(members(domains[view])).for_each(|(copy, choice)| {
                batch.making[view][choice] = batch.lanes << (copy * width)
            });
            (batch.lanes, width) = (batch.lanes * spacing, width * copies);
        }
        batch.with_each_choice(&domains, outer, visit);
    }

    fn with_each_choice(&mut self, domains: &Domains, views: u8, visit: &mut impl FnMut(Self)) {
        let Some(view) = members(views).next() else { return visit(*self) };
        for choice in members(domains[view]) {
            self.making[view][choice] = self.lanes;
            self.with_each_choice(domains, views & (views - 1), visit);
            self.making[view][choice] = 0;
        }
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
    next: Vec<[u32; MOST_CHOICES]>,
    reaching: Vec<u128>,
    /// For each view, the states that some lane has yet to settle.
    unsettled: [Vec<u32>; TAIL],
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
        self.next.resize(deck.goal() - first, [0; MOST_CHOICES]);
        for (view, domain) in domains.iter_mut().enumerate() {
            let states = deck.states(views.branching + view);
            for choice in members(*domain) {
                let mut moves = states.clone().zip(&mut self.next[self.starts[view]..]);
                let fails = moves.any(|(state, next)| {
                    let end = end(deck.next[state][choice] as usize);
                    next[choice] = (end - first) as u32;
                    end == state || end == deck.lost()
                });
                *domain &= !(u8::from(fails) << choice);
            }
            if *domain == 0 {
                return None;
            }
        }
        Some(domains)
    }

    /// Keeps the lanes under which every state reaches the goal. They must keep to the loaded domains.
    pub fn keep_sorters(&mut self, batch: &mut Batch) {
        let Self { starts, next, reaching, unsettled } = self;
        reaching.clear();
        reaching.resize(next.len(), 0);
        reaching.push(batch.lanes);
        let mut used = [([(0, 0); MOST_CHOICES], 0); TAIL];
        for (view, (choices, count)) in used.iter_mut().enumerate() {
            for (choice, making) in batch.making[view].iter().enumerate() {
                choices[*count] = (choice, making & batch.lanes);
                *count += usize::from(making & batch.lanes != 0);
            }
            unsettled[view].clear();
            unsettled[view].extend(starts[view] as u32..starts[view + 1] as u32);
        }
        let mut changed = true;
        while std::mem::take(&mut changed) {
            for (states, (choices, count)) in unsettled.iter_mut().zip(&used) {
                let mut kept = 0;
                for index in 0..states.len() {
                    let (state, next) = (states[index], &next[states[index] as usize]);
                    let lanes = choices[..*count].iter().fold(0, |lanes, &(choice, making)| {
                        lanes | making & reaching[next[choice] as usize]
                    });
                    changed |= std::mem::replace(&mut reaching[state as usize], lanes) != lanes;
                    states[kept] = state;
                    kept += usize::from(lanes != batch.lanes);
                }
                states.truncate(kept);
            }
        }
        batch.lanes = unsettled
            .iter()
            .flatten()
            .fold(batch.lanes, |lanes, &state| lanes & reaching[state as usize]);
    }
}
