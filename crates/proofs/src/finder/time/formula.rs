//! Guesses the plan of the games from a family of starts, and its formula, from a few real games.
//!
//! Each game is played on runs of cards, as the checker will play it, and folded into loops. Two games
//! whose decks are a period apart then show how each loop depends on the deck.

use std::collections::BTreeMap;
use std::hash::Hasher;

use cardinal_core::{Stop, Stopped};
use cardinal_sorters::{Card, Policy, Polynomial, Sight, Stack, View};
use rustc_hash::FxHasher;

use super::loops::{self, Folded};
use crate::checker::time::{WIDEST_STEP, exact};
use crate::time::certificate::{Exact, Part};
use crate::time::starts::Starts;

/// The decks from which plans are tried. A loop shows only once it has three whole rounds.
const FIRST_DECKS: [Card; 6] = [16, 24, 36, 54, 80, 120];
const PERIODS: [Card; 6] = [1, 2, 3, 4, 6, 12];
/// A game is given up when a stack has this many runs, or when this many terms have not folded.
const MOST_RUNS: usize = 12;
const MOST_TERMS: usize = 20_000;
/// What a move costs, in the steps of a budget.
const STEPS_A_MOVE: u64 = 250;

/// A formula that the checker accepts, from the first deck of its plans. What is spent is taken from
/// `budget`.
pub(crate) fn find_formula(
    policy: &Policy,
    starts: &Starts,
    budget: &mut u64,
    stop: &Stop,
) -> Result<Option<Exact>, Stopped> {
    let mut games = Games { policy, starts, budget, stop, folded: BTreeMap::new() };
    for planned_from in FIRST_DECKS {
        for period in PERIODS.into_iter().filter(|period| 4 * period <= planned_from) {
            let plans = match games.plans(planned_from, period) {
                Ok(Some(plans)) => plans,
                Ok(None) => continue,
                Err(GivenUp) => return stop.check().map(|()| None),
            };
            let exact = Exact {
                start: starts.to_string(),
                from_cards: planned_from,
                coefficients: polynomials(planned_from, &plans),
                planned_from,
                plans,
            };
            if exact::check(policy, &exact, stop).is_ok() {
                return Ok(Some(exact));
            }
        }
    }
    stop.check().map(|()| None)
}

/// The moves of the plans, by the remainder of n, with as short a period as they have.
fn polynomials(planned_from: Card, plans: &[Vec<Part>]) -> Vec<Polynomial> {
    let of_plan = |(first_deck, plan): (Card, &Vec<Part>)| {
        let point =
            |m: usize| (first_deck + (m * plans.len()) as Card, loops::moves(plan, &[1, m as i64]));
        Polynomial::interpolating(&Vec::from_iter((0..=exact::depth(plan) + 1).map(point)))
    };
    let mut all: Vec<_> = (planned_from..).zip(plans).map(of_plan).collect();
    all.rotate_right(usize::from(planned_from) % plans.len());
    let repeats = |&period: &usize| all.chunks(period).all(|chunk| chunk == &all[..period]);
    all.truncate((1..all.len()).find(repeats).unwrap_or(all.len()));
    all
}

/// A game failed, or has no form that a plan can give, or the budget is spent.
struct GivenUp;

struct Games<'a> {
    policy: &'a Policy,
    starts: &'a Starts,
    budget: &'a mut u64,
    stop: &'a Stop,
    folded: BTreeMap<Card, Folded>,
}

