//! A document for a terminal: the answer first, and only what reads well in plain characters.

pub(crate) mod drawings;

use textwrap::core::display_width;

use crate::{Block, Document, Table};

/// Drawings keep within this many columns when the terminal's width is unknown.
pub(crate) const USUAL_WIDTH: usize = 80;
const INDENT: &str = "  ";

impl Document {
    /// Plain text with a line for each sentence or paragraph, as for a pipe or a file.
    pub fn to_text(&self) -> String {
        self.text(None)
    }

    /// Plain text for a terminal that is `columns` wide, with paragraphs broken between words.
    pub fn to_text_within(&self, columns: usize) -> String {
        self.text(Some(columns))
    }

    fn text(&self, columns: Option<usize>) -> String {
        let unfinished = self.unfinished.iter().map(|progress| format!("UNFINISHED: {progress}"));
        let opening: Vec<_> = [self.question.clone(), self.answer.clone()]
            .into_iter()
            .chain(unfinished)
            .filter(|line| !line.is_empty())
            .collect();
        let blocks = self.blocks.iter().map(|block| show(block, columns));
        let parts: Vec<_> = std::iter::once(prose(&opening.join("\n"), columns))
            .chain(blocks)
            .filter(|part| !part.is_empty())
            .collect();
        parts.join("\n\n").lines().map(|line| printable(line.trim_end()) + "\n").collect()
    }
}

fn show(block: &Block, columns: Option<usize>) -> String {
    let room = columns.unwrap_or(USUAL_WIDTH).saturating_sub(INDENT.len());
    match block {
        Block::Paragraph(text) | Block::Confirmation(text) => prose(text, columns),
        Block::Warning(text) => prose(&format!("Warning: {text}"), columns),
        Block::Heading(title) => prose(&format!("== {title}"), columns),
        Block::Listing { title, text } => titled(title, text),
        Block::Table(table) => {
            let note = table.note.iter().map(|note| prose(note, columns.and(Some(room))));
            let lines: Vec<_> = aligned(table).into_iter().chain(note).collect();
            titled(&table.title, &lines.join("\n"))
        }
        Block::Filmstrip(strip) => titled(&strip.title, &drawings::frames(&strip.frames, room)),
        Block::Nets(nets) => titled(&nets.title, &drawings::nets(&nets.nets, room)),
        Block::Chart(_)
        | Block::Bars(_)
        | Block::Funnel(_)
        | Block::Diagram(_)
        | Block::Player(_)
        | Block::ForReports(_) => String::new(),
    }
}

fn prose(text: &str, columns: Option<usize>) -> String {
    match columns {
        // A number or a path that is cut in two cannot be copied.
        Some(columns) => textwrap::fill(
            text,
            textwrap::Options::new(columns)
                .break_words(false)
                .word_splitter(textwrap::WordSplitter::NoHyphenation),
        ),
        None => text.to_owned(),
    }
}

/// A body with no title is not indented, so that it can be saved as a file.
fn titled(title: &str, body: &str) -> String {
    match title {
        "" => body.trim_end().to_owned(),
        _ => format!("{title}\n{}", textwrap::indent(body.trim_end(), INDENT)),
    }
}

fn aligned(table: &Table) -> Vec<String> {
    let rows: Vec<Vec<_>> = (table.has_header().then(|| table.columns.clone()).into_iter())
        .chain(table.shown_rows())
        .map(|row| row.iter().map(|cell| printable(cell)).collect())
        .collect();
    let mut lines = vec![String::new(); rows.len()];
    for column in 0..table.columns.len() {
        let width = rows.iter().map(|row| display_width(&row[column])).max().unwrap_or(0);
        let numeric = table.is_numeric(column);
        for (line, row) in lines.iter_mut().zip(&rows) {
            let cell = row[column].as_str();
            let padding = " ".repeat(width - display_width(cell));
            line.extend(if numeric { [&padding, cell, "  "] } else { [cell, &padding, "  "] });
        }
    }
    lines
}

/// Names come from users' files, and a control character in one would command the terminal.
pub(crate) fn printable(line: &str) -> String {
    let tame = |c: char| match c {
        '\t' | '\n' | '\r' => ' ',
        _ if c.is_control() => char::REPLACEMENT_CHARACTER,
        _ => c,
    };
    line.chars().map(tame).collect()
}
