//! Counts a puzzle's positions by distance, with the method that suits it.

mod estimate;
mod grid;
mod packed;

use cardinal_core::layered::{Census, Grid, SortedSearch};
use cardinal_core::{Error, Runner, Session, Stop, Stopped, Undivided};
use serde::{Deserialize, Serialize};

use crate::Puzzle;
use crate::products::{self, Products};
use crate::puzzle::Size;
pub use estimate::Estimate;

/// The most positions of a puzzle that is searched whole, and the most cells of a grid.
const LARGEST_WHOLE: f64 = (1_u64 << 36) as f64;
/// Grids up to this size always keep their distances, so that a report can draw the farthest.
const CHEAP_TABLE_BYTES: u64 = 16 << 20;
const FARTHEST_FOR_REPORTS: usize = 6;

/// A way to count.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Method {
    /// Products of two balls, by symmetry classes. Only for the whole 3x3x3.
    Products,
    /// Layers as bit sets on a dense rank.
    Grid,
    /// Sorted layers of whole positions.
    Sorted,
}

/// Why a count was refused or failed.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum CountError {
    /// The puzzle is too large for what was asked, or the method does not apply.
    #[error("{0}")]
    Refused(String),
    /// A finished table does not add up to the order of the group.
    #[error("the table sums to {0} positions, and the group has {1}")]
    WrongSum(u128, u128),
    /// The runner failed.
    #[error(transparent)]
    Run(#[from] Error),
}

impl From<Stopped> for CountError {
    fn from(stopped: Stopped) -> Self {
        Self::Run(stopped.into())
    }
}

/// A question about a puzzle.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Count {
    /// The puzzle and its moves.
    pub puzzle: Puzzle,
    /// The last distance to count, or nothing for all of them.
    pub depth: Option<usize>,
    /// How many of the farthest positions to find scrambles for.
    pub antipodes: usize,
    /// The method to use, or nothing for the fastest.
    pub method: Option<Method>,
}

/// What a count has found.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Positions {
    /// How they were counted, once that is known.
    pub method: Option<Method>,
    /// The final counts, from distance 0.
    pub at_distance: Vec<u128>,
    /// Whether no position lies farther out.
    pub whole: bool,
    /// The order of the group, if it is known and is the number of positions.
    pub order: Option<u128>,
    /// Scrambles of the farthest positions: at least as many as were asked for, if there are so many.
    pub farthest: Vec<String>,
}

impl Count {
    /// By the fastest method, with no antipodes.
    pub fn new(puzzle: Puzzle, depth: Option<usize>) -> Self {
        Self { puzzle, depth, antipodes: 0, method: None }
    }

    /// Counts, or goes on counting, as far as the runner allows.
    pub fn run(&self, runner: &mut Runner) -> Result<Positions, CountError> {
        let size = self.size()?;
        let mut positions = match self.products(size, runner.memory())? {
            Some(products) if !products.is_addressable() => {
                let limit = "half of the depth may reach at most 4 billion positions";
                return Err(CountError::Refused(format!(
                    "this depth would take years, and {limit}"
                )));
            }
            Some(products) => {
                let at_distance = products.at_distance(&runner.run(&products)?);
                Positions { method: Some(Method::Products), at_distance, ..Positions::default() }
            }
            None => self.in_layers(size, runner)?,
        };
        if let Size::Exactly(order) = size {
            let sum = positions.at_distance.iter().sum();
            if sum > order || positions.whole && sum != order {
                return Err(CountError::WrongSum(sum, order));
            }
            (positions.order, positions.whole) = (Some(order), sum == order);
        }
        while positions.whole && positions.at_distance.pop_if(|count| *count == 0).is_some() {}
        Ok(positions)
    }

    fn size(&self) -> Result<Size, CountError> {
        // This takes under a second, and a stopped run must still know which search it is.
        let size = self.puzzle.size(&Stop::default())?;
        let (least, most) = size.bounds();
        if self.depth.is_none() && (least > LARGEST_WHOLE || most.is_infinite()) {
            let cause = match size {
                Size::Exactly(positions) => {
                    format!("has {:.2e} positions, too many to search whole", positions as f64)
                }
                _ => "is too large to search whole".into(),
            };
            return Err(CountError::Refused(format!(
                "this puzzle {cause}; give a depth, such as --depth 5"
            )));
        }
        Ok(size)
    }

