//! The six faces of a cube, and the eighteen ways to turn one.

use std::fmt;

use crate::notation;

/// A face. Opposite faces are neighbours in this order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Face {
    U,
    D,
    R,
    L,
    F,
    B,
}

impl Face {
    pub(crate) const ALL: [Self; 6] = [Self::U, Self::D, Self::R, Self::L, Self::F, Self::B];

    pub(crate) fn from_letter(letter: char) -> Option<Self> {
        "UDRLFB".find(letter).map(|index| Self::ALL[index])
    }

    /// 0 for U and D, 1 for R and L, 2 for F and B.
    pub(crate) fn axis(self) -> usize {
        self as usize / 2
    }

    pub(crate) fn opposite(self) -> Self {
        Self::ALL[self as usize ^ 1]
    }
}

/// A clockwise turn of one face by 1, 2 or 3 quarters.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Move {
    pub(crate) face: Face,
    pub(crate) quarters: u8,
}

impl Move {
    /// U, U2, U', D, and so on.
    pub(crate) fn all() -> impl Iterator<Item = Self> {
        Face::ALL.into_iter().flat_map(|face| (1..4).map(move |quarters| Self { face, quarters }))
    }

    pub(crate) fn inverse(self) -> Self {
        Self { quarters: 4 - self.quarters, ..self }
    }
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{:?}{}", self.face, notation::suffix(self.quarters.into(), 4))
    }
}
