//! Writes a position as a row of bytes, one for each slot.
//!
//! The order of the slots and of their values decides which image of a position is the least, and
//! so what each unit counts. Stored runs depend on both.

use std::collections::BTreeMap;
use std::ops::Range;

use crate::puzzle::Piece;
use crate::symmetry::{Points, Symmetries};

/// A byte numbers the points of an orbit.
pub(super) const MOST_POINTS: usize = 255;
/// An orbit with fewer points tells too little about a position to lead the row.
const TELLING_POINTS: usize = 12;
/// The length of the random walk that shows which values are rare.
const WALK: usize = 6;

/// Slots that trade pieces with one another.
pub(in crate::count) struct Orbit {
    /// Where they are in a row.
    pub slots: Range<usize>,
    /// Where its points are among those of all the orbits. A slot's own are consecutive.
    pub points: Range<usize>,
    /// The points of a slot.
    pub width: usize,
    /// What each value stands for.
    pub values: Vec<Piece>,
}

impl Orbit {
    pub fn value(&self, piece: Piece) -> u8 {
        let value = self.values.iter().position(|&other| other == piece);
        value.expect("the piece belongs to the orbit") as u8
    }
}

/// A way to write what lies in the slots, with the moves on it.
pub(in crate::count) struct Code {
    pub solved: Vec<u8>,
    /// For each orbit and each twist, what the twist makes of each byte.
    twisted: Vec<[u8; 256]>,
    /// For each slot, where the tables of its orbit begin.
    first_table: Vec<usize>,
}

impl Code {
    #[inline]
    pub fn twisted(&self, slot: usize, byte: u8, twist: usize) -> u8 {
        self.twisted[self.first_table[slot] + twist][usize::from(byte)]
    }

    /// Writes to `after` what `step` makes of `before`.
    pub fn apply(&self, step: &Move, before: &[u8], after: &mut [u8]) {
        after.copy_from_slice(before);
        for &Change { slot, from, twist } in &step.changes {
            after[slot] = self.twisted(slot, before[from], twist);
        }
    }
}

pub(in crate::count) struct Move {
    pub cost: usize,
    changes: Vec<Change>,
}

struct Change {
    slot: usize,
    from: usize,
    twist: usize,
}

pub(in crate::count) struct Layout {
    /// For each slot of a row, its number in the puzzle.
    pub puzzle_slots: Vec<usize>,
    pub orbits: Vec<Orbit>,
    /// For each slot of a row, its orbit.
    pub orbit_of: Vec<usize>,
    pub moves: Vec<Move>,
    /// The rows that count as solved: one, or every rotation of it if the symmetries are loose.
    pub starts: Vec<Vec<u8>>,
    /// A byte is a value: what the slot shows.
    pub positions: Code,
    /// A byte is the point of the orbit that the slot's first point came from, so no two look alike.
    pub transformations: Code,
}

