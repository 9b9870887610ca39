//! Makes moves, and finds the representative of each result's symmetry class.
//!
//! That is the least, block by block, of the few images that the [`Watch`] keeps.

use super::shortcuts::Ends;
use super::stickers::Stickers;
use super::watch::{Sighting, Watch};
use crate::count::vector::{Bytes, LANES, Routine};

/// A move on a position.
#[derive(Clone, Copy, Default)]
pub(super) struct Child<'a> {
    /// The position's row, and at least a block of bytes after it.
    pub parent: &'a [u8],
    pub step: u8,
    /// The position's number among the members, and its last moves.
    pub number: usize,
    pub ends: Ends,
    /// These are found: a symmetry that gives the representative, and how many do.
    pub symmetry: u16,
    pub stabilizer: u16,
}

/// One worker's buffers.
pub(super) struct Scratch {
    blocks: Vec<Bytes>,
    sightings: Vec<Sighting>,
    rivals: Vec<u16>,
}

impl Scratch {
    pub fn new(stickers: &Stickers, watch: &Watch) -> Self {
        let blocks = stickers.blocks.len();
        Self {
            blocks: vec![Bytes([0; LANES]); blocks],
            sightings: watch.sightings(),
            rivals: vec![0; stickers.readings.len() / blocks],
        }
    }
}

/// Writes the representative of each child to `rows`, which have a block to spare.
pub(super) struct Least<'a, 'b> {
    pub stickers: &'a Stickers,
    pub watch: &'a Watch,
    pub scratch: &'a mut Scratch,
    pub children: &'a mut [Child<'b>],
    pub rows: &'a mut [u8],
}

impl Routine for Least<'_, '_> {
    #[inline(always)]
    fn run(
        self,
        look_up: impl Fn(&Bytes, &Bytes) -> Bytes,
        equal: impl Fn(&Bytes, &Bytes) -> u64,
        less: impl Fn(&Bytes, &Bytes) -> u64,
    ) {
        const PADDED: &str = "rows are padded";
        let Self {
            stickers,
            watch,
            scratch: Scratch { blocks, sightings, rivals },
            children,
            rows,
        } = self;
        let (blocks, rivals) = (&mut blocks[..], &mut rivals[..]);
        for (number, child) in children.iter_mut().enumerate() {
            let moves = &stickers.moves[usize::from(child.step) * blocks.len()..];
            for ((block, &start), places) in blocks.iter_mut().zip(&stickers.starts).zip(moves) {
                *block =
                    look_up(&Bytes(*child.parent[start..].first_chunk().expect(PADDED)), places);
            }
            let mut left = watch.rivals(blocks, sightings, rivals, &look_up, &equal);

            let row = &mut rows[number * stickers.bytes()..];
            for (block, &start) in stickers.starts.iter().enumerate() {
                let image = |symmetry: u16| {
                    let reading = stickers.reading(symmetry.into(), block);
                    look_up(&reading.renaming, &look_up(&blocks[reading.block], &reading.places))
                };
                let mut least = image(rivals[0]);
                let mut kept = 1;
                for place in 1..left {
                    let other = image(rivals[place]);
                    // As numbers, the two masks are ordered by the last lane that differs.
                    let (under, over) = (less(&other, &least), less(&least, &other));
                    if under > over {
                        (least, kept) = (other, 0);
                    }
                    rivals[kept] = rivals[place];
                    kept += usize::from(under >= over);
                }
                left = kept;
                // It may write past the block, since later blocks and rows are written later.
                *row[start..].first_chunk_mut().expect(PADDED) = least.0;
            }
            (child.symmetry, child.stabilizer) = (rivals[0], left as u16);
        }
    }
}
