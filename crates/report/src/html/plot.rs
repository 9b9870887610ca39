//! Lays a chart out in percentages of its frame.
//!
//! Chart libraries draw at a fixed size, so their labels shrink to nothing on a phone and their
//! colours ignore the theme. Here the frame stretches, and text and strokes keep their size.

use askama::Template;

use super::axis::{Axis, Tick, extent, short};
use crate::Chart;

/// As many as the style sheet has.
const COLOURS: usize = 6;
/// Past this many, the dots would hide their line.
const MOST_DOTS: usize = 40;
/// The share of its slot that a group of bars fills.
const BAR_FILL: f64 = 0.8;

#[derive(Template)]
#[template(path = "chart.html")]
pub(super) struct Plot<'a> {
    chart: &'a Chart,
    across: Vec<Tick>,
    up: Vec<Tick>,
    layers: Vec<Layer<'a>>,
    marks: Vec<(&'a str, f64)>,
}

/// One series, placed.
struct Layer<'a> {
    name: &'a str,
    colour: usize,
    dashed: bool,
    /// None for a line.
    bar_width: Option<f64>,
    spots: Vec<Spot>,
}

/// A dot, or the top left corner of a bar.
struct Spot {
    left: f64,
    top: f64,
    tooltip: String,
}

impl<'a> Plot<'a> {
    /// None if no point can be drawn.
    pub fn of(chart: &'a Chart) -> Option<Self> {
        let in_range = |value: f64| value.abs() < 1e300;
        let drawable =
            |&(x, y): &(f64, f64)| in_range(x) && in_range(y) && (y > 0.0 || !chart.logarithmic);
        let (mut xs, ys): (Vec<_>, Vec<_>) =
            chart.series.iter().flat_map(|series| &series.points).copied().filter(drawable).unzip();
        if xs.is_empty() {
            return None;
        }
        let slot = least_gap(&mut xs);
        let mut marks: Vec<_> = chart.marks.iter().filter(|(_, x)| in_range(*x)).collect();
        marks.sort_by(|a, b| a.1.total_cmp(&b.1));
        xs.extend(marks.iter().map(|(_, x)| x));

        let (left, right) = extent(xs.iter().copied());
        let across = Axis::tight(&xs, (0.6 * slot).max(0.02 * (right - left)));
        let up = match chart.logarithmic {
            true => Axis::logarithmic(&ys, chart.bars),
            false => Axis::from_zero(&ys),
        };

        let group_width =
            BAR_FILL * (across.percent(left + slot / 2.0) - across.percent(left - slot / 2.0));
        let solid = |count| chart.series[..count].iter().filter(|series| !series.dashed).count();
        let layers = chart.series.iter().enumerate().map(|(index, series)| {
            let bar_width = (chart.bars && !series.dashed)
                .then(|| group_width / solid(chart.series.len()) as f64);
            let shift =
                bar_width.map_or(0.0, |width| solid(index) as f64 * width - group_width / 2.0);
            let spots = series.points.iter().copied().filter(drawable).map(|(x, y)| Spot {
                left: across.percent(x) + shift,
                top: 100.0 - up.percent(y),
                tooltip: format!("{} at {}: {}", series.name, short(x), short(y)),
            });
            let (name, dashed) = (&series.name, series.dashed);
            Layer { name, colour: index % COLOURS, dashed, bar_width, spots: spots.collect() }
        });
        Some(Self {
            chart,
            layers: layers.collect(),
            marks: marks.iter().map(|(label, x)| (label.as_str(), across.percent(*x))).collect(),
            across: across.ticks(),
            up: up.ticks(),
        })
    }

    /// In characters, for the margin that holds them.
    fn widest_label(&self) -> usize {
        self.up.iter().map(|tick| tick.label.chars().count()).max().unwrap_or(0)
    }
}

impl Layer<'_> {
    fn has_dots(&self) -> bool {
        self.spots.len() == 1 || !self.dashed && self.spots.len() <= MOST_DOTS
    }
}

/// The distance between the closest two different values, or 1 if all are equal.
fn least_gap(values: &mut [f64]) -> f64 {
    values.sort_by(f64::total_cmp);
    let gaps = values.windows(2).map(|pair| pair[1] - pair[0]);
    gaps.filter(|&gap| gap > 0.0).reduce(f64::min).unwrap_or(1.0)
}
