//! A puzzle as a byte for each point, on which moves and symmetries act alike.

use rustc_hash::FxHashMap;

use crate::puzzle::Piece;
use crate::symmetry::Symmetries;

/// What a colour stands for.
#[derive(Clone, Copy)]
pub(super) struct Colour {
    /// The number of the orbit of slots in which it is found.
    pub orbit: usize,
    /// The least of the points that it can reach. Moves that twist nothing leave an orbit several tracks.
    pub track: usize,
    pub piece: Piece,
}

/// Slots that trade pieces with one another.
pub(super) struct Orbit {
    /// The kind of each of its pieces.
    pub kinds: Vec<u16>,
    /// In how many ways the moves can bring one piece to one slot.
    pub ways: usize,
}

/// A symmetry: point `p` of the image has the new name of what point `sources[p]` has.
pub(super) struct Symmetry {
    pub sources: Vec<u32>,
    pub renaming: Vec<u8>,
    /// What it makes of each move.
    pub moves: Vec<usize>,
}

pub(super) struct Move {
    /// Its number in the puzzle.
    pub step: usize,
    pub cost: u8,
    pub sources: Vec<u32>,
}

pub(super) struct Colours {
    pub colours: Vec<Colour>,
    pub orbits: Vec<Orbit>,
    pub solved: Vec<u8>,
    /// No two do the same, so a symmetry permutes them.
    pub moves: Vec<Move>,
    /// The identity comes first.
    pub symmetries: Vec<Symmetry>,
}

impl Colours {
    /// The least kind of piece that a symmetry makes of `kind`, within its orbit.
    pub fn least_image_of_kind(&self, orbit: usize, kind: u16) -> Option<u16> {
        let is_wanted = |colour: &Colour| colour.orbit == orbit && colour.piece.kind == kind;
        let colour = self.colours.iter().position(is_wanted)?;
        let images =
            self.symmetries.iter().map(|map| self.colours[usize::from(map.renaming[colour])]);
        images.filter(|image| image.orbit == orbit).map(|image| image.piece.kind).min()
    }

    /// Nothing, if a byte cannot number the colours.
    pub fn new(group: &Symmetries) -> Option<Self> {
        let points = &group.points;
        let all_points = || 0..points.colours.len();
        // A colour is known by the first point that has it when solved.
        let homes: Vec<usize> = all_points().filter(|&point| group.twin(point) == point).collect();
        let number = |point| u8::try_from(homes.binary_search(&group.twin(point)).ok()?).ok();
        let solved: Vec<u8> = all_points().map(number).collect::<Option<_>>()?;

        let mut orbits: Vec<Orbit> = vec![];
        let mut orbit_numbers = FxHashMap::default();
        for slot in 0..points.slot_count() {
            let first = points.of_slot(slot).start;
            let orbit = *orbit_numbers.entry(points.slot_orbits[slot]).or_insert_with(|| {
                let on_track = |&point: &usize| group.track(point) == group.track(first);
                let ways = points.of_slot(slot).filter(on_track).count();
                orbits.push(Orbit { kinds: vec![], ways });
                orbits.len() - 1
            });
            orbits[orbit].kinds.push(points.colours[first].kind);
        }
        let colour = |&home: &usize| Colour {
            orbit: orbit_numbers[&points.slot_orbits[points.locate(home).0]],
            track: group.track(home),
            piece: points.colours[home],
        };

        let steps = points.distinct_moves();
        let as_move = |&step: &usize| Move {
            step,
            cost: points.costs[step],
            sources: points.moves[step].clone(),
        };
        let symmetries = group.all.iter().map(|symmetry| Symmetry {
            sources: symmetry.sources.clone(),
            renaming: homes
                .iter()
                .map(|&home| solved[symmetry.recolouring[home] as usize])
                .collect(),
            moves: (steps.iter())
                .map(|&step| steps.partition_point(|&other| other < symmetry.moves[step]))
                .collect(),
        });
        Some(Self {
            colours: homes.iter().map(colour).collect(),
            orbits,
            moves: steps.iter().map(as_move).collect(),
            symmetries: symmetries.collect(),
            solved,
        })
    }
}
