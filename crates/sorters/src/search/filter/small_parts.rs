//! Finishes a small part of the sieve in bit slices, which is quicker than splitting it further.

use multiversion::multiversion;

use super::bits::{Bits, Field};
use super::contract::Remnant;
use crate::search::model::ChoiceSet;
use crate::search::slices::{Lanes, Reaching, SlicedView};

/// A larger graph has long paths, which take many sweeps, and outgrows the fastest cache.
const MOST_STATES: usize = 1024;

/// Whether so many policies are best tried on `remnant` all at once.
pub fn is_small(policies: usize, remnant: &Remnant) -> bool {
    policies <= Lanes::COUNT && remnant.goal <= MOST_STATES
}

/// The lanes of those `policies` of a small part that reach the goal from every state of `remnant`.
/// Between them they make the choices of `sets`.
#[multiversion(targets("x86_64+avx512bw+avx512vl", "x86_64+avx2"))]
pub fn sorters(
    policies: impl ExactSizeIterator<Item = Bits>,
    fields: &[Field],
    sets: &[ChoiceSet],
    remnant: &Remnant,
    reaching: &mut Reaching,
) -> Lanes {
    let lanes = Lanes::first(policies.len());
    let making = Lanes::by_bit(policies);
    let views = remnant.groups.iter().map(|group| SlicedView {
        states: group.numbers(),
        choices: sets[group.view],
        making: &making.as_flattened()[fields[group.view].shift as usize..],
        columns: &group.columns,
    });
    reaching.sorters(lanes, views, &remnant.targets, remnant.goal)
}
