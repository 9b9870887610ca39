//! A document as one self-contained page: the answer, the pictures, the tables, the provenance.
//!
//! All markup is in `templates/`, where every value is escaped unless it is a template itself.

mod cut;
mod download;
mod figures;

use askama::Template;

use crate::{Block, Document, Export};
use download::Download;

/// A page stays under this many bytes, so that it can be mailed and kept in a repository.
const MOST_BYTES: usize = 1_000_000;
/// What is shown takes at most this many, which leaves the rest to the downloads.
const MOST_BYTES_SHOWN: usize = 400_000;
const MOST_ROWS: usize = 1_000;

#[derive(Template)]
#[template(path = "page.html")]
struct Page<'a> {
    document: &'a Document,
    /// Each with its class in the style sheet.
    sentences: Vec<(&'static str, &'a str)>,
    background: Vec<&'a str>,
    /// The pictures, then the tables, and then all from the first heading on.
    sections: Vec<Section<'a>>,
}

/// One table or figure; or from the first heading on, any block.
struct Section<'a> {
    block: &'a Block,
    markup: String,
    /// Says what was left out to keep the page small.
    cut: Option<String>,
    downloads: Vec<Download<'a>>,
}

impl Section<'_> {
    fn has_guarded_cell(&self) -> bool {
        matches!(self.block, Block::Table(table) if table.has_guarded_cell())
    }
}

impl Document {
    /// One page of under a megabyte that needs no network, light or dark as the reader's system asks.
    pub fn to_html(&self) -> String {
        let exports = self.exports_by_block();
        let mut rows = MOST_ROWS;
        loop {
            let mut page = Page::new(self, &exports, rows);
            let length = page.to_string().len();
            if length <= MOST_BYTES_SHOWN || rows == 1 {
                page.embed_downloads(MOST_BYTES.saturating_sub(length));
                return page.to_string() + "\n";
            }
            rows /= 2;
        }
    }
}

impl<'a> Page<'a> {
    /// Cuts each block to the room of so many `rows`.
    fn new(document: &'a Document, exports: &'a [Vec<Export>], rows: usize) -> Self {
        let mut page = Self { document, sentences: vec![], background: vec![], sections: vec![] };
        let blocks = document.blocks.iter().zip(document.report_blocks());
        let mut first_heading = None;
        for ((wrapped, block), exports) in blocks.zip(exports) {
            if matches!(block, Block::Heading(_)) {
                first_heading.get_or_insert(page.sections.len());
            }
            match block {
                Block::Heading(_) | Block::Paragraph(_) if first_heading.is_some() => {
                    let markup = String::new();
                    page.sections.push(Section { block, markup, cut: None, downloads: vec![] });
                }
                // What a terminal leaves out explains the terms, and comes after the findings.
                Block::Paragraph(text) if matches!(wrapped, Block::ForReports(_)) => {
                    page.background.push(text);
                }
                Block::Paragraph(text) => page.sentences.push(("remark", text)),
                Block::Warning(text) => page.sentences.push(("warning", text)),
                Block::Confirmation(text) => page.sentences.push(("confirmation", text)),
                _ => {
                    let (shown, cut) = cut::cut(block, rows);
                    let Some(markup) = figures::markup(&shown) else { continue };
                    let downloads = exports.iter().map(Download::new);
                    page.sections.push(Section {
                        block,
                        markup,
                        cut,
                        downloads: downloads.collect(),
                    });
                }
            }
        }
        let is_text = |block: &Block| matches!(block, Block::Table(_) | Block::Listing { .. });
        let gathered = first_heading.unwrap_or(page.sections.len());
        page.sections[..gathered].sort_by_key(|section| is_text(section.block));
        page
    }

    /// Puts in as many of the files as `room` bytes will hold, the smallest first.
    fn embed_downloads(&mut self, mut room: usize) {
        let mut downloads: Vec<_> =
            self.sections.iter_mut().flat_map(|section| &mut section.downloads).collect();
        downloads.sort_by_key(|download| download.export.contents.len());
        for download in downloads {
            let Some(left) = download.embed(room) else { return };
            room = left;
        }
    }

    fn has(&self, is_wanted: fn(&Block) -> bool) -> bool {
        self.sections.iter().any(|section| is_wanted(section.block))
    }

    fn has_player(&self) -> bool {
        self.has(|block| matches!(block, Block::Player(_)))
    }

    fn has_compressed_download(&self) -> bool {
        self.sections.iter().flat_map(|section| &section.downloads).any(Download::is_compressed)
    }

    fn has_table(&self) -> bool {
        self.has(|block| matches!(block, Block::Table(_)))
    }
}
