//! Grows one policy into a family that is worth a proof, by trials on small decks.
//!
//! A proof lets a family choose anew at every turn, so a family that can loop in that way on a small
//! deck has no proof. That is cheap to see, and most families that pass are as provable as their seed.

use cardinal_sorters::search::{DeckGraph, Menu, Offer};

use super::roster::Roster;

/// A policy, and the moves that were added to it.
pub(super) struct Widened {
    pub seed: Offer,
    /// The most useful first.
    pub added: Vec<usize>,
    /// How many of the wanted policies the family holds.
    pub gain: usize,
}

impl Widened {
    pub fn family(&self) -> Offer {
        self.added.iter().fold(self.seed, |family, &item| family | Offer::only(item))
    }
}

/// Greedily adds the move that the most wanted policies nearby make, as long as no deck objects.
/// `sorters` holds every policy that passes the decks.
pub(super) fn widen<Mark: Copy>(
    menu: &Menu,
    decks: &[&DeckGraph],
    seed: Offer,
    sorters: &Roster<Mark>,
    is_wanted: impl Fn(Mark) -> bool,
) -> Widened {
    // A move can only be added if the seed still sorts when it makes that move instead.
    let mut possible = Offer::default();
    for view in menu.views() {
        for item in (view - seed).items() {
            if sorters.has((seed - view) | Offer::only(item)) {
                possible |= Offer::only(item);
            }
        }
    }
    let hull = sorters.members(seed | possible).into_iter();
    let wanted = hull.filter(|&member| is_wanted(sorters.marks[member]));
    let mut nearby: Vec<_> = wanted.map(|member| sorters.policies[member]).collect();
    let mut widened = Widened { seed, added: vec![], gain: 0 };
    let mut takers = count_takers(menu, &nearby, possible);
    while let Some(item) = possible.items().max_by_key(|&item| takers[item])
        && takers[item] > 0
    {
        possible -= Offer::only(item);
        let family = widened.family();
        if decks.iter().all(|deck| menu.can_add(family, item, deck)) {
            widened.added.push(item);
        } else {
            nearby.retain(|policy| !policy.includes(Offer::only(item)));
            takers = count_takers(menu, &nearby, possible);
        }
    }
    widened.added.retain(|&item| nearby.iter().any(|policy| policy.includes(Offer::only(item))));
    widened.gain = nearby.len();
    widened
}

/// For each of `moves`, how many of the policies make it.
fn count_takers(menu: &Menu, policies: &[Offer], moves: Offer) -> Vec<u32> {
    let mut takers = vec![0; menu.items().len()];
    policies.iter().flat_map(|&policy| (policy & moves).items()).for_each(|item| takers[item] += 1);
    takers
}
