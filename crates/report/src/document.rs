//! What a result says, apart from how it looks.

use crate::{Bars, Chart, Diagram, Filmstrip, Funnel, Nets, Player, Table};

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
    /// Everything else, in the order for a terminal. A page gathers the sentences, then the
    /// pictures, then the tables, so a sentence should not point at its neighbours. Only from the
    /// first [heading](Block::Heading) on does it keep the order.
    pub blocks: Vec<Block>,
    /// How to reproduce the result, as names and values. A terminal leaves these out.
    pub provenance: Vec<(String, String)>,
    /// The names of files that lie beside its page, which links to them.
    pub files: Vec<String>,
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

    /// Adds a block that a terminal leaves out, such as a long table.
    pub fn push_for_reports(&mut self, block: impl Into<Block>) {
        self.push(Block::ForReports(Box::new(block.into())));
    }

    /// Every block, with those for reports only unwrapped.
    pub(crate) fn report_blocks(&self) -> impl Iterator<Item = &Block> {
        self.blocks.iter().map(|mut block| {
            while let Block::ForReports(inner) = block {
                block = inner;
            }
            block
        })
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
    /// A check that passed, such as agreement with a published value.
    Confirmation(String),
    /// Text whose spacing matters, such as a policy file.
    Listing {
        /// What it is.
        title: String,
        /// The lines.
        text: String,
    },
    /// Rows and columns.
    Table(Table),
    /// Lines or bars. A terminal leaves these out.
    Chart(Chart),
    /// A number that shrinks step by step. A terminal leaves these out.
    Funnel(Funnel),
    /// Stacks of cards, drawn side by side.
    Filmstrip(Filmstrip),
    /// Stacks of cards to step through. A terminal leaves these out.
    Player(Player),
    /// Unfolded cubes.
    Nets(Nets),
    /// Any block that a terminal should leave out.
    ForReports(Box<Block>),
    /// Counts of named categories. A terminal leaves these out.
    Bars(Bars),
    /// Begins a part that is to be read in order.
    Heading(String),
    /// Boxes and arrows. A terminal leaves these out.
    Diagram(Diagram),
}

impl Block {
    /// A sentence has none.
    pub(crate) fn title(&self) -> &str {
        match self {
            Self::Paragraph(_) | Self::Warning(_) | Self::Confirmation(_) => "",
            Self::Listing { title, .. }
            | Self::Heading(title)
            | Self::Diagram(Diagram { title, .. })
            | Self::Table(Table { title, .. })
            | Self::Chart(Chart { title, .. })
            | Self::Bars(Bars { title, .. })
            | Self::Funnel(Funnel(Bars { title, .. }))
            | Self::Filmstrip(Filmstrip { title, .. })
            | Self::Player(Player { title, .. })
            | Self::Nets(Nets { title, .. }) => title,
            Self::ForReports(inner) => inner.title(),
        }
    }
}

macro_rules! blocks_from {
    ($($kind:ident),*) => {$(
        impl From<$kind> for Block {
            fn from(block: $kind) -> Self {
                Self::$kind(block)
            }
        }
    )*};
}

blocks_from!(Table, Chart, Bars, Funnel, Filmstrip, Player, Nets, Diagram);
