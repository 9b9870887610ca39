//! Reads a 2x2x2 or a 3x3x3 from its stickers, and says why an impossible one cannot be solved.

use std::collections::BTreeMap;

use crate::ReadError;
use crate::cubie::{Cube, Cubies};
use crate::face::Face;
use crate::stickers::{self, Point, towards};

/// The faces of each slot of the cubie model, in the order in which its orientations count.
const CORNERS: [&str; 8] = ["URF", "UFL", "ULB", "UBR", "DFR", "DLF", "DBL", "DRB"];
const EDGES: [&str; 12] = ["UR", "UF", "UL", "UB", "DR", "DF", "DL", "DB", "FR", "FL", "BL", "BR"];
/// The corner by which a 2x2x2 is held.
const ANCHOR: &str = "DBL";
const FACES: &str = "URFDLB";

/// What is wrong, and what to do about it.
type Fault = (String, &'static str);

/// Whether `text`, which was given as a scramble, is rather a facelet string, sound or not.
///
/// Nobody writes dozens of clockwise quarter turns without a space.
pub(super) fn seem_meant(text: &str, size: usize) -> bool {
    let stickers = 6 * size * size;
    let words = || text.split(is_separator).filter(|word| !word.is_empty());
    let letters = words().map(str::len).sum::<usize>();
    if letters > 2 * stickers || !words().all(|word| word.bytes().all(|c| c.is_ascii_alphabetic()))
    {
        return false;
    }
    let runs_together = words().all(|word| word.len() >= size);
    let has_even_colours =
        letters == stickers && FACES.chars().all(|face| text.matches(face).count() == size * size);
    // A 2x2x2 has so few stickers that a scramble may have as many letters.
    let is_nearly_whole = size > 2 && letters + size * size >= stickers;
    runs_together && (is_nearly_whole || has_even_colours) || size > 2 && read(text, size).is_ok()
}

fn is_separator(c: char) -> bool {
    c.is_whitespace() || c == ','
}

/// The colours, renamed for the faces that they belong on, and the cube that they show.
pub(super) fn read(text: &str, size: usize) -> Result<(String, Cube), ReadError> {
    let painted = Painted::new(text, size);
    let cube = painted.and_then(|painted| Ok((painted.facelets(), painted.cube()?)));
    cube.map_err(|(cause, advice)| ReadError::at(text.trim(), text, cause, advice))
}

struct Painted {
    size: usize,
    /// The colour at each place, as it was typed.
    colours: BTreeMap<Point, char>,
    /// The face that each colour belongs on.
    homes: BTreeMap<char, char>,
}

impl Painted {
    fn new(text: &str, size: usize) -> Result<Self, Fault> {
        let letters = || text.chars().filter(|c| !is_separator(*c)).map(|c| c.to_ascii_uppercase());
        let places = stickers::solved(size as i32);
        if letters().count() != places.len() {
            let cause = format!(
                "wrong number of stickers: the {size}x{size}x{size} has {}, and this has {}",
                places.len(),
                letters().count()
            );
            return Err((cause, "list the faces U, R, F, D, L and B, each row by row"));
        }
        require_even_colours(letters(), size)?;
        let colours = places.into_iter().map(|(place, _)| place).zip(letters()).collect();
        let mut painted = Self { size, colours, homes: BTreeMap::new() };
        painted.homes =
            if size == 2 { painted.homes_by_anchor() } else { painted.homes_by_centres() }?;
        Ok(painted)
    }

    fn homes_by_centres(&self) -> Result<BTreeMap<char, char>, Fault> {
        let centres = FACES.chars().map(|face| (self.shown(&face.to_string())[0], face));
        let homes: BTreeMap<_, _> = centres.collect();
        match homes.len() == FACES.len() {
            true => Ok(homes),
            false => Err((
                "two centres have the same colour".into(),
                "a centre is the fifth of its face",
            )),
        }
    }

    /// The anchor shows three colours, and each is opposite to the one that no corner has with it.
    fn homes_by_anchor(&self) -> Result<BTreeMap<char, char>, Fault> {
        let corners = CORNERS.map(|slot| self.shown(slot));
        let meet =
            |a: char, b: char| corners.iter().any(|shown| shown.contains(&a) && shown.contains(&b));
        let mut homes = BTreeMap::new();
        for (colour, (face, far_face)) in
            self.shown(ANCHOR).into_iter().zip(ANCHOR.chars().zip("UFR".chars()))
        {
            homes.insert(colour, face);
            let opposite = self.colours.values().find(|&&other| !meet(colour, other));
            homes.extend(opposite.map(|&opposite| (opposite, far_face)));
        }
        match homes.len() == FACES.len() {
            true => Ok(homes),
            false => Err((
                "some corner has colours that belong on opposite faces".into(),
                CHECK_STICKERS,
            )),
        }
    }

    /// The colours of the piece in the slot that has these `faces`.
    fn shown(&self, faces: &str) -> Vec<char> {
        let outwards: Vec<Point> =
            faces.chars().filter_map(Face::from_letter).map(towards).collect();
        let cubie = |axis: usize| {
            outwards.iter().map(|out| out[axis]).sum::<i32>() * (self.size as i32 - 1)
        };
        outwards
            .iter()
            .map(|out| self.colours[&[0, 1, 2].map(|axis| cubie(axis) + out[axis])])
            .collect()
    }

    fn facelets(&self) -> String {
        let places = stickers::solved(self.size as i32).into_iter();
        places.map(|(place, _)| self.homes[&self.colours[&place]]).collect()
    }

    fn cube(&self) -> Result<Cube, Fault> {
        let mut cube = Cube { corners: self.pieces("corner", CORNERS)?, ..Cube::solved() };
        let has_edges = self.size > 2;
        if has_edges {
            cube.edges = self.pieces("edge", EDGES)?;
        }
        let invariants = [
            (cube.corners.orientations.iter().sum::<u8>() % 3 != 0, "a corner is twisted"),
            (cube.edges.orientations.iter().sum::<u8>() % 2 != 0, "an edge is flipped"),
            (
                has_edges && is_odd(&cube.corners.pieces) != is_odd(&cube.edges.pieces),
                "a pair of pieces is swapped",
            ),
        ];
        let broken: Vec<_> =
            invariants.iter().filter(|(broken, _)| *broken).map(|(_, how)| *how).collect();
        if broken.is_empty() {
            return Ok(cube);
        }
        let advice = "check the stickers; if they are right, the cube was put together wrongly";
        Err((format!("no moves can solve this cube: {}", broken.join(", and ")), advice))
    }

    fn pieces<const N: usize, const WAYS: u8>(
        &self,
        kind: &str,
        names: [&str; N],
    ) -> Result<Cubies<N, WAYS>, Fault> {
        let mut cubies = Cubies::solved();
        for (slot, name) in names.into_iter().enumerate() {
            let typed = String::from_iter(self.shown(name));
            let homes: String = typed.chars().map(|colour| self.homes[&colour]).collect();
            let identify = |orientation: usize| {
                let from_first = [&homes[orientation..], &homes[..orientation]].concat();
                Some((names.iter().position(|&name| name == from_first)? as u8, orientation as u8))
            };
            let Some((piece, orientation)) = (0..WAYS.into()).find_map(identify) else {
                let cause = format!(
                    "the {kind} at {name} shows {typed}, and no {kind} has those colours in that order"
                );
                return Err((cause, CHECK_STICKERS));
            };
            if let Some(twin) = cubies.pieces[..slot].iter().position(|&other| other == piece) {
                let cause = format!("the {kind}s at {} and {name} are the same piece", names[twin]);
                return Err((cause, CHECK_STICKERS));
            }
            cubies.pieces[slot] = piece;
            cubies.orientations[slot] = orientation;
        }
        Ok(cubies)
    }
}

const CHECK_STICKERS: &str = "check those stickers, and the order of the faces: U, R, F, D, L, B";

fn require_even_colours(letters: impl Iterator<Item = char>, size: usize) -> Result<(), Fault> {
    let mut counts: BTreeMap<char, usize> = BTreeMap::new();
    letters.for_each(|colour| *counts.entry(colour).or_default() += 1);
    let each = size * size;
    let uneven = counts.iter().filter(|&(_, &count)| count != each);
    let uneven: Vec<_> = uneven.map(|(colour, count)| format!("{colour} has {count}")).collect();
    if uneven.is_empty() {
        return Ok(());
    }
    let cause =
        format!("wrong number of stickers: each colour needs {each}, but {}", uneven.join(", "));
    Err((cause, "one letter stands for each of the six colours"))
}

/// Whether a permutation has an odd number of pairs out of order.
fn is_odd(pieces: &[u8]) -> bool {
    let larger_before =
        |at: usize| pieces[..at].iter().filter(|&&other| other > pieces[at]).count();
    (0..pieces.len()).map(larger_before).sum::<usize>() % 2 == 1
}
