//! Packs a position into a few words, for the search on sorted layers.
//!
//! Each slot is a field that numbers a kind of piece and its orientation. A move rewrites only the
//! fields of the slots that it changes.

use std::collections::BTreeSet;
use std::ops::Range;

use cardinal_core::layered::{Census, Graph, SortedSearch};
use cardinal_core::{Error, Session};
use serde::Serialize;

use crate::Puzzle;
use crate::count::error::CountError;
use crate::puzzle::{Piece, Transformation};

/// The sizes of position, in words, for which the search is compiled.
const SIZES: [usize; 7] = [1, 2, 4, 8, 32, 128, 1024];

#[derive(Clone, Copy)]
struct Field {
    word: usize,
    shift: u32,
    mask: u64,
}

/// One slot that a move changes.
struct Change {
    to: Field,
    from: Field,
    /// Where the table for its set and twist begins in [`Layout::twisted`].
    table: usize,
}

#[derive(Default)]
struct Layout {
    solved: Vec<u64>,
    twisted: Vec<u16>,
    moves: Vec<Vec<Change>>,
    /// The inverse of each move, if some of those are no moves.
    undoing: Option<Vec<Vec<Change>>>,
    costs: Vec<u8>,
    /// No move may leave one of these values in this field.
    illegal: Vec<(Field, Range<u64>)>,
    /// A position is stored as the least of its images under these.
    rotations: Vec<Vec<Change>>,
}

impl Layout {
    fn of(puzzle: &Puzzle) -> Self {
        let mut layout = Self { costs: puzzle.costs(), ..Self::default() };
        let mut slots = vec![];
        // The bits taken in the last word. A field never straddles two.
        let mut used = u64::BITS;
        for set in &puzzle.sets {
            let all_ways = |&piece: &Piece| (0..piece.ways).map(move |twist| piece.twisted(twist));
            let values =
                Vec::from_iter(set.solved.iter().flat_map(all_ways).collect::<BTreeSet<_>>());
            let number = |piece: Piece| values.partition_point(|&value| value < piece) as u16;
            let bits = values.len().next_power_of_two().ilog2().max(1);
            let tables = layout.twisted.len();
            for twist in 0..set.orientations {
                layout.twisted.extend(values.iter().map(|value| number(value.twisted(twist))));
            }
            for &piece in &set.solved {
                if used + bits > u64::BITS {
                    layout.solved.push(0);
                    used = 0;
                }
                let field =
                    Field { word: layout.solved.len() - 1, shift: used, mask: (1 << bits) - 1 };
                layout.solved[field.word] |= u64::from(number(piece)) << used;
                for rule in puzzle.illegal.iter().filter(|rule| rule.slot == slots.len()) {
                    let start = values.partition_point(|value| value.kind < rule.kind);
                    let end = values.partition_point(|value| value.kind <= rule.kind);
                    layout.illegal.push((field, start as u64..end as u64));
                }
                slots.push((field, tables, values.len()));
                used += bits;
            }
        }
        let changes = |effect: &Transformation| {
            let change = |slot: usize| {
                let (to, tables, values) = slots[slot];
                let arrival = effect.0[slot];
                Change {
                    to,
                    from: slots[usize::from(arrival.from)].0,
                    table: tables + values * usize::from(arrival.twist),
                }
            };
            (0..slots.len()).filter(|&slot| effect.changes(slot)).map(change).collect()
        };
        layout.moves = puzzle.steps.iter().map(|step| changes(&step.effect)).collect();
        let undoing = || puzzle.steps.iter().map(|step| changes(&step.effect.inverse())).collect();
        layout.undoing = puzzle.is_one_way().then(undoing);
        layout.rotations = puzzle.alike_under.iter().map(changes).collect();
        layout
    }

    fn words(&self) -> Option<usize> {
        SIZES.into_iter().find(|&words| words >= self.solved.len())
    }
}

struct Packed<const WORDS: usize>(Layout);

