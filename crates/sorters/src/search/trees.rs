//! Lists the worst and total moves of every sorter at a leaf whose tail has one state to a view.
//!
//! Each of the six states carries the states whose chains end at it. A tree grows from the goal, one
//! state at a time, so the depth of each is known when it joins. A move that was passed over is never
//! taken later, which gives each tree once (Gabow and Myers, 1978).

use super::deck::Deck;
use super::views::TAIL;

const GOAL: usize = TAIL;
/// A deck that gets here has no more, so bytes will do for every length.
const STATES: usize = 64;

/// A set of the tail's moves, with a byte for each state.
type Edges = u64;

/// A move of a tail state.
#[derive(Clone, Copy, Default)]
struct Edge {
    /// Where the depth of its end is, in [`Growth::depths`].
    end_shift: u8,
    length: u8,
}

/// A tail state.
#[derive(Clone, Copy, Default)]
struct Carrier {
    /// The moves that end at it.
    arriving: Edges,
    /// Of the states that it carries: how many, and the longest chain.
    size: u32,
    height: u32,
}

/// A tree that has not yet taken every state.
#[derive(Clone, Copy)]
struct Growth {
    /// The moves that may still be taken, and those of them that end in the tree.
    open: Edges,
    frontier: Edges,
    /// A byte for each state.
    depths: u64,
    worst: u32,
    total: u32,
}

/// The spanning trees of one leaf.
pub(super) struct Trees {
    edges: [Edge; STATES],
    carriers: [Carrier; 8],
    seed: Growth,
}

impl Trees {
    /// Ask [`Decks::sorters_are_trees`](super::decks::Decks::sorters_are_trees) first.
    #[inline]
    pub fn new(deck: &Deck, choices: &[u8]) -> Self {
        let (first, (ends, lengths)) = (deck.goal() - TAIL, chains(deck, choices));
        // The goal itself is no start, but nothing asks for its size.
        let mut carriers: [Carrier; 8] = std::array::from_fn(|root| {
            let carried = ends.map(|end| u8::from(end == (first + root) as u8));
            let height = carried
                .iter()
                .zip(lengths)
                .fold(0, |height, (carried, length)| height.max(carried.wrapping_neg() & length));
            Carrier { arriving: 0, size: carried.iter().sum::<u8>().into(), height: height.into() }
        });
        let (mut edges, mut open) = ([Edge::default(); STATES], 0);
        for state in 0..TAIL {
            for (number, next) in
                (8 * state..).zip(deck.next[first + state].map(|next| next as usize % STATES))
            {
                let end = (usize::from(ends[next]) - first) % 8;
                edges[number] = Edge { end_shift: 8 * end as u8, length: lengths[next] + 1 };
                carriers[end].arriving |= 1 << number;
                open |= u64::from(end != state && end <= GOAL) << number;
            }
        }
        let (Carrier { arriving, height, .. }, total) =
            (carriers[GOAL], lengths.map(u32::from).iter().sum());
        Self {
            edges,
            carriers,
            seed: Growth { open, frontier: arriving, depths: 0, worst: height, total },
        }
    }

    /// Shows `visit` each sorter's worst and total.
    #[inline]
    pub fn each(&self, mut visit: impl FnMut(u32, u32)) {
        self.grow(self.seed, |one| {
            self.grow(one, |two| {
                self.grow(two, |three| {
                    self.grow(three, |four| self.grow(four, |five| self.finish(five, &mut visit)))
                });
            });
        });
    }

    /// Adds a state in every way that may lead to a whole tree.
    #[inline(always)]
    fn grow(&self, mut tree: Growth, mut then: impl FnMut(Growth)) {
        while tree.frontier != 0 {
            let own_shift = tree.frontier.trailing_zeros() & !7;
            let (carrier, own) = (self.carriers[own_shift as usize / 8], 0xff << own_shift);
            let (open, moves) = (tree.open & !own, tree.frontier & own);
            let frontier = (tree.frontier | carrier.arriving) & open;
            if frontier != 0 {
                self.each_depth(&tree, moves, |depth| {
                    let (worst, total) =
                        (tree.worst.max(depth + carrier.height), tree.total + depth * carrier.size);
                    then(Growth {
                        open,
                        frontier,
                        depths: tree.depths | u64::from(depth) << own_shift,
                        worst,
                        total,
                    });
                });
            }
            (tree.open, tree.frontier) = (tree.open ^ moves, tree.frontier ^ moves);
            // With its last move passed over, this state could never join.
            if tree.open & own == 0 {
                return;
            }
        }
    }

    #[inline(always)]
    fn finish(&self, tree: Growth, visit: &mut impl FnMut(u32, u32)) {
        let Carrier { size, height, .. } =
            self.carriers[tree.frontier.trailing_zeros() as usize / 8 % 8];
        self.each_depth(&tree, tree.frontier, |depth| {
            visit(tree.worst.max(depth + height), tree.total + depth * size)
        });
    }

    /// The depth at which each of `moves` would hang its state.
    #[inline(always)]
    fn each_depth(&self, tree: &Growth, mut moves: Edges, mut then: impl FnMut(u32)) {
        while moves != 0 {
            let edge = self.edges[moves.trailing_zeros() as usize];
            then(u32::from((tree.depths >> edge.end_shift) as u8) + u32::from(edge.length));
            moves &= moves - 1;
        }
    }
}

/// The end and the length of each state's chain, by looking twice as far ahead in each pass.
fn chains(deck: &Deck, choices: &[u8]) -> ([u8; STATES], [u8; STATES]) {
    let (first, mut lengths) = (deck.goal() - TAIL, [0; STATES]);
    let mut ends: [u8; STATES] = std::array::from_fn(|state| state as u8);
    for state in 0..first {
        (ends[state], lengths[state]) =
            (deck.after(state, choices[usize::from(deck.view_of[state])]) as u8, 1);
    }
    let mut nearest = 0;
    while usize::from(nearest) < first {
        nearest = u8::MAX;
        for state in 0..first {
            let ahead = usize::from(ends[state]) % STATES;
            (ends[state], lengths[state]) = (ends[ahead], lengths[state] + lengths[ahead]);
            nearest = nearest.min(ends[state]);
        }
    }
    (ends, lengths)
}
