//! Numbers for the two halves of a corner state: which piece is where, and how each is twisted.

use std::array::from_fn;
use std::sync::LazyLock;

/// The piece in each corner slot.
pub(super) type Placing = [u8; 8];

pub(super) const PLACINGS: usize = 40_320;
/// The eighth twist follows from the others.
pub(super) const TWIST_DIGITS: u32 = 7;
pub(super) const TWISTS: usize = 3_usize.pow(TWIST_DIGITS);

/// The place of `placing` in dictionary order.
#[inline]
pub(super) fn rank(placing: Placing) -> usize {
    // Nibble p holds how many unused pieces are less than p.
    let mut lesser = 0x7654_3210_u32;
    placing.into_iter().zip((1..=8).rev()).fold(0, |rank, (piece, choices)| {
        let digit = lesser >> (4 * piece) & 7;
        lesser -= 0x1111_1110 << (4 * piece);
        rank * choices + digit as usize
    })
}

pub(super) fn unrank(rank: usize) -> Placing {
    // The unused pieces in order, a nibble each.
    let mut unused = 0x7654_3210_u64;
    let mut stride = PLACINGS;
    from_fn(|slot| {
        stride /= 8 - slot;
        let shift = 4 * (rank / stride % (8 - slot));
        let piece = unused >> shift & 7;
        unused = unused & ((1 << shift) - 1) | unused >> 4 >> shift << shift;
        piece as u8
    })
}

pub(super) fn is_odd(placing: Placing) -> bool {
    let inversions = |slot: usize| placing[..slot].iter().filter(|&&p| p > placing[slot]).count();
    (0..8).map(inversions).sum::<usize>() % 2 == 1
}

/// The orientations as a number in base 3, with the first slot as its leading digit.
#[inline]
pub(super) fn twist(orientations: [u8; 8]) -> u16 {
    orientations[..7].iter().fold(0, |twist, &digit| 3 * twist + u16::from(digit))
}

#[inline]
pub(super) fn orientations(twist: u16) -> [u8; 8] {
    static TABLE: LazyLock<Vec<[u8; 8]>> = LazyLock::new(|| (0..TWISTS).map(digits).collect());
    TABLE[usize::from(twist)]
}

fn digits(mut twist: usize) -> [u8; 8] {
    let mut orientations = [0; 8];
    for digit in orientations[..7].iter_mut().rev() {
        *digit = (twist % 3) as u8;
        twist /= 3;
    }
    // The twists of all eight corners add up to a multiple of three.
    orientations[7] = (15 - orientations.iter().sum::<u8>()) % 3;
    orientations
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn ranks_and_twists_come_back() {
        assert!((0..PLACINGS).all(|number| rank(unrank(number)) == number));
        assert_eq!(unrank(PLACINGS - 1), [7, 6, 5, 4, 3, 2, 1, 0]);
        assert!((0..TWISTS as u16).all(|number| twist(orientations(number)) == number));
    }
}
