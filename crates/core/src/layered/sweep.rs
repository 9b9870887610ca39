//! Finds the new cells of one row, from the rows that its moves lead to.
//!
//! While the last layer is thin, its cells are carried over. Once it outnumbers the unseen cells,
//! those look for a neighbour in it instead. A set of columns is a bit for each.

use bitvec::prelude::Lsb0;
use bitvec::view::BitView;

pub(super) const WORD_BITS: usize = usize::BITS as usize;

/// One thread's buffers. A row is [begun](Self::begin), shown each [source](Self::add), and
/// [finished](Self::finish).
pub(super) struct Sweep {
    columns: usize,
    looks_back: bool,
    /// A byte for each column, because setting bits would make each store wait for the last.
    hit: Vec<u8>,
    /// The unseen columns that have found no neighbour yet.
    looking: Vec<u32>,
}

impl Sweep {
    /// The bytes that it holds for each column.
    pub const BYTES_PER_COLUMN: usize = size_of::<u8>() + size_of::<u32>();

    pub fn new(columns: usize) -> Self {
        let hit = vec![0; columns.next_multiple_of(WORD_BITS)];
        Self { columns, looks_back: false, hit, looking: Vec::with_capacity(columns) }
    }

    /// Starts on a row with so many `unseen` cells, whose `moves` lead to so many `neighbours`.
    pub fn begin(&mut self, seen: &[usize], unseen: usize, moves: usize, neighbours: usize) {
        // An unseen cell stops looking at its first success: on average, about half way.
        self.looks_back = unseen * moves / 2 < neighbours;
        if self.looks_back {
            self.looking.clear();
            for_each_one(seen.iter().map(|word| !word), |column| self.looking.push(column as u32));
            while self.looking.pop_if(|column| *column as usize >= self.columns).is_some() {}
        }
    }

    /// Whether a further source could add nothing.
    pub fn is_settled(&self) -> bool {
        self.looks_back && self.looking.is_empty()
    }

    /// Notes the neighbours of the cells in `source`. `forth` takes a column of our row to its
    /// neighbour's there, and `back` undoes that.
    pub fn add<T: Copy + Into<u32>>(&mut self, source: &[usize], forth: &[T], back: &[T]) {
        if !self.looks_back {
            let hit = &mut self.hit[..];
            return for_each_one(source.iter().copied(), |at| hit[back[at].into() as usize] = 1);
        }
        let looking = &mut self.looking[..];
        let mut left = 0;
        for index in 0..looking.len() {
            let column = looking[index];
            let image = forth[column as usize].into() as usize;
            // Written whether it is kept or not, since a branch would often be guessed wrongly.
            looking[left] = column;
            left += !source[image / WORD_BITS] >> (image % WORD_BITS) & 1;
        }
        self.looking.truncate(left);
    }

    /// Writes the row's new cells over `next`, and counts them.
    pub fn finish(&mut self, seen: &[usize], next: &mut [usize]) -> u32 {
        if self.looks_back {
            next.fill(0);
            let found = next.view_bits_mut::<Lsb0>();
            found[..self.columns].fill(true);
            self.looking.iter().for_each(|&column| found.set(column as usize, false));
        } else {
            for (word, hits) in next.iter_mut().zip(self.hit.chunks_exact(WORD_BITS)) {
                let bytes = hits.as_chunks().0.iter().map(|&eight| gather_low_bits(eight));
                *word = bytes.rev().fold(0, |word, byte| word << 8 | usize::from(byte));
            }
            self.hit.fill(0);
        }
        next.iter_mut().zip(seen).for_each(|(next, seen)| *next &= !seen);
        next.iter().map(|word| word.count_ones()).sum()
    }
}

/// Visits the set bits in order, several times as fast as `BitSlice::iter_ones`.
#[inline]
pub(super) fn for_each_one(words: impl Iterator<Item = usize>, mut visit: impl FnMut(usize)) {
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