impl Games<'_> {
    fn plans(&mut self, first: Card, period: Card) -> Result<Option<Vec<Vec<Part>>>, GivenUp> {
        let mut plans = vec![];
        for cards in first..first + period {
            for cards in [cards, cards + period] {
                if !self.folded.contains_key(&cards) {
                    let game = self.play(cards)?;
                    self.folded.insert(cards, game);
                }
            }
            match self.folded[&cards].plan_with(&self.folded[&(cards + period)]) {
                Some(plan) => plans.push(plan),
                None => return Ok(None),
            }
        }
        Ok(Some(plans))
    }

    fn play(&mut self, cards: Card) -> Result<Folded, GivenUp> {
        // A deck that is too small for the start gives a game that fits no other.
        let Some(start) = self.starts.at(cards) else { return Ok(Folded::default()) };
        let mut stacks = Runs::default();
        for stack in Stack::ALL {
            let top_first: Vec<Card> = start.stack(stack).collect();
            top_first.into_iter().rev().for_each(|card| stacks.push(stack, card.into()));
        }
        let sight = self.policy.sight.unwrap_or(Sight::Exact);
        let known = self.policy.named_cards().last().map_or(0, |&card| card);
        let mut folded = Folded::default();
        let (mut shape, mut number) = stacks.summary();
        while !stacks.is_goal(cards) {
            self.stop.check().map_err(|_| GivenUp)?;
            *self.budget = self.budget.checked_sub(STEPS_A_MOVE).ok_or(GivenUp)?;
            let tops = stacks.tops();
            let step = self.policy.move_for(sight.view(tops, cards)).ok_or(GivenUp)?;
            let card = stacks.pop(step.from).ok_or(GivenUp)?;
            stacks.push(step.to, card);
            if stacks.0[step.to as usize].len() > MOST_RUNS || folded.len() > MOST_TERMS {
                return Err(GivenUp);
            }
            // A round must also leave its runs in shape, so a move is known by what comes after it too.
            let (next_shape, next_number) = stacks.summary();
            let mut hasher = FxHasher::default();
            [shape, next_shape, telling(tops, sight, known, cards)]
                .into_iter()
                .for_each(|word| hasher.write_u64(word));
            folded.push(hasher.finish(), mixed(number, next_number));
            (shape, number) = (next_shape, next_number);
        }
        Ok(folded)
    }
}

/// All that the checker must know of the tops: their order, and which are known by value.
fn telling(View(tops): View, sight: Sight, largest_named: Card, cards: Card) -> u64 {
    let class = |top: Card| match sight {
        Sight::Order => 0,
        Sight::Low => top.min(3),
        Sight::High => (cards - top).min(2),
        Sight::Exact => top.min(largest_named + 1),
    };
    let rank = |top: Card| tops.iter().filter(|&&other| other < top).count() as u64;
    tops.iter().fold(0, |word, &top| word << 20 | u64::from(class(top)) << 2 | rank(top))
}

/// A hash that is linear, so that it changes evenly if all that went into it does.
fn mixed(hash: i64, number: i64) -> i64 {
    const ODD: i64 = 0x2545_f491_4f6c_dd1d;
    hash.wrapping_mul(ODD).wrapping_add(number)
}

#[derive(Clone, Copy)]
struct Run {
    top: i64,
    step: i64,
    length: i64,
}

/// Each stack's arithmetic progressions, from the bottom.
#[derive(Default)]
struct Runs([Vec<Run>; 3]);

impl Runs {
    fn tops(&self) -> View {
        View(self.0.each_ref().map(|runs| runs.last().map_or(0, |run| run.top as Card)))
    }

    fn is_goal(&self, cards: Card) -> bool {
        matches!(self.0[0][..], [Run { step: -1, length, .. }] if length == i64::from(cards))
    }

    fn pop(&mut self, stack: Stack) -> Option<i64> {
        let runs = &mut self.0[stack as usize];
        let Run { top, step, length } = runs.pop()?;
        if length > 1 {
            let step_left = if length == 2 { 0 } else { step };
            runs.push(Run { top: top - step, step: step_left, length: length - 1 });
        }
        Some(top)
    }

    fn push(&mut self, stack: Stack, card: i64) {
        let runs = &mut self.0[stack as usize];
        if let Some(run) = runs.last_mut()
            && let step = card - run.top
            && (step == run.step || (run.length == 1 && step.abs() <= WIDEST_STEP))
        {
            *run = Run { top: card, step, length: run.length + 1 };
        } else {
            runs.push(Run { top: card, step: 0, length: 1 });
        }
    }

    /// A hash of the runs' steps, and a linear one of their ends.
    fn summary(&self) -> (u64, i64) {
        let (mut shape, mut number) = (FxHasher::default(), 0);
        for runs in &self.0 {
            shape.write_usize(runs.len());
            for run in runs {
                shape.write_i64(run.step);
                number = mixed(mixed(number, run.top), run.length);
            }
        }
        (shape.finish(), number)
    }
}
