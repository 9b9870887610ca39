//! The ways to look for a step, and the loop that tries them.

use std::collections::BTreeMap;
use std::rc::Rc;

use cardinal_core::Stop;

use super::case::Case;
use super::graph::{Edge, Scene};
use super::nesting::Nesting;
use super::picture::{FIRST_HIGH, Lens, Picture};
use super::prune::Pruner;
use super::refinement::Refinement;
use super::roles::{Grain, Kinds, Places, Standing, places_where};
use super::weights::Equations;
use crate::certificate::{End, Side, Step, limits};

/// Tactics, cheapest first.
pub(crate) type Plan = &'static [Tactic];

/// A way to look for one step. Each inner plan works on the finer pictures.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Tactic {
    /// On components of up to this many unknowns.
    Weights(usize),
    /// On each stack in turn.
    Nesting,
    Follow(Plan),
    /// Narrows the widest role of this grain, until its extreme card cannot play it.
    Extreme(Grain, Plan),
    /// Tries each card that the policy knows by its value.
    Card(Plan),
    Floor(Side, Plan),
    /// Looks closer, and then goes back to the coarser pictures.
    Closer(Refinement, Plan),
}

/// What building one edge costs, in units of looking at one.
const BUILD_COST: u64 = 40;
/// What it costs to contract one edge, and to hand the solver one unknown.
const CONTRACT_COST: u64 = 200;
const UNKNOWN_COST: u64 = 500;

/// Looks for steps until its budget is spent.
#[derive(Clone)]
pub(super) struct Finder<'a> {
    /// Whether some view has several moves.
    pub in_family: bool,
    pub pruner: Pruner,
    /// The most work to do, in edges looked at.
    pub budget: u64,
    /// The most edges in one graph.
    pub largest_graph: usize,
    pub stop: &'a Stop,
}

/// A case with one more name, which comes into sight at some time.
#[derive(Clone)]
pub(super) struct Named {
    case: Case,
    standings: Rc<[Standing]>,
}

impl Named {
    /// Drops what the `coarser` case has lost. That is much cheaper than naming a card anew.
    pub fn keep_within(&mut self, coarser: &Case, pruner: &mut Pruner) {
        let mut alive = vec![false; coarser.graph.edges.len()];
        coarser.edges().for_each(|edge| alive[edge as usize] = true);
        let graph = self.case.graph.clone();
        self.case.keep(pruner, |edge| alive[graph.scenes[edge as usize].parent as usize]);
    }
}