impl Layout {
    /// Of the first `moves` moves of the points, with the orbit of the slot `leader` first. Nothing, if
    /// an orbit has too many points.
    pub fn new(symmetries: &Symmetries, leader: Option<usize>, moves: usize) -> Option<Self> {
        let points = &symmetries.points;
        let mut steps = points.distinct_moves();
        steps.retain(|&step| step < moves);
        let mut puzzle_slots = vec![];
        let mut orbits: Vec<Orbit> = vec![];
        let mut orbit_of = vec![];
        for mut slots in ordered_orbits(points, leader) {
            order_slots(points, &mut slots, symmetries.held);
            let width = points.of_slot(slots[0]).len();
            let first_point = orbits.last().map_or(0, |orbit| orbit.points.end);
            if slots.len() * width > MOST_POINTS {
                return None;
            }
            orbit_of.resize(puzzle_slots.len() + slots.len(), orbits.len());
            orbits.push(Orbit {
                slots: puzzle_slots.len()..orbit_of.len(),
                points: first_point..first_point + slots.len() * width,
                width,
                values: ordered_values(points, &steps, &slots, symmetries.held),
            });
            puzzle_slots.extend(slots);
        }
        let row_slots = row_slots(&puzzle_slots);
        let step = |&step: &usize| {
            let change = |(slot, &puzzle_slot): (usize, &usize)| {
                let source = points.moves[step][points.of_slot(puzzle_slot).start];
                let (from, twist) = points.locate(source as usize);
                Change { slot, from: row_slots[from], twist: twist.into() }
            };
            let changes = puzzle_slots.iter().enumerate().map(change);
            let changes = changes.filter(|change| change.from != change.slot || change.twist != 0);
            Move { cost: points.costs[step].into(), changes: changes.collect() }
        };
        let rotations = (moves..points.moves.len()).filter(|_| symmetries.are_loose());
        let rotations: Vec<Move> = rotations.map(|rotation| step(&rotation)).collect();
        let moves = steps.iter().map(step).collect();
        let positions = Code::new(
            &orbits,
            |orbit, slot| orbit.value(points.colours[points.of_slot(puzzle_slots[slot]).start]),
            |orbit, value, twist| Some(orbit.value(orbit.values.get(value)?.twisted(twist as u8))),
        );
        let transformations = Code::new(
            &orbits,
            |orbit, slot| ((slot - orbit.slots.start) * orbit.width) as u8,
            |orbit, point, twist| {
                Some((point - point % orbit.width + (point + twist) % orbit.width) as u8)
            },
        );
        let rotated = |rotation| {
            let mut row = positions.solved.clone();
            positions.apply(rotation, &positions.solved, &mut row);
            row
        };
        let mut starts: Vec<_> = rotations.iter().map(rotated).collect();
        starts.extend(starts.is_empty().then(|| positions.solved.clone()));
        Some(Self { puzzle_slots, orbits, orbit_of, moves, starts, positions, transformations })
    }

    /// The length of a row.
    pub fn slots(&self) -> usize {
        self.puzzle_slots.len()
    }

    pub fn points(&self) -> usize {
        self.orbits.last().map_or(0, |orbit| orbit.points.end)
    }

    pub fn orbit(&self, slot: usize) -> &Orbit {
        &self.orbits[self.orbit_of[slot]]
    }

    /// Writes the value that each point of `position` shows. A transformation picks from these.
    pub fn unfold(&self, position: &[u8], points: &mut [u8]) {
        for orbit in &self.orbits {
            let rounds = points[orbit.points.clone()].chunks_exact_mut(orbit.width);
            for (slot, round) in orbit.slots.clone().zip(rounds) {
                for (twist, point) in round.iter_mut().enumerate() {
                    *point = self.positions.twisted(slot, position[slot], twist);
                }
            }
        }
    }
}

impl Code {
    fn new(
        orbits: &[Orbit],
        solved: impl Fn(&Orbit, usize) -> u8,
        twisted: impl Fn(&Orbit, usize, usize) -> Option<u8>,
    ) -> Self {
        let mut code = Self { solved: vec![], twisted: vec![], first_table: vec![] };
        for orbit in orbits {
            code.solved.extend(orbit.slots.clone().map(|slot| solved(orbit, slot)));
            code.first_table.resize(orbit.slots.end, code.twisted.len());
            let table =
                |twist| std::array::from_fn(|byte| twisted(orbit, byte, twist).unwrap_or(0));
            code.twisted.extend((0..orbit.width).map(table));
        }
        code
    }
}

/// For each slot of the puzzle, its place in a row.
pub(super) fn row_slots(puzzle_slots: &[usize]) -> Vec<usize> {
    let mut row_slots: Vec<usize> = (0..puzzle_slots.len()).collect();
    row_slots.sort_by_key(|&slot| puzzle_slots[slot]);
    row_slots
}

