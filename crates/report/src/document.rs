//! What a result says, apart from how it looks.

/// A question, its answer, and the evidence.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Document {
    /// The question in words.
    pub question: String,
    /// The answer in a sentence.
    pub answer: String,
    /// Set when the work is unfinished: how far it got.
    pub unfinished: Option<String>,
    /// Everything else, in the order for a terminal.
    pub blocks: Vec<Block>,
    /// How to reproduce the result, as names and values. A terminal leaves these out.
    pub provenance: Vec<(String, String)>,
}

impl Document {
    /// A document with no blocks yet.
    pub fn new(question: impl Into<String>, answer: impl Into<String>) -> Self {
        Self { question: question.into(), answer: answer.into(), ..Self::default() }
    }

    /// Adds a block.
    pub fn push(&mut self, block: impl Into<Block>) {
        self.blocks.push(block.into());
    }

    /// Adds a paragraph.
    pub fn say(&mut self, text: impl Into<String>) {
        self.push(Block::Paragraph(text.into()));
    }
}

/// One part of a document.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Block {
    /// Running text.
    Paragraph(String),
    /// Something that the reader must not miss.
    Warning(String),
    /// Text whose spacing matters, such as a policy file.
    Listing {
        /// What it is.
        title: String,
        /// The lines.
        text: String,
    },
    /// Rows and columns.
    Table(Table),
}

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
}

impl Table {
    /// A table with no rows yet.
    pub fn new(title: impl Into<String>, columns: &[&str]) -> Self {
        let columns = columns.iter().map(|&name| name.to_owned()).collect();
        Self { title: title.into(), columns, rows: vec![] }
    }

    /// Adds a row.
    pub fn row(&mut self, cells: impl IntoIterator<Item = Cell>) {
        self.rows.push(cells.into_iter().collect());
    }
}

impl From<Table> for Block {
    fn from(table: Table) -> Self {
        Self::Table(table)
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
}
