//! What a census by families tries, and how much work a policy is worth to it.
//!
//! Work is counted in edges looked at, of about five nanoseconds each, so that every machine gives
//! the same verdicts. The figures come from trials on random sorters and on single parts.

use cardinal_sorters::{Sight, Space, View};

use crate::finder::roles::Grain;
use crate::finder::tactics::Plan;
use crate::finder::tactics::Tactic::{Extreme, Nesting, Weights};

const MILLION: u64 = 1_000_000;

/// A part fixes its move in each of these. They are the views where a family least often has a
/// choice, since no family reaches across two parts.
pub(super) const FIXED_VIEWS: [View; 3] = [View([2, 3, 1]), View([3, 2, 1]), View([3, 1, 2])];

/// Roles by scenes do all that those by views can, but take far more room to write down.
pub(super) const LADDER: Plan = &[
    Nesting,
    Extreme(Grain::View, &[]),
    Extreme(Grain::Scene, &[]),
    Weights(1500),
    Extreme(Grain::Scene, &[Nesting]),
    Extreme(Grain::Scene, &[Nesting, Weights(1500)]),
];

/// The first so many tactics of the ladder, which are tried on families that are worth enough.
#[derive(Clone, Copy, Debug)]
pub(super) struct Tier {
    pub tactics: usize,
    pub least_worth: u64,
}

pub(super) const TIERS: [Tier; 4] = [tier(3, 40), tier(4, 80), tier(5, 200), tier(6, 2000)];

const fn tier(tactics: usize, millions: u64) -> Tier {
    Tier { tactics, least_worth: millions * MILLION }
}

/// The work that one more proved policy is worth, at effort 1. Each effort quadruples it.
pub(super) fn price(space: Space) -> u64 {
    // Under `order`, or with room for one card in the middle, a space is at least 500 times smaller.
    let is_small = space.sight == Sight::Order || space.middle.is_some_and(|room| room <= 1);
    if is_small { 1_000_000 } else { 10_000 }
}
