//! Upper bounds on a cube's diameter, and solutions that keep to them.
//!
//! A chain of subgroups cuts the cube into stages that are small enough to search whole. No position
//! needs more than the sum of their depths, and walking down their tables is the solution.
//!
//! ```
//! use cardinal_core::{Runner, Settings};
//! use cardinal_cube::Metric;
//! use cardinal_cube::solver::{Puzzle, Scramble, Solver};
//!
//! let runner = Runner::new(Settings::default());
//! let solver = runner.run_unsaved(0, |session| Solver::new(Puzzle::Pocket, Metric::Half, session))?;
//! let solution = solver.solve(&Scramble::read("R U2 F'", Puzzle::Pocket)?)?;
//! assert_eq!((solution.moves.as_str(), solver.upper_bound()), ("F U2 R'", 11));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod grip;
mod plans;
mod stage;
#[cfg(test)]
mod tests;

use cardinal_core::{Error, Session};

use crate::Metric;
use crate::cubie::Cube;
use crate::face::Move;
use crate::scramble::{self, Twist};
use crate::{ReadError, stickers};
use grip::Grip;
pub use stage::Stage;

/// Every opening of up to this many moves is tried before the stages. That finds the short way back
/// from a short scramble, and saves about six moves on a long one.
const OPENING_MOVES: usize = 3;

/// A cube that can be solved.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Puzzle {
    /// The 2x2x2. It takes one stage, so its solutions are shortest and its bound is its diameter.
    Pocket = 2,
    /// The 3x3x3.
    Rubik = 3,
}

impl Puzzle {
    /// The cube with `size` layers, if there is a solver for it.
    pub fn of_size(size: usize) -> Option<Self> {
        [Self::Pocket, Self::Rubik].into_iter().find(|&puzzle| puzzle as usize == size)
    }
}

/// Moves that have been read.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Scramble {
    puzzle: Puzzle,
    twists: Vec<Twist>,
}

impl Scramble {
    /// Reads standard notation, with wide moves, slices, rotations and brackets.
    pub fn read(text: &str, puzzle: Puzzle) -> Result<Self, ReadError> {
        Ok(Self { puzzle, twists: scramble::read(text, puzzle as usize)? })
    }

    /// The scrambled cube's colours: the faces U, R, F, D, L and B, each row by row.
    pub fn facelets(&self) -> String {
        stickers::facelets(self.puzzle as usize, &self.twists)
    }
}

/// A solution that has been replayed on stickers.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Solution {
    /// Face turns, for the cube held as the scramble left it.
    pub moves: String,
    /// Their cost in the solver's metric.
    pub length: usize,
}

/// Moves that failed their replay: a fault in the solver.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the solver's moves `{0}` do not solve the cube when they are replayed")]
pub struct FailedReplay(String);

/// The tables for one cube and metric.
pub struct Solver {
    puzzle: Puzzle,
    metric: Metric,
    stages: Vec<Stage>,
}

impl Solver {
    /// Enough bytes for the tables of either cube.
    pub const MEMORY: u64 = 12 << 20;

    /// Searches every stage whole, in a fraction of a second.
    pub fn new(puzzle: Puzzle, metric: Metric, session: &Session) -> Result<Self, Error> {
        let plans = match puzzle {
            Puzzle::Pocket => &plans::POCKET[..],
            Puzzle::Rubik => &plans::THISTLETHWAITE,
        };
        let stages = plans.iter().map(|plan| Stage::build(plan, metric, session));
        Ok(Self { puzzle, metric, stages: stages.collect::<Result<_, _>>()? })
    }

    /// The stages, in order.
    pub fn stages(&self) -> &[Stage] {
        &self.stages
    }

    /// No solution is longer.
    pub fn upper_bound(&self) -> usize {
        self.stages.iter().map(Stage::depth).sum()
    }

    /// Solves a scramble.
    ///
    /// # Panics
    /// If the scramble was read for another puzzle.
    pub fn solve(&self, scramble: &Scramble) -> Result<Solution, FailedReplay> {
        assert_eq!(scramble.puzzle, self.puzzle, "the scramble is for another puzzle");
        let size = self.puzzle as usize;
        let mut grip = Grip::new(size);
        let cube =
            after(Cube::solved(), scramble.twists.iter().flat_map(|twist| grip.follow(twist)));
        let openings = if self.stages.len() == 1 { 0 } else { OPENING_MOVES };
        let turns = self.best_after(cube, &[], openings);

        let names: Vec<_> = turns.iter().map(|&turn| grip.perform(turn).to_string()).collect();
        let moves = names.join(" ");
        let solves = |printed: Vec<Twist>| {
            stickers::is_solved(&stickers::facelets(size, scramble.twists.iter().chain(&printed)))
        };
        match scramble::read(&moves, size).is_ok_and(solves) {
            true => Ok(Solution { moves, length: self.length(&turns) }),
            false => Err(FailedReplay(moves)),
        }
    }

    /// The shortest solution that begins with `opening` and up to `more` moves, which led to `cube`.
    fn best_after(&self, cube: Cube, opening: &[Move], more: usize) -> Vec<Move> {
        let follows =
            |turn: &Move| more > 0 && opening.last().is_none_or(|last| last.face != turn.face);
        let longer = Move::all().filter(follows).map(|turn| {
            self.best_after(cube * turn.into(), &[opening, &[turn]].concat(), more - 1)
        });
        let shorter = |best: Vec<_>, other: Vec<_>| {
            std::cmp::min_by_key(best, other, |turns| self.length(turns))
        };
        longer.fold(self.through_stages(cube, opening.to_vec()), shorter)
    }

    fn through_stages(&self, mut cube: Cube, mut turns: Vec<Move>) -> Vec<Move> {
        for stage in &self.stages {
            let path = stage.solve(cube).inspect(|&turn| append(&mut turns, turn));
            cube = after(cube, path);
        }
        turns
    }

    fn length(&self, turns: &[Move]) -> usize {
        turns.iter().map(|turn| usize::from(self.metric.cost(turn.quarters))).sum()
    }
}

fn after(cube: Cube, turns: impl Iterator<Item = Move>) -> Cube {
    turns.fold(cube, |cube, turn| cube * turn.into())
}

/// Adds a turn, merged with an earlier one of its face if only the opposite face has turned since.
fn append(turns: &mut Vec<Move>, turn: Move) {
    let same_axis = |&at: &usize| turns[at].face.axis() == turn.face.axis();
    match (0..turns.len()).rev().take_while(same_axis).find(|&at| turns[at].face == turn.face) {
        Some(at) if turns[at] == turn.inverse() => drop(turns.remove(at)),
        Some(at) => turns[at].quarters = (turns[at].quarters + turn.quarters) % 4,
        None => turns.push(turn),
    }
}
