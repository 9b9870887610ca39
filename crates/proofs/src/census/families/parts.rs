//! Cuts the candidates into parts, which are the units of a census by families.
//!
//! A part fixes the move in a few views. Stored runs depend on this list.

use cardinal_core::{Stop, Stopped};
use cardinal_sorters::search::{Menu, Offer, SearchError};
use cardinal_sorters::{Constraints, Space};

use super::recipe::FIXED_VIEWS;
use crate::mirror::Mirror;

#[derive(Clone, Debug)]
pub(super) struct Parts {
    pub menu: Menu,
    /// For each part, every move that its policies may make.
    pub offers: Vec<Offer>,
}

impl Parts {
    pub fn new(space: Space, constraints: &Constraints) -> Result<Self, SearchError> {
        let menu = Menu::new(space, constraints)?;
        let fixed = menu.offer(|view, _| FIXED_VIEWS.contains(&view));
        let mut allowed = menu.allowed();
        if menu.is_mirrored() {
            // The first view's other move gives the mirror images, which are counted and not listed.
            allowed -= Offer::only(1);
        }
        let mut offers = vec![allowed - fixed];
        for view in menu.views().filter(|&view| fixed.includes(view)) {
            let with_each_move = |&offer: &Offer| {
                (view & allowed).items().map(move |item| offer | Offer::only(item))
            };
            offers = offers.iter().flat_map(with_each_move).collect();
        }
        Ok(Self { menu, offers })
    }

    /// How many policies each listed one stands for: itself, and perhaps its mirror image.
    pub fn copies(&self) -> u64 {
        1 + u64::from(self.menu.is_mirrored())
    }

    pub fn candidates(&self, part: usize, stop: &Stop) -> Result<Vec<Offer>, Stopped> {
        self.menu.sorters(self.offers[part], stop)
    }

    /// The part that has every member of a family.
    pub fn part_of(&self, family: Offer) -> Option<usize> {
        self.offers.iter().position(|offer| offer.includes(family))
    }

    /// The same moves, with the middle and right stacks swapped. Only if the menu is mirrored.
    pub fn mirror(&self, offer: Offer) -> Offer {
        let moves: Vec<_> = offer.items().map(|item| self.menu.items()[item]).collect();
        self.menu.offer(|view, step| moves.contains(&(view.mirror(), step.mirror())))
    }
}
