//! Breadth-first search on a few bits for each position, where a dense rank can be found.
//!
//! It uses no symmetry. It goes on with the first release's runs, and takes the few puzzles that
//! have such a rank but no folded grid.

mod rank;

use cardinal_core::Session;
use cardinal_core::layered::Grid;

use super::antipodes;
use super::findings::Findings;
use crate::count::error::CountError;
use crate::count::pages;
use crate::count::question::{Count, Estimate, Method};
use crate::puzzle::Size;
pub(super) use rank::find;

/// Grids up to this size always keep their distances, so that a report can draw the farthest.
const CHEAP_TABLE_BYTES: u64 = 16 << 20;
/// The time to try one move on one position, as the cube's subgroups show it.
const SECONDS_PER_MOVE: f64 = 0.6e-9;

/// The refusal of a puzzle for which [`find`] finds nothing.
pub(super) fn no_rank() -> CountError {
    CountError::Refused(
        "this puzzle has no rank that fits a grid: its pieces can lie in too many ways; \
         leave out --method"
            .into(),
    )
}

pub(super) fn count(
    count: &Count,
    grid: Grid,
    session: &Session<Findings>,
) -> Result<Findings, CountError> {
    let report = Findings::reporter(Method::Grid, session);
    let keeps_distances = count.antipodes > 0 || grid.cells() <= CHEAP_TABLE_BYTES;
    let memory = if keeps_distances { grid.memory_to_tabulate() } else { grid.memory_to_count() };
    session.require_memory(memory)?;
    pages::probe(memory)?;
    if !keeps_distances {
        let census = grid.count(count.depth, session, report)?;
        return Ok(Findings::new(Method::Grid, &census, vec![]));
    }
    let table = grid.tabulate(count.depth, session, report)?;
    let census = table.census();
    let paths = table.paths_from_farthest();
    let farthest = antipodes::for_reports(count, census, paths, memory, session)?;
    Ok(Findings::new(Method::Grid, census, farthest))
}

pub(super) fn estimate(count: &Count, size: Size, grid: &Grid) -> Estimate {
    let memory =
        if count.antipodes > 0 { grid.memory_to_tabulate() } else { grid.memory_to_count() };
    let (_, most_positions) = size.bounds();
    let tries = most_positions.min(grid.cells() as f64) * count.puzzle.moves() as f64;
    Estimate {
        method: Method::Grid,
        cpu_seconds: tries * SECONDS_PER_MOVE,
        memory: memory as f64,
        units: None,
    }
}
