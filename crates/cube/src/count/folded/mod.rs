//! Breadth-first search of a whole group, on two bits for each symmetry class of positions.
//!
//! A position is split into a row and a column ([`sides`], by the rule of [`choice`]). Only one row
//! of each class is held ([`folding`]), and the core searches the grid that is left.
//! docs/methods-cubes.md has the sizes for some groups.

mod choice;
mod colours;
mod folding;
mod sides;
#[cfg(test)]
mod tests;

use cardinal_core::Session;
use cardinal_core::layered::FoldedGrid;
use cpu_time::ProcessTime;
use serde::Serialize;

use super::error::CountError;
use super::findings::Findings;
use super::question::{Count, Estimate, LARGEST_WHOLE, Method};
use super::{antipodes, pages};
use crate::puzzle::Size;
use crate::symmetry::Symmetries;
use colours::Colours;
use folding::Folding;
use sides::Sides;

/// The time to try one move on one cell, as the cube's subgroups show it.
const SECONDS_PER_MOVE: f64 = 1.5e-9;
const CELLS_PER_BYTE: f64 = 4.0;

/// Nothing, if the puzzle has no such grid, which depends on the puzzle alone.
pub(super) fn count(
    count: &Count,
    size: Size,
    session: &Session<Findings>,
) -> Result<Option<Findings>, CountError> {
    with_grid(count, size, session, |folding, grid| search(count, folding, grid, session))
}

/// Nothing, if [`count`] would give nothing.
pub(super) fn estimate(
    count: &Count,
    size: Size,
    session: &Session,
) -> Result<Option<Estimate>, CountError> {
    let started = ProcessTime::now();
    with_grid(count, size, session, |folding, grid| {
        let tries = grid.cells() as f64 * count.puzzle.moves() as f64;
        Ok(Estimate {
            method: Method::Grid,
            cpu_seconds: started.elapsed().as_secs_f64() + tries * SECONDS_PER_MOVE,
            memory: (folding.memory() + grid.memory()) as f64,
            units: None,
        })
    })
}

fn with_grid<F: Serialize, T>(
    count: &Count,
    size: Size,
    session: &Session<F>,
    work: impl FnOnce(&Folding, &FoldedGrid) -> Result<T, CountError>,
) -> Result<Option<T>, CountError> {
    let find = if count.symmetry { Symmetries::of } else { Symmetries::none };
    let Some(puzzle) = find(&count.puzzle).as_ref().and_then(Colours::new) else { return Ok(None) };
    let (least_positions, most_positions) = size.bounds();
    let Some(shares) = choice::shares(&puzzle, most_positions) else { return Ok(None) };
    let mut folding = Folding::new(&puzzle, Sides::new(&puzzle, &shares));
    let grid = folding.grid(session).or_else(|error| {
        // If not even the rows fit, the refusal should name what the cells would take.
        let cells = least_positions / folding.symmetries() as f64;
        session.require_memory((cells / CELLS_PER_BYTE) as u64).and(Err(error))
    })?;
    let grid = grid.filter(|grid| grid.cells() as f64 <= LARGEST_WHOLE);
    grid.map(|grid| work(&folding, &grid)).transpose()
}

fn search(
    count: &Count,
    folding: &Folding,
    grid: &FoldedGrid,
    session: &Session<Findings>,
) -> Result<Findings, CountError> {
    let memory = folding.memory() + grid.memory();
    session.require_memory(memory)?;
    pages::probe(memory)?;
    let table = grid.search(count.depth, session, Findings::reporter(Method::Grid, session))?;
    let paths = table.paths_from_farthest().flat_map(|(row, path)| folding.paths_home(row, &path));
    let farthest = antipodes::for_reports(count, table.census(), paths, memory, session)?;
    Ok(Findings::new(Method::Grid, table.census(), farthest).under(folding.symmetries()))
}
