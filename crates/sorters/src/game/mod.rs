//! The rules of the game, written for clarity. Everything fast is tested against these.

mod moves;
mod sight;
mod simulator;
mod space;
mod state;
mod table;
mod views;

pub use moves::{Move, Stack};
pub use sight::{Sight, View};
pub use simulator::{Outcome, Simulator};
pub use space::{Cards, Space, SpaceError};
pub use state::State;
pub use table::Table;

/// A card's number, from 1.
pub type Card = u16;
