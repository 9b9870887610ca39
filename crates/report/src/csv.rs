//! A document's tables for a spreadsheet, with numbers in plain digits and no live formulas.

use crate::{Block, Cell, Document, Table};

impl Document {
    /// The tables as CSV. Where there are several, each has its title above it and an empty line
    /// before the next. Unfinished work says so in the first line.
    pub fn to_csv(&self) -> String {
        let tables: Vec<_> = self.report_blocks().filter_map(as_table).collect();
        let unfinished =
            self.unfinished.iter().map(|progress| record([format!("UNFINISHED: {progress}")]));
        let sections = tables.iter().map(|table| {
            let title = (tables.len() > 1).then(|| record([inert(&table.title)]));
            title.unwrap_or_default() + &table.to_csv()
        });
        unfinished.chain(sections).collect::<Vec<String>>().join("\n")
    }
}

impl Table {
    /// Whether some field gets an apostrophe that the table does not show.
    pub(crate) fn has_guarded_cell(&self) -> bool {
        let is_guarded = |cell: &Cell| matches!(cell, Cell::Text(text) if inert(text) != *text);
        self.rows.iter().flatten().any(is_guarded)
    }

    /// The names of the columns, and then a record for each row.
    pub(crate) fn to_csv(&self) -> String {
        let names = record(self.columns.iter().map(|name| inert(name)));
        let rows = self.rows.iter().map(|row| record(row.iter().map(field)));
        [names].into_iter().chain(rows).collect()
    }
}

fn as_table(block: &Block) -> Option<&Table> {
    match block {
        Block::Table(table) => Some(table),
        _ => None,
    }
}

fn field(cell: &Cell) -> String {
    match cell {
        Cell::Number(number) if number.parse::<f64>().is_ok() => number.clone(),
        Cell::Number(text) | Cell::Text(text) => inert(text),
    }
}

/// Puts an apostrophe before text that a spreadsheet would run as a formula.
fn inert(text: &str) -> String {
    let runs = text != "-" && text.trim_start().starts_with(['=', '+', '-', '@']);
    if runs { format!("'{text}") } else { text.to_owned() }
}

fn record(fields: impl IntoIterator<Item = String>) -> String {
    let fields: Vec<_> = fields.into_iter().collect();
    // Some spreadsheets split at these too, and what followed one would start a cell.
    let splits = fields.iter().any(|field| field.contains([';', '\t']));
    let style = if splits { csv::QuoteStyle::NonNumeric } else { csv::QuoteStyle::Necessary };
    let mut writer = csv::WriterBuilder::new().quote_style(style).from_writer(vec![]);
    writer.write_record(fields).expect("a vector takes any bytes");
    let bytes = writer.into_inner().expect("a vector takes any bytes");
    String::from_utf8(bytes).expect("quoting keeps text valid")
}
