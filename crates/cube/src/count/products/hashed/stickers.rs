//! A position as the colours of its points, in blocks that each fit one vector.
//!
//! A move permutes each block, which is one look-up. A symmetry reads a block from some other, and
//! renames its colours, which is two.

use std::array::from_fn;
use std::collections::BTreeMap;

use crate::count::vector::{Bytes, LANES};
use crate::symmetry::{Symmetries, Symmetry};

/// How a symmetry makes one block of an image.
#[derive(Clone)]
pub(super) struct Reading {
    pub block: usize,
    pub places: Bytes,
    pub renaming: Bytes,
}

/// A colour is the place in its block of the first point that has it when solved. The lanes beyond a
/// block's points repeat its first, so two blocks are equal just if their points are.
pub(super) struct Stickers {
    /// The points of each block.
    pub blocks: Vec<Vec<usize>>,
    /// Where each block begins in a row.
    pub starts: Vec<usize>,
    /// For each point that is kept, its block and its place there.
    pub places: Vec<(usize, u8)>,
    pub solved: Vec<u8>,
    /// For each move, and then each block, the places that it reads.
    pub moves: Vec<Bytes>,
    /// For each symmetry, and then each block.
    pub readings: Vec<Reading>,
}

impl Stickers {
    /// With the moves `steps`. Nothing, if a piece can go to more points than a block has. Points
    /// whose colour never changes are left out, unless it `keeps_all`.
    pub fn new(symmetries: &Symmetries, steps: &[usize], keeps_all: bool) -> Option<Self> {
        let blocks = blocks(symmetries, keeps_all)?;
        let mut places = vec![(0, 0); symmetries.points.colours.len()];
        let (mut starts, mut length) = (vec![], 0);
        for (block, points) in blocks.iter().enumerate() {
            (0..).zip(points).for_each(|(place, &point)| places[point] = (block, place));
            starts.push(length);
            length += points.len();
        }
        let colour = |point: usize| places[symmetries.twin(point)].1;
        let lanes = |block: &[usize], byte: &dyn Fn(usize) -> u8| -> Bytes {
            Bytes(from_fn(|lane| byte(*block.get(lane).unwrap_or(&block[0]))))
        };
        let sources =
            |block: &[usize], from: &[u32]| lanes(block, &|point| places[from[point] as usize].1);
        let reading = |symmetry: &Symmetry, points: &[usize]| {
            let (block, _) = places[symmetry.sources[points[0]] as usize];
            let renaming =
                lanes(&blocks[block], &|home| colour(symmetry.recolouring[home] as usize));
            Reading { block, places: sources(points, &symmetry.sources), renaming }
        };
        let (mut moves, mut readings) = (vec![], vec![]);
        for &step in steps {
            moves.extend(blocks.iter().map(|block| sources(block, &symmetries.points.moves[step])));
        }
        for symmetry in &symmetries.all {
            readings.extend(blocks.iter().map(|block| reading(symmetry, block)));
        }
        let solved = blocks.iter().flatten().map(|&point| colour(point)).collect();
        Some(Self { blocks, starts, places, solved, moves, readings })
    }

    /// The length of a row.
    pub fn bytes(&self) -> usize {
        self.solved.len()
    }

    #[inline(always)]
    pub fn reading(&self, symmetry: usize, block: usize) -> &Reading {
        &self.readings[symmetry * self.blocks.len() + block]
    }
}

/// A *track* is the points to which moves can bring one of them. Symmetries may exchange tracks, and
/// must take a block to a block. So tracks that they exchange share one block, or each has its own.
fn blocks(symmetries: &Symmetries, keeps_all: bool) -> Option<Vec<Vec<usize>>> {
    let mut tracks: BTreeMap<usize, Vec<usize>> = BTreeMap::new();
    for point in 0..symmetries.points.colours.len() {
        tracks.entry(symmetries.track(point)).or_default().push(point);
    }
    tracks.retain(|&first, track| {
        keeps_all || track.iter().any(|&point| symmetries.twin(point) != first)
    });
    let mut families: BTreeMap<_, Vec<Vec<usize>>> = BTreeMap::new();
    for (first, track) in tracks {
        let images = symmetries.all.iter().map(|symmetry| symmetry.sources[first] as usize);
        families.entry(images.map(|image| symmetries.track(image)).min()).or_default().push(track);
    }
    let (mut shared, mut own): (Vec<Vec<usize>>, _) = (vec![], vec![]);
    for family in families.into_values() {
        let points = family.concat();
        if points.len() > LANES {
            own.extend(family);
        } else if let Some(block) =
            shared.iter_mut().find(|block| block.len() + points.len() <= LANES)
        {
            block.extend(points);
        } else {
            shared.push(points);
        }
    }
    own.extend(shared);
    (!own.is_empty() && own.iter().all(|block| block.len() <= LANES)).then_some(own)
}
