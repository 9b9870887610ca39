//! Finds a polynomial in a sequence by taking differences until they vanish.

use std::fmt;

use num_rational::BigRational;
use num_traits::{One, Signed, ToPrimitive, Zero};
use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use crate::Card;

pub(super) const MAX_DEGREE: usize = 6;
/// The most characters in a stored coefficient.
const LONGEST_FRACTION: usize = 60;

/// The steps from each value to the next.
pub(super) fn differences(row: &[i128]) -> Vec<i128> {
    row.windows(2).map(|pair| pair[1] - pair[0]).collect()
}

/// A polynomial in n with rational coefficients. It displays as `(1/2)n² − n + 3`, and is
/// stored as its [coefficients](Polynomial::coefficients).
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

    /// The highest power of n in it, which is 0 for a constant.
    pub fn degree(&self) -> usize {
        self.0.iter().rposition(|coefficient| !coefficient.is_zero()).unwrap_or(0)
    }

    /// The exact value for a deck of `cards`, if that is a whole number and not negative.
    pub fn whole_value(&self, cards: Card) -> Option<u64> {
        let n = BigRational::from_integer(cards.into());
        let value = self.0.iter().rev().fold(BigRational::zero(), |sum, term| sum * &n + term);
        value.is_integer().then(|| value.to_integer().to_u64())?
    }

    /// The polynomial of least degree through all but the last of some evenly spaced points.
    #[doc(hidden)]
    pub fn interpolating(points: &[(Card, u64)]) -> Self {
        let mut row: Vec<_> = points.iter().map(|&(_, value)| i128::from(value)).collect();
        let mut leading = vec![];
        while row.len() > 1 && row.iter().any(|&difference| difference != 0) {
            leading.push(BigRational::from_integer(row[0].into()));
            row = differences(&row);
        }
        Self::from_differences(&Vec::from_iter(points.iter().map(|point| point.0)), &leading)
    }

    /// The polynomial through evenly spaced points, if `spare` of them were not needed to fit it,
    /// and if it never falls after the last of them.
    pub(super) fn through(points: &[(Card, u64)], spare: usize) -> Option<Self> {
        let mut row: Vec<_> = points.iter().map(|&(_, value)| i128::from(value)).collect();
        let mut leading = vec![];
        // Later values are sums of the rows' last entries, so they rise if none of those is negative.
        while leading.len() <= MAX_DEGREE && row.len() > spare && row[row.len() - 1] >= 0 {
            leading.push(BigRational::from_integer(row[0].into()));
            row = differences(&row);
            if row.iter().all(|&difference| difference == 0) {
                let sizes: Vec<Card> = points.iter().map(|&(cards, _)| cards).collect();
                return Some(Self::from_differences(&sizes, &leading));
            }
        }
        None
    }

    /// Multiplies out Newton's form, d₀ + (n − x₀)/(x₁ − x₀) · (d₁ + (n − x₁)/(x₂ − x₀) · (d₂ + …)).
    pub(super) fn from_differences(sizes: &[Card], leading: &[BigRational]) -> Self {
        let size = |index: usize| BigRational::from_integer(sizes[index].into());
        let mut coefficients: Vec<BigRational> = vec![];
        for (index, difference) in leading.iter().enumerate().rev() {
            let scale = size(index + 1) - size(0);
            let mut next = vec![difference.clone()];
            for (power, coefficient) in coefficients.iter().enumerate() {
                next[power] -= coefficient * size(index) / &scale;
                next.push(coefficient / &scale);
            }
            coefficients = next;
        }
        Self(coefficients)
    }
}

impl Serialize for Polynomial {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.coefficients().serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Polynomial {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let texts = Vec::<String>::deserialize(deserializer)?;
        let fraction =
            |text: &String| (text.len() <= LONGEST_FRACTION).then(|| text.parse().ok())?;
        let fractions = texts.iter().map(fraction).collect::<Option<Vec<_>>>();
        fractions.filter(|all| all.len() <= MAX_DEGREE + 1).map(Self).ok_or_else(|| {
            let most = MAX_DEGREE + 1;
            de::Error::custom(format!("a polynomial is up to {most} fractions, such as \"-7/6\""))
        })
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
