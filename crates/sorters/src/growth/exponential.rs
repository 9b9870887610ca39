//! Finds c·bⁿ plus a polynomial, for a whole number b.
//!
//! Each round of differences lowers the polynomial's degree, and only multiplies c by b − 1. So
//! once the polynomial is gone, the row that is left is geometric.

use num_bigint::BigInt;
use num_rational::BigRational;
use num_traits::{One, Pow};

use super::polynomial::{MAX_DEGREE, Polynomial, differences};
use super::{Growth, sizes};
use crate::Card;

/// A row of smaller numbers, such as 1 2 4, is too often geometric by chance. It takes one more size.
const LEAST_TELLING: i128 = 16;

pub(super) fn find(values: &[(Card, u64)], spare: usize) -> Option<Growth> {
    let mut row: Vec<i128> = values.iter().map(|&(_, value)| value.into()).collect();
    // The first entry of each row before the geometric one.
    let mut leading = vec![];
    while leading.len() <= MAX_DEGREE && row.len() > spare {
        let spare = spare + usize::from(row[0] < LEAST_TELLING);
        if let Some(base) = whole_ratio(&row).filter(|_| row.len() > spare) {
            let formula = formula(values, &leading, row[0], base);
            return Some(Growth::Exponential { seen: sizes(values)?, base, formula });
        }
        // As with a polynomial, the values go on rising if no row ends below zero.
        if row[row.len() - 1] < 0 {
            return None;
        }
        leading.push(row[0]);
        row = differences(&row);
    }
    None
}

/// The value after those of `row`, in which [`find`] has found this `base`.
pub(super) fn next(row: &[i128], base: u32) -> Option<i128> {
    let last = *row.last()?;
    match whole_ratio(row) == Some(base) {
        true => last.checked_mul(base.into()),
        false => last.checked_add(next(&differences(row), base)?),
    }
}

/// The whole number, from 2 up, by which each entry of a positive row multiplies into the next.
fn whole_ratio(row: &[i128]) -> Option<u32> {
    let base = u32::try_from(row.get(1)?.checked_div(row[0])?).ok()?;
    let holds = row.windows(2).all(|pair| pair[0] * i128::from(base) == pair[1]);
    (holds && base >= 2 && row[0] > 0).then_some(base)
}

/// `geometric` is the first entry of the row that follows those in `leading`.
fn formula(values: &[(Card, u64)], leading: &[i128], geometric: i128, base: u32) -> String {
    let whole = |number: i128| BigRational::from_integer(BigInt::from(number));
    let per_row = whole(i128::from(base) - 1);
    // The exponential's share in the first entry of a row.
    let share = |row: usize| whole(geometric) / Pow::pow(&per_row, leading.len() - row);
    let factor = share(0) / Pow::pow(whole(base.into()), values[0].0);
    let exponential = match factor {
        _ if factor.is_one() => format!("{base}ⁿ"),
        _ if factor.is_integer() => format!("{factor}·{base}ⁿ"),
        _ => format!("({factor})·{base}ⁿ"),
    };

    let rest: Vec<_> = (0..leading.len()).map(|row| whole(leading[row]) - share(row)).collect();
    let cards: Vec<Card> = values.iter().map(|&(cards, _)| cards).collect();
    let rest = Polynomial::from_differences(&cards, &rest).to_string();
    match rest.strip_prefix('−') {
        _ if rest == "0" => exponential,
        Some(negated_first) => format!("{exponential} − {negated_first}"),
        None => format!("{exponential} + {rest}"),
    }
}
