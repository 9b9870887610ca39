//! A document as GitHub-flavoured Markdown, to paste into a paper's notes or a forum.

use crate::text::{USUAL_WIDTH, drawings, printable};
use crate::{Block, Document, Table};

impl Document {
    /// The sentences, every table, the drawings that text can show, and the provenance.
    pub fn to_markdown(&self) -> String {
        let mut parts = vec![format!("# {}", escaped(&self.question))];
        let unfinished = self.unfinished.as_deref().map(escaped);
        parts.extend(unfinished.map(|progress| format!("> **Unfinished:** {progress}")));
        parts.push(escaped(&self.answer));
        parts.extend(self.report_blocks().filter_map(show));
        if !self.provenance.is_empty() {
            let entries: Vec<_> = self.provenance.iter().map(provenance_entry).collect();
            parts.push(titled("How to reproduce it", entries.join("\n")));
        }
        parts.join("\n\n") + "\n"
    }
}

fn show(block: &Block) -> Option<String> {
    Some(match block {
        Block::Paragraph(text) | Block::Confirmation(text) => escaped(text),
        Block::Warning(text) => format!("> **Warning:** {}", escaped(text)),
        Block::Listing { title, text } => titled(title, fenced(text)),
        Block::Heading(title) => format!("## {}", escaped(title)),
        Block::Table(table) => titled(&table.title, piped(table)),
        Block::Filmstrip(strip) => {
            titled(&strip.title, fenced(&drawings::frames(&strip.frames, USUAL_WIDTH)))
        }
        Block::Nets(nets) => titled(&nets.title, fenced(&drawings::nets(&nets.nets, USUAL_WIDTH))),
        Block::Chart(_)
        | Block::Bars(_)
        | Block::Funnel(_)
        | Block::Diagram(_)
        | Block::Player(_)
        | Block::ForReports(_) => {
            return None;
        }
    })
}

fn titled(title: &str, body: String) -> String {
    if title.is_empty() { body } else { format!("## {}\n\n{body}", escaped(title)) }
}

fn provenance_entry((name, value): &(String, String)) -> String {
    if value.contains('\n') {
        format!("- {}:\n{}", escaped(name), textwrap::indent(&fenced(value), "  "))
    } else {
        format!("- {}: {}", escaped(name), escaped(value))
    }
}

fn piped(table: &Table) -> String {
    let line = |cells: &[String]| {
        format!("| {} |", cells.iter().map(|cell| escaped(cell)).collect::<Vec<_>>().join(" | "))
    };
    let rule = |column| if table.is_numeric(column) { "| ---: " } else { "| --- " };
    let rules = (0..table.columns.len()).map(rule).chain(["|"]).collect();
    let mut lines = vec![line(&table.columns), rules];
    lines.extend(table.shown_rows().iter().map(|row| line(row)));
    lines.extend(table.note.iter().map(|note| format!("\n{}", escaped(note))));
    lines.join("\n")
}

/// The fence is longer than any run of backticks inside it.
fn fenced(text: &str) -> String {
    let longest_run = text.split(|c| c != '`').map(str::len).max().unwrap_or(0);
    let fence = "`".repeat(longest_run.max(2) + 1);
    let lines: String = text.lines().map(|line| printable(line) + "\n").collect();
    format!("{fence}text\n{lines}{fence}")
}

fn escaped(text: &str) -> String {
    let backslash = |c| "\\`*_[]<>|&#~$".contains(c).then_some('\\');
    printable(text).chars().flat_map(|c| backslash(c).into_iter().chain([c])).collect()
}
