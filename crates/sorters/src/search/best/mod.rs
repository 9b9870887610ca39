//! Finds the best sorter of a space, and proves that none is better.
//!
//! The first stage looks for good policies by trial. Each later one is a *rung*: an exact search for
//! the policies under a threshold, which rises from rung to rung. So a stopped search has both a policy
//! and a true lower bound, and the rungs above the optimum have nothing left to do.

mod bound;
mod branch;
mod exists;
mod improve;

use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use cardinal_core::tree::{Openings, Tree};
use cardinal_core::{Runner, Search, Stage, Stop, Stopped, Tally, Unit, Worker};
use serde::{Deserialize, Serialize};

use super::deck::Deck;
use super::decks::Decks;
use super::views::Views;
use super::{Moves, SearchError, Sorter, confirm};
use crate::{Sight, Space};
use bound::{Bounder, Ceiling};
use branch::{Brancher, Node};
pub(super) use exists::Oracle;

// Stored runs depend on these numbers, and on `Best::threshold`.
const RUNGS: usize = 48;
const OPENINGS: usize = 16;
const TRIALS: usize = 8;
/// A trial's nodes, times the states that each looks at, for each objective. Trials are all that a
/// hopeless search for the total has, so there they last longer.
const TRIAL_WORK: [u64; 2] = [1_500_000, 30_000_000];
/// Under `order` there are so few policies that larger decks are only played, not bounded.
const LARGEST_BOUNDED_UNDER_ORDER: usize = 2520;

const NO_LIMIT: (u64, u64) = (u64::MAX, u64::MAX);

/// What to minimize, on the largest deck.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Objective {
    /// The most moves from one start.
    Worst,
    /// The moves from all the starts together.
    Total,
}

impl Objective {
    /// The value of this objective, and then of the other.
    pub fn rank(self, moves: Moves) -> (u64, u64) {
        if self == Self::Worst {
            (moves.worst.into(), moves.total)
        } else {
            (moves.total, moves.worst.into())
        }
    }
}

/// The search that optimizes.
pub struct Best {
    views: Views,
    objective: Objective,
    max_worst: u32,
    tables: OnceLock<Arc<Tables>>,
    /// The best that any unit is known to have found.
    known: Mutex<Option<Candidate>>,
}

/// What the search has found.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Optimum {
    /// Whether the search is over, so that `sorter` is the best or there is none.
    pub complete: bool,
    /// The best so far.
    pub sorter: Option<Sorter>,
    /// No sorter has a lesser value.
    pub lower_bound: u64,
    /// Whether ties go to the least other objective and then to the first policy. If not, they go to
    /// the first that the search meets, which is the same in every run.
    pub breaks_ties: bool,
    /// The nodes of the search.
    pub nodes: u64,
}

/// The decks, and the value that shortest paths allow.
pub struct Tables {
    decks: Decks,
    floor: u64,
}

/// A sorter. The least is the answer.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
struct Candidate {
    value: u64,
    /// The unit that found it, where that decides ties.
    finder: Option<Unit>,
    other: u64,
    policy: Vec<u8>,
}

/// What units of the search find.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Proof {
    best: Option<Candidate>,
    /// What the unit looked under, for an audit to do the same. Nothing, if it had no need to look.
    ceiling: Option<(u64, u64)>,
    floor: u64,
    nodes: u64,
}

impl Tally for Proof {
    fn merge(&mut self, other: &Self) {
        self.best = self.best.take().into_iter().chain(other.best.clone()).min();
        (self.ceiling, self.floor) = (self.ceiling.max(other.ceiling), self.floor.max(other.floor));
        self.nodes += other.nodes;
    }
}

impl Best {
    /// Only sorters whose worst case is within `max_worst` are considered.
    pub fn new(
        space: Space,
        objective: Objective,
        max_worst: Option<u32>,
    ) -> Result<Self, SearchError> {
        super::require_searchable(space)?;
        let (tables, known) = Default::default();
        Ok(Self {
            views: Views::new(space),
            objective,
            max_worst: max_worst.unwrap_or(u32::MAX),
            tables,
            known,
        })
    }

    /// Searches, or goes on searching, as far as the runner allows.
    pub fn run(&self, runner: &mut Runner) -> Result<Optimum, SearchError> {
        let (outcomes, mut proof) = (runner.run(self)?, Proof::default());
        outcomes.iter().for_each(|outcome| proof.merge(&outcome.found));
        let rungs_done = outcomes[1..].iter().take_while(|outcome| outcome.complete).count();
        let beyond = self.threshold(proof.floor, rungs_done).saturating_add(1);
        let confirm = |&Candidate { value, other, ref policy, .. }: &Candidate| {
            let (worst, total) =
                if self.objective == Objective::Worst { (value, other) } else { (other, value) };
            confirm::sorter(&self.views, policy, Moves { worst: worst as u32, total })
        };
        Ok(Optimum {
            complete: outcomes.iter().all(|outcome| outcome.complete),
            sorter: proof.best.as_ref().map(confirm).transpose()?,
            lower_bound: proof.best.as_ref().map_or(beyond, |best| best.value.min(beyond))
                * u64::from(proof.floor > 0),
            breaks_ties: self.breaks_ties(),
            nodes: proof.nodes,
        })
    }

    fn is_small(&self) -> bool {
        self.views.space.sight == Sight::Order || self.views.space.cards.largest() <= 3
    }

