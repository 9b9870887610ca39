//! Spells the paths from the farthest positions as scrambles, and replays each on the plain model.
//!
//! The replay shares nothing with the ranks and packed words of the searches. Each scramble must
//! cost the last distance, end where no other does, and not end where a plain search of the first
//! layers gets sooner.

use std::collections::hash_map::{Entry, HashMap};
use std::hash::{BuildHasher, RandomState};

use cardinal_core::layered::Census;
use cardinal_core::{Error, Session, Stop};
use serde::Serialize;

use crate::Puzzle;
use crate::count::error::CountError;
use crate::count::question::Count;
use crate::puzzle::{Piece, Step};

const FARTHEST_FOR_REPORTS: usize = 6;
/// The plain search ends before it holds this many pieces.
const NEARBY_PIECES: usize = 200_000;
/// On its way to the ledger, the JSON and the screen, a scramble's text is held so many times.
const COPIES: usize = 8;
/// The headers of those copies, and what the allocator adds to each.
const OVERHEAD_BYTES: usize = 200;

/// About the most bytes that one scramble of `distance` takes, from its tracing to its printing.
pub(super) fn bytes_for_each(puzzle: &Puzzle, distance: usize) -> u64 {
    let letters: usize = (0..puzzle.moves()).map(|step| puzzle.scramble(&[step]).len() + 1).sum();
    let text = distance * letters.div_ceil(puzzle.moves().max(1));
    (OVERHEAD_BYTES + COPIES * text) as u64
}

/// How many of the `asked` there are, if the budget holds them beside the search's `held` bytes.
pub(super) fn require_room<F: Serialize>(
    puzzle: &Puzzle,
    layers: &Census,
    asked: usize,
    held: u64,
    session: &Session<F>,
) -> Result<usize, Error> {
    let distance = layers.at_distance.len() - 1;
    let wanted = layers.at_distance[distance].min(asked as u64);
    session.require_memory(held + wanted * bytes_for_each(puzzle, distance))?;
    Ok(wanted as usize)
}

/// The scrambles that `count` asks for, and at least a few for a report to draw.
pub(super) fn for_reports<F: Serialize>(
    count: &Count,
    layers: &Census,
    paths_home: impl Iterator<Item = Vec<usize>>,
    held: u64,
    session: &Session<F>,
) -> Result<Vec<String>, CountError> {
    let asked = count.antipodes.max(FARTHEST_FOR_REPORTS);
    let wanted = require_room(&count.puzzle, layers, asked, held, session)?;
    scrambles(&count.puzzle, paths_home, wanted, layers.at_distance.len() - 1, session.stop())
}

/// The scrambles that `paths_home` undo. They must be of `wanted` positions at `distance`.
pub(super) fn scrambles(
    puzzle: &Puzzle,
    paths_home: impl Iterator<Item = Vec<usize>>,
    wanted: usize,
    distance: usize,
    stop: &Stop,
) -> Result<Vec<String>, CountError> {
    if wanted == 0 {
        return Ok(vec![]);
    }
    let solved = puzzle.solved();
    // Where moves cannot be undone, a path home lists those that were taken back.
    let is_one_way = puzzle.is_one_way();
    let outwards =
        |step: &Step| if is_one_way { step.effect.clone() } else { step.effect.inverse() };
    let outwards: Vec<_> = puzzle.steps.iter().map(outwards).collect();
    let nearby = nearby(puzzle, &solved);
    let hasher = RandomState::new();
    let mut scrambles = Vec::with_capacity(wanted);
    let mut hashes = Vec::with_capacity(wanted);
    for path in paths_home.take(wanted) {
        stop.check()?;
        let scramble = match is_one_way {
            true => puzzle.spell(&path.iter().rev().copied().collect::<Vec<_>>()),
            false => puzzle.scramble(&path),
        };
        let cost: usize = path.iter().map(|&step| usize::from(puzzle.steps[step].cost)).sum();
        let replay = |position: Vec<Piece>, &step: &usize| {
            Some(outwards[step].apply(&position))
                .filter(|next| puzzle.is_legal(next) && puzzle.keeps_blocks(step, next))
        };
        let is_nearer =
            |position: &Vec<Piece>| nearby.get(position).is_some_and(|&near| near < distance);
        let end = path.iter().rev().try_fold(solved.clone(), replay);
        let Some(position) = end.filter(|end| cost == distance && !is_nearer(end)) else {
            return Err(CountError::WrongAntipodes(format!(
                "the scramble `{scramble}` does not lead to distance {distance}"
            )));
        };
        hashes.push(hasher.hash_one(position));
        scrambles.push(scramble);
    }
    // Equal positions have equal hashes, so distinct hashes prove the positions distinct.
    hashes.sort_unstable();
    hashes.dedup();
    if hashes.len() < wanted {
        return Err(CountError::WrongAntipodes(format!(
            "the scrambles of {wanted} farthest positions lead to only {}",
            hashes.len()
        )));
    }
    Ok(scrambles)
}

/// Some positions near to solved, each with the cost of a way there.
fn nearby(puzzle: &Puzzle, solved: &[Piece]) -> HashMap<Vec<Piece>, usize> {
    let mut costs = HashMap::from([(solved.to_vec(), 0)]);
    let mut waiting = std::collections::VecDeque::from([(solved.to_vec(), 0)]);
    while let Some((position, cost)) = waiting.pop_front()
        && (costs.len() + puzzle.moves()) * solved.len() < NEARBY_PIECES
    {
        for (number, step) in puzzle.steps.iter().enumerate() {
            let next = step.effect.apply(&position);
            if puzzle.is_legal(&next)
                && puzzle.keeps_blocks(number, &next)
                && let Entry::Vacant(entry) = costs.entry(next)
            {
                let cost = cost + usize::from(step.cost);
                waiting.push_back((entry.key().clone(), cost));
                entry.insert(cost);
            }
        }
    }
    costs
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Metric, NCube, Play};

    #[test]
    fn a_short_a_wasteful_a_repeated_and_a_missing_scramble_each_fail() {
        let puzzle = NCube::new(3).puzzle(&Play::new(Metric::Half)).unwrap();
        let step = |name| (0..18).find(|&step| puzzle.scramble(&[step]) == name).unwrap();
        let replay = |paths: &[&[&'static str]]| {
            let paths = paths.iter().map(|path| path.iter().copied().map(step).collect());
            scrambles(&puzzle, paths, 2, 2, &Stop::default())
        };
        assert_eq!(replay(&[&["U", "R"], &["R", "U"]]).unwrap(), ["R U", "U R"]);
        assert!(replay(&[&["U", "R"], &["R"]]).is_err());
        assert!(replay(&[&["U", "R"], &["R", "R"]]).is_err());
        assert!(replay(&[&["U", "D"], &["D", "U"]]).is_err());
        assert!(replay(&[&["U", "R"]]).is_err());
    }
}
