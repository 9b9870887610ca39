//! Holds hashed layers to a plain search, with every kernel, by both rules, and short of memory.

use cardinal_core::Settings;

use super::*;
use crate::count::samples::{histogram, plain_search, random_puzzle};
use crate::count::vector::Lanes;
use crate::puzzle::{Illegal, Piece};
use crate::symmetry::{Finder, Symmetries};
use crate::{Definition, Metric, NCube, Play, Puzzle};

/// With nothing made ahead.
fn search(puzzle: &Puzzle, depth: usize, memory: u64, lanes: Lanes) -> Hashed {
    let count = Count::new(puzzle.clone(), Some(depth));
    let mut search = Hashed::of(&count, count.size().unwrap(), memory, &Stop::default()).unwrap();
    search.graph.lanes = lanes;
    search.layers = Mutex::new(Layers::new(&search.graph, false).unwrap());
    search
}

fn within(search: &Hashed, is_audit: bool) -> Result<Found, Halt> {
    search.count(Unit { stage: search.depth, index: 0 }, is_audit, &(), &mut (), &Stop::default())
}

#[test]
fn random_puzzles_have_the_positions_and_the_classes_of_a_plain_search() {
    let (kernels, mut compared) = (Lanes::available(), 0);
    for seed in 0..300 {
        let puzzle = random_puzzle(seed);
        let depth = if puzzle.moves() > 8 { 3 } else { 6 };
        let plain = plain_search(&puzzle, depth);
        if plain.len() == 1 {
            continue;
        }
        let search = search(&puzzle, depth, 1 << 30, kernels[seed as usize % kernels.len()]);
        let found = search.run(true, &mut Runner::new(Settings::default())).unwrap();
        assert_eq!(found.at_distance, histogram(plain.values(), depth), "seed {seed}");

        let group = Symmetries::of(&puzzle, Finder::Generating).unwrap();
        let is_least = |position: &Vec<Piece>| {
            group.all.iter().all(|map| group.apply(map, position) >= *position)
        };
        let least = plain.iter().filter(|(position, _)| is_least(position));
        assert_eq!(found.classes, Some(histogram(least.map(|(_, far)| far), depth)), "seed {seed}");
        assert_eq!(within(&search, false), within(&search, true), "seed {seed}");
        compared += 1;
    }
    assert!(compared > 250);
}

#[test]
fn random_rules_against_pieces_in_slots_leave_the_positions_of_sorted_layers() {
    let mut narrowed = 0;
    for seed in 0..200 {
        let mut puzzle = random_puzzle(seed);
        let solved = puzzle.solved();
        if solved.is_empty() {
            continue;
        }
        let free = plain_search(&puzzle, 4).len() as u128;
        let rule = |number: usize| {
            let kind = solved[number / 3 % solved.len()].kind;
            Illegal { slot: number % solved.len(), kind }
        };
        puzzle.illegal = vec![rule(seed as usize), rule(7 * seed as usize + 1)];
        let [hashed, sorted] = [Method::Hashed, Method::Sorted].map(|method| {
            let count = Count { method: Some(method), ..Count::new(puzzle.clone(), Some(4)) };
            count.run(&mut Runner::new(Settings::default())).unwrap().at_distance
        });
        assert_eq!(hashed, sorted, "seed {seed}");
        narrowed += usize::from((2..free).contains(&hashed.iter().sum()));
    }
    assert!(narrowed > 50, "{narrowed}");
}

#[test]
fn symmetries_that_exchange_blocks_keep_rokickis_counts_of_the_7x7x7_with_every_kernel() {
    let puzzle = NCube::new(7).puzzle(&Play::new(Metric::Half)).unwrap();
    for lanes in Lanes::available() {
        let search = search(&puzzle, 4, 1 << 30, lanes);
        assert_eq!(
            (search.group().order, within(&search, false).unwrap().positions),
            (384, 4_403_488)
        );
    }
}

#[test]
fn a_small_budget_takes_passes_and_a_refusal_names_one_that_gets_further() {
    let megaminx = Definition::built_in("megaminx").unwrap().unwrap();
    let puzzle = megaminx.puzzle(&Play::new(Metric::Half)).unwrap();
    let (mut memory, mut refusals) = (1 << 20, 0);
    let found = loop {
        match within(&search(&puzzle, 5, memory, Lanes::available()[0]), false) {
            Err(Halt::OverBudget(need)) if need > memory => {
                (memory, refusals) = (need, refusals + 1)
            }
            found => break found.unwrap(),
        }
    };
    // Rokicki's count.
    assert_eq!(found.positions, 32_696_985);
    assert!(
        refusals > 1
            && (memory as f64) < search(&puzzle, 5, 0, Lanes::available()[0]).forecast.ample_memory
    );
}

#[test]
fn moves_that_all_cost_two_are_foretold_as_those_that_cost_one_and_a_held_cube_gives_no_classes() {
    let memory = |metric, depth| {
        let mut play = Play::new(metric);
        play.moves = Some("U2,D2,R2,L2,F2,B2,2U2,2D2,2R2,2L2,2F2,2B2".into());
        let puzzle = NCube::new(5).puzzle(&play).unwrap();
        search(&puzzle, depth, 1 << 30, Lanes::available()[0]).forecast.ample_memory
    };
    assert!((0.1..10.0).contains(&(memory(Metric::Quarter, 24) / memory(Metric::Half, 12))));

    let held = NCube::new(2).puzzle(&Play::new(Metric::Half)).unwrap();
    let count = Count { classes: true, ..Count::new(held, Some(4)) };
    assert!(Hashed::of(&count, count.size().unwrap(), 1 << 30, &Stop::default()).is_err());
}
