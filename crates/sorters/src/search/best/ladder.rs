//! The stages and units of one optimization: what each looks for, and what they prove together.

use std::sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError};

use cardinal_core::tree::{Openings, Tree};
use cardinal_core::{Stage, Stop, Stopped, Tally, Unit, UnitList};

use super::bound::Bounder;
use super::branch::{Brancher, Guess, Scored};
use super::improve::improve;
use super::objective::{ANY_RANK, Ceiling, Objective, Rank};
use super::proof::{Candidate, Proof};
use super::sat;
use crate::search::confirm::{self, Sorter};
use crate::search::error::SearchError;
use crate::search::model::{ChoiceSet, Evaluator, Graph, Graphs, Moves, Views};
use crate::search::stream;
use crate::search::unit_lists::Grain;
use crate::{Card, Sight};

/// The stage of the trials. Rung n is stage n.
const TRIAL_STAGE: usize = 0;

// Stored runs depend on these numbers, and on `Ladder::threshold`.
const TRIALS: usize = 8;
const RUNGS: usize = 48;
const COARSE_OPENINGS: usize = 16;
const FINE_OPENINGS: usize = 256;

/// A trial's nodes, times the states that each looks at.
const TRIAL_WORK_FOR_WORST: u64 = 1_500_000;
/// Trials are all that a hopeless search for the total has, so there they last longer.
const TRIAL_WORK_FOR_TOTAL: u64 = 30_000_000;
/// On a large deck that leaves too few nodes to reach any policy, so a trial has at least these.
const TRIAL_NODES_PER_VIEW: u64 = 4;
/// The rungs search a smaller space sooner than the trials would end.
const FEWEST_POLICIES_FOR_TRIALS: u64 = 1 << 32;
/// The largest deck whose worst case is put to the SAT solver.
const LARGEST_FOR_SOLVER: Card = 4;
/// Under `order` there are so few policies that graphs of more states are only played, not bounded.
const LARGEST_BOUNDED_UNDER_ORDER: usize = 2520;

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

/// The graphs, and the value that shortest paths allow.
pub struct Tables {
    graphs: Graphs,
    floor: u64,
}

pub struct Ladder {
    pub views: Views,
    grain: Grain,
    objective: Objective,
    max_worst: u32,
    /// Every stage has the same.
    tables: OnceLock<Arc<Tables>>,
    /// The best that any unit is known to have found.
    known: Mutex<Option<Candidate>>,
}

impl Ladder {
    pub fn new(views: Views, objective: Objective, max_worst: Option<u32>, grain: Grain) -> Self {
        Self {
            views,
            grain,
            objective,
            max_worst: max_worst.unwrap_or(u32::MAX),
            tables: OnceLock::new(),
            known: Mutex::new(None),
        }
    }

    /// The same question, of another space or with other units.
    pub fn like(&self, views: Views, grain: Grain) -> Self {
        Self::new(views, self.objective, Some(self.max_worst), grain)
    }

    /// Whether a coarse unit can take minutes. Exact sight has about n³ views, and the search is
    /// exponential in them.
    pub fn has_long_units(&self) -> bool {
        let hard_from = if self.objective == Objective::Worst { 5 } else { 4 };
        self.views.space.sight == Sight::Exact && self.views.space.cards.largest() >= hard_from
    }

    pub fn stages(&self) -> Vec<Stage> {
        let needs_trials = !self.is_small() && self.views.have_policies();
        let trials = Stage::new("trials", if needs_trials { TRIALS } else { 0 });
        let openings = self.openings().count();
        let rung = |rung| Stage::new(format!("proof, rung {rung}"), openings);
        let shared_memory = Graphs::memory(self.views.space);
        let worker_memory = stream::memory(&self.views);
        let stages = [trials].into_iter().chain((1..=self.rungs()).map(rung));
        stages.map(|stage| Stage { shared_memory, worker_memory, ..stage }).collect()
    }

    /// The openings, and the thresholds that the rungs would have above some floor.
    pub fn describe_units(&self, list: &mut UnitList) {
        const SOME_FLOOR: u64 = 1_000_000;
        self.views.describe_openings(&self.openings(), list);
        (1..=self.rungs()).for_each(|rung| list.add(&self.threshold(SOME_FLOOR, rung)));
    }

    pub fn tables(&self, stop: &Stop) -> Result<Arc<Tables>, Stopped> {
        if let Some(tables) = self.tables.get() {
            return Ok(Arc::clone(tables));
        }
        let graphs = Graphs::new(self.views.clone(), stop)?;
        let least = Bounder::new(&graphs, 0).survey(graphs.largest(), &self.views.allowed);
        // If some start cannot reach the goal at all, any floor is true.
        let floor = least.map_or(1, |moves| self.objective.rank(moves).0);
        Ok(Arc::clone(self.tables.get_or_init(|| Arc::new(Tables { graphs, floor }))))
    }

