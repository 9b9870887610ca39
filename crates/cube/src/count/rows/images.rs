//! Decides whether a row is the *canonical representative* of its symmetry class, from a prefix.
//!
//! Each symmetry maps a row to an *image*. The representative is the least image, in the order of a
//! dictionary, and it alone is counted, for its whole class. Rows are built slot by slot, so the test
//! is made on prefixes, as in orderly generation: a prefix is dropped as soon as some image of it is
//! known to be less.
//!
//! Take four cups in a line, and the mirror image, which reverses the row and renames 1 to 4 and 2 to
//! 3. The image's first slot is read from the row's last.
//!
//! | row    | image  | the first slots say                    | so                                  |
//! | ------ | ------ | -------------------------------------- | ----------------------------------- |
//! | `2314` | `1423` | 1 is less than 2                       | the row is not counted              |
//! | `1423` | `2314` | 2 is greater than 1                    | it counts for both                  |
//! | `2143` | `2143` | they tie, so later slots are compared  | it is its own image, and counts once |
//!
//! Nearly every comparison ends at the first slot, so there are two steps.
//!
//! 1. [`Images::compare_firsts`] needs one look-up for each slot. A table has, for each slot and
//!    value, the least first value of all the images that take their first slot from there.
//! 2. [`Images::break_ties`] compares further only those images that tied. Where one needs a slot
//!    that is not yet known, it is kept as a [`Tie`], and taken up again with a longer prefix.
//!
//! The ties that are left of a whole row are its *stabilizer*, less the identity. By the
//! orbit-stabilizer theorem, they give the size of its class.
//!
//! A row's inverse is as far from solved as the row, so its images may count as images too. Elsewhere in
//! this file an *orbit* is a set of slots among which the moves carry pieces.

use std::cmp::Ordering;
use std::sync::OnceLock;

use rustc_hash::FxHashMap;

use super::layout::{Layout, row_slots};
use crate::symmetry::{Symmetries, Symmetry};

/// No value, since an orbit has at most 255.
const UNKNOWN: u8 = u8::MAX;

/// What the first slots of a row's images say of it: a bit for each slot of the row that makes one
/// tie, and [`SOME_LESS`] if one is less. The slots from [`LATE_SLOT`] on share a bit.
pub(in crate::count) type Firsts = u32;
pub(in crate::count) const SOME_LESS: Firsts = 1 << 31;
const LATE_SLOT: usize = 30;

/// How one slot of an image is read from a row.
#[derive(Clone, Copy)]
struct Reading {
    source: u32,
    /// Where the table begins that renames the source's value.
    renaming: u32,
}

/// An image that equals the row in its first `tied` slots.
#[derive(Clone, Copy)]
pub(in crate::count) struct Tie {
    image: u16,
    tied: u16,
}

/// One row's comparison with its images. It is kept from row to row only for its buffers.
#[derive(Default)]
pub(in crate::count) struct Comparison {
    pub ties: Vec<Tie>,
    /// The first orbits of the row's inverse, as far as some image has needed them.
    inverse: Vec<u8>,
}

impl Comparison {
    #[inline(always)]
    fn begin(&mut self) {
        self.ties.clear();
        self.inverse.clear();
    }
}

/// The images whose first slot is decided by one value in one slot, and is least among those.
#[derive(Clone, Default)]
struct LeastImages(Vec<u16>);

/// What a least position stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::count) struct Weight {
    pub positions: u16,
    /// Classes under the symmetries alone. Inversion joins up to two of them.
    pub classes: u16,
}

/// Images are numbered by their symmetry. If positions can be inverted, the same symmetries follow
/// once more, applied to the inverse. Image 0 is the row itself.
pub(in crate::count) struct Images {
    slots: usize,
    symmetries: usize,
    /// How many images are positions, and not only rotations of one.
    pub order: usize,
    pub inverts: bool,
    /// For each symmetry, those of its slots.
    readings: Vec<Reading>,
    renamings: Vec<u8>,
    /// For each slot and value, the least value that it gives to the first slot of some image.
    least_first: Vec<[u8; 256]>,
    least_images: Vec<Vec<LeastImages>>,
    /// For each first value of a row, the same as `least_first`, compared with that value.
    signs: Vec<OnceLock<Vec<[Firsts; 256]>>>,
    /// If positions are inverted: for each slot and value, the slot within the orbit and the value
    /// that it gives to the inverse.
    inverses: Vec<[(u8, u8); 256]>,
    /// For each slot, the first beyond its orbit.
    orbit_ends: Vec<usize>,
}

