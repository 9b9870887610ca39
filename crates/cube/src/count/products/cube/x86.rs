//! The kernel in AVX2 and in AVX-512. A product has a 64-bit lane, so they make four or eight at once.

use std::arch::x86_64::*;

use bytemuck::cast;

use super::distinct::{Distinct, Weights};
use super::kernel::{EDGE_BITS, FLIPPED, Factor, Filter, Operands, PASS_SCRAMBLER, Run};

/// Where a factor has its twelve edges.
const EDGE_BYTES: [u8; 16] = [0, 1, 2, 3, 4, 5, 6, 7, 8, 10, 12, 14, 0, 0, 0, 0];
/// What a key keeps of the first eight edges, their weights within a word, and what it keeps of the
/// other four.
const KEPT_OF_PAIRS: [u8; 8] = [31, 31, 31, 31, 31, 31, 31, FLIPPED];
const PAIR_WEIGHTS: [u8; 8] = [1, 32, 1, 32, 1, 32, 1, 2];
const KEPT_OF_THIRDS: [u16; 4] = [31, 31, 31, 0];
const MODULO_THREE: [u8; 8] = [0, 1, 2, 0, 1, 0, 0, 0];
const POWERS_OF_NINE: [u16; 4] = [1, 9, 81, 729];

/// The edges of a head, as a table to look a tail's up in.
#[target_feature(enable = "avx2")]
fn edge_table(head: Factor) -> __m128i {
    _mm_shuffle_epi8(cast(head), cast(EDGE_BYTES))
}

pub(super) mod avx2 {
    use super::*;

    #[target_feature(enable = "avx2")]
    pub fn multiply(operands: Operands, runs: &[Run], filter: &Filter, keys: &mut [u64]) -> usize {
        let mut made = 0;
        for run in runs {
            let head = _mm256_broadcastsi128_si256(edge_table(operands.heads[run.head as usize]));
            let join = _mm256_broadcastsi128_si256(cast(operands.joins[usize::from(run.join)].0));
            let digits = _mm256_set1_epi64x(cast(operands.digits[usize::from(run.twist)]));
            let padded = (run.length as usize).next_multiple_of(4);
            let tails = operands.tails[run.first_tail as usize..][..padded].as_chunks().0;
            for (&tails, keys) in tails.iter().zip(keys[made..][..padded].as_chunks_mut::<4>().0) {
                let (edges, words) = halves(tails);
                let codes = _mm256_slli_epi64::<{ EDGE_BITS as i32 }>(codes(digits, join, words));
                *keys = cast(_mm256_or_si256(codes, edge_bits(head, edges, words)));
            }
            made += run.length as usize;
        }
        // AVX2 cannot pack the wanted lanes together.
        let keys = &mut keys[..made];
        let mut kept = 0;
        for place in 0..made {
            let key = keys[place];
            keys[kept] = key;
            kept += usize::from(filter.wants(key));
        }
        kept
    }

    #[target_feature(enable = "avx2")]
    fn halves([a, b, c, d]: [Factor; 4]) -> (__m256i, __m256i) {
        let even = _mm256_set_m128i(cast(c), cast(a));
        let odd = _mm256_set_m128i(cast(d), cast(b));
        (_mm256_unpacklo_epi64(even, odd), _mm256_unpackhi_epi64(even, odd))
    }

    #[target_feature(enable = "avx2")]
    fn edge_bits(head: __m256i, edges: __m256i, words: __m256i) -> __m256i {
        let moved = |slots, kept: i64| {
            let flips = _mm256_and_si256(slots, _mm256_set1_epi8(FLIPPED as i8));
            let moved = _mm256_xor_si256(_mm256_shuffle_epi8(head, slots), flips);
            _mm256_and_si256(moved, _mm256_set1_epi64x(kept))
        };
        let weights = _mm256_set1_epi64x(cast(PAIR_WEIGHTS));
        let pairs = _mm256_maddubs_epi16(moved(edges, cast(KEPT_OF_PAIRS)), weights);
        let triples =
            _mm256_or_si256(pairs, _mm256_slli_epi16(moved(words, cast(KEPT_OF_THIRDS)), 10));
        // Each word has 15 bits. The gaps are closed within each half, and then between the halves.
        let join = |low, mask, high| {
            _mm256_or_si256(_mm256_and_si256(mask, low), _mm256_andnot_si256(mask, high))
        };
        let halves = join(triples, _mm256_set1_epi32((1 << 15) - 1), _mm256_srli_epi32(triples, 1));
        join(halves, _mm256_set1_epi64x((1 << 30) - 1), _mm256_srli_epi64(halves, 2))
    }

