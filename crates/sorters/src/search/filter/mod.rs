//! Thins out the sorters of the small graphs by the larger ones.

mod bits;
mod contract;
mod sieve;
mod small_parts;

pub use bits::{Bits, Field};
pub use sieve::Sieve;
