//! Hands out the sorters themselves: all in order, a random few, or unit by unit.

mod draws;
mod selection;
mod stretches;
mod survivors;

use cardinal_core::{Session, Stopped};
use rayon::prelude::*;

pub use selection::Selection;
pub use survivors::{Drawn, SurvivorTables, Survivors};

use super::confirm::{self, Replayer, Sorter};
use super::enumerate::Branching;
use super::error::{SearchError, require_searchable};
use super::model::{Choice, Graph, Graphs, Views};
use super::stream;
use crate::{Constraints, Space};

/// About as many states are replayed by one thread at a time: a few milliseconds of work.
const STATES_PER_TASK: u64 = 1 << 18;

/// The sorters of a space, or those whose worst case on its largest deck is within a limit.
#[derive(Clone, Copy, Debug)]
pub struct List {
    space: Space,
    max_worst: Option<u32>,
}

impl List {
    /// Fails if the decks are too large to search.
    pub fn new(space: Space, max_worst: Option<u32>) -> Result<Self, SearchError> {
        require_searchable(space).map(|()| Self { space, max_worst })
    }

    /// Shows `visit` each sorter, in the order of policies, for as long as it returns true.
    pub fn each(
        &self,
        session: &Session,
        visit: impl FnMut(Sorter) -> bool,
    ) -> Result<(), SearchError> {
        self.each_within(&Constraints::default(), session, visit)
    }

    /// Shows `visit` sorters that are drawn independently, with each equally likely: `draws` of
    /// them, unless there are none or it returns false.
    pub fn sample(
        &self,
        draws: usize,
        seed: u64,
        session: &Session,
        visit: impl FnMut(Sorter) -> bool,
    ) -> Result<(), SearchError> {
        self.sample_within(&Constraints::default(), draws, seed, session, visit)
    }

    /// Like [`List::each`], for the sorters that keep to `constraints`.
    pub fn each_within(
        &self,
        constraints: &Constraints,
        session: &Session,
        mut visit: impl FnMut(Sorter) -> bool,
    ) -> Result<(), SearchError> {
        let graphs = self.graphs(constraints, session, 0)?;
        let replayer = Replayer::new(self.space);
        let selection = Selection { graphs: &graphs, max_worst: self.max_worst };
        let mut ended = None;
        let mut progress = 0.0;
        let walked = selection.each(&[], Branching::InOrder, session.stop(), |mut selected| {
            // A report for each batch would flood the listener.
            let passed = share_before(&graphs.views, selected.head());
            if passed > progress {
                session.progress("listing", passed);
                progress = passed;
            }
            match self.show(&graphs.views, &replayer, &selected.policies()?, session, &mut visit) {
                Ok(true) => return Ok(()),
                other => ended = Some(other.map(drop)),
            }
            Err(Stopped)
        });
        ended.unwrap_or(walked.map_err(SearchError::from))
    }

    /// Like [`List::sample`], for the sorters that keep to `constraints`.
    pub fn sample_within(
        &self,
        constraints: &Constraints,
        draws: usize,
        seed: u64,
        session: &Session,
        mut visit: impl FnMut(Sorter) -> bool,
    ) -> Result<(), SearchError> {
        let graphs = self.graphs(constraints, session, draws::memory(self.space, draws))?;
        let selection = Selection { graphs: &graphs, max_worst: self.max_worst };
        let progress = |stage: &str, fraction| session.progress(stage, fraction);
        let (_, policies) = draws::draw(selection, draws, seed, session.stop(), &progress)?;
        let replayer = Replayer::new(self.space);
        self.show(&graphs.views, &replayer, &policies, session, &mut visit).map(drop)
    }

    fn graphs(
        &self,
        constraints: &Constraints,
        session: &Session,
        more_memory: u64,
    ) -> Result<Graphs, SearchError> {
        let views = Views::new(self.space, constraints);
        let streams = stream::memory(&views) * rayon::current_num_threads() as u64;
        let shared = Graphs::memory(self.space) + Replayer::memory(self.space);
        session.require_memory(more_memory.saturating_add(shared + streams))?;
        Ok(Graphs::new(views, session.stop())?)
    }

    /// Replays `policies` on all threads, and shows them in order. False if `visit` has had enough.
    fn show(
        &self,
        views: &Views,
        replayer: &Replayer,
        policies: &[Vec<Choice>],
        session: &Session,
        visit: &mut impl FnMut(Sorter) -> bool,
    ) -> Result<bool, SearchError> {
        let replay = |policy: &Vec<Choice>| {
            let table = views.table(policy);
            match replayer.play(&table) {
                Some(moves)
                    if views.allow(policy)
                        && self.max_worst.is_none_or(|limit| moves.worst <= limit) =>
                {
                    Ok(Sorter { table, moves })
                }
                _ => Err(confirm::refuted(&table)),
            }
        };
        let states = Graph::size(self.space, self.space.cards.sizes());
        let per_task = STATES_PER_TASK.div_ceil(states) as usize;
        for round in policies.chunks(per_task * rayon::current_num_threads()) {
            session.stop().check()?;
            let sorters: Vec<_> = round.par_iter().with_min_len(per_task).map(replay).collect();
            for sorter in sorters {
                if !visit(sorter?) {
                    return Ok(false);
                }
            }
        }
        Ok(true)
    }
}

/// The share of all policies that come before `head`, to the nearest thousandth below.
fn share_before(views: &Views, head: &[Choice]) -> f64 {
    const STEPS: f64 = 1000.0;
    let digits = views.allowed.iter().zip(head).rev();
    let share = digits.fold(0.0, |later, (choices, &choice)| {
        (choices.place_of(choice) as f64 + later) / choices.len() as f64
    });
    (share * STEPS).floor() / STEPS
}
