//! Holds a count to what others have published of the same puzzle.

use cardinal_cube::Turn;

use super::choice::PuzzleChoice;
use super::measure::Measure::{self, Half, Quarter, Slice};
use crate::answer::Answer;
use crate::published::CUBE_TABLES;

/// A published table of a built-in puzzle with all its pieces and moves.
struct Whole {
    puzzle: &'static str,
    metric: Measure,
    source: &'static str,
    at_distance: &'static [u128],
}

const TWSEARCH: &str = "Tomas Rokicki's runs of twsearch";

#[rustfmt::skip]
const POSITIONS: &[Whole] = &[
    Whole { puzzle: "megaminx", metric: Half, source: TWSEARCH, at_distance: &[
        1, 48, 1536, 43520, 1180800, 31471080, 832172660, 21924152694, 576581907888,
    ] },
    Whole { puzzle: "megaminx", metric: Quarter, source: TWSEARCH, at_distance: &[
        1, 24, 408, 6208, 90144, 1280160, 17975460, 250871064, 3489240564, 48432813942,
    ] },
    Whole { puzzle: "3x3x3", metric: Slice, source: "Domain of the Cube, post 200", at_distance: &[
        1, 27, 501, 9175, 164900, 2912447, 50839041, 879457304,
    ] },
];

#[rustfmt::skip]
const CLASSES: &[Whole] = &[
    Whole { puzzle: "3x3x3", metric: Half, source: "OEIS A080638", at_distance: &[
        1, 2, 9, 75, 934, 12077, 159131, 2101575, 27762103, 366611212, 4838564147, 63818720716,
        841134600018, 11076115427897,
    ] },
];

/// Positions with no symmetry come in classes of 48. The others have all been solved, which fixes
/// each count modulo 48, even where nobody knows the count.
const CUBE_SYMMETRIES: u128 = 48;
const SYMMETRIC: &str = "the residues modulo 48 that cube20.org's symmetric positions give";

#[rustfmt::skip]
const RESIDUES: &[Whole] = &[
    Whole { puzzle: "3x3x3", metric: Half, source: SYMMETRIC, at_distance: &[
        1, 18, 3, 24, 39, 12, 22, 12, 40, 3, 4, 20, 24, 36, 46, 41, 39, 10, 33, 11, 42,
    ] },
    Whole { puzzle: "3x3x3", metric: Quarter, source: SYMMETRIC, at_distance: &[
        1, 12, 18, 12, 27, 0, 0, 0, 11, 24, 10, 16, 21, 20, 38, 12, 27, 0, 12, 12,
    ] },
];

pub(super) fn compare(
    choice: &PuzzleChoice,
    counts: &[u128],
    classes: &[u128],
    answer: &mut Answer,
) {
    if choice.lacks_inverses() || choice.supergroup || !choice.omit_orientations.is_empty() {
        return;
    }
    let omit = choice.play().omit;
    let is_usual = |cube: &cardinal_cube::NCube| {
        !cube.centre_slabs && (cube.size <= 3 || cube.turn == Turn::Slab) && omit.len() <= 1
    };
    if let Some(cube) = choice.cube().filter(is_usual) {
        let moves = choice.moves.as_deref().unwrap_or("");
        let puzzle = (cube.size, choice.metric.angles(), moves, omit.first().map(String::as_str));
        if let Some(table) = CUBE_TABLES.iter().find(|table| table.puzzle == puzzle) {
            compare_table(table.source, counts, table.at_distance, answer);
        }
    }
    if choice.moves.is_some() || !omit.is_empty() {
        return;
    }
    let residues: Vec<u128> = counts.iter().map(|count| count % CUBE_SYMMETRIES).collect();
    for (tables, ours) in [(POSITIONS, counts), (CLASSES, classes), (RESIDUES, &residues)] {
        let is_ours =
            |table: &&Whole| table.puzzle == choice.puzzle && table.metric == choice.metric;
        if let Some(table) = tables.iter().find(is_ours) {
            compare_table(table.source, ours, table.at_distance, answer);
        }
    }
}

pub(super) fn compare_table(source: &str, ours: &[u128], theirs: &[u128], answer: &mut Answer) {
    let pairs = ours.iter().zip(theirs).enumerate();
    answer.compare(
        source,
        pairs.map(|(distance, (ours, theirs))| (format!("distance {distance}"), ours, theirs)),
    );
}
