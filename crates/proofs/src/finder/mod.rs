//! Looks for a proof. Nothing here needs to be trusted: the checker has the last word.

mod case;
mod graph;
mod nesting;
mod picture;
mod plans;
mod prune;
pub(crate) mod refinement;
pub(crate) mod roles;
pub(crate) mod tactics;
pub(crate) mod time;
mod weights;

use std::collections::{BTreeMap, BTreeSet, VecDeque};

use cardinal_core::Stop;
use cardinal_sorters::{Card, Family, Move, Sight, View};

use self::case::Case;
pub(crate) use self::graph::Edge;
use self::graph::Graph;
use self::plans::Sally;
pub(crate) use self::prune::Pruner;
use self::refinement::Refinement;
use self::tactics::{Finder, Named, Plan};
use crate::certificate::{Side, Step, limits};

/// A bound on the bytes that the finder or the checker holds for each edge of its largest graph.
const BYTES_PER_EDGE: u64 = 700;
/// The memory with which the limit on a graph is the checker's own.
pub(crate) const FULL_MEMORY: u64 = BYTES_PER_EDGE * limits::SCENES as u64;

/// A proof in the making.
#[derive(Clone)]
pub(crate) struct Attempt<'a> {
    finder: Finder<'a>,
    case: Case,
    /// Kept between the calls of [`Attempt::narrow_from`].
    named: Option<Named>,
    /// How many tactics of the ladder are known to rule out nothing more.
    tried: usize,
    /// The steps since the last refinement.
    steps: Vec<Step>,
    /// The refinements that are in force, each after the steps that came before it.
    in_force: Vec<(Vec<Step>, Refinement)>,
}

impl<'a> Attempt<'a> {
    /// Nothing if a member can fail on a deck of `large_from` or more without a loop.
    pub fn new(
        family: &Family,
        sight: Sight,
        large_from: Card,
        memory: u64,
        stop: &'a Stop,
    ) -> Option<Self> {
        let largest_graph = (memory.min(FULL_MEMORY) / BYTES_PER_EDGE) as usize;
        let mut finder = Finder {
            in_family: !family.is_single(),
            pruner: Default::default(),
            budget: 0,
            largest_graph,
            stop,
        };
        let mut case = Case::new(Graph::of_family(family, sight, large_from)?);
        case.prune(&mut finder.pruner, |_| true);
        Some(Self { finder, case, named: None, tried: 0, steps: vec![], in_force: vec![] })
    }

    /// Assumes that the policy sorts three to five cards. Then a loop moves a card that it does not
    /// know by value. This must come before any step.
    pub fn given_small_decks(&mut self) {
        let graph = self.case.graph.clone();
        self.case.require(|edge| {
            let scene = &graph.scenes[edge as usize];
            graph.lens.is_ranked(scene.picture.top(scene.step.from as usize))
        });
        self.case.prune(&mut self.finder.pruner, |_| true);
    }

    /// Goes on from where the earlier rounds left off, and says whether the proof is complete.
    pub fn closes(&mut self, effort: u32) -> bool {
        let (plan, budget) = plans::round(effort, &self.case.graph.lens);
        self.finder.budget = self.finder.pruner.work + budget;
        self.steps.extend(self.finder.narrow_from(&mut self.case, plan, self.tried, &mut None));
        self.tried = if self.finder.is_spent() { 0 } else { plan.len() };
        self.case.is_closed()
    }

    /// A proof that goes on from here under the lens of turns, at the efforts that try it.
    pub fn proof_by_turns(&self, effort: u32) -> Option<Vec<Step>> {
        self.clone().sally(&plans::sally(effort)?)
    }

    /// Rules out what takes some milliseconds.
    pub fn take_quick_steps(&mut self) {
        self.narrow_from(plans::QUICK.0, 0, plans::QUICK.1);
    }

    /// The further steps of a proof, by tactics that take a second or so. No refinement may be in force.
    pub fn last_resort(&self) -> Option<Vec<Step>> {
        let afresh = || Self { steps: vec![], ..self.clone() };
        plans::LAST_RESORTS.iter().find_map(|sally| afresh().sally(sally))
    }