    pub fn tally(&self, unit: Unit, tables: &Tables, stop: &Stop) -> Result<Proof, Stopped> {
        let proof = self.search(unit, self.ceiling(unit, tables.floor), tables, stop)?;
        self.recall(&proof);
        Ok(proof)
    }

    pub fn recall(&self, found: &Proof) {
        let mut known = self.known();
        *known = known.take().into_iter().chain(found.best.clone()).min();
    }

    /// Whether the unit searched for a part of the proof. A trial proves nothing.
    pub fn did_work(unit: Unit, recorded: &Proof) -> bool {
        unit.stage != TRIAL_STAGE && recorded.nodes > 0
    }

    /// Whether the unit looked at least as high as it must, given the best policy in the ledger. That
    /// policy is replayed before any answer is given.
    pub fn justifies(&self, unit: Unit, recorded: &Proof) -> bool {
        recorded.ceiling >= self.ceiling(unit, recorded.floor)
    }

    /// The unit's policy must play as recorded, and a new search of a rung must find none better.
    pub fn audit(
        &self,
        unit: Unit,
        recorded: &Proof,
        tables: &Tables,
        stop: &Stop,
    ) -> Result<bool, Stopped> {
        let is_sound = recorded.floor == tables.floor
            && self.justifies(unit, recorded)
            && recorded.best.iter().all(|best| self.confirm(best).is_ok());
        if !is_sound || unit.stage == TRIAL_STAGE {
            return Ok(is_sound);
        }
        let again = self.search(unit, recorded.ceiling, tables, stop)?;
        // Which of several equal policies is met first may differ between versions of the search.
        let value = |proof: &Proof| proof.best.as_ref().map(|best| best.value);
        Ok(if self.breaks_ties() {
            again.best == recorded.best
        } else if self.one_is_enough(unit) {
            again.best.is_some() == recorded.best.is_some()
        } else {
            value(&again) == value(recorded)
        })
    }

    /// From what each stage has found, and whether it is complete.
    pub fn conclude(&self, stages: &[(&Proof, bool)]) -> Result<Optimum, SearchError> {
        let mut proof = Proof::default();
        stages.iter().for_each(|(found, _)| proof.merge(found));
        let rungs_done = stages[1..].iter().take_while(|(_, complete)| *complete).count();
        let unsearched = self.threshold(proof.floor, rungs_done).saturating_add(1);
        let lower_bound = match &proof.best {
            _ if proof.floor == 0 => 0,
            Some(best) => best.value.min(unsearched),
            None => unsearched,
        };
        Ok(Optimum {
            complete: stages.iter().all(|(_, complete)| *complete),
            sorter: proof.best.as_ref().map(|best| self.confirm(best)).transpose()?,
            lower_bound,
            breaks_ties: self.breaks_ties(),
            nodes: proof.nodes,
        })
    }

    fn confirm(&self, candidate: &Candidate) -> Result<Sorter, SearchError> {
        let claimed = self.objective.moves(candidate.rank());
        let sorter = confirm::sorter(&self.views, &candidate.policy, claimed)?;
        if claimed.worst <= self.max_worst {
            Ok(sorter)
        } else {
            Err(confirm::refuted(&sorter.table))
        }
    }

    fn known(&self) -> MutexGuard<'_, Option<Candidate>> {
        self.known.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn is_small(&self) -> bool {
        self.views.space.sight == Sight::Order || self.views.space.cards.largest() <= 3
    }

    /// On a large deck, too many policies share the least worst case to list them.
    fn breaks_ties(&self) -> bool {
        self.objective == Objective::Total || self.is_small()
    }

    /// Whether any policy under the unit's ceiling will do, since the rungs below have no better one.
    fn one_is_enough(&self, unit: Unit) -> bool {
        !self.breaks_ties() && unit.stage < self.rungs()
    }

    /// The formula is for one graph, and grows with its states.
    fn suits_the_solver(&self) -> bool {
        let cards = self.views.space.cards;
        self.objective == Objective::Worst
            && cards.sizes().len() == 1
            && cards.largest() <= LARGEST_FOR_SOLVER
    }

    fn rungs(&self) -> usize {
        if self.views.space.sight == Sight::Order { 1 } else { RUNGS }
    }

    fn openings(&self) -> Openings {
        let is_fine = self.rungs() == 1 || self.grain == Grain::Fine && self.has_long_units();
        let wanted = if is_fine { FINE_OPENINGS } else { COARSE_OPENINGS };
        self.views.openings_up_to_mirror(wanted)
    }

