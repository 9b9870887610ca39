//! Seeded random puzzles, and the plain search that the tests hold each method to.

use std::collections::hash_map::{Entry, HashMap};
use std::fmt::Write;

use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{RngCore, SeedableRng};

use crate::puzzle::Piece;
use crate::{Definition, Metric, Play, Puzzle};

/// The distance of every position within `depth`, by the plain model and a hash table.
pub(super) fn plain_search(puzzle: &Puzzle, depth: usize) -> HashMap<Vec<Piece>, usize> {
    let mut distances = HashMap::new();
    let mut waiting = vec![vec![]; depth + 3];
    waiting[0].push(puzzle.solved());
    for distance in 0..=depth {
        for position in std::mem::take(&mut waiting[distance]) {
            if let Entry::Vacant(entry) = distances.entry(position) {
                for step in puzzle.steps.iter().filter(|_| distance < depth) {
                    waiting[distance + usize::from(step.cost)].push(step.effect.apply(entry.key()));
                }
                entry.insert(distance);
            }
        }
    }
    distances
}

pub(super) fn histogram<'a>(distances: impl Iterator<Item = &'a usize>, depth: usize) -> Vec<u128> {
    let mut counts = vec![0; depth + 1];
    distances.for_each(|&distance| counts[distance] += 1);
    counts
}

/// Rings of beads, with a rotation `Tv` that turns each by one place. The moves are random ones as
/// seen from every side, but the last side of one may be missing, and the colours may lack the rotation.
pub(super) fn random_puzzle(seed: u64) -> Puzzle {
    let mut random = ChaCha8Rng::seed_from_u64(seed);
    let mut below = |limit: usize| random.next_u32() as usize % limit;
    let sides = 2 + below(3);
    let sets: Vec<_> = (0..1 + below(2)).map(|_| (sides * (1 + below(3)), 1 + below(3))).collect();
    let line = |numbers: Vec<usize>| numbers.iter().map(|n| format!("{n} ")).collect::<String>();
    let mut text = String::new();
    for (set, (size, ways)) in sets.iter().enumerate() {
        writeln!(text, "Set S{set} {size} {ways}").unwrap();
    }
    text += "Solved\n";
    let colouring = below(4);
    for (set, &(size, _)) in sets.iter().enumerate() {
        let colour = |slot| 1 + [slot, slot, slot % sides, below(size.min(3))][colouring];
        writeln!(text, "S{set}\n{}", line((0..size).map(colour).collect())).unwrap();
    }
    let turned = |slot: usize, by: usize| slot - slot % sides + (slot + by) % sides;
    text += "End\nMoveTransformation Tv\n";
    for (set, &(size, _)) in sets.iter().enumerate() {
        writeln!(text, "S{set}\n{}", line((0..size).map(|slot| turned(slot, 1)).collect()))
            .unwrap();
    }
    text += "End\n";
    for name in ["A", "B"].into_iter().take(1 + below(2)) {
        let swaps: Vec<_> = (sets.iter())
            .map(|&(size, ways)| [(); 2].map(|()| (below(size), below(size), below(ways))))
            .collect();
        for side in 0..sides - usize::from(below(4) == 0) {
            writeln!(text, "MoveTransformation {name}{}", ["P", "Q", "R", "S"][side]).unwrap();
            for (set, &(size, _)) in sets.iter().enumerate() {
                let mut sources: Vec<usize> = (0..size).collect();
                let mut twists = vec![0; size];
                for (one, other, twist) in swaps[set] {
                    sources.swap(turned(one, side), turned(other, side));
                    twists[turned(one, side)] = twist;
                }
                writeln!(text, "S{set}\n{}\n{}", line(sources), line(twists)).unwrap();
            }
            text += "End\n";
        }
    }
    let mut play = Play::new(Metric::Quarter);
    play.one_way = below(4) == 0;
    let mut puzzle = Definition::read(&text).unwrap().puzzle(&play).unwrap();
    if below(3) == 0 {
        puzzle
            .steps
            .iter_mut()
            .filter(|step| step.name.starts_with('B'))
            .for_each(|step| step.cost = 2);
    }
    puzzle
}
