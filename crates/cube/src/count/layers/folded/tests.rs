//! Holds the folded grid to a plain search, however the sides are chosen.

use cardinal_core::{Runner, Settings};
use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{RngCore, SeedableRng};
use rustc_hash::FxHashSet;

use super::*;
use crate::count::samples::{histogram, plain_search, random_puzzle};
use crate::puzzle::Piece;
use crate::{Definition, Metric, Play};

fn random_shares(puzzle: &Colours, random: &mut ChaCha8Rng) -> Vec<Share> {
    let share = |orbit: &colours::Orbit| match random.next_u32() % 5 {
        0 => Share::Nothing,
        1 => Share::Places,
        2 => Share::Twists,
        3 => Share::Pieces(orbit.kinds.clone()),
        _ => {
            let chosen = random.next_u32();
            Share::Pieces(
                orbit.kinds.iter().copied().filter(|kind| chosen >> kind & 1 == 1).collect(),
            )
        }
    };
    puzzle.orbits.iter().map(share).collect()
}

#[test]
fn any_sides_give_the_distances_and_the_farthest_positions_of_a_plain_search() {
    let runner = Runner::new(Settings::default());
    let mut random = ChaCha8Rng::seed_from_u64(1);
    let mut folded = 0;
    let mut dear = 0;
    for seed in 0..500 {
        let puzzle = random_puzzle(seed);
        let (_, most_positions) = puzzle.size(&Default::default()).unwrap().bounds();
        if puzzle.is_one_way() || most_positions > 4000.0 {
            continue;
        }
        let plain = plain_search(&puzzle, 200);
        let diameter = *plain.values().max().unwrap();
        let farthest: FxHashSet<_> = plain.keys().filter(|key| plain[*key] == diameter).collect();
        let colours = Colours::new(&Symmetries::of(&puzzle, Finder::Listing).unwrap()).unwrap();
        let chosen = choice::shares(&colours, most_positions, Search::Lean).unwrap();
        for shares in
            [chosen, random_shares(&colours, &mut random), random_shares(&colours, &mut random)]
        {
            let mut folding = Folding::new(&colours, Sides::new(&colours, &shares));
            let Some(grid) =
                runner.run_unsaved(0, |session| folding.grid(LARGEST_GRID, session)).unwrap()
            else {
                continue;
            };
            let table =
                runner.run_unsaved(0, |session| grid.search(None, session, |_| {})).unwrap();
            let counts: Vec<u128> = table.census().at_distance.iter().map(|&n| n.into()).collect();
            assert_eq!(counts, histogram(plain.values(), diameter), "seed {seed}, {shares:?}");

            let undo =
                |at: Vec<Piece>, &step: &usize| puzzle.steps[step].effect.inverse().apply(&at);
            let paths =
                table.paths_from_farthest().flat_map(|(row, path)| folding.paths_home(row, &path));
            let ends: Vec<_> =
                paths.map(|path| path.iter().rev().fold(puzzle.solved(), undo)).collect();
            assert_eq!(ends.len(), farthest.len(), "seed {seed}, {shares:?}");
            assert_eq!(FxHashSet::from_iter(&ends), farthest, "seed {seed}, {shares:?}");
            folded += usize::from(folding.symmetries() > 1);
            dear += usize::from(puzzle.costs().contains(&2));
        }
    }
    assert!(folded > 100 && dear > 30, "{folded} had symmetries, and {dear} moves that cost two");
}

#[test]
fn lights_out_has_long_rows_though_each_light_is_an_orbit_of_its_own() {
    let mut text = "Set LIGHTS 25 2\nSolved\nEnd\n".to_owned();
    let places: String = (1..=25).map(|light| format!("{light} ")).collect();
    for (button, name) in (0..25_i32).zip('A'..) {
        let is_near =
            |light: i32| (light / 5 - button / 5).abs() + (light % 5 - button % 5).abs() <= 1;
        let flips: String = (0..25).map(|light| if is_near(light) { "1 " } else { "0 " }).collect();
        text += &format!("Move P{name}\nLIGHTS\n{places}\n{flips}\nEnd\n");
    }
    let puzzle = Definition::read(&text).unwrap().puzzle(&Play::new(Metric::Half)).unwrap();
    let mut runner = Runner::new(Settings::default());
    runner.set_aside(runner.memory() - (48 << 20)).unwrap();
    let found = Count::new(puzzle, None).run(&mut runner).unwrap();
    assert_eq!(found.at_distance[14..], [82_614, 7350]);
}