    /// The greatest value that a rung looks for, counted from 1. Before the first, none is possible.
    fn threshold(&self, floor: u64, rung: usize) -> u64 {
        match (rung as u64, self.objective) {
            (0, _) => floor.saturating_sub(1),
            _ if rung == self.rungs() => u64::MAX,
            (rung, Objective::Worst) => floor + rung - 1,
            (rung, Objective::Total) => floor + share_above_floor(floor, rung),
        }
    }

    /// What a unit must look under, unless a known sorter comes before all that it could find.
    fn ceiling(&self, unit: Unit, floor: u64) -> Option<Rank> {
        if unit.stage == TRIAL_STAGE {
            return Some(ANY_RANK);
        }
        let below = self.threshold(floor, unit.stage - 1);
        let threshold = self.threshold(floor, unit.stage);
        let whole_rung = (threshold, u64::MAX);
        match &*self.known() {
            _ if threshold == below => None,
            Some(known) if known.value <= below => None,
            Some(known) if self.breaks_ties() => Some(known.rank().min(whole_rung)),
            // This unit could only tie, and a tie goes to the earlier unit.
            Some(known) if known.value == below + 1 && known.finder < Some(unit) => None,
            _ => Some(whole_rung),
        }
    }

    fn search(
        &self,
        unit: Unit,
        ceiling: Option<Rank>,
        tables: &Tables,
        stop: &Stop,
    ) -> Result<Proof, Stopped> {
        let Tables { graphs, floor } = tables;
        let mut proof = Proof { best: None, ceiling, floor: *floor, nodes: 0 };
        let Some(rank) = ceiling else { return Ok(proof) };
        let is_bounded =
            |graph: &&Graph| self.rungs() > 1 || graph.goal() <= LARGEST_BOUNDED_UNDER_ORDER;
        let bounder = Bounder::new(graphs, graphs.all().take_while(is_bounded).count().max(1));
        let ceiling = Ceiling { objective: self.objective, rank, max_worst: self.max_worst };
        let mut brancher = Brancher::new(bounder, ceiling);
        let found = if unit.stage == TRIAL_STAGE {
            improve(graphs, &mut brancher, unit.index as u64, self.trial_nodes(graphs), stop)?
        } else if self.one_is_enough(unit) && self.suits_the_solver() {
            let limit = ceiling.limits(Moves::NONE).worst;
            let solved = sat::solve(graphs.largest(), &self.sets_of(unit), limit, stop)?;
            brancher.nodes = 1 + solved.conflicts;
            solved.policy.map(|policy| {
                let limits = Moves { worst: limit, ..Moves::UNLIMITED };
                let moves = Evaluator::default().measure(graphs.largest(), &policy, limits);
                Scored { moves: moves.expect("the solver's policy keeps to the limit"), policy }
            })
        } else {
            brancher.one_is_enough = self.one_is_enough(unit);
            // The walk also ends in this way when it has found enough.
            brancher.walk(Guess::root(self.sets_of(unit)), stop).or_else(|Stopped| stop.check())?;
            brancher.found.take()
        };
        proof.nodes = brancher.nodes;
        proof.best = found.map(|Scored { moves, policy }| {
            let (value, other) = self.objective.rank(moves);
            Candidate { value, finder: (!self.breaks_ties()).then_some(unit), other, policy }
        });
        Ok(proof)
    }

    /// The choices that a unit of a rung leaves to each view.
    fn sets_of(&self, unit: Unit) -> Vec<ChoiceSet> {
        let mut sets = self.views.allowed.clone();
        for (set, choice) in sets.iter_mut().zip(self.views.opening(&self.openings(), unit.index)) {
            *set = ChoiceSet::only(choice);
        }
        sets
    }

    fn trial_nodes(&self, graphs: &Graphs) -> u64 {
        if self.views.policies() < FEWEST_POLICIES_FOR_TRIALS.into() {
            return 0;
        }
        let work = match self.objective {
            // The solver finds the optimum sooner than longer trials would come near it.
            _ if self.suits_the_solver() => 0,
            Objective::Worst => TRIAL_WORK_FOR_WORST,
            Objective::Total => TRIAL_WORK_FOR_TOTAL,
        };
        (work / graphs.largest().goal() as u64).max(TRIAL_NODES_PER_VIEW * self.views.len() as u64)
    }
}

/// A search that finds nothing is cheap, so the threshold on the total rises by small steps near the
/// floor and by larger ones further off: a hundredth of the floor for each rung, and a quadratic part
/// that is as large again by the fortieth.
fn share_above_floor(floor: u64, rung: u64) -> u64 {
    const RUNGS_TO_DOUBLE: u64 = 40;
    floor * rung * (rung + RUNGS_TO_DOUBLE) / (100 * RUNGS_TO_DOUBLE)
}
