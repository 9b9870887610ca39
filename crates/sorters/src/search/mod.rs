//! Searches over all the policies of a space: how many sort, which is best, and a list of them.
//!
//! ```
//! use cardinal_core::{Runner, Settings};
//! use cardinal_sorters::search::Count;
//! use cardinal_sorters::{Sight, Space};
//!
//! let space = Space { cards: "3..4".parse()?, sight: Sight::Order, middle: None };
//! let counted = Count::new(space, false)?.run(&mut Runner::new(Settings::default()))?;
//! assert_eq!(counted.by_cards[1].sorters, 45_012_u32.into());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod best;
mod bulk;
mod census;
mod chains;
mod confirm;
mod count;
mod deck;
mod decks;
mod distances;
mod estimate;
mod follower;
mod histogram;
mod kirchhoff;
mod lanes;
mod leaf;
mod list;
mod shrink;
mod sieve;
mod tally;
#[cfg(test)]
mod tests;
mod trees;
mod views;
mod walk;

pub use best::{Best, Objective, Optimum};
pub use count::{Count, Counted, Pruned, Size};
pub use estimate::{Estimate, Mean};
pub use follower::Moves;
pub use list::List;

use crate::{Card, Space, Table};

/// The largest deck whose states a search can number: 239,500,800 of them.
pub const MAX_CARDS: Card = 10;

/// A policy that has been played from every start, and sorts.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Sorter {
    /// Its moves.
    pub table: Table,
    /// What it takes on the largest deck.
    pub moves: Moves,
}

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
}

impl From<cardinal_core::Stopped> for SearchError {
    fn from(stopped: cardinal_core::Stopped) -> Self {
        Self::Run(stopped.into())
    }
}

fn require_searchable(space: Space) -> Result<(), SearchError> {
    let cards = space.cards.largest();
    if cards <= MAX_CARDS { Ok(()) } else { Err(SearchError::TooManyCards(cards)) }
}
