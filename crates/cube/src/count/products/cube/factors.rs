//! The two balls of one depth, and the runs of them whose products have a given corner state.
//!
//! A position's least word is a head of exactly the smaller radius and then a tail, unless it is
//! shorter than any such head. Tails are sorted by twist, so fixing the leading digits of the
//! product's twist leaves each head one contiguous run of them. If the two radii are equal, one
//! ball serves as both.

use std::ops::Range;
use std::sync::Mutex;

use cardinal_core::Stop;

use super::ball::{self, Member};
use super::classes::Class;
use super::corners::{self, PLACINGS, Placing, TWISTS, rank, unrank};
use super::generators::Generators;
use super::kernel::{Digits, Factor, Join, OVERRUN, Operands, Run};
use crate::count::pages::{self, Halt, Pages};
use crate::count::vector::prefetch;
use crate::cubie::Corners;

/// How many groups ahead a sweep asks for the index.
const LOOKAHEAD: usize = 8;
/// A head's mark is the twist of each piece, wherever it is, and above that the number of its join.
const TWIST_BITS: u32 = 12;

/// How a depth is split. It changes the speed and the memory, never a count.
#[derive(Clone, Copy, Debug)]
pub(super) struct Split {
    pub head: usize,
    pub tail: usize,
    /// How many leading digits of the twist one sweep over the heads fixes.
    pub digits: u32,
}

impl Split {
    /// The most bytes that building and holding the factors takes.
    pub fn memory(self, generators: &Generators) -> f64 {
        /// What a group takes beside its index, and what huge pages round the tables up by.
        const GROUP_BYTES: f64 = 100.0;
        const ROUNDING_BYTES: f64 = (8 << 20) as f64;
        let heads = generators.words(self.head);
        let own_heads = if self.head == self.tail { 0.0 } else { heads };
        let factors = (generators.words(self.tail) + own_heads) * size_of::<Factor>() as f64;
        let marks = heads * size_of::<u16>() as f64;
        let index = size_of::<u32>() as f64 * 3_f64.powi(self.digits as i32);
        let groups = PLACINGS as f64 * (index + GROUP_BYTES);
        factors + marks + groups + ROUNDING_BYTES + ball::working_memory(generators, self.tail)
    }
}

/// A ball, with its groups in the order in which they were made.
struct Packed {
    factors: Pages<Factor>,
    /// One for each factor, if they are heads.
    marks: Pages<u16>,
    /// For each group, where the factors with each prefix of the twist begin, and where the last ends.
    starts: Pages<u32>,
    prefixes: usize,
}

/// The tables of one depth.
pub struct Factors {
    tails: Packed,
    /// Nothing, if they are the tails.
    heads: Option<Packed>,
    /// Each group that has heads, with the inverse of its permutation.
    groups: Vec<(Placing, Range<u32>)>,
    joins: Vec<Join>,
    digits: Vec<Digits>,
}

impl Factors {
    pub(super) fn build(generators: &Generators, split: Split, stop: &Stop) -> Result<Self, Halt> {
        pages::probe(split.memory(generators) as u64)?;
        let packer = Packer::new(generators, stop);
        let is_shared = split.head == split.tail;
        let tails = packer.pack(split.tail, 3_usize.pow(split.digits), is_shared)?;
        let heads = (!is_shared).then(|| packer.pack(split.head, 1, true)).transpose()?;
        let Packed { starts, prefixes, .. } = heads.as_ref().unwrap_or(&tails);
        let groups = (starts.chunks(prefixes + 1).enumerate())
            .filter(|(_, starts)| starts[0] < starts[*prefixes])
            .map(|(group, starts)| (inverse(group), starts[0]..starts[*prefixes]))
            .collect();
        Ok(Self { tails, heads, groups, joins: packer.joins, digits: packer.digits })
    }

    fn heads(&self) -> &Packed {
        self.heads.as_ref().unwrap_or(&self.tails)
    }

