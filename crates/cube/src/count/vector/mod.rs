//! The processor's own instructions, chosen at run time.
//!
//! The kernels are safe code. All that is `unsafe` is to call one, once the processor is known to
//! have its instructions, and to prefetch.

#![allow(unsafe_code)]

#[cfg(target_arch = "x86_64")]
mod features;
mod lanes;
mod shuffle;
#[cfg(target_arch = "x86_64")]
mod x86;

use std::ops::Range;

#[cfg(target_arch = "x86_64")]
pub(super) use features::Instructions;
pub(super) use lanes::{Bytes, LANES, Lanes, Routine};
use shuffle::{Kernel, Shape};
pub(super) use shuffle::{PADDING, Pair};

/// Looks rows up in tables, with the fastest kernel that this processor has.
pub(super) struct Shuffle {
    shape: Shape,
    kernel: Kernel,
}

impl Shuffle {
    /// `parts` says, for each slot of a row, which bytes of a table it picks from.
    pub fn new(parts: Vec<Range<usize>>, table_bytes: usize) -> Self {
        Self { shape: Shape::new(parts, table_bytes), kernel: kernels()[0] }
    }

    /// Writes the rows to `out`. Each of the three lists of bytes ends with [`PADDING`].
    #[inline]
    pub fn apply(&self, tables: &[u8], rows: &[u8], pairs: &[Pair], out: &mut [u8]) {
        (self.kernel)(&self.shape, tables, rows, pairs, out);
    }
}

/// The kernels that this processor can run, the fastest first.
fn kernels() -> Vec<Kernel> {
    let mut kernels: Vec<Kernel> = vec![];
    #[cfg(target_arch = "x86_64")]
    {
        if Instructions::Avx512Bytes.are_present() {
            // SAFETY: the processor has the two features that the function asks for.
            kernels.push(|shape, tables, rows, pairs, out| unsafe {
                x86::avx512(shape, tables, rows, pairs, out)
            });
        }
        if Instructions::Avx2.are_present() {
            // SAFETY: the processor has AVX2, which is all that the function asks for.
            kernels.push(|shape, tables, rows, pairs, out| unsafe {
                x86::avx2(shape, tables, rows, pairs, out)
            });
        }
    }
    kernels.push(shuffle::portable);
    kernels
}

/// Hints that `place` will soon be used. It need not be a valid address.
#[inline(always)]
pub(super) fn prefetch<T>(place: *const T) {
    #[cfg(target_arch = "x86_64")]
    // SAFETY: a prefetch neither reads nor faults, and every x86-64 processor has it.
    unsafe {
        std::arch::x86_64::_mm_prefetch(place.cast(), std::arch::x86_64::_MM_HINT_T0);
    }
    #[cfg(not(target_arch = "x86_64"))]
    let _ = place;
}

#[cfg(test)]
mod tests {
    use rand_chacha::ChaCha8Rng;
    use rand_chacha::rand_core::{RngCore, SeedableRng};

    use super::*;

    #[test]
    fn every_kernel_looks_each_byte_up_in_its_own_part() {
        let mut random = ChaCha8Rng::seed_from_u64(1);
        let mut below = |limit: usize| random.next_u32() as usize % limit;
        for _ in 0..200 {
            let mut parts: Vec<Range<usize>> = vec![];
            for _ in 0..1 + below(4) {
                let start = parts.last().map_or(8, |part| part.end);
                let longest = [24, 255][below(2)];
                parts.extend(vec![start..start + 1 + below(longest); 1 + below(90)]);
            }
            let table_bytes = parts[parts.len() - 1].end;
            let tables: Vec<u8> =
                (0..3 * table_bytes + PADDING).map(|_| below(256) as u8).collect();
            let slots = parts.iter().cycle().take(3 * parts.len());
            let mut rows: Vec<u8> = slots.map(|part| below(part.len()) as u8).collect();
            rows.extend([0; PADDING]);
            let pairs = [(2, 2), (0, 1), (1, 0)].map(|(table, row)| Pair { table, row });
            let mut expected = vec![];
            for Pair { table, row } in pairs {
                let table = &tables[table as usize * table_bytes..];
                let row = parts.iter().zip(&rows[row as usize * parts.len()..]);
                expected.extend(row.map(|(part, &byte)| table[part.start + usize::from(byte)]));
            }
            let shape = Shape::new(parts, table_bytes);
            for kernel in kernels() {
                let mut out = vec![0; expected.len() + PADDING];
                kernel(&shape, &tables, &rows, &pairs, &mut out);
                assert_eq!(out[..expected.len()], expected);
            }
        }
    }
}
