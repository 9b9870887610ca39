//! The markup of each kind of table and figure, without its title.

use askama::Template;

use crate::blocks::Shapes;
use crate::plot::Plot;
use crate::{Bars, Block, Filmstrip, Frame, Nets, Player, Table};

/// Nothing, if the block is a sentence or has nothing to show.
pub(super) fn markup(block: &Block) -> Option<String> {
    Some(match block {
        Block::Table(table) => TableFigure { table }.to_string(),
        Block::Listing { text, .. } => ListingFigure { text }.to_string(),
        Block::Chart(chart) => ChartFigure { plot: Plot::of(chart)? }.to_string(),
        Block::Bars(bars) => BarsFigure { bars }.to_string(),
        Block::Funnel(funnel) => BarsFigure { bars: &funnel.0 }.to_string(),
        Block::Filmstrip(strip) => FilmstripFigure { strip }.to_string(),
        Block::Nets(nets) => NetsFigure { nets }.to_string(),
        Block::Player(player) if !player.traces.is_empty() => PlayerFigure { player }.to_string(),
        Block::Diagram(diagram) => {
            DiagramFigure { title: &diagram.title, shapes: diagram.laid_out()? }.to_string()
        }
        _ => return None,
    })
}

#[derive(Template)]
#[template(path = "table.html")]
struct TableFigure<'a> {
    table: &'a Table,
}

impl TableFigure<'_> {
    fn classes(&self) -> Vec<&'static str> {
        let class = |column| if self.table.is_numeric(column) { "number" } else { "words" };
        (0..self.table.columns.len()).map(class).collect()
    }
}

#[derive(Template)]
#[template(path = "listing.html")]
struct ListingFigure<'a> {
    text: &'a str,
}

#[derive(Template)]
#[template(path = "chart.html")]
struct ChartFigure {
    plot: Plot,
}

impl ChartFigure {
    /// The characters that fit under a chart on a phone.
    const NARROWEST: usize = 30;

    /// Whether a phone must leave out every other label of the horizontal axis.
    fn is_crowded(&self) -> bool {
        let ticks = &self.plot.across;
        let widest = ticks.iter().map(|tick| tick.label.chars().count()).max().unwrap_or(0);
        ticks.len() * (widest + 1) > Self::NARROWEST
    }
}

#[derive(Template)]
#[template(path = "bars.html")]
struct BarsFigure<'a> {
    bars: &'a Bars,
}

#[derive(Template)]
#[template(path = "filmstrip.html")]
struct FilmstripFigure<'a> {
    strip: &'a Filmstrip,
}

impl FilmstripFigure<'_> {
    fn height(&self) -> usize {
        self.strip.frames.iter().map(Frame::height).max().unwrap_or(0)
    }
}

#[derive(Template)]
#[template(path = "player.html")]
struct PlayerFigure<'a> {
    player: &'a Player,
}

impl PlayerFigure<'_> {
    /// JSON with no `<`, so that no name can close the element that holds it.
    fn traces(&self) -> String {
        let json = serde_json::to_string(&self.player.traces).expect("frames are plain data");
        json.replace('<', "\\u003c")
    }
}

#[derive(Template)]
#[template(path = "nets.html")]
struct NetsFigure<'a> {
    nets: &'a Nets,
}

#[derive(Template)]
#[template(path = "diagram.html")]
struct DiagramFigure<'a> {
    title: &'a str,
    shapes: Shapes,
}
