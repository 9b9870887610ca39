//! Lower bounds on a cube's diameter, by Dan Hoey's counting argument (Cube-Lovers, 1992).
//!
//! While there are fewer short sequences than positions, some position needs a longer one. A quarter
//! turn also changes a position's parity, so sequences of even and of odd length must each cover
//! their own half. [`Phases`] bounds the 3x3x3 from above.

mod axis;
mod phases;
mod positions;
mod sequences;

use num_bigint::BigUint;
use num_traits::ToPrimitive;

use crate::{Metric, Turn};
pub use phases::{Phase, Phases};
pub use sequences::Sequences;

/// The most layers. The work grows as the sixth power of the size, to seconds at this one.
pub const LARGEST_CUBE: usize = 100;

/// A cube and a way to count its moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Counting {
    size: usize,
    metric: Metric,
    turn: Turn,
}

/// A size for which no bounds are computed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("bounds are for cubes of 2 to {LARGEST_CUBE} layers, not {0}")]
pub struct UnsupportedSize(usize);

/// What counting proves. Every figure but the shares comes from exact integers.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct CountingBound {
    /// How many positions the cube has.
    pub positions: BigUint,
    /// Some position needs at least this many moves.
    pub some_need: usize,
    /// At least half of the positions need at least this many.
    pub half_need: usize,
    /// At least 90% of the positions need at least this many.
    pub nine_tenths_need: usize,
    /// For each depth below `some_need`, the largest share of the positions that can lie within it.
    /// One too small for a float is given as the least normal float.
    pub shares: Vec<f64>,
}

impl Counting {
    /// For the cube with `size` layers.
    pub fn new(size: usize, metric: Metric, turn: Turn) -> Result<Self, UnsupportedSize> {
        match size {
            2..=LARGEST_CUBE => Ok(Self { size, metric, turn }),
            _ => Err(UnsupportedSize(size)),
        }
    }

    /// An upper bound on the positions at each distance, without end.
    pub fn sequences(self) -> Sequences {
        Sequences::new(axis::settings_by_length(self.size, self.metric, self.turn))
    }

    /// The bounds for the plain cube, or for the `supergroup`, whose centre stickers are all marked.
    ///
    /// ```
    /// use cardinal_cube::{Metric, Turn, bounds::Counting};
    ///
    /// let bound = Counting::new(3, Metric::Quarter, Turn::Slab)?.bound(false);
    /// assert_eq!(bound.some_need, 21);
    /// # Ok::<(), cardinal_cube::bounds::UnsupportedSize>(())
    /// ```
    pub fn bound(self, supergroup: bool) -> CountingBound {
        let positions = positions::positions(self.size as u32, supergroup);
        let parities = if self.metric == Metric::Quarter { 2 } else { 1 };
        let (each_parity, half, tenth) =
            (&positions / parities, &positions / 2_u8, &positions / 10_u8);

        let mut covered = vec![BigUint::ZERO; parities];
        let (mut half_need, mut nine_tenths_need, mut shares) = (0, 0, vec![]);
        for (depth, sequences) in self.sequences().enumerate() {
            covered[depth % parities] += sequences;
            let within: BigUint = covered.iter().map(|count| count.min(&each_parity)).sum();
            if within == positions {
                break;
            }
            half_need += usize::from(within <= half);
            nine_tenths_need += usize::from(within <= tenth);
            shares.push(share(&within, &positions));
        }
        CountingBound { positions, some_need: shares.len(), half_need, nine_tenths_need, shares }
    }
}

/// The quotient of two numbers that may each be too large for a float.
fn share(part: &BigUint, whole: &BigUint) -> f64 {
    let split = |number: &BigUint| {
        let dropped = number.bits().saturating_sub(64);
        ((number >> dropped).to_f64().expect("64 bits fit a float"), dropped as i32)
    };
    let ((part, part_scale), (whole, whole_scale)) = (split(part), split(whole));
    (part / whole * 2_f64.powi(part_scale - whole_scale)).max(f64::MIN_POSITIVE)
}

#[cfg(test)]
mod tests;
