//! Tables, whose cells know whether they are words or numbers.

use crate::grouped;

/// Rows under named columns.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Table {
    /// What the table shows.
    pub title: String,
    /// The column names.
    pub columns: Vec<String>,
    /// One cell for each column.
    pub rows: Vec<Vec<Cell>>,
    /// A remark that stays with the table.
    pub note: Option<String>,
}

impl Table {
    /// A table with no rows yet.
    pub fn new(title: impl Into<String>, columns: &[&str]) -> Self {
        let columns = columns.iter().map(|&name| name.to_owned()).collect();
        Self { title: title.into(), columns, rows: vec![], note: None }
    }

    /// Adds a row.
    pub fn row(&mut self, cells: impl IntoIterator<Item = Cell>) {
        self.rows.push(cells.into_iter().collect());
    }

    /// A table of names and values leaves its columns unnamed.
    pub(crate) fn has_header(&self) -> bool {
        self.columns.iter().any(|name| !name.is_empty())
    }

    /// Whether a column holds numbers, and so lines up on the right.
    pub(crate) fn is_numeric(&self, column: usize) -> bool {
        self.rows.iter().any(|row| matches!(row.get(column), Some(Cell::Number(_))))
    }

    /// The rows as people see them, with short ones filled out.
    pub(crate) fn shown_rows(&self) -> Vec<Vec<String>> {
        let show = |row: &Vec<Cell>| {
            let cells = (0..self.columns.len()).map(|column| row.get(column));
            cells.map(|cell| cell.map(Cell::shown).unwrap_or_default()).collect()
        };
        self.rows.iter().map(show).collect()
    }
}

/// One entry of a table.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Cell {
    /// Words.
    Text(String),
    /// A number in plain digits. People see it with its thousands grouped; CSV keeps it plain.
    Number(String),
}

impl Cell {
    /// A cell of words.
    pub fn text(text: impl ToString) -> Self {
        Self::Text(text.to_string())
    }

    /// A cell that holds a number.
    pub fn number(number: impl ToString) -> Self {
        Self::Number(number.to_string())
    }

    fn shown(&self) -> String {
        match self {
            Self::Text(text) => text.clone(),
            Self::Number(number) => grouped(number),
        }
    }
}
