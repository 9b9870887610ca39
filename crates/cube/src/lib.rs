//! Counts, bounds and solves positions of cubes and other twisty puzzles.
//!
//! ```
//! use cardinal_core::{Runner, Settings};
//! use cardinal_cube::{Count, Metric, NCube, Play};
//!
//! let puzzle = NCube::new(3).puzzle(&Play::new(Metric::Half))?;
//! let positions = Count::new(puzzle, Some(4)).run(&mut Runner::new(Settings::default()))?;
//! assert_eq!(positions.at_distance, [1, 18, 243, 3240, 43239]);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

pub mod bounds;
mod count;
mod cubie;
mod error;
mod face;
mod metric;
mod notation;
mod puzzle;
mod scramble;
pub mod solver;
mod stickers;
mod symmetry;

pub use cardinal_core::ReadError;
pub use count::{Count, CountError, Estimate, Group, Method, Positions};
pub use error::PuzzleError;
pub use metric::{Metric, Turn, UnknownMetric};
#[doc(hidden)]
pub use puzzle::ListedPosition;
pub use puzzle::{Definition, NCube, Play, Puzzle};
