//! Solutions, each replayed before it is returned.
//!
//! - [`Solver`] walks down whole tables. It bounds a cube's diameter, and is optimal on the 2x2x2.
//! - [`TwoPhase`] finds short solutions of the 3x3x3 in milliseconds.
//! - [`Optimal`] proves the distance of a position of any puzzle, as a search that can be resumed.
//!
//! ```
//! use cardinal_core::{Runner, Settings};
//! use cardinal_cube::Metric;
//! use cardinal_cube::solver::{Puzzle, Scramble, Solver};
//!
//! let runner = Runner::new(Settings::default());
//! let solver = runner.run_unsaved(0, |session| Solver::new(Puzzle::Pocket, Metric::Half, session))?;
//! let solution = solver.solve(&Scramble::read("R U2 F'", Puzzle::Pocket)?)?;
//! assert_eq!((solution.moves.as_str(), solver.upper_bound()), ("F U2 R'", 11));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod by_stages;
mod facelets;
mod grip;
mod optimal;
mod plans;
mod position;
mod stage;
#[cfg(test)]
mod tests;
mod turns;
mod two_phase;

pub use by_stages::Solver;
#[doc(hidden)]
pub use optimal::{Misread, Positioned};
pub use optimal::{Optimal, Proof, SolveError};
pub use position::{FailedReplay, Puzzle, Scramble, Solution};
pub use stage::Stage;
pub use two_phase::TwoPhase;
