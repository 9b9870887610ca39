//! Partitions the products of one unit by prefix, until each part fits the cache.
//!
//! This is a most-significant-digit radix sort of rows that are never written out. A *class* is the
//! products with one prefix. Products of different classes differ, so duplicates are removed within
//! each class alone, by the [`Sieve`].
//!
//! A class is held as a list of *runs*. A run is one head with one node of the trie of tails, and
//! stands for that head times every tail under the node. A tail says where each slot takes its piece
//! from. With the head `2134` and the tails `1234`, `1243`, `1324` and `2134`:
//!
//! | prefix | run                                  | why                                             |
//! | ------ | ------------------------------------ | ----------------------------------------------- |
//! | none   | `2134` × all four                    | the root of the trie                            |
//! | `2`    | `2134` × {`1234`, `1243`, `1324`}    | they read slot 1 first, where the head has 2    |
//! | `1`    | `2134` × {`2134`}                    | it reads slot 2 first, where the head has 1     |
//! | `21`   | `2134` × {`1234`, `1243`}            | they go on to read slot 2                       |
//!
//! So one step down ([`Descent::split`]) has three parts:
//!
//! 1. Keep the next values that lie within the unit, and with which the row can still be the
//!    canonical representative of its symmetry class. The products of the others are never made.
//! 2. Replace each run by those of its node's children, each with the value that the head gives it
//!    ([`Descent::deal`]).
//! 3. Group those by value, with a counting sort ([`Descent::sort_dealt`]). Each group is a class.

use bytemuck::{Pod, Zeroable};
use cardinal_core::{Stop, Stopped, Tally};
use memchr::memchr_iter;

use super::cuts::Span;
use super::factors::{Factors, Node, Run};
use super::sieve::{Scale, Setting, Sieve};
use crate::count::pages::{Halt, Pages};
use crate::count::products::tally::Found;
use crate::count::rows::{Comparison, Images, Layout, Tie};

/// The least that a worker can do with, and the most that it can use.
pub(super) const LEAST_MEMORY: u64 = 12 << 20;
const MOST_MEMORY: u64 = 512 << 20;
/// The most pairs of a class that is sifted whole, which keeps its hash table in the cache.
const CLASS_PAIRS: u64 = 1 << 15;
/// The same while one more slot would let symmetry drop more products unmade.
const OPEN_CLASS_PAIRS: u64 = 1 << 13;
/// How many runs ahead a node is asked for. What the node points to is asked for half as far ahead.
const LOOKAHEAD: usize = 16;
/// Looking for the branch of one value takes about as long as going through so many.
const BRANCHES_PER_SEARCH: usize = 10;
const MOST_BRANCHES: usize = 256;
/// Runs between two looks at the stop flag.
const STRETCH: usize = 1 << 12;

/// A run on its way to the class of its next value.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Dealt {
    run: Run,
    value: u32,
    tails: u32,
}

/// One worker's memory.
pub(in crate::count) struct Workspace {
    /// The lists of the classes on the way down, as a stack.
    lists: Pages<Run>,
    dealt: Pages<Dealt>,
    sieve: Sieve,
}

impl Workspace {
    pub(super) fn new(layout: &Layout, memory: u64) -> Result<Self, Halt> {
        /// Each of the four tables may be rounded up to a huge page.
        const ROUNDING_BYTES: u64 = 8 << 20;
        let memory = (memory.clamp(LEAST_MEMORY, MOST_MEMORY) - ROUNDING_BYTES) as usize;
        let class_pairs = CLASS_PAIRS as usize;
        let spare = memory - class_pairs * Sieve::BYTES_PER_PAIR;
        Self::with_room(layout, class_pairs, spare / (size_of::<Dealt>() + 2 * size_of::<Run>()))
    }

    /// With room to sift `class_pairs`, which is a power of two, and to deal `runs` at once.
    pub(super) fn with_room(
        layout: &Layout,
        class_pairs: usize,
        runs: usize,
    ) -> Result<Self, Halt> {
        let sieve = Sieve::new(layout.slots(), class_pairs)?;
        Ok(Self { lists: Pages::new(2 * runs)?, dealt: Pages::new(runs + MOST_BRANCHES)?, sieve })
    }
}