impl<const WORDS: usize> Packed<WORDS> {
    fn read(state: &[u64; WORDS], field: Field) -> u64 {
        state[field.word % WORDS] >> field.shift & field.mask
    }

    #[inline]
    fn changed(&self, state: &[u64; WORDS], changes: &[Change]) -> [u64; WORDS] {
        let mut next = *state;
        for &Change { to, from, table } in changes {
            let value = self.0.twisted[table + Self::read(state, from) as usize];
            next[to.word % WORDS] ^= (Self::read(state, to) ^ u64::from(value)) << to.shift;
        }
        next
    }

    #[inline]
    fn make_each(
        &self,
        moves: &[Vec<Change>],
        state: &[u64; WORDS],
        cost: u8,
        mut visit: impl FnMut(usize, [u64; WORDS]),
    ) {
        for (step, changes) in
            moves.iter().enumerate().filter(|&(step, _)| self.0.costs[step] == cost)
        {
            let next = self.changed(state, changes);
            if self.is_legal(&next) {
                visit(step, self.least_image(next));
            }
        }
    }

    fn least_image(&self, state: [u64; WORDS]) -> [u64; WORDS] {
        self.0.rotations.iter().map(|rotation| self.changed(&state, rotation)).fold(state, Ord::min)
    }

    /// The start is legal whatever the rules say, so that every path can be traced home.
    fn is_legal(&self, state: &[u64; WORDS]) -> bool {
        let breaks =
            |(field, values): &(Field, Range<u64>)| values.contains(&Self::read(state, *field));
        !self.0.illegal.iter().any(breaks) || *state == self.start()
    }
}

impl<const WORDS: usize> Graph for Packed<WORDS> {
    type State = [u64; WORDS];

    fn start(&self) -> Self::State {
        self.least_image(std::array::from_fn(|word| self.0.solved.get(word).copied().unwrap_or(0)))
    }

    fn costs(&self) -> &[u8] {
        &self.0.costs
    }

    fn is_one_way(&self) -> bool {
        self.0.undoing.is_some()
    }

    fn neighbours(&self, state: &Self::State, cost: u8, visit: impl FnMut(usize, Self::State)) {
        self.make_each(&self.0.moves, state, cost, visit);
    }

    fn ways_back(&self, state: &Self::State, cost: u8, visit: impl FnMut(usize, Self::State)) {
        self.make_each(self.0.undoing.as_ref().unwrap_or(&self.0.moves), state, cost, visit);
    }
}

/// The bytes of one position.
pub(in crate::count) fn position_bytes(puzzle: &Puzzle) -> Result<usize, CountError> {
    let limit = 8 * SIZES[SIZES.len() - 1];
    let too_wide = || {
        CountError::Refused(format!(
            "a position of this puzzle takes more than the limit of {limit} bytes"
        ))
    };
    Layout::of(puzzle).words().map(|words| 8 * words).ok_or_else(too_wide)
}

/// Runs `search` on a puzzle that passed [`position_bytes`].
pub(super) fn search<F: Serialize>(
    puzzle: &Puzzle,
    search: SortedSearch,
    session: &Session<F>,
    mut on_layer: impl FnMut(&Census),
) -> Result<(Census, Vec<Vec<usize>>), Error> {
    let layout = Layout::of(puzzle);
    let on_layer: &mut dyn FnMut(&Census) = &mut on_layer;
    match layout.words() {
        Some(1) => search.run(&Packed::<1>(layout), session, on_layer),
        Some(2) => search.run(&Packed::<2>(layout), session, on_layer),
        Some(4) => search.run(&Packed::<4>(layout), session, on_layer),
        Some(8) => search.run(&Packed::<8>(layout), session, on_layer),
        Some(32) => search.run(&Packed::<32>(layout), session, on_layer),
        Some(128) => search.run(&Packed::<128>(layout), session, on_layer),
        _ => search.run(&Packed::<1024>(layout), session, on_layer),
    }
}
