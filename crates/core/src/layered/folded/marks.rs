//! The layers of a folded grid, in two bits for each cell.
//!
//! A cell's *mark* is 0 until it is seen, and then tells its distance modulo 3. So the last layer
//! looks like those 3, 6, … before it, which does no harm: their neighbours have all been seen. If
//! some move costs two, a mark has three bits and counts modulo 7.
//!
//! Those old layers are expanded again and again, which tells where the diameter is long. So a search
//! that needs no paths *forgets*: the last two layers take the marks 1 and 2 by turns, and all older ones 3.

use std::io;
use std::sync::{Mutex, MutexGuard};

use rayon::prelude::*;
use serde::Serialize;

use super::FoldedGrid;
use crate::layered::Cell;
use crate::layered::driver::{Layers, Reader, RowGauge, Writer, longest_step};
use crate::layered::sweep::{Sweep, WORD_BITS, for_each_one};
use crate::{Error, Session};

const UNSEEN: usize = 0;

/// How a row is laid out: a bit set for each bit of a mark, one after another.
#[derive(Clone, Copy)]
struct Planes {
    count: usize,
    words: usize,
    forgets: bool,
}

impl Planes {
    fn of(grid: &FoldedGrid) -> Self {
        let words = grid.blocks.width().div_ceil(WORD_BITS);
        Self { count: 1 + longest_step(&grid.costs), words, forgets: false }
    }

    fn row_words(self) -> usize {
        self.count * self.words
    }

    fn mark_of(self, distance: usize) -> usize {
        1 + distance % if self.forgets { 2 } else { (1 << self.count) - 1 }
    }

    /// Turns the mark of `distance` into 3.
    fn forget(self, row: &mut [usize], distance: usize) {
        let (low, high) = row.split_at_mut(self.words);
        let (set, clear) = if self.mark_of(distance) == 1 { (low, high) } else { (high, low) };
        clear.iter_mut().zip(set).for_each(|(clear, set)| *clear |= *set);
    }

    /// Writes the set of those `cells` of `row` that have `mark`.
    fn select(self, row: &[usize], mark: usize, cells: &mut [usize]) {
        cells.fill(usize::MAX);
        for (bit, plane) in row.chunks_exact(self.words).enumerate() {
            let flip = if mark >> bit & 1 == 1 { 0 } else { usize::MAX };
            cells.iter_mut().zip(plane).for_each(|(cells, word)| *cells &= word ^ flip);
        }
    }

    /// Gives `mark` to the unseen `cells` of `row`.
    fn assign(self, row: &mut [usize], mark: usize, cells: &[usize]) {
        let planes = row.chunks_exact_mut(self.words).enumerate();
        for (_, plane) in planes.filter(|(bit, _)| mark >> bit & 1 == 1) {
            plane.iter_mut().zip(cells).for_each(|(word, cells)| *word |= cells);
        }
    }
}

pub(super) struct Marks<'a> {
    grid: &'a FoldedGrid,
    planes: Planes,
    words: Vec<usize>,
    /// For each row, how many of its cells have been seen.
    seen: Vec<u32>,
    /// The same for the last few layers, the last first: as many as a move can cross, and one more.
    recent: Vec<Vec<u32>>,
    /// The distance of the last layer that was grown.
    distance: usize,
}

/// A row's words, which its neighbours read while one thread may add to them.
type SharedRow<'a> = Mutex<&'a mut [usize]>;

impl<'a> Marks<'a> {
    pub fn memory(grid: &FoldedGrid) -> u64 {
        let planes = Planes::of(grid);
        let sizes = (2 + planes.count) * size_of::<u32>();
        let row = planes.row_words() * size_of::<usize>() + sizes + size_of::<SharedRow>();
        let scratch = planes.words * (WORD_BITS * Sweep::BYTES_PER_COLUMN + 2 * size_of::<usize>());
        row as u64 * grid.rows() as u64 + (rayon::current_num_threads() * scratch) as u64
    }

    /// It forgets only if it may, and every move costs one.
    pub fn new(grid: &'a FoldedGrid, may_forget: bool) -> Self {
        let forgets = may_forget && longest_step(&grid.costs) == 1;
        let planes = Planes { forgets, ..Planes::of(grid) };
        let mut words = vec![0; grid.rows() * planes.row_words()];
        planes.assign(&mut words[..planes.row_words()], planes.mark_of(0), &[1]);
        let mut recent = vec![vec![0; grid.rows()]; planes.count];
        recent[0][0] = 1;
        Self { grid, planes, words, seen: recent[0].clone(), recent, distance: 0 }
    }

    /// Whether `cell` has the mark of `distance`.
    pub fn may_be_at(&self, (row, column): Cell, distance: usize) -> bool {
        let planes = self.row(row as usize).chunks_exact(self.planes.words);
        let bit = |plane: &[usize]| {
            plane[column as usize / WORD_BITS] >> (column as usize % WORD_BITS) & 1
        };
        planes.rev().fold(0, |mark, plane| mark << 1 | bit(plane)) == self.planes.mark_of(distance)
    }

