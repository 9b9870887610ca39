//! Why a trick cannot be performed.

use crate::Deal;

/// A deck, a pick or a target that the trick cannot take. Messages count from 1, as people do.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// Fewer than two piles, or more than [`Deal::MAX_CARDS`].
    #[error("the number of piles must be from 2 to {max}, not {0}", max = Deal::MAX_CARDS)]
    Piles(usize),
    /// No cards, or more than [`Deal::MAX_CARDS`].
    #[error("a deck has from 1 to {max} cards, not {0}", max = Deal::MAX_CARDS)]
    Cards(usize),
    /// The piles would differ in height.
    #[error("{cards} cards do not make {piles} equal piles")]
    Uneven {
        /// The size of the deck.
        cards: usize,
        /// The number of piles.
        piles: usize,
    },
    /// An even number of piles has no middle one.
    #[error("{0} piles have no middle one; use an odd number")]
    NoMiddlePile(usize),
    /// An even deck has no centre card.
    #[error("{0} cards have no centre card; use an odd number")]
    NoCentreCard(usize),
    /// A pick past the last of this many piles.
    #[error("a pick is the number of a pile, from 1 to {0}")]
    Pick(usize),
    /// A target past the last of this many cards.
    #[error("the target is a place in the deck, from 1 to {0}")]
    Target(usize),
}
