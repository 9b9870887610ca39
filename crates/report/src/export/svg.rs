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
/// A longer game would fill more than a few pages.
const MOST_FRAMES: usize = 240;

/// Nothing, if the block is no figure or has nothing to show.
pub(super) fn figure(block: &Block, title: &str, question: &str) -> Option<String> {
    let drawing = match block {
        Block::Chart(chart) => ChartDrawing::new(Plot::of(chart)?).finish(),
        Block::Bars(bars) => bars_drawing(bars),
        Block::Funnel(funnel) => bars_drawing(&funnel.0),
        Block::Filmstrip(strip) => frames_drawing(&strip.frames),
        Block::Player(player) => frames_drawing(&numbered(player.traces.first()?)),
        Block::Nets(nets) => nets_drawing(&nets.nets),
        _ => return None,
    };
    let question = wrapped(question, QUESTION_CHARACTERS);
    let file = Paper { title: wrapped(title, TITLE_CHARACTERS), question, drawing }.to_string();
    // XML has no way to write a control character, or these two.
    let lines = file.lines().map(|line| printable(line).replace(['\u{fffe}', '\u{ffff}'], ""));
    Some(lines.map(|line| line + "\n").collect())
}

/// Finished markup, with its origin at its top left corner.
struct Drawing {
    markup: String,
    height: f64,
    note: Option<String>,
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
    abreast: usize,
    picture_height: f64,
}

impl Panels {
    fn drawing<'a>(
        panels: impl Iterator<Item = (String, &'a str)>,
        abreast: usize,
        picture_height: f64,
    ) -> Drawing {
        let characters = (INNER_WIDTH / abreast as f64 / CHARACTER_WIDTH) as usize;
        let panels = panels.map(|(markup, caption)| (markup, wrapped(caption, characters)));
        let panels = Self { panels: panels.collect(), abreast, picture_height };
        let height = panels.row_height() * panels.panels.len().div_ceil(abreast) as f64;
        Drawing { markup: panels.to_string(), height, note: None }
    }

    fn row_height(&self) -> f64 {
        let lines = self.panels.iter().map(|(_, caption)| caption.len()).max().unwrap_or(0);
        self.picture_height + LINE_HEIGHT * (lines + 1) as f64
    }

    /// The top left corner of a panel.
    fn corner(&self, index: &usize) -> String {
        let x = (index % self.abreast) as f64 * INNER_WIDTH / self.abreast as f64;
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

fn frames_drawing(all: &[Frame]) -> Drawing {
    let frames = &all[..all.len().min(MOST_FRAMES)];
    let levels = frames.iter().map(Frame::height).max().unwrap_or(0);
    let stacks = frames.iter().map(|frame| frame.stacks.len()).max().unwrap_or(0);
    let abreast = (INNER_WIDTH as usize / (StacksDrawing::PITCH * stacks + MARGIN as usize)).max(1);
    let panels =
        frames.iter().map(|frame| (StacksDrawing { frame, levels }.to_string(), &*frame.caption));
    let note = (frames.len() < all.len())
        .then(|| format!("These are the first {MOST_FRAMES} of {} pictures.", all.len()));
    Drawing { note, ..Panels::drawing(panels, abreast, (StacksDrawing::RISE * levels + 2) as f64) }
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
    Panels::drawing(panels, NetDrawing::ABREAST, 3.0 * NetDrawing::FACE)
}

fn wrapped(text: &str, characters: usize) -> Vec<String> {
    textwrap::wrap(text, characters).into_iter().map(String::from).collect()
}
