//! Builds a cube of any size from its geometry.
//!
//! An odd cube is held by its centres. An even one is held by its DBL corner, which counts it up to
//! rotation: a turn of a layer with that corner is made by turning the others the opposite way.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

use super::transformation::Arrival;
use super::{Generator, Piece, Play, Puzzle, Set, Transformation, listed_moves};
use crate::face::{Face, Move};
use crate::scramble::{self, Twist};
use crate::stickers::{self, Point, clockwise, dot, towards};
use crate::{Metric, PuzzleError, Turn};

/// The NxNxN cube. Its sets of pieces are `corners`, `edges` and `centres`.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct NCube {
    /// The layers along each axis.
    pub size: usize,
    /// Which layers turn together.
    pub turn: Turn,
    /// Whether every centre sticker is marked, so that its place and its twist show.
    pub supergroup: bool,
}

impl NCube {
    /// The most layers of a cube whose positions are counted.
    pub const LARGEST: usize = 20;

    /// The plain cube, turned by slabs.
    pub fn new(size: usize) -> Self {
        Self { size, turn: Turn::Slab, supergroup: false }
    }

    /// The cube, played as `play` says.
    pub fn puzzle(self, play: &Play) -> Result<Puzzle, PuzzleError> {
        if !(2..=Self::LARGEST).contains(&self.size) {
            let limit = format!("positions are counted on cubes of 2 to {} layers", Self::LARGEST);
            return Err(PuzzleError::Unsupported(format!("{limit}, not {}", self.size)));
        }
        let (orbits, twists) = (self.orbits(), self.twists(play)?);
        let cubies = orbits.concat();
        let generator = |twist: &Twist| Generator {
            name: name(twist.face, &twist.layers),
            power: twist.quarters.into(),
            cost: play.metric.cost(twist.quarters),
            effect: self.quarter_turn(&cubies, twist),
        };
        let generators: Vec<_> = twists.iter().map(generator).collect();
        if self.size.is_multiple_of(2) {
            require_anchor(&generators, play)?;
        }
        let mut puzzle =
            Puzzle::new(orbits.iter().map(|orbit| self.set(orbit)).collect(), generators, play)?;
        if self.size == 3 && !self.supergroup && play.omit.is_empty() {
            puzzle.face_turns = face_turns(&twists, play.metric);
        }
        Ok(puzzle)
    }

    /// The facelet string after `scramble`, with a dot for each sticker that `play` omits.
    pub fn facelets(self, scramble: &str, play: &Play) -> Option<String> {
        let colours = stickers::facelets(self.size, &scramble::read(scramble, self.size).ok()?);
        let show = |(colour, (sticker, _))| {
            let set = self.set_name(self.cubie_under(sticker));
            if play.omit.iter().any(|name| name.eq_ignore_ascii_case(set)) { '.' } else { colour }
        };
        Some(colours.chars().zip(stickers::solved(self.size as i32)).map(show).collect())
    }

    /// Every move of the metric, by its usual name.
    fn all_twists(self) -> Vec<Twist> {
        let layers =
            |depth: usize| if self.turn == Turn::Slab { depth..depth + 1 } else { 0..depth + 1 };
        let of_face = |face| {
            (0..self.size / 2).map(move |depth| Twist { face, layers: layers(depth), quarters: 1 })
        };
        Face::ALL.into_iter().flat_map(of_face).collect()
    }

    fn twists(self, play: &Play) -> Result<Vec<Twist>, PuzzleError> {
        let all = self.all_twists();
        let read = |word: &str| {
            let known = |twist: &Twist| all.iter().any(|usual| usual.layers == twist.layers);
            scramble::read_one(word, self.size).filter(known).ok_or_else(|| {
                let choices = all.iter().map(|twist| name(twist.face, &twist.layers)).collect();
                PuzzleError::Unknown { kind: "move", name: word.to_owned(), choices }
            })
        };
        let twists = match &play.moves {
            Some(text) => listed_moves(text)?.into_iter().map(read).collect::<Result<_, _>>()?,
            None => all.clone(),
        };
        let is_listed = |usual: &Twist| {
            [1, 3].iter().any(|&quarters| twists.contains(&Twist { quarters, ..usual.clone() }))
        };
        match self.size.is_multiple_of(2) && all.iter().all(is_listed) {
            true => Ok(all.into_iter().map(|twist| self.sparing_anchor(twist)).collect()),
            false => Ok(twists),
        }
    }

    /// The same turn, up to rotation, made with the DBL corner held still.
    fn sparing_anchor(self, twist: Twist) -> Twist {
        match twist.face {
            Face::D | Face::B | Face::L if twist.layers.start == 0 => Twist {
                face: twist.face.opposite(),
                layers: 0..self.size - twist.layers.end,
                ..twist
            },
            _ => twist,
        }
    }

    fn cubie_under(self, sticker: Point) -> Point {
        sticker.map(|along| along.clamp(1 - self.size as i32, self.size as i32 - 1))
    }

