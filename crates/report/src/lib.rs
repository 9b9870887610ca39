//! One [`Document`], rendered as text, Markdown, CSV or HTML. Knows no domain.

mod document;

pub use document::{Block, Cell, Document, Table};
