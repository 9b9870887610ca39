//! A grid that holds one row for each class of rows that a symmetry makes alike.
//!
//! A move leads out of the rows that are held, and a symmetry brings it back. So what it does to the
//! columns depends on the row, and is one of a list of *maps*. That also lets the columns be the
//! order of those pieces that the row does not place, which ranks one long permutation in two parts.

mod blocks;
mod marks;

use serde::Serialize;

use super::driver::drive;
use super::{Cell, Census, Coordinate};
use crate::{Error, Session};
use blocks::Blocks;
use marks::Marks;

/// What one move does to the cells of one row.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Link {
    /// The row that it leads to.
    pub row: u32,
    /// The number of its map of the columns.
    pub map: u32,
}

/// The moves on a folded grid. Each has an inverse of the same cost. The search starts from
/// `(0, 0)`, which every symmetry must keep.
#[derive(Clone, Debug)]
pub struct FoldedGrid {
    links: Vec<Link>,
    weights: Vec<u32>,
    costs: Vec<u8>,
    blocks: Blocks,
}

impl FoldedGrid {
    /// The most values of the columns.
    pub const MOST_COLUMNS: usize = 1 << u16::BITS;

    /// Row `r` stands for `weights[r]` rows, and `links` has one entry for each of its moves, row
    /// after row. The maps are the moves of `columns`.
    ///
    /// # Panics
    /// If a cost is not 1 or 2, the columns are too many, or no link leads to some row from an
    /// earlier one.
    pub fn new(links: Vec<Link>, weights: Vec<u32>, columns: &Coordinate, costs: &[u8]) -> Self {
        assert!(columns.size() <= Self::MOST_COLUMNS, "a column has 16 bits");
        assert_eq!(links.len(), weights.len() * costs.len(), "a row has a link for each move");
        let blocks = Blocks::new(&links, weights.len(), columns);
        Self { links, weights, costs: costs.to_vec(), blocks }
    }

    /// How many cells it holds, reachable or not.
    pub fn cells(&self) -> u64 {
        self.rows() as u64 * self.blocks.width() as u64
    }

    /// The bytes that [`FoldedGrid::search`] needs, the grid's own included.
    pub fn memory(&self) -> u64 {
        let own = size_of_val(&*self.links) + size_of_val(&*self.weights) + self.blocks.bytes();
        own as u64 + Marks::memory(self)
    }

    /// Counts the states at each distance up to `depth`, and shows `on_layer` each new count.
    pub fn search<F: Serialize>(
        &self,
        depth: Option<usize>,
        session: &Session<F>,
        on_layer: impl FnMut(&Census),
    ) -> Result<FoldedTable<'_>, Error> {
        session.require_memory(self.memory())?;
        let mut marks = Marks::new(self, false);
        let census = drive(&mut marks, &self.costs, depth, session, on_layer)?;
        Ok(FoldedTable { grid: self, census, marks })
    }

    /// Counts as [`FoldedGrid::search`] does, and faster, since it keeps no paths. Here moves need
    /// no inverses, and a distance is that from a state *to* the start.
    pub fn count<F: Serialize>(
        &self,
        depth: Option<usize>,
        session: &Session<F>,
        on_layer: impl FnMut(&Census),
    ) -> Result<Census, Error> {
        session.require_memory(self.memory())?;
        drive(&mut Marks::new(self, true), &self.costs, depth, session, on_layer)
    }

    fn rows(&self) -> usize {
        self.weights.len()
    }

    fn links_of(&self, row: usize) -> &[Link] {
        &self.links[row * self.costs.len()..][..self.costs.len()]
    }

    /// Each move's number and link, and the cell that it makes of `cell`.
    fn neighbours(&self, (row, column): Cell) -> impl Iterator<Item = (usize, Link, Cell)> {
        self.links_of(row as usize).iter().enumerate().map(move |(step, &link)| {
            let image = self.blocks.forth(row as usize, link)[column as usize];
            (step, link, (link.row, image.into()))
        })
    }
}

/// A finished search of a [`FoldedGrid`].
pub struct FoldedTable<'a> {
    grid: &'a FoldedGrid,
    census: Census,
    marks: Marks<'a>,
}

impl FoldedTable<'_> {
    /// The counts by distance, with each cell at the weight of its row.
    pub fn census(&self) -> &Census {
        &self.census
    }

    /// For each cell of the last layer, its row and a cheapest path to the start. Each step is the
    /// number of a move, and the link that it took.
    pub fn paths_from_farthest(&self) -> impl Iterator<Item = (u32, Vec<(usize, Link)>)> {
        let distance = self.census.at_distance.len() - 1;
        // Older layers share the mark. Nearly all their cells have a neighbour further out.
        let leads_on = move |&cell: &Cell| {
            self.grid.neighbours(cell).any(|(_, _, next)| self.marks.may_be_at(next, distance + 1))
        };
        let candidates = self.marks.cells_that_may_be_at(distance);
        (candidates.filter(move |cell| !leads_on(cell)))
            .filter_map(move |cell| Some((cell.0, self.path_home(cell, distance)?)))
    }

    /// Nothing, unless the cell lies at `distance`. Neighbours never share a mark by accident.
    fn path_home(&self, mut cell: Cell, mut distance: usize) -> Option<Vec<(usize, Link)>> {
        let mut path = vec![];
        while distance > 0 {
            let (step, link, next, nearer) =
                self.grid.neighbours(cell).find_map(|(step, link, next)| {
                    let nearer = distance.checked_sub(self.grid.costs[step].into())?;
                    self.marks.may_be_at(next, nearer).then_some((step, link, next, nearer))
                })?;
            path.push((step, link));
            cell = next;
            distance = nearer;
        }
        Some(path)
    }
}