    /// The cubies, gathered by their distances from the three middle planes. Corners come first.
    fn orbits(self) -> Vec<Vec<Point>> {
        let mut orbits: BTreeMap<Point, BTreeSet<Point>> = BTreeMap::new();
        for (sticker, _) in stickers::solved(self.size as i32) {
            let cubie = self.cubie_under(sticker);
            let mut distances = cubie.map(i32::abs);
            distances.sort_unstable();
            orbits.entry(distances).or_default().insert(cubie);
        }
        let mut orbits: Vec<Vec<_>> = orbits.into_values().rev().map(Vec::from_iter).collect();
        orbits.sort_by_key(|orbit| 3 - self.faces(orbit[0]).len());
        orbits
    }

    /// The faces that a cubie shows on: U or D first, then R or L.
    fn faces(self, cubie: Point) -> Vec<Face> {
        Face::ALL
            .into_iter()
            .filter(|&face| dot(cubie, towards(face)) == self.size as i32 - 1)
            .collect()
    }

    fn set_name(self, cubie: Point) -> &'static str {
        ["centres", "edges", "corners"][self.faces(cubie).len() - 1]
    }

    /// The directions that a mark on a cubie can point in, in cyclic order. A cubie that cannot
    /// turn in its place has only one, which is left out.
    fn marks(self, cubie: Point) -> Vec<Point> {
        let sides: Vec<Point> = self.faces(cubie).into_iter().map(towards).collect();
        let on_middle_planes = cubie.iter().filter(|&&along| along == 0).count();
        match (&sides[..], on_middle_planes) {
            (&[a, b, c], _) if clockwise(b, a) == c => vec![a, b, c],
            (&[a, b, c], _) => vec![a, c, b],
            ([_, _], 1) => sides,
            (&[out @ [x, y, z]], 2) if self.supergroup => {
                std::iter::successors(Some([y, z, x]), |&mark| Some(clockwise(mark, out)))
                    .take(4)
                    .collect()
            }
            _ => vec![],
        }
    }

    fn set(self, orbit: &[Point]) -> Set {
        let ways = self.marks(orbit[0]).len().max(1) as u8;
        let piece = |(number, &cubie): (u8, &Point)| match self.faces(cubie)[..] {
            [colour] if !self.supergroup => Piece { kind: colour as u8, ways, orientation: 0 },
            _ => Piece { kind: number, ways, orientation: 0 },
        };
        Set {
            name: self.set_name(orbit[0]).into(),
            orientations: ways,
            solved: (0..).zip(orbit).map(piece).collect(),
        }
    }

    fn quarter_turn(self, cubies: &[Point], twist: &Twist) -> Transformation {
        let slots: BTreeMap<Point, usize> = cubies.iter().copied().zip(0..).collect();
        let mut effect = Transformation::identity(
            cubies.iter().map(|&cubie| self.marks(cubie).len().max(1) as u8),
        );
        let axis = towards(twist.face);
        for (from, &cubie) in (0..).zip(cubies) {
            if twist.layers.contains(&((self.size as i32 - 1 - dot(cubie, axis)) as usize / 2)) {
                let (place, mark) = (
                    clockwise(cubie, axis),
                    self.marks(cubie).first().map(|&mark| clockwise(mark, axis)),
                );
                let twist =
                    self.marks(place).iter().position(|&other| Some(other) == mark).unwrap_or(0)
                        as u8;
                effect.0[slots[&place]] = Arrival { from, twist, ..effect.0[slots[&place]] };
            }
        }
        effect
    }
}

/// With no corner to hold it by, an even cube's positions up to rotation would form no group.
fn require_anchor(generators: &[Generator], play: &Play) -> Result<(), PuzzleError> {
    let still = |corner| generators.iter().all(|generator| !generator.effect.changes(corner));
    if (0..8).any(still) && !play.omit.iter().any(|name| name.eq_ignore_ascii_case("corners")) {
        return Ok(());
    }
    let rule = "an even cube is held by a corner, so it keeps its corners, and a subset of its moves \
                must leave one still, as U,R,F does";
    Err(PuzzleError::Unsupported(rule.into()))
}

fn name(face: Face, layers: &Range<usize>) -> String {
    match (layers.start, layers.end) {
        (0, 1) => format!("{face:?}"),
        (0, 2) => format!("{face:?}w"),
        (0, width) => format!("{width}{face:?}w"),
        (_, layer) => format!("{layer}{face:?}"),
    }
}

/// The 3x3x3's moves, unless some half turn costs two and cannot be made of quarter turns.
fn face_turns(twists: &[Twist], metric: Metric) -> Option<Vec<Move>> {
    let by_quarters = |face| twists.iter().any(|twist| twist.face == face && twist.quarters != 2);
    let is_move = |turn: &Move| match (metric, turn.quarters) {
        (Metric::Half, 2) => twists.iter().any(|twist| twist.face == turn.face),
        (Metric::Quarter, 2) => false,
        _ => by_quarters(turn.face),
    };
    (metric == Metric::Half || twists.iter().all(|twist| by_quarters(twist.face)))
        .then(|| Move::all().filter(is_move).collect())
}
