//! Guesses how a number of moves grows with the deck.
//!
//! A polynomial is offered only when exact differences show it on more sizes than it takes to fit it.
//! Even then it is a conjecture: nothing is known of the sizes not seen.

use std::fmt;
use std::ops::RangeInclusive;

use num_rational::BigRational;
use num_traits::{One, Signed, ToPrimitive, Zero};

use crate::Card;

const MAX_DEGREE: usize = 6;
/// Small decks may break a pattern. Each one left out costs a further confirming size, up to this many.
const MAX_PENALTY: usize = 3;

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
}

impl Growth {
    /// The law of exact values for consecutive deck sizes: a polynomial if one shows, else a power.
    pub fn of_exact(values: &[(Card, u64)]) -> Option<Self> {
        let longest =
            |period| (0..values.len()).find_map(|skipped| polynomials(values, skipped, period));
        let inexact =
            || values.iter().map(|&(cards, value)| (cards, value as f64)).collect::<Vec<_>>();
        longest(1).or_else(|| longest(2)).or_else(|| Self::of_estimates(&inexact()))
    }

    /// The power that fits the larger half of the sizes best. It takes three positive values.
    pub fn of_estimates(values: &[(Card, f64)]) -> Option<Self> {
        let positive: Vec<_> = values.iter().filter(|(_, value)| *value > 0.0).collect();
        let fitted = &positive[positive.len().checked_sub(3)?.min(positive.len() / 2)..];
        let points = || fitted.iter().map(|(cards, value)| (f64::from(*cards).ln(), value.ln()));
        let mean_x = points().map(|(x, _)| x).sum::<f64>() / fitted.len() as f64;
        let covariance: f64 = points().map(|(x, y)| (x - mean_x) * y).sum();
        let variance: f64 = points().map(|(x, _)| (x - mean_x).powi(2)).sum();
        Some(Self::Power {
            seen: fitted.first()?.0..=fitted.last()?.0,
            exponent: covariance / variance,
        })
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
        }
    }
}

/// A polynomial for each remainder of the size by `period`, through all values but the first few.
fn polynomials(values: &[(Card, u64)], skipped: usize, period: usize) -> Option<Growth> {
    let (values, spare) = (&values[skipped..], skipped.clamp(1, MAX_PENALTY));
    let fit = |remainder| {
        let class = values.iter().filter(|(cards, _)| usize::from(*cards) % period == remainder);
        Polynomial::through(&class.copied().collect::<Vec<_>>(), spare.div_ceil(period))
    };
    let by_parity = (0..period).map(fit).collect::<Option<_>>()?;
    Some(Growth::Polynomial { seen: values.first()?.0..=values.last()?.0, by_parity })
}

/// A polynomial in n with rational coefficients. It displays as `(1/2)n² − n + 3`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Polynomial(Vec<BigRational>);

impl Polynomial {
    /// The coefficients as `3` or `-7/6`, from the constant up.
    pub fn coefficients(&self) -> Vec<String> {
        self.0.iter().map(BigRational::to_string).collect()
    }

    /// The value for a deck of `cards`, rounded.
    pub fn at(&self, cards: Card) -> f64 {
        let terms = self.0.iter().rev().map(|coefficient| coefficient.to_f64().unwrap_or(f64::NAN));
        terms.fold(0.0, |sum, coefficient| sum * f64::from(cards) + coefficient)
    }

    /// The polynomial through evenly spaced points, if `spare` of them were not needed to fit it.
    fn through(points: &[(Card, u64)], spare: usize) -> Option<Self> {
        let mut row: Vec<_> = points.iter().map(|&(_, value)| i128::from(value)).collect();
        let mut leading = vec![];
        while leading.len() <= MAX_DEGREE && row.len() > spare {
            leading.push(row[0]);
            row = row.windows(2).map(|pair| pair[1] - pair[0]).collect();
            if row.iter().all(|&difference| difference == 0) {
                return Some(Self::from_differences(points, &leading));
            }
        }
        None
    }

