//! The positions within a few moves, grouped by corner permutation.
//!
//! A move carries a whole group into one other, so each group of a larger ball is made from a few
//! groups of the smaller one, in cache and on any thread.

use std::array::from_fn;

use cardinal_core::{Stop, Stopped};
use rayon::prelude::*;

use super::corners::{self, PLACINGS, rank, unrank};
use super::generators::Generators;
use crate::cubie::{Corners, Cube};

/// A position, less its corner permutation, with its least word. Sorts by twist first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Member {
    pub twist: u16,
    /// The piece in each slot, plus 16 if it is flipped.
    pub edges: [u8; 12],
    pub word: Word,
}

/// Moves as digits from 1, so that the order of numbers is the order of words.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Word(u64);

impl Word {
    const DIGIT_BITS: u32 = 5;
    pub const LONGEST: usize = (u64::BITS / Self::DIGIT_BITS) as usize;

    pub fn length(self) -> usize {
        (u64::BITS - self.0.leading_zeros()).div_ceil(Self::DIGIT_BITS) as usize
    }

    pub fn first(self) -> Option<usize> {
        Self(self.0 >> (Self::DIGIT_BITS as usize * self.length().saturating_sub(1))).last()
    }

    pub fn last(self) -> Option<usize> {
        (self.0 as usize % (1 << Self::DIGIT_BITS)).checked_sub(1)
    }

    fn then(self, step: usize) -> Self {
        Self(self.0 << Self::DIGIT_BITS | (step as u64 + 1))
    }
}

/// Shows `keep` the rank and the sorted members of each group of the ball, and collects its answers.
pub(super) fn by_group<T: Send>(
    generators: &Generators,
    radius: usize,
    stop: &Stop,
    keep: &(dyn Fn(usize, &[Member]) -> T + Sync),
) -> Result<Vec<T>, Stopped> {
    let Some(inner_radius) = radius.checked_sub(1) else {
        let solved = [Member { twist: 0, edges: from_fn(|slot| slot as u8), word: Word(0) }];
        return Ok((0..PLACINGS)
            .map(|group| keep(group, if group == 0 { &solved } else { &[] }))
            .collect());
    };
    let inner = by_group(generators, inner_radius, stop, &|_, members| members.to_vec())?;
    let steps: Vec<Step> =
        (0..generators.moves.len()).map(|step| Step::new(generators, step)).collect();
    let mut sources = vec![vec![]; PLACINGS];
    for (source, members) in inner.iter().enumerate().filter(|(_, members)| !members.is_empty()) {
        let placing = unrank(source);
        for step in &steps {
            let group = rank(step.effect.corners.pieces.map(|slot| placing[usize::from(slot)]));
            sources[group].push((step, members));
        }
    }
    let grow = |members: &mut Vec<Member>, group: usize| {
        stop.check()?;
        members.clear();
        members.extend(&inner[group]);
        for (step, source) in &sources[group] {
            let outermost = source.iter().filter(|member| member.word.length() == inner_radius);
            members.extend(outermost.filter_map(|member| step.after(member)));
        }
        members.sort_unstable();
        members.dedup_by_key(|member| (member.twist, member.edges));
        Ok(keep(group, members))
    };
    (0..PLACINGS).into_par_iter().map_init(Vec::new, grow).collect()
}

/// The most bytes that [`by_group`] holds, beside what it collects.
pub(super) fn working_memory(generators: &Generators, radius: usize) -> f64 {
    let inner = generators.words(radius.saturating_sub(1));
    /// The headers of a group's lists, the sources that a group with members gives to others, and
    /// room for the ball before the inner one.
    const GROUP_BYTES: f64 = 100.0;
    const SOURCE_BYTES: f64 = 512.0;
    const SLACK: f64 = 1.2;
    let lists = PLACINGS as f64 * GROUP_BYTES + inner.min(PLACINGS as f64) * SOURCE_BYTES;
    lists + inner * SLACK * size_of::<Member>() as f64
}

/// One move, ready to be made on many members.
struct Step {
    number: usize,
    effect: Cube,
    twists: Vec<u16>,
    /// Bit m is set if this move may follow move m.
    follows: u32,
}

impl Step {
    fn new(generators: &Generators, number: usize) -> Self {
        let effect = generators.effects[number];
        let turned = |twist| {
            let before =
                Corners { orientations: corners::orientations(twist), ..Corners::solved() };
            corners::twist((before * effect.corners).orientations)
        };
        let before =
            generators.followers.iter().enumerate().filter(|(_, next)| next.contains(&number));
        let follows = before.map(|(step, _)| 1 << step).sum();
        Self { number, effect, twists: (0..corners::TWISTS as u16).map(turned).collect(), follows }
    }

    fn after(&self, member: &Member) -> Option<Member> {
        let edges = &self.effect.edges;
        let edge = |slot: usize| {
            member.edges[usize::from(edges.pieces[slot])] ^ edges.orientations[slot] << 4
        };
        member.word.last().is_none_or(|last| self.follows >> last & 1 == 1).then(|| Member {
            twist: self.twists[usize::from(member.twist)],
            edges: from_fn(edge),
            word: member.word.then(self.number),
        })
    }
}
