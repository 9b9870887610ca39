//! Solves from a position to a target, and lists every shortest solution.

use cardinal_core::Runner;

use super::notation::Notation;
use super::plain::{GivenUp, Plain};
use super::{LONGEST, Optimal, Proof, SolveError, unsolvable};
use crate::puzzle::{Arrival, Journey, Piece, Transformation};
use crate::solver::position::FailedReplay;
use crate::{Definition, Play, ReadError};

/// The memory of the plain search that is tried first. It is fixed, since a run's units depend on
/// whether that search succeeds.
const PLAIN_BYTES: u64 = 32 << 20;
const MOST_SOLUTIONS: usize = 100_000;

/// A position of a puzzle with named moves, ready to be solved.
pub struct Positioned {
    optimal: Optimal,
    /// On the whole frame.
    start: Vec<Piece>,
}

/// Which of the two texts cannot be read.
#[derive(Debug)]
pub enum Misread {
    /// The position.
    Position(ReadError),
    /// The target.
    Target(ReadError),
    /// Neither: the puzzle cannot be played so.
    Puzzle(crate::PuzzleError),
}

impl Positioned {
    /// From `position` to `target`, or else to solved.
    pub fn new(
        definition: &Definition,
        play: &Play,
        position: &str,
        target: Option<&str>,
    ) -> Result<Self, Misread> {
        let Journey { definition, start } = match target {
            None => definition.journey_home(position).map_err(Misread::Position)?,
            Some(target) => {
                let from = definition.solved_as(position).map_err(Misread::Position)?;
                from.journey_to(target).map_err(Misread::Target)?
            }
        };
        let optimal = Optimal::for_definition(definition, play).map_err(Misread::Puzzle)?;
        Ok(Self { optimal, start })
    }

    /// Searches, or goes on searching, as far as the runner allows.
    pub fn solve(&self, runner: &mut Runner) -> Result<Proof, SolveError> {
        let Self { optimal, .. } = self;
        let start = optimal.legal(optimal.puzzle.own_pattern(&self.start))?;
        let (goals, stop) = (optimal.goals(), runner.settings().stop.clone());
        runner.require_memory(PLAIN_BYTES)?;
        let mut plain = Plain::new(&optimal.puzzle, &start, &goals, PLAIN_BYTES, &stop);
        let mut is_cut_off = false;
        let shortest = plain.distance().and_then(|distance| match distance {
            Some(length) if length <= LONGEST => plain.solutions(length, 1).map(|mut it| it.pop()),
            Some(_) => Ok(None),
            None => {
                is_cut_off = true;
                Ok(None)
            }
        });
        drop(plain);
        let known = match shortest {
            Ok(None) if is_cut_off => {
                return Err(unsolvable("no sequence of them leads to the goal"));
            }
            Ok(None) => return Err(unsolvable(&format!("no {LONGEST} of them or fewer do"))),
            Ok(path) => path,
            Err(GivenUp::Stopped) => return Err(SolveError::Run(cardinal_core::Stopped.into())),
            Err(_) => {
                effect_between(&goals, &start, optimal)
                    .map(|it| optimal.require_in_group(it))
                    .transpose()?;
                None
            }
        };
        let is_shortest = known.is_some();
        optimal.prove(&start, known, is_shortest, |moves| self.is_solved_by(moves), runner)
    }

    /// Every solution of the `length` that was proven least.
    pub fn all_shortest(&self, length: usize, runner: &Runner) -> Result<Vec<String>, SolveError> {
        let start = self.optimal.legal(self.optimal.puzzle.own_pattern(&self.start))?;
        self.optimal.list(&start, length, |moves| self.is_solved_by(moves), runner)
    }

    fn is_solved_by(&self, moves: &str) -> bool {
        let Optimal { notation, puzzle, .. } = &self.optimal;
        let end = notation.motion(moves).map(|motion| motion.total.apply(&self.start));
        end.is_ok_and(|end| puzzle.own_pattern(&end).is_some_and(|end| self.optimal.is_goal(&end)))
    }
}

impl Optimal {
    /// Every solution that is as short as `shortest`, which solves `scramble` and was proven least.
    #[doc(hidden)]
    pub fn all_shortest(
        &self,
        scramble: &str,
        shortest: &super::Solution,
        runner: &Runner,
    ) -> Result<Vec<String>, SolveError> {
        // A cube may be given by its facelets, or in a grip of its own.
        let effect = match self.notation {
            Notation::Cube(_) if self.small_cube().is_some() && self.puzzle.is_up_to_rotation() => {
                self.notation.motion(&shortest.moves)?.total.inverse()
            }
            _ => self.notation.motion(scramble)?.total,
        };
        let start = self.start(&self.notation.held(effect.clone(), &self.puzzle))?;
        self.list(&start, shortest.length, |moves| self.text_solves(&effect, moves), runner)
    }

    fn list(
        &self,
        start: &[Piece],
        length: usize,
        is_solved_by: impl Fn(&str) -> bool + Sync,
        runner: &Runner,
    ) -> Result<Vec<String>, SolveError> {
        runner.run_unsaved(0, |session| {
            session.progress("listing every shortest solution", 0.0);
            let goals = self.goals();
            let mut plain = Plain::new(&self.puzzle, start, &goals, session.memory(), session.stop());
            let paths = match plain.solutions(length, MOST_SOLUTIONS + 1) {
                Ok(paths) if paths.len() <= MOST_SOLUTIONS => paths,
                Err(GivenUp::Stopped) => return Err(SolveError::Run(cardinal_core::Stopped.into())),
                Err(GivenUp::Cramped) => {
                    return Err(SolveError::Refused(format!(
                        "the shortest solutions take {length} moves, and --all holds every position \
                         within half of that: they do not fit the memory budget"
                    )));
                }
                _ => {
                    return Err(SolveError::Refused(format!(
                        "there are over {MOST_SOLUTIONS} solutions of {length} moves, which is the limit of --all"
                    )));
                }
            };
            let replayed = |path: &Vec<usize>| {
                let moves = self.notation.spell(path, &self.puzzle);
                if is_solved_by(&moves) { Ok(moves) } else { Err(FailedReplay(moves).into()) }
            };
            paths.iter().map(replayed).collect()
        })
    }
}

/// What takes the one goal to `start`, if every piece and twist can be told from the others.
fn effect_between(
    goals: &[Vec<Piece>],
    start: &[Piece],
    optimal: &Optimal,
) -> Option<Transformation> {
    let [goal] = goals else { return None };
    let mut arrivals = vec![];
    for set in &optimal.puzzle.sets {
        let slots = arrivals.len()..arrivals.len() + set.solved.len();
        for piece in &start[slots.clone()] {
            let mut homes = slots.clone().filter(|&slot| goal[slot].kind == piece.kind);
            let from = homes
                .next()
                .filter(|_| homes.next().is_none() && piece.ways == set.orientations)?;
            let twist = (piece.orientation + piece.ways - goal[from].orientation) % piece.ways;
            arrivals.push(Arrival { from: from as u16, twist, modulus: set.orientations });
        }
    }
    Some(Transformation(arrivals))
}
