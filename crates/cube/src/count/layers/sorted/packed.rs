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
use crate::puzzle::{Piece, Step, Transformation};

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

/// Whether a field holds one of some values.
type Test = (Field, Range<u64>);

#[derive(Default)]
struct Layout {
    solved: Vec<u64>,
    other_goals: Vec<Vec<u64>>,
    twisted: Vec<u16>,
    moves: Vec<Vec<Change>>,
    /// The inverse of each move, if some of those are no moves.
    undoing: Option<Vec<Vec<Change>>>,
    costs: Vec<u8>,
    /// No move may leave one of these values in this field.
    illegal: Vec<Test>,
    /// For each move, block and member of that: the ways in which the move may have carried it.
    blocks: Vec<Vec<Vec<Vec<Test>>>>,
    /// A position is stored as the least of its images under these.
    rotations: Vec<Vec<Change>>,
}

impl Layout {
    fn of(puzzle: &Puzzle) -> Self {
        let mut layout = Self { costs: puzzle.costs(), ..Self::default() };
        // Each slot's field, where its set's tables begin, and the values that it can hold.
        let mut slots: Vec<(Field, usize, &[Piece])> = vec![];
        let all_ways = |&piece: &Piece| (0..piece.ways).map(move |twist| piece.twisted(twist));
        let values_of_sets: Vec<Vec<Piece>> = (puzzle.sets.iter())
            .map(|set| {
                Vec::from_iter(set.solved.iter().flat_map(all_ways).collect::<BTreeSet<_>>())
            })
            .collect();
        let number =
            |values: &[Piece], piece| values.partition_point(|&value| value < piece) as u16;
        // The bits taken in the last word. A field never straddles two.
        let (mut words, mut used) = (0, u64::BITS);
        for (set, values) in puzzle.sets.iter().zip(&values_of_sets) {
            let bits = values.len().next_power_of_two().ilog2().max(1);
            let tables = layout.twisted.len();
            for twist in 0..set.orientations {
                layout
                    .twisted
                    .extend(values.iter().map(|value| number(values, value.twisted(twist))));
            }
            for _ in &set.solved {
                if used + bits > u64::BITS {
                    (words, used) = (words + 1, 0);
                }
                let field = Field { word: words - 1, shift: used, mask: (1 << bits) - 1 };
                slots.push((field, tables, values));
                used += bits;
            }
        }
        let pack = |pattern: &Vec<Piece>| {
            let mut packed = vec![0; words];
            for (&piece, &(field, _, values)) in pattern.iter().zip(&slots) {
                packed[field.word] |= u64::from(number(values, piece)) << field.shift;
            }
            packed
        };
        layout.other_goals = puzzle.other_goals.iter().map(pack).collect();
        layout.solved = pack(&puzzle.solved());
        let holds = |slot: usize, kind: u16| {
            let (field, _, values) = slots[slot];
            let start = values.partition_point(|value| value.kind < kind);
            let end = values.partition_point(|value| value.kind <= kind);
            (field, start as u64..end as u64)
        };
        layout.illegal = puzzle.illegal.iter().map(|rule| holds(rule.slot, rule.kind)).collect();
        let blocks = |step: &Step| {
            let carried = |(slots, kind): &(Range<usize>, u16)| {
                let changed = slots.clone().filter(|&slot| step.effect.changes(slot));
                changed.map(|slot| holds(slot, *kind)).collect()
            };
            puzzle.blocks.iter().map(|block| block.members.iter().map(carried).collect()).collect()
        };
        layout.blocks = puzzle.steps.iter().map(blocks).collect();
        let changes = |effect: &Transformation| {
            let change = |slot: usize| {
                let (to, tables, values) = slots[slot];
                let arrival = effect.0[slot];
                Change {
                    to,
                    from: slots[usize::from(arrival.from)].0,
                    table: tables + values.len() * usize::from(arrival.twist),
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
            if self.is_legal(&next) && self.keeps_blocks(step, &next) {
                visit(step, self.least_image(next));
            }
        }
    }

    fn least_image(&self, state: [u64; WORDS]) -> [u64; WORDS] {
        self.0.rotations.iter().map(|rotation| self.changed(&state, rotation)).fold(state, Ord::min)
    }

    fn passes(state: &[u64; WORDS], tests: &[Test]) -> bool {
        tests.iter().any(|(field, values)| values.contains(&Self::read(state, *field)))
    }

    /// The start is legal whatever the rules say, so that every path can be traced home.
    fn is_legal(&self, state: &[u64; WORDS]) -> bool {
        !Self::passes(state, &self.0.illegal)
            || *state == self.start()
            || self.0.other_goals.iter().any(|goal| state.starts_with(goal))
    }

    fn keeps_blocks(&self, step: usize, state: &[u64; WORDS]) -> bool {
        self.0.blocks[step].iter().all(|members| {
            let carried = members.iter().filter(|ways| Self::passes(state, ways)).count();
            carried == 0 || carried == members.len()
        })
    }

    fn padded(words: &[u64]) -> [u64; WORDS] {
        std::array::from_fn(|word| words.get(word).copied().unwrap_or(0))
    }
}

impl<const WORDS: usize> Graph for Packed<WORDS> {
    type State = [u64; WORDS];

    fn start(&self) -> Self::State {
        self.least_image(Self::padded(&self.0.solved))
    }

    fn other_starts(&self) -> Vec<Self::State> {
        self.0.other_goals.iter().map(|goal| Self::padded(goal)).collect()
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
