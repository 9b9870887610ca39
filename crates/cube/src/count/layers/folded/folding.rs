//! Numbers the rows, one for each symmetry class, and tabulates what the moves do to the columns.
//!
//! A class is held as its least row. Stored snapshots depend on the order in which rows, maps and
//! columns are found.

use std::cmp::Ordering;

use cardinal_core::layered::{Coordinate, FoldedGrid, Link};
use cardinal_core::{Error, Session};
use indexmap::IndexSet;
use rustc_hash::{FxBuildHasher, FxHashSet};
use serde::Serialize;

use super::colours::{Colours, Move, Symmetry};
use super::sides::{Sides, is_group};

/// A puzzle with more rows, or more entries in its maps, has no rank that is worth having.
const MOST_ROWS: usize = 1 << 22;
const MOST_ENTRIES: usize = 1 << 27;
/// What a row takes beside its points and its links, and a column beside its points and its maps,
/// while they are numbered. Tables that grow are held twice for a moment.
const BYTES_PER_VALUE: usize = 120;
const BYTES_PER_LINK: usize = 2 * size_of::<Link>();
const BYTES_PER_ENTRY: usize = 12;

type Numbered<T> = IndexSet<T, FxBuildHasher>;

/// What a move and then a symmetry do to the columns of some row.
#[derive(Clone, Default, PartialEq, Eq, Hash)]
struct Map {
    symmetry: usize,
    /// For each point of the column's image, the point of the column that it is read from.
    sources: Vec<u32>,
}

struct LinkedRows {
    /// One for each move, row after row.
    links: Vec<Link>,
    /// How many rows each stands for.
    weights: Vec<u32>,
}

/// The two sides of a puzzle, with the symmetries that keep them.
pub(super) struct Folding<'a> {
    puzzle: &'a Colours,
    sides: Sides,
    symmetries: Vec<&'a Symmetry>,
    /// For each symmetry, its new name for each colour, as the row sees it.
    row_renamings: Vec<[u8; 256]>,
    /// Each row's points, one row after another.
    rows: Vec<u8>,
    maps: Numbered<Map>,
}

impl<'a> Folding<'a> {
    pub fn new(puzzle: &'a Colours, sides: Sides) -> Self {
        let mut symmetries = sides.keeping(puzzle);
        if !is_group(&symmetries) {
            symmetries.truncate(1);
        }
        let row_renamings = symmetries.iter().map(|map| renaming(map, &sides.row)).collect();
        Self { puzzle, sides, symmetries, row_renamings, rows: vec![], maps: Numbered::default() }
    }

    pub fn symmetries(&self) -> usize {
        self.symmetries.len()
    }

    /// The bytes that it keeps beside its grid.
    pub fn memory(&self) -> u64 {
        (self.rows.len() + self.maps.len() * self.bytes_per_map()) as u64
    }

    /// Nothing, if the rows, the maps or the cells are too many.
    pub fn grid<F: Serialize>(
        &mut self,
        most_cells: f64,
        session: &Session<F>,
    ) -> Result<Option<FoldedGrid>, Error> {
        let Some(LinkedRows { links, weights }) = self.link_rows(session)? else { return Ok(None) };
        let held = self.memory() + (size_of_val(&*links) + size_of_val(&*weights)) as u64;
        let Some(columns) = self.tabulate_maps(held, session)? else { return Ok(None) };
        let costs: Vec<u8> = self.puzzle.moves.iter().map(|step| step.cost).collect();
        let grid = FoldedGrid::new(links, weights, &columns, &costs);
        Ok((grid.cells() as f64 <= most_cells).then_some(grid))
    }

    /// For each position that a cell of `row` stands for, the puzzle's steps that lead it home.
    pub fn paths_home(&self, row: u32, path: &[(usize, Link)]) -> Vec<Vec<usize>> {
        // Each link ends with a symmetry, which the later moves must be taken back through.
        let mut moves: Vec<usize> = vec![];
        for &(step, link) in path.iter().rev() {
            let renamed = &self.symmetries[self.maps[link.map as usize].symmetry].moves;
            for later in &mut moves {
                *later = renamed.iter().position(|new| new == later).expect("moves are permuted");
            }
            moves.insert(0, step);
        }
        let points = self.puzzle.solved.len();
        let row = &self.rows[row as usize * points..][..points];
        let mut images = FxHashSet::default();
        let gives_new_row =
            |&symmetry: &usize| images.insert(Vec::from_iter(self.image(row, symmetry)));
        let renamed_path = |symmetry: usize| {
            let renamed = moves.iter().map(|&step| self.symmetries[symmetry].moves[step]);
            renamed.map(|step| self.puzzle.moves[step].step).collect()
        };
        (0..self.symmetries()).filter(gives_new_row).map(renamed_path).collect()
    }