    /// Every cell at `distance`, which is that of a recent layer, and some older ones.
    pub fn cells_that_may_be_at(&self, distance: usize) -> impl Iterator<Item = Cell> {
        let sizes = &self.recent[self.distance - distance];
        (0..self.grid.rows()).filter(|&row| sizes[row] > 0).flat_map(move |row| {
            let mut marked = vec![0; self.planes.words];
            self.planes.select(self.row(row), self.planes.mark_of(distance), &mut marked);
            let mut cells = vec![];
            for_each_one(marked.into_iter(), |column| cells.push((row as u32, column as u32)));
            cells
        })
    }

    fn row(&self, row: usize) -> &[usize] {
        &self.words[row * self.planes.row_words()..][..self.planes.row_words()]
    }
}

impl Layers for Marks<'_> {
    fn grow<F: Serialize>(&mut self, distance: usize, session: &Session<F>) -> Result<u64, Error> {
        let Self { grid, planes, .. } = *self;
        let rows: Vec<_> = self.words.chunks_mut(planes.row_words()).map(Mutex::new).collect();
        self.recent.rotate_right(1);
        let (next, recent) = self.recent.split_first_mut().expect("a mark has bits");
        let layer = Layer { grid, planes, rows: &rows, recent, distance };
        let gauge = RowGauge::new(distance, grid.rows());
        next.par_iter_mut().zip(&mut self.seen).enumerate().try_for_each_init(
            || Buffers::new(grid),
            |buffers, (row, (found, seen))| {
                *found = layer.grow(row, grid.blocks.width() - *seen as usize, buffers);
                *seen += *found;
                gauge.pass(row, session)
            },
        )?;
        if planes.forgets {
            let rows = self.words.par_chunks_mut(planes.row_words()).zip(&recent[0]);
            let used = rows.filter(|&(_, &cells)| cells > 0);
            used.for_each(|(row, _)| planes.forget(row, distance - 1));
        }
        self.distance = distance;
        let states = |(&cells, &weight): (&u32, &u32)| u64::from(cells) * u64::from(weight);
        Ok(next.iter().zip(&grid.weights).map(states).sum())
    }

    fn bytes(&self) -> u64 {
        (size_of_val(&*self.words) + (1 + self.recent.len()) * size_of_val(&*self.seen)) as u64
    }

    fn write(&self, to: &mut Writer) -> io::Result<()> {
        to.list(&[self.distance])?;
        to.list(&self.words)?;
        self.recent.iter().chain([&self.seen]).try_for_each(|sizes| to.list(sizes))
    }

    fn read(&mut self, from: &mut Reader) -> io::Result<()> {
        from.overwrite(std::slice::from_mut(&mut self.distance))?;
        from.overwrite(&mut self.words)?;
        self.recent.iter_mut().chain([&mut self.seen]).try_for_each(|sizes| from.overwrite(sizes))
    }
}

/// One thread's buffers.
struct Buffers {
    sweep: Sweep,
    seen: Vec<usize>,
    cells: Vec<usize>,
}

impl Buffers {
    fn new(grid: &FoldedGrid) -> Self {
        let words = vec![0; Planes::of(grid).words];
        Self { sweep: Sweep::new(grid.blocks.width()), seen: words.clone(), cells: words }
    }
}

/// What the threads share while they grow the layer at `distance`.
struct Layer<'a, 'b> {
    grid: &'a FoldedGrid,
    planes: Planes,
    rows: &'a [SharedRow<'b>],
    recent: &'a [Vec<u32>],
    distance: usize,
}

impl<'b> Layer<'_, 'b> {
    /// Marks the new cells of a row that has so many `unseen`, and counts them.
    fn grow(&self, row: usize, unseen: usize, buffers: &mut Buffers) -> u32 {
        if unseen == 0 {
            return 0;
        }
        let Self { grid, planes, .. } = *self;
        let Buffers { sweep, seen, cells } = buffers;
        // Each link, with its cost and the number of cells that it must lead to, if there are any.
        let sources = grid.links_of(row).iter().zip(&grid.costs).filter_map(|(&link, &cost)| {
            let size = self.recent[usize::from(cost) - 1][link.row as usize] as usize;
            (size > 0).then_some((link, usize::from(cost), size))
        });
        let neighbours: usize = sources.clone().map(|(_, _, size)| size).sum();
        if neighbours == 0 {
            return 0;
        }
        planes.select(&self.lock(row), UNSEEN, seen);
        seen.iter_mut().for_each(|word| *word = !*word);
        sweep.begin(seen, unseen, grid.costs.len(), neighbours);
        for (link, cost, _) in sources {
            planes.select(
                &self.lock(link.row as usize),
                planes.mark_of(self.distance - cost),
                cells,
            );
            sweep.add(cells, grid.blocks.forth(row, link), grid.blocks.back(link));
            if sweep.is_settled() {
                break;
            }
        }
        let found = sweep.finish(seen, cells);
        planes.assign(&mut self.lock(row), planes.mark_of(self.distance), cells);
        found
    }

    /// A mark that was read half written would be another layer's. No thread holds two locks.
    fn lock(&self, row: usize) -> MutexGuard<'_, &'b mut [usize]> {
        self.rows[row].lock().expect("no thread panicked")
    }
}
