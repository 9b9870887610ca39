//! The small decks, on which every candidate is followed from every start.

use std::mem::take;

use cardinal_core::{Stop, Stopped};
use cardinal_sorters::Card;
use cardinal_sorters::search::{DeckGraph, Menu, Offer};

/// The largest of them.
pub(super) const SIFTED_TO: Card = 7;

/// The graphs of the small decks, from one card upward. None has a view that the space lacks.
pub struct Decks(pub(super) Vec<Option<DeckGraph>>);

impl Decks {
    pub(super) fn new(menu: &Menu, stop: &Stop) -> Result<Self, Stopped> {
        (1..=SIFTED_TO).map(|cards| menu.deck(cards, stop)).collect::<Result<_, _>>().map(Self)
    }

    /// Keeps the policies that sort a deck, and returns the others.
    pub(super) fn sift(
        &self,
        menu: &Menu,
        policies: &mut Vec<Offer>,
        cards: Card,
        stop: &Stop,
    ) -> Result<Vec<Offer>, Stopped> {
        match &self.0[usize::from(cards) - 1] {
            Some(deck) => menu.sift(policies, deck, stop),
            None => Ok(take(policies)),
        }
    }
}
