//! The 3x3x3 as eight corners and twelve edges, each with a place and an orientation.
//!
//! Slots and orientations follow Herbert Kociemba's convention:
//!
//! - corners URF UFL ULB UBR DFR DLF DBL DRB, twisted by how far clockwise the U or D sticker is
//!   from the U or D face;
//! - edges UR UF UL UB DR DF DL DB FR FL BL BR, flipped by quarter turns of F and B only.

use std::array::from_fn;
use std::ops::Mul;

use crate::face::{Face, Move};

/// `N` pieces that can each lie in `WAYS` ways.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Cubies<const N: usize, const WAYS: u8> {
    /// The piece in each slot.
    pub(crate) pieces: [u8; N],
    /// The orientation of the piece in each slot.
    pub(crate) orientations: [u8; N],
}

pub(crate) type Corners = Cubies<8, 3>;
pub(crate) type Edges = Cubies<12, 2>;

impl<const N: usize, const WAYS: u8> Cubies<N, WAYS> {
    pub(crate) fn solved() -> Self {
        Self { pieces: from_fn(|slot| slot as u8), orientations: [0; N] }
    }

    pub(crate) fn inverse(self) -> Self {
        let mut inverse = self;
        for (slot, piece) in self.pieces.into_iter().map(usize::from).enumerate() {
            inverse.pieces[piece] = slot as u8;
            inverse.orientations[piece] = (WAYS - self.orientations[slot]) % WAYS;
        }
        inverse
    }

    /// Carries the piece in each of four slots to the next, where it gains the given orientation.
    fn cycle(slots: [u8; 4], gains: [u8; 4]) -> Self {
        let mut cycle = Self::solved();
        for (index, slot) in slots.into_iter().map(usize::from).enumerate() {
            cycle.pieces[slot] = slots[(index + 3) % 4];
            cycle.orientations[slot] = gains[index];
        }
        cycle
    }
}

/// `a * b` does `a` and then `b`.
impl<const N: usize, const WAYS: u8> Mul for Cubies<N, WAYS> {
    type Output = Self;

    fn mul(self, then: Self) -> Self {
        let source = |slot: usize| usize::from(then.pieces[slot]);
        let turned = |slot| (self.orientations[source(slot)] + then.orientations[slot]) % WAYS;
        Self { pieces: from_fn(|slot| self.pieces[source(slot)]), orientations: from_fn(turned) }
    }
}

/// A position of the 3x3x3, which is also the effect of any sequence that reaches it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Cube {
    pub(crate) corners: Corners,
    pub(crate) edges: Edges,
}

impl Cube {
    pub(crate) fn solved() -> Self {
        Self { corners: Corners::solved(), edges: Edges::solved() }
    }

    fn quarter_turn(face: Face) -> Self {
        let (corners, edges) = match face {
            Face::U => ([0, 1, 2, 3], [0, 1, 2, 3]),
            Face::D => ([7, 6, 5, 4], [7, 6, 5, 4]),
            Face::R => ([0, 3, 7, 4], [0, 11, 4, 8]),
            Face::L => ([2, 1, 5, 6], [2, 9, 6, 10]),
            Face::F => ([1, 0, 4, 5], [1, 8, 5, 9]),
            Face::B => ([3, 2, 6, 7], [3, 10, 7, 11]),
        };
        let twists = if face.axis() == Face::U.axis() { [0; 4] } else { [2, 1, 2, 1] };
        let flips = [u8::from(face.axis() == Face::F.axis()); 4];
        Self { corners: Corners::cycle(corners, twists), edges: Edges::cycle(edges, flips) }
    }
}

impl From<Move> for Cube {
    fn from(turn: Move) -> Self {
        let quarter = Self::quarter_turn(turn.face);
        (1..turn.quarters).fold(quarter, |cube, _| cube * quarter)
    }
}

/// `a * b` does `a` and then `b`.
impl Mul for Cube {
    type Output = Self;

    fn mul(self, then: Self) -> Self {
        Self { corners: self.corners * then.corners, edges: self.edges * then.edges }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn after(sequence: &str) -> Cube {
        let twists = crate::scramble::read(sequence, 3).unwrap().into_iter();
        let turns =
            twists.map(|twist| Cube::from(Move { face: twist.face, quarters: twist.quarters }));
        turns.fold(Cube::solved(), Mul::mul)
    }

    fn order(cube: Cube) -> usize {
        let powers = std::iter::successors(Some(cube), |&power| Some(power * cube));
        1 + powers.take_while(|&power| power != Cube::solved()).count()
    }

    #[test]
    fn famous_sequences_have_their_known_orders() {
        let orders = ["R U", "R U'", "R U R' U'", "R U2 D' B D'"].map(|moves| order(after(moves)));
        assert_eq!(orders, [105, 63, 6, 1260]);
    }

    #[test]
    fn the_superflip_flips_every_edge_and_moves_nothing() {
        let superflip = after("U R2 F B R B2 R U2 L B2 R U' D' R2 F R' L B2 U2 F2");
        assert_eq!(superflip.corners, Corners::solved());
        assert_eq!(superflip.edges, Edges { orientations: [1; 12], ..Edges::solved() });
    }

    #[test]
    fn the_inverse_is_the_sequence_backwards() {
        assert_eq!(after("R U2 F' L").corners.inverse(), after("L' F U2 R'").corners);
    }
}
