//! The rules of the game. Everything fast is tested against the simulator here.

mod id;
mod moves;
mod packed;
mod sight;
mod simulator;
mod space;
mod state;
mod table;
mod views;

pub use moves::{Move, Stack};
pub(crate) use packed::Packed;
pub use sight::{Sight, View};
pub use simulator::{Outcome, Simulator};
pub use space::{Cards, Space, SpaceError};
pub use state::State;
pub use table::Table;

/// A card's number, from 1.
pub type Card = u16;
