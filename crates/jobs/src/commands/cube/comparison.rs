//! Holds a count to what others have published of the same puzzle.

use cardinal_cube::Turn;

use super::choice::PuzzleChoice;
use crate::answer::Answer;
use crate::published::{CLASSES, CUBE_SYMMETRIES, CUBE_TABLES, POSITIONS, RESIDUES, Whole};

pub(super) fn compare(
    choice: &PuzzleChoice,
    counts: &[u128],
    classes: &[u128],
    answer: &mut Answer,
) {
    for (source, theirs) in tables_of_positions(choice) {
        compare_table(source, counts, theirs, answer);
    }
    let residues: Vec<u128> = counts.iter().map(|count| count % CUBE_SYMMETRIES).collect();
    for (tables, ours) in [(CLASSES, classes), (RESIDUES, &residues)] {
        if let Some(table) = whole_table(choice, tables) {
            compare_table(table.source, ours, table.at_distance, answer);
        }
    }
}

/// The first distance past all the published tables of the puzzle, if there are any.
pub(super) fn first_new_distance(choice: &PuzzleChoice) -> Option<usize> {
    tables_of_positions(choice).map(|(_, table)| table.len()).max()
}

/// Each with its source.
fn tables_of_positions(
    choice: &PuzzleChoice,
) -> impl Iterator<Item = (&'static str, &'static [u128])> {
    let omit = choice.play().omit;
    let is_usual = |cube: &cardinal_cube::NCube| {
        !cube.centre_slabs && (cube.size <= 3 || cube.turn == Turn::Slab) && omit.len() <= 1
    };
    let of_cube =
        choice.cube().filter(|cube| is_usual(cube) && !is_changed(choice)).and_then(|cube| {
            let moves = choice.moves.as_deref().unwrap_or("");
            let puzzle =
                (cube.size, choice.metric.angles(), moves, omit.first().map(String::as_str));
            CUBE_TABLES.iter().find(|table| table.puzzle == puzzle)
        });
    let whole = whole_table(choice, POSITIONS).map(|table| (table.source, table.at_distance));
    of_cube.map(|table| (table.source, table.at_distance)).into_iter().chain(whole)
}

fn whole_table(choice: &PuzzleChoice, tables: &'static [Whole]) -> Option<&'static Whole> {
    let is_whole = !is_changed(choice) && choice.moves.is_none() && choice.play().omit.is_empty();
    let by_slices = choice.cube().is_some_and(|cube| cube.size > 3 && cube.turn == Turn::Slice);
    let name = format!("{}{}", choice.puzzle, if by_slices { " by slices" } else { "" });
    let is_ours =
        |table: &&Whole| table.puzzle == name && serde_json::json!(choice.metric) == table.metric;
    tables.iter().find(is_ours).filter(|_| is_whole)
}

fn is_changed(choice: &PuzzleChoice) -> bool {
    // The one-way family is published so.
    let is_one_way = choice.lacks_inverses() && !choice.puzzle.starts_with("lx:");
    is_one_way
        || choice.supergroup
        || !choice.omit_orientations.is_empty()
        || !choice.solved.is_empty()
}

pub(super) fn compare_table(source: &str, ours: &[u128], theirs: &[u128], answer: &mut Answer) {
    let pairs = ours.iter().zip(theirs).enumerate();
    answer.compare(
        source,
        pairs.map(|(distance, (ours, theirs))| (format!("distance {distance}"), ours, theirs)),
    );
}
