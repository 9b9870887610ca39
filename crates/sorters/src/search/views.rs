//! The views of a space in the searches' fixed order, and policies as one choice for each.
//!
//! Views come by how many cards they show, then with the larger left, middle and right top first.
//! A view's choices are its legal moves in the order of [`Move::ALL`].

use std::cmp::Reverse;

use cardinal_core::tree::Openings;
use num_bigint::BigUint;

use crate::{Move, Space, Table, View};

/// The choice of a view that has none yet.
pub(super) const OPEN: u8 = u8::MAX;

/// The most views that are closed together at a leaf, and the most choices of a view.
pub(super) const TAIL: usize = 6;
pub(super) const MOST_CHOICES: usize = 6;

#[derive(Clone, Debug)]
pub(super) struct Views {
    pub space: Space,
    pub list: Vec<View>,
    pub arities: Vec<u8>,
    /// The views before this one are branched on. The rest, the tail, show three cards.
    pub branching: usize,
}

impl Views {
    pub fn new(space: Space) -> Self {
        let mut list = Vec::from_iter(space.views());
        list.sort_by_key(|view| (view.legal_moves().count(), Reverse(*view)));
        let arities: Vec<u8> = list.iter().map(|view| view.legal_moves().count() as u8).collect();
        let tail =
            arities.iter().filter(|&&arity| usize::from(arity) == MOST_CHOICES).count().min(TAIL);
        Self { space, branching: list.len() - tail, list, arities }
    }

    pub fn len(&self) -> usize {
        self.list.len()
    }

    /// Whether a dead end can be too long to walk out of. Only exact sight has so many.
    pub fn are_many(&self) -> bool {
        self.len() > 40
    }

    /// Every choice of each view, as a set of bits.
    pub fn domains(&self) -> Vec<u8> {
        self.arities.iter().map(|arity| (1 << arity) - 1).collect()
    }

    pub fn policies(&self) -> BigUint {
        self.arities.iter().product()
    }

    /// The ways to choose for the views from `first` on, if that number fits.
    pub fn policies_from(&self, first: usize) -> Option<u128> {
        self.arities[first..]
            .iter()
            .try_fold(1_u128, |product, &arity| product.checked_mul(arity.into()))
    }

    /// Swapping the middle and right stacks pairs each sorter with another that is as fast. If the
    /// first view shows only a left card, the two differ there, and its first choice stands for both.
    pub fn is_mirrored(&self) -> bool {
        self.space.middle.is_none() && matches!(self.list.first(), Some(View([_, 0, 0])))
    }

    /// At least `wanted` ways to choose for the first views, if there are so many.
    pub fn openings(&self, wanted: usize, use_mirror: bool) -> Openings {
        let arity = |view: usize| {
            if view == 0 && use_mirror && self.is_mirrored() {
                1
            } else {
                self.arities[view].into()
            }
        };
        Openings::new((0..self.branching).map(arity), wanted)
    }

    pub fn table(&self, choices: &[u8]) -> Table {
        let step =
            |view: View, choice: u8| view.legal_moves().nth(choice.into()).unwrap_or(Move::ALL[0]);
        let moves =
            self.list.iter().zip(choices).map(|(&view, &choice)| (view, step(view, choice)));
        Table { sight: self.space.sight, middle: self.space.middle, moves: moves.collect() }
    }
}
