//! Breadth-first search on sorted lists of whole positions. It suits any puzzle, and holds them all.

mod packed;

use cardinal_core::layered::{Census, SortedSearch};
use cardinal_core::{Runner, Session};
use cpu_time::ProcessTime;

use super::antipodes;
use super::findings::Findings;
use crate::count::error::CountError;
use crate::count::question::{Count, Estimate, LARGEST_GRID, Method};
use crate::puzzle::Size;
pub(super) use packed::position_bytes;

/// A trial goes on while the next layer has at most this many bytes of candidates.
const TRIAL_BYTES: f64 = 6e7;
/// An estimate looks no farther out than this, nor at more positions.
const MOST_FORETOLD_LAYERS: usize = 1000;
const MOST_FORETOLD_POSITIONS: f64 = 1e100;
/// A guess must pass the budget so many times to be trusted.
const HOPELESS: f64 = 1000.0;
/// A huge puzzle is taken to have most of its positions in at most so many layers.
const MOST_WIDE_LAYERS: f64 = 30.0;
/// A layer takes up to about so many times its own size while it is made.
const ROOM_PER_POSITION: f64 = 4.0;

pub(super) fn count(
    count: &Count,
    size: Size,
    session: &Session<Findings>,
) -> Result<Findings, CountError> {
    let puzzle = &count.puzzle;
    let (least_positions, _) = size.bounds();
    let widest = least_positions * position_bytes(puzzle)? as f64 / MOST_WIDE_LAYERS;
    if count.depth.is_none() && least_positions > LARGEST_GRID && widest > session.memory() as f64 {
        return Err(CountError::Refused(format!(
            "this puzzle has {least_positions:.2e} positions or more, and no grid holds them: that is \
             too many to search whole in this memory; give a depth, such as --depth 5"
        )));
    }
    // The search traces its paths before we learn how many there are, so it gets a ceiling.
    let affordable = session.memory() / antipodes::bytes_for_each(puzzle, count.depth.unwrap_or(0));
    let farthest = count.antipodes.min(affordable as usize + 1);
    let search = SortedSearch { depth: count.depth, farthest };
    if let (Size::Exactly(positions), None, true) = (size, count.depth, puzzle.is_one_way()) {
        // Moves without inverses keep every layer, so the need is known before any work. At worst
        // one layer holds nearly all.
        let layers = [1.0, positions as f64, 0.0];
        let keeping_all = SortedSearch { farthest: 1, ..search };
        let need = keeping_all.memory(position_bytes(puzzle)?, &puzzle.costs(), &layers);
        session.require_memory(need as u64)?;
    }
    let report = Findings::reporter(Method::Sorted, session);
    let (counted, paths) = packed::search(puzzle, search, session, report)?;

    let held = position_bytes(puzzle)? as u64 * counted.at_distance.iter().sum::<u64>();
    let wanted = match count.antipodes {
        0 => 0,
        asked => antipodes::require_room(puzzle, &counted, asked, held, session)?,
    };
    let distance = counted.at_distance.len() - 1;
    let farthest =
        antipodes::scrambles(puzzle, paths.into_iter(), wanted, distance, session.stop())?;
    Ok(Findings::new(Method::Sorted, &counted, farthest))
}

/// Refuses a depth whose layer would by a low guess be far beyond the budget. The search itself
/// would learn that only once it had filled its memory.
pub(in crate::count) fn refuse_if_hopeless(
    count: &Count,
    size: Size,
    runner: &Runner,
) -> Result<(), CountError> {
    let room = runner.memory() as f64 / position_bytes(&count.puzzle)? as f64;
    let (least_positions, _) = size.bounds();
    let Some(depth) = count.depth.filter(|_| least_positions > HOPELESS * HOPELESS * room) else {
        return Ok(());
    };
    let trial = runner.run_unsaved(0, |session| first_layers(count, session));
    let Ok(Census { at_distance, .. }) = trial else { return Ok(()) };
    let layers = low_guesses(&at_distance, depth);
    if layers.iter().all(|&positions| positions < HOPELESS * room) {
        return Ok(());
    }
    let fitting = layers.iter().take_while(|&&positions| positions < room / ROOM_PER_POSITION);
    Err(CountError::Refused(format!(
        "by its first layers, this depth needs over {HOPELESS} times the memory budget; --depth {} \
         should fit, and --method sorted tries any depth",
        fitting.count().saturating_sub(1).max(count.deepest_within(runner.memory()).unwrap_or(0))
    )))
}

