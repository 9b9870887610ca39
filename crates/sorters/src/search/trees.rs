//! Lists the worst and total moves of every sorter at a leaf whose tail has one state to a view.
//!
//! Each of the six states carries the states whose chains end at it. Choosing its move hangs them all
//! from another root, which takes a few operations on words that hold one byte for each state.

use super::deck::Deck;
use super::follower::Follower;
use super::views::{MOST_CHOICES, TAIL};

const GOAL: usize = TAIL;
const ONES: u64 = u64::from_le_bytes([1; 8]);

/// A move of a tail state: the shift to the byte of the state that its chain ends at, and its length.
type Edge = (u8, u8);

/// One byte for each tail state and the goal. A deck that gets here has at most 64 states.
#[derive(Clone, Copy)]
struct Hanging {
    roots: u64,
    depths: u64,
    /// Of a root: how many states end at it, and the longest chain among them.
    sizes: u64,
    heights: u64,
    total: u32,
}

pub(super) struct Trees {
    edges: [([Edge; MOST_CHOICES], usize); TAIL],
    start: Hanging,
}

#[inline]
fn byte(word: u64, shift: u8) -> u64 {
    word >> shift & 0xff
}

impl Trees {
    /// `follower` has followed the deck as far as its tail.
    pub fn new(deck: &Deck, follower: &Follower) -> Self {
        let first = deck.goal() - TAIL;
        let (mut sizes, mut heights, mut total) = ([0; 8], [0; 8], 0);
        for &(end, moves) in &follower.ends[..deck.goal()] {
            let root = end as usize - first;
            (sizes[root], heights[root], total) =
                (sizes[root] + 1, heights[root].max(moves as u8), total + moves);
        }
        let mut edges: [_; TAIL] = std::array::from_fn(|state| {
            let (mut edges, mut count) = ([(0, 0); MOST_CHOICES], 0);
            for (end, moves) in deck.next[first + state].map(|next| follower.ends[next as usize]) {
                edges[count] = (8 * (end as usize - first) as u8, moves as u8 + 1);
                count += usize::from(end as usize != first + state && end as usize != deck.lost());
            }
            (edges, count)
        });
        // The states with the most moves go last, where a move costs least.
        let mut order: [usize; TAIL] = std::array::from_fn(|state| state);
        order.sort_by_key(|&state| edges[state].1);
        let mut shifts = [8 * GOAL as u8; 8];
        (0..).zip(order).for_each(|(place, state)| shifts[state] = 8 * place);
        edges = order.map(|state| {
            (
                edges[state].0.map(|(to, length)| (shifts[usize::from(to / 8)], length)),
                edges[state].1,
            )
        });
        let [sizes, heights] = [sizes, heights]
            .map(|bytes| (0..=GOAL).map(|root| u64::from(bytes[root]) << shifts[root]).sum());
        let roots = u64::from_le_bytes([0, 8, 16, 24, 32, 40, 48, 56]);
        Self { edges, start: Hanging { roots, depths: 0, sizes, heights, total } }
    }

    /// Shows `visit` each sorter's worst and total, with a weight of 1. To spare a branch, it may
    /// also be shown figures below 256 and 65,536 with a weight of 0.
    #[inline]
    pub fn each(&self, visit: &mut impl FnMut(u8, u16, u32)) {
        self.hang(0, self.start, &mut |one| {
            self.hang(1, one, &mut |two| {
                self.hang(2, two, &mut |three| {
                    self.hang(3, three, &mut |four| {
                        self.hang(4, four, &mut |five| self.close(five, visit))
                    })
                });
            });
        });
    }

    #[inline(always)]
    fn hang(&self, state: usize, now: Hanging, then: &mut impl FnMut(Hanging)) {
        let (own, (edges, count)) = (8 * state as u8, &self.edges[state]);
        let (size, height) = (byte(now.sizes, own), byte(now.heights, own));
        // A 1 in each byte that names this state as its root.
        let followers = !((now.roots ^ (ONES * u64::from(own))) + ONES * 0x7f) >> 7 & ONES;
        for &(to, length) in &edges[..*count] {
            let (root, depth) = (byte(now.roots, to), byte(now.depths, to) + u64::from(length));
            if root != u64::from(own) {
                then(Hanging {
                    roots: now.roots ^ (followers * (root ^ u64::from(own))),
                    depths: now.depths + followers * depth,
                    sizes: now.sizes + (size << root),
                    heights: now.heights
                        + ((height + depth).saturating_sub(byte(now.heights, root as u8)) << root),
                    total: now.total + (size * depth) as u32,
                });
            }
        }
    }

    #[inline(always)]
    fn close(&self, now: Hanging, visit: &mut impl FnMut(u8, u16, u32)) {
        let (own, goal, (edges, count)) =
            (8 * (TAIL - 1) as u8, 8 * GOAL as u8, &self.edges[TAIL - 1]);
        let (size, height, worst) =
            (byte(now.sizes, own), byte(now.heights, own), byte(now.heights, goal));
        for &(to, length) in &edges[..*count] {
            let depth = byte(now.depths, to) + u64::from(length);
            let total = u64::from(now.total) + size * depth;
            visit(
                worst.max(height + depth) as u8,
                total as u16,
                u32::from(byte(now.roots, to) == u64::from(goal)),
            );
        }
    }
}
