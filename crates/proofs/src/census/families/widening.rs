//! Grows one policy into a family that is worth a proof, by trials on small decks.
//!
//! A proof lets a family choose anew at every turn, so a family that can loop in that way on a small
//! deck has no proof. That is far cheaper to see than for the finder to give up.

use cardinal_sorters::search::Offer;

use super::moves::Moves;
use super::roster::Roster;
use crate::finder::Pruner;

/// A policy, and the moves that were added to it.
pub(super) struct Widened {
    pub seed: Offer,
    /// The most useful first.
    pub added: Vec<usize>,
    /// The members that are still to be proved.
    wanted: Vec<Offer>,
    /// In edges looked at.
    pub work: u64,
}

impl Widened {
    /// Greedily adds, of the moves `on_offer`, the one that the most wanted policies nearby make, as
    /// long as no deck objects. `decks` has the smallest first.
    pub fn new<Mark: Copy>(
        seed: Offer,
        on_offer: Offer,
        decks: &[Moves],
        sorters: &Roster<Mark>,
        is_wanted: impl Fn(Mark) -> bool,
    ) -> Self {
        let mut pruner = Pruner::default();
        let mut loops = |family: Offer, decks: &[Moves]| {
            decks.iter().any(|deck| deck.can_loop(family, &mut pruner))
        };
        let mut possible = on_offer - seed;
        for step in possible.items().map(Offer::only) {
            if loops(seed | step, &decks[..decks.len().min(1)]) {
                possible -= step;
            }
        }
        let hull = sorters.members(seed | possible).into_iter();
        let wanted = hull.filter(|&member| is_wanted(sorters.marks[member]));
        let wanted: Vec<_> = wanted.map(|member| sorters.policies[member]).collect();

        let mut takers = [0_u32; u128::BITS as usize];
        for &policy in &wanted {
            (policy & possible).items().for_each(|item| takers[item] += 1);
        }
        let mut widened = Self { seed, added: vec![], work: 10 * wanted.len() as u64, wanted };
        while let Some(item) = possible.items().max_by_key(|&item| takers[item])
            && takers[item] > 0
        {
            let step = Offer::only(item);
            possible -= step;
            if !loops(widened.family() | step, decks) {
                widened.added.push(item);
                continue;
            }
            for policy in widened.wanted.extract_if(.., |policy| policy.includes(step)) {
                (policy & possible).items().for_each(|item| takers[item] -= 1);
            }
        }
        let made = widened.wanted.iter().fold(Offer(0), |made, &policy| made | policy);
        widened.added.retain(|&item| made.includes(Offer::only(item)));
        widened.work += pruner.work;
        widened
    }

    pub fn family(&self) -> Offer {
        self.added.iter().fold(self.seed, |family, &item| family | Offer::only(item))
    }

    /// How many of the wanted policies lie in `family`, which is this one or a part of it.
    pub fn gain(&self, family: Offer) -> usize {
        self.wanted.iter().filter(|&&policy| family.includes(policy)).count()
    }
}