    /// Finds the rows breadth first. Nothing, if they are too many.
    fn link_rows<F: Serialize>(
        &mut self,
        session: &Session<F>,
    ) -> Result<Option<LinkedRows>, Error> {
        let Colours { solved, moves, .. } = self.puzzle;
        let bytes_per_row = BYTES_PER_VALUE + 2 * solved.len() + moves.len() * BYTES_PER_LINK;
        let mut rows = Numbered::<Box<[u8]>>::default();
        rows.insert(solved.iter().map(|&colour| self.sides.row[usize::from(colour)]).collect());
        let mut weights = vec![1];
        let mut links = vec![];
        let mut moved = solved.clone();
        let mut least = solved.clone();
        let mut map = Map::default();
        let mut done = 0;
        while let Some(row) = rows.get_index(done).cloned() {
            let ranks = self.ranks_in_column(&row);
            for step in moves {
                moved
                    .iter_mut()
                    .zip(&step.sources)
                    .for_each(|(to, &from)| *to = row[from as usize]);
                let (symmetry, ties) = self.least_image(&moved, &mut least);
                let number = rows.get_index_of(&*least).unwrap_or_else(|| {
                    weights.push((self.symmetries() / ties) as u32);
                    rows.insert_full(least.as_slice().into()).0
                });
                map.symmetry = symmetry;
                self.trace_column(step, &least, &ranks, &mut map);
                let known = self.maps.get_index_of(&map);
                let map = known.unwrap_or_else(|| self.maps.insert_full(map.clone()).0);
                links.push(Link { row: number as u32, map: map as u32 });
            }
            done += 1;
            if rows.len() > MOST_ROWS {
                return Ok(None);
            }
            session.stop().check()?;
            session.require_memory((rows.len() * bytes_per_row) as u64 + self.memory())?;
        }
        self.rows = rows.iter().flatten().copied().collect();
        links.shrink_to_fit();
        Ok(Some(LinkedRows { links, weights }))
    }

    /// Writes the least image of `row`. Gives the first symmetry that makes it, and how many do.
    fn least_image(&self, row: &[u8], least: &mut [u8]) -> (usize, usize) {
        least.copy_from_slice(row);
        let mut first = 0;
        let mut ties = 1;
        for symmetry in 1..self.symmetries() {
            match self.image(row, symmetry).cmp(least.iter().copied()) {
                Ordering::Less => {
                    least.iter_mut().zip(self.image(row, symmetry)).for_each(|(to, new)| *to = new);
                    first = symmetry;
                    ties = 1;
                }
                Ordering::Equal => ties += 1,
                Ordering::Greater => {}
            }
        }
        (first, ties)
    }

    fn image(&self, row: &[u8], symmetry: usize) -> impl Iterator<Item = u8> {
        let renaming = &self.row_renamings[symmetry];
        let sources = self.symmetries[symmetry].sources.iter();
        sources.map(move |&source| renaming[usize::from(row[source as usize])])
    }

    /// For each point of `row`, how many of the column's points come before it.
    fn ranks_in_column(&self, row: &[u8]) -> Vec<u32> {
        let rank = |before: &mut u32, &colour: &u8| {
            Some(std::mem::replace(before, *before + u32::from(self.is_in_column(colour))))
        };
        row.iter().scan(0, rank).collect()
    }

    /// Finds where the column's points come from, when `step` and the map's symmetry lead to `image`.
    fn trace_column(&self, step: &Move, image: &[u8], ranks: &[u32], map: &mut Map) {
        let points = image.iter().zip(&self.symmetries[map.symmetry].sources);
        let seen = points.filter(|(colour, _)| self.is_in_column(**colour));
        map.sources.clear();
        map.sources.extend(seen.map(|(_, &point)| ranks[step.sources[point as usize] as usize]));
    }

    fn tabulate_maps<F: Serialize>(
        &self,
        held: u64,
        session: &Session<F>,
    ) -> Result<Option<Coordinate>, Error> {
        let seen = self.puzzle.solved.iter().filter(|&&colour| self.is_in_column(colour));
        let start: Vec<u8> = seen.map(|&colour| self.sides.column[usize::from(colour)]).collect();
        let bytes_per_column =
            BYTES_PER_VALUE + 2 * start.len() + self.maps.len() * BYTES_PER_ENTRY;
        let most = FoldedGrid::MOST_COLUMNS.min(MOST_ENTRIES / self.maps.len().max(1));
        let can_go_on = |columns: usize| {
            session.stop().check()?;
            session.require_memory(held + (columns * bytes_per_column) as u64)
        };
        let renamings: Vec<_> =
            self.symmetries.iter().map(|map| renaming(map, &self.sides.column)).collect();
        let apply = |column: &Vec<u8>, map: usize| {
            let Map { symmetry, sources } = &self.maps[map];
            let renamed =
                |&source: &u32| renamings[*symmetry][usize::from(column[source as usize])];
            sources.iter().map(renamed).collect()
        };
        let found = std::cell::Cell::new(0);
        let allows = |columns| {
            found.set(columns);
            columns <= most && can_go_on(columns).is_ok()
        };
        let explored = Coordinate::explore(start, self.maps.len(), allows, apply);
        // A search that was stopped or cramped must not be taken for one that was too large.
        can_go_on(found.get())?;
        Ok(explored.map(|(columns, _)| columns))
    }

    fn is_in_column(&self, colour: u8) -> bool {
        self.sides.is_in_column[usize::from(colour)]
    }

    fn bytes_per_map(&self) -> usize {
        BYTES_PER_VALUE + self.maps.first().map_or(0, |map| size_of_val(&*map.sources))
    }
}

/// A symmetry's new name for each colour, as one `side` sees it.
fn renaming(symmetry: &Symmetry, side: &[u8]) -> [u8; 256] {
    std::array::from_fn(|colour| {
        symmetry.renaming.get(colour).map_or(0, |&new| side[usize::from(new)])
    })
}