    /// Each code is in the lower half of its lane.
    #[target_feature(enable = "avx2")]
    fn codes(digits: __m256i, join: __m256i, words: __m256i) -> __m256i {
        let sums = _mm256_add_epi16(_mm256_srli_epi16(words, 8), digits);
        let lower_nibbles = _mm256_and_si256(sums, _mm256_set1_epi16(15));
        let lower = _mm256_shuffle_epi8(_mm256_set1_epi64x(cast(MODULO_THREE)), lower_nibbles);
        let upper = _mm256_shuffle_epi8(join, _mm256_srli_epi16(sums, 4));
        let powers = _mm256_set1_epi64x(cast(POWERS_OF_NINE));
        let halves = _mm256_madd_epi16(_mm256_add_epi16(lower, upper), powers);
        _mm256_add_epi32(halves, _mm256_srli_epi64(halves, 32))
    }

    #[target_feature(enable = "avx2")]
    pub fn sift(distinct: &mut Distinct, keys: &[u64], weights: &Weights) {
        distinct.insert(keys, weights, |line, key| {
            let [front, back]: [__m256i; 2] = cast(line.0);
            let equal = |half| _mm256_cmpeq_epi64(half, _mm256_set1_epi64x(key as i64));
            line.push_front(key);
            _mm256_movemask_epi8(_mm256_or_si256(equal(front), equal(back))) != 0
        });
    }
}

pub(super) mod avx512 {
    use super::*;

    /// The truth table of "where the first is set the second, and else the third".
    const SELECT: i32 = 0xCA;

    #[target_feature(enable = "avx512bw,avx512dq,popcnt")]
    pub fn multiply(operands: Operands, runs: &[Run], filter: &Filter, keys: &mut [u64]) -> usize {
        let mut made = 0;
        for run in runs {
            let head = _mm512_broadcast_i32x4(edge_table(operands.heads[run.head as usize]));
            let join = _mm512_broadcast_i32x4(cast(operands.joins[usize::from(run.join)].0));
            let digits = _mm512_set1_epi64(cast(operands.digits[usize::from(run.twist)]));
            let padded = (run.length as usize).next_multiple_of(8);
            let tails = operands.tails[run.first_tail as usize..][..padded].as_chunks().0;
            for (&tails, keys) in tails.iter().zip(keys[made..][..padded].as_chunks_mut::<8>().0) {
                let (edges, words) = halves(tails);
                let codes = _mm512_slli_epi64::<EDGE_BITS>(codes(digits, join, words));
                *keys = cast(_mm512_or_si512(codes, edge_bits(head, edges, words)));
            }
            made += run.length as usize;
        }
        // A loop of its own, in which every vector but the last is full.
        const ROOM: &str = "there is room to overrun";
        let mut kept = 0;
        for place in (0..made).step_by(8) {
            let eight: __m512i = cast(*keys[place..].first_chunk::<8>().expect(ROOM));
            let is_made = (1_u32 << (made - place).min(8)) - 1;
            let wanted = is_made as u8 & wanted(filter, eight);
            let packed = _mm512_mask_compress_epi64(eight, wanted, eight);
            *keys[kept..].first_chunk_mut::<8>().expect(ROOM) = cast(packed);
            kept += wanted.count_ones() as usize;
        }
        kept
    }

    #[target_feature(enable = "avx512bw")]
    fn halves(tails: [Factor; 8]) -> (__m512i, __m512i) {
        let [first, second] = cast::<_, [__m512i; 2]>(tails);
        let pick = |lanes: [u64; 8]| _mm512_permutex2var_epi64(first, cast(lanes), second);
        (pick([0, 2, 4, 6, 8, 10, 12, 14]), pick([1, 3, 5, 7, 9, 11, 13, 15]))
    }

