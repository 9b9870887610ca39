//! Holds shortest solutions to a plain breadth-first search, and to published distances.

use std::collections::HashMap;

use cardinal_core::{Shard, Storage};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::*;
use crate::Metric::{Half, Quarter};

fn play(metric: Metric, moves: Option<&str>) -> Play {
    Play { moves: moves.map(String::from), ..Play::new(metric) }
}

fn shortest(optimal: &Optimal, scramble: &str) -> Solution {
    let proof = optimal.solve(scramble, &mut Runner::new(Settings::default())).unwrap();
    let best = proof.best.unwrap();
    assert_eq!(best.length, proof.lower_bound, "{scramble}");
    best
}

fn refusal(optimal: &Optimal, scramble: &str) -> String {
    optimal.solve(scramble, &mut Runner::new(Settings::default())).unwrap_err().to_string()
}

/// The cost of solving `start`, by Dijkstra's search on the plain model.
fn distance(puzzle: &Puzzle, start: Vec<Piece>) -> Option<usize> {
    let mut waiting = std::collections::BTreeSet::from([(0, start)]);
    let mut known = HashMap::new();
    while let Some((cost, pattern)) = waiting.pop_first() {
        if known.contains_key(&pattern) {
            continue;
        }
        let next = puzzle
            .steps
            .iter()
            .map(|step| (cost + usize::from(step.cost), step.effect.apply(&pattern)));
        waiting.extend(next.filter(|(_, next)| puzzle.is_legal(next)));
        known.insert(pattern, cost);
    }
    known.get(&puzzle.solved()).copied()
}

#[test]
fn the_two_searches_agree_on_the_3x3x3() {
    // A swap of three edges that takes nine face turns, written with more.
    let scramble = "R U' R U R U R U' R' U' R2 F F F F";
    for (metric, length) in [(Half, 9), (Quarter, 12)] {
        let mut optimal = Optimal::for_cube(NCube::new(3), &Play::new(metric)).unwrap();
        assert_eq!(shortest(&optimal, scramble).length, length);
        // Meeting in the middle then walks far beyond both of its balls.
        optimal.is_plain_cube = false;
        assert_eq!(shortest(&optimal, scramble).length, length);
    }
}

#[test]
fn slices_are_printed_for_the_cube_as_it_is_held() {
    let stm = |size| {
        Optimal::for_cube(NCube { centre_slabs: true, ..NCube::new(size) }, &Play::new(Half))
    };
    assert_eq!(shortest(&stm(3).unwrap(), "M U y").moves, "U' S");
    assert_eq!(shortest(&stm(3).unwrap(), "R L'").length, 1);
    assert_eq!(shortest(&stm(4).unwrap(), "D 2L B2").moves, "B2 2L' D'");
}

#[test]
fn plain_centres_are_solved_in_any_rotation() {
    let centres = Play { omit: vec!["corners".into(), "edges".into()], ..Play::new(Half) };
    let optimal = Optimal::for_cube(NCube::new(4), &centres).unwrap();
    assert_eq!(shortest(&optimal, "2R 2L' U").length, 0);
    assert_eq!(shortest(&optimal, "2R 2L").length, 1);
}

#[test]
fn a_position_beyond_the_moves_is_refused() {
    let two_faces = Optimal::for_cube(NCube::new(3), &play(Half, Some("U,R"))).unwrap();
    assert!(refusal(&two_faces, "F").contains("none of them moves"));
    let squares = Optimal::for_cube(NCube::new(3), &play(Half, Some("U2,R2"))).unwrap();
    assert!(refusal(&squares, "U").contains("outside the group"));
}

#[test]
fn a_stopped_search_gives_a_true_bound_and_the_scramble_undone() {
    let megaminx = Definition::built_in("megaminx").unwrap().unwrap();
    let optimal = Optimal::for_definition(megaminx, &Play::new(Quarter)).unwrap();
    let settings = Settings::default();
    settings.stop.request();
    let proof = optimal.solve("R U2 F'", &mut Runner::new(settings)).unwrap();
    assert_eq!((proof.best.unwrap().moves.as_str(), proof.lower_bound), ("F U' U' R'", 1));
}

#[test]
fn a_stopped_search_undoes_wide_moves_and_cancels_what_it_can() {
    let optimal = Optimal::for_cube(NCube::new(4), &Play::new(Half)).unwrap();
    for (scramble, length) in [("Rw U2 Fw' L", 6), ("R R F U U' F' 2F L", 3)] {
        let settings = Settings::default();
        settings.stop.request();
        let proof = optimal.solve(scramble, &mut Runner::new(settings)).unwrap();
        assert_eq!(proof.best.unwrap().length, length, "{scramble}");
    }
}

#[test]
fn a_shard_alone_rules_out_no_length_that_it_shares() {
    let optimal = Optimal::for_cube(NCube::new(2), &Play::new(Half)).unwrap();
    let bounds = [0, 1].map(|index| {
        let mut settings = Settings::default();
        settings.storage = Storage::Memory;
        settings.shard = Some(format!("{index}/2").parse::<Shard>().unwrap());
        optimal.solve("R U F R2 U' F2 R U2", &mut Runner::new(settings)).unwrap().lower_bound
    });
    assert!(bounds.contains(&1), "{bounds:?}");
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(16), cases: 60, ..ProptestConfig::default() })]

    #[test]
    fn random_puzzles_have_the_distances_of_a_plain_search(
        moves in prop::collection::vec((Just([1, 2, 3, 4, 5]).prop_shuffle(), prop::array::uniform5(0..2_u8)), 2..4),
        labels in prop::array::uniform5(1..6_u8),
        bandaged: bool,
        one_way: bool,
        metric in prop_oneof![Just(Half), Just(Quarter)],
        scramble in "([AB]'? ){1,12}",
    ) {
        let line = |numbers: &[u8]| numbers.iter().map(|number| format!("{number} ")).collect::<String>();
        let mut text = format!("Set P 5 2\nSolved\nP\n{}\nEnd\n", line(&labels));
        for (name, (sources, twists)) in ["A", "B", "C"].iter().zip(&moves) {
            text += &format!("Move {name}\nP\n{}\n{}\nEnd\n", line(sources), line(twists));
        }
        text += if bandaged { "Illegal P 1 2\n" } else { "" };
        let definition = Definition::read(&text).unwrap();
        let effect = definition.motion(&scramble).unwrap().total;
        let optimal = Optimal::for_definition(definition, &Play { one_way, ..Play::new(metric) }).unwrap();
        let puzzle = optimal.puzzle();
        let start = puzzle.pattern_after(&effect).unwrap();
        if puzzle.is_legal(&start) && puzzle.is_legal(&puzzle.solved()) {
            let found = optimal.solve(&scramble, &mut Runner::new(Settings::default()));
            prop_assert_eq!(found.ok().map(|proof| proof.best.unwrap().length), distance(puzzle, start));
        }
    }
}
