//! The layers of a grid as bit sets, grown a row at a time.
//!
//! Each row collects its own new cells from the rows that the moves lead to. Only one thread writes
//! to a row, so nothing is atomic. While the last layer is thin, its cells are carried over; once it
//! outnumbers the unseen cells, those look for a neighbour in it instead.

use std::io;
use std::sync::atomic::{AtomicUsize, Ordering};

use bitvec::prelude::{BitVec, Lsb0};
use bitvec::view::BitView;
use rayon::prelude::*;
use serde::Serialize;

use super::Grid;
use super::driver::{Layers, Reader, Writer, longest_step};
use crate::{Error, Session};

const WORD_BITS: usize = usize::BITS as usize;
const REPORTS_PER_LAYER: usize = 50;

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
        let (stage, rows) = (format!("distance {distance}"), self.grid.rows.size());
        let reports = AtomicUsize::new(0);
        let stride = rows.div_ceil(REPORTS_PER_LAYER).max(256);
        self.next.rows_mut().zip(self.seen.rows_mut()).enumerate().try_for_each_init(
            || RowGrower::new(self.grid, &self.recent),
            |grower, (row, ((next, next_size), (seen, seen_size)))| {
                if row % stride == 0 {
                    let done = reports.fetch_add(stride, Ordering::Relaxed);
                    session.progress(&stage, done as f64 / rows as f64);
                }
                if *next_size > 0 {
                    next.fill(0);
                }
                *next_size = grower.grow(row as u32, seen, *seen_size, next);
                *seen_size += *next_size;
                session.stop().check()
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

/// One thread's buffers for finding the new cells of a row.
struct RowGrower<'a> {
    grid: &'a Grid,
    recent: &'a [CellSet],
    /// A byte for each column, because setting bits would make each store wait for the last.
    hit: Vec<u8>,
    unseen: Vec<u32>,
}

impl<'a> RowGrower<'a> {
    fn new(grid: &'a Grid, recent: &'a [CellSet]) -> Self {
        let unseen = Vec::with_capacity(grid.row_bits());
        Self { grid, recent, hit: vec![0; grid.row_bits()], unseen }
    }

    /// Adds the row's new cells to `seen` and to `next`, which is empty, and counts them.
    fn grow(&mut self, row: u32, seen: &mut [usize], seen_size: u32, next: &mut [usize]) -> u32 {
        let unseen = self.grid.columns.size() - seen_size as usize;
        let neighbours: usize = self.sources(row).map(|(_, _, size)| size).sum();
        if neighbours == 0 || unseen == 0 {
            return 0;
        }
        // An unseen cell stops looking at its first success: on average, about half way.
        if unseen * self.grid.costs.len() / 2 < neighbours {
            self.look_for_neighbours(row, seen, next);
        } else {
            self.carry_over(row, next);
        }
        let settle = |(next, seen): (&mut usize, &mut usize)| {
            *next &= !*seen;
            *seen |= *next;
            next.count_ones()
        };
        next.iter_mut().zip(seen).map(settle).sum()
    }

    /// Each move, with the cells that it must lead to from `row` and their number, if there are any.
    fn sources(&self, row: u32) -> impl Iterator<Item = (usize, &'a [usize], usize)> + use<'a> {
        let (grid, recent) = (self.grid, self.recent);
        grid.costs.iter().enumerate().filter_map(move |(step, &cost)| {
            let (layer, row) =
                (&recent[usize::from(cost) - 1], grid.rows.after(row, step) as usize);
            (layer.sizes[row] > 0).then(|| (step, layer.row(row), layer.sizes[row] as usize))
        })
    }

    fn carry_over(&mut self, row: u32, next: &mut [usize]) {
        for (step, source, _) in self.sources(row) {
            let (back, hit) =
                (self.grid.columns.images(self.grid.inverses[step]), &mut self.hit[..]);
            for_each_one(source.iter().copied(), |column| hit[back[column] as usize] = 1);
        }
        for (word, hits) in next.iter_mut().zip(self.hit.chunks_exact(WORD_BITS)) {
            let bytes = hits.as_chunks().0.iter().map(|&eight| gather_low_bits(eight));
            *word = bytes.rev().fold(0, |word, byte| word << 8 | usize::from(byte));
        }
        self.hit.fill(0);
    }

    fn look_for_neighbours(&mut self, row: u32, seen: &[usize], next: &mut [usize]) {
        let columns = self.grid.columns.size();
        self.unseen.clear();
        for_each_one(seen.iter().map(|word| !word), |column| self.unseen.push(column as u32));
        let mut left = self.unseen.partition_point(|&column| (column as usize) < columns);
        for (step, source, _) in self.sources(row) {
            let (forth, unseen) = (self.grid.columns.images(step), &mut self.unseen[..left]);
            left = 0;
            for index in 0..unseen.len() {
                let column = unseen[index];
                let image = forth[column as usize] as usize;
                unseen[left] = column;
                left += !source[image / WORD_BITS] >> (image % WORD_BITS) & 1;
            }
        }
        let found = next.view_bits_mut::<Lsb0>();
        found[..columns].fill(true);
        self.unseen[..left].iter().for_each(|&column| found.set(column as usize, false));
    }
}

/// Visits the set bits in order, several times as fast as `BitSlice::iter_ones`.
#[inline]
fn for_each_one(words: impl Iterator<Item = usize>, mut visit: impl FnMut(usize)) {
    for (index, mut word) in words.enumerate() {
        while word != 0 {
            visit(index * WORD_BITS + word.trailing_zeros() as usize);
            word &= word - 1;
        }
    }
}

/// Packs eight bytes that are each 0 or 1: the product lines them up in its top byte.
fn gather_low_bits(bytes: [u8; 8]) -> u8 {
    (u64::from_le_bytes(bytes).wrapping_mul(0x0102_0408_1020_4080) >> 56) as u8
}
