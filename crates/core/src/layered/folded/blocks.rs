//! Leaves out the cells that no path can reach.
//!
//! A row often rules out most columns: if the corners of a cube are swapped, so are its edges. The
//! columns then fall into *blocks*, which every map carries onto one another, and a row needs only
//! one of them. This is Atkinson's way to find the least such blocks (1975).

use petgraph::unionfind::UnionFind;

use super::Link;
use crate::layered::Coordinate;

/// The maps, on columns that are numbered within their block.
#[derive(Clone, Debug)]
pub(super) struct Blocks {
    width: usize,
    columns: usize,
    /// For each row, where its block begins in a map's table.
    starts: Vec<u16>,
    /// A table for each map, and one for its inverse.
    forth: Vec<u16>,
    back: Vec<u16>,
}

impl Blocks {
    pub fn new(links: &[Link], rows: usize, columns: &Coordinate) -> Self {
        let (witnesses, blocks) = join_columns(links, rows, columns);
        // Column 0 comes first in the first block, so the start stays at (0, 0).
        let mut in_order: Vec<u32> = (0..columns.size() as u32).collect();
        let mut least = vec![u32::MAX; columns.size()];
        in_order.iter().rev().for_each(|&column| least[blocks[column as usize] as usize] = column);
        in_order.sort_by_key(|&column| least[blocks[column as usize] as usize]);
        let mut places = vec![0; columns.size()];
        in_order.iter().enumerate().for_each(|(place, &column)| places[column as usize] = place);

        // The maps reach every column, so all blocks have one size.
        let width = blocks.iter().filter(|&&block| block == blocks[0]).count();
        let within: Vec<u16> = places.iter().map(|place| (place % width) as u16).collect();
        let mut forth = vec![0; columns.moves() * columns.size()];
        let mut back = forth.clone();
        let tables = forth.chunks_mut(columns.size()).zip(back.chunks_mut(columns.size()));
        for (map, (forth, back)) in tables.enumerate() {
            for (column, &image) in columns.images(map).iter().enumerate() {
                forth[places[column]] = within[image as usize];
                back[places[image as usize]] = within[column];
            }
        }
        let start = |&column: &u32| (places[column as usize] / width * width) as u16;
        let starts = witnesses.iter().map(start).collect();
        Self { width, columns: columns.size(), starts, forth, back }
    }

    /// The columns of one row.
    pub fn width(&self) -> usize {
        self.width
    }

    pub fn bytes(&self) -> usize {
        (self.starts.len() + self.forth.len() + self.back.len()) * size_of::<u16>()
    }

    /// For each column of `row`, the one that its `link` leads to.
    pub fn forth(&self, row: usize, link: Link) -> &[u16] {
        &self.forth[self.table(row, link)..][..self.width]
    }

    /// For each column of the row that `link` leads to, the one that it leads from.
    pub fn back(&self, link: Link) -> &[u16] {
        &self.back[self.table(link.row as usize, link)..][..self.width]
    }

    fn table(&self, row: usize, link: Link) -> usize {
        link.map as usize * self.columns + usize::from(self.starts[row])
    }
}

/// One column that each row can have, and for each column the name of its block.
fn join_columns(links: &[Link], rows: usize, columns: &Coordinate) -> (Vec<u32>, Vec<u32>) {
    let mut blocks = UnionFind::<u32>::new(columns.size());
    let mut joined = vec![];
    let mut witnesses = vec![None; rows];
    witnesses[0] = Some(0);
    for (row, links) in links.chunks((links.len() / rows).max(1)).enumerate() {
        let column = witnesses[row].expect("an earlier row leads to this one");
        for link in links {
            let image = columns.after(column, link.map as usize);
            let witness = *witnesses[link.row as usize].get_or_insert(image);
            joined.extend(blocks.union(witness, image).then_some((witness, image)));
        }
    }
    // If two columns share a block, so do their images.
    while let Some((one, other)) = joined.pop() {
        for map in 0..columns.moves() {
            let images = (columns.after(one, map), columns.after(other, map));
            joined.extend(blocks.union(images.0, images.1).then_some(images));
        }
    }
    (witnesses.into_iter().flatten().collect(), blocks.into_labeling())
}
