//! Figures that others have published. Results are compared with them, and never made from them.

mod distances;

use cardinal_cube::Metric::{self, Half, Quarter};
use cardinal_cube::Turn;
pub(crate) use distances::*;

pub(crate) const WINKLER: &str = "Peter Winkler's Puzzled column (CACM, June 2014)";
pub(crate) const THREE_CARD_POLICIES: &str = "1.64×10¹⁸";
pub(crate) const THREE_CARD_SORTERS: (&str, u64) = (
    "\"All solutions to the Immobilizer Problem\", as Code Golf question 204455 quotes it",
    14_287_056_546,
);

/// The moves of Chiba's policy from a reversed deck, by the formula in Winkler's column.
pub(crate) fn chiba_from_reversed(cards: u64) -> u64 {
    (4 * cards.pow(3) + 3 * cards.pow(2) - 7 * cards) / 6
}

pub(crate) const HOEY: &str = "Dan Hoey's post to Cube-Lovers of 8 January 1992";

/// The moves that some position needs, by Hoey's count.
pub(crate) fn hoey_lower_bound(
    size: usize,
    metric: Metric,
    turn: Turn,
    supergroup: bool,
) -> Option<usize> {
    match (size, metric, turn, supergroup) {
        (3, Half, _, false) => Some(18),
        (3, Quarter, _, false) => Some(21),
        (4, Quarter, Turn::Slice, false) => Some(41),
        (4..=10, Quarter, Turn::Slab, false) => Some([37, 59, 81, 111, 138, 175, 208][size - 4]),
        _ => None,
    }
}

/// The 3x3x3's diameter, the upper bound that Hoey knew, and who proved the diameter.
pub(crate) fn cube_diameter(metric: Metric) -> (usize, usize, &'static str) {
    match metric {
        Half => (20, 50, "Rokicki, Kociemba, Davidson and Dethridge, 2010"),
        Quarter => (26, 97, "Rokicki and Davidson, 2014"),
    }
}
