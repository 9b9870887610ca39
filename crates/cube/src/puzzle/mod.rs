//! Any puzzle whose moves permute and twist pieces.
//!
//! Each of these uses only those before it: `transformation`, `frame`, `play`,
//! `generator`, `model` (the [`Puzzle`] that searches see), `scrambled`, `pieces`, `definition` (moves by name),
//! `position` (pieces by name), and above them `read` for files and `built_in` for the puzzles that we make ourselves.

mod built_in;
mod definition;
mod frame;
mod generator;
mod model;
mod order;
mod pieces;
mod play;
mod position;
mod read;
mod scrambled;
#[cfg(test)]
mod tests;
mod transformation;

pub use built_in::NCube;
pub use definition::Definition;
pub(crate) use frame::Illegal;
pub(crate) use generator::Step;
pub use model::Puzzle;
pub(crate) use order::Size;
pub use play::Play;
pub(crate) use position::Journey;
pub use read::Listed as ListedPosition;
pub(crate) use scrambled::Motion;
pub(crate) use transformation::{Arrival, Piece, Transformation};
