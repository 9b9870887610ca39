//! Breadth-first search a layer at a time, with moves that cost one or two.
//!
//! Every move must have an inverse of the same cost. A state's neighbours then lie within two
//! layers of it, which lets old layers be forgotten and a path be found by walking downhill. Only a
//! [one-way](Graph::is_one_way) graph and [`FoldedGrid::count`] may do without.
//!
//! - A [`Grid`] suits states with a dense rank, and takes three or four bits for each.
//! - A [`FoldedGrid`] takes two or three bits, and only for one row of each symmetry class.
//! - Any other [`Graph`] is searched on sorted layers of whole states.
//!
//! ```
//! use cardinal_core::layered::{Coordinate, Grid};
//! use cardinal_core::{Error, Runner, Settings};
//!
//! // Two gears of 3 and 4 teeth, turned together one tooth forwards or back.
//! let gear = |teeth: usize| {
//!     let turn = |&at: &usize, step: usize| (at + [1, teeth - 1][step]) % teeth;
//!     Coordinate::explore(0, 2, |_| true, turn).unwrap().0
//! };
//! let grid = Grid::new(gear(3), gear(4), &[1, 1]);
//! let runner = Runner::new(Settings::default());
//! let table = runner.run_unsaved(0, |session| grid.tabulate(None, session, |_| {}))?;
//! assert_eq!(table.census().at_distance, [1, 2, 2, 2, 2, 2, 1]);
//! assert_eq!(table.path_home((0, 0)), Some(vec![]));
//! # Ok::<(), Error>(())
//! ```

mod bit_layers;
mod coordinate;
mod driver;
mod folded;
mod graph;
mod grid;
mod sorted_layers;
mod sweep;
#[cfg(test)]
mod tests;

pub use coordinate::Coordinate;
pub use driver::Census;
pub use folded::{FoldedGrid, FoldedTable, Link};
pub use graph::{Graph, SortedSearch};
pub use grid::{Cell, DistanceTable, Grid};
