//! Closes a partial policy by counting, not branching.
//!
//! When each view of the tail has one state, the completions that sort are the spanning trees of the
//! graph on those states and the goal. By the matrix-tree theorem, one determinant counts them.

use std::num::Wrapping;

use super::chains::Chains;
use super::deck::Deck;
use super::views::{MOST_CHOICES, TAIL, Views};

pub(super) fn applies(views: &Views, deck: &Deck) -> bool {
    (views.branching..views.branching + TAIL).all(|view| deck.states(view).len() == 1)
}

pub(super) fn spanning_trees(chains: &impl Chains, deck: &Deck) -> u32 {
    let first = deck.goal() - TAIL;
    let laplacian: [[i16; TAIL]; TAIL] = std::array::from_fn(|state| {
        // One byte counts the moves to each root: the six states, the goal, and "lost".
        let roots = deck.next[first + state]
            .map(|next| 1_u64 << (8 * (chains.root(next as usize) - first)));
        let moves_to = roots.iter().sum::<u64>().to_le_bytes().map(i16::from);
        let degree = MOST_CHOICES as i16 - moves_to[TAIL + 1];
        std::array::from_fn(|root| if root == state { degree } else { 0 } - moves_to[root])
    });
    determinant(|row, column| laplacian[row][column]).into()
}

/// Laplace's expansion by the first three rows, which needs no division. It works modulo 2¹⁶, which
/// is exact: six states have at most 6⁶ ways to move.
#[inline(always)]
pub(super) fn determinant(entry: impl Fn(usize, usize) -> i16) -> u16 {
    let (upper, lower) = (minors(&entry, 0), minors(&entry, 3));
    let mut sum = Wrapping(0);
    // In the order of `minors`, each triple's complement is as far from the other end.
    for at in 0..SIGNS.len() {
        sum += Wrapping(SIGNS[at]) * upper[at] * lower[SIGNS.len() - 1 - at];
    }
    sum.0 as u16
}

/// Applies a function to each triple of columns. It is a macro because the compiler will not unroll
/// a loop this long, and only unrolled can the minors share their products.
#[rustfmt::skip]
macro_rules! for_each_triple {
    ($f:ident) => {
        [
            $f(0, 1, 2), $f(0, 1, 3), $f(0, 1, 4), $f(0, 1, 5), $f(0, 2, 3), $f(0, 2, 4), $f(0, 2, 5),
            $f(0, 3, 4), $f(0, 3, 5), $f(0, 4, 5), $f(1, 2, 3), $f(1, 2, 4), $f(1, 2, 5), $f(1, 3, 4),
            $f(1, 3, 5), $f(1, 4, 5), $f(2, 3, 4), $f(2, 3, 5), $f(2, 4, 5), $f(3, 4, 5),
        ]
    };
}

const SIGNS: [i16; 20] = for_each_triple!(sign);

const fn sign(i: i16, j: i16, k: i16) -> i16 {
    (i + j + k) % 2 * 2 - 1
}

/// Of three rows, from `top` down.
#[inline(always)]
fn minors(entry: &impl Fn(usize, usize) -> i16, top: usize) -> [Wrapping<i16>; 20] {
    let at = |row: usize, column: usize| Wrapping(entry(top + row, column));
    let pair = |i, j| at(1, i) * at(2, j) - at(1, j) * at(2, i);
    let minor = std::convert::identity(
        #[inline(always)]
        |i, j, k| at(0, i) * pair(j, k) - at(0, j) * pair(i, k) + at(0, k) * pair(i, j),
    );
    for_each_triple!(minor)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_complete_graph_on_seven_points_has_cayleys_number_of_trees() {
        assert_eq!(determinant(|row, column| if row == column { 6 } else { -1 }), 7_u16.pow(5));
        assert_eq!(determinant(|row, column| if row == column { 6 } else { 0 }), 6_u16.pow(6));
    }
}
