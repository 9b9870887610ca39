//! Proves as much of a widened family as its worth pays for.
//!
//! The finder first takes the whole family. If loops are left, it goes on from there with the seed
//! alone. If that succeeds, a few of the added moves were to blame, and halving finds them: adaptive
//! group testing. Every step that holds for a family also holds for a smaller one, so no work is redone.

use cardinal_core::Stop;
use cardinal_sorters::Card;
use cardinal_sorters::search::{Menu, Offer};
use rustc_hash::FxHashSet;

use super::recipe::Recipe;
use super::widening::Widened;
use crate::certificate::Step;
use crate::finder::refinement::Refinement;
use crate::finder::tactics::Plan;
use crate::finder::{Attempt, FULL_MEMORY};

/// The most work for one climb of the ladder, however much a family is worth.
const MOST_WORK: u64 = 2_000_000_000;
/// Group testing ends when it has cost so many times the family's worth.
const OVERDRAFT: u64 = 2;

/// The attempts on one family.
pub(super) struct Trials<'a> {
    menu: &'a Menu,
    recipe: &'a Recipe,
    /// The tactics in use.
    plan: Plan,
    /// The work that a proof of the whole family would pay for.
    worth: u64,
    /// In edges looked at.
    pub work: u64,
}

impl<'a> Trials<'a> {
    pub fn new(menu: &'a Menu, recipe: &'a Recipe, worth: u64) -> Self {
        Self { menu, recipe, plan: &recipe.ladder[..recipe.tiers[0].tactics], worth, work: 0 }
    }

    /// The family that was proved, and the steps.
    pub fn prove(
        &mut self,
        widened: &Widened,
        large_from: Card,
        stop: &Stop,
    ) -> Option<(Offer, Vec<Step>)> {
        let (family, sight) = (widened.family(), self.menu.space().sight);
        let mut whole =
            Attempt::new(&self.menu.family(family), sight, large_from, FULL_MEMORY, stop)?;
        whole.narrow_from(self.recipe.opening, 0, self.budget());
        for card in whole.known_cards().take(self.recipe.cards_named) {
            if !whole.is_closed() {
                whole.refine(Refinement::Card(card));
            }
        }
        whole.narrow_from(self.plan, 0, self.budget());
        self.work = whole.work();
        if whole.is_closed() {
            return Some((family, whole.steps()));
        }

        let mut alone = self.with_only(&whole, widened.seed);
        for tier in &self.recipe.tiers[1..] {
            if !alone.is_closed() && tier.least_worth <= self.worth {
                let tried = std::mem::replace(&mut self.plan, &self.recipe.ladder[..tier.tactics]);
                self.climb(&mut alone, tried.len());
            }
        }
        alone.is_closed().then(|| self.readmit(&whole, widened, alone.steps()))
    }

    fn budget(&self) -> u64 {
        self.worth.clamp(self.recipe.least_work, MOST_WORK)
    }

    /// The first `tried` tactics are known to rule out nothing more.
    fn climb(&mut self, attempt: &mut Attempt, tried: usize) {
        let before = attempt.work();
        attempt.narrow_from(self.plan, tried, self.budget());
        self.work += attempt.work() - before;
    }

    /// How far the plan gets from where `whole` stands, with only the moves of `family`.
    fn with_only<'b>(&mut self, whole: &Attempt<'b>, family: Offer) -> Attempt<'b> {
        let moves: FxHashSet<_> = family.items().map(|item| self.menu.items()[item]).collect();
        let mut attempt = whole.clone();
        attempt.keep_moves(|view, step| moves.contains(&(view, step)));
        self.climb(&mut attempt, 0);
        attempt
    }

    /// The largest family found between the seed, which `steps` prove, and the whole.
    fn readmit(
        &mut self,
        whole: &Attempt,
        widened: &Widened,
        steps: Vec<Step>,
    ) -> (Offer, Vec<Step>) {
        let left = whole.views_left();
        let is_suspect = |item: &usize| left.contains(&self.menu.items()[*item]);
        let suspects: Vec<usize> = widened.added.iter().copied().filter(is_suspect).collect();
        let offer =
            |items: &[usize]| items.iter().fold(Offer(0), |all, &item| all | Offer::only(item));
        // A move that is in no loop that is left costs nothing.
        let mut proved = (widened.family() - offer(&suspects), steps);
        let is_known_to_fail = self.plan.len() == self.recipe.tiers[0].tactics;
        let mut groups = vec![(&suspects[..], is_known_to_fail)];
        while let Some((group, is_known_to_fail)) = groups.pop()
            && self.work < self.worth.saturating_mul(OVERDRAFT)
        {
            if !is_known_to_fail {
                let wider = proved.0 | offer(group);
                let attempt = self.with_only(whole, wider);
                if attempt.is_closed() {
                    proved = (wider, attempt.steps());
                    continue;
                }
            }
            if group.len() > 1 {
                let (first, second) = group.split_at(group.len() / 2);
                groups.extend([(second, false), (first, false)]);
            }
        }
        proved
    }
}
