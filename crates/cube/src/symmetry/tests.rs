//! Holds the groups to their known orders, and each symmetry to the plain model.

use std::collections::BTreeSet;

use super::*;
use crate::puzzle::Piece;
use crate::{Definition, Metric, NCube, Play};

fn cube(size: usize, metric: Metric, moves: Option<&str>) -> Puzzle {
    let mut play = Play::new(metric);
    play.moves = moves.map(String::from);
    NCube::new(size).puzzle(&play).unwrap()
}

/// Six beads on a ring that turns either way.
fn ring(colours: &str) -> Puzzle {
    let text = format!("Set R 6 1\nSolved\nR\n{colours}\nEnd\nMove T\nR\n2 3 4 5 6 1\nEnd\n");
    Definition::read(&text).unwrap().puzzle(&Play::new(Metric::Quarter)).unwrap()
}

fn order(puzzle: &Puzzle) -> usize {
    let [listed, generated] = [Finder::Listing, Finder::Generating].map(|finder| {
        let all = Symmetries::of(puzzle, finder).unwrap().all;
        BTreeSet::from_iter(all.into_iter().map(|symmetry| symmetry.moves))
    });
    assert_eq!(listed, generated);
    listed.len()
}

#[test]
fn the_cube_keeps_as_many_symmetries_as_its_moves_do() {
    for (moves, expected) in [
        (None, 48),
        (Some("U,D,R2,L2,F2,B2"), 16),
        (Some("U,R,F"), 6),
        (Some("U,R"), 4),
        (Some("U,R2"), 2),
    ] {
        assert_eq!(order(&cube(3, Metric::Half, moves)), expected, "{moves:?}");
    }
    assert_eq!(order(&cube(3, Metric::Quarter, None)), 48);
}

#[test]
fn an_even_cube_regains_the_symmetries_that_move_its_held_corner() {
    // The 4x4x4 has one more than a solid cube: it swaps the two inner layers of every axis.
    for (size, moves, held, loose) in
        [(2, None, 6, 48), (4, None, 12, 96), (4, Some("U,R,F"), 6, 6)]
    {
        let puzzle = cube(size, Metric::Half, moves);
        assert_eq!(order(&puzzle), held);
        assert_eq!(Symmetries::with_regrips(&puzzle, Finder::Generating).unwrap().order, loose);
    }
}

#[test]
fn the_megaminx_has_the_120_of_a_dodecahedron() {
    let megaminx = Definition::built_in("megaminx").unwrap().unwrap();
    assert_eq!(order(&megaminx.puzzle(&Play::new(Metric::Half)).unwrap()), 120);
}

#[test]
fn colours_that_lack_the_mirror_image_lose_it() {
    assert_eq!(order(&ring("1 2 3 4 5 6")), 2);
    assert_eq!(order(&ring("1 1 2 2 2 2")), 2);
    assert_eq!(order(&ring("1 1 2 1 2 3")), 1);
}

#[test]
fn the_image_of_a_scramble_is_the_renamed_scramble() {
    for puzzle in [
        cube(3, Metric::Half, None),
        cube(4, Metric::Quarter, None),
        cube(7, Metric::Half, None),
        ring("1 1 2 2 3 3"),
    ] {
        let symmetries = Symmetries::of(&puzzle, Finder::Generating).unwrap();
        let after = |position: Vec<Piece>, step: usize| puzzle.steps[step].effect.apply(&position);
        let scramble = || (0..40).map(|turn| (turn * turn * 7 + turn / 3) % puzzle.moves());
        let position = scramble().fold(puzzle.solved(), after);
        for symmetry in &symmetries.all {
            let renamed = scramble().map(|step| symmetry.moves[step]).fold(puzzle.solved(), after);
            assert_eq!(symmetries.apply(symmetry, &position), renamed);
        }
    }
}

#[test]
fn puzzles_are_alike_only_if_their_moves_and_colours_are() {
    let faces = |moves| cube(3, Metric::Half, Some(moves));
    assert!(are_alike(&faces("U,R"), &faces("F,L")));
    assert!(!are_alike(&faces("U,R,F"), &faces("U,R,D")));
    assert!(are_alike(&ring("1 1 2 2 2 2"), &ring("1 2 2 1 1 1")));
    assert!(!are_alike(&ring("1 1 2 2 2 2"), &ring("1 2 1 2 2 2")));
}

#[test]
fn a_group_that_is_too_large_gives_way_to_a_subgroup() {
    let puzzle = cube(3, Metric::Half, None);
    let points = Points::of(&puzzle).unwrap();
    let some = Symmetries::at_most(points, 47, Finder::Listing);
    // Those that keep the clockwise turn of one face.
    assert_eq!((some.order, some.is_complete), (4, false));
}

#[test]
fn a_large_cube_keeps_its_rotations_and_reflections_among_the_exchanges_of_its_inner_layers() {
    for (size, metric) in [(7, Metric::Half), (9, Metric::Quarter), (11, Metric::Half)] {
        let puzzle = cube(size, metric, None);
        let found = Symmetries::of(&puzzle, Finder::Generating).unwrap();
        assert_eq!(found.is_complete, size == 7);
        // A motion of the solid keeps each layer as far from the nearest face as it was.
        let depth = |step: usize| {
            puzzle.steps[step].name.chars().take_while(char::is_ascii_digit).collect::<String>()
        };
        let name = |step: usize| puzzle.steps[step].name.trim_start_matches(char::is_numeric);
        let is_motion = |symmetry: &&Symmetry| {
            let outer =
                |step| (0..puzzle.moves()).find(|&it| puzzle.steps[it].name == name(step)).unwrap();
            (0..puzzle.moves()).all(|step| {
                let image = symmetry.moves[step];
                depth(image) == depth(step) && outer(image) == symmetry.moves[outer(step)]
            })
        };
        assert_eq!(found.all.iter().filter(is_motion).count(), 48, "{size}");
    }
}
