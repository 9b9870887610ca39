//! The two balls of one depth: heads as tables to look values up in, and tails as a trie.
//!
//! What a product shows in a slot is what its head shows at the point that its tail names there. So
//! for one head, the products that begin alike come from tails that begin alike: a run of the
//! sorted tails, which is a node of their trie.

use bytemuck::{Pod, Zeroable};
use cardinal_core::Stop;
use rayon::prelude::*;

use super::ball::{Ball, Role};
use super::words::{MoveSet, Words};
use crate::count::pages::{Halt, Pages};
use crate::count::rows::Layout;
use crate::count::vector::{PADDING, Pair, Shuffle, prefetch};

/// What rounding each table up to a huge page may add.
const ROUNDING_BYTES: f64 = (12 << 20) as f64;

/// How a depth is split. It changes the speed and the memory, never a count.
#[derive(Clone, Copy, Debug)]
pub(super) struct Radii {
    pub head: usize,
    pub tail: usize,
}

/// A run of tails that agree in their first slots.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Node {
    /// What all of its tails have in their sets of first moves.
    pub front: MoveSet,
    pub first_tail: u32,
    pub tails: u32,
    first_child: u32,
    /// The first slot in which its tails differ, or the length of a row.
    fork: u16,
    /// What its tails have in the slot where its parent forks.
    label: u8,
    children: u8,
}

impl Node {
    /// How many branches it has at `slot`.
    #[inline(always)]
    pub fn branches(&self, slot: usize) -> usize {
        if usize::from(self.fork) > slot { 1 } else { self.children.into() }
    }
}

/// A head, and a node of tails to multiply it by.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Run {
    pub head: u32,
    pub node: u32,
}

/// One head: the value at each point, and the moves that may not follow it.
#[derive(Clone, Copy)]
pub(super) struct Head<'a> {
    pub values: &'a [u8],
    pub barred: MoveSet,
}

pub(super) struct Factors {
    slots: usize,
    /// For each head its barred moves and then its values, so that they share cache lines.
    heads: Pages<u8>,
    head_bytes: usize,
    pub tails: Ball,
    pub nodes: Pages<Node>,
    /// Every head with all the tails.
    pub everything: Pages<Run>,
    shuffle: Shuffle,
}

impl Factors {
    /// The most bytes that building and holding them takes, for so many words.
    pub fn memory(layout: &Layout, heads: f64, tails: f64) -> f64 {
        let kept_head = head_bytes(layout) + size_of::<Run>();
        let peak_head = Ball::peak_bytes(layout).max(Ball::bytes(layout) + kept_head);
        let peak_tail = Ball::peak_bytes(layout).max(Ball::bytes(layout) + 2 * size_of::<Node>());
        let with_tails = heads * kept_head as f64 + tails * peak_tail as f64;
        with_tails.max(heads * peak_head as f64) + ROUNDING_BYTES
    }

    pub fn new(layout: &Layout, words: &Words, radii: Radii, stop: &Stop) -> Result<Self, Halt> {
        let slots = layout.slots();
        let head_bytes = head_bytes(layout);
        let ball = Ball::new(layout, words, Role::Heads, radii.head, stop)?;
        let mut heads = Pages::new(ball.members * head_bytes + PADDING)?;
        let members = ball.rows.par_chunks(slots).zip(&ball.ends[..]);
        heads.par_chunks_mut(head_bytes).zip(members).for_each(|(head, (row, barred))| {
            let (set, values) = head.split_at_mut(size_of::<MoveSet>());
            set.copy_from_slice(&barred.to_ne_bytes());
            layout.unfold(row, values);
        });
        let mut everything = Pages::<Run>::new(ball.members)?;
        (0..).zip(everything.iter_mut()).for_each(|(head, run)| run.head = head);
        drop(ball);

        let tails = Ball::new(layout, words, Role::Tails, radii.tail, stop)?;
        let nodes = trie(&tails, slots, stop)?;
        let orbits = (0..slots).map(|slot| &layout.orbit(slot).points);
        let tables = orbits
            .map(|points| size_of::<MoveSet>() + points.start..size_of::<MoveSet>() + points.end);
        let shuffle = Shuffle::new(tables.collect(), head_bytes);
        Ok(Self { slots, heads, head_bytes, tails, nodes, everything, shuffle })
    }

