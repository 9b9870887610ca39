//! The count must not depend on the kernel or on the memory.

use cardinal_core::{Runner, Settings};

use super::*;

#[test]
fn the_portable_kernel_gives_the_published_half_turn_counts() {
    let moves: Vec<_> = Move::all().collect();
    let loops = vector::available().pop().unwrap();
    let search = CubeProducts { loops, ..CubeProducts::new(&moves, 7, 1 << 30) };
    let outcomes = super::super::run(&search, &mut Runner::new(Settings::default())).unwrap();
    assert_eq!(
        search.at_distance(&outcomes),
        [1, 18, 243, 3240, 43239, 574908, 7618438, 100803036]
    );
}

#[test]
fn a_unit_has_one_tally_whatever_the_memory_and_the_split() {
    let (moves, stop): (Vec<_>, _) = (Move::all().collect(), Stop::default());
    let search = CubeProducts::new(&moves, 10, 0);
    let tallies = [(0, counter::LEAST_MEMORY), (2, 1 << 30)].map(|(digits, memory)| {
        let factors = Factors::build(&search.generators, Split { head: 5, tail: 5, digits }, &stop);
        let (factors, mut counter) = (factors.unwrap(), Counter::new(memory, 1e7).unwrap());
        [0, 600].map(|index| {
            search.count(Unit { stage: 10, index }, false, &factors, &mut counter, &stop)
        })
    });
    assert_eq!(tallies[0], tallies[1]);
}
