//! The megaminx, the pyraminx and the skewb, each from the faces of a Platonic solid.
//!
//! A piece is known by the faces that it shows on. A rotation permutes the faces, and so the pieces,
//! and a move is a rotation of only those that lie beyond a cut. The axes point to R, U and F.

use std::array::from_fn;
use std::f64::consts::TAU;

use crate::puzzle::definition::{Definition, Named, Role};
use crate::puzzle::frame::{Frame, Set};
use crate::puzzle::transformation::{Piece, Transformation};

type Vector = [f64; 3];

const UP: Vector = [0.0, 1.0, 0.0];
/// Far more than any rounding, and far less than any real difference.
const TOLERANCE: f64 = 1e-6;

/// Twelve faces turn by fifths. The centres never move, and their twists do not show.
pub(super) fn megaminx() -> Definition {
    let height = 1.0 / 5_f64.sqrt();
    let upper = |fifths: f64| around_up(height, fifths / 5.0);
    let opposites = [
        ("U", "D", UP),
        ("F", "B", upper(0.0)),
        ("R", "DL", upper(1.0)),
        ("BR", "FL", upper(2.0)),
        ("BL", "FR", upper(3.0)),
        ("L", "DR", upper(4.0)),
    ];
    let grips: Vec<_> = (opposites.into_iter())
        .flat_map(|(near, far, axis)| [(near, axis), (far, scaled(axis, -1.0))])
        .collect();
    let faces = grips.iter().map(|&(_, axis)| axis).collect();
    Solid::new(faces, &[Shape::Corner, Shape::Edge]).definition(&grips, 5, 1.0)
}

/// Four corners turn by thirds, each with three edges. The tips turn freely, and are left out.
pub(super) fn pyraminx() -> Definition {
    let lower = |turns: f64| around_up(-1.0 / 3.0, turns);
    let grips = [("U", UP), ("L", lower(-1.0 / 6.0)), ("R", lower(1.0 / 6.0)), ("B", lower(0.5))];
    let faces = grips.iter().map(|&(_, corner)| scaled(corner, -1.0)).collect();
    Solid::new(faces, &[Shape::Corner, Shape::Edge]).definition(&grips, 3, 0.0)
}

/// Half of a cube turns about a corner. As in competition scrambles, the corner URF is held still.
pub(super) fn skewb() -> Definition {
    let corner = |signs: Vector| scaled(signs, 1.0 / 3_f64.sqrt());
    let grips = [
        ("U", corner([-1.0, 1.0, -1.0])),
        ("L", corner([-1.0, -1.0, 1.0])),
        ("R", corner([1.0, -1.0, -1.0])),
        ("B", corner([-1.0, -1.0, -1.0])),
    ];
    let axes = [[1.0, 0.0, 0.0], UP, [0.0, 0.0, 1.0]];
    let faces = axes.into_iter().flat_map(|axis| [axis, scaled(axis, -1.0)]).collect();
    Solid::new(faces, &[Shape::Corner, Shape::Centre]).definition(&grips, 3, 0.0)
}

#[derive(Clone, Copy)]
enum Shape {
    Corner,
    Edge,
    Centre,
}

struct Solid {
    /// The unit vector out of each face.
    faces: Vec<Vector>,
    /// For each slot, its faces in cyclic order. An orientation counts places along that list.
    slots: Vec<Vec<usize>>,
    frame: Frame,
}

impl Solid {
    fn new(faces: Vec<Vector>, shapes: &[Shape]) -> Self {
        let mut solid = Self { faces, slots: vec![], frame: Frame::default() };
        for shape in shapes {
            let (name, slots) = match shape {
                Shape::Corner => ("corners", solid.corners()),
                Shape::Edge => ("edges", solid.edges()),
                Shape::Centre => {
                    ("centres", (0..solid.faces.len()).map(|face| vec![face]).collect())
                }
            };
            let ways = slots[0].len() as u8;
            let solved = (0..slots.len() as u16).map(|kind| Piece { kind, ways, orientation: 0 });
            let set = Set { name: name.into(), orientations: ways, solved: solved.collect() };
            solid.frame.sets.push(set);
            solid.slots.extend(slots);
        }
        solid
    }

