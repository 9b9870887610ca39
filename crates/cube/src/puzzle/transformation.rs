//! What a move or a sequence does to the slots of a puzzle.

use num_integer::Integer;

use crate::notation::sequence::Effect;

/// Stands for every order above it. The powers of such a move are far too many to list.
pub(super) const HUGE_ORDER: u64 = 1 << 42;

/// What lies in a slot.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Piece {
    /// Identical pieces share it.
    pub kind: u16,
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
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Transformation(pub Vec<Arrival>);

impl Transformation {
    pub fn identity(moduli: impl Iterator<Item = u8>) -> Self {
        Self((0..).zip(moduli).map(|(from, modulus)| Arrival { from, twist: 0, modulus }).collect())
    }

    pub fn changes(&self, slot: usize) -> bool {
        usize::from(self.0[slot].from) != slot || self.0[slot].twist != 0
    }

    pub fn is_identity(&self) -> bool {
        !(0..self.0.len()).any(|slot| self.changes(slot))
    }

    /// What it makes of the pieces in `pattern`. Faster code is held to this.
    pub fn apply(&self, pattern: &[Piece]) -> Vec<Piece> {
        let arrive = |arrival: &Arrival| pattern[usize::from(arrival.from)].twisted(arrival.twist);
        self.0.iter().map(arrive).collect()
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

    /// Takes the same time for any exponent, by stepping along each cycle.
    pub fn power(&self, exponent: i64) -> Self {
        let mut power = self.clone();
        for cycle in self.cycles() {
            let length = cycle.len();
            let (laps, steps) = exponent.div_mod_floor(&(length as i64));
            // Entry i is the twist gathered over the first i slots, going twice round the cycle.
            let mut gathered = vec![0];
            for &slot in cycle.iter().chain(&cycle) {
                gathered.push(gathered[gathered.len() - 1] + i64::from(self.0[slot].twist));
            }
            for (index, &slot) in cycle.iter().enumerate() {
                let modulus = i64::from(self.0[slot].modulus);
                let source = index + steps as usize;
                let twist = laps % modulus * gathered[length] + gathered[source] - gathered[index];
                power.0[slot].from = cycle[source % length] as u16;
                power.0[slot].twist = twist.rem_euclid(modulus) as u8;
            }
        }
        power
    }

    /// The least power that changes nothing, or [`HUGE_ORDER`] if that is less.
    pub fn order(&self) -> u64 {
        let mut order = 1_u64;
        for cycle in self.cycles() {
            let modulus = u64::from(self.0[cycle[0]].modulus);
            let twist_per_lap: u64 = cycle.iter().map(|&slot| u64::from(self.0[slot].twist)).sum();
            let laps = modulus / modulus.gcd(&twist_per_lap);
            order = order.lcm(&(laps * cycle.len() as u64)).min(HUGE_ORDER);
        }
        order
    }

    /// The cycles of the slots that change. Each slot is followed by the one its piece comes from.
    fn cycles(&self) -> Vec<Vec<usize>> {
        let mut seen = vec![false; self.0.len()];
        let mut cycles = vec![];
        for first in (0..self.0.len()).filter(|&slot| self.changes(slot)) {
            let mut cycle = vec![];
            let mut slot = first;
            while !std::mem::replace(&mut seen[slot], true) {
                cycle.push(slot);
                slot = self.0[slot].from.into();
            }
            cycles.extend((!cycle.is_empty()).then_some(cycle));
        }
        cycles
    }

    /// Whether the `kept` slots trade pieces only with one another.
    pub fn keeps(&self, kept: &[bool]) -> bool {
        self.0
            .iter()
            .zip(kept)
            .all(|(arrival, &is_kept)| kept[usize::from(arrival.from)] == is_kept)
    }

    /// On the `kept` slots alone, which it [keeps](Self::keeps).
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

    /// Forgets the orientations of these slots.
    pub fn untwist(&mut self, slots: std::ops::Range<usize>) {
        for arrival in &mut self.0[slots] {
            *arrival = Arrival { twist: 0, modulus: 1, ..*arrival };
        }
    }
}

impl Effect for Transformation {
    fn followed_by(self, next: &Self) -> Self {
        self.then(next)
    }

    fn repeated(self, times: i32) -> Self {
        self.power(times.into())
    }
}
