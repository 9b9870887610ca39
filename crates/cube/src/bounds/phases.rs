//! An upper bound on the 3x3x3's diameter, from Herbert Kociemba's two phases (1992).
//!
//! The first brings any position into the subgroup ⟨U,D,R2,L2,F2,B2⟩, and the second solves it
//! there. Both are searched whole, as Michael Reid did in 1995, and their depths add up.

use cardinal_core::{Error, Runner};

use super::positions::positions;
use crate::puzzle::Piece;
use crate::symmetry::Points;
use crate::{Count, CountError, Estimate, Metric, NCube, Play, Positions, Puzzle};

const ALL_MOVES: &str = "U D R L F B";
const SUBGROUP_MOVES: &str = "U D R2 L2 F2 B2";

/// The two searches, in one metric.
#[derive(Clone, Debug)]
pub struct Phases {
    cosets: Count,
    subgroup: Count,
}

/// What one of the searches has found.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Phase {
    /// What it achieves, in words.
    pub goal: &'static str,
    /// The moves that it uses.
    pub generators: &'static str,
    /// How many cosets need each number of moves, as far as that is known.
    pub cosets: Positions,
}

impl Phases {
    /// In quarter turns, a half turn of the subgroup costs two.
    pub fn new(metric: Metric) -> Self {
        let puzzle = |moves: &str| {
            let mut play = Play::new(metric);
            play.moves = Some(moves.into());
            NCube::new(3).puzzle(&play).expect("these are moves of the 3x3x3")
        };
        let subgroup = puzzle(SUBGROUP_MOVES);
        let cosets = up_to(puzzle(ALL_MOVES), &subgroup);
        Self { cosets: Count::new(cosets, None), subgroup: Count::new(subgroup, None) }
    }

    /// Searches, or goes on searching, as far as the runner allows. The phases that are not begun
    /// are left out.
    pub fn run(&self, runner: &mut Runner) -> Result<Vec<Phase>, CountError> {
        if !runner.only_reads() {
            // The second phase needs the more, and a refusal should not wait for the first.
            match self.subgroup.estimate_whole(runner) {
                Ok(second) => runner.require_memory(second.memory as u64)?,
                Err(CountError::Run(Error::Stopped(_))) => {}
                Err(error) => return Err(error),
            }
        }
        let cosets = self.cosets.run_whole("phase 1", runner)?;
        let goal = "orient every piece, fill the E slice";
        let mut phases = vec![Phase { goal, generators: ALL_MOVES, cosets }];
        if phases[0].cosets.whole {
            let cosets = self.subgroup.run_whole("phase 2", runner)?;
            phases.push(Phase { goal: "solve", generators: SUBGROUP_MOVES, cosets });
        }
        if phases.iter().all(|phase| phase.cosets.whole) {
            // This shows that the first phase ends in the subgroup, and not in a larger one.
            let size = |phase: &Phase| phase.cosets.at_distance.iter().sum::<u128>();
            let covered = phases.iter().map(size).product();
            let order = u128::try_from(positions(3, false)).expect("it has 66 bits");
            if covered != order {
                return Err(CountError::WrongSum(covered, order));
            }
        }
        Ok(phases)
    }

    /// What both would take, one after the other.
    pub fn estimate(&self, runner: &Runner) -> Result<Estimate, CountError> {
        let first = self.cosets.estimate_whole(runner)?;
        let second = self.subgroup.estimate_whole(runner)?;
        let cpu_seconds = first.cpu_seconds + second.cpu_seconds;
        Ok(Estimate { cpu_seconds, memory: first.memory.max(second.memory), ..first })
    }
}

/// `cube`, with all the pieces alike that `subgroup` can exchange. Its positions are the cosets.
fn up_to(mut cube: Puzzle, subgroup: &Puzzle) -> Puzzle {
    let points = Points::of(subgroup).expect("a 3x3x3 has few points");
    let pieces = cube.sets.iter_mut().flat_map(|set| &mut set.solved);
    for (piece, &orbit) in pieces.zip(&points.slot_orbits) {
        *piece = Piece { kind: orbit as u16, ..*piece };
    }
    cube.face_turns = None;
    let solved = cube.solved();
    let keeps_solved = subgroup.steps.iter().all(|step| step.effect.apply(&solved) == solved);
    assert!(keeps_solved, "the subgroup twists no piece");
    cube
}
