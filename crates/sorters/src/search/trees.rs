//! Lists the worst and total moves of every sorter at a leaf whose tail has one state to a view.
//!
//! Each of the six states carries the states whose chains end at it. A tree grows from the goal, one
//! state at a time, so the depth of each is known when it joins. A move that was passed over is never
//! taken later, which gives each tree once (Gabow and Myers, 1978).

use super::deck::Deck;
use super::follower::Follower;
use super::views::{MOST_CHOICES, TAIL};

const GOAL: usize = TAIL;

/// A set of the tail's moves, with a byte for each state.
type Edges = u64;

/// A move of a tail state. A deck that gets here has at most 64 states, so bytes will do.
#[derive(Clone, Copy, Default)]
struct Edge {
    /// The moves that end at the same state as this one begins.
    arriving: Edges,
    /// Where the depth of its end is, in [`Growth::depths`].
    end_shift: u8,
    length: u8,
    /// Of the states that it carries: how many, and the longest chain.
    size: u8,
    height: u8,
}

/// A tree that has not yet taken every state.
#[derive(Clone, Copy)]
struct Growth {
    /// The moves that may still be taken, and those of them that end in the tree.
    open: Edges,
    frontier: Edges,
    /// A byte for each state.
    depths: u64,
    worst: u8,
    total: u16,
}

pub(super) struct Trees {
    edges: [Edge; 64],
    seed: Growth,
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
        let (mut edges, mut arriving, mut open) = ([Edge::default(); 64], [0; 8], 0);
        for state in 0..TAIL {
            for (number, next) in (8 * state..).zip(deck.next[first + state]) {
                let (end, moves) = follower.ends[next as usize];
                let (end, size, height) = (end as usize - first, sizes[state], heights[state]);
                edges[number] = Edge {
                    arriving: 0,
                    end_shift: 8 * end as u8,
                    length: moves as u8 + 1,
                    size,
                    height,
                };
                arriving[end] |= 1 << number;
                open |= u64::from(end != state && end <= GOAL) << number;
            }
        }
        for (edges, arriving) in edges.chunks_mut(8).zip(arriving).take(TAIL) {
            edges[..MOST_CHOICES].iter_mut().for_each(|edge| edge.arriving = arriving);
        }
        Self {
            edges,
            seed: Growth {
                open,
                frontier: arriving[GOAL],
                depths: 0,
                worst: heights[GOAL],
                total: total as u16,
            },
        }
    }

    /// Shows `visit` each sorter's worst and total.
    #[inline]
    pub fn each(&self, visit: &mut impl FnMut(u8, u16)) {
        self.grow(self.seed, &mut |one| {
            self.grow(one, &mut |two| {
                self.grow(two, &mut |three| {
                    self.grow(three, &mut |four| {
                        self.grow(four, &mut |five| {
                            self.grow(five, &mut |six| visit(six.worst, six.total))
                        })
                    })
                });
            });
        });
    }

    #[inline(always)]
    fn grow(&self, mut tree: Growth, then: &mut impl FnMut(Growth)) {
        while tree.frontier != 0 {
            let number = tree.frontier.trailing_zeros();
            let (edge, own_shift) = (self.edges[number as usize], number & !7);
            let (depth, siblings) =
                ((tree.depths >> edge.end_shift) as u8 + edge.length, 0xff << own_shift);
            tree.frontier &= tree.frontier - 1;
            tree.open &= !(1 << number);
            let open = tree.open & !siblings;
            then(Growth {
                open,
                frontier: (tree.frontier | edge.arriving) & open,
                depths: tree.depths | u64::from(depth) << own_shift,
                worst: tree.worst.max(depth + edge.height),
                total: tree.total + u16::from(edge.size) * u16::from(depth),
            });
            // With its last move passed over, this state could never join.
            tree.frontier *= u64::from(tree.open & siblings != 0);
        }
    }
}
