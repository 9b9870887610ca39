//! Multiplies one position, the head, by a run of others, the tails.
//!
//! The product's corner permutation is known in advance, so its edges are one byte shuffle and its
//! twist is a digit-wise sum. Both fit one word, its *key*. This is the portable form, and defines
//! what the processor's own instructions must compute.

use bytemuck::{Pod, Zeroable};

use super::corners::{self, TWISTS};
use crate::face::Face;

/// A key has ten edges of five bits, and the flip of an eleventh. Parity tells the rest, since the
/// corners' permutation is known. Above them lies its code: the twist, plus [`TWISTS`] if the tail
/// may not follow the head.
pub(super) const EDGE_BITS: u32 = 51;
/// Added to an edge's number if it is flipped.
pub(super) const FLIPPED: u8 = 16;
/// Vectors read and write up to this many places past the end of a run.
pub(super) const OVERRUN: usize = 7;
/// The multiplier of the hash that shares keys out among passes.
pub(super) const PASS_SCRAMBLER: u64 = 0xA076_1D64_78BD_642F;

/// A position less its corner permutation: eight edges, and then four more that each share a word
/// with two digits of the twist.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Factor {
    edges: [u8; 8],
    words: [[u8; 2]; 4],
}

impl Factor {
    /// The face that its word begins with takes the place of an eighth digit.
    pub fn new(edges: [u8; 12], digits: Digits, first: Option<Face>) -> Self {
        let Digits(mut digits) = digits;
        digits[3] |= u16::from(face_digit(first)) << 4;
        let words = std::array::from_fn(|word| [edges[8 + word], digits[word] as u8]);
        Self { edges: std::array::from_fn(|slot| edges[slot]), words }
    }

    fn edge(&self, slot: usize) -> u8 {
        if slot < 8 { self.edges[slot] } else { self.words[slot - 8][0] }
    }
}

/// A twist in base 3, two digits to a word and a nibble to a digit, least first.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Digits([u16; 4]);

impl Digits {
    pub fn of(twist: u16) -> Self {
        let [a, b, c, d, e, f, g, _] = corners::orientations(twist).map(u16::from);
        Self([f << 4 | g, d << 4 | e, b << 4 | c, a])
    }
}

/// Sums of two digits stay below 5, which leaves the greater nibbles free to name faces.
fn face_digit(face: Option<Face>) -> u8 {
    5 + face.map_or(6, |face| face as u8)
}

/// The worth of a word's upper nibble: a digit's, or for a face 0 if it may follow and else 3.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Join(pub [u8; 16]);

impl Join {
    /// `may_follow` is asked about each first face, and about the empty tail.
    pub fn new(may_follow: impl Fn(Option<Face>) -> bool) -> Self {
        let mut worth = [0, 3, 6, 0, 3, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0];
        for first in Face::ALL.map(Some).into_iter().chain([None]) {
            worth[usize::from(face_digit(first))] = if may_follow(first) { 0 } else { 3 };
        }
        Self(worth)
    }
}

/// A head, and some consecutive tails.
#[derive(Clone, Copy, Default)]
pub(super) struct Run {
    pub head: u32,
    pub first_tail: u32,
    pub length: u32,
    /// The head's twist, as it lies in the product.
    pub twist: u16,
    pub join: u16,
}

/// The lists that the numbers of a [`Run`] point into.
#[derive(Clone, Copy)]
pub(super) struct Operands<'a> {
    pub heads: &'a [Factor],
    /// With [`OVERRUN`] to spare.
    pub tails: &'a [Factor],
    pub digits: &'a [Digits],
    pub joins: &'a [Join],
}

/// Which keys a pass wants.
#[derive(Clone)]
pub(super) struct Filter {
    /// A bit for each code, in whole vectors.
    pub codes: [u64; 72],
    /// The least hash, and how many greater ones are wanted too.
    pub first_hash: u64,
    pub more_hashes: u64,
}

impl Filter {
    /// Every key that has one of `twists`.
    pub fn new(twists: &[u16]) -> Self {
        const { assert!(72 * 64 >= 2 * TWISTS) };
        let mut codes = [0; 72];
        twists.iter().for_each(|&twist| codes[usize::from(twist / 64)] |= 1 << (twist % 64));
        Self { codes, first_hash: 0, more_hashes: u64::MAX }
    }

    #[inline]
    pub fn wants(&self, key: u64) -> bool {
        let code = key >> EDGE_BITS;
        let hash = key.wrapping_mul(PASS_SCRAMBLER);
        (self.codes[code as usize / 64] >> (code % 64) & 1 == 1)
            & (hash.wrapping_sub(self.first_hash) <= self.more_hashes)
    }
}

/// Writes the wanted keys of the runs, in order, and says how many they are. `keys` has room for all
/// the products and [`OVERRUN`] more.
pub(super) type Kernel = fn(Operands, runs: &[Run], &Filter, keys: &mut [u64]) -> usize;

pub(super) fn portable(
    operands: Operands,
    runs: &[Run],
    filter: &Filter,
    keys: &mut [u64],
) -> usize {
    let mut kept = 0;
    for run in runs {
        let head = &operands.heads[run.head as usize];
        let Digits(digits) = operands.digits[usize::from(run.twist)];
        let Join(join) = &operands.joins[usize::from(run.join)];
        for tail in &operands.tails[run.first_tail as usize..][..run.length as usize] {
            let edge = |slot: usize| {
                let from = tail.edge(slot);
                u64::from(head.edge(usize::from(from % FLIPPED)) ^ from & FLIPPED)
            };
            let mut edges = edge(6) | edge(7) >> 4 << 5;
            for word in (0..3).rev() {
                edges =
                    edges << 15 | edge(8 + word) << 10 | edge(2 * word + 1) << 5 | edge(2 * word);
            }
            let code = (0..4).rev().fold(0, |code, word| {
                let sum = tail.words[word][1] + digits[word] as u8;
                9 * code + u64::from((sum & 15) % 3 + join[usize::from(sum >> 4)])
            });
            keys[kept] = code << EDGE_BITS | edges;
            kept += usize::from(filter.wants(keys[kept]));
        }
    }
    kept
}
