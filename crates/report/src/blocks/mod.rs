//! The tables and pictures that a document can hold, as plain data.

mod bars;
mod cards;
mod chart;
mod diagram;
mod net;
mod table;

pub(crate) use bars::Bar;
pub use bars::{Bars, Funnel};
pub use cards::{Filmstrip, Frame, Player, Trace};
pub use chart::Chart;
pub use diagram::Diagram;
pub(crate) use diagram::Shapes;
pub use net::{Net, Nets};
pub use table::{Cell, Table};
