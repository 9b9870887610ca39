//! The small decks, on which every candidate is followed from every start.

use std::mem::take;

use cardinal_core::{Stop, Stopped};
use cardinal_sorters::search::{DeckGraph, Menu, Offer};
use cardinal_sorters::{Card, Sight};

use super::FamilyCensus;
use super::moves::Moves;

/// The largest of them.
pub(super) const SIFTED_TO: Card = 7;
/// A family is tried with free choices on the decks up to this size.
pub(super) const WIDENED_TO: Card = 6;

/// What every part reads.
pub struct Decks {
    /// From one card upward. None has a view that the space lacks.
    graphs: Vec<Option<DeckGraph>>,
    /// Those on which a family must not loop.
    pub(super) for_families: Vec<Moves>,
}

impl Decks {
    pub(super) fn new(census: &FamilyCensus, stop: &Stop) -> Result<Self, Stopped> {
        let menu = &census.parts.menu;
        let graphs = (1..=SIFTED_TO).map(|cards| menu.deck(cards, stop));
        let (space, is_given) = (menu.space(), census.is_given_small_decks());
        let moves = |cards: Card| {
            let known = if space.sight == Sight::Low { 1..=2 } else { cards - 1..=cards };
            Moves::new(menu, cards, |card| !(is_given && known.contains(&card)))
        };
        // Three cards have loops of their own, which do not matter if that deck is given.
        let smallest = if is_given { 4 } else { space.cards.smallest() };
        let for_families = (smallest..=WIDENED_TO).map(moves).collect();
        Ok(Self { graphs: graphs.collect::<Result<_, _>>()?, for_families })
    }

    /// Keeps the policies that sort a deck, and returns the others.
    pub(super) fn sift(
        &self,
        menu: &Menu,
        policies: &mut Vec<Offer>,
        cards: Card,
        stop: &Stop,
    ) -> Result<Vec<Offer>, Stopped> {
        match &self.graphs[usize::from(cards) - 1] {
            Some(deck) => menu.sift(policies, deck, stop),
            None => Ok(take(policies)),
        }
    }
}
