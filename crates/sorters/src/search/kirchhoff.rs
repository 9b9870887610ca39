//! Closes a partial policy by counting, not branching.
//!
//! When each view of the tail has one state, the completions that sort are the spanning trees of the
//! graph on those states and the goal. By the matrix-tree theorem, one determinant counts them.

use super::chains::Chains;
use super::deck::Deck;
use super::views::{MOST_CHOICES, TAIL, Views};

type Row = [i32; TAIL];

pub(super) fn applies(views: &Views, deck: &Deck) -> bool {
    (views.branching..views.branching + TAIL).all(|view| deck.states(view).len() == 1)
}

pub(super) fn spanning_trees(chains: &impl Chains, deck: &Deck) -> u32 {
    let first = deck.goal() - TAIL;
    let laplacian: [Row; TAIL] = std::array::from_fn(|state| {
        // One byte counts the moves to each root: the six states, the goal, and "lost".
        let roots = deck.next[first + state]
            .map(|next| 1_u64 << (8 * (chains.root(next as usize) - first)));
        let moves_to = roots.iter().sum::<u64>().to_le_bytes().map(i32::from);
        let degree = MOST_CHOICES as i32 - moves_to[TAIL + 1];
        std::array::from_fn(|root| if root == state { degree } else { 0 } - moves_to[root])
    });
    determinant(&laplacian) as u32
}

/// Laplace's expansion by the first three rows, which needs no division.
fn determinant([a, b, c, d, e, f]: &[Row; TAIL]) -> i32 {
    let (upper, lower) = (minors(a, b, c), minors(d, e, f));
    // In the order of `minors`, each triple's complement is as far from the other end.
    upper
        .iter()
        .zip(lower.iter().rev())
        .zip(SIGNS)
        .map(|((upper, lower), sign)| sign * upper * lower)
        .sum()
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

const SIGNS: [i32; 20] = for_each_triple!(sign);

const fn sign(i: i32, j: i32, k: i32) -> i32 {
    (i + j + k) % 2 * 2 - 1
}

#[inline(always)]
fn minors(a: &Row, b: &Row, c: &Row) -> [i32; 20] {
    let pair = |i: usize, j: usize| b[i] * c[j] - b[j] * c[i];
    let minor =
        |i: usize, j: usize, k: usize| a[i] * pair(j, k) - a[j] * pair(i, k) + a[k] * pair(i, j);
    for_each_triple!(minor)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_complete_graph_on_seven_points_has_cayleys_number_of_trees() {
        let laplacian = std::array::from_fn(|row| {
            std::array::from_fn(|column| if row == column { 6 } else { -1 })
        });
        assert_eq!(determinant(&laplacian), 7_i32.pow(5));
    }
}