    #[inline(always)]
    pub fn head(&self, head: u32) -> Head<'_> {
        let bytes = &self.heads[head as usize * self.head_bytes..][..self.head_bytes];
        let (barred, values) = bytes.split_first_chunk().expect("a head begins with its set");
        Head { values, barred: MoveSet::from_ne_bytes(*barred) }
    }

    /// Asks for what a run will soon need.
    #[inline(always)]
    pub fn prefetch(&self, run: Run) {
        let head = self.heads.as_ptr().wrapping_add(run.head as usize * self.head_bytes);
        prefetch(head);
        prefetch(head.wrapping_add(self.head_bytes - 1));
        prefetch(self.nodes.as_ptr().wrapping_add(run.node as usize));
    }

    /// Asks for what [`Factors::branches`] will read, once the node itself has arrived.
    #[inline(always)]
    pub fn prefetch_branches(&self, run: Run, slot: usize) {
        let node = &self.nodes[run.node as usize];
        let children = self.nodes.as_ptr().wrapping_add(node.first_child as usize).cast();
        let row =
            self.tails.rows.as_ptr().wrapping_add(node.first_tail as usize * self.slots + slot);
        prefetch(if usize::from(node.fork) > slot { row } else { children });
    }

    /// Asks for the first tails of a run, once its node has arrived.
    #[inline(always)]
    pub fn prefetch_tails(&self, run: Run) {
        let first = self.nodes[run.node as usize].first_tail as usize;
        prefetch(self.tails.ends.as_ptr().wrapping_add(first));
        prefetch(self.tails.rows.as_ptr().wrapping_add(first * self.slots));
    }

    /// Shows `visit` each point that the tails of a node have in `slot`, with the number and the
    /// node of those that have it. They must agree in the slots before.
    #[inline(always)]
    pub fn branches(&self, number: u32, slot: usize, mut visit: impl FnMut(u8, u32, &Node)) {
        let node = &self.nodes[number as usize];
        if usize::from(node.fork) > slot {
            visit(self.tails.rows[node.first_tail as usize * self.slots + slot], number, node);
        } else {
            let children = &self.nodes[node.first_child as usize..][..usize::from(node.children)];
            for (number, child) in (node.first_child..).zip(children) {
                visit(child.label, number, child);
            }
        }
    }

    /// The child of a node that forks at this slot, whose tails have `point` there, with its number.
    #[inline(always)]
    pub fn child(&self, node: &Node, point: u8, points: usize) -> Option<(u32, &Node)> {
        // The children are in order, so its place falls short of the point by at most the gaps.
        let count = usize::from(node.children);
        let first = usize::from(point).saturating_sub(points - count);
        let children =
            &self.nodes[node.first_child as usize..][first..count.min(usize::from(point) + 1)];
        let place = children.binary_search_by_key(&point, |child| child.label).ok()?;
        Some((node.first_child + (first + place) as u32, &children[place]))
    }

    /// Writes the product of each pair to `rows`, which has [`PADDING`] to spare.
    #[inline(always)]
    pub fn multiply(&self, pairs: &[Pair], rows: &mut [u8]) {
        self.shuffle.apply(&self.heads, &self.tails.rows, pairs, rows);
    }
}

fn head_bytes(layout: &Layout) -> usize {
    (size_of::<MoveSet>() + layout.points()).next_multiple_of(16)
}

/// Node 0 has every tail. Every node but a single tail's forks, so there are under two for a tail.
fn trie(tails: &Ball, slots: usize, stop: &Stop) -> Result<Pages<Node>, Halt> {
    let row = |tail: u32| &tails.rows[tail as usize * slots..][..slots];
    let mut nodes = Pages::<Node>::new(2 * tails.members)?;
    nodes[0].tails = tails.members as u32;
    let mut made = 1;
    let mut open = vec![0];
    while let Some(number) = open.pop() {
        let Node { first_tail, tails: count, .. } = nodes[number];
        let end = first_tail + count;
        let fork = row(first_tail).iter().zip(row(end - 1)).take_while(|(a, b)| a == b).count();
        let first_child = made;
        let mut start = first_tail;
        while fork < slots && start < end {
            let label = row(start)[fork];
            let length = run_length(end - start, |ahead| row(start + ahead)[fork] == label);
            let fork = slots as u16;
            nodes[made] = Node { first_tail: start, tails: length, label, fork, ..Node::zeroed() };
            made += 1;
            start += length;
        }
        open.extend((first_child..made).rev().filter(|&child| nodes[child].tails > 1));
        let node = &mut nodes[number];
        node.fork = fork as u16;
        node.first_child = first_child as u32;
        node.children = (made - first_child) as u8;
        stop.check()?;
    }
    // Children come after their parents.
    for number in (0..made).rev() {
        let Node { first_tail, first_child, children, .. } = nodes[number];
        let children = &nodes[first_child as usize..][..usize::from(children)];
        let first = tails.ends[first_tail as usize];
        nodes[number].front = children.iter().fold(first, |shared, child| shared & child.front);
    }
    Ok(nodes)
}

/// How many of `length` things, from the first, are `alike`. Most runs are short, so it gallops.
fn run_length(length: u32, alike: impl Fn(u32) -> bool) -> u32 {
    let mut last = 0;
    let mut stride = 1;
    while last + stride < length && alike(last + stride) {
        last += stride;
        stride *= 2;
    }
    while stride > 1 {
        stride /= 2;
        if last + stride < length && alike(last + stride) {
            last += stride;
        }
    }
    last + 1
}
