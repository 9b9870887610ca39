//! One round: deal a row at a time, and pick the piles up again.

use crate::Error;

/// A deck that is dealt into equal piles.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Deal {
    pub(crate) cards: usize,
    pub(crate) piles: usize,
}

impl Deal {
    /// The largest deck.
    pub const MAX_CARDS: usize = 1_000_000;

    /// Fails unless the cards make two or more equal piles.
    pub fn new(cards: usize, piles: usize) -> Result<Self, Error> {
        match () {
            _ if !(2..=Self::MAX_CARDS).contains(&piles) => Err(Error::Piles(piles)),
            _ if !(1..=Self::MAX_CARDS).contains(&cards) => Err(Error::Cards(cards)),
            _ if !cards.is_multiple_of(piles) => Err(Error::Uneven { cards, piles }),
            _ => Ok(Self { cards, piles }),
        }
    }

    /// Deals a real `deck`, and gathers it with `ahead` piles before the `chosen` one. The other
    /// piles keep their order.
    pub fn gather<T: Clone>(self, deck: &[T], chosen: usize, ahead: usize) -> Vec<T> {
        let mut order: Vec<usize> = (0..self.piles).filter(|&pile| pile != chosen).collect();
        order.insert(ahead.min(order.len()), chosen);
        let pile = |pile| deck.iter().skip(pile).step_by(self.piles).cloned();
        order.into_iter().flat_map(pile).collect()
    }

    /// Where the card at `place` lands, when `ahead` piles go before its own.
    pub(crate) fn next_place(self, place: usize, ahead: usize) -> usize {
        ahead * (self.cards / self.piles) + place / self.piles
    }

    /// How many piles go ahead of the one in the middle.
    pub(crate) fn middle_pile(self) -> Result<usize, Error> {
        if self.piles % 2 == 1 { Ok(self.piles / 2) } else { Err(Error::NoMiddlePile(self.piles)) }
    }

    pub(crate) fn centre(self) -> Result<usize, Error> {
        if self.cards % 2 == 1 { Ok(self.cards / 2) } else { Err(Error::NoCentreCard(self.cards)) }
    }
}