/// What stays the same through a unit.
#[derive(Clone, Copy)]
pub(super) struct Task<'a> {
    pub layout: &'a Layout,
    pub images: &'a Images,
    pub factors: &'a Factors,
    pub stop: &'a Stop,
    /// In an audit, how many pairs may be made of classes that symmetry would rule out.
    pub audit_pairs: Option<u64>,
}

impl Task<'_> {
    pub fn count(self, span: Span, workspace: &mut Workspace) -> Result<Found, Stopped> {
        let Workspace { lists, dealt, sieve } = workspace;
        let mut descent =
            Descent { task: self, dealt, sieve, known: vec![], found: Found::default() };
        let runs = &self.factors.everything[..];
        let pairs = runs.len() as u64 * self.factors.tails.members as u64;
        descent.split(Class { runs, listed_at: 0, pairs, span, ties: Some(&[]) }, lists)?;
        Ok(descent.found)
    }
}

/// The products that begin with [`Descent::known`].
#[derive(Clone, Copy)]
struct Class<'a> {
    /// The runs of the class that had `listed_at` slots known. That is this one, unless there was no
    /// room for its list.
    runs: &'a [Run],
    listed_at: usize,
    /// At least as many as its heads and tails make.
    pairs: u64,
    /// The part of it that belongs to the unit.
    span: Span<'a>,
    /// The images that equal the prefix as far as they are known. Nothing, if some image is less:
    /// then no product of the class counts, and only an audit goes on.
    ties: Option<&'a [Tie]>,
}

struct Descent<'a> {
    task: Task<'a>,
    dealt: &'a mut [Dealt],
    sieve: &'a mut Sieve,
    /// The prefix of the class at hand.
    known: Vec<u8>,
    found: Found,
}

/// The runs and the pairs that one value got in a deal.
#[derive(Clone, Copy, Default)]
struct Share {
    runs: usize,
    pairs: u64,
}