    /// The search by products, if that is the method.
    fn products(&self, size: Size, memory: u64) -> Result<Option<Products>, CountError> {
        let applies =
            self.puzzle.face_turns.as_ref().zip(self.depth).filter(|_| self.antipodes == 0);
        let refuse = |cause: String| Err(CountError::Refused(cause));
        match (applies, self.method) {
            (None, Some(Method::Products)) => refuse(
                "products count only the whole 3x3x3, to a depth, by moves that cost one, and find no antipodes".into(),
            ),
            (None, _) | (_, Some(Method::Grid | Method::Sorted)) => Ok(None),
            (_, None) if size.bounds().1 <= LARGEST_WHOLE => Ok(None),
            (Some((_, depth)), _) if depth > products::DEEPEST => {
                refuse(format!("depth {depth} would take many years; the limit is {}", products::DEEPEST))
            }
            (Some((moves, depth)), _) => Ok(Some(Products::new(moves, depth, memory))),
        }
    }

    fn in_layers(&self, size: Size, runner: &mut Runner) -> Result<Positions, CountError> {
        packed::require_fit(&self.puzzle)?;
        let work = Undivided { name: "layers", version: 1, memory: 0 };
        let outcome = runner.run_undivided(work, |session| match self.grid(size, session)? {
            Some(grid) => self.on_grid(grid, session),
            None => {
                let search = SortedSearch { depth: self.depth, farthest: self.antipodes };
                let (census, paths) = packed::search(
                    &self.puzzle,
                    search,
                    session,
                    self.reporter(Method::Sorted, session),
                )?;
                Ok(self.positions(Method::Sorted, &census, paths.into_iter()))
            }
        })?;
        Ok(outcome.found)
    }

    /// The grid, if that is the method. The choice depends on the question alone.
    fn grid<F: Serialize>(&self, size: Size, session: &Session<F>) -> Result<Option<Grid>, Error> {
        let (_, most) = size.bounds();
        // A grid costs a pass over its bits for each layer, so sorting wins on a small part of it.
        let reach = self
            .depth
            .map_or(f64::INFINITY, |depth| (self.puzzle.moves() as f64).powf(depth as f64));
        let worth_it =
            self.method == Some(Method::Grid) || self.method.is_none() && reach * 100.0 > most;
        if worth_it && most <= LARGEST_WHOLE {
            grid::build(&self.puzzle, session)
        } else {
            Ok(None)
        }
    }

    fn on_grid(&self, grid: Grid, session: &Session<Positions>) -> Result<Positions, Error> {
        let report = self.reporter(Method::Grid, session);
        if self.antipodes == 0 && grid.cells() > CHEAP_TABLE_BYTES {
            return Ok(self.positions(
                Method::Grid,
                &grid.count(self.depth, session, report)?,
                std::iter::empty(),
            ));
        }
        let table = grid.tabulate(self.depth, session, report)?;
        let paths = table.paths_from_farthest().take(self.antipodes.max(FARTHEST_FOR_REPORTS));
        let positions = self.positions(
            Method::Grid,
            table.census(),
            paths.take_while(|_| session.stop().check().is_ok()),
        );
        session.stop().check()?;
        Ok(positions)
    }

    fn reporter<'a>(
        &'a self,
        method: Method,
        session: &'a Session<Positions>,
    ) -> impl FnMut(&Census) + 'a {
        move |census| {
            let distance = census.at_distance.len() - 1;
            session.announce(announcement(distance, census.at_distance[distance].into()));
            session.publish(&self.positions(method, census, std::iter::empty()));
        }
    }

    fn positions(
        &self,
        method: Method,
        census: &Census,
        paths: impl Iterator<Item = Vec<usize>>,
    ) -> Positions {
        Positions {
            method: Some(method),
            at_distance: census.at_distance.iter().map(|&count| count.into()).collect(),
            whole: census.exhausted,
            order: None,
            farthest: paths.map(|path| self.puzzle.scramble(&path)).collect(),
        }
    }
}

/// The line that shows a count once it is final.
pub(crate) fn announcement(distance: usize, positions: u128) -> String {
    format!("distance {distance}: {positions}")
}