impl Images {
    pub fn new(layout: &Layout, symmetries: &Symmetries, inverts: bool) -> Self {
        let slots = layout.slots();
        let mut images = Self {
            slots,
            symmetries: symmetries.all.len(),
            order: symmetries.order << u8::from(inverts),
            inverts,
            readings: vec![],
            renamings: vec![],
            least_first: vec![],
            least_images: vec![],
            signs: vec![OnceLock::new(); layout.orbit(0).values.len()],
            inverses: (0..slots).filter(|_| inverts).map(|slot| inverses(layout, slot)).collect(),
            orbit_ends: (0..slots).map(|slot| layout.orbit(slot).slots.end).collect(),
        };
        images.tabulate_readings(layout, symmetries);
        images.tabulate_firsts(layout);
        images
    }

    fn tabulate_readings(&mut self, layout: &Layout, symmetries: &Symmetries) {
        let row_slots = row_slots(&layout.puzzle_slots);
        let values: Vec<FxHashMap<_, u8>> = layout
            .orbits
            .iter()
            .map(|orbit| orbit.values.iter().copied().zip(0..).collect())
            .collect();
        let mut known: FxHashMap<Vec<u8>, u32> = FxHashMap::default();
        let mut reading = |symmetry: &Symmetry, slot: usize| {
            let puzzle_slot = layout.puzzle_slots[slot];
            let source = row_slots[symmetries.source(symmetry, puzzle_slot)];
            // A value that the source can never have may be renamed to anything.
            let renamed = |&piece| {
                let image = symmetries.image(symmetry, puzzle_slot, piece);
                image.map_or(u8::MAX, |image| values[layout.orbit_of[slot]][&image])
            };
            let table = layout.orbit(source).values.iter().map(renamed).collect();
            let renaming = *known.entry(table).or_insert_with_key(|table| {
                self.renamings.extend(table);
                (self.renamings.len() - table.len()) as u32
            });
            Reading { source: source as u32, renaming }
        };
        for symmetry in &symmetries.all {
            self.readings.extend((0..self.slots).map(|slot| reading(symmetry, slot)));
        }
    }

    fn tabulate_firsts(&mut self, layout: &Layout) {
        // Each image, by the slot that its first slot is read from.
        let mut direct = vec![vec![]; self.slots];
        for symmetry in 0..self.symmetries {
            direct[self.readings[symmetry * self.slots].source as usize].push(symmetry);
        }
        for slot in 0..self.slots {
            let mut least_first = [u8::MAX; 256];
            let mut least_images = vec![];
            let values = layout.orbit(slot).values.len();
            for (value, least) in least_first[..values].iter_mut().enumerate() {
                let first = |symmetry: usize, value| {
                    self.rename(self.readings[symmetry * self.slots], value)
                };
                let others = direct[slot].iter().filter(|&&symmetry| symmetry > 0);
                let mut firsts: Vec<_> =
                    others.map(|&image| (first(image, value as u8), image)).collect();
                if self.inverts {
                    let (home, value) = self.inverses[slot][value];
                    let inverted =
                        direct[layout.orbit(slot).slots.start + usize::from(home)].iter();
                    firsts.extend(
                        inverted.map(|&image| (first(image, value), self.symmetries + image)),
                    );
                }
                *least = firsts.iter().map(|&(first, _)| first).min().unwrap_or(u8::MAX);
                firsts.retain(|&(first, _)| first == *least);
                least_images
                    .push(LeastImages(firsts.iter().map(|&(_, image)| image as u16).collect()));
            }
            self.least_first.push(least_first);
            self.least_images.push(least_images);
        }
        while self.least_first.pop_if(|least| *least == [u8::MAX; 256]).is_some() {}
    }

    /// No image begins with what lies in a later slot than these.
    pub fn leading_slots(&self) -> usize {
        self.least_first.len()
    }

    /// The most bytes of the tables that are built as they are needed.
    pub fn memory(&self) -> usize {
        self.signs.len() * self.leading_slots() * size_of::<[Firsts; 256]>()
    }

    fn firsts(&self, row: &[u8]) -> impl Iterator<Item = u8> {
        self.least_first.iter().zip(row).map(|(table, &value)| table[usize::from(value)])
    }

