//! The tables and pictures that a document can hold, as plain data.

mod cards;
mod chart;
mod net;
mod table;

pub use cards::{Filmstrip, Frame, Player, Trace};
pub use chart::{Chart, Funnel};
pub use net::{Net, Nets};
pub use table::{Cell, Table};
