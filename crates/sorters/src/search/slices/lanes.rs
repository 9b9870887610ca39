//! 256 bits, with the operations that compile to one vector instruction.

use std::ops::{BitAnd, BitOr, BitXor};

/// Wider vectors are no quicker: their policies differ more, so that more moves must be followed.
const WORDS: usize = 4;
const WORD_BITS: usize = u64::BITS as usize;

/// A bit for each of some policies. A bit's place is that policy's *lane*.
#[derive(Clone, Copy, Default, PartialEq)]
#[repr(align(32))]
pub struct Lanes([u64; WORDS]);

impl Lanes {
    pub const NONE: Self = Self([0; WORDS]);
    pub const COUNT: usize = WORDS * WORD_BITS;

    /// For each bit of the `words`, of which there are at most [`Self::COUNT`], the lanes that have it.
    #[inline(always)]
    pub fn by_bit(words: impl Iterator<Item = u128>) -> [[Self; WORD_BITS]; 2] {
        // Each word of each half is a square of bits, with a row for each of 64 lanes.
        let mut halves = [[Self::NONE; WORD_BITS]; 2];
        for (lane, word) in words.enumerate() {
            halves[0][lane % WORD_BITS].0[lane / WORD_BITS] = word as u64;
            halves[1][lane % WORD_BITS].0[lane / WORD_BITS] = (word >> WORD_BITS) as u64;
        }
        for squares in &mut halves {
            transpose(squares);
        }
        halves
    }

    /// The first `count` lanes.
    #[inline(always)]
    pub fn first(count: usize) -> Self {
        let in_word = |word: usize| count.saturating_sub(word * WORD_BITS).min(WORD_BITS);
        Self(std::array::from_fn(|word| ((1_u128 << in_word(word)) - 1) as u64))
    }

    #[inline]
    pub fn has(&self, lane: usize) -> bool {
        self.0[lane / WORD_BITS] >> (lane % WORD_BITS) & 1 == 1
    }

    /// Adds the lanes from `first` on that are set in `bits`, which must all fit.
    #[inline(always)]
    pub fn insert(&mut self, first: usize, bits: u128) {
        let (word, shift) = (first / WORD_BITS, first % WORD_BITS);
        let beyond = bits >> (WORD_BITS - shift);
        let parts = [(bits as u64) << shift, beyond as u64, (beyond >> WORD_BITS) as u64];
        for (place, part) in parts.into_iter().enumerate() {
            // A part that wraps round is empty, and this spares a branch.
            self.0[(word + place) % WORDS] |= part;
        }
    }

    /// The 128 lanes from `first` on. After the last lane comes the first again.
    #[inline(always)]
    pub fn window(&self, first: usize) -> u128 {
        let (word, shift) = (first / WORD_BITS, first % WORD_BITS);
        let part = |place: usize| u128::from(self.0[(word + place) % WORDS]);
        part(0) >> shift | (part(2) << WORD_BITS | part(1)) << (WORD_BITS - shift)
    }

    #[inline(always)]
    fn combine(mut self, other: Self, operation: impl Fn(u64, u64) -> u64) -> Self {
        for word in 0..WORDS {
            self.0[word] = operation(self.0[word], other.0[word]);
        }
        self
    }
}

/// Mirrors each square in its diagonal, by swapping two of its quarters, then two of each quarter's,
/// and so on.
#[inline(always)]
fn transpose(squares: &mut [Lanes; WORD_BITS]) {
    let mut low_columns = u64::MAX;
    for side in [32, 16, 8, 4, 2, 1] {
        low_columns ^= low_columns << side;
        for rows in squares.chunks_exact_mut(2 * side) {
            let (upper, lower) = rows.split_at_mut(side);
            for (upper, lower) in upper.iter_mut().zip(lower) {
                for word in 0..WORDS {
                    let difference = (upper.0[word] >> side ^ lower.0[word]) & low_columns;
                    upper.0[word] ^= difference << side;
                    lower.0[word] ^= difference;
                }
            }
        }
    }
}

impl BitAnd for Lanes {
    type Output = Self;

    #[inline(always)]
    fn bitand(self, other: Self) -> Self {
        self.combine(other, u64::bitand)
    }
}

impl BitOr for Lanes {
    type Output = Self;

    #[inline(always)]
    fn bitor(self, other: Self) -> Self {
        self.combine(other, u64::bitor)
    }
}

impl BitXor for Lanes {
    type Output = Self;

    #[inline(always)]
    fn bitxor(self, other: Self) -> Self {
        self.combine(other, u64::bitxor)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn scrambled(number: usize) -> u128 {
        (number as u128 + 1).wrapping_mul(0x9E37_79B9_7F4A_7C15_F39C_C060_5CED_C835)
    }

    #[test]
    fn each_lane_has_the_bits_of_its_word() {
        for count in [0, 1, 63, 64, 65, 200, Lanes::COUNT] {
            let by_bit = Lanes::by_bit((0..count).map(scrambled));
            for lane in 0..Lanes::COUNT {
                let bits = by_bit.as_flattened().iter().rev().map(|lanes| lanes.has(lane));
                let word = bits.fold(0, |word, bit| word << 1 | u128::from(bit));
                assert_eq!(word, if lane < count { scrambled(lane) } else { 0 });
                assert_eq!(Lanes::first(count).has(lane), lane < count);
            }
        }
    }

    #[test]
    fn bits_lie_where_they_were_put_and_nowhere_else() {
        for first in 0..Lanes::COUNT {
            let size = (Lanes::COUNT - first).min(128);
            let mask = u128::MAX >> (128 - size);
            let bits = scrambled(first) & mask;
            let mut lanes = Lanes::NONE;
            lanes.insert(first, bits);
            let is_set =
                |lane| (first..first + size).contains(&lane) && bits >> (lane - first) & 1 == 1;
            assert!((0..Lanes::COUNT).all(|lane| lanes.has(lane) == is_set(lane)));
            assert_eq!(lanes.window(first) & mask, bits);
        }
    }
}