    /// For rows that begin with `first`, how the images begin that take their first slot from slot
    /// `from` or a later one.
    pub fn compare_firsts(&self, first: u8, from: usize) -> impl Fn(&[u8]) -> Firsts {
        let tables = self.signs[usize::from(first)].get_or_init(|| {
            let signs = |(slot, table): (usize, &[u8; 256])| {
                table.map(|least| match least.cmp(&first) {
                    Ordering::Less => SOME_LESS,
                    Ordering::Equal => 1 << slot.min(LATE_SLOT),
                    Ordering::Greater => 0,
                })
            };
            self.least_first.iter().enumerate().map(signs).collect()
        });
        let tables = tables.get(from..).unwrap_or(&[]);
        move |known| {
            let slots = tables.iter().zip(&known[from..]);
            slots.fold(0, |signs, (table, &value)| signs | table[usize::from(value)])
        }
    }

    /// Whether a row that begins with `known` can be least, given the `ties` of all but its last
    /// slot. If so, `comparison` is left with the ties of all of `known`.
    pub fn advance(&self, known: &[u8], ties: &[Tie], comparison: &mut Comparison) -> bool {
        let from = known.len() - 1;
        let signs = self.compare_firsts(known[0], from)(known);
        signs < SOME_LESS && self.break_ties(known, from, signs, ties, comparison)
    }

    /// Like [`Images::advance`] for the slots from `from` on, none of which makes an image begin with
    /// less. `tied_slots` are those that make one begin with the same.
    #[inline(always)]
    pub fn break_ties(
        &self,
        known: &[u8],
        from: usize,
        mut tied_slots: Firsts,
        ties: &[Tie],
        comparison: &mut Comparison,
    ) -> bool {
        comparison.begin();
        if !ties.iter().all(|&tie| self.is_not_less(known, tie, comparison)) {
            return false;
        }
        let mut none_is_less = |slot: usize| {
            let LeastImages(images) = &self.least_images[slot][usize::from(known[slot])];
            images.iter().all(|&image| self.is_not_less(known, Tie { image, tied: 1 }, comparison))
        };
        while tied_slots != 0 {
            let slot = tied_slots.trailing_zeros() as usize;
            if slot == LATE_SLOT {
                let mut late = self.firsts(known).enumerate().skip(from.max(LATE_SLOT));
                return late.all(|(slot, first)| first != known[0] || none_is_less(slot));
            }
            if !none_is_less(slot) {
                return false;
            }
            tied_slots &= tied_slots - 1;
        }
        true
    }

    /// Like [`Images::advance`] on a whole row, but by the definition: every image is compared.
    pub fn compare_all(&self, row: &[u8], comparison: &mut Comparison) -> bool {
        comparison.begin();
        (1..self.count()).all(|image| self.is_not_less(row, Tie { image, tied: 0 }, comparison))
    }

    /// Compares on from where `tie` ended. Gives false if the image is less. If it is still equal
    /// where the known slots run out, it joins the ties of `comparison`.
    #[inline(always)]
    fn is_not_less(&self, known: &[u8], tie: Tie, comparison: &mut Comparison) -> bool {
        let (readings, inverts) = self.readings_of(tie.image);
        let mut tied = usize::from(tie.tied);
        while let Some(&own) = known.get(tied)
            && let Some(theirs) = self.read(readings[tied], inverts, known, comparison)
        {
            if theirs != own {
                return theirs > own;
            }
            tied += 1;
        }
        comparison.ties.push(Tie { tied: tied as u16, ..tie });
        true
    }

    /// The weight of a least row, which the images in `equal` and no others leave as it is.
    #[inline]
    pub fn weight(&self, equal: &[Tie]) -> Weight {
        if equal.is_empty() {
            return Weight { positions: self.order as u16, classes: 1 + u16::from(self.inverts) };
        }
        let is_inverse_alike = equal.iter().any(|tie| usize::from(tie.image) >= self.symmetries);
        // Where nothing holds the puzzle, a row that some rotations leave as it is has fewer rotated
        // copies, and so its images are more positions.
        let is_rotation = |tie: &&Tie| {
            let image = usize::from(tie.image);
            image < self.symmetries && image.is_multiple_of(self.order >> u8::from(self.inverts))
        };
        let rotations = equal.iter().filter(is_rotation).count();
        Weight {
            positions: (self.order * (rotations + 1) / (equal.len() + 1)) as u16,
            classes: 1 + u16::from(self.inverts && !is_inverse_alike),
        }
    }

