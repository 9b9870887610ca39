//! Families of Cayley graphs, with one puzzle for each number of pieces. CayleyPy has the same generators.

use crate::PuzzleError;
use crate::puzzle::definition::{Definition, Named, Role};
use crate::puzzle::frame::{Frame, Set};
use crate::puzzle::generator::require_room;
use crate::puzzle::transformation::{Arrival, Piece, Transformation};

const MOST_PIECES: usize = 4096;

/// What a move does to a row of pieces.
#[derive(Clone, Copy)]
enum Change {
    /// Each piece goes one place to the left, and the first to the end.
    Left,
    Right,
    /// The first piece and this one trade places.
    Swap(usize),
    /// From the one place up to, but without, the other.
    Reverse(usize, usize),
}
use Change::{Left, Reverse, Right, Swap};

type Moves = Box<dyn Iterator<Item = (String, Change)>>;

pub(super) struct Family {
    pub name: &'static str,
    least: usize,
    /// The name of its one set of pieces.
    pieces: &'static str,
    /// With two, a piece is flipped when it is reversed.
    sides: u8,
    moves: fn(usize) -> Moves,
    /// What a move is, as a sentence.
    pub about: &'static str,
}

pub(super) const FAMILIES: [Family; 7] = [
    Family {
        name: "pancake",
        least: 2,
        pieces: "pancakes",
        sides: 1,
        moves: |n| Box::new((2..=n).map(|k| (format!("{k}F"), Reverse(0, k)))),
        about: "A move turns over some pancakes at the top.",
    },
    Family {
        name: "burnt-pancake",
        least: 1,
        pieces: "pancakes",
        sides: 2,
        moves: |n| Box::new((1..=n).map(|k| (format!("R{k}"), Reverse(0, k)))),
        about: "A move turns over some pancakes at the top, and each must end with its burnt side down.",
    },
    Family {
        name: "lrx",
        least: 3,
        pieces: "pieces",
        sides: 1,
        moves: |_| named(&[("L", Left), ("R", Right), ("X", Swap(1))]),
        about: "The pieces lie in a ring. L and R shift it by one place, and X swaps the first two.",
    },
    Family {
        name: "lx",
        least: 3,
        pieces: "pieces",
        sides: 1,
        moves: |_| named(&[("L", Left), ("X", Swap(1))]),
        about: "The pieces lie in a ring. L shifts it by one place, and X swaps the first two.",
    },
    Family {
        name: "topspin",
        least: 4,
        pieces: "pieces",
        sides: 1,
        moves: |_| named(&[("L", Left), ("R", Right), ("X", Reverse(0, 4))]),
        about: "The pieces lie in a ring. L and R shift it by one place, and X reverses the first four.",
    },
    Family {
        name: "reversals",
        least: 2,
        pieces: "pieces",
        sides: 1,
        moves: |n| {
            let from = move |i| (i + 1..=n).map(move |j| (format!("R{i}_{j}"), Reverse(i - 1, j)));
            Box::new((1..n).flat_map(from))
        },
        about: "The pieces lie in a row, and a move reverses any stretch of them.",
    },
    Family {
        name: "star",
        least: 2,
        pieces: "pieces",
        sides: 1,
        moves: |n| Box::new((1..n).map(|k| (format!("S{k}"), Swap(k)))),
        about: "The pieces lie in a row, and a move swaps the first with any other.",
    },
];

fn named(moves: &'static [(&str, Change)]) -> Moves {
    Box::new(moves.iter().map(|&(name, change)| (name.to_owned(), change)))
}

impl Family {
    /// `size` is as the user wrote it.
    pub fn member(&self, size: &str) -> Result<Definition, PuzzleError> {
        let Self { name, least, pieces, sides, .. } = *self;
        let size = size.parse().ok().filter(|size| (least..=MOST_PIECES).contains(size));
        let limit = || format!("{name} takes {least} to {MOST_PIECES} {pieces}, as in {name}:9");
        let size = size.ok_or_else(|| PuzzleError::Unsupported(limit()))?;
        let solved = (0..size as u16).map(|kind| Piece { kind, ways: sides, orientation: 0 });
        let set = Set { name: pieces.into(), orientations: sides, solved: solved.collect() };
        let frame = Frame { sets: vec![set], ..Frame::default() };
        let mut moves = vec![];
        for (name, change) in (self.moves)(size) {
            require_room(moves.len() + 1, size)?;
            moves.push(Named { name, effect: change.of(frame.identity()), role: Role::Turn });
        }
        Ok(Definition { frame, moves, ..Definition::default() })
    }
}

impl Change {
    fn of(self, Transformation(mut row): Transformation) -> Transformation {
        match self {
            Left => row.rotate_left(1),
            Right => row.rotate_right(1),
            Swap(other) => row.swap(0, other),
            Reverse(from, to) => {
                row[from..to].reverse();
                let flip = |arrival: &mut Arrival| arrival.twist = arrival.modulus - 1;
                row[from..to].iter_mut().for_each(flip);
            }
        }
        Transformation(row)
    }
}
