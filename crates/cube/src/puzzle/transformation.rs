//! What a move or a sequence does to the slots of a puzzle.

/// What lies in a slot.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Piece {
    /// Identical pieces share it.
    pub kind: u8,
    /// How many orientations can be told apart.
    pub ways: u8,
    pub orientation: u8,
}

impl Piece {
    pub fn twisted(self, twist: u8) -> Self {
        Self { orientation: (self.orientation + twist) % self.ways, ..self }
    }
}

/// Where a slot's new piece comes from, and how it is twisted on the way.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Arrival {
    pub from: u16,
    pub twist: u8,
    /// The orientations of the slot's set.
    pub modulus: u8,
}

/// An arrival for each slot.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Transformation(pub Vec<Arrival>);

impl Transformation {
    pub fn identity(moduli: impl Iterator<Item = u8>) -> Self {
        Self((0..).zip(moduli).map(|(from, modulus)| Arrival { from, twist: 0, modulus }).collect())
    }

    pub fn changes(&self, slot: usize) -> bool {
        usize::from(self.0[slot].from) != slot || self.0[slot].twist != 0
    }

    /// This one and then `next`.
    pub fn then(&self, next: &Self) -> Self {
        let arrival = |last: &Arrival| {
            let first = self.0[usize::from(last.from)];
            Arrival { twist: (first.twist + last.twist) % last.modulus, ..first }
        };
        Self(next.0.iter().map(arrival).collect())
    }

    pub fn inverse(&self) -> Self {
        let mut inverse = self.clone();
        for (slot, &Arrival { from, twist, modulus }) in (0..).zip(&self.0) {
            inverse.0[usize::from(from)] =
                Arrival { from: slot, twist: (modulus - twist) % modulus, modulus };
        }
        inverse
    }

    pub fn power(&self, exponent: i32) -> Self {
        let base = if exponent < 0 { self.inverse() } else { self.clone() };
        let bits = (0..u32::BITS - exponent.unsigned_abs().leading_zeros()).rev();
        bits.fold(Self::identity(self.0.iter().map(|arrival| arrival.modulus)), |so_far, bit| {
            let squared = so_far.then(&so_far);
            if exponent.unsigned_abs() >> bit & 1 == 1 { squared.then(&base) } else { squared }
        })
    }

    /// The least power that changes nothing, if it is at most `limit`.
    pub fn order(&self, limit: usize) -> Option<usize> {
        let powers = std::iter::successors(Some(self.clone()), |power| Some(power.then(self)));
        let identity = self.power(0);
        powers.take(limit).position(|power| power == identity).map(|index| index + 1)
    }

    /// On the `kept` slots alone, which must trade pieces only with one another.
    pub fn restricted(&self, kept: &[bool]) -> Self {
        let number =
            |next: &mut u16, &kept: &bool| Some(std::mem::replace(next, *next + u16::from(kept)));
        let numbers: Vec<u16> = kept.iter().scan(0, number).collect();
        let arrivals = self.0.iter().zip(kept).filter(|(_, kept)| **kept);
        Self(
            arrivals
                .map(|(&old, _)| Arrival { from: numbers[usize::from(old.from)], ..old })
                .collect(),
        )
    }
}
