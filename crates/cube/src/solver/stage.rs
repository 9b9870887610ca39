//! One step down a chain of subgroups, with a table of the cheapest way from every coset.
//!
//! A coset is what remains of a position when some of its detail is blurred away. Each stage has two
//! such blurs, which make the rows and the columns of a grid for the layered search.

use cardinal_core::layered::{Coordinate, DistanceTable, Grid};
use cardinal_core::{Error, Session};
use rustc_hash::FxHashMap;

use crate::Metric;
use crate::cubie::Cube;
use crate::face::{Face, Move};

/// Forgets detail. It must not matter whether it is applied before a move as well as after.
pub(super) type Blur = fn(Cube) -> Cube;

/// What a stage may do, and what it must put right.
pub(super) struct Plan {
    pub goal: &'static str,
    /// The faces that may turn by quarters, and those that may turn only by halves.
    pub faces: (&'static str, &'static str),
    pub blurs: [Blur; 2],
}

/// A finished table.
pub struct Stage {
    plan: &'static Plan,
    moves: Vec<Move>,
    numbers: [FxHashMap<Cube, u32>; 2],
    table: DistanceTable,
}

impl Plan {
    pub fn moves(&self) -> Vec<Move> {
        let (free, halves) = self.faces;
        let among = |faces: &str, turn: &Move| {
            faces.chars().any(|c| Face::from_letter(c) == Some(turn.face))
        };
        Move::all()
            .filter(|turn| among(free, turn) || turn.quarters == 2 && among(halves, turn))
            .collect()
    }
}

impl Stage {
    pub(super) fn build(
        plan: &'static Plan,
        metric: Metric,
        session: &Session,
    ) -> Result<Self, Error> {
        let moves = plan.moves();
        let effects: Vec<_> = moves.iter().map(|&turn| Cube::from(turn)).collect();
        let costs: Vec<_> = moves.iter().map(|turn| metric.cost(turn.quarters)).collect();
        let [(rows, row_numbers), (columns, column_numbers)] = plan.blurs.map(|blur| {
            let apply = |&cube: &Cube, step: usize| blur(cube * effects[step]);
            Coordinate::explore(blur(Cube::solved()), moves.len(), |_| true, apply)
                .expect("a blur leaves a few thousand values")
        });
        let table = Grid::new(rows, columns, &costs).tabulate(None, session, |_| {})?;
        Ok(Self { plan, moves, numbers: [row_numbers, column_numbers], table })
    }

    /// What the stage achieves, in words.
    pub fn goal(&self) -> &'static str {
        self.plan.goal
    }

    /// The moves that it uses, such as `U D R2 L2 F2 B2`.
    pub fn generators(&self) -> String {
        let least_turns = self.moves.chunk_by(|a, b| a.face == b.face);
        least_turns.map(|turns| turns[0].to_string()).collect::<Vec<_>>().join(" ")
    }

    /// How many cosets need each number of moves, from 0.
    pub fn at_distance(&self) -> &[u64] {
        &self.table.census().at_distance
    }

    /// The most moves that the stage needs.
    pub fn depth(&self) -> usize {
        self.at_distance().len() - 1
    }

    /// A cheapest way through this stage, for a cube that has been through those before it.
    pub(super) fn solve(&self, cube: Cube) -> impl Iterator<Item = Move> + use<'_> {
        let [row, column] = [0, 1].map(|at| self.numbers[at][&(self.plan.blurs[at])(cube)]);
        let path = self.table.path_home((row, column)).expect("the table covers every coset");
        path.into_iter().map(|step| self.moves[step])
    }
}
