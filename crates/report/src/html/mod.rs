//! A document as one self-contained page: the answer, the pictures, the tables, the provenance.
//!
//! All markup is in `templates/`, where every value is escaped unless it is a template itself.

mod axis;
mod figures;
mod plot;

use askama::Template;

use crate::{Block, Document};
use figures::{
    FilmstripFigure, FunnelFigure, ListingFigure, NetsFigure, PlayerFigure, TableFigure,
};
use plot::Plot;

#[derive(Template)]
#[template(path = "page.html")]
struct Page<'a> {
    document: &'a Document,
    /// Each with its class in the style sheet.
    sentences: Vec<(&'static str, &'a str)>,
    /// Finished markup.
    pictures: Vec<String>,
    /// Finished markup.
    tables: Vec<String>,
    has_player: bool,
}

impl<'a> Page<'a> {
    fn add(&mut self, block: &'a Block) {
        match block {
            Block::Paragraph(text) => self.sentences.push(("remark", text)),
            Block::Warning(text) => self.sentences.push(("warning", text)),
            Block::Confirmation(text) => self.sentences.push(("confirmation", text)),
            Block::Chart(chart) => self.pictures.extend(Plot::of(chart).map(|p| p.to_string())),
            Block::Funnel(funnel) => self.pictures.push(FunnelFigure { funnel }.to_string()),
            Block::Filmstrip(strip) => self.pictures.push(FilmstripFigure { strip }.to_string()),
            Block::Nets(nets) => self.pictures.push(NetsFigure { nets }.to_string()),
            Block::Player(player) if player.traces.is_empty() => {}
            Block::Player(player) => {
                self.has_player = true;
                self.pictures.push(PlayerFigure { player }.to_string());
            }
            Block::Listing { title, text } => {
                self.tables.push(ListingFigure { title, text }.to_string());
            }
            Block::Table(table) => self.tables.push(TableFigure { table }.to_string()),
            Block::ForReports(inner) => self.add(inner),
        }
    }
}

impl Document {
    /// One page that needs no network, light or dark as the reader's system asks.
    pub fn to_html(&self) -> String {
        let mut page = Page {
            document: self,
            sentences: vec![],
            pictures: vec![],
            tables: vec![],
            has_player: false,
        };
        self.blocks.iter().for_each(|block| page.add(block));
        page.to_string() + "\n"
    }
}
