//! Which solver a job takes.

use cardinal_core::Runner;
use cardinal_cube::solver::{Optimal, Puzzle, Scramble, SolveError, Solver, TwoPhase};

use super::solution::Solution;
use crate::Error;
use crate::commands::cube::choice::{Chosen, PuzzleChoice, set_aside};
use crate::commands::cube::choice_in_words::warn_of_left_out_moves;
use crate::error::Source;
use crate::question::Context;

/// A solver with its tables.
pub(super) enum Method {
    Pocket(Solver),
    TwoPhase(Box<TwoPhase>),
    Optimal(Box<Optimal>),
}

#[derive(Clone, Copy)]
pub(super) enum Position<'a> {
    /// Moves, or a text that can only be meant as facelets.
    Scramble(&'a str),
    Facelets(&'a str),
}

impl Method {
    pub fn new(choice: &PuzzleChoice, optimal: bool, context: &mut Context) -> Result<Self, Error> {
        let metric = choice.metric.angles();
        if optimal || Optimal::is_instant_for(&choice.puzzle) {
            let optimal = match choice.chosen(context)? {
                Chosen::Cube(cube) => Optimal::for_cube(cube, &choice.play()),
                Chosen::Named(definition) => Optimal::for_definition(definition, &choice.play()),
            };
            let optimal = optimal.map_err(Error::refused)?;
            set_aside(optimal.puzzle().memory(), context)?;
            warn_of_left_out_moves(optimal.puzzle(), context);
            return Ok(Self::Optimal(optimal.into()));
        }
        let runner = &context.runner;
        match choice.plain_cube().and_then(|cube| Puzzle::of_size(cube.size)) {
            Some(Puzzle::Pocket) => {
                Ok(Self::Pocket(runner.run_unsaved(Solver::MEMORY, |session| {
                    Solver::new(Puzzle::Pocket, metric, session)
                })?))
            }
            Some(_) => Ok(Self::TwoPhase(
                runner
                    .run_unsaved(TwoPhase::MEMORY, |session| TwoPhase::new(metric, session))?
                    .into(),
            )),
            None => Err(Error::refused(
                "there is no quick solver for this; there is one for the whole 2x2x2 and 3x3x3 in ht \
                 and qt, and for the pyraminx and the skewb. Add --optimal to search for a shortest solution",
            )),
        }
    }

    /// A warning, if a move of `scramble` may have been meant otherwise than it is read.
    pub fn doubt(&self, scramble: &str) -> Option<String> {
        match self {
            Self::Optimal(optimal) => optimal.doubt(scramble),
            Self::Pocket(_) | Self::TwoPhase(_) => None,
        }
    }

    /// Whether it goes on until its solution is proven shortest.
    pub fn proves(&self) -> bool {
        matches!(self, Self::Optimal(_))
    }

    pub fn solve(&self, position: Position, runner: &mut Runner) -> Result<Solution, SolveError> {
        Ok(match self {
            Self::Pocket(solver) => {
                Solution::within(solver.upper_bound(), solver.solve(&position.on(Puzzle::Pocket)?)?)
            }
            Self::TwoPhase(solver) => {
                Solution::within(solver.upper_bound(), solver.solve(&position.on(Puzzle::Rubik)?)?)
            }
            Self::Optimal(optimal) => {
                let proof = match position {
                    Position::Scramble(text) => optimal.solve(text, runner),
                    Position::Facelets(text) => optimal.solve_facelets(text, runner),
                };
                let was_stopped = || runner.settings().stop.check().is_err();
                Solution::searched(proof?, optimal.puzzle().left_out_moves(), was_stopped())
            }
        })
    }
}

impl<'a> Position<'a> {
    pub fn text(self) -> &'a str {
        let (Self::Scramble(text) | Self::Facelets(text)) = self;
        text
    }

    pub fn on(self, puzzle: Puzzle) -> Result<Scramble, SolveError> {
        Ok(match self {
            Self::Scramble(text) => Scramble::read(text, puzzle),
            Self::Facelets(text) => Scramble::from_facelets(text, puzzle),
        }?)
    }
}

/// The error for the position in `source`.
pub(super) fn explained(error: SolveError, source: &Source) -> Error {
    match error {
        SolveError::Unreadable(error) => source.unreadable(error),
        error => fault_of_input(error).map_or_else(|other| other, Error::Refused),
    }
}

/// What is wrong with a position, or else an error that is not its fault.
pub(super) fn fault_of_input(error: SolveError) -> Result<String, Error> {
    match error {
        SolveError::Run(error) => Err(error.into()),
        SolveError::Replay(error) => Err(Error::Inconsistent(error.to_string())),
        error => Ok(error.to_string()),
    }
}
