//! Chooses the inner loops for this processor, at run time.

#![allow(unsafe_code)]

use super::distinct::{self, Sifter};
use super::kernel::{self, Kernel};

#[derive(Clone, Copy)]
pub(super) struct Loops {
    pub multiply: Kernel,
    pub sift: Sifter,
}

/// Those that this processor can run, the fastest first.
pub(super) fn available() -> Vec<Loops> {
    let mut loops = vec![];
    #[cfg(target_arch = "x86_64")]
    {
        use super::x86::{avx2, avx512};
        use crate::count::vector::Instructions;
        if Instructions::Avx512.are_present() {
            // SAFETY: the processor has every feature that the two functions ask for.
            loops.push(Loops {
                multiply: |operands, runs, filter, keys| unsafe {
                    avx512::multiply(operands, runs, filter, keys)
                },
                sift: |distinct, keys, weights| unsafe { avx512::sift(distinct, keys, weights) },
            });
        }
        if Instructions::Avx2.are_present() {
            // SAFETY: the processor has AVX2, which is all that the two functions ask for.
            loops.push(Loops {
                multiply: |operands, runs, filter, keys| unsafe {
                    avx2::multiply(operands, runs, filter, keys)
                },
                sift: |distinct, keys, weights| unsafe { avx2::sift(distinct, keys, weights) },
            });
        }
    }
    loops.push(Loops { multiply: kernel::portable, sift: distinct::portable });
    loops
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::super::distinct::{Distinct, Weights};
    use super::super::kernel::{
        Digits, EDGE_BITS, FLIPPED, Factor, Filter, Join, OVERRUN, Operands, Run,
    };
    use super::*;
    use crate::face::Face;

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() })]

        #[test]
        fn every_kernel_equals_the_portable_one(
            twist in 0_u16..2187,
            barred in 0_usize..7,
            factors in prop::collection::vec((prop::array::uniform12(0_u8..24), 0_u16..2187, 0_usize..7), 10..60),
            twists in prop::collection::vec(0_u16..2187, 1000..4000),
            first_hash in 0..u64::MAX / 4,
        ) {
            let face = |number: usize| Face::ALL.get(number).copied();
            let factor = |&(edges, twist, first): &([u8; 12], u16, usize)| {
                Factor::new(edges.map(|edge| edge / 2 + edge % 2 * FLIPPED), Digits::of(twist), face(first))
            };
            let factors: Vec<_> = factors.iter().map(factor).collect();
            let joins = [Join::new(|first| first != face(barred))];
            let operands = Operands { heads: &factors, tails: &factors, digits: &[Digits::of(twist)], joins: &joins };
            let length = (factors.len() - OVERRUN - 1) as u32;
            let runs = [0, 1].map(|head| Run { head, first_tail: head, length, ..Run::default() });
            let filter = Filter { first_hash, more_hashes: u64::MAX / 4 * 3, ..Filter::new(&twists) };
            let keys = |multiply: Kernel| {
                let mut keys = vec![0; 2 * length as usize + OVERRUN];
                let kept = multiply(operands, &runs, &filter, &mut keys);
                keys[..kept].to_vec()
            };
            for loops in available() {
                prop_assert_eq!(keys(loops.multiply), keys(kernel::portable));
            }
        }
    }

    #[test]
    fn the_squares_modulo_a_prime_take_half_of_the_values() {
        let mut weights: Weights = [0; _];
        weights[1] = 3;
        let mut distinct = Distinct::new(1 << 16).unwrap();
        for (loops, prime) in available()
            .into_iter()
            .flat_map(|loops| [3, 101, 65_537, 7].map(|prime| (loops, prime)))
        {
            let squares: Vec<u64> =
                (0..3 * prime).map(|n| 1 << EDGE_BITS | (n * n % prime) << 20).collect();
            // Far too little room, so that many keys spill.
            distinct.begin(prime as usize / 8);
            squares.chunks(100).for_each(|keys| (loops.sift)(&mut distinct, keys, &weights));
            assert_eq!(distinct.finish(&weights), 3 * prime.div_ceil(2));
        }
    }
}
