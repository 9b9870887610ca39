//! Why a search was refused or failed.

use crate::{Card, Space};

/// The largest deck whose states a search can number: 239,500,800 of them.
pub const MAX_CARDS: Card = 10;

/// Why a search was refused or failed.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum SearchError {
    /// The deck is past [`MAX_CARDS`].
    #[error("a search holds every state in memory, so it takes at most {MAX_CARDS} cards, not {0}")]
    TooManyCards(Card),
    /// A check of the result failed.
    #[error("{0}")]
    Inconsistent(String),
    /// The runner failed.
    #[error(transparent)]
    Run(#[from] cardinal_core::Error),
    /// The views under exact sight change with the deck.
    #[error("a table under exact sight has no move for a larger deck; choose order, low or high")]
    ExactSight,
}

impl From<cardinal_core::Stopped> for SearchError {
    fn from(stopped: cardinal_core::Stopped) -> Self {
        Self::Run(stopped.into())
    }
}

pub fn require_searchable(space: Space) -> Result<(), SearchError> {
    let cards = space.cards.largest();
    if cards <= MAX_CARDS { Ok(()) } else { Err(SearchError::TooManyCards(cards)) }
}
