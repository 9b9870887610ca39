//! Three operations on 64 bytes at once. A routine is written once in them, and compiled for each
//! kind of processor. The portable forms define what the others must compute.

use std::array::from_fn;

use bytemuck::{Pod, Zeroable};

#[cfg(target_arch = "x86_64")]
use super::{Instructions, x86};

pub(in crate::count) const LANES: usize = 64;

/// On a cache line of their own.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, align(64))]
pub(in crate::count) struct Bytes(pub [u8; LANES]);

pub(in crate::count) trait Routine {
    /// `look_up` gives the byte of its first argument at each place that its second names. `equal` and
    /// `less` compare each lane, and give a bit for it. Places and compared bytes are at most 64, and
    /// a place less. It must be inlined, or it cannot use the processor's instructions.
    fn run(
        self,
        look_up: impl Fn(&Bytes, &Bytes) -> Bytes,
        equal: impl Fn(&Bytes, &Bytes) -> u64,
        less: impl Fn(&Bytes, &Bytes) -> u64,
    );
}

/// Instructions that this processor has, or nothing for the portable forms.
#[derive(Clone, Copy)]
pub(in crate::count) struct Lanes(#[cfg(target_arch = "x86_64")] Option<Instructions>);

impl Lanes {
    /// The fastest first.
    #[cfg(target_arch = "x86_64")]
    pub fn available() -> Vec<Self> {
        let present = [Instructions::Avx512Bytes, Instructions::Avx2].into_iter();
        present.filter(|set| set.are_present()).map(Some).chain([None]).map(Self).collect()
    }

    #[cfg(not(target_arch = "x86_64"))]
    pub fn available() -> Vec<Self> {
        vec![Self()]
    }

    pub fn run(self, routine: impl Routine) {
        #[cfg(target_arch = "x86_64")]
        match self.0 {
            // SAFETY: `available` alone makes a `Lanes`, and has seen the features that each asks for.
            Some(Instructions::Avx512Bytes) => return unsafe { x86::run_in_avx512(routine) },
            Some(Instructions::Avx2) => return unsafe { x86::run_in_avx2(routine) },
            _ => {}
        }
        routine.run(
            |table, places| Bytes(places.0.map(|place| table.0[usize::from(place) % LANES])),
            |one, other| bits(from_fn(|lane| u8::from(one.0[lane] == other.0[lane]))),
            |one, other| bits(from_fn(|lane| u8::from(one.0[lane] < other.0[lane]))),
        );
    }
}

/// Each byte is 0 or 1.
#[inline(always)]
fn bits(truths: [u8; LANES]) -> u64 {
    /// It carries the lowest bit of each byte to the highest byte.
    const GATHERER: u64 = 0x0102_0408_1020_4080;
    let eights = truths.as_chunks().0.iter().rev();
    eights
        .fold(0, |bits, &eight| bits << 8 | u64::from_le_bytes(eight).wrapping_mul(GATHERER) >> 56)
}
