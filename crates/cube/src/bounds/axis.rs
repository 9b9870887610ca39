//! Counts the distinct ways to turn the layers about one axis, by the moves that each takes.
//!
//! The counts are the coefficients of a polynomial, lowest power first.

use num_bigint::BigUint;
use num_traits::Zero;

use crate::{Metric, Turn};

/// Entry `d` is how many settings of one axis take exactly `d` moves.
pub(super) fn settings_by_length(size: usize, metric: Metric, turn: Turn) -> Vec<BigUint> {
    if turn == Turn::Slice || !size.is_multiple_of(2) {
        // Each of the cuts, or of the slabs beside the centre, turns independently.
        let one_layer = match metric {
            Metric::Quarter => [1_u8, 2, 1].map(BigUint::from).to_vec(),
            Metric::Half => [1_u8, 3].map(BigUint::from).to_vec(),
        };
        return (1..size).fold(vec![1_u8.into()], |so_far, _| product(&so_far, &one_layer));
    }
    match metric {
        Metric::Quarter => even_slabs_in_quarter_turns(size),
        Metric::Half => even_slabs_in_half_turns(size),
    }
}

/// A slab's angle is two bits of a Gray code, each of which costs a move. Turning every slab alike
/// is free, so either string of bits costs the same as its complement.
fn even_slabs_in_quarter_turns(size: usize) -> Vec<BigUint> {
    let mut one_string = pascal(size)[size][..=size / 2].to_vec();
    one_string[size / 2] /= 2_u8;
    product(&one_string, &one_string)
}

/// The slabs at the commonest angle can stay still, and each of the others costs a move.
fn even_slabs_in_half_turns(size: usize) -> Vec<BigUint> {
    let choose = pascal(size);
    let with_no_angle_commoner_than = |most: usize| -> BigUint {
        let between_two_angles = |slabs: usize| -> BigUint {
            (slabs.saturating_sub(most)..=most.min(slabs)).map(|some| &choose[slabs][some]).sum()
        };
        let split =
            |some| &choose[size][some] * between_two_angles(some) * between_two_angles(size - some);
        (0..=size).map(split).sum()
    };
    let at_most: Vec<_> = (0..=size).map(with_no_angle_commoner_than).collect();
    let by_length = at_most.windows(2).rev().map(|pair| (&pair[1] - &pair[0]) / 4_u8);
    by_length.take_while(|count| !count.is_zero()).collect()
}

/// Pascal's triangle, down to row `last`.
fn pascal(last: usize) -> Vec<Vec<BigUint>> {
    let one_plus_z = [1_u8, 1].map(BigUint::from);
    let rows =
        std::iter::successors(Some(vec![1_u8.into()]), |row| Some(product(row, &one_plus_z)));
    rows.take(last + 1).collect()
}

fn product(left: &[BigUint], right: &[BigUint]) -> Vec<BigUint> {
    let mut product = vec![BigUint::ZERO; left.len() + right.len() - 1];
    for (power, factor) in left.iter().enumerate() {
        product[power..].iter_mut().zip(right).for_each(|(sum, other)| *sum += factor * other);
    }
    product
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Tries every angle for every slab, with the first held still.
    fn by_trying_all(size: usize, metric: Metric, turn: Turn) -> Vec<BigUint> {
        let cost = |from: u8, to: u8| match (4 + to - from) % 4 {
            0 => 0,
            quarters => usize::from(metric.cost(quarters)),
        };
        let mut counts = vec![BigUint::ZERO; 2 * size];
        for setting in 0..1_u32 << (2 * (size - 1)) {
            let angles: Vec<_> = (0..size).map(|slab| (setting >> (2 * slab) & 3) as u8).collect();
            let from_rest = |rest| angles.iter().map(|&angle| cost(rest, angle)).sum();
            let length: usize = match turn {
                Turn::Slice => angles.windows(2).map(|pair| cost(pair[0], pair[1])).sum(),
                Turn::Slab if size % 2 == 1 => from_rest(angles[size / 2]),
                Turn::Slab => (0..4).map(from_rest).min().unwrap(),
            };
            counts[length] += 1_u8;
        }
        counts.retain(|count| !count.is_zero());
        counts
    }

    #[test]
    fn the_formulas_agree_with_trying_every_setting() {
        for size in 2..=8 {
            for metric in [Metric::Quarter, Metric::Half] {
                for turn in [Turn::Slab, Turn::Slice] {
                    let expected = by_trying_all(size, metric, turn);
                    assert_eq!(settings_by_length(size, metric, turn), expected, "{size} {metric}");
                }
            }
        }
    }
}
