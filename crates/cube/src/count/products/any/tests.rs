//! Holds products to a plain search on seeded random puzzles, with and without their symmetries.

use cardinal_core::{Settings, Tally};

use super::*;
use crate::count::samples::{histogram, plain_search, random_puzzle};
use crate::puzzle::Piece;
use crate::symmetry::Symmetries;
use crate::{Metric, NCube, Play, Puzzle};

fn by_products(puzzle: &Puzzle, depth: usize, symmetry: bool) -> Positions {
    let count = Count { symmetry, ..Count::new(puzzle.clone(), Some(depth)) };
    let mut runner = Runner::new(Settings::default());
    Products::of(&count, Finder::Generating, 1 << 30, &Stop::default())
        .unwrap()
        .run(true, &mut runner)
        .unwrap()
}

#[test]
fn random_puzzles_have_the_positions_and_the_classes_of_a_plain_search() {
    let mut symmetric = 0;
    for seed in 0..150 {
        let puzzle = random_puzzle(seed);
        if puzzle.moves() == 0 {
            continue;
        }
        let depth = if puzzle.moves() > 8 { 3 } else { 5 };
        let plain = plain_search(&puzzle, depth);
        let with = by_products(&puzzle, depth, true);
        assert_eq!(with.at_distance, histogram(plain.values(), depth), "seed {seed}");
        assert_eq!(with.at_distance, by_products(&puzzle, depth, false).at_distance, "seed {seed}");

        let group = Symmetries::of(&puzzle, Finder::Generating).unwrap();
        let is_least = |position: &Vec<Piece>| {
            group.all.iter().all(|map| group.apply(map, position) >= *position)
        };
        let least =
            plain.iter().filter(|(position, _)| is_least(position)).map(|(_, distance)| distance);
        assert_eq!(with.classes, Some(histogram(least, depth)), "seed {seed}");
        symmetric += usize::from(group.order > 1);
    }
    assert!((50..140).contains(&symmetric), "{symmetric} had symmetries");
}

#[test]
fn held_cubes_and_moves_that_cost_two_have_the_positions_of_a_plain_search() {
    for (size, metric, moves, omit, untwisted, depth) in [
        (2, Metric::Half, None, None, None, 5),
        (2, Metric::Quarter, None, None, Some("corners"), 6),
        (4, Metric::Quarter, None, None, None, 3),
        (4, Metric::Half, None, Some("corners"), None, 2),
        (3, Metric::Quarter, Some("U,D,R2,L2,F2,B2"), None, None, 7),
        (6, Metric::Quarter, None, None, None, 2),
    ] {
        let mut play = Play::new(metric);
        play.moves = moves.map(String::from);
        play.omit.extend(omit.map(String::from));
        play.omit_orientations.extend(untwisted.map(String::from));
        let puzzle = NCube::new(size).puzzle(&play).unwrap();
        let plain = histogram(plain_search(&puzzle, depth).values(), depth);
        assert_eq!(by_products(&puzzle, depth, true).at_distance, plain, "{size} {play:?}");
    }
}

#[test]
fn a_unit_has_one_tally_whatever_the_split_the_room_and_the_audit() {
    for (size, depth) in [(3, 7), (4, 5)] {
        let puzzle = NCube::new(size).puzzle(&Play::new(Metric::Quarter)).unwrap();
        let search = Products::of(
            &Count::new(puzzle, Some(depth)),
            Finder::Generating,
            1 << 30,
            &Stop::default(),
        )
        .unwrap();
        let stop = Stop::default();
        let tallies = |tail: usize, class_pairs, runs, audit_pairs| {
            let tables = search.tables(depth, Radii { head: depth - tail, tail }, &stop).unwrap();
            let mut workspace = Workspace::with_room(&search.layout, class_pairs, runs).unwrap();
            let task = search.task(&tables, &stop, audit_pairs);
            let units = (0..search.units(depth)).step_by(5).take(3);
            Vec::from_iter(
                units.map(|unit| task.count(tables.cuts.span(unit), &mut workspace).unwrap()),
            )
        };
        let even = depth.div_ceil(2);
        let usual = tallies(even, 1 << 16, 1 << 18, None);
        let mut all = Found::default();
        usual.iter().for_each(|found| all.merge(found));
        assert!(usual.len() > 1 && all.positions > 100_000);
        assert_eq!(usual, tallies(even + 1, 1 << 6, 1 << 18, None));
        assert_eq!(usual, tallies(even, 1 << 12, 1000, None));
        assert_eq!(usual, tallies(even, 1 << 16, 1 << 18, Some(1 << 20)));
    }
}

#[test]
fn centres_that_nothing_holds_have_the_positions_and_the_classes_of_sorted_layers() {
    for (size, metric, one_way, depth) in
        [(4, Metric::Half, false, 4), (4, Metric::Quarter, true, 5), (6, Metric::Quarter, false, 2)]
    {
        let mut play = Play::new(metric);
        play.one_way = one_way;
        play.omit = vec!["corners".into(), "edges".into()];
        let puzzle = NCube::new(size).puzzle(&play).unwrap();
        let count = Count {
            method: Some(Method::Sorted),
            classes: true,
            ..Count::new(puzzle, Some(depth))
        };
        let sorted = count.run(&mut Runner::new(Settings::default())).unwrap();
        let with = by_products(&count.puzzle, depth, true);
        assert_eq!(with.at_distance, sorted.at_distance);
        // The larger cube has too many symmetries, and each method takes its own subgroup.
        assert_eq!(with.group.unwrap().is_subgroup, size > 4);
        assert!(size > 4 || with.classes == sorted.classes);
        assert_eq!(by_products(&count.puzzle, depth, false).at_distance, sorted.at_distance);
    }
}
