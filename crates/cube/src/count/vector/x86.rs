//! The shuffle and the lanes, in AVX-512 and in AVX2.

use std::arch::x86_64::*;

use bytemuck::cast;

use super::lanes::{Bytes, Routine};
use super::shuffle::{Pair, Shape};

/// One instruction looks 64 bytes up in a table of 128.
#[target_feature(enable = "avx512bw,avx512vbmi")]
pub(super) fn avx512(shape: &Shape, tables: &[u8], rows: &[u8], pairs: &[Pair], out: &mut [u8]) {
    shape.each_block(tables, rows, pairs, out, |block, part, bytes, out| {
        let places = _mm512_add_epi8(cast(*bytes), cast(block.offsets));
        let quarter = |number: usize| cast::<[u8; 64], __m512i>(part.as_chunks().0[number]);
        let mut found = _mm512_permutex2var_epi8(quarter(0), places, quarter(1));
        if block.part.len() > 128 {
            let upper = _mm512_permutex2var_epi8(quarter(2), places, quarter(3));
            found = _mm512_mask_blend_epi8(_mm512_movepi8_mask(places), found, upper);
        }
        *out = cast(found);
    });
}

/// One instruction looks 32 bytes up in a table of 16, so the table is taken a piece at a time.
#[target_feature(enable = "avx2")]
pub(super) fn avx2(shape: &Shape, tables: &[u8], rows: &[u8], pairs: &[Pair], out: &mut [u8]) {
    shape.each_block(tables, rows, pairs, out, |block, part, bytes, out| {
        let bytes: [__m256i; 2] = cast(*bytes);
        let offsets: [__m256i; 2] = cast(block.offsets);
        let mut places = [0, 1].map(|half| _mm256_add_epi8(bytes[half], offsets[half]));
        let mut found = [_mm256_setzero_si256(); 2];
        for &piece in part.as_chunks::<16>().0.iter().take(block.part.len().div_ceil(16)) {
            let piece = _mm256_broadcastsi128_si256(cast(piece));
            for (places, found) in places.iter_mut().zip(&mut found) {
                // Any place but 0 to 15 gets its top bit set, for which the shuffle gives zero.
                let within = _mm256_adds_epu8(*places, _mm256_set1_epi8(0x70));
                *found = _mm256_or_si256(*found, _mm256_shuffle_epi8(piece, within));
                *places = _mm256_sub_epi8(*places, _mm256_set1_epi8(16));
            }
        }
        *out = cast(found);
    });
}

#[target_feature(enable = "avx512bw,avx512vbmi")]
pub(super) fn run_in_avx512(routine: impl Routine) {
    routine.run(
        |&table, &places| cast(_mm512_permutexvar_epi8(cast(places), cast(table))),
        |&one, &other| _mm512_cmpeq_epi8_mask(cast(one), cast(other)),
        |&one, &other| _mm512_cmplt_epi8_mask(cast(one), cast(other)),
    );
}

#[target_feature(enable = "avx2")]
pub(super) fn run_in_avx2(routine: impl Routine) {
    let halves = |bytes: &Bytes| cast::<_, [__m256i; 2]>(*bytes);
    let bits = |half| u64::from(_mm256_movemask_epi8(half) as u32);
    routine.run(
        |table, places| {
            let pieces: [__m128i; 4] = cast(*table);
            // Bits 4 and 5 of a place choose among the four pieces, and a blend reads bit 7.
            let half = |places| {
                let found = |piece| _mm256_shuffle_epi8(_mm256_broadcastsi128_si256(piece), places);
                let pair =
                    |a, b| _mm256_blendv_epi8(found(a), found(b), _mm256_slli_epi16(places, 3));
                let (lower, upper) = (pair(pieces[0], pieces[1]), pair(pieces[2], pieces[3]));
                _mm256_blendv_epi8(lower, upper, _mm256_slli_epi16(places, 2))
            };
            let [first, second] = halves(places);
            cast([half(first), half(second)])
        },
        |one, other| {
            let ([a, b], [c, d]) = (halves(one), halves(other));
            bits(_mm256_cmpeq_epi8(a, c)) | bits(_mm256_cmpeq_epi8(b, d)) << 32
        },
        |one, other| {
            let ([a, b], [c, d]) = (halves(one), halves(other));
            bits(_mm256_cmpgt_epi8(c, a)) | bits(_mm256_cmpgt_epi8(d, b)) << 32
        },
    );
}
