//! Figures as SVG files that stand alone.
//!
//! They have a fixed size, white paper, and no style sheet: every colour is an attribute, which is
//! what converters to PDF read best.

use std::borrow::Borrow;

use askama::Template;

use crate::blocks::Bar;
use crate::plot::{COLOURS, Plot};
use crate::text::printable;
use crate::{Bars, Block, Frame, Net, Trace};

/// Those of the page's light theme.
const PALETTE: [&str; COLOURS] = ["#b3202f", "#2563a8", "#1d8058", "#b26a00", "#7a4fb0", "#63666e"];
const WIDTH: f64 = 640.0;
const MARGIN: f64 = 16.0;
const INNER_WIDTH: f64 = WIDTH - 2.0 * MARGIN;
const LINE_HEIGHT: f64 = 18.0;
/// Generous, since the font is the reader's.
const CHARACTER_WIDTH: f64 = 7.5;
const TITLE_CHARACTERS: usize = 64;
const QUESTION_CHARACTERS: usize = 88;
/// With its title, a drawing this tall still fits a page. A taller one shrinks, by one of these.
const MOST_HEIGHT: f64 = 760.0;
const SCALES: [f64; 3] = [1.0, 0.75, 0.55];

/// Nothing, if the block is no figure or has nothing to show.
pub(super) fn figure(block: &Block, title: &str, question: &str) -> Option<String> {
    let drawing = match block {
        Block::Chart(chart) => ChartDrawing::new(Plot::of(chart)?).finish(),
        Block::Bars(bars) => bars_drawing(bars),
        Block::Funnel(funnel) => bars_drawing(&funnel.0),
        Block::Filmstrip(strip) => frames_drawing(&strip.frames),
        Block::Diagram(diagram) => {
            let shapes = diagram.laid_out()?;
            let scale = (INNER_WIDTH / shapes.width).min(MOST_HEIGHT / shapes.height).min(1.0);
            Drawing { markup: shapes.to_string(), height: shapes.height, note: None }.scaled(scale)
        }
        Block::Nets(nets) => nets_drawing(&nets.nets),
        _ => return None,
    };
    Some(on_paper(drawing, title, question))
}

/// One of a player's games, under its name.
pub(super) fn game(trace: &Trace, title: &str, question: &str) -> String {
    on_paper(frames_drawing(&numbered(trace)), &format!("{title}: {}", trace.name), question)
}

fn on_paper(drawing: Drawing, title: &str, question: &str) -> String {
    let question = wrapped(question, QUESTION_CHARACTERS);
    let file = Paper { title: wrapped(title, TITLE_CHARACTERS), question, drawing }.to_string();
    // XML has no way to write a control character, or these two.
    let lines = file.lines().map(|line| printable(line).replace(['\u{fffe}', '\u{ffff}'], ""));
    lines.map(|line| line + "\n").collect()
}

/// Finished markup, with its origin at its top left corner.
struct Drawing {
    markup: String,
    height: f64,
    note: Option<String>,
}

impl Drawing {
    fn scaled(self, scale: f64) -> Self {
        let markup = format!(r#"<g transform="scale({scale:.3})">{}</g>"#, self.markup);
        Self { markup, height: self.height * scale, ..self }
    }
}

#[derive(Template)]
#[template(path = "svg/paper.svg")]
struct Paper {
    title: Vec<String>,
    question: Vec<String>,
    drawing: Drawing,
}

impl Paper {
    fn top(&self) -> f64 {
        MARGIN + LINE_HEIGHT * ((self.title.len() + self.question.len()) as f64 + 0.5)
    }

    fn height(&self) -> f64 {
        let note = if self.drawing.note.is_some() { LINE_HEIGHT } else { 0.0 };
        (self.top() + self.drawing.height + note + MARGIN).ceil()
    }
}

#[derive(Template)]
#[template(path = "svg/chart.svg")]
struct ChartDrawing {
    plot: Plot,
    /// The corner and the width of the frame.
    left: f64,
    top: f64,
    width: f64,
}

impl ChartDrawing {
    const FRAME_HEIGHT: f64 = 280.0;

    fn new(plot: Plot) -> Self {
        let left = LINE_HEIGHT + CHARACTER_WIDTH * (plot.widest_label() + 2) as f64;
        let top = LINE_HEIGHT * (plot.marks.len() as f64 + 0.5);
        Self { plot, left, top, width: INNER_WIDTH - left - MARGIN }
    }

    fn finish(self) -> Drawing {
        let keys = if self.plot.layers.len() > 1 { self.plot.layers.len() } else { 0 };
        let height = self.top + self.below(2 + keys);
        Drawing { markup: self.to_string(), height, note: None }
    }

    fn x(&self, percent: impl Borrow<f64>) -> String {
        format!("{:.1}", self.width * percent.borrow() / 100.0)
    }

    fn y(&self, percent: impl Borrow<f64>) -> String {
        format!("{:.1}", Self::FRAME_HEIGHT * percent.borrow() / 100.0)
    }

