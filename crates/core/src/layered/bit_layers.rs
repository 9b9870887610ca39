//! The layers of a grid as bit sets, grown a row at a time.
//!
//! Each row collects its own new cells from the rows that the moves lead to. Only one thread writes
//! to a row, so nothing is atomic.

use std::io;

use bitvec::prelude::BitVec;
use rayon::prelude::*;
use serde::Serialize;

use super::Grid;
use super::driver::{Layers, Reader, RowGauge, Writer, longest_step};
use super::sweep::{Sweep, WORD_BITS, for_each_one};
use crate::{Error, Session};

/// The mark of a cell that has no distance.
pub(super) const UNREACHED: u8 = u8::MAX;

/// What the table keeps of a distance: enough to tell it from those of the cell's neighbours.
pub(super) fn mark_of(distance: usize) -> u8 {
    (distance % usize::from(UNREACHED)) as u8
}

/// A set of cells, with the size of each row.
struct CellSet {
    bits: BitVec,
    sizes: Vec<u32>,
    row_words: usize,
}

impl CellSet {
    fn empty(grid: &Grid) -> Self {
        let (rows, row_words) = (grid.rows.size(), grid.row_bits() / WORD_BITS);
        Self { bits: BitVec::from_vec(vec![0; rows * row_words]), sizes: vec![0; rows], row_words }
    }

    fn start(grid: &Grid) -> Self {
        let mut set = Self::empty(grid);
        set.bits.set(0, true);
        set.sizes[0] = 1;
        set
    }

    fn row(&self, row: usize) -> &[usize] {
        &self.bits.as_raw_slice()[row * self.row_words..][..self.row_words]
    }

    fn rows_mut(&mut self) -> impl IndexedParallelIterator<Item = (&mut [usize], &mut u32)> {
        self.bits.as_raw_mut_slice().par_chunks_mut(self.row_words).zip(&mut self.sizes)
    }
}

pub(super) struct BitLayers<'a> {
    grid: &'a Grid,
    seen: CellSet,
    /// The last layer, and then the one before it if some move costs two.
    recent: Vec<CellSet>,
    next: CellSet,
    /// A mark for each cell, or nothing if distances are not kept.
    marks: Vec<u8>,
}

impl<'a> BitLayers<'a> {
    pub(super) fn new(grid: &'a Grid, keep_distances: bool) -> Self {
        let mut recent = vec![CellSet::start(grid)];
        recent.resize_with(longest_step(&grid.costs), || CellSet::empty(grid));
        let mut marks = vec![];
        if keep_distances {
            marks.resize(grid.rows.size() * grid.row_bits(), UNREACHED);
            marks[0] = mark_of(0);
        }
        Self { grid, seen: CellSet::start(grid), recent, next: CellSet::empty(grid), marks }
    }

    pub(super) fn into_marks(self) -> Vec<u8> {
        self.marks
    }

    fn mark_last_layer(&mut self, distance: usize) {
        let layer = &self.recent[0];
        let rows = self.marks.par_chunks_mut(self.grid.row_bits()).enumerate();
        rows.filter(|&(row, _)| layer.sizes[row] > 0).for_each(|(row, marks)| {
            for_each_one(layer.row(row).iter().copied(), |at| marks[at] = mark_of(distance));
        });
    }
}

impl Layers for BitLayers<'_> {
    fn grow<F: Serialize>(&mut self, distance: usize, session: &Session<F>) -> Result<u64, Error> {
        let gauge = RowGauge::new(distance, self.grid.rows.size());
        self.next.rows_mut().zip(self.seen.rows_mut()).enumerate().try_for_each_init(
            || Sweep::new(self.grid.columns.size()),
            |sweep, (row, ((next, next_size), (seen, seen_size)))| {
                if *next_size > 0 {
                    next.fill(0);
                }
                let seen = (seen, *seen_size);
                *next_size = grow_row(self.grid, &self.recent, row as u32, seen, next, sweep);
                *seen_size += *next_size;
                gauge.pass(row, session)
            },
        )?;
        self.recent.rotate_right(1);
        std::mem::swap(&mut self.recent[0], &mut self.next);
        self.mark_last_layer(distance);
        Ok(self.recent[0].sizes.iter().copied().map(u64::from).sum())
    }

    fn bytes(&self) -> u64 {
        (self.seen.bits.len() / 8 * (1 + self.recent.len()) + self.marks.len()) as u64
    }

    fn write(&self, to: &mut Writer) -> io::Result<()> {
        for set in self.recent.iter().chain([&self.seen]) {
            to.list(set.bits.as_raw_slice())?;
            to.list(&set.sizes)?;
        }
        to.list(&self.marks)
    }

    fn read(&mut self, from: &mut Reader) -> io::Result<()> {
        for set in self.recent.iter_mut().chain([&mut self.seen]) {
            from.overwrite(set.bits.as_raw_mut_slice())?;
            from.overwrite(&mut set.sizes)?;
        }
        from.overwrite(&mut self.marks)
    }
}

/// Adds the row's new cells to `seen` and to `next`, which is empty, and counts them.
fn grow_row(
    grid: &Grid,
    recent: &[CellSet],
    row: u32,
    (seen, seen_size): (&mut [usize], u32),
    next: &mut [usize],
    sweep: &mut Sweep,
) -> u32 {
    // Each move, with the cells that it must lead to and their number, if there are any.
    let sources = grid.costs.iter().enumerate().filter_map(|(step, &cost)| {
        let layer = &recent[usize::from(cost) - 1];
        let row = grid.rows.after(row, step) as usize;
        (layer.sizes[row] > 0).then(|| (step, layer.row(row), layer.sizes[row] as usize))
    });
    let unseen = grid.columns.size() - seen_size as usize;
    let neighbours: usize = sources.clone().map(|(_, _, size)| size).sum();
    if neighbours == 0 || unseen == 0 {
        return 0;
    }
    sweep.begin(seen, unseen, grid.costs.len(), neighbours);
    for (step, source, _) in sources {
        sweep.add(source, grid.columns.images(step), grid.columns.images(grid.inverses[step]));
    }
    let found = sweep.finish(seen, next);
    seen.iter_mut().zip(next).for_each(|(seen, next)| *seen |= *next);
    found
}
