//! The rows that the words of some radius make, each once, in order, with its least word's ends.

use bytemuck::{Pod, Zeroable};
use cardinal_core::Stop;
use rayon::prelude::*;

use super::words::{ANY_MOVE, Ending, FULL_COST, MoveSet, Words, only};
use crate::count::pages::{Halt, Pages};
use crate::count::rows::{Code, Layout};
use crate::count::vector::PADDING;

/// A sort key is the start of a row, and then the number of the row.
const KEY_BYTES: usize = 12;
const NUMBER_BITS: u32 = 32;

/// Which factor of a product a ball is.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Role {
    /// Positions, with the moves that may not follow each.
    Heads,
    /// Transformations, with the moves that each can begin with.
    Tails,
}

impl Role {
    pub fn ending(self) -> Ending {
        if self == Self::Heads { Ending::Reaching } else { Ending::Within }
    }
}

pub(super) struct Ball {
    pub members: usize,
    /// The rows one after another, and then [`PADDING`].
    pub rows: Pages<u8>,
    pub ends: Pages<MoveSet>,
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Word {
    ends: MoveSet,
    cost: u64,
}

impl Ball {
    /// The bytes that are held for each word at the height of the building.
    pub fn peak_bytes(layout: &Layout) -> usize {
        Self::bytes(layout) + layout.slots() + size_of::<Word>() + size_of::<u128>()
    }

    /// The bytes that are kept for each member.
    pub fn bytes(layout: &Layout) -> usize {
        layout.slots() + size_of::<MoveSet>()
    }

    pub fn new(
        layout: &Layout,
        words: &Words,
        role: Role,
        radius: usize,
        stop: &Stop,
    ) -> Result<Self, Halt> {
        let slots = layout.slots();
        let code = if role == Role::Heads { &layout.positions } else { &layout.transformations };
        let starts =
            if role == Role::Heads { &layout.starts } else { std::slice::from_ref(&code.solved) };
        let word_count = words.counts(radius, role.ending())[radius] as usize;
        let count = word_count * starts.len();
        let mut lister = Lister {
            layout,
            code,
            starts,
            automaton: words,
            role,
            radius,
            rows: Pages::new(count * slots)?,
            words: Pages::new(word_count)?,
        };
        lister.list(stop)?;
        let Lister { rows, words, .. } = lister;
        let row = |key: u128| &rows[key as u32 as usize * slots..][..slots];
        let word = |key: u128| words[(key as u32 / starts.len() as u32) as usize];

        let mut keys = Pages::<u128>::new(count)?;
        keys.par_iter_mut().enumerate().for_each(|(number, key)| {
            let mut bytes = [0; 16];
            let length = slots.min(KEY_BYTES);
            bytes[..length].copy_from_slice(&row(number as u128)[..length]);
            *key = u128::from_be_bytes(bytes) | number as u128;
        });
        stop.check()?;
        // Words were listed as in a dictionary, so of equal rows the least word's comes first.
        keys.par_sort_unstable_by(|&one, &other| {
            let whole = |key| (row(key), word(key).cost, key);
            let by_start = (one >> NUMBER_BITS).cmp(&(other >> NUMBER_BITS));
            by_start.then_with(|| whole(one).cmp(&whole(other)))
        });
        stop.check()?;
        let mut members = 1;
        for place in 1..count {
            let last = keys[members - 1];
            let key = keys[place];
            if last >> NUMBER_BITS != key >> NUMBER_BITS || row(last) != row(key) {
                keys[members] = key;
                members += 1;
            }
        }

        let mut ball = Self {
            members,
            rows: Pages::new(members * slots + PADDING)?,
            ends: Pages::new(members)?,
        };
        let places = ball.rows.par_chunks_mut(slots).zip(&mut ball.ends[..]);
        places.zip(&keys[..members]).for_each(|((place, ends), &key)| {
            place.copy_from_slice(row(key));
            *ends = word(key).ends;
        });
        Ok(ball)
    }
}

/// Lists the words in the order of a dictionary, each with the row that it makes of each start.
struct Lister<'a> {
    layout: &'a Layout,
    code: &'a Code,
    starts: &'a [Vec<u8>],
    automaton: &'a Words,
    role: Role,
    radius: usize,
    rows: Pages<u8>,
    words: Pages<Word>,
}

/// A word that waits to be listed.
#[derive(Clone, Copy)]
struct Sprout {
    /// The number of the word that it extends, and the move that it adds.
    parent: Option<(usize, usize)>,
    state: usize,
    cost: usize,
    /// The moves that can be commuted to its front.
    front: MoveSet,
    /// The moves that commute with all of its own.
    passing: MoveSet,
}

impl Lister<'_> {
    fn list(&mut self, stop: &Stop) -> Result<(), Halt> {
        let slots = self.layout.slots();
        let bytes = slots * self.starts.len();
        self.rows[..bytes].copy_from_slice(&self.starts.concat());
        let mut open = vec![Sprout { parent: None, state: 0, cost: 0, front: 0, passing: !0 }];
        let mut number = 0;
        while let Some(word) = open.pop() {
            if let Some((parent, step)) = word.parent {
                let (listed, free) = self.rows.split_at_mut(number * bytes);
                let before = listed[parent * bytes..][..bytes].chunks_exact(slots);
                for (before, after) in before.zip(free.chunks_exact_mut(slots)) {
                    self.code.apply(&self.layout.moves[step], before, after);
                }
            }
            self.words[number] = Word { ends: self.ends(&word), cost: word.cost as u64 };
            if word.cost < self.radius {
                stop.check()?;
                // Backwards, since the last to be pushed is the first to be listed.
                let next = self.automaton.states[word.state].next.iter().rev();
                open.extend(
                    next.filter_map(|&(step, state)| self.extend(&word, number, step, state)),
                );
            }
            number += 1;
        }
        Ok(())
    }

    fn extend(&self, word: &Sprout, number: usize, step: usize, state: usize) -> Option<Sprout> {
        let cost = self.layout.moves[step].cost;
        self.role.ending().spend(self.radius - word.cost, cost)?;
        Some(Sprout {
            parent: Some((number, step)),
            state,
            cost: word.cost + cost,
            front: word.front | ANY_MOVE | (word.passing & only(step)),
            passing: word.passing & self.automaton.commuting[step],
        })
    }

    /// A least word is cut where it first reaches the heads' radius. So a shorter head is a whole
    /// word, and one that overshot leaves less for its tail.
    fn ends(&self, word: &Sprout) -> MoveSet {
        let barred = self.automaton.states[word.state].barred;
        match self.role {
            Role::Heads if word.cost < self.radius => ANY_MOVE,
            Role::Heads if word.cost > self.radius => barred | FULL_COST,
            Role::Heads => barred,
            Role::Tails if word.cost == self.radius => word.front | FULL_COST,
            Role::Tails => word.front,
        }
    }
}
