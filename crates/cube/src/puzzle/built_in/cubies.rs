//! The slots of a cube of any size, and what twists do to them, from its geometry.

use std::collections::{BTreeMap, BTreeSet};

use crate::face::Face;
use crate::puzzle::frame::{Frame, Set};
use crate::puzzle::transformation::{Piece, Transformation};
use crate::scramble::Twist;
use crate::stickers::{self, Point, clockwise, dot, towards};

pub(super) const CORNERS: &str = "corners";
pub(super) const EDGES: &str = "edges";
pub(super) const CENTRES: &str = "centres";

/// The small cubes that show on a large one.
pub(super) struct Cubies {
    size: usize,
    /// Whether centres are marked.
    supergroup: bool,
    /// The cubies, gathered by their distances from the three middle planes. Corners come first.
    orbits: Vec<Vec<Point>>,
    /// The slot of each cubie, and its [marks].
    slots: BTreeMap<Point, (usize, Vec<Point>)>,
    identity: Transformation,
}

impl Cubies {
    pub fn new(size: usize, supergroup: bool) -> Self {
        let mut orbits: BTreeMap<Point, BTreeSet<Point>> = BTreeMap::new();
        for (sticker, _) in stickers::solved(size as i32) {
            let cubie = cubie_under(sticker, size);
            let mut distances = cubie.map(i32::abs);
            distances.sort_unstable();
            orbits.entry(distances).or_default().insert(cubie);
        }
        let mut orbits: Vec<Vec<_>> = orbits.into_values().rev().map(Vec::from_iter).collect();
        orbits.sort_by_key(|orbit| 3 - faces(orbit[0], size).len());
        let in_order = orbits.concat();
        let marks: Vec<_> = in_order.iter().map(|&cubie| marks(cubie, size, supergroup)).collect();
        let identity = Transformation::identity(marks.iter().map(|marks| marks.len().max(1) as u8));
        let slots = in_order.into_iter().zip(marks.into_iter().enumerate()).collect();
        Self { size, supergroup, orbits, slots, identity }
    }

    pub fn frame(&self) -> Frame {
        let whole = |face, quarters| self.effect(&Twist { face, layers: 0..self.size, quarters });
        // Any of six faces may come to the top, and then any of four to the front.
        let tilts = (0..4).map(|quarters| whole(Face::R, quarters));
        let tilts = tilts.chain([1, 3].map(|quarters| whole(Face::F, quarters)));
        let spins = [0, 1, 2, 3].map(|quarters| whole(Face::U, quarters));
        let rotations =
            tilts.flat_map(|tilt| spins.each_ref().map(|spin| tilt.then(spin))).collect();
        let sets = self.orbits.iter().map(|orbit| self.set(orbit)).collect();
        Frame { sets, rotations, ..Frame::default() }
    }

    pub fn identity(&self) -> &Transformation {
        &self.identity
    }

    pub fn slot(&self, cubie: Point) -> usize {
        self.slots[&cubie].0
    }

    /// The cubie of the set called `name` that lies furthest towards L, D and B.
    pub fn first_of(&self, name: &str) -> Option<Point> {
        self.orbits.iter().map(|orbit| orbit[0]).find(|&cubie| set_name(cubie, self.size) == name)
    }

    /// Whether `twist` turns the layer in which `point` lies.
    pub fn carries(&self, twist: &Twist, point: Point) -> bool {
        let half_layers_in = self.size as i32 - 1 - dot(point, towards(twist.face));
        twist.layers.contains(&(half_layers_in as usize / 2))
    }

    pub fn effect(&self, twist: &Twist) -> Transformation {
        let axis = towards(twist.face);
        let mut quarter = self.identity.clone();
        for (&cubie, (from, marks)) in &self.slots {
            if self.carries(twist, cubie) {
                let (slot, marks_there) = &self.slots[&clockwise(cubie, axis)];
                let mark = marks.first().map(|&mark| clockwise(mark, axis));
                let orientation = marks_there.iter().position(|&other| Some(other) == mark);
                quarter.0[*slot].from = *from as u16;
                quarter.0[*slot].twist = orientation.unwrap_or(0) as u8;
            }
        }
        quarter.power(twist.quarters.into())
    }

    fn set(&self, orbit: &[Point]) -> Set {
        let ways = self.identity.0[self.slot(orbit[0])].modulus;
        let piece = |(number, &cubie): (u8, &Point)| match faces(cubie, self.size)[..] {
            [colour] if !self.supergroup => Piece { kind: colour as u16, ways, orientation: 0 },
            _ => Piece { kind: number.into(), ways, orientation: 0 },
        };
        Set {
            name: set_name(orbit[0], self.size).into(),
            orientations: ways,
            solved: (0..).zip(orbit).map(piece).collect(),
        }
    }
}

pub(super) fn cubie_under(sticker: Point, size: usize) -> Point {
    sticker.map(|along| along.clamp(1 - size as i32, size as i32 - 1))
}

pub(super) fn set_name(cubie: Point, size: usize) -> &'static str {
    [CENTRES, EDGES, CORNERS][faces(cubie, size).len() - 1]
}

/// The faces that a cubie shows on: U or D first, then R or L.
fn faces(cubie: Point, size: usize) -> Vec<Face> {
    Face::ALL.into_iter().filter(|&face| dot(cubie, towards(face)) == size as i32 - 1).collect()
}

/// The directions that a mark on a cubie can point in, in cyclic order. A cubie that cannot turn in
/// its place has only one, which is left out.
fn marks(cubie: Point, size: usize, supergroup: bool) -> Vec<Point> {
    let sides: Vec<Point> = faces(cubie, size).into_iter().map(towards).collect();
    let on_middle_planes = cubie.iter().filter(|&&along| along == 0).count();
    match (&sides[..], on_middle_planes) {
        (&[a, b, c], _) if clockwise(b, a) == c => vec![a, b, c],
        (&[a, b, c], _) => vec![a, c, b],
        ([_, _], 1) => sides,
        (&[out @ [x, y, z]], 2) if supergroup => {
            let around = std::iter::successors(Some([y, z, x]), |&mark| Some(clockwise(mark, out)));
            around.take(4).collect()
        }
        _ => vec![],
    }
}
