//! Runs the layered methods: each grid that the plan allows, until one suits the puzzle.
//!
//! Whether a grid suits depends on the puzzle alone, so every sitting of a run comes to the same one.

mod antipodes;
mod classes;
mod findings;
mod folded;
mod grid;
pub(super) mod sorted;

use cardinal_core::layered::Grid;
use cardinal_core::{Error, Runner, Session, State, Stopped, Undivided};
use serde::Serialize;

use crate::count::LAYERS;
use crate::count::error::CountError;
use crate::count::question::{Count, Estimate, Positions};
use crate::puzzle::Size;
use classes::Classes;
use findings::Findings;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Layers {
    /// A folded grid, or failing that a plain one.
    Grid,
    GridOrSorted,
    /// Like those two, where no paths are wanted. They first look for pieces among stickers and for idle twists, their
    /// folded grid forgets old layers, and moves need no inverses.
    LeanGrid,
    LeanGridOrSorted,
    /// What the first release does.
    PlainGridOrSorted,
    Sorted,
}

impl Layers {
    fn may_fold(self) -> bool {
        matches!(self, Self::Grid | Self::GridOrSorted) || self.is_lean()
    }

    fn search(self) -> folded::Search {
        if self.is_lean() { folded::Search::Lean } else { folded::Search::Tracing }
    }

    fn is_lean(self) -> bool {
        matches!(self, Self::LeanGrid | Self::LeanGridOrSorted)
    }
}

impl Count {
    pub(super) fn with_classes(
        &self,
        layers: Layers,
        size: Size,
        runner: &mut Runner,
    ) -> Result<Positions, CountError> {
        let classes = Classes::of(self)?;
        let positions = self.in_layers(LAYERS, layers, size, runner)?;
        // A run has one snapshot, so the second search waits until the first is done with it.
        let is_done = runner.summary().state == State::Done;
        let found = match classes.group().order {
            1 => positions.at_distance.clone(),
            _ if is_done => classes.run(runner)?,
            _ => vec![],
        };
        Ok(Positions { group: Some(classes.group()), classes: Some(found), ..positions })
    }

    /// What [`Count::with_classes`] would take.
    pub(super) fn estimate_classes(
        &self,
        layers: Layers,
        size: Size,
        session: &Session,
    ) -> Result<Estimate, CountError> {
        /// A class is found as a position is, and then its least image.
        const POSITIONS_PER_CLASS: f64 = 3.0;
        let positions = self.estimate_layers(layers, size, session)?;
        let order = Classes::of(self)?.group().order;
        if order == 1 {
            return Ok(positions);
        }
        let sorted = sorted::estimate(self, size, session)?;
        let share = POSITIONS_PER_CLASS / order as f64;
        let cpu_seconds = positions.cpu_seconds + share * sorted.cpu_seconds;
        Ok(Estimate {
            cpu_seconds,
            memory: positions.memory.max(share * sorted.memory),
            ..positions
        })
    }

    /// The findings and the snapshot are kept under `name`.
    pub(super) fn in_layers(
        &self,
        name: &str,
        layers: Layers,
        size: Size,
        runner: &mut Runner,
    ) -> Result<Positions, CountError> {
        sorted::position_bytes(&self.puzzle)?;
        // The runner carries only its own errors, so one of ours ends the work as a stop would.
        let mut failure = None;
        let outcome = runner.run_undivided(Undivided { name, version: 1, memory: 0 }, |session| {
            if name != LAYERS {
                session.announce(format!("{name}:"));
            }
            self.search_layers(layers, size, session).map_err(|error| match error {
                CountError::Run(error) => error,
                other => {
                    failure = Some(other);
                    Error::Stopped(Stopped)
                }
            })
        });
        failure.map_or_else(|| Ok(outcome?.found.into()), Err)
    }

    /// A guess at the time of `layers` that may have a grid, which is quick to make.
    pub(super) fn grid_seconds(&self, layers: Layers, size: Size) -> f64 {
        /// The time for one move on one position, without a folded grid.
        const UNFOLDED_SECONDS: f64 = 10e-9;
        let count = self.in_pieces(layers);
        let folded = folded::seconds(count.as_ref().unwrap_or(self), size, layers.search());
        folded.unwrap_or(size.bounds().0 * self.puzzle.moves() as f64 * UNFOLDED_SECONDS)
    }

    pub(super) fn estimate_layers(
        &self,
        layers: Layers,
        size: Size,
        session: &Session,
    ) -> Result<Estimate, CountError> {
        if let Some(count) = self.in_pieces(layers) {
            return count.estimate_layers(layers, size, session);
        }
        if layers.may_fold()
            && let Some(estimate) = folded::estimate(self, size, layers.search(), session)?
        {
            return Ok(estimate);
        }
        match self.plain_grid(layers, session)? {
            Some(grid) => Ok(grid::estimate(self, size, &grid)),
            None => sorted::estimate(self, size, session),
        }
    }

    fn search_layers(
        &self,
        layers: Layers,
        size: Size,
        session: &Session<Findings>,
    ) -> Result<Findings, CountError> {
        if let Some(count) = self.in_pieces(layers) {
            return count.search_layers(layers, size, session);
        }
        if layers.may_fold()
            && let Some(findings) = folded::count(self, size, layers.search(), session)?
        {
            return Ok(findings);
        }
        match self.plain_grid(layers, session)? {
            Some(grid) => grid::count(self, grid, session),
            None => sorted::count(self, size, session),
        }
    }

    /// Nothing, if the layers are to be sorted.
    fn plain_grid<F: Serialize>(
        &self,
        layers: Layers,
        session: &Session<F>,
    ) -> Result<Option<Grid>, CountError> {
        let has_none = layers == Layers::Sorted || self.puzzle.is_one_way();
        let grid = if has_none { None } else { grid::find(&self.puzzle, session)? };
        match layers {
            Layers::Grid | Layers::LeanGrid => grid.ok_or_else(grid::no_rank).map(Some),
            _ => Ok(grid),
        }
    }

    fn in_pieces(&self, layers: Layers) -> Option<Self> {
        let puzzle = layers
            .is_lean()
            .then(|| self.puzzle.in_pieces().or_else(|| self.puzzle.without_idle_twists()))??;
        Some(Self { puzzle, ..self.clone() })
    }
}