    /// Multiplies out Newton's form, d₀ + (n − x₀)/(x₁ − x₀) · (d₁ + (n − x₁)/(x₂ − x₀) · (d₂ + …)).
    fn from_differences(points: &[(Card, u64)], leading: &[i128]) -> Self {
        let whole = |number: i128| BigRational::from_integer(number.into());
        let size = |index: usize| whole(points[index].0.into());
        let mut coefficients: Vec<BigRational> = vec![];
        for (index, &difference) in leading.iter().enumerate().rev() {
            let scale = size(index + 1) - size(0);
            let mut next = vec![whole(difference)];
            for (power, coefficient) in coefficients.iter().enumerate() {
                next[power] -= coefficient * size(index) / &scale;
                next.push(coefficient / &scale);
            }
            coefficients = next;
        }
        Self(coefficients)
    }
}

impl fmt::Display for Polynomial {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        const POWERS: [&str; MAX_DEGREE + 1] = ["", "n", "n²", "n³", "n⁴", "n⁵", "n⁶"];
        let terms =
            self.0.iter().zip(POWERS).rev().filter(|(coefficient, _)| !coefficient.is_zero());
        if terms.clone().next().is_none() {
            return f.write_str("0");
        }
        for (index, (coefficient, power)) in terms.enumerate() {
            let signs = if index == 0 { ["", "−"] } else { [" + ", " − "] };
            f.write_str(signs[usize::from(coefficient.is_negative())])?;
            match coefficient.abs() {
                size if power.is_empty() => write!(f, "{size}")?,
                size if size.is_one() => f.write_str(power)?,
                size if size.is_integer() => write!(f, "{size}{power}")?,
                size => write!(f, "({size}){power}")?,
            }
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn law(values: impl IntoIterator<Item = u64>) -> Option<Growth> {
        Growth::of_exact(&(1..).zip(values).collect::<Vec<_>>())
    }

    fn polynomial(values: impl IntoIterator<Item = u64>) -> Option<(String, RangeInclusive<Card>)> {
        match law(values)? {
            ref growth @ Growth::Polynomial { ref seen, .. } => {
                Some((growth.to_string(), seen.clone()))
            }
            Growth::Power { .. } => None,
        }
    }

    #[test]
    fn infelds_worst_case_is_quadratic_from_two_cards() {
        assert_eq!(polynomial([2, 6, 19, 38, 63, 94, 131]), Some(("3n² − 2n − 2".into(), 2..=7)));
    }

    #[test]
    fn fractions_stay_exact() {
        let found = polynomial([0, 5, 19, 46, 90, 155, 245]);
        assert_eq!(found, Some(("(2/3)n³ + (1/2)n² − (7/6)n".into(), 1..=7)));
    }

    #[test]
    fn each_parity_may_have_its_own_polynomial() {
        let law = "(1/4)n² for even n and (1/4)n² − 1/4 for odd n";
        assert_eq!(polynomial((1..=8).map(|n| n * n / 4)), Some((law.into(), 1..=8)));
    }

    #[test]
    fn a_polynomial_needs_a_size_beyond_those_that_fit_it() {
        assert_eq!(polynomial([1, 4, 9]), None);
        assert_eq!(polynomial([1, 4, 9, 16]), Some(("n²".into(), 1..=4)));
        assert_eq!(polynomial([0, 0]), Some(("0".into(), 1..=2)));
    }

    #[test]
    fn a_coincidence_at_the_end_is_no_law() {
        assert_eq!(polynomial([1, 2, 4, 8, 16, 32, 48]), None);
        assert_eq!(polynomial((1..=40).map(|n| 1 << n)), None);
    }

    #[test]
    fn other_sequences_get_the_exponent_of_their_larger_half() {
        let growth = law((1..=40).map(|n| (1e3 * f64::from(n).powf(2.5)) as u64)).unwrap();
        assert_eq!(growth.to_string(), "n^2.50");
        assert!(matches!(growth, Growth::Power { seen, .. } if seen == (21..=40)));
        assert_eq!(law([0, 3, 7]), None);
    }
}
