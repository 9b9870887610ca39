//! Which sequences of moves can be the least word of a position.
//!
//! Words are ordered by cost and then like a dictionary. Every part of a least word is a least word
//! too, so a pair such as `U U'` or `D U` never occurs in one, even with moves between that commute
//! with the second. An automaton remembers which moves are barred from coming next.

use std::hash::BuildHasher;

use bitvec::array::BitArray;
use cardinal_core::{Stop, Stopped};
use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::RngCore;
use rustc_hash::{FxBuildHasher, FxHashMap};

use crate::count::rows::Layout;

/// Beyond this many states the automaton remembers only the last move, and so bars less.
const MOST_STATES: usize = 4096;

/// The most moves of a puzzle that products count.
pub(super) const MOST_MOVES: usize = 1024;

/// A bit for every move.
type Moves = BitArray<[usize; MOST_MOVES / usize::BITS as usize]>;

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
    pub fn new(layout: &Layout, stop: &Stop) -> Result<Self, Stopped> {
        let Pairs { barred, commute } = Pairs::of(layout, stop)?;
        let as_set = |moves: &Moves| moves.iter_ones().map(only).sum();
        let mut sets = vec![Moves::ZERO];
        sets.extend(&barred);
        let mut numbers: FxHashMap<_, _> = sets.iter().map(|set| set.data).zip(0..).collect();
        let mut states = vec![];
        while let Some(&before) = sets.get(states.len()) {
            stop.check()?;
            let mut next = vec![];
            for step in before[..layout.moves.len()].iter_zeros() {
                // A barred move stays barred past one that commutes with it.
                let after = barred[step] | (before & commute[step]);
                if sets.len() < MOST_STATES && !numbers.contains_key(&after.data) {
                    numbers.insert(after.data, sets.len());
                    sets.push(after);
                }
                next.push((step, numbers.get(&after.data).map_or(1 + step, |&state| state)));
            }
            next.shrink_to_fit();
            states.push(State { barred: as_set(&before), next });
        }
        let costs = layout.moves.iter().map(|step| step.cost).collect();
        Ok(Self { states, commuting: commute.iter().map(as_set).collect(), costs })
    }

    /// The bytes that the automaton holds.
    pub fn memory(&self) -> usize {
        self.states.iter().map(|state| size_of_val(&*state.next)).sum()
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
    barred: Vec<Moves>,
    commute: Vec<Moves>,
}

/// A word of up to two moves.
type Short = [Option<u16>; 2];

impl Pairs {
    fn of(layout: &Layout, stop: &Stop) -> Result<Self, Stopped> {
        let code = &layout.transformations;
        let moves = layout.moves.len();
        let mut singles = vec![code.solved.clone(); moves];
        for (step, single) in layout.moves.iter().zip(&mut singles) {
            code.apply(step, &code.solved, single);
        }
        let write = |word: Short, effect: &mut [u8]| {
            let [first, second] = word.map(|step| step.map(usize::from));
            let before = first.map_or(&code.solved, |first| &singles[first]);
            match second {
                Some(second) => code.apply(&layout.moves[second], before, effect),
                None => effect.copy_from_slice(before),
            }
        };
        let rank = |word: Short| {
            let costs = word.iter().flatten().map(|&step| layout.moves[usize::from(step)].cost);
            (costs.sum::<usize>(), word[0])
        };
        let pair = |first: usize, second: usize| [Some(first as u16), Some(second as u16)];
        let mut one = code.solved.clone();
        let mut other = code.solved.clone();

        // By a hash, since the effects of all pairs would be large. It is confirmed before use.
        let mut least: FxHashMap<u64, Short> = FxHashMap::default();
        let mut enter = |word: Short| {
            write(word, &mut one);
            let hash = FxBuildHasher.hash_one(&one);
            let known = least.entry(hash).or_insert(word);
            if rank(word) < rank(*known) {
                *known = word;
            }
            hash
        };
        enter([None, None]);
        for step in 0..moves {
            enter([Some(step as u16), None]);
        }
        let mut hashes = vec![];
        for first in 0..moves {
            stop.check()?;
            hashes.push(Vec::from_iter((0..moves).map(|second| enter(pair(first, second)))));
        }

        let mut are_equal = |word: Short, other_word: Short| {
            write(word, &mut one);
            write(other_word, &mut other);
            one == other
        };
        let mut barred = vec![Moves::ZERO; moves];
        let mut commute = barred.clone();
        for first in 0..moves {
            stop.check()?;
            for (second, &hash) in hashes[first].iter().enumerate() {
                let word = pair(first, second);
                let lesser = least[&hash];
                barred[first].set(second, rank(lesser) < rank(word) && are_equal(lesser, word));
                let may_commute = hash == hashes[second][first];
                commute[first].set(second, may_commute && are_equal(word, pair(second, first)));
            }
        }
        Ok(Self { barred, commute })
    }
}
