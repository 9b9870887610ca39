//! Looks for proofs of running times. Nothing here needs to be trusted: the checker has the last word.

mod formula;
mod loops;
mod potentials;

pub(crate) use formula::find_formula;
pub(crate) use potentials::find_upper;
