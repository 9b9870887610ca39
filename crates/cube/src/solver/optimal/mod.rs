//! Proves the distance of a position, by trying every shorter length than the best solution known.
//!
//! The plain 3x3x3 is pruned by the tables of the two phases. Any other puzzle meets in the middle.

mod ball;
mod deepening;
mod filter;
mod halves;
mod journeys;
mod moves;
mod notation;
mod plain;
#[cfg(test)]
mod tests;

use std::sync::OnceLock;

use cardinal_core::{Error, Runner, Settings, Stop, Stopped, StoredMethod};

use super::by_stages::Solver;
use super::facelets;
use super::position::{self, FailedReplay, Scramble, Solution};
use super::turns::length;
use super::two_phase::{Axes, Found, TwoPhase};
use crate::face::Move;
use crate::puzzle::{Piece, Size, Step, Transformation};
use crate::{Definition, Metric, NCube, Play, Puzzle, PuzzleError, ReadError};
use deepening::{Reached, Seeker, Share};
use halves::Halves;
pub use journeys::{Misread, Positioned};
use notation::Notation;

/// No longer solution is looked for.
const LONGEST: usize = 1000;

/// Finds shortest solutions for one puzzle and its moves.
pub struct Optimal {
    notation: Notation,
    puzzle: Puzzle,
    metric: Metric,
    /// Whether the puzzle is the 3x3x3 with all its face turns and nothing else.
    is_plain_cube: bool,
    two_phase: OnceLock<TwoPhase>,
}

/// What is known of a position's distance. It is proven once the best solution meets the bound.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Proof {
    /// The shortest solution known, if there is one.
    pub best: Option<Solution>,
    /// No solution is shorter.
    pub lower_bound: usize,
}

