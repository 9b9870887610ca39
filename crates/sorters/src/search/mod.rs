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

// The modules form a pipeline, which docs/methods-sorters.md explains on a small example. Each
// imports only those above it.
mod error;
mod unit_lists;

mod model;

mod slices;

mod confirm;
mod enumerate;
mod filter;

mod stream;

mod best;
mod count;

mod list;

mod menu;

#[cfg(test)]
mod tests;

pub use best::{Best, Objective, Optimum};
pub use confirm::Sorter;
pub use count::{Count, Counted, Estimate, Mean, Pruned, Size};
pub use error::{MAX_CARDS, SearchError};
pub use list::{Drawn, List, SurvivorTables, Survivors};
// These serve the crate `cardinal-proofs`, and are no part of what a release promises.
#[doc(hidden)]
pub use menu::{DeckGraph, Menu, Offer};
pub use model::Moves;