/// The slots of each orbit. Symmetry can drop a class once enough of the first orbit is known, so a
/// short one leads. Its pieces should all differ, so that one head has one run of tails in a class.
fn ordered_orbits(points: &Points, leader: Option<usize>) -> Vec<Vec<usize>> {
    let mut orbits: BTreeMap<usize, Vec<usize>> = BTreeMap::new();
    for slot in 0..points.slot_count() {
        orbits.entry(points.slot_orbits[slot]).or_default().push(slot);
    }
    let mut orbits: Vec<_> = orbits.into_values().collect();
    orbits.sort_by_cached_key(|slots| {
        let mut colours: Vec<_> =
            slots.iter().flat_map(|&slot| &points.colours[points.of_slot(slot)]).collect();
        let size = colours.len();
        colours.sort_unstable();
        colours.dedup();
        let leads = leader.is_some_and(|leader| slots.contains(&leader));
        (!leads, size < TELLING_POINTS, colours.len() < size, slots.len())
    });
    orbits
}

/// A slot of the orbit that should lead. A large cube's corners do not see the symmetries that only
/// exchange inner layers, so those would tie on every row.
pub(super) fn telling_slot(symmetries: &Symmetries) -> Option<usize> {
    const ORBITS_TRIED: usize = 3;
    const HARMLESS_TIES: usize = 2;
    let orbits = ordered_orbits(&symmetries.points, None);
    let slots = orbits.iter().take(ORBITS_TRIED).map(|slots| slots[0]);
    slots.min_by_key(|&slot| symmetries.unseen_on(slot).max(HARMLESS_TIES))
}

/// Each next slot is the one that moves most often with those before it. The tails then fall into
/// fewer and longer runs.
fn order_slots(points: &Points, slots: &mut [usize], held: Option<usize>) {
    let changes = |step: usize, slot: usize| {
        let point = points.of_slot(slot).start;
        points.moves[step][point] as usize != point
    };
    slots.sort_by_key(|&slot| Some(slot) != held);
    // How many of the slots so far each move changes.
    let mut company = vec![0_usize; points.moves.len()];
    for placed in 1..slots.len() {
        for (step, company) in company.iter_mut().enumerate() {
            *company += usize::from(changes(step, slots[placed - 1]));
        }
        let shared = |slot: usize| -> usize {
            (0..company.len()).filter(|&step| changes(step, slot)).map(|step| company[step]).sum()
        };
        slots[placed..].sort_by_cached_key(|&slot| (std::cmp::Reverse(shared(slot)), slot));
    }
}

/// The rarest value comes first. The least image then begins with something rare, which few other
/// images tie with. A held piece goes before all, so that the least image has it at home.
fn ordered_values(
    points: &Points,
    steps: &[usize],
    slots: &[usize],
    held: Option<usize>,
) -> Vec<Piece> {
    let watched = slots.iter().find(|&&slot| Some(slot) != held).unwrap_or(&slots[0]);
    // The sequences of some length that bring each point to the watched slot.
    let mut walks = BTreeMap::from([(points.of_slot(*watched).start, 1_u64)]);
    for _ in 0..WALK {
        let mut longer = BTreeMap::new();
        for (&point, &count) in &walks {
            for &step in steps {
                *longer.entry(points.moves[step][point] as usize).or_default() += count;
            }
        }
        walks = longer;
    }
    let mut frequencies: BTreeMap<Piece, u64> = BTreeMap::new();
    for point in slots.iter().flat_map(|&slot| points.of_slot(slot)) {
        *frequencies.entry(points.colours[point]).or_default() += walks.get(&point).unwrap_or(&0);
    }
    let home = held.filter(|held| slots.contains(held));
    let home = home.map(|held| points.colours[points.of_slot(held).start]);
    let mut values: Vec<Piece> = frequencies.keys().copied().collect();
    values.sort_by_key(|&piece| (Some(piece) != home, frequencies[&piece]));
    values
}
