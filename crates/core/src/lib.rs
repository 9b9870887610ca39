//! Splits, runs, saves and merges a search. Knows no cards or cubes, and prints nothing.
//!
//! Implement [`Search`], and a [`Runner`] gives it threads, checkpoints, shards and audits:
//!
//! ```
//! use cardinal_core::{Runner, Search, Settings, Stage, Stop, Stopped, Unit, Worker};
//!
//! /// Counts the squares below a million, a thousand numbers to a unit.
//! struct Squares;
//!
//! impl Search for Squares {
//!     const VERSION: u32 = 1;
//!     type Tally = u128;
//!     type Tables = ();
//!     type Scratch = ();
//!
//!     fn stages(&self) -> Vec<Stage> {
//!         vec![Stage::new("squares", 1000)]
//!     }
//!
//!     fn prepare(&self, _: usize, _: &Stop) -> Result<(), Stopped> {
//!         Ok(())
//!     }
//!
//!     fn tally(&self, unit: Unit, _: &mut Worker<Self>) -> Result<u128, Stopped> {
//!         let numbers = 1000 * unit.index..1000 * (unit.index + 1);
//!         Ok(numbers.filter(|n| n.isqrt().pow(2) == *n).count() as u128)
//!     }
//! }
//!
//! let stages = Runner::new(Settings::default()).run(&Squares)?;
//! assert!(stages[0].complete);
//! assert_eq!(stages[0].found, 1000);
//! # Ok::<(), cardinal_core::Error>(())
//! ```

mod error;
pub mod layered;
mod memory;
mod method;
mod read_error;
mod runner;
mod search;
mod shard;
mod stop;
mod store;
pub mod tree;
mod unit_list;

pub use error::Error;
pub use memory::spell_need;
pub use method::StoredMethod;
pub use read_error::ReadError;
pub use runner::{Event, Outcome, Progress, Runner, Session, Settings, State, Summary, Undivided};
pub use search::{Search, Stage, Tally, Unit, Worker};
pub use shard::Shard;
pub use stop::{Stop, Stopped};
pub use store::{Definition, Storage, files};
pub use unit_list::UnitList;
