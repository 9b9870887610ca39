//! Breadth-first search of a whole group, on two bits for each symmetry class of positions.
//!
//! A position is split into a row and a column ([`sides`], by the rule of [`choice`]). Only one row
//! of each class is held ([`folding`]), and the core searches the grid that is left.
//! docs/methods-cubes.md explains the method.

mod choice;
mod colours;
mod folding;
mod sides;
#[cfg(test)]
mod tests;

use cardinal_core::Session;
use cardinal_core::layered::FoldedGrid;
use cpu_time::ProcessTime;

use super::antipodes;
use super::findings::Findings;
use crate::count::error::CountError;
use crate::count::pages;
use crate::count::question::{Count, Estimate, LARGEST_GRID, LARGEST_WHOLE, Method};
use crate::puzzle::Size;
use crate::symmetry::{Finder, Symmetries};
use colours::Colours;
use folding::Folding;
use sides::{Share, Sides};

/// The time to try one move on one cell, as the cube's subgroups show it.
const SECONDS_PER_MOVE: f64 = 1.5e-9;
const CELLS_PER_BYTE: f64 = 4.0;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Search {
    /// That of the stored method `grid`, which always traces paths from the farthest positions.
    Tracing,
    /// It keeps more symmetries, and only counts where moves are one-way or the group is huge.
    Lean,
}

/// Nothing, if the puzzle has no such grid, which depends on the puzzle alone.
pub(super) fn count(
    count: &Count,
    size: Size,
    kind: Search,
    session: &Session<Findings>,
) -> Result<Option<Findings>, CountError> {
    let Some((puzzle, shares)) = choose(count, size, kind) else { return Ok(None) };
    let mut folding = Folding::new(&puzzle, Sides::new(&puzzle, &shares));
    session.require_memory(least_memory(&folding, size))?;
    let grid = folding.grid(most_cells(size), session)?;
    let (_, most_positions) = size.bounds();
    let traces =
        kind == Search::Tracing || !count.puzzle.is_one_way() && most_positions <= LARGEST_GRID;
    grid.map(|grid| search(count, &folding, &grid, traces, session)).transpose()
}

/// Nothing, if [`count`] would give nothing.
pub(super) fn estimate(
    count: &Count,
    size: Size,
    kind: Search,
    session: &Session,
) -> Result<Option<Estimate>, CountError> {
    let started = ProcessTime::now();
    let Some((puzzle, shares)) = choose(count, size, kind) else { return Ok(None) };
    let mut folding = Folding::new(&puzzle, Sides::new(&puzzle, &shares));
    // If not even the rows fit, the refusal should name what the cells would take.
    let grid = (folding.grid(most_cells(size), session))
        .or_else(|error| session.require_memory(least_memory(&folding, size)).and(Err(error)))?;
    Ok(grid.map(|grid| {
        let tries = grid.cells() as f64 * count.puzzle.moves() as f64;
        Estimate {
            method: Method::Grid,
            cpu_seconds: started.elapsed().as_secs_f64() + tries * SECONDS_PER_MOVE,
            memory: (folding.memory() + grid.memory()) as f64,
            units: None,
        }
    }))
}

/// A guess at the time, with no table made. Nothing, if there is no such grid.
pub(super) fn seconds(count: &Count, size: Size, kind: Search) -> Option<f64> {
    const TABLES_SECONDS: f64 = 0.1;
    let (puzzle, shares) = choose(count, size, kind)?;
    let symmetries = Sides::new(&puzzle, &shares).keeping(&puzzle).len();
    let tries = size.bounds().1 / symmetries as f64 * count.puzzle.moves() as f64;
    Some(TABLES_SECONDS + tries * SECONDS_PER_MOVE)
}

/// The puzzle in colours, and what the columns see of each orbit.
fn choose(count: &Count, size: Size, kind: Search) -> Option<(Colours, Vec<Share>)> {
    let find = |puzzle| match count.symmetry {
        true => Symmetries::of(puzzle, Finder::Listing),
        false => Symmetries::none(puzzle),
    };
    // The grid finds distances to solved, and a count is of those from it.
    let reversed = count.puzzle.is_one_way().then(|| count.puzzle.reversed());
    let puzzle = Colours::new(&find(reversed.as_ref().unwrap_or(&count.puzzle))?)?;
    let (_, most_positions) = size.bounds();
    let shares = choice::shares(&puzzle, most_positions, kind)?;
    Some((puzzle, shares))
}

fn most_cells(size: Size) -> f64 {
    let (_, most_positions) = size.bounds();
    if most_positions > LARGEST_GRID { LARGEST_WHOLE } else { LARGEST_GRID }
}

/// A floor under the bytes of the cells, which is known before any row is made.
fn least_memory(folding: &Folding, size: Size) -> u64 {
    let (least_positions, _) = size.bounds();
    (least_positions / folding.symmetries() as f64 / CELLS_PER_BYTE) as u64
}

fn search(
    count: &Count,
    folding: &Folding,
    grid: &FoldedGrid,
    traces: bool,
    session: &Session<Findings>,
) -> Result<Findings, CountError> {
    let memory = folding.memory() + grid.memory();
    session.require_memory(memory)?;
    pages::probe(memory)?;
    let report = Findings::reporter(Method::Grid, session);
    if !traces {
        let census = grid.count(count.depth, session, report)?;
        return Ok(Findings::new(Method::Grid, &census, vec![]).under(folding.symmetries()));
    }
    let table = grid.search(count.depth, session, report)?;
    let paths = table.paths_from_farthest().flat_map(|(row, path)| folding.paths_home(row, &path));
    let farthest = antipodes::for_reports(count, table.census(), paths, memory, session)?;
    Ok(Findings::new(Method::Grid, table.census(), farthest).under(folding.symmetries()))
}
