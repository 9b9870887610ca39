//! What a census by families tries, and how much work a policy is worth to it.
//!
//! Work is counted in edges looked at, of about five nanoseconds each, so that every machine gives
//! the same verdicts. The figures come from trials on random sorters and on single parts.

use cardinal_core::{Stop, Stopped};
use cardinal_sorters::View;

use super::parts::Parts;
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

/// At effort 1 the listed candidates together are worth so much, within the bounds on each below.
const WORTH_OF_A_SPACE: u64 = 200_000 * MILLION;
const LEAST_PRICE: u64 = 10_000;
/// From effort 2 this pays for the first tier on a single policy.
const MOST_PRICE: u64 = 16 * MILLION;

/// The work that one more proved policy is worth. Each effort quadruples it.
#[derive(Clone, Copy, Debug)]
pub struct Price(u64);

impl Price {
    /// A small space has small families, and can afford more for each. So this counts the candidates,
    /// until they are too many to matter.
    pub(super) fn new(parts: &Parts, effort: u32, stop: &Stop) -> Result<Self, Stopped> {
        let (mut listed, mut price) = (0, MOST_PRICE);
        for part in 0..parts.offers.len() {
            listed += parts.candidates(part, stop)?.len() as u64;
            price = (WORTH_OF_A_SPACE / listed.max(1)).clamp(LEAST_PRICE, MOST_PRICE);
            if price == LEAST_PRICE {
                break;
            }
        }
        Ok(Self(price << (2 * effort.saturating_sub(1))))
    }

    /// The work that it pays to spend on proving so many policies.
    pub(super) fn of(self, policies: usize) -> u64 {
        self.0.saturating_mul(policies as u64)
    }
}
