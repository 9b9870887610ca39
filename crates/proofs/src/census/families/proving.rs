//! Proves as much of a widened family as its worth pays for.
//!
//! The finder first takes the seed alone, which shows what tactics are needed. Then the added moves
//! are let in by adaptive group testing. Those of the views that tell a card by its value seldom spoil
//! a proof, so they are tried together, and halved if they do. Each other move changes how all the cards
//! behave, and is tried by itself.

use cardinal_core::Stop;
use cardinal_sorters::search::Offer;

use super::FamilyCensus;
use super::recipe::{LADDER, Price, TIERS};
use super::widening::Widened;
use crate::certificate::Step;
use crate::finder::refinement::Refinement;
use crate::finder::tactics::Plan;
use crate::finder::{Attempt, FULL_MEMORY};

/// The least and the most work for one climb of the ladder, whatever a family is worth.
const LEAST_WORK: u64 = 20_000_000;
const MOST_WORK: u64 = 2_000_000_000;
/// A family is worth so many times what may be risked on it, since widening repeats the work of a proof.
const STAKE: u64 = 4;
/// A wider family is given up when it has taken so many times the work of the last proof.
const PATIENCE: u64 = 4;

/// A family, and the steps that prove it.
pub(super) type Proof = (Offer, Vec<Step>);

/// The attempts on one family.
pub(super) struct Trials<'a> {
    pub census: &'a FamilyCensus,
    pub price: Price,
    pub widened: &'a Widened,
    pub stop: &'a Stop,
    /// In edges looked at.
    pub work: u64,
}

impl<'a> Trials<'a> {
    /// If the seed has no proof, the error has those of its moves that a loop may still make.
    pub fn prove(&mut self) -> Result<Proof, Offer> {
        let Widened { seed, .. } = *self.widened;
        let mut alone = self.attempt(seed).ok_or(seed)?;
        let worth = self.worth(self.widened.family());
        let mut plan = &LADDER[..0];
        for tier in TIERS.iter().filter(|tier| tier.least_worth <= worth) {
            let tried = std::mem::replace(&mut plan, &LADDER[..tier.tactics]).len();
            alone.narrow_from(plan, tried, (worth / STAKE).clamp(LEAST_WORK, MOST_WORK));
            if alone.is_closed() {
                break;
            }
        }
        self.work += alone.work();
        if !alone.is_closed() {
            let left = alone.views_left();
            return Err(self.census.parts.menu.offer(|view, step| left.contains(&(view, step))));
        }
        Ok(self.let_moves_in((seed, alone.steps()), plan, alone.work()))
    }

    /// Makes the `proof` as wide as it can. Finding that one took so much `work` by `plan`.
    fn let_moves_in(&mut self, mut proof: Proof, plan: Plan, mut work: u64) -> Proof {
        let is_special = |item: &usize| self.census.special.includes(Offer::only(*item));
        let (special, general): (Vec<_>, Vec<_>) =
            self.widened.added.iter().copied().partition(is_special);
        let mut groups: Vec<_> = general.rchunks(1).chain([&special[..]]).collect();
        let stake = self.work + self.worth(self.widened.family()) / STAKE;
        while let Some(group) = groups.pop()
            && self.work <= stake + self.worth(proof.0)
        {
            let wider = group.iter().fold(proof.0, |all, &item| all | Offer::only(item));
            // A few special moves are worth more when the others are in, so they are always tried.
            let pays = self.worth(wider) - self.worth(proof.0) >= work || group.len() > 1;
            let Some(mut attempt) = pays.then(|| self.attempt(wider)).flatten() else { continue };
            attempt.narrow_from(plan, 0, (PATIENCE * work).max(LEAST_WORK));
            self.work += attempt.work();
            if attempt.is_closed() {
                (proof, work) = ((wider, attempt.steps()), attempt.work());
            } else if group.len() > 1 {
                let (first, second) = group.split_at(group.len() / 2);
                groups.extend([second, first]);
            }
        }
        proof
    }

    /// The start of every proof, which names for good the cards that the policy knows by value.
    fn attempt(&self, family: Offer) -> Option<Attempt<'a>> {
        let menu = &self.census.parts.menu;
        let (sight, large_from) = (menu.space().sight, self.census.large_from());
        let mut attempt =
            Attempt::new(&menu.family(family), sight, large_from, FULL_MEMORY, self.stop)?;
        if self.census.is_given_small_decks() {
            attempt.given_small_decks();
        }
        for card in attempt.known_cards() {
            attempt.refine(Refinement::Card(card));
        }
        Some(attempt)
    }

    fn worth(&self, family: Offer) -> u64 {
        self.price.of(self.widened.gain(family))
    }
}
