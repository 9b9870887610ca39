//! Narrows a position's images down to a few, by the colours that they show at some watched points.
//!
//! Each lane of a vector serves one symmetry, so no image is made. At each point the colours are tried
//! in a fixed order, and the images that show the first to be found are kept.

use std::collections::BTreeSet;

use super::stickers::Stickers;
use crate::count::vector::{Bytes, LANES};
use crate::symmetry::Symmetries;

/// The length of the random walk that shows how common each colour is.
const WALK: usize = 6;
/// The colour that is tried first is shown by about so many images.
const FEW_IMAGES: f64 = 1.5;
const NO_COLOUR: u8 = LANES as u8;

/// Up to 64 symmetries, whose images read the watched points from one block.
struct Squad {
    symmetries: Vec<u16>,
    block: usize,
}

struct Watched {
    /// For each squad, the places that its images read the point from.
    places: Vec<Bytes>,
    /// For each colour in turn, and then each squad: the colours that are renamed as it.
    wanted: Vec<Bytes>,
}

pub(super) struct Watch {
    squads: Vec<Squad>,
    points: Vec<Watched>,
}

/// What one squad's images show at a point, and a bit for each that is still kept.
#[derive(Clone, Copy)]
pub(super) struct Sighting(Bytes, u64);

impl Watch {
    /// One that goes `backwards` watches other points, and so keeps other images.
    pub fn new(symmetries: &Symmetries, stickers: &Stickers, backwards: bool) -> Self {
        let first = most_telling_point(symmetries, stickers);
        let (block, _) = stickers.places[first];
        let source = |symmetry: &u16| stickers.reading(usize::from(*symmetry), block).block;
        let mut all = Vec::from_iter(0..symmetries.order as u16);
        all.sort_by_key(source);
        let alike = all.chunk_by(|one, other| source(one) == source(other));
        let squads = alike.flat_map(|alike| alike.chunks(LANES));
        let squads =
            squads.map(|squad| Squad { symmetries: squad.to_vec(), block: source(&squad[0]) });
        let mut watch = Self { squads: squads.collect(), points: vec![] };

        let mut points = stickers.blocks[block].clone();
        points.retain(|&point| symmetries.track(point) == first);
        points.dedup_by_key(|point| symmetries.points.locate(*point).0);
        if backwards {
            points.reverse();
        }
        let mut left = symmetries.order as f64;
        for point in points {
            if left <= 2.0 * FEW_IMAGES {
                break;
            }
            let mut homes = colours_in_order(symmetries, point, left);
            left /= homes.len() as f64;
            if watch.points.is_empty() {
                keep_one_of_each_kind(symmetries, point, &mut homes);
            }
            watch.add(symmetries, stickers, point, &homes);
        }
        watch
    }

    /// Watches `point` for the colours of `homes`.
    fn add(&mut self, symmetries: &Symmetries, stickers: &Stickers, point: usize, homes: &[usize]) {
        let lanes = |squad: &Squad, point: usize, byte: &dyn Fn(usize) -> u8, rest: u8| {
            let mut lanes = [rest; LANES];
            for (lane, &symmetry) in lanes.iter_mut().zip(&squad.symmetries) {
                *lane = byte(symmetries.all[usize::from(symmetry)].sources[point] as usize);
            }
            Bytes(lanes)
        };
        let place = |point: usize| stickers.places[point].1;
        let colour = |home: usize| place(symmetries.twin(home));
        let places = self.squads.iter().map(|squad| lanes(squad, point, &place, 0)).collect();
        let mut wanted = vec![];
        for &home in homes {
            wanted.extend(self.squads.iter().map(|squad| lanes(squad, home, &colour, NO_COLOUR)));
        }
        self.points.push(Watched { places, wanted });
    }

    pub fn sightings(&self) -> Vec<Sighting> {
        vec![Sighting(Bytes([0; LANES]), 0); self.squads.len()]
    }

    /// Lists in `rivals` the symmetries whose images of `blocks` are kept, and counts them.
    #[inline(always)]
    pub fn rivals(
        &self,
        blocks: &[Bytes],
        sightings: &mut [Sighting],
        rivals: &mut [u16],
        look_up: impl Fn(&Bytes, &Bytes) -> Bytes,
        equal: impl Fn(&Bytes, &Bytes) -> u64,
    ) -> usize {
        // The same code, but with one or two squads it keeps them in registers.
        let unseen = Sighting(Bytes([0; LANES]), 0);
        match sightings.len() {
            1 => self.narrow(blocks, &mut [unseen], rivals, look_up, equal),
            2 => self.narrow(blocks, &mut [unseen; 2], rivals, look_up, equal),
            _ => self.narrow(blocks, sightings, rivals, look_up, equal),
        }
    }