impl Descent<'_> {
    /// Counts the class of the next `value`, whose runs are given, within `parent`.
    fn enter(
        &mut self,
        parent: &Class,
        value: u8,
        class: Class,
        free: &mut [Run],
    ) -> Result<(), Stopped> {
        self.known.push(value);
        let mut comparison = Comparison::default();
        let may_count = parent.ties.is_some_and(|old| self.advance(old, &mut comparison));
        let span = parent.span.after(value).expect("only values of the span are dealt");
        let class = Class { span, ties: may_count.then_some(&comparison.ties), ..class };
        // An audit pays for a class that symmetry rules out once, and then searches all of it.
        let is_paid_for = parent.ties.is_none();
        if may_count || is_paid_for || self.can_afford(&class) {
            if self.is_small(&class) { self.sift(&class) } else { self.split(class, free) }?;
        }
        self.known.pop();
        Ok(())
    }

    fn advance(&self, ties: &[Tie], comparison: &mut Comparison) -> bool {
        self.task.images.advance(&self.known, ties, comparison)
    }

    /// Whether an audit has enough left to search a class that symmetry rules out.
    fn can_afford(&mut self, class: &Class) -> bool {
        let left = self.task.audit_pairs.and_then(|pairs| pairs.checked_sub(class.pairs));
        self.task.audit_pairs = left.or(self.task.audit_pairs);
        left.is_some()
    }

    /// Whether to multiply a class out, and not split it further. It must lie within the unit.
    fn is_small(&self, class: &Class) -> bool {
        let may_prune = self.known.len() < self.task.images.leading_slots();
        let limit = if may_prune { OPEN_CLASS_PAIRS } else { CLASS_PAIRS };
        self.known.len() == self.task.layout.slots()
            || class.span.is_unbounded() && class.pairs <= limit.min(self.sieve.capacity() as u64)
    }

    /// Multiplies a class out, and tallies its distinct canonical products.
    fn sift(&mut self, class: &Class) -> Result<(), Stopped> {
        let Task { factors, images, audit_pairs, .. } = self.task;
        let ties = class.ties.filter(|_| audit_pairs.is_none());
        let scale = ties.map_or(Scale::Definition, Scale::Ties);
        let setting = Setting { factors, images, known: self.known.len(), scale };
        let sieve = &mut *self.sieve;
        let visited = each_run(
            &self.task,
            &self.known,
            class,
            |run| factors.prefetch_tails(run),
            #[inline(always)]
            |run| {
                sieve.add(run, &setting);
                true
            },
        );
        // Also after a stop, which must leave the sieve empty.
        self.found.merge(&sieve.finish(&setting));
        visited.map(drop)
    }

    /// Counts a class as the classes of its next slot. Their lists are written to `free`.
    ///
    /// If those do not all fit, fewer values are dealt at once, at the price of more passes over the
    /// runs. So the memory changes the speed, and never the count.
    fn split(&mut self, class: Class, free: &mut [Run]) -> Result<(), Stopped> {
        let values = self.wanted_values(&class);
        let mut left = &values[..];
        let mut at_once = left.len();
        while !left.is_empty() {
            let (batch, rest) = left.split_at(at_once.min(left.len()));
            // Half of the room is kept for the classes further down.
            match self.deal(&class, batch, free.len() / 2)? {
                Some(dealt) => self.enter_dealt(&class, batch, dealt, free)?,
                None if batch.len() > 1 => {
                    at_once = batch.len() / 2;
                    continue;
                }
                // With no room for its own list, a class picks its runs from an ancestor's.
                None => self.enter(&class, batch[0], class, free)?,
            }
            left = rest;
        }
        Ok(())
    }

    /// Counts the class of each of `values`, once so many runs have been `dealt` to them.
    fn enter_dealt(
        &mut self,
        parent: &Class,
        values: &[u8],
        dealt: usize,
        free: &mut [Run],
    ) -> Result<(), Stopped> {
        let (lists, free) = free.split_at_mut(dealt);
        let shares = self.sort_dealt(lists);
        let listed_at = self.known.len() + 1;
        let mut lists = &*lists;
        for &value in values {
            let Share { runs, pairs } = shares[usize::from(value)];
            let runs = lists.split_off(..runs).expect("the shares add up");
            if pairs > 0 {
                self.enter(parent, value, Class { runs, listed_at, pairs, ..*parent }, free)?;
            }
        }
        Ok(())
    }

    /// The values of the next slot that lie in the unit, and that symmetry does not rule out.
    /// An audit, which counts a unit again to check it, keeps some that it does.
    fn wanted_values(&mut self, class: &Class) -> Vec<u8> {
        let values = self.task.layout.orbit(self.known.len()).values.len() as u8;
        let mut comparison = Comparison::default();
        let is_wanted = |&value: &u8| {
            self.known.push(value);
            let is_wanted = class.span.after(value).is_some()
                && (self.task.audit_pairs.is_some()
                    || class.ties.is_some_and(|ties| self.advance(ties, &mut comparison)));
            self.known.pop();
            is_wanted
        };
        (0..values).filter(is_wanted).collect()
    }

    /// Cuts each run by the next slot, and keeps the parts that give one of `values`. Says how many
    /// those are, unless they are more than `room`.
    fn deal(
        &mut self,
        class: &Class,
        values: &[u8],
        room: usize,
    ) -> Result<Option<usize>, Stopped> {
        let factors = self.task.factors;
        let slot = self.known.len();
        let points = self.task.layout.orbit(slot).points.clone();
        let mut is_wanted = [false; MOST_BRANCHES];
        values.iter().for_each(|&value| is_wanted[usize::from(value)] = true);
        // One run may add a part for each point before the room is checked again.
        let room = room.min(self.dealt.len() - MOST_BRANCHES);
        let dealt = &mut *self.dealt;
        let mut count = 0;
        let ahead = |run| factors.prefetch_branches(run, slot);
        let fits = each_run(
            &self.task,
            &self.known,
            class,
            ahead,
            #[inline(always)]
            |run| {
                if count > room {
                    return false;
                }
                let head = factors.head(run.head);
                let shown = &head.values[points.clone()];
                let mut offer = |point: u8, node: u32, part: &Node| {
                    let value = shown[usize::from(point)];
                    // If the head bars a move that all these tails can begin with, then another
                    // head and tail spell the same position by a word that comes earlier.
                    let may_follow = part.front & head.barred == 0;
                    // Written whether it is wanted or not, since a branch would often be guessed wrongly.
                    dealt[count] =
                        Dealt { run: Run { node, ..run }, value: value.into(), tails: part.tails };
                    count += usize::from(is_wanted[usize::from(value)] & may_follow);
                };
                let node = &factors.nodes[run.node as usize];
                if node.branches(slot) > BRANCHES_PER_SEARCH * values.len() {
                    // Near the top a unit wants one value or two, of very many branches.
                    for point in values.iter().flat_map(|&value| memchr_iter(value, shown)) {
                        if let Some((number, child)) = factors.child(node, point as u8, shown.len())
                        {
                            offer(point as u8, number, child);
                        }
                    }
                } else {
                    factors.branches(run.node, slot, offer);
                }
                true
            },
        )?;
        Ok((fits && count <= room).then_some(count))
    }

    /// Fills `lists` with the dealt runs, in the order of their values.
    fn sort_dealt(&self, lists: &mut [Run]) -> Vec<Share> {
        let dealt = &self.dealt[..lists.len()];
        let mut shares =
            vec![Share::default(); self.task.layout.orbit(self.known.len()).values.len()];
        for dealt in dealt {
            let share = &mut shares[dealt.value as usize];
            share.runs += 1;
            share.pairs += u64::from(dealt.tails);
        }
        let start =
            |end: &mut usize, share: &Share| Some(std::mem::replace(end, *end + share.runs));
        let mut places: Vec<usize> = shares.iter().scan(0, start).collect();
        for dealt in dealt {
            let place = &mut places[dealt.value as usize];
            lists[*place] = dealt.run;
            *place += 1;
        }
        shares
    }
}