impl Finder<'_> {
    pub fn is_spent(&self) -> bool {
        self.pruner.work > self.budget || self.stop.check().is_err()
    }

    /// Applies the first tactic that rules anything out, again and again.
    fn narrow(&mut self, case: &mut Case, plan: Plan) -> Vec<Step> {
        self.narrow_from(case, plan, 0, &mut None)
    }

    /// The same, where the tactics before `next` are known to rule out nothing more.
    /// `named` is made when it is first needed, and kept up with the case.
    pub fn narrow_from(
        &mut self,
        case: &mut Case,
        plan: Plan,
        mut next: usize,
        named: &mut Option<Named>,
    ) -> Vec<Step> {
        let mut steps = vec![];
        while next < plan.len() && !case.is_closed() && !self.is_spent() {
            let found = self.try_tactic(case, plan[next], named);
            if found.is_empty() {
                next += 1;
                continue;
            }
            steps.extend(found);
            next = 0;
            named.iter_mut().for_each(|named| named.keep_within(case, &mut self.pruner));
        }
        steps
    }

    fn try_tactic(
        &mut self,
        case: &mut Case,
        tactic: Tactic,
        named: &mut Option<Named>,
    ) -> Vec<Step> {
        if named.is_none() && matches!(tactic, Tactic::Follow(_) | Tactic::Extreme(..)) {
            *named = self.name_a_card(case);
        }
        let lens = case.graph.lens;
        let step = match (tactic, named.as_ref()) {
            (Tactic::Weights(most), _) => return self.weigh(case, most),
            (Tactic::Nesting, _) => return self.nest(case),
            (Tactic::Follow(plan), Some(named)) => self.follow(case, named, plan),
            (Tactic::Extreme(grain, plan), Some(named)) => {
                self.narrow_role(case, named, grain, plan)
            }
            (Tactic::Follow(_) | Tactic::Extreme(..), None) => None,
            (Tactic::Card(plan), _) => lens
                .known_cards()
                .filter(|&card| card <= limits::LEAST_LARGE || card >= FIRST_HIGH)
                .find_map(|card| self.look_closer(case, Refinement::Card(card), plan)),
            (Tactic::Floor(stack, plan), _) => self.floor(case, stack, plan),
            (Tactic::Closer(refinement, plan), _) => self.look_closer(case, refinement, plan),
        };
        step.into_iter().collect()
    }

    fn refine(
        &mut self,
        case: &Case,
        lens: Lens,
        refine: impl Fn(&Scene, &mut dyn FnMut(Picture)),
    ) -> Option<Case> {
        let finer = case.refined(lens, self.largest_graph, refine);
        self.pruner.work +=
            BUILD_COST * finer.as_ref().map_or(self.largest_graph, Case::size) as u64;
        finer
    }

    /// The case with one more name, in each place that `allowed` lets it be. It is not yet pruned.
    fn with_name(
        &mut self,
        case: &Case,
        allowed: impl Fn(&Scene, &Picture, u8) -> bool,
    ) -> Option<Case> {
        let lens = case.graph.lens;
        self.refine(case, Lens { names: lens.names + 1, ..lens }, |scene, visit| {
            scene.picture.each_naming(&lens, |picture| {
                if allowed(scene, &picture, picture.name(lens.names)) {
                    visit(picture);
                }
            });
        })
    }

    /// The finer case, pruned.
    pub fn closer(&mut self, case: &Case, refinement: Refinement) -> Option<Case> {
        let lens = case.graph.lens;
        let mut finer = self.refine(case, refinement.lens(lens), |scene, visit| {
            refinement.each(&scene.picture, &lens, visit);
        })?;
        finer.prune(&mut self.pruner, |_| true);
        Some(finer)
    }

    /// Rules out the edges of which no refinement is left after `plan`.
    fn look_closer(&mut self, case: &mut Case, refinement: Refinement, plan: Plan) -> Option<Step> {
        let mut finer = self.closer(case, refinement)?;
        let steps = self.narrow(&mut finer, plan);
        let alive = finer.parents(case);
        case.keep(&mut self.pruner, |edge| alive[edge as usize]).then(|| refinement.around(steps))
    }

    fn weigh(&mut self, case: &mut Case, most: usize) -> Vec<Step> {
        let graph = case.graph.clone();
        let mut steps = vec![];
        let mut unused = vec![false; graph.edges.len()];
        for component in &case.components {
            if self.is_spent() {
                break;
            }
            self.pruner.work += CONTRACT_COST * component.len() as u64;
            let equations = Equations::new(&graph.edges, component);
            if equations.size() > most {
                continue;
            }
            let (weights, iterations) = equations.solve(self.stop);
            self.pruner.work += (UNKNOWN_COST + 4 * iterations) * equations.size() as u64;
            let Some(weights) = weights else { continue };
            let rise = |edge: u32| {
                let Edge { source, target, pop, push } = graph.edges[edge as usize];
                weights[&target] + weights[&push] - weights[&source] - weights[&pop]
            };
            // Rounding may have spoilt them.
            if component.iter().any(|&edge| rise(edge) > 0)
                || component.iter().all(|&edge| rise(edge) == 0)
            {
                continue;
            }
            let mut labels = BTreeMap::new();
            for &edge in component {
                unused[edge as usize] = rise(edge) < 0;
                let label = graph.edges[edge as usize].pop;
                if weights[&label] != 0 {
                    labels
                        .entry(label)
                        .or_insert_with(|| (graph.pop_text(edge), weights[&label] as i32));
                }
            }
            steps.push(Step::Weights(labels.into_values().collect()));
        }
        case.keep(&mut self.pruner, |edge| !unused[edge as usize]);
        steps
    }

    fn nest(&mut self, case: &mut Case) -> Vec<Step> {
        let mut steps = vec![];
        for side in [Side::Left, Side::Middle, Side::Right] {
            let mut used = vec![false; case.graph.edges.len()];
            for component in &case.components {
                let mut nesting = Nesting::new(&case.graph, component, side as usize);
                if !nesting.is_within_limits() || self.is_spent() {
                    return steps;
                }
                nesting.mark(&mut used);
                self.pruner.work += nesting.work;
            }
            if case.keep(&mut self.pruner, |edge| used[edge as usize]) {
                steps.push(Step::Nesting(side));
            }
        }
        steps
    }

    fn name_a_card(&mut self, case: &Case) -> Option<Named> {
        let mut finer = self.with_name(case, |_, _, _| true)?;
        let newest = case.graph.lens.names;
        let standing = |scene: &Scene| Standing::new(&scene.picture, scene.picture.name(newest));
        let standings: Rc<[_]> = finer.graph.scenes.iter().map(standing).collect();
        finer.require(|edge| standings[edge as usize].named != 0);
        finer.prune(&mut self.pruner, |_| true);
        Some(Named { case: finer, standings })
    }

    fn follow(&mut self, case: &mut Case, named: &Named, plan: Plan) -> Option<Step> {
        let mut finer = named.case.clone();
        let steps = self.narrow(&mut finer, plan);
        let mut taken: Vec<Places> = vec![0; case.graph.edges.len()];
        for edge in finer.edges() {
            taken[finer.scene(edge).parent as usize] |= named.standings[edge as usize].named;
        }
        let graph = case.graph.clone();
        let shown = |edge: u32| places_where(&graph.scenes[edge as usize].picture, |_| true);
        case.keep(&mut self.pruner, |edge| taken[edge as usize] == shown(edge))
            .then_some(Step::Follow(steps))
    }

    /// A role that works has no place which its extreme card can take in a loop. Leaving a place out
    /// of a role only allows more loops, so the places that fail for a wide role fail for every
    /// narrower one. Dropping them until none is left finds the widest role that works, if any does.
    fn narrow_role(
        &mut self,
        case: &mut Case,
        named: &Named,
        grain: Grain,
        plan: Plan,
    ) -> Option<Step> {
        let kinds = Kinds::new(case, grain);
        for end in [End::Largest, End::Smallest] {
            let mut role = kinds.widest_role(case);
            while role.iter().any(|&places| places != 0) && !self.is_spent() {
                let finer = match self.try_role(case, named, &kinds, &role, end, plan) {
                    Ok(step) => return Some(step),
                    Err(finer) => finer,
                };
                for edge in finer.edges() {
                    let kind = kinds.kind_of[finer.scene(edge).parent as usize];
                    role[kind as usize] &= !named.standings[edge as usize].named;
                }
            }
        }
        None
    }

    /// The step, if the role rules anything out. If not, what is left of the finer case.
    fn try_role(
        &mut self,
        case: &mut Case,
        named: &Named,
        kinds: &Kinds,
        role: &[Places],
        end: End,
        plan: Plan,
    ) -> Result<Step, Case> {
        let mut finer = named.case.clone();
        let players = |parent: u32| role[kinds.kind_of[parent as usize] as usize];
        let finer_players = |edge: u32| players(named.case.scene(edge).parent);
        finer.require(|edge| finer_players(edge) & named.standings[edge as usize].named != 0);
        finer.prune(&mut self.pruner, |edge| {
            finer_players(edge) & named.standings[edge as usize].beyond(end) == 0
        });
        self.pruner.work += 2 * named.case.size() as u64;
        let steps = self.narrow(&mut finer, plan);
        let alive = finer.parents(case);
        match case.keep(&mut self.pruner, |edge| players(edge) == 0 || alive[edge as usize]) {
            true => Ok(Step::Extreme { end, role: kinds.spell(case, role, self.in_family), steps }),
            false => Err(finer),
        }
    }

    fn floor(&mut self, case: &mut Case, side: Side, plan: Plan) -> Option<Step> {
        let stack = side as usize;
        let graph = case.graph.clone();
        let mut empty = case.clone();
        empty.require(|edge| graph.scenes[edge as usize].picture.top(stack) == 0);
        empty.prune(&mut self.pruner, |_| true);
        let emptied = self.narrow(&mut empty, plan);
        if empty.size() == case.size() {
            return None;
        }

        let stays = |scene: &Scene, picture: &Picture, name| {
            picture.holds(stack, name) && picture.top(scene.step.from as usize) != name
        };
        let mut finer = self.with_name(case, stays)?;
        let finer_graph = finer.graph.clone();
        finer.require(|edge| {
            let picture = &finer_graph.scenes[edge as usize].picture;
            picture.top(stack) == picture.name(graph.lens.names)
        });
        finer.prune(&mut self.pruner, |_| true);
        let floored = self.narrow(&mut finer, plan);

        let mut alive = finer.parents(case);
        empty.edges().for_each(|edge| alive[edge as usize] = true);
        let step = Step::Floor { stack: side, emptied, floored };
        case.keep(&mut self.pruner, |edge| alive[edge as usize]).then_some(step)
    }
}