    #[inline(always)]
    fn narrow(
        &self,
        blocks: &[Bytes],
        sightings: &mut [Sighting],
        rivals: &mut [u16],
        look_up: impl Fn(&Bytes, &Bytes) -> Bytes,
        equal: impl Fn(&Bytes, &Bytes) -> u64,
    ) -> usize {
        let squads = &self.squads[..sightings.len()];
        for (Sighting(_, kept), squad) in sightings.iter_mut().zip(squads) {
            *kept = u64::MAX >> (LANES - squad.symmetries.len());
        }
        for point in &self.points {
            let places = &point.places[..squads.len()];
            for ((Sighting(shown, _), squad), places) in
                sightings.iter_mut().zip(squads).zip(places)
            {
                *shown = look_up(&blocks[squad.block], places);
            }
            let showing = |Sighting(shown, kept): &Sighting, wanted| kept & equal(shown, wanted);
            for wanted in point.wanted.chunks_exact(squads.len()) {
                let pairs = sightings.iter().zip(wanted);
                if pairs.fold(0, |any, (sighting, wanted)| any | showing(sighting, wanted)) != 0 {
                    for (sighting, wanted) in sightings.iter_mut().zip(wanted) {
                        sighting.1 = showing(sighting, wanted);
                    }
                    break;
                }
            }
        }
        let mut count = 0;
        for (&Sighting(_, mut kept), squad) in sightings.iter().zip(squads) {
            while kept != 0 {
                rivals[count] = squad.symmetries[kept.trailing_zeros() as usize];
                count += 1;
                kept &= kept - 1;
            }
        }
        count
    }
}

/// The point whose images and colours are the most, so that the fewest symmetries tie there.
fn most_telling_point(symmetries: &Symmetries, stickers: &Stickers) -> usize {
    let points = stickers.blocks.iter().flatten().copied();
    let homes: Vec<_> = points.filter(|&point| symmetries.twin(point) == point).collect();
    let choices = |&point: &usize| {
        let fixers = symmetries.all.iter().filter(|it| it.sources[point] as usize == point).count();
        let colours = homes.iter().filter(|&&home| symmetries.track(home) == point).count();
        symmetries.order / fixers * colours
    };
    let firsts = homes.iter().copied().filter(|&home| symmetries.track(home) == home);
    firsts.max_by_key(choices).expect("there is a block")
}

/// The colours that `point` can show, each as its first home. A common one would keep many of so many
/// `images`, and a rare one is seldom found. So the rare come first, from the least rare.
fn colours_in_order(symmetries: &Symmetries, point: usize, images: f64) -> Vec<usize> {
    let (points, moves) = (symmetries.points.colours.len(), &symmetries.points.moves);
    let mut chances = vec![0.0; points];
    chances[point] = images;
    for _ in 0..WALK {
        let mut later = vec![0.0; points];
        for (at, &chance) in chances.iter().enumerate().filter(|&(_, &chance)| chance > 0.0) {
            moves.iter().for_each(|step| later[step[at] as usize] += chance / moves.len() as f64);
        }
        chances = later;
    }
    let mut showing = vec![0.0_f64; points];
    (0..points).for_each(|at| showing[symmetries.twin(at)] += chances[at]);
    let is_home =
        |&at: &usize| symmetries.twin(at) == at && symmetries.track(at) == symmetries.track(point);
    let mut homes: Vec<_> = (0..points).filter(is_home).collect();
    homes.sort_by(|&one, &other| showing[one].total_cmp(&showing[other]));
    let rare = homes.partition_point(|&home| showing[home] <= FEW_IMAGES);
    homes[..rare].reverse();
    homes
}

/// Of colours that are exchanged by symmetries which fix `point`, some image shows all or none there.
fn keep_one_of_each_kind(symmetries: &Symmetries, point: usize, homes: &mut Vec<usize>) {
    let fixers: Vec<_> =
        symmetries.all.iter().filter(|it| it.sources[point] as usize == point).collect();
    let mut covered = BTreeSet::new();
    homes.retain(|&home| {
        let is_new = !covered.contains(&home);
        covered.extend(fixers.iter().map(|fixer| symmetries.twin(fixer.sources[home] as usize)));
        is_new
    });
}
