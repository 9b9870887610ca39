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
    let is_changed =
        choice.supergroup || !choice.omit_orientations.is_empty() || !choice.solved.is_empty();
    // The one-way family is published so.
    if is_changed || choice.lacks_inverses() && !choice.puzzle.starts_with("lx:") {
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
        let is_ours = |table: &&Whole| {
            table.puzzle == choice.puzzle && serde_json::json!(choice.metric) == table.metric
        };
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
