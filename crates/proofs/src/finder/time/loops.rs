//! Folds the moves of one game into nested loops, as they are made. This is Ketterlin and Clauss's
//! *nested loop recognition*.
//!
//! Each move has a *shape*, which must be the same in every round, and a number, which must change by
//! the same amount from round to round. When the latest terms are three such rounds, they become a
//! loop. When they are the next round of the loop before them, they join it. A loop is itself a term,
//! whose numbers are those of its round and how many times it runs, so loops come to nest.

use std::hash::BuildHasher;

use rustc_hash::FxBuildHasher;

use crate::time::certificate::{Part, limits};

/// The most terms in one round.
const LONGEST_ROUND: usize = 96;
/// The same for a round that ends with a loop of loops. It spells out the inner loops that are too
/// short to fold, so it is long; but it is seldom looked for.
const LONGEST_OUTER_ROUND: usize = 1500;
/// Any two rounds fit a line, so it takes three to show one.
const FIRST_ROUNDS: i64 = 3;

/// A constant, then the multiples of the counters of the loops around a term, from the innermost.
/// The outermost "loop" runs over decks. Sums wrap around, since a move's number is a hash.
type Linear = [i64; limits::LOOPS + 2];

#[derive(Clone)]
struct Term {
    shape: u64,
    /// That of a move, or how many times a loop runs.
    number: Linear,
    /// Empty for a move.
    round: Vec<Term>,
    /// How many loops lie inside one another here.
    depth: usize,
}

/// A game so far.
#[derive(Clone, Default)]
pub(super) struct Folded {
    terms: Vec<Term>,
}

impl Folded {
    pub fn len(&self) -> usize {
        self.terms.len()
    }

    pub fn push(&mut self, shape: u64, number: i64) {
        self.terms.push(Term { shape, number: constant(number), round: vec![], depth: 0 });
        while (1..=self.longest_round())
            .any(|length| self.join_loop(length) || self.begin_loop(length))
        {}
    }

    fn longest_round(&self) -> usize {
        let last = self.terms.len() - 1;
        last.min(if self.terms[last].depth < 2 { LONGEST_ROUND } else { LONGEST_OUTER_ROUND })
    }

    /// The plan that is this game for m = 0 and `next` for m = 1, if the two differ only in numbers.
    pub fn plan_with(&self, next: &Self) -> Option<Vec<Part>> {
        let mut terms = self.terms.clone();
        if !have_same_slopes(&terms, &next.terms) {
            return None;
        }
        set_slopes(&mut terms, &next.terms, 1);
        plan(&terms, 1)
    }

    /// Takes the last `length` terms into the loop before them, if they are its next round.
    #[inline]
    fn join_loop(&mut self, length: usize) -> bool {
        let begin = self.terms.len() - length;
        let (earlier, latest) = (&self.terms[begin - 1], &self.terms[begin..]);
        let joins =
            earlier.round.len() == length && is_round(&earlier.round, earlier.number[0], latest, 1);
        if joins {
            self.terms.truncate(begin);
            self.terms[begin - 1].number[0] += 1;
        }
        joins
    }

    /// Makes a loop of the last terms, if they are three rounds of `length` each.
    #[inline]
    fn begin_loop(&mut self, length: usize) -> bool {
        let Some(begin) = self.terms.len().checked_sub(3 * length) else { return false };
        let [first, second, third] =
            [0, 1, 2].map(|at| &self.terms[begin + at * length..][..length]);
        let last = length - 1;
        if second[last].shape != third[last].shape
            || first[last].shape != third[last].shape
            || !have_same_slopes(first, second)
        {
            return false;
        }
        let mut round = first.to_vec();
        set_slopes(&mut round, second, 1);
        let depth = 1 + round.iter().map(|term| term.depth).max().unwrap_or(0);
        if depth > limits::LOOPS || !is_round(&round, 2, third, 1) {
            return false;
        }
        let shape = FxBuildHasher.hash_one(Vec::from_iter(round.iter().map(|term| term.shape)));
        self.terms.truncate(begin);
        self.terms.push(Term { shape, number: constant(FIRST_ROUNDS), round, depth });
        true
    }
}

fn constant(value: i64) -> Linear {
    std::array::from_fn(|term| if term == 0 { value } else { 0 })
}

/// Whether the two differ in nothing but their constants.
fn have_same_slopes(some: &[Term], others: &[Term]) -> bool {
    let agree = |(one, other): (&Term, &Term)| {
        one.shape == other.shape
            && one.number[1..] == other.number[1..]
            && have_same_slopes(&one.round, &other.round)
    };
    some.len() == others.len() && some.iter().zip(others).all(agree)
}

/// Makes `first` the round of a new loop, whose counter is at `place` in its terms' numbers.
fn set_slopes(first: &mut [Term], second: &[Term], place: usize) {
    for (term, later) in first.iter_mut().zip(second) {
        term.number[place] = later.number[0].wrapping_sub(term.number[0]);
        set_slopes(&mut term.round, &later.round, place + 1);
    }
}

/// Whether `terms` are `round`, when the counter at `place` has this value.
fn is_round(round: &[Term], counter: i64, terms: &[Term], place: usize) -> bool {
    let agree = |(general, term): (&Term, &Term)| {
        let Term { shape, number, .. } = general;
        *shape == term.shape
            && number[0].wrapping_add(number[place].wrapping_mul(counter)) == term.number[0]
            && number[1..place] == term.number[1..place]
            && is_round(&general.round, counter, &term.round, place + 1)
    };
    round.len() == terms.len() && round.iter().zip(terms).rev().all(agree)
}

/// The terms as a certificate has them. They depend on so many `variables`.
fn plan(terms: &[Term], variables: usize) -> Option<Vec<Part>> {
    let mut parts = vec![];
    for term in terms {
        match (&term.round[..], parts.last_mut()) {
            ([], Some(Part::Moves(moves))) => *moves += 1,
            ([], _) => parts.push(Part::Moves(1)),
            (round, _) => {
                let outermost_first = [0].into_iter().chain((1..=variables).rev());
                let times = outermost_first.map(|place| term.number[place].try_into().ok());
                let times = times.collect::<Option<_>>()?;
                parts.push(Part::Loop { times, round: plan(round, variables + 1)? });
            }
        }
    }
    Some(parts)
}

/// The number of moves in `plan`, for these values of a constant 1, of m and of the counters.
pub(super) fn moves(plan: &[Part], values: &[i64]) -> u64 {
    let of_part = |part: &Part| match part {
        Part::Moves(moves) => u64::from(*moves),
        Part::Loop { times, round } => {
            let times: i64 = times.iter().zip(values).map(|(&k, value)| i64::from(k) * value).sum();
            match round[..] {
                [Part::Moves(moves)] => u64::from(moves) * times.max(0) as u64,
                _ => (0..times).map(|counter| moves(round, &[values, &[counter]].concat())).sum(),
            }
        }
    };
    plan.iter().map(of_part).sum()
}
