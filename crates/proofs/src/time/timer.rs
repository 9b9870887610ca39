//! Looks for the best bounds on one policy's running time, from the cheapest pictures to the finest.

use std::cmp::Reverse;

use cardinal_core::{Stop, Stopped};
use cardinal_sorters::{Card, Cards, Checker, Ending, Policy, Sight, Space};

use super::certificate::{Claims, Detail, Exact, FORMAT, TimeCertificate, Upper, limits};
use super::starts::Starts;
use crate::checker::time::{Formula, check_small_decks, exact};
use crate::finder::time::{find_formula, find_upper};

/// The smallest deck of an upper bound. Many good policies fail on one card or two.
const FROM_CARDS: Card = 3;
/// At effort 1, for each start. Each further effort has four times as much.
const FORMULA_BUDGET: u64 = 60_000_000;
/// Likewise, for each kind of picture.
const UPPER_BUDGET: u64 = 4_000_000;
/// How steep the games from a start are is measured on this deck, and on one twice as large.
const MEASURED_DECK: Card = 24;
/// A longer game on the smaller deck, or one this many times as long on the larger, has no formula.
const MOST_MEASURED_MOVES: u64 = 200_000;
const STEEPEST_FACTOR: u64 = 40;

/// The kinds of picture, each after the least effort that tries it.
const DETAILS: [(u32, Detail); 6] = [
    (1, Detail { windows: [1, 1, 1], runs: false, turns: false }),
    (1, Detail { windows: [1, 1, 1], runs: true, turns: false }),
    (3, Detail { windows: [1, 1, 1], runs: true, turns: true }),
    (5, Detail { windows: [2, 1, 1], runs: true, turns: false }),
    (5, Detail { windows: [1, 2, 1], runs: true, turns: false }),
    (5, Detail { windows: [1, 1, 2], runs: true, turns: false }),
];

/// Proves how many moves a policy takes. Nothing that it finds counts until the checker has read it.
#[derive(Clone, Debug)]
pub struct Timer<'a> {
    policy: &'a Policy,
    effort: u32,
    stop: &'a Stop,
    claims: Claims,
}

impl<'a> Timer<'a> {
    /// The greatest effort.
    pub const MAX_EFFORT: u32 = 7;
    /// The greatest degree of an upper bound.
    pub const MAX_DEGREE: u32 = limits::DEGREE as u32;

    /// For a policy under its own sight and limit. Effort is counted in steps, and not by the clock.
    pub fn new(policy: &'a Policy, effort: u32, stop: &'a Stop) -> Self {
        Self { policy, effort: effort.clamp(1, Self::MAX_EFFORT), stop, claims: Claims::default() }
    }

    /// Adds the exact number of moves from `starts`, and gives its degree if it was found.
    pub fn add_formula(&mut self, starts: &Starts) -> Result<Option<u32>, Stopped> {
        let found = self.formula(starts)?;
        let degree = found.as_ref().map(degree);
        self.claims.exact.extend(found);
        Ok(degree)
    }

    /// Adds the formula of the steepest monotone start that has one. Gives the moves from the steepest
    /// of all, on a deck and on one twice as large; or nothing, if some game was far too long.
    pub fn add_lower_bound(&mut self) -> Result<Option<[u64; 2]>, Stopped> {
        let measured = |starts| (self.doubling(&starts), starts);
        let all: Vec<_> = Starts::monotone(self.policy.middle).map(measured).collect();
        let mut ended: Vec<_> =
            all.iter().filter_map(|(moves, starts)| Some(((*moves)?, starts))).collect();
        // Rounded, so that starts of one degree keep their order.
        ended.sort_by_key(|([before, after], _)| {
            Reverse((after * after / (before * before)).max(1).ilog2().div_ceil(2))
        });
        for (_, starts) in &ended {
            if let Some(exact) = self.formula(starts)? {
                let is_better = Some(degree(&exact)) > self.lower_degree();
                self.claims.exact.extend(is_better.then_some(exact));
                break;
            }
        }
        Ok(ended.first().filter(|_| ended.len() == all.len()).map(|&(moves, _)| moves))
    }

    /// Adds the least upper bound that it can find, of at most `most_degree`.
    pub fn add_upper_bound(&mut self, most_degree: u32) -> Result<(), Stopped> {
        if check_small_decks(self.policy, FROM_CARDS).is_err() {
            return Ok(());
        }
        for (_, detail) in DETAILS.into_iter().filter(|&(effort, _)| effort <= self.effort) {
            let better = |upper: &Upper| upper.degree.saturating_sub(1);
            let most = self.claims.upper.as_ref().map_or(most_degree, better);
            if most < self.lower_degree().unwrap_or(1) {
                break;
            }
            let found = find_upper(
                self.policy,
                FROM_CARDS,
                detail,
                most,
                &mut self.budget(UPPER_BUDGET),
                self.stop,
            )?;
            self.claims.upper = found.or(self.claims.upper.take());
        }
        Ok(())
    }

    /// The greatest degree among the formulas so far.
    pub fn lower_degree(&self) -> Option<u32> {
        self.claims.exact.iter().map(degree).max()
    }

    /// All that was found, if anything was.
    pub fn certificate(self) -> Option<TimeCertificate> {
        let Self { policy, claims: time, .. } = self;
        (time != Claims::default()).then(|| TimeCertificate {
            format: FORMAT,
            policy: policy.to_string(),
            time,
        })
    }

    fn budget(&self, at_first: u64) -> u64 {
        at_first << (2 * (self.effort - 1))
    }

    fn doubling(&self, starts: &Starts) -> Option<[u64; 2]> {
        let moves = |cards, most| {
            let checker = Checker::new(self.policy, space_of(self.policy)).giving_up_after(most);
            let game = checker.play(starts.at(cards)?).ok()?;
            (game.ending == Ending::Sorted).then_some(game.moves.max(1))
        };
        let before = moves(MEASURED_DECK, MOST_MEASURED_MOVES)?;
        Some([before, moves(2 * MEASURED_DECK, STEEPEST_FACTOR * before)?])
    }

    /// The plans are for large decks. The formula is carried down to the smallest deck that keeps to it.
    fn formula(&self, starts: &Starts) -> Result<Option<Exact>, Stopped> {
        let mut found =
            find_formula(self.policy, starts, &mut self.budget(FORMULA_BUDGET), self.stop)?;
        if let Some(found) = &mut found {
            let holds =
                |&cards: &Card| exact::holds_at(self.policy, found, starts, cards, self.stop);
            let smallest = (1..found.from_cards).rev().take_while(holds).last();
            found.from_cards = smallest.unwrap_or(found.from_cards);
        }
        self.stop.check().map(|()| found)
    }
}

fn degree(exact: &Exact) -> u32 {
    Formula::from(exact).degree()
}

/// Three to six cards show every view that a deck of any size has.
pub(crate) fn space_of(policy: &Policy) -> Space {
    let cards = Cards::new(3, 6).expect("that is a range of decks");
    Space { cards, sight: policy.sight.unwrap_or(Sight::Exact), middle: policy.middle }
}
