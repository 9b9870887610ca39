//! Guesses how a number of moves grows with the deck.
//!
//! A formula is offered only when it gives every value exactly, on more sizes than it takes to fit
//! it, and goes on rising. Even then it is a conjecture: nothing is known of the sizes not seen.

mod exponential;
mod fit;
mod polynomial;
mod recurrence;
#[cfg(test)]
mod tests;

use std::fmt;
use std::ops::RangeInclusive;

pub use polynomial::Polynomial;

use crate::Card;

/// A formula must predict this many sizes that were not needed to fit it. One is often luck.
const FEWEST_SPARE: usize = 2;
/// Small decks may break a pattern. Leaving out more of them takes more spare sizes, up to this many.
const MOST_SPARE: usize = 3;
/// A pattern that begins later than this is not looked for.
const MOST_SKIPPED: usize = 64;

/// A law that a sequence has followed so far. It displays as a formula in n.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Growth {
    /// Every value on these sizes is given exactly by a polynomial.
    Polynomial {
        /// The sizes on which it was seen.
        seen: RangeInclusive<Card>,
        /// One polynomial, or one for even sizes and one for odd.
        by_parity: Vec<Polynomial>,
    },
    /// The values are near a constant times a power of the size.
    Power {
        /// The sizes to which it was fitted.
        seen: RangeInclusive<Card>,
        /// The slope of the least-squares line on logarithmic axes.
        exponent: f64,
    },
    /// Every value on these sizes is exactly a multiple of `base`ⁿ, plus a polynomial.
    #[non_exhaustive]
    Exponential {
        /// The sizes on which it was seen.
        seen: RangeInclusive<Card>,
        /// What is raised to the size.
        base: u32,
        /// Such as `3·2ⁿ + n − 9`.
        formula: String,
    },
    /// Every value on these sizes follows from the few before it.
    #[non_exhaustive]
    Recurrence {
        /// The sizes on which it was seen.
        seen: RangeInclusive<Card>,
        /// The multiples of a(n−1), a(n−2) and so on that add up to a(n).
        coefficients: Vec<i64>,
    },
    /// Each value is near a constant times the one before.
    #[non_exhaustive]
    Geometric {
        /// The sizes to which it was fitted.
        seen: RangeInclusive<Card>,
        /// That constant, by least squares.
        ratio: f64,
    },
}

/// Finds one kind of law in all of the values, with so many of them to spare.
type Finder = fn(&[(Card, u64)], usize) -> Option<Growth>;

impl Growth {
    /// The law of exact values for consecutive deck sizes: a formula if one shows, else a fit.
    pub fn of_exact(values: &[(Card, u64)]) -> Option<Self> {
        let simplest_first: [Finder; 4] = [
            |values, spare| polynomials(values, spare, 1),
            |values, spare| polynomials(values, spare, 2),
            exponential::find,
            recurrence::find,
        ];
        let longest = |find: Finder| {
            let mut skips = 0..values.len().min(MOST_SKIPPED);
            skips.find_map(|skip| find(&values[skip..], skip.clamp(FEWEST_SPARE, MOST_SPARE)))
        };
        simplest_first.into_iter().find_map(longest).or_else(|| {
            let rough = values.iter().map(|&(cards, value)| (cards, value as f64));
            Self::of_estimates(&rough.collect::<Vec<_>>())
        })
    }

    /// The power or the exponential that fits the larger half of the sizes. It takes three positive
    /// values, and gives nothing for values that look exponential but are too few to tell.
    pub fn of_estimates(values: &[(Card, f64)]) -> Option<Self> {
        fit::best(values)
    }

    /// The sizes on which the law was seen, or to which it was fitted.
    pub fn seen(&self) -> RangeInclusive<Card> {
        let (Self::Polynomial { seen, .. }
        | Self::Power { seen, .. }
        | Self::Exponential { seen, .. }
        | Self::Recurrence { seen, .. }
        | Self::Geometric { seen, .. }) = self;
        seen.clone()
    }

    /// What the formula of these `values` gives for a deck larger than those on which it was seen.
    /// Nothing for a mere fit, or past 64 bits.
    pub fn foretell(&self, values: &[(Card, u64)], cards: Card) -> Option<u64> {
        let seen = values.iter().filter(|(cards, _)| self.seen().contains(cards));
        let mut row: Vec<i128> = seen.map(|&(_, value)| value.into()).collect();
        for _ in *self.seen().end()..cards {
            row.push(match self {
                Self::Polynomial { by_parity, .. } => {
                    let remainder = usize::from(cards).checked_rem(by_parity.len())?;
                    return by_parity[remainder].whole_value(cards);
                }
                Self::Exponential { base, .. } => exponential::next(&row, *base)?,
                Self::Recurrence { coefficients, .. } => {
                    let mut terms = coefficients.iter().zip(row.iter().rev());
                    terms.try_fold(0_i128, |sum, (&multiple, &value)| {
                        sum.checked_add(value.checked_mul(multiple.into())?)
                    })?
                }
                Self::Power { .. } | Self::Geometric { .. } => return None,
            });
            u64::try_from(row[row.len() - 1]).ok()?;
        }
        row.pop().filter(|_| cards > *self.seen().end())?.try_into().ok()
    }

    /// Whether it gives each value that was seen, and is no mere fit.
    pub fn is_exact(&self) -> bool {
        !matches!(self, Self::Power { .. } | Self::Geometric { .. })
    }
}

impl fmt::Display for Growth {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Polynomial { by_parity, .. } => match &by_parity[..] {
                [even, odd] => write!(f, "{even} for even n and {odd} for odd n"),
                single => single.iter().try_for_each(|polynomial| polynomial.fmt(f)),
            },
            Self::Power { exponent, .. } => write!(f, "n^{exponent:.2}"),
            Self::Exponential { formula, .. } => f.write_str(formula),
            Self::Recurrence { coefficients, .. } => recurrence::write(coefficients, f),
            Self::Geometric { ratio, .. } => write!(f, "{ratio:.2}ⁿ"),
        }
    }
}

/// A polynomial for each remainder of the size by `period`.
fn polynomials(values: &[(Card, u64)], spare: usize, period: usize) -> Option<Growth> {
    let fit = |remainder| {
        let class = values.iter().filter(|(cards, _)| usize::from(*cards) % period == remainder);
        Polynomial::through(&class.copied().collect::<Vec<_>>(), spare.div_ceil(period))
    };
    let by_parity = (0..period).map(fit).collect::<Option<_>>()?;
    Some(Growth::Polynomial { seen: sizes(values)?, by_parity })
}

fn sizes<T>(values: &[(Card, T)]) -> Option<RangeInclusive<Card>> {
    Some(values.first()?.0..=values.last()?.0)
}
