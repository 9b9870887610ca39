//! Each table and figure of a document as files of its own, to go into a paper.

mod latex;
mod svg;

use std::collections::HashSet;

use crate::{Block, Document};

/// A file's name has this many characters of its title.
const LONGEST_STEM: usize = 60;

/// One table, figure or listing in one format.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Export {
    /// A file name of ASCII letters, digits and hyphens, and an extension. No other export has it.
    pub name: String,
    /// The text of the file.
    pub contents: String,
}

impl Document {
    /// Every table as CSV and as LaTeX, every figure as SVG, and every listing as plain text.
    pub fn exports(&self) -> Vec<Export> {
        self.exports_by_block().concat()
    }

    /// The exports of each of [`Document::report_blocks`].
    pub(crate) fn exports_by_block(&self) -> Vec<Vec<Export>> {
        let mut taken = HashSet::new();
        // A tidy CSV has no room for a remark, so the name of every file says it.
        let unfinished = if self.unfinished.is_some() { "unfinished: " } else { "" };
        let export = |block: &Block| {
            let title = format!("{unfinished}{}", block.title());
            let stem = stem(&title);
            let name = |(extension, contents)| {
                let numbered = (2..).map(|number| format!("{stem}-{number}.{extension}"));
                let mut names = [format!("{stem}.{extension}")].into_iter().chain(numbered);
                let name = names.find(|name| taken.insert(name.clone())).unwrap_or_default();
                Export { name, contents }
            };
            formats(block, &title, &self.question).into_iter().map(name).collect()
        };
        self.report_blocks().map(export).collect()
    }
}

/// Each extension that a block can have, and its text there. A title means little away from its page,
/// so the page's `question` goes with it.
fn formats(block: &Block, title: &str, question: &str) -> Vec<(&'static str, String)> {
    match block {
        Block::Table(table) => {
            vec![("csv", table.to_csv()), ("tex", latex::table(table, title, question))]
        }
        Block::Listing { text, .. } => vec![("txt", format!("{}\n", text.trim_end()))],
        Block::Player(player) => {
            let games = player.traces.iter().map(|trace| svg::game(trace, title, question));
            games.map(|figure| ("svg", figure)).collect()
        }
        _ => {
            svg::figure(block, title, question).map(|figure| ("svg", figure)).into_iter().collect()
        }
    }
}

/// Such as `by-deck-size`.
fn stem(title: &str) -> String {
    let title = title.replace(['\'', '’'], "");
    let words = title.split(|c: char| !c.is_ascii_alphanumeric()).filter(|word| !word.is_empty());
    let mut stem = words.collect::<Vec<_>>().join("-").to_ascii_lowercase();
    if stem.len() > LONGEST_STEM {
        stem.truncate(stem[..=LONGEST_STEM].rfind('-').unwrap_or(LONGEST_STEM));
    }
    if stem.is_empty() { "untitled".into() } else { stem }
}