    /// Writes the least image of a whole row.
    pub fn least(&self, row: &[u8], least: &mut [u8], comparison: &mut Comparison) {
        comparison.begin();
        least.copy_from_slice(row);
        let first = self.firsts(row).fold(row[0], u8::min);
        for (slot, _) in self.firsts(row).enumerate().filter(|&(_, other)| other == first) {
            let LeastImages(images) = &self.least_images[slot][usize::from(row[slot])];
            for &image in images {
                let (readings, inverts) = self.readings_of(image);
                let mut is_less = false;
                for (place, &reading) in least.iter_mut().zip(readings) {
                    let value =
                        self.read(reading, inverts, row, comparison).expect("the row is whole");
                    is_less |= value < *place;
                    if !is_less && value > *place {
                        break;
                    }
                    *place = value;
                }
            }
        }
    }

    /// Shows `visit` each image of a whole row, or if they come in every rotation, each that begins
    /// as a least row does.
    pub fn for_each(&self, row: &[u8], mut visit: impl FnMut(&[u8])) {
        let are_rotated = usize::from(self.count()) > self.order;
        let mut comparison = Comparison::default();
        let mut image = vec![];
        for number in 0..self.count() {
            let (readings, inverts) = self.readings_of(number);
            let mut values = readings.iter().map(|&reading| {
                self.read(reading, inverts, row, &mut comparison).expect("the row is whole")
            });
            image.clear();
            image.extend(values.next());
            // Some rotation brings any value to the first slot. A held piece's is the least.
            if !are_rotated || image[0] == 0 {
                image.extend(values);
                visit(&image);
            }
        }
    }

    fn count(&self) -> u16 {
        (self.symmetries << u8::from(self.inverts)) as u16
    }

    /// How an image is read, and whether from the inverse.
    #[inline(always)]
    fn readings_of(&self, image: u16) -> (&[Reading], bool) {
        let inverts = usize::from(image) >= self.symmetries;
        let symmetry = usize::from(image) - usize::from(inverts) * self.symmetries;
        (&self.readings[symmetry * self.slots..][..self.slots], inverts)
    }

    /// One slot of an image, if the `known` start of the row decides it.
    #[inline(always)]
    fn read(
        &self,
        reading: Reading,
        inverts: bool,
        known: &[u8],
        comparison: &mut Comparison,
    ) -> Option<u8> {
        let source = reading.source as usize;
        if inverts && source >= comparison.inverse.len() {
            self.invert(known, source, &mut comparison.inverse);
        }
        let row = if inverts { &comparison.inverse } else { known };
        let value = row.get(source).filter(|&&value| value != UNKNOWN)?;
        Some(self.rename(reading, *value))
    }

    /// Extends the inverse by whole orbits, until it has `slot`. Most ties are broken in the first.
    fn invert(&self, known: &[u8], slot: usize, inverse: &mut Vec<u8>) {
        while inverse.len() <= slot {
            let start = inverse.len();
            let end = self.orbit_ends[start];
            let values = known.get(start..end.min(known.len())).unwrap_or(&[]);
            let mut orbit = [UNKNOWN; 256];
            for (&value, inverses) in values.iter().zip(&self.inverses[start..]) {
                let (home, value) = inverses[usize::from(value)];
                orbit[usize::from(home)] = value;
            }
            inverse.extend_from_slice(&orbit[..end - start]);
        }
    }

    #[inline]
    fn rename(&self, reading: Reading, value: u8) -> u8 {
        self.renamings[reading.renaming as usize + usize::from(value)]
    }
}

/// If piece P lies twisted in `slot`, then in the inverse P's home holds the piece whose home is
/// `slot`, twisted back.
fn inverses(layout: &Layout, slot: usize) -> [(u8, u8); 256] {
    let orbit = layout.orbit(slot);
    let solved = |slot, twist| layout.positions.twisted(slot, layout.positions.solved[slot], twist);
    let mut inverses = [(0, 0); 256];
    for home in orbit.slots.clone() {
        for twist in 0..orbit.width {
            let back = (orbit.width - twist) % orbit.width;
            inverses[usize::from(solved(home, twist))] =
                ((home - orbit.slots.start) as u8, solved(slot, back));
        }
    }
    inverses
}