/// Shows `visit` the runs of a class while it says to go on, and says whether it saw them all.
/// `ahead` sees each listed run a little earlier.
#[inline(always)]
fn each_run(
    task: &Task,
    known: &[u8],
    class: &Class,
    ahead: impl Fn(Run),
    mut visit: impl FnMut(Run) -> bool,
) -> Result<bool, Stopped> {
    let runs = class.runs;
    if class.listed_at < known.len() {
        return each_unlisted_run(task, known, class, &mut visit);
    }
    runs.iter().take(LOOKAHEAD).for_each(|&run| task.factors.prefetch(run));
    for (place, &run) in runs.iter().enumerate() {
        if place % STRETCH == 0 {
            task.stop.check()?;
        }
        if let Some(&later) = runs.get(place + LOOKAHEAD) {
            task.factors.prefetch(later);
        }
        if let Some(&soon) = runs.get(place + LOOKAHEAD / 2) {
            ahead(soon);
        }
        if !visit(run) {
            return Ok(false);
        }
    }
    Ok(true)
}

/// Follows each run of an ancestor down the trie, along the values that have been fixed since.
#[cold]
fn each_unlisted_run(
    task: &Task,
    known: &[u8],
    class: &Class,
    visit: &mut dyn FnMut(Run) -> bool,
) -> Result<bool, Stopped> {
    let mut open = vec![];
    for &run in class.runs {
        task.stop.check()?;
        let head = task.factors.head(run.head);
        open.push((run.node, class.listed_at));
        while let Some((node, slot)) = open.pop() {
            if slot == known.len() {
                if !visit(Run { node, ..run }) {
                    return Ok(false);
                }
                continue;
            }
            let shown = &head.values[task.layout.orbit(slot).points.clone()];
            task.factors.branches(node, slot, |point, child, _| {
                open.extend(
                    (shown[usize::from(point)] == known[slot]).then_some((child, slot + 1)),
                );
            });
        }
    }
    Ok(true)
}
