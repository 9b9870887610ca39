//! Numbers that depend on the size of the deck and on the counters of nested loops.

use std::ops::{Add, Mul, Sub};

use crate::time::certificate::limits;

/// A constant, the variable m that sets the size of the deck, and a counter for each loop.
const TERMS: usize = 2 + limits::LOOPS;

/// A constant plus a multiple of each variable. The variables are numbered from 1, which is m.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Affine([i64; TERMS]);

impl Affine {
    pub fn variable(number: usize) -> Self {
        Self(std::array::from_fn(|term| i64::from(term == number)))
    }

    /// Its value, if no variable changes that.
    pub fn constant(self) -> Option<i64> {
        self.0[1..].iter().all(|&multiple| multiple == 0).then_some(self.0[0])
    }

    /// Whether it is at least 0 for every m ≥ 0, in every round of the loops that are under way.
    /// The counter of each runs from 0 to its entry in `last_rounds`, which are outermost first.
    ///
    /// An affine function is least at one end of a range. So each counter, from the innermost, is
    /// replaced by its worse end, which mentions only the variables outside it.
    pub fn is_never_negative(self, last_rounds: &[Self]) -> bool {
        let mut least = self.0;
        for (outside, last) in last_rounds.iter().enumerate().rev() {
            let multiple = std::mem::take(&mut least[2 + outside]).min(0);
            for (term, of_last) in least.iter_mut().zip(last.0) {
                match multiple.checked_mul(of_last).and_then(|more| more.checked_add(*term)) {
                    Some(sum) => *term = sum,
                    None => return false,
                }
            }
        }
        least.iter().all(|&term| term >= 0)
    }
}

impl From<i64> for Affine {
    fn from(constant: i64) -> Self {
        Self::variable(0) * constant
    }
}

impl<T: Into<Self>> Add<T> for Affine {
    type Output = Self;

    fn add(self, other: T) -> Self {
        let other = other.into();
        Self(std::array::from_fn(|term| self.0[term] + other.0[term]))
    }
}

impl<T: Into<Self>> Sub<T> for Affine {
    type Output = Self;

    fn sub(self, other: T) -> Self {
        self + other.into() * -1
    }
}

impl Mul<i64> for Affine {
    type Output = Self;

    fn mul(self, factor: i64) -> Self {
        Self(self.0.map(|term| term * factor))
    }
}
