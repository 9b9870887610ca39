//! Which sequences of moves can be the least word of a position.
//!
//! Words are ordered by cost and then like a dictionary. Every part of a least word is a least word
//! too, so a pair such as `U U'` or `D U` never occurs in one, even with moves between that commute
//! with the second. An automaton remembers which moves are barred from coming next.

use std::hash::BuildHasher;

use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::RngCore;
use rustc_hash::{FxBuildHasher, FxHashMap};

use crate::count::rows::Layout;

/// Beyond this many states the automaton remembers only the last move, and so bars less.
const MOST_STATES: usize = 4096;

/// The moves that a head bars, or that a tail can begin with. A pair whose sets meet is skipped.
/// Only the first 62 moves have a bit; the others are never barred here.
pub(super) type MoveSet = u64;
/// In a tail's set if it has any move. A head that is too short bars it.
pub(super) const ANY_MOVE: MoveSet = 1 << 62;
/// In a tail's set if it costs its whole radius. A head that overshot its own bars it.
pub(super) const FULL_COST: MoveSet = 1 << 63;

pub(super) fn only(step: usize) -> MoveSet {
    if step < ANY_MOVE.ilog2() as usize { 1 << step } else { 0 }
}

pub(super) struct State {
    pub barred: MoveSet,
    /// Each move that may come next, in order, with the state after it.
    pub next: Vec<(usize, usize)>,
}

pub(super) struct Words {
    /// The empty word is in state 0.
    pub states: Vec<State>,
    /// For each move, those that commute with it.
    pub commuting: Vec<MoveSet>,
    costs: Vec<usize>,
}

/// Where a word may end.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Ending {
    /// At a cost of at most the radius.
    Within,
    /// With the move that reaches the radius, though one that costs two may overshoot it.
    Reaching,
}

impl Ending {
    /// The cost that is left after a move, if the move may be made.
    pub fn spend(self, left: usize, cost: usize) -> Option<usize> {
        match self {
            Self::Within => left.checked_sub(cost),
            Self::Reaching => (left > 0).then(|| left.saturating_sub(cost)),
        }
    }
}

impl Words {
    pub fn new(layout: &Layout) -> Self {
        let Pairs { barred, commute } = Pairs::of(layout);
        let moves = layout.moves.len();
        let as_set = |flags: &Vec<bool>| (0..moves).filter(|&step| flags[step]).map(only).sum();
        let mut sets = vec![vec![false; moves]];
        sets.extend(barred.iter().cloned());
        let mut numbers: FxHashMap<_, _> = sets.iter().cloned().zip(0..).collect();
        let mut states = vec![];
        while let Some(before) = sets.get(states.len()).cloned() {
            let mut next = vec![];
            for step in (0..moves).filter(|&step| !before[step]) {
                let stays_barred = |other: usize| before[other] && commute[step][other];
                let after: Vec<bool> =
                    (0..moves).map(|other| barred[step][other] || stays_barred(other)).collect();
                if !numbers.contains_key(&after) && sets.len() < MOST_STATES {
                    numbers.insert(after.clone(), sets.len());
                    sets.push(after.clone());
                }
                next.push((step, numbers.get(&after).map_or(1 + step, |&state| state)));
            }
            states.push(State { barred: as_set(&before), next });
        }
        let costs = layout.moves.iter().map(|step| step.cost).collect();
        Self { states, commuting: commute.iter().map(as_set).collect(), costs }
    }

    /// For each cost that is left up to `radius`, and each state, the ways to finish a word.
    pub fn completions(&self, radius: usize, ending: Ending) -> Vec<Vec<f64>> {
        let mut table: Vec<Vec<f64>> = vec![];
        for left in 0..=radius {
            let longer = |&(step, state): &(usize, usize)| {
                ending.spend(left, self.costs[step]).map_or(0.0, |left| table[left][state])
            };
            let ways = |state: &State| 1.0 + state.next.iter().map(longer).sum::<f64>();
            let row = self.states.iter().map(ways).collect();
            table.push(row);
        }
        table
    }

    /// For each radius up to `radius`, its words: at least as many as there are positions.
    pub fn counts(&self, radius: usize, ending: Ending) -> Vec<f64> {
        self.completions(radius, ending).iter().map(|row| row[0]).collect()
    }

    /// One of the words that `completions` counts, each as likely as any other.
    pub fn draw(&self, completions: &[Vec<f64>], random: &mut ChaCha8Rng) -> Vec<usize> {
        let mut word = vec![];
        let mut state = 0;
        let mut left = completions.len() - 1;
        loop {
            let share = f64::from(random.next_u32()) / (1_u64 << 32) as f64;
            let mut ticket = share * completions[left][state];
            let chosen = self.states[state].next.iter().find(|&&(step, after)| {
                ticket -=
                    left.checked_sub(self.costs[step]).map_or(0.0, |at| completions[at][after]);
                ticket < 0.0
            });
            // The last ticket is that of ending here.
            let Some(&(step, after)) = chosen else { return word };
            word.push(step);
            state = after;
            left -= self.costs[step];
        }
    }
}

/// What is known of each move and each that might follow it.
struct Pairs {
    /// Some cheaper word, or one with an earlier first move, does the same.
    barred: Vec<Vec<bool>>,
    commute: Vec<Vec<bool>>,
}

impl Pairs {
    fn of(layout: &Layout) -> Self {
        let code = &layout.transformations;
        let effect = |word: &[usize]| {
            word.iter().fold(code.solved.clone(), |before, &step| {
                let mut after = before.clone();
                code.apply(&layout.moves[step], &before, &mut after);
                after
            })
        };
        let rank = |word: &[usize]| {
            let cost: usize = word.iter().map(|&step| layout.moves[step].cost).sum();
            (cost, word.first().copied())
        };
        let steps = || 0..layout.moves.len();
        let pairs = steps().flat_map(|first| steps().map(move |second| vec![first, second]));
        // By a hash, since the effects of all pairs would be large. It is confirmed before use.
        let mut least: FxHashMap<u64, Vec<usize>> = FxHashMap::default();
        for word in [vec![]].into_iter().chain(steps().map(|step| vec![step])).chain(pairs) {
            let known = least.entry(FxBuildHasher.hash_one(effect(&word))).or_insert(word.clone());
            if rank(&word) < rank(known) {
                *known = word;
            }
        }
        let is_barred = |pair: [usize; 2]| {
            let product = effect(&pair);
            let other = &least[&FxBuildHasher.hash_one(&product)];
            rank(other) < rank(&pair) && effect(other) == product
        };
        let commutes =
            |[first, second]: [usize; 2]| effect(&[first, second]) == effect(&[second, first]);
        let table = |holds: &dyn Fn([usize; 2]) -> bool| {
            steps().map(|first| steps().map(|second| holds([first, second])).collect()).collect()
        };
        Self { barred: table(&is_barred), commute: table(&commutes) }
    }
}