    /// The height of a line of text under the frame.
    fn below(&self, line: usize) -> f64 {
        Self::FRAME_HEIGHT + (LINE_HEIGHT + 2.0) * line as f64
    }
}

#[derive(Template)]
#[template(path = "svg/bars.svg")]
struct BarsDrawing<'a> {
    bars: Vec<Bar<'a>>,
}

impl BarsDrawing<'_> {
    const PITCH: f64 = 40.0;
}

fn bars_drawing(bars: &Bars) -> Drawing {
    let drawing = BarsDrawing { bars: bars.measured() };
    let height = BarsDrawing::PITCH * drawing.bars.len() as f64;
    Drawing { markup: drawing.to_string(), height, note: bars.scale_note().map(String::from) }
}

/// Pictures of one size in rows, each over its caption.
#[derive(Template)]
#[template(path = "svg/panels.svg")]
struct Panels {
    /// Finished markup, and the lines of its caption.
    panels: Vec<(String, Vec<String>)>,
    width: f64,
    abreast: usize,
    picture_height: f64,
}

impl Panels {
    fn drawing<'a>(
        panels: impl Iterator<Item = (String, &'a str)>,
        (width, abreast): (f64, usize),
        picture_height: f64,
    ) -> Drawing {
        let characters = (width / abreast as f64 / CHARACTER_WIDTH) as usize;
        let panels = panels.map(|(markup, caption)| (markup, wrapped(caption, characters)));
        let panels = Self { panels: panels.collect(), width, abreast, picture_height };
        let height = panels.row_height() * panels.panels.len().div_ceil(abreast) as f64;
        Drawing { markup: panels.to_string(), height, note: None }
    }

    fn row_height(&self) -> f64 {
        let lines = self.panels.iter().map(|(_, caption)| caption.len()).max().unwrap_or(0);
        self.picture_height + LINE_HEIGHT * (lines + 1) as f64
    }

    /// The top left corner of a panel.
    fn corner(&self, index: &usize) -> String {
        let x = (index % self.abreast) as f64 * self.width / self.abreast as f64;
        format!("{x:.1} {}", (index / self.abreast) as f64 * self.row_height())
    }
}

#[derive(Template)]
#[template(path = "svg/stacks.svg")]
struct StacksDrawing<'a> {
    frame: &'a Frame,
    /// The cards in the tallest stack of any frame.
    levels: usize,
}

impl StacksDrawing<'_> {
    const PITCH: usize = 32;
    const RISE: usize = 18;
}

/// A player's captions are too long to stand side by side.
fn numbered(trace: &Trace) -> Vec<Frame> {
    let mut frames = trace.frames.clone();
    for (number, frame) in frames.iter_mut().enumerate().skip(1) {
        frame.caption = format!("move {number}");
    }
    frames
}

/// As large as lets all the frames fit; or at the smallest, as many rows of them as do.
fn frames_drawing(all: &[Frame]) -> Drawing {
    const MOST_ROWS: usize = 30;
    let stacks = all.first().map_or(0, |frame| frame.stacks.len());
    let abreast = |scale: f64| {
        ((INNER_WIDTH / scale) as usize / (StacksDrawing::PITCH * stacks + MARGIN as usize)).max(1)
    };
    let draw = |scale: f64, rows: usize| {
        let frames = &all[..all.len().min(rows * abreast(scale))];
        let levels = frames.iter().map(Frame::height).max().unwrap_or(0);
        let panels = frames
            .iter()
            .map(|frame| (StacksDrawing { frame, levels }.to_string(), &*frame.caption));
        let note = (frames.len() < all.len())
            .then(|| format!("These are the first {} of {} pictures.", frames.len(), all.len()));
        let height = (StacksDrawing::RISE * levels + 2) as f64;
        let drawing = Panels::drawing(panels, (INNER_WIDTH / scale, abreast(scale)), height);
        Drawing { note, ..drawing }.scaled(scale)
    };
    let smallest = SCALES[SCALES.len() - 1];
    let whole = SCALES.into_iter().map(|scale| draw(scale, MOST_ROWS));
    let cut = (2..MOST_ROWS).rev().map(|rows| draw(smallest, rows));
    whole.chain(cut).find(|it| it.height <= MOST_HEIGHT).unwrap_or_else(|| draw(smallest, 1))
}

#[derive(Template)]
#[template(path = "svg/net.svg")]
struct NetDrawing<'a> {
    net: &'a Net,
}

impl NetDrawing<'_> {
    const FACE: f64 = 44.0;
    const ABREAST: usize = 3;

    fn colour(letter: &char) -> &'static str {
        match letter {
            'U' => "#ffffff",
            'R' => "#d62b35",
            'F' => "#17a05a",
            'D' => "#ffd91f",
            'L' => "#ff8c1a",
            'B' => "#2166d1",
            _ => "#8a8d94",
        }
    }
}

fn nets_drawing(nets: &[Net]) -> Drawing {
    let panels = nets.iter().map(|net| (NetDrawing { net }.to_string(), &*net.caption));
    Panels::drawing(panels, (INNER_WIDTH, NetDrawing::ABREAST), 3.0 * NetDrawing::FACE)
}

fn wrapped(text: &str, characters: usize) -> Vec<String> {
    textwrap::wrap(text, characters).into_iter().map(String::from).collect()
}
