//! The decks of a space, as a walk needs them.
//!
//! The walk runs on the *base*: the smallest sizes, which between them show every view. Each larger
//! deck only sifts the base's sorters.

use std::ops::RangeInclusive;

use cardinal_core::{Stop, Stopped};

use super::chains::Grove;
use super::deck::Deck;
use super::kirchhoff;
use super::sieve::Sieve;
use super::views::Views;
use crate::{Card, Cards, Space};

/// The graphs of one space.
pub struct Decks {
    pub(super) views: Views,
    pub(super) base: Deck,
    pub(super) larger: Vec<Deck>,
    /// The largest deck by itself, if it is only a part of the base.
    alone: Option<Deck>,
}

/// The sizes of the base.
pub(super) fn base_sizes(space: Space) -> RangeInclusive<Card> {
    let (views, smallest) = (space.views(), space.cards.smallest());
    let last = space.cards.sizes().find(|&cards| up_to(space, cards).views() == views);
    smallest..=last.unwrap_or(space.cards.largest())
}

/// `space`, less the decks of more than `cards`, which is one of its sizes.
pub(super) fn up_to(space: Space, cards: Card) -> Space {
    let cards = Cards::new(space.cards.smallest().into(), cards.into())
        .expect("a part of a range is a range");
    Space { cards, ..space }
}

impl Decks {
    pub(super) fn new(space: Space, stop: &Stop) -> Result<Self, Stopped> {
        let (views, sizes, largest) = (Views::new(space), base_sizes(space), space.cards.largest());
        let single = |cards| Deck::new(&views, cards..=cards, stop);
        let larger: Vec<_> = (sizes.end() + 1..=largest).map(single).collect::<Result<_, _>>()?;
        let alone = (larger.is_empty() && sizes.len() > 1).then(|| single(largest)).transpose()?;
        Ok(Self { base: Deck::new(&views, sizes, stop)?, views, larger, alone })
    }

    /// The bytes of the graphs, and those that each worker needs.
    pub(super) fn memory(space: Space) -> (u64, u64) {
        let (base, all) =
            (Deck::size(space, base_sizes(space)), Deck::size(space, space.cards.sizes()));
        let views = Views::new(space);
        // A walk holds the siblings of each node on its path.
        let path = 4 * base * views.arities.iter().map(|&arity| u64::from(arity)).sum::<u64>();
        let sieve = if all > base { Sieve::memory(&views, all) } else { 0 };
        (Deck::memory(all, true) + Deck::memory(base, true), (6 << 20) + path + sieve + 56 * all)
    }

    /// Every deck, the largest last.
    pub(super) fn all(&self) -> impl Iterator<Item = &Deck> {
        [&self.base].into_iter().chain(&self.larger).chain(&self.alone)
    }

    /// The deck on which moves are counted.
    pub(super) fn largest(&self) -> &Deck {
        self.larger.last().or(self.alone.as_ref()).unwrap_or(&self.base)
    }

    pub(super) fn fit_grove(&self) -> bool {
        Grove::fits(&self.views, &self.base)
    }

    /// Whether one small deck is all there is, so that a leaf's sorters are its spanning trees.
    pub(super) fn sorters_are_trees(&self) -> bool {
        self.larger.is_empty()
            && self.alone.is_none()
            && self.fit_grove()
            && kirchhoff::applies(&self.views, &self.base)
    }
}