/// The `known` layers, and more up to `depth`. A layer grows by a little less than the one before,
/// and here that loss is doubled, so that a puzzle whose growth dies away is guessed too small.
fn low_guesses(known: &[u64], depth: usize) -> Vec<f64> {
    let mut layers: Vec<f64> = known.iter().map(|&positions| positions as f64).collect();
    if let [.., older, old, last] = layers[..]
        && older.min(old) > 0.0
    {
        let mut growth = last / old;
        let slowing = (growth * older / old).min(1.0).powi(2);
        while layers.len() <= depth {
            growth *= slowing;
            layers.push(growth * layers[layers.len() - 1]);
        }
    }
    layers
}

/// As many as are counted in a moment.
fn first_layers(count: &Count, session: &Session) -> Result<Census, CountError> {
    let moves = count.puzzle.moves().max(2) as f64;
    let reach = (TRIAL_BYTES / position_bytes(&count.puzzle)? as f64).log(moves) as usize;
    let depth = reach.max(2).min(count.depth.unwrap_or(usize::MAX));
    let trial = SortedSearch { depth: Some(depth), farthest: 0 };
    Ok(packed::search(&count.puzzle, trial, session, |_| {})?.0)
}

/// Counts the first layers, and lets the rest grow at the same rate until the puzzle is used up.
pub(super) fn estimate(
    count: &Count,
    size: Size,
    session: &Session,
) -> Result<Estimate, CountError> {
    let bytes = position_bytes(&count.puzzle)?;
    let moves = count.puzzle.moves().max(2) as f64;
    let depth = count.depth.unwrap_or(usize::MAX);
    let started = ProcessTime::now();
    let counted = first_layers(count, session)?;
    let seconds = started.elapsed().as_secs_f64();

    let mut sizes: Vec<f64> = counted.at_distance.iter().map(|&count| count as f64).collect();
    // The time goes into making neighbours, which the last layer is spared.
    let expanded = |sizes: &[f64]| sizes[..sizes.len() - 1].iter().sum::<f64>().max(1.0);
    let seconds_for_each = seconds / expanded(&sizes);
    let most_positions = size.bounds().1.min(MOST_FORETOLD_POSITIONS);
    while let [.., older, old, last] = sizes[..]
        && !counted.exhausted
        && sizes.len() <= depth.min(MOST_FORETOLD_LAYERS)
        && let left @ 1.0.. = most_positions - sizes.iter().sum::<f64>()
    {
        // Growth is taken over two layers, because with moves that cost two every other one is thin.
        let next = if older > 0.0 { old * last / older } else { old * moves };
        sizes.push(next.min(left));
    }
    // Moves without inverses keep every layer, as antipodes do.
    let farthest = count.antipodes.max(count.puzzle.is_one_way().into());
    let search = SortedSearch { depth: count.depth, farthest };
    Ok(Estimate {
        method: Method::Sorted,
        cpu_seconds: seconds_for_each * expanded(&sizes),
        memory: search.memory(bytes, &count.puzzle.costs(), &sizes),
        units: None,
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn steady_growth_goes_on_and_growth_by_a_power_is_guessed_too_small() {
        assert_eq!(low_guesses(&[1, 4, 12, 36], 5)[4..], [108.0, 324.0]);
        let true_sizes: Vec<u64> = (1..=60_u64).map(|depth| depth.pow(5)).collect();
        for known in 4..20 {
            let guesses = low_guesses(&true_sizes[..known], 59);
            assert!(guesses.iter().zip(&true_sizes).all(|(&guess, &size)| guess <= size as f64));
        }
    }
}