    #[target_feature(enable = "avx512bw")]
    fn edge_bits(head: __m512i, edges: __m512i, words: __m512i) -> __m512i {
        let moved = |slots, kept: i64| {
            let flips = _mm512_and_si512(slots, _mm512_set1_epi8(FLIPPED as i8));
            let moved = _mm512_xor_si512(_mm512_shuffle_epi8(head, slots), flips);
            _mm512_and_si512(moved, _mm512_set1_epi64(kept))
        };
        let weights = _mm512_set1_epi64(cast(PAIR_WEIGHTS));
        let pairs = _mm512_maddubs_epi16(moved(edges, cast(KEPT_OF_PAIRS)), weights);
        let triples =
            _mm512_or_si512(pairs, _mm512_slli_epi16(moved(words, cast(KEPT_OF_THIRDS)), 10));
        let join = |low, mask, high| _mm512_ternarylogic_epi64::<SELECT>(mask, low, high);
        let halves = join(triples, _mm512_set1_epi32((1 << 15) - 1), _mm512_srli_epi32(triples, 1));
        join(halves, _mm512_set1_epi64((1 << 30) - 1), _mm512_srli_epi64(halves, 2))
    }

    #[target_feature(enable = "avx512bw")]
    fn codes(digits: __m512i, join: __m512i, words: __m512i) -> __m512i {
        let sums = _mm512_add_epi16(_mm512_srli_epi16(words, 8), digits);
        let lower_nibbles = _mm512_and_si512(sums, _mm512_set1_epi16(15));
        let lower = _mm512_shuffle_epi8(_mm512_set1_epi64(cast(MODULO_THREE)), lower_nibbles);
        let upper = _mm512_shuffle_epi8(join, _mm512_srli_epi16(sums, 4));
        let powers = _mm512_set1_epi64(cast(POWERS_OF_NINE));
        let halves = _mm512_madd_epi16(_mm512_add_epi16(lower, upper), powers);
        _mm512_add_epi32(halves, _mm512_srli_epi64(halves, 32))
    }

    /// [`Filter::wants`], for each lane.
    #[target_feature(enable = "avx512bw,avx512dq")]
    fn wanted(filter: &Filter, keys: __m512i) -> u8 {
        let part = |number: usize| cast::<_, __m512i>(filter.codes.as_chunks::<8>().0[number]);
        let words = _mm512_srli_epi64::<{ EDGE_BITS + 6 }>(keys);
        let below = |limit| _mm512_cmplt_epu64_mask(words, _mm512_set1_epi64(limit));
        // One instruction picks among 16 words of the filter, and every twist lies in the first 40.
        let bits = _mm512_maskz_permutexvar_epi64(below(40), words, part(4));
        let bits = _mm512_mask_mov_epi64(
            bits,
            below(32),
            _mm512_permutex2var_epi64(part(2), words, part(3)),
        );
        let bits = _mm512_mask_mov_epi64(
            bits,
            below(16),
            _mm512_permutex2var_epi64(part(0), words, part(1)),
        );
        let bit = _mm512_rolv_epi64(_mm512_set1_epi64(1), _mm512_srli_epi64::<EDGE_BITS>(keys));
        let hashes = _mm512_mullo_epi64(keys, _mm512_set1_epi64(PASS_SCRAMBLER as i64));
        let beyond_first = _mm512_sub_epi64(hashes, _mm512_set1_epi64(filter.first_hash as i64));
        let more = _mm512_set1_epi64(filter.more_hashes as i64);
        _mm512_mask_cmple_epu64_mask(_mm512_test_epi64_mask(bits, bit), beyond_first, more)
    }

    #[target_feature(enable = "avx512bw")]
    pub fn sift(distinct: &mut Distinct, keys: &[u64], weights: &Weights) {
        distinct.insert(keys, weights, |line, key| {
            let old: __m512i = cast(line.0);
            let key = _mm512_set1_epi64(key as i64);
            line.0 = cast(_mm512_alignr_epi64::<7>(old, key));
            _mm512_cmpeq_epi64_mask(old, key) != 0
        });
    }
}