    /// Two faces share an edge if no two are closer.
    fn are_neighbours(&self, first: usize, second: usize) -> bool {
        let closeness = self.faces[1..].iter().map(|&other| dot(self.faces[0], other));
        let closest = closeness.fold(f64::MIN, f64::max);
        (dot(self.faces[first], self.faces[second]) - closest).abs() < TOLERANCE
    }

    fn edges(&self) -> Vec<Vec<usize>> {
        let pairs =
            (0..self.faces.len()).flat_map(|last| (0..last).map(move |first| [first, last]));
        pairs.filter(|&[first, last]| self.are_neighbours(first, last)).map(Vec::from).collect()
    }

    fn corners(&self) -> Vec<Vec<usize>> {
        let mut corners = vec![];
        for edge in self.edges() {
            let touches =
                |&third: &usize| edge.iter().all(|&face| self.are_neighbours(face, third));
            for third in (edge[1] + 1..self.faces.len()).filter(touches) {
                let mut corner = vec![edge[0], edge[1], third];
                let [a, b, c] = from_fn(|index| self.faces[corner[index]]);
                if dot(cross(a, b), c) > 0.0 {
                    corner.reverse();
                }
                corners.push(corner);
            }
        }
        corners
    }

    /// What a rotation of space does to the slots.
    fn effect(&self, motion: impl Fn(Vector) -> Vector) -> Transformation {
        let image = |face: &usize| {
            let moved = motion(self.faces[*face]);
            let image = self.faces.iter().position(|&other| dot(other, moved) > 1.0 - TOLERANCE);
            image.expect("a rotation of the solid takes a face to a face")
        };
        let mut effect = self.frame.identity();
        for (from, faces) in (0..).zip(&self.slots) {
            let images: Vec<_> = faces.iter().map(image).collect();
            for (arrival, place) in effect.0.iter_mut().zip(&self.slots) {
                if place.len() == images.len() && images.iter().all(|face| place.contains(face)) {
                    arrival.from = from;
                    arrival.twist =
                        place.iter().take_while(|&&face| face != images[0]).count() as u8;
                }
            }
        }
        effect
    }

    /// A move turns by 1/`order`, clockwise about its grip, the slots whose faces sum to more than
    /// `cut` along that.
    fn definition(self, grips: &[(&str, Vector)], order: u8, cut: f64) -> Definition {
        let mut moves = vec![];
        for &(name, axis) in grips {
            let rotation = self.effect(|vector| rotated(vector, axis, -TAU / f64::from(order)));
            let mut effect = self.frame.identity();
            for (slot, faces) in self.slots.iter().enumerate() {
                let height: f64 = faces.iter().map(|&face| dot(self.faces[face], axis)).sum();
                if height > cut {
                    effect.0[slot] = rotation.0[slot];
                }
            }
            moves.push(Named { name: name.into(), effect, role: Role::Turn });
        }
        Definition { frame: self.frame, moves, ..Definition::default() }
    }
}

/// The unit vector at this height, so many `turns` round from F towards R.
fn around_up(height: f64, turns: f64) -> Vector {
    let radius = (1.0 - height * height).sqrt();
    let (sine, cosine) = (turns * TAU).sin_cos();
    [radius * sine, height, radius * cosine]
}

/// Rodrigues' formula. A positive angle is anticlockwise, seen from the tip of the axis.
fn rotated(vector: Vector, axis: Vector, angle: f64) -> Vector {
    let (sine, cosine) = angle.sin_cos();
    let sideways = cross(axis, vector);
    let along = dot(axis, vector) * (1.0 - cosine);
    from_fn(|i| vector[i] * cosine + sideways[i] * sine + axis[i] * along)
}

fn scaled(vector: Vector, factor: f64) -> Vector {
    vector.map(|along| along * factor)
}

fn dot(a: Vector, b: Vector) -> f64 {
    (0..3).map(|i| a[i] * b[i]).sum()
}

fn cross(a: Vector, b: Vector) -> Vector {
    from_fn(|i| a[(i + 1) % 3] * b[(i + 2) % 3] - a[(i + 2) % 3] * b[(i + 1) % 3])
}