/// Why a position was not solved.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum SolveError {
    /// The scramble or the facelets cannot be read.
    #[error(transparent)]
    Unreadable(#[from] ReadError),
    /// The moves cannot solve the position, or the puzzle has no facelets.
    #[error("{0}")]
    Refused(String),
    /// A solution was wrong.
    #[error(transparent)]
    Replay(#[from] FailedReplay),
    /// The runner failed.
    #[error(transparent)]
    Run(#[from] Error),
}

impl Optimal {
    /// For a cube, played as `play` says.
    pub fn for_cube(cube: NCube, play: &Play) -> Result<Self, PuzzleError> {
        Ok(Self::new(cube.puzzle(play)?, Notation::Cube(cube), play.metric))
    }

    /// For a puzzle with named moves, played as `play` says.
    pub fn for_definition(definition: Definition, play: &Play) -> Result<Self, PuzzleError> {
        Ok(Self::new(definition.puzzle(play)?, Notation::Named(Box::new(definition)), play.metric))
    }

    /// Whether the built-in puzzle of this name is so small that a shortest solution comes at once.
    #[doc(hidden)]
    pub fn is_instant_for(name: &str) -> bool {
        matches!(name, "pyraminx" | "skewb")
    }

    /// A warning, if a word of `scramble` is read as a power and may be meant as a name.
    #[doc(hidden)]
    pub fn doubt(&self, scramble: &str) -> Option<String> {
        match &self.notation {
            Notation::Cube(_) => None,
            Notation::Named(definition) => definition.doubt(scramble),
        }
    }

    fn new(puzzle: Puzzle, notation: Notation, metric: Metric) -> Self {
        let all_turns = Move::all().filter(|turn| metric.cost(turn.quarters) == 1).count();
        let is_plain_cube =
            puzzle.face_turns.as_ref().is_some_and(|turns| turns.len() == all_turns);
        Self { notation, puzzle, metric, is_plain_cube, two_phase: OnceLock::new() }
    }

    /// The puzzle and its moves.
    pub fn puzzle(&self) -> &Puzzle {
        &self.puzzle
    }

    /// Searches, or goes on searching, as far as the runner allows. On the 2x2x2 and the 3x3x3,
    /// the scramble may also be a facelet string.
    pub fn solve(&self, scramble: &str, runner: &mut Runner) -> Result<Proof, SolveError> {
        match self.small_cube() {
            Some(cube) if self.is_plain_cube || facelets::seem_meant(scramble, cube as usize) => {
                self.solve_stickers(&Scramble::read(scramble, cube)?, runner)
            }
            _ => self.solve_any(scramble, runner),
        }
    }

    /// Like [`Optimal::solve`], for a text that can only be a facelet string.
    pub fn solve_facelets(&self, facelets: &str, runner: &mut Runner) -> Result<Proof, SolveError> {
        let cube = self.small_cube().ok_or_else(no_facelets)?;
        self.solve_stickers(&Scramble::from_facelets(facelets, cube)?, runner)
    }

    fn small_cube(&self) -> Option<position::Puzzle> {
        let Notation::Cube(cube) = self.notation else { return None };
        position::Puzzle::of_size(cube.size)
    }

    fn solve_stickers(
        &self,
        scramble: &Scramble,
        runner: &mut Runner,
    ) -> Result<Proof, SolveError> {
        if self.is_plain_cube {
            return self.solve_plain_cube(scramble, runner);
        }
        // Stickers show neither the twists of centres nor how the cube was held when it was solved.
        let solution = match self.notation {
            _ if !self.puzzle.is_up_to_rotation() => return Err(no_facelets()),
            Notation::Cube(NCube { size: 3, supergroup: false, .. }) => {
                self.two_phase(runner)?.solve(scramble)
            }
            Notation::Cube(NCube { size: 2, .. }) => unstoppable(runner, Solver::MEMORY)?
                .run_unsaved(0, |session| {
                    Solver::new(position::Puzzle::Pocket, self.metric, session)
                })?
                .solve(scramble),
            _ => return Err(no_facelets()),
        };
        self.solve_any(&format!("({})'", solution?.moves), runner)
    }

    fn solve_plain_cube(
        &self,
        scramble: &Scramble,
        runner: &mut Runner,
    ) -> Result<Proof, SolveError> {
        let two_phase = self.two_phase(runner)?;
        let Found { turns: known, lower_bound } = two_phase.find(scramble);
        let seeker = AlongAxes { axes: two_phase.axes(&known), metric: self.metric };
        let reached =
            deepening::run(&seeker, &two_phase.shorter_lengths(&known, lower_bound), runner)?;
        let lower_bound = reached.open_length.unwrap_or(length(&known, self.metric));
        let turns =
            reached.solution.map_or(known, |path| path.into_iter().map(Move::numbered).collect());
        Ok(Proof { best: Some(scramble.solution(&turns, self.metric, lower_bound)?), lower_bound })
    }

    fn two_phase(&self, runner: &Runner) -> Result<&TwoPhase, Error> {
        if let Some(built) = self.two_phase.get() {
            return Ok(built);
        }
        let runner = unstoppable(runner, TwoPhase::MEMORY)?;
        let built = runner.run_unsaved(0, |session| TwoPhase::new(self.metric, session))?;
        Ok(self.two_phase.get_or_init(|| built))
    }

    fn solve_any(&self, scramble: &str, runner: &mut Runner) -> Result<Proof, SolveError> {
        let puzzle = &self.puzzle;
        let motion = self.notation.motion(scramble)?;
        let start = self.start(&self.notation.held(motion.total.clone(), puzzle))?;
        let known = match self.is_goal(&start) {
            true => Some(vec![]),
            false => puzzle.undoing(&motion).filter(|path| self.leads_home(&start, path)),
        };
        self.prove(&start, known, false, |moves| self.text_solves(&motion.total, moves), runner)
    }

    /// Tries every length below that of the `known` solution, unless it `is_shortest`.
    fn prove(
        &self,
        start: &[Piece],
        known: Option<Vec<usize>>,
        is_shortest: bool,
        is_solved_by: impl Fn(&str) -> bool,
        runner: &mut Runner,
    ) -> Result<Proof, SolveError> {
        let (puzzle, goals) = (&self.puzzle, self.goals());
        let beyond = known.as_ref().map_or(LONGEST + 1, |path| puzzle.cost(path).min(LONGEST + 1));
        runner.require_memory(halves::LEAST_MEMORY)?;
        let longest = if is_shortest { 0 } else { beyond };
        let lengths = Vec::from_iter(1..longest);
        let stop = runner.settings().stop.clone();
        let reached = match Halves::new(puzzle, start.to_vec(), &goals, longest, &stop) {
            Ok(seeker) => deepening::run(&seeker, &lengths, runner)?,
            Err(Stopped) => Reached { solution: None, open_length: lengths.first().copied() },
        };
        let lower_bound = reached.open_length.unwrap_or(beyond);
        let Some(path) = reached.solution.or(known) else {
            return match reached.open_length {
                Some(_) => Ok(Proof { best: None, lower_bound }),
                None => Err(unsolvable(&format!("no {LONGEST} of them or fewer do"))),
            };
        };
        let moves = self.notation.spell(&path, puzzle);
        if !self.leads_home(start, &path) || !is_solved_by(&moves) {
            return Err(FailedReplay(moves).into());
        }
        Ok(Proof {
            best: Some(Solution { moves, length: puzzle.cost(&path), lower_bound }),
            lower_bound,
        })
    }

    /// The pattern after `effect`, unless it is plainly beyond the puzzle's moves.
    fn start(&self, effect: &Transformation) -> Result<Vec<Piece>, SolveError> {
        let start = self.legal(self.puzzle.pattern_after(effect))?;
        let own_effect = self.puzzle.own_effect(effect);
        own_effect.into_iter().try_for_each(|effect| self.require_in_group(effect))?;
        Ok(start)
    }

    /// `start` is nothing if a piece that no step moves is out of place.
    fn legal(&self, start: Option<Vec<Piece>>) -> Result<Vec<Piece>, SolveError> {
        let start =
            start.ok_or_else(|| unsolvable("it disturbs a piece that none of them moves"))?;
        match self.puzzle.is_legal(&start) || self.is_goal(&start) {
            true => Ok(start),
            false => Err(unsolvable("`Illegal` forbids it")),
        }
    }

    /// Passes wherever the order of the group is not known.
    fn require_in_group(&self, effect: Transformation) -> Result<(), SolveError> {
        if let Ok(order @ Size::Exactly(_)) = self.puzzle.size(&Stop::default()) {
            let mut widened = self.puzzle.clone();
            let first = self.puzzle.steps.first();
            widened.steps.extend(first.map(|step| Step { effect, ..step.clone() }));
            if widened.size(&Stop::default()) != Ok(order) {
                return Err(unsolvable("it lies outside the group that they generate"));
            }
        }
        Ok(())
    }

    /// The patterns that count as solved.
    fn goals(&self) -> Vec<Vec<Piece>> {
        let solved = self.puzzle.solved();
        let rotated = self.puzzle.alike_under.iter().map(|rotation| rotation.apply(&solved));
        rotated.chain([solved.clone()]).chain(self.puzzle.other_goals.iter().cloned()).collect()
    }

    fn is_goal(&self, pattern: &[Piece]) -> bool {
        let is_pattern = |goal: &Vec<Piece>| goal == pattern;
        self.puzzle.other_goals.iter().any(is_pattern) || self.goals().iter().any(is_pattern)
    }

    /// Replays steps by the plain model, with the rules of a bandage.
    fn leads_home(&self, start: &[Piece], path: &[usize]) -> bool {
        let end = path.iter().try_fold(start.to_vec(), |pattern, &step| {
            let next = self.puzzle.steps.get(step)?.effect.apply(&pattern);
            self.puzzle.allows(step, &next).then_some(next)
        });
        end.is_some_and(|end| self.is_goal(&end))
    }

    /// Replays `moves` as they are printed, on the whole frame.
    fn text_solves(&self, scramble: &Transformation, moves: &str) -> bool {
        let Ok(solution) = self.notation.motion(moves) else { return false };
        let both = self.notation.held(scramble.then(&solution.total), &self.puzzle);
        self.puzzle.pattern_after(&both).is_some_and(|end| self.is_goal(&end))
    }
}

/// A runner for tables that take a second, and that even a stopped run needs for its answer.
fn unstoppable(runner: &Runner, bytes: u64) -> Result<Runner, Error> {
    runner.require_memory(bytes)?;
    let mut settings = Settings::default();
    settings.threads = runner.settings().threads;
    Ok(Runner::new(settings))
}

fn unsolvable(reason: &str) -> SolveError {
    SolveError::Refused(format!("these moves cannot solve this position: {reason}"))
}

fn no_facelets() -> SolveError {
    let cause = "facelets describe a 2x2x2, or a 3x3x3 whose centres are plain and stay in place; \
                 give a scramble instead, or leave out what marks or moves the centres";
    SolveError::Refused(cause.into())
}

/// The plain 3x3x3's search.
struct AlongAxes<'a> {
    axes: Axes<'a>,
    metric: Metric,
}

impl Seeker for AlongAxes<'_> {
    const METHOD: StoredMethod = StoredMethod::new("axes", 1);
    type Tables = ();

    fn least_memory(&self) -> u64 {
        TwoPhase::MEMORY
    }

    fn positions(&self, length: usize) -> f64 {
        // The sequences multiply so with each move, and the tables cut off about the last seven.
        let growth = if self.metric == Metric::Half { 13.35 } else { 9.37 };
        (7..length).fold(1.0, |positions, _| positions * growth)
    }

    fn prepare(&self, _: usize, _: u64, _: &Stop) -> Result<(), Stopped> {
        Ok(())
    }

    fn seek(
        &self,
        _: &(),
        length: usize,
        share: Share,
        stop: &Stop,
    ) -> Result<Option<Vec<usize>>, Stopped> {
        self.axes.solution(length, |opening| share.has(opening), || stop.check())
    }
}
