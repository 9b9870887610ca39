//! Which solver a job takes.

use cardinal_core::{ReadError, Runner, State};
use cardinal_cube::solver::{
    Misread, Optimal, Positioned, Puzzle, Scramble, SolveError, Solver, TwoPhase,
};
use cardinal_cube::{Definition, ListedPosition, Play};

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
    /// Any puzzle but a built-in cube comes with its definition, which gives the words for positions.
    Optimal(Box<Optimal>, Option<Box<(Definition, Play)>>),
}

#[derive(Clone, Copy)]
pub(super) enum Position<'a> {
    /// Moves, or a text that can only be meant as facelets.
    Scramble(&'a str),
    Facelets(&'a str),
    /// A word for each place, and the same for any target.
    Words(&'a str, Option<&'a str>),
}

/// Why a position was not solved.
pub(super) enum Failure {
    Solving(SolveError),
    /// This text is no target.
    Target(String, ReadError),
}

impl<E: Into<SolveError>> From<E> for Failure {
    fn from(error: E) -> Self {
        Self::Solving(error.into())
    }
}

impl Method {
    pub fn new(choice: &PuzzleChoice, optimal: bool, context: &mut Context) -> Result<Self, Error> {
        let metric = choice.metric.angles();
        if optimal || Optimal::is_instant_for(&choice.puzzle) {
            let play = choice.play();
            let (optimal, named) = match choice.chosen(context)? {
                Chosen::Cube(cube) => (Optimal::for_cube(cube, &play), None),
                Chosen::Named(definition) => (
                    Optimal::for_definition(definition.clone(), &play),
                    Some((definition, play).into()),
                ),
            };
            let optimal = optimal.map_err(Error::refused)?;
            set_aside(optimal.puzzle().memory(), context)?;
            warn_of_left_out_moves(optimal.puzzle(), context);
            return Ok(Self::Optimal(optimal.into(), named));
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
            Self::Optimal(optimal, _) => optimal.doubt(scramble),
            Self::Pocket(_) | Self::TwoPhase(_) => None,
        }
    }

    /// Whether it goes on until its solution is proven shortest.
    pub fn proves(&self) -> bool {
        matches!(self, Self::Optimal(..))
    }

    /// The entries of `text`, if it is twsearch's file of positions and the puzzle can have one.
    pub fn positions_in(&self, text: &str) -> Option<Result<Vec<ListedPosition>, ReadError>> {
        let Self::Optimal(_, Some(named)) = self else { return None };
        named.0.read_positions(text)
    }

    /// With `all`, a finished search also lists every shortest solution.
    pub fn solve(
        &self,
        position: Position,
        all: bool,
        runner: &mut Runner,
    ) -> Result<Solution, Failure> {
        let (optimal, named) = match self {
            Self::Pocket(solver) => {
                let found = solver.solve(&position.on(Puzzle::Pocket)?)?;
                return Ok(Solution::within(solver.upper_bound(), found));
            }
            Self::TwoPhase(solver) => {
                let found = solver.solve(&position.on(Puzzle::Rubik)?)?;
                return Ok(Solution::within(solver.upper_bound(), found));
            }
            Self::Optimal(optimal, named) => (optimal, named),
        };
        let positioned = match (position, named.as_deref()) {
            (Position::Words(words, target), Some((definition, play))) => {
                Some(Positioned::new(definition, play, words, target).map_err(|misread| {
                    match misread {
                        Misread::Position(error) => error.into(),
                        Misread::Target(error) => {
                            Failure::Target(target.unwrap_or_default().into(), error)
                        }
                        Misread::Puzzle(error) => SolveError::Refused(error.to_string()).into(),
                    }
                })?)
            }
            _ => None,
        };
        let proof = match (&positioned, position) {
            (Some(positioned), _) => positioned.solve(runner),
            (None, Position::Facelets(text)) => optimal.solve_facelets(text, runner),
            (None, _) => optimal.solve(position.text(), runner),
        }?;
        let was_stopped = runner.settings().stop.check().is_err();
        let lists = all && runner.summary().state == State::Done;
        let shortest = proof.best.as_ref().filter(|best| lists && best.length == proof.lower_bound);
        let solutions = shortest.map(|best| match &positioned {
            Some(positioned) => positioned.all_shortest(best.length, runner),
            None => optimal.all_shortest(position.text(), best, runner),
        });
        let solutions = solutions.transpose()?;
        Ok(Solution::searched(proof, solutions, optimal.puzzle().left_out_moves(), was_stopped))
    }
}

impl<'a> Position<'a> {
    pub fn text(self) -> &'a str {
        let (Self::Scramble(text) | Self::Facelets(text) | Self::Words(text, _)) = self;
        text
    }

    pub fn on(self, puzzle: Puzzle) -> Result<Scramble, SolveError> {
        Ok(match self {
            Self::Facelets(text) => Scramble::from_facelets(text, puzzle),
            _ => Scramble::read(self.text(), puzzle),
        }?)
    }
}

impl<'a> From<&'a ListedPosition> for Position<'a> {
    fn from(ListedPosition { is_position, text, .. }: &'a ListedPosition) -> Self {
        if *is_position { Self::Words(text, None) } else { Self::Scramble(text) }
    }
}

impl Failure {
    /// The error for the position in `source`.
    pub fn explained(self, source: &Source) -> Error {
        match self {
            Self::Solving(SolveError::Unreadable(error)) => source.unreadable(error),
            Self::Target(text, error) => Source { name: "--target".into(), text }.unreadable(error),
            failure => failure.fault_of_input().map_or_else(|other| other, Error::Refused),
        }
    }

    /// What is wrong with a position, or else an error that is not its fault.
    pub fn fault_of_input(self) -> Result<String, Error> {
        match self {
            Self::Solving(SolveError::Run(error)) => Err(error.into()),
            Self::Solving(SolveError::Replay(error)) => Err(Error::Inconsistent(error.to_string())),
            Self::Solving(error) => Ok(error.to_string()),
            Self::Target(_, error) => Ok(error.to_string()),
        }
    }
}
