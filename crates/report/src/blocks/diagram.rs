//! A small directed graph, laid out in layers by Sugiyama's method.

use askama::Template;
use layout::core::base::Orientation;
use layout::core::format::{ClipHandle, RenderBackend};
use layout::core::geometry::Point;
use layout::core::style::StyleAttr;
use layout::std_shapes::shapes::{Arrow, Element, ShapeKind};
use layout::topo::layout::VisualGraph;

/// Generous, since the font is the reader's.
const CHARACTER_WIDTH: f64 = 8.0;
const LINE_HEIGHT: f64 = 16.0;
const PADDING: f64 = 6.0;

/// Boxes, and arrows between them. It suits up to a few dozen.
#[derive(Clone, Debug, PartialEq)]
pub struct Diagram {
    pub(crate) title: String,
    labels: Vec<String>,
    arrows: Vec<(usize, usize)>,
}

impl Diagram {
    /// A label may have several lines. An arrow joins two boxes by their numbers from 0, or is left out.
    pub fn new(
        title: impl Into<String>,
        labels: impl IntoIterator<Item = String>,
        arrows: impl IntoIterator<Item = (usize, usize)>,
    ) -> Self {
        let labels = Vec::from_iter(labels);
        let arrows = arrows.into_iter().filter(|&(from, to)| from.max(to) < labels.len()).collect();
        Self { title: title.into(), labels, arrows }
    }

    /// Nothing, if it has no box.
    pub(crate) fn laid_out(&self) -> Option<Shapes> {
        self.labels.first()?;
        let mut graph = VisualGraph::new(Orientation::TopToBottom);
        let add = |label: &String| {
            let widest = label.lines().map(|line| line.chars().count()).max().unwrap_or(0);
            let size = Point::new(
                CHARACTER_WIDTH * widest as f64 + 2.0 * PADDING,
                LINE_HEIGHT * label.lines().count() as f64 + 2.0 * PADDING,
            );
            let (shape, look) = (ShapeKind::new_box(label), StyleAttr::simple());
            graph.add_node(Element::create(shape, look, Orientation::TopToBottom, size))
        };
        let boxes: Vec<_> = self.labels.iter().map(add).collect();
        for &(from, to) in &self.arrows {
            graph.add_edge(Arrow::simple(""), boxes[from], boxes[to]);
        }
        let mut shapes = Shapes::default();
        graph.do_it(false, false, false, &mut shapes);
        Some(shapes)
    }
}

/// A diagram as SVG elements in the current colour.
#[derive(Default, Template)]
#[template(path = "svg/diagram.svg")]
pub(crate) struct Shapes {
    /// The corner and the size of each.
    boxes: Vec<[f64; 4]>,
    lines_of_text: Vec<(f64, f64, String)>,
    /// Each path, and whether it has a head at its start and at its end.
    arrows: Vec<(String, bool, bool)>,
    pub width: f64,
    pub height: f64,
}

impl Shapes {
    fn make_room(&mut self, point: Point) {
        self.width = self.width.max(point.x + PADDING).ceil();
        self.height = self.height.max(point.y + PADDING).ceil();
    }
}

impl RenderBackend for Shapes {
    fn draw_rect(
        &mut self,
        at: Point,
        size: Point,
        _: &StyleAttr,
        _: Option<String>,
        _: Option<ClipHandle>,
    ) {
        self.boxes.push([at.x, at.y, size.x, size.y].map(f64::round));
        self.make_room(at.add(size));
    }

    fn draw_text(&mut self, centre: Point, text: &str, _: &StyleAttr) {
        let top = centre.y - LINE_HEIGHT * text.lines().count() as f64 / 2.0;
        for (number, line) in (0..).zip(text.lines()) {
            let baseline = top + LINE_HEIGHT * (f64::from(number) + 0.75);
            self.lines_of_text.push((centre.x.round(), baseline.round(), line.into()));
        }
    }

    /// The first pair is a point and its control point, and each later one a control point and its point.
    fn draw_arrow(
        &mut self,
        path: &[(Point, Point)],
        _: bool,
        (at_start, at_end): (bool, bool),
        _: &StyleAttr,
        _: Option<String>,
        _: &str,
    ) {
        let mut curve = String::new();
        for (index, &(one, other)) in path.iter().enumerate() {
            let (before, between) = [("M", "C"), (" ", " "), ("S", " ")][index.min(2)];
            curve +=
                &format!("{before}{:.0} {:.0}{between}{:.0} {:.0}", one.x, one.y, other.x, other.y);
            [one, other].into_iter().for_each(|point| self.make_room(point));
        }
        self.arrows.push((curve, at_start, at_end));
    }

    // Boxes and arrows need none of these.
    fn draw_line(&mut self, _: Point, _: Point, _: &StyleAttr, _: Option<String>) {}

    fn draw_circle(&mut self, _: Point, _: Point, _: &StyleAttr, _: Option<String>) {}

    fn create_clip(&mut self, _: Point, _: Point, _: usize) -> ClipHandle {
        0
    }
}
