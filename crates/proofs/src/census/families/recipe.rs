//! What a census by families tries, and how much work a policy is worth to it.
//!
//! Work is counted in edges looked at, of about six nanoseconds each, so that every machine gives
//! the same verdicts. The figures come from trials on single parts.

use cardinal_sorters::{Sight, Space, View};

use crate::finder::roles::Grain;
use crate::finder::tactics::Plan;
use crate::finder::tactics::Tactic::{Card, Extreme, Follow, Nesting, Weights};

const MILLION: u64 = 1_000_000;
const COUNTING: Plan = &[Nesting, Weights(1500)];

#[derive(Clone, Copy, Debug)]
pub(super) struct Recipe {
    /// A part fixes its move in each of these. They are the views where a family least often has a
    /// choice, since no family reaches across two parts.
    pub fixed_views: &'static [View],
    /// The work that one more proved policy is worth, at effort 1. Each effort quadruples it.
    pub price: u64,
    /// What is tried before any card is named.
    pub opening: Plan,
    /// So many of the cards that the policy knows by their values are then named for good.
    pub cards_named: usize,
    pub ladder: Plan,
    pub tiers: &'static [Tier],
    /// What one climb may take, however little a family is worth.
    pub least_work: u64,
    /// Whether another member is tried as a seed, once, when no proof is found for the first.
    pub second_chance: bool,
}

/// The first so many tactics of a ladder, which are tried on families that are worth enough.
#[derive(Clone, Copy, Debug)]
pub(super) struct Tier {
    pub tactics: usize,
    pub least_worth: u64,
}

const fn tier(tactics: usize, millions: u64) -> Tier {
    Tier { tactics, least_worth: millions * MILLION }
}

impl Recipe {
    pub fn of(space: Space) -> &'static Self {
        if space.sight == Sight::Order || space.middle.is_some_and(|room| room <= 1) {
            &THOROUGH
        } else {
            &QUICK
        }
    }
}

/// For a hundred million candidates.
const QUICK: Recipe = Recipe {
    fixed_views: &[View([2, 0, 1]), View([2, 3, 1]), View([3, 2, 1]), View([3, 1, 2])],
    price: 8_000,
    opening: &[Extreme(Grain::Move, &[])],
    cards_named: 2,
    ladder: &[
        Nesting,
        Extreme(Grain::Move, &[]),
        Extreme(Grain::View, &[]),
        Follow(&[]),
        Extreme(Grain::Scene, &[]),
        Weights(1500),
        Extreme(Grain::View, &[Nesting]),
        Extreme(Grain::View, COUNTING),
    ],
    tiers: &[tier(3, 24), tier(5, 100), tier(6, 1000), tier(7, 3000), tier(8, 20_000)],
    least_work: 20 * MILLION,
    second_chance: false,
};

/// Under `order`, or with room for one card in the middle, a space is at least 500 times smaller.
const THOROUGH: Recipe = Recipe {
    fixed_views: &[View([2, 0, 1]), View([2, 3, 1])],
    price: 150_000,
    opening: &[],
    cards_named: 0,
    ladder: &[
        Extreme(Grain::Move, &[]),
        Follow(&[]),
        Extreme(Grain::View, &[]),
        Extreme(Grain::Scene, &[]),
        Nesting,
        Card(&[Nesting]),
        Extreme(Grain::View, &[Nesting]),
        Card(COUNTING),
        Extreme(Grain::View, COUNTING),
    ],
    tiers: &[tier(4, 6), tier(7, 6), tier(9, 30)],
    least_work: 150 * MILLION,
    second_chance: true,
};
