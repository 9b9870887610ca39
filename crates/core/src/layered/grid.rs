//! States that are a pair of coordinates, on each of which a move acts by itself.
//!
//! A move then carries a whole row of the grid to one other row, so the search reads memory a row
//! at a time where a general rank would miss the cache on every state.

use serde::Serialize;

use super::bit_layers::{BitLayers, UNREACHED, mark_of};
use super::driver::{drive, longest_step};
use super::sweep::Sweep;
use super::{Census, Coordinate};
use crate::{Error, Session};

/// A row and a column. The search starts from `(0, 0)`.
pub type Cell = (u32, u32);

/// The moves on pairs of coordinates. Not every pair need be reachable.
#[derive(Clone, Debug)]
pub struct Grid {
    pub(super) rows: Coordinate,
    pub(super) columns: Coordinate,
    pub(super) costs: Vec<u8>,
    pub(super) inverses: Vec<usize>,
}

impl Grid {
    /// A grid whose move number `i` costs `costs[i]`. It is fastest with some thousands of columns.
    ///
    /// # Panics
    /// If a cost is not 1 or 2, or a move has no inverse of the same cost.
    pub fn new(rows: Coordinate, columns: Coordinate, costs: &[u8]) -> Self {
        let inverse_of = |forth: usize| {
            let undoes = |&back: &usize| {
                costs[back] == costs[forth]
                    && rows.undoes(back, forth)
                    && columns.undoes(back, forth)
            };
            (0..costs.len()).find(undoes).expect("every move has an inverse of the same cost")
        };
        let inverses = (0..costs.len()).map(inverse_of).collect();
        Self { rows, columns, costs: costs.to_vec(), inverses }
    }

    /// The cell that move number `step` makes of `cell`.
    pub fn after(&self, (row, column): Cell, step: usize) -> Cell {
        (self.rows.after(row, step), self.columns.after(column, step))
    }

    /// How many pairs of values there are, reachable or not.
    pub fn cells(&self) -> u64 {
        self.rows.size() as u64 * self.columns.size() as u64
    }

    /// The bytes that [`Grid::count`] needs, the grid's own included.
    pub fn memory_to_count(&self) -> u64 {
        let sets = 2 + longest_step(&self.costs) as u64;
        let row = self.row_bits() as u64 / 8 + size_of::<u32>() as u64;
        let scratch =
            (rayon::current_num_threads() * self.row_bits() * Sweep::BYTES_PER_COLUMN) as u64;
        self.rows.bytes() + self.columns.bytes() + sets * row * self.rows.size() as u64 + scratch
    }

    /// The bytes that [`Grid::tabulate`] needs: one more for each cell.
    pub fn memory_to_tabulate(&self) -> u64 {
        self.memory_to_count() + self.rows.size() as u64 * self.row_bits() as u64
    }

    /// Counts the cells at each distance up to `depth`, and shows `on_layer` each new count.
    pub fn count<F: Serialize>(
        &self,
        depth: Option<usize>,
        session: &Session<F>,
        on_layer: impl FnMut(&Census),
    ) -> Result<Census, Error> {
        session.require_memory(self.memory_to_count())?;
        drive(&mut BitLayers::new(self, false), &self.costs, depth, session, on_layer)
    }

    /// Counts as [`Grid::count`] does, and keeps the distance of every cell.
    pub fn tabulate<F: Serialize>(
        self,
        depth: Option<usize>,
        session: &Session<F>,
        on_layer: impl FnMut(&Census),
    ) -> Result<DistanceTable, Error> {
        session.require_memory(self.memory_to_tabulate())?;
        let mut layers = BitLayers::new(&self, true);
        let census = drive(&mut layers, &self.costs, depth, session, on_layer)?;
        let marks = layers.into_marks();
        Ok(DistanceTable { grid: self, census, marks })
    }

    /// Rows are padded to whole words, so that no two threads share one.
    pub(super) fn row_bits(&self) -> usize {
        self.columns.size().next_multiple_of(usize::BITS as usize)
    }
}

/// How far every cell of a grid is from the start.
#[derive(Clone, Debug)]
pub struct DistanceTable {
    grid: Grid,
    census: Census,
    marks: Vec<u8>,
}

impl DistanceTable {
    /// The counts by distance.
    pub fn census(&self) -> &Census {
        &self.census
    }

    /// A cheapest list of moves from `cell` to the start, unless the search never reached it.
    pub fn path_home(&self, mut cell: Cell) -> Option<Vec<usize>> {
        let mut path = vec![];
        while cell != (0, 0) {
            let here = self.mark(cell)?;
            let downhill = |&step: &usize| {
                let cost = usize::from(self.grid.costs[step]);
                let there = self.mark(self.grid.after(cell, step));
                there.is_some_and(|there| mark_of(usize::from(there) + cost) == here)
            };
            let step = (0..self.grid.costs.len()).find(downhill)?;
            path.push(step);
            cell = self.grid.after(cell, step);
        }
        Some(path)
    }

    /// For each cell of the last layer, a cheapest list of moves from it to the start.
    pub fn paths_from_farthest(&self) -> impl Iterator<Item = Vec<usize>> {
        let (distance, width) = (self.census.at_distance.len() - 1, self.grid.row_bits());
        let cost = |path: &[usize]| -> usize {
            path.iter().map(|&step| usize::from(self.grid.costs[step])).sum()
        };
        (self.marks.iter().enumerate())
            .filter(move |&(_, &mark)| mark == mark_of(distance))
            .filter_map(move |(at, _)| self.path_home(((at / width) as u32, (at % width) as u32)))
            .filter(move |path| cost(path) == distance)
    }

    fn mark(&self, (row, column): Cell) -> Option<u8> {
        let mark = self.marks[row as usize * self.grid.row_bits() + column as usize];
        (mark != UNREACHED).then_some(mark)
    }
}