    fn sally(mut self, sally: &Sally) -> Option<Vec<Step>> {
        if sally.under_turns {
            for stack in [Side::Left, Side::Middle, Side::Right] {
                self.refine(Refinement::Turns(stack)).then_some(())?;
            }
        }
        self.narrow_from(sally.plan, 0, sally.budget);
        self.is_closed().then(|| self.steps())
    }

    /// Applies `plan` while it rules anything out, looking at no more than about `budget` edges.
    /// Its first `tried` tactics are known to rule out nothing as things stand.
    pub fn narrow_from(&mut self, plan: Plan, tried: usize, budget: u64) {
        self.finder.budget = self.finder.pruner.work + budget;
        self.steps.extend(self.finder.narrow_from(&mut self.case, plan, tried, &mut self.named));
    }

    /// Looks closer for all the steps to come, unless the graph would be too large. Says which.
    pub fn refine(&mut self, refinement: Refinement) -> bool {
        let Some(finer) = self.finder.closer(&self.case, refinement) else { return false };
        self.in_force.push((std::mem::take(&mut self.steps), refinement));
        (self.case, self.named, self.tried) = (finer, None, 0);
        true
    }

    /// The cards that the policy knows by their values, and that every large deck has.
    pub fn known_cards(&self) -> impl Iterator<Item = u8> + use<> {
        self.case.graph.lens.known_cards()
    }

    pub fn is_closed(&self) -> bool {
        self.case.is_closed()
    }

    pub fn work(&self) -> u64 {
        self.finder.pruner.work
    }

    /// The steps so far, with each refinement round those that came after it.
    pub fn steps(&self) -> Vec<Step> {
        self.in_force.iter().rev().fold(self.steps.clone(), |inner, (before, refinement)| {
            [&before[..], &[refinement.around(inner)]].concat()
        })
    }

    /// How many scenes are not ruled out.
    pub fn cases_left(&self) -> usize {
        self.case.size()
    }

    /// The views in which a loop may still be, and the move in each.
    pub fn views_left(&self) -> BTreeSet<(View, Move)> {
        let scenes = self.case.edges().map(|edge| self.case.scene(edge));
        scenes.map(|scene| (scene.view, scene.step)).collect()
    }

    /// A shortest closed walk through any of the first edges that are left: each scene's text, and its move.
    pub fn closed_walk(&self) -> Vec<(String, Move)> {
        const EDGES_TRIED: usize = 64;
        let mut leaving = BTreeMap::<u32, Vec<u32>>::new();
        self.case.edges().for_each(|edge| {
            leaving.entry(self.case.graph.edges[edge as usize].source).or_default().push(edge);
        });
        let walks =
            self.case.edges().take(EDGES_TRIED).map(|first| self.walk_through(first, &leaving));
        let scenes =
            walks.min_by_key(Vec::len).into_iter().flatten().map(|edge| self.case.scene(edge));
        scenes.map(|scene| (scene.picture.text(), scene.step)).collect()
    }

    /// By breadth-first search from the end of `first` back to its start.
    fn walk_through(&self, first: u32, leaving: &BTreeMap<u32, Vec<u32>>) -> Vec<u32> {
        let ends = |edge: u32| self.case.graph.edges[edge as usize];
        let mut entered_by = BTreeMap::from([(ends(first).target, first)]);
        let mut frontier = VecDeque::from([ends(first).target]);
        while let Some(node) = frontier.pop_front()
            && !entered_by.contains_key(&ends(first).source)
        {
            for &edge in leaving.get(&node).into_iter().flatten() {
                entered_by.entry(ends(edge).target).or_insert_with(|| {
                    frontier.push_back(ends(edge).target);
                    edge
                });
            }
        }
        let before =
            |&edge: &u32| entered_by.get(&ends(edge).source).copied().filter(|&edge| edge != first);
        let mut walk: Vec<u32> = std::iter::successors(Some(first), before).collect();
        walk.reverse();
        walk
    }
}
