//! The blocks whose templates need little more than the block itself.

use askama::Template;

use crate::{Filmstrip, Frame, Funnel, Net, Nets, Player, Table, abbreviated, grouped};

#[derive(Template)]
#[template(path = "table.html")]
pub(super) struct TableFigure<'a> {
    pub table: &'a Table,
}

impl TableFigure<'_> {
    fn classes(&self) -> Vec<&'static str> {
        let class = |column| if self.table.is_numeric(column) { "number" } else { "words" };
        (0..self.table.columns.len()).map(class).collect()
    }
}

#[derive(Template)]
#[template(path = "listing.html")]
pub(super) struct ListingFigure<'a> {
    pub title: &'a str,
    pub text: &'a str,
}

#[derive(Template)]
#[template(path = "funnel.html")]
pub(super) struct FunnelFigure<'a> {
    pub funnel: &'a Funnel,
}

struct FunnelBar<'a> {
    label: &'a str,
    count: String,
    exact_count: String,
    percent: f64,
}

impl FunnelFigure<'_> {
    fn bars(&self) -> Vec<FunnelBar<'_>> {
        let steps = &self.funnel.steps;
        let longest = steps.iter().map(|(_, count)| magnitude(count)).fold(1.0, f64::max);
        let bars = steps.iter().map(|(label, count)| FunnelBar {
            label,
            count: abbreviated(count),
            exact_count: grouped(count),
            percent: 100.0 * magnitude(count) / longest,
        });
        bars.collect()
    }
}

/// log₁₀(1 + n), from digits that may be too many for a float.
fn magnitude(digits: &str) -> f64 {
    let (leading, rest) = digits.split_at_checked(15).unwrap_or((digits, ""));
    leading.parse().map_or(0.0, |leading: u64| (leading as f64 + 1.0).log10() + rest.len() as f64)
}

#[derive(Template)]
#[template(path = "filmstrip.html")]
pub(super) struct FilmstripFigure<'a> {
    pub strip: &'a Filmstrip,
}

impl FilmstripFigure<'_> {
    fn height(&self) -> usize {
        self.strip.frames.iter().map(Frame::height).max().unwrap_or(0)
    }
}

#[derive(Template)]
#[template(path = "player.html")]
pub(super) struct PlayerFigure<'a> {
    pub player: &'a Player,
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
pub(super) struct NetsFigure<'a> {
    pub nets: &'a Nets,
}

impl NetsFigure<'_> {
    /// Each sticker's top left corner and letter, in stickers, with a gap between faces.
    fn stickers(net: &Net) -> impl Iterator<Item = (f64, f64, char)> {
        let size = net.size;
        let spread = move |place: usize| place as f64 + (place / size * size) as f64 / 20.0;
        net.stickers().map(move |(column, row, letter)| (spread(column), spread(row), letter))
    }
}