    /// On a large deck, too many policies share the least worst case to list them.
    fn breaks_ties(&self) -> bool {
        self.objective == Objective::Total || self.is_small()
    }

    fn rungs(&self) -> usize {
        if self.views.space.sight == Sight::Order { 1 } else { RUNGS }
    }

    fn openings(&self) -> Openings {
        self.views.openings(if self.rungs() == 1 { 16 * OPENINGS } else { OPENINGS }, true)
    }

    /// The greatest value that a rung looks for, counted from 1. Before the first, none is possible.
    fn threshold(&self, floor: u64, rung: usize) -> u64 {
        match (rung, self.objective) {
            (0, _) => floor.saturating_sub(1),
            _ if rung == self.rungs() => u64::MAX,
            (_, Objective::Worst) => floor + rung as u64 - 1,
            (_, Objective::Total) => floor + floor * (rung * (rung + 40)) as u64 / 4000,
        }
    }

    /// What a unit of a rung must look under, unless a known sorter comes before all that it could find.
    fn ceiling(&self, unit: Unit, floor: u64) -> Option<(u64, u64)> {
        let (below, threshold) =
            (self.threshold(floor, unit.stage - 1), self.threshold(floor, unit.stage));
        match &*self.known.lock().unwrap_or_else(PoisonError::into_inner) {
            _ if threshold == below => None,
            Some(known) if known.value <= below => None,
            Some(known) if self.breaks_ties() => {
                Some((known.value, known.other).min((threshold, u64::MAX)))
            }
            Some(known) if known.value == below + 1 && known.finder < Some(unit) => None,
            _ => Some((threshold, u64::MAX)),
        }
    }

    fn search(
        &self,
        unit: Unit,
        ceiling: Option<(u64, u64)>,
        worker: &Worker<Self>,
    ) -> Result<Proof, Stopped> {
        let (Tables { decks, floor }, stop) = (&**worker.tables, worker.stop);
        let Some(rank) = ceiling else { return Ok(Proof { floor: *floor, ..Proof::default() }) };
        let is_bounded =
            |deck: &&Deck| self.rungs() > 1 || deck.goal() <= LARGEST_BOUNDED_UNDER_ORDER;
        let bounder = Bounder::new(decks, decks.all().take_while(is_bounded).count().max(1));
        let mut brancher = Brancher::new(
            bounder,
            Ceiling { objective: self.objective, rank, max_worst: self.max_worst },
        );
        let found = if unit.stage == 0 {
            let nodes = (TRIAL_WORK[self.objective as usize] / decks.largest().goal() as u64)
                .max(4 * self.views.len() as u64);
            improve::improve(decks, &mut brancher, unit.index as u64, nodes, stop)?
        } else {
            let mut domains = self.views.domains();
            domains
                .iter_mut()
                .zip(self.openings().choices(unit.index))
                .for_each(|(domain, choice)| *domain = 1 << choice);
            brancher.one_is_enough = !self.breaks_ties() && unit.stage < self.rungs();
            brancher.walk(Node(domains, None), stop).or_else(|Stopped| stop.check())?;
            brancher.found.take()
        };
        let best = found.map(|(moves, policy)| {
            let (value, other) = self.objective.rank(moves);
            Candidate { value, finder: (!self.breaks_ties()).then_some(unit), other, policy }
        });
        Ok(Proof { best, ceiling, floor: *floor, nodes: brancher.nodes })
    }
}

impl Search for Best {
    const VERSION: u32 = 1;
    type Tally = Proof;
    type Tables = Arc<Tables>;
    type Scratch = ();

    fn stages(&self) -> Vec<Stage> {
        let (shared_memory, worker_memory) = Decks::memory(self.views.space);
        let trials = Stage::new("trials", if self.is_small() { 0 } else { TRIALS });
        let rungs = (1..=self.rungs())
            .map(|rung| Stage::new(format!("proof, rung {rung}"), self.openings().count()));
        [trials]
            .into_iter()
            .chain(rungs)
            .map(|stage| Stage { shared_memory, worker_memory, ..stage })
            .collect()
    }

    fn prepare(&self, _: usize, stop: &Stop) -> Result<Arc<Tables>, Stopped> {
        if let Some(tables) = self.tables.get() {
            return Ok(Arc::clone(tables));
        }
        let decks = Decks::new(self.views.space, stop)?;
        let least = Bounder::new(&decks, 0).survey(decks.largest(), &self.views.domains());
        let floor = least.map_or(1, |moves| self.objective.rank(moves).0);
        Ok(Arc::clone(self.tables.get_or_init(|| Arc::new(Tables { decks, floor }))))
    }

    fn tally(&self, unit: Unit, worker: &mut Worker<Self>) -> Result<Proof, Stopped> {
        let ceiling =
            if unit.stage == 0 { Some(NO_LIMIT) } else { self.ceiling(unit, worker.tables.floor) };
        self.search(unit, ceiling, worker).inspect(|proof| self.recall(proof))
    }

    fn audit(
        &self,
        unit: Unit,
        recorded: &Proof,
        worker: &mut Worker<Self>,
    ) -> Result<bool, Stopped> {
        Ok(self.search(unit, recorded.ceiling, worker)?.best == recorded.best)
    }

    fn is_foreseeable(&self) -> bool {
        false
    }

    fn recall(&self, found: &Proof) {
        let mut known = self.known.lock().unwrap_or_else(PoisonError::into_inner);
        *known = known.take().into_iter().chain(found.best.clone()).min();
    }
}