    pub(super) fn operands(&self) -> Operands<'_> {
        let Self { tails, digits, joins, .. } = self;
        Operands { heads: &self.heads().factors, tails: &tails.factors, digits, joins }
    }

    /// How many twists share a prefix.
    pub(super) fn sweep_width(&self) -> usize {
        TWISTS / self.tails.prefixes
    }

    /// For each group of heads, the group of tails that completes it to the permutation of `class`.
    pub(super) fn partners(&self, class: &Class) -> Vec<u16> {
        let partner =
            |inverse: &Placing| rank(class.placing.map(|piece| inverse[usize::from(piece)]));
        self.groups.iter().map(|(inverse, _)| partner(inverse) as u16).collect()
    }

    /// Shows `visit` each head's run, which may be empty, of products that are in `class` and share
    /// the prefix of `twist`. With it goes the share of the heads that has been seen.
    #[inline(always)]
    pub(super) fn sweep<E>(
        &self,
        class: &Class,
        partners: &[u16],
        twist: u16,
        mut visit: impl FnMut(Run, f32) -> Result<(), E>,
    ) -> Result<(), E> {
        let by_slot = &class.twists().by_slot;
        let wanted = self.prefixes_towards(twist);
        let index = &self.tails.starts[..];
        let row = self.tails.prefixes + 1;
        let marks = &self.heads().marks[..];
        let operands = self.operands();
        let share = 1.0 / partners.len() as f32;
        for (seen, ((_, heads), &partner)) in self.groups.iter().zip(partners).enumerate() {
            let ahead = partners.get(seen + LOOKAHEAD).map_or(0, |&partner| usize::from(partner));
            prefetch(&index[ahead * row]);
            prefetch(&index[ahead * row + row - 1]);
            let starts = &index[usize::from(partner) * row..];
            prefetch(operands.heads.as_ptr().wrapping_add(heads.start as usize));
            // With no prefix, all the heads of a group have the same run.
            let is_one_run = self.tails.prefixes == 1;
            if is_one_run {
                Self::prefetch_tails::<12>(
                    operands.tails.as_ptr(),
                    starts[0],
                    starts[1] - starts[0],
                );
            }
            for head in heads.clone() {
                let mark = marks[head as usize];
                let twist = by_slot[usize::from(mark % (1 << TWIST_BITS))];
                let prefix = usize::from(wanted[usize::from(twist)]);
                let first_tail = starts[prefix];
                let length = starts[prefix + 1] - first_tail;
                if !is_one_run {
                    Self::prefetch_tails::<8>(operands.tails.as_ptr(), first_tail, length);
                }
                let run = Run { head, first_tail, length, twist, join: mark >> TWIST_BITS };
                visit(run, (seen + 1) as f32 * share)?;
            }
        }
        Ok(())
    }

    /// Asks for so many cache lines of the tails from `first` on, but not for more than `length` tails.
    #[inline(always)]
    fn prefetch_tails<const LINES: u32>(tails: *const Factor, first: u32, length: u32) {
        const TAILS_PER_LINE: u32 = 4;
        // A fixed number of hints, because a loop of varying length costs more than spare ones.
        for line in 0..LINES {
            prefetch(tails.wrapping_add((first + length.min(line * TAILS_PER_LINE)) as usize));
        }
    }

    /// For each twist of a head, the prefix that a tail needs to give the prefix of `twist`.
    fn prefixes_towards(&self, twist: u16) -> [u16; TWISTS] {
        let target = corners::orientations(twist);
        let width = self.sweep_width();
        let mut wanted = [0; TWISTS];
        for (start, wanted) in (0..).step_by(width).zip(wanted.chunks_mut(width)) {
            let head = corners::orientations(start);
            let difference =
                corners::twist(std::array::from_fn(|slot| (3 + target[slot] - head[slot]) % 3));
            wanted.fill(difference / width as u16);
        }
        wanted
    }
}

fn inverse(group: usize) -> Placing {
    Corners { pieces: unrank(group), ..Corners::solved() }.inverse().pieces
}

/// Makes balls into factors.
struct Packer<'a> {
    generators: &'a Generators,
    stop: &'a Stop,
    digits: Vec<Digits>,
    /// The first is for a head that is too short to have a tail, and the second for the empty head.
    joins: Vec<Join>,
    /// For each move, the join of a head that ends with it.
    joins_after: Vec<usize>,
}

impl<'a> Packer<'a> {
    fn new(generators: &'a Generators, stop: &'a Stop) -> Self {
        let mut joins = vec![Join::new(|first| first.is_none()), Join::new(|_| true)];
        let mut joins_after = vec![];
        for next in &generators.followers {
            let follows = |face| next.iter().any(|&step| generators.moves[step].face == face);
            let join = Join::new(|first| first.is_none_or(follows));
            if !joins.contains(&join) {
                joins.push(join);
            }
            joins_after.extend(joins.iter().position(|&other| other == join));
        }
        assert!(joins.len() <= 1 << (u16::BITS - TWIST_BITS), "a face has at most two joins");
        let digits = (0..TWISTS as u16).map(Digits::of).collect();
        Self { generators, stop, digits, joins, joins_after }
    }

    fn pack(&self, radius: usize, prefixes: usize, are_heads: bool) -> Result<Packed, Halt> {
        let words = self.generators.words(radius) as usize;
        let mut factors = Pages::new(words + OVERRUN)?;
        let mut marks = Pages::new(if are_heads { words } else { 1 })?;
        let mut starts = Pages::<u32>::new(PLACINGS * (prefixes + 1))?;
        let rows: Vec<_> = starts.chunks_mut(prefixes + 1).map(Mutex::new).collect();
        let unused = Mutex::new((0, &mut factors[..], &mut marks[..]));
        ball::by_group(self.generators, radius, self.stop, &|group, members| {
            if members.is_empty() {
                return;
            }
            const ROOM: &str = "each member has a word";
            let (first, factors, marks) = {
                let (used, factors, marks) = &mut *unused.lock().expect("no group panicked");
                let factors = factors.split_off_mut(..members.len()).expect(ROOM);
                let marks = are_heads.then(|| marks.split_off_mut(..members.len()).expect(ROOM));
                (std::mem::replace(used, *used + members.len()), factors, marks)
            };
            for (factor, member) in factors.iter_mut().zip(members) {
                let face = member.word.first().map(|step| self.generators.moves[step].face);
                *factor = Factor::new(member.edges, self.digits[usize::from(member.twist)], face);
            }
            if let Some(marks) = marks {
                let inverse = inverse(group);
                marks
                    .iter_mut()
                    .zip(members)
                    .for_each(|(mark, head)| *mark = self.mark(head, inverse, radius));
            }
            let mut row = rows[group].lock().expect("no group panicked");
            for (prefix, start) in row.iter_mut().enumerate() {
                let before =
                    |member: &Member| usize::from(member.twist) * prefixes < prefix * TWISTS;
                *start = (first + members.partition_point(before)) as u32;
            }
        })?;
        Ok(Packed { factors, marks, starts, prefixes })
    }

    fn mark(&self, head: &Member, inverse: Placing, radius: usize) -> u16 {
        let by_slot = corners::orientations(head.twist);
        let by_piece = corners::twist(inverse.map(|slot| by_slot[usize::from(slot)]));
        let join = match head.word.last() {
            _ if head.word.length() < radius => 0,
            None => 1,
            Some(last) => self.joins_after[last],
        };
        (join as u16) << TWIST_BITS | by_piece
    }
}
