//! One [`Document`], rendered as text, Markdown, CSV or HTML, or exported piece by piece. Knows no domain.
//!
//! ```
//! use cardinal_report::{Cell, Chart, Document, Table};
//!
//! let mut document = Document::new("How many ways can 12 queens stand?", "14,200 ways.");
//! let mut table = Table::new("By size", &["queens", "ways"]);
//! table.row([Cell::number(12), Cell::number(14_200)]);
//! document.push(table);
//! document.push(
//!     Chart::lines("Growth", "queens", "ways")
//!         .logarithmic()
//!         .series("ways", [(8.0, 92.0), (10.0, 724.0), (12.0, 14_200.0)]),
//! );
//!
//! assert!(document.to_text().ends_with("  queens    ways\n      12  14,200\n"));
//! assert_eq!(document.to_csv(), "queens,ways\n12,14200\n");
//! ```

mod blocks;
mod csv;
mod document;
mod export;
mod html;
mod markdown;
mod numbers;
mod plot;
mod text;

pub use blocks::{
    Bars, Cell, Chart, Diagram, Filmstrip, Frame, Funnel, Net, Nets, Player, Table, Trace,
};
pub use document::{Block, Document};
pub use export::Export;
pub use numbers::{abbreviated, grouped};
