//! Applies the steps of a certificate. Each one only removes scenes that the loop cannot have.

use cardinal_core::Stop;
use rustc_hash::{FxHashMap, FxHashSet};

use super::graph::{Graph, Scene, node_count, well_nested};
use super::picture::{DECK, DEEPEST_WINDOW, Lens, MOST_NAMES, Picture};
use super::{Rejection, within};
use crate::certificate::{End, Role, Step, limits};

/// A shown card, by its stack and its depth from 0.
type Place = (usize, usize);

/// Is shown each graph and its depth, and has no say in the verdict.
pub(crate) type Onlooker<'a> = &'a mut dyn FnMut(Moment, &Graph, usize);

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Moment {
    Built,
    /// At first, or after a step.
    Pruned,
}

pub(super) struct Reader<'a> {
    pub stop: &'a Stop,
    pub onlooker: Onlooker<'a>,
    /// How many scenes each step left, with a step's inner steps before itself.
    pub left_after: Vec<usize>,
    /// Scenes built or weighed so far.
    pub work: usize,
}

impl Reader<'_> {
    /// Prunes `graph`, applies `steps`, and gives what is left.
    pub fn apply(
        &mut self,
        mut graph: Graph,
        steps: &[Step],
        depth: usize,
    ) -> Result<Graph, Rejection> {
        within(depth, limits::DEPTH, "steps inside one another")?;
        (self.onlooker)(Moment::Built, &graph, depth);
        graph.keep(|_| true);
        (self.onlooker)(Moment::Pruned, &graph, depth);
        for step in steps {
            self.stop.check()?;
            self.work += graph.scenes.len();
            within(self.work, limits::WORK, "scenes in all its steps")?;
            let possible = self.possible(&graph, step, depth + 1)?;
            graph.keep(|scene| possible.contains(&scene));
            (self.onlooker)(Moment::Pruned, &graph, depth);
            self.left_after.push(graph.left().count());
        }
        Ok(graph)
    }

    /// The scenes that `step` does not rule out.
    fn possible(
        &mut self,
        graph: &Graph,
        step: &Step,
        depth: usize,
    ) -> Result<FxHashSet<usize>, Rejection> {
        let lens = graph.lens;
        let parents =
            |finer: Graph| finer.left().map(|(_, scene)| scene.parent).collect::<FxHashSet<_>>();
        Ok(match step {
            Step::Weights(weights) => {
                graph.components.iter().flat_map(|part| graph.balanced(part, weights)).collect()
            }
            Step::Nesting(side) => {
                let mut used = FxHashSet::default();
                for part in &graph.components {
                    within(
                        node_count(part),
                        limits::NESTED_NODES,
                        "nodes in a component that it nests",
                    )?;
                    let links: Vec<_> =
                        graph.links(part, side.stack()).take(limits::LINKS + 1).collect();
                    within(links.len(), limits::LINKS, "pairs of a push and a pop")?;
                    used.extend(well_nested(node_count(part), &links));
                }
                used
            }
            // Any card that a scene of the loop shows can be named, and so must be possible.
            Step::Follow(steps) => {
                let mut finer = self.name(graph, |_| true)?;
                finer.require(|scene| place_of_name(scene).is_some());
                let finer = self.apply(finer, steps, depth)?;
                let taken: FxHashSet<_> =
                    finer.left().map(|(_, scene)| (scene.parent, place_of_name(scene))).collect();
                let all_taken = |&(number, scene): &(usize, &Scene)| {
                    shown(&scene.picture).all(|(place, _)| taken.contains(&(number, Some(place))))
                };
                graph.left().filter(all_taken).map(|(number, _)| number).collect()
            }
            // If any card plays the role in the loop, then one is the largest, and one the smallest.
            Step::Extreme { end, role, steps } => {
                let places: FxHashMap<_, _> = graph
                    .left()
                    .map(|(number, scene)| (number, places_in(role, &lens, scene)))
                    .collect();
                let plays = |scene: &Scene, test: &dyn Fn(u8, u8) -> bool| {
                    shown(&scene.picture).any(|(place, card)| {
                        test(card, name(scene)) && places[&scene.parent].contains(&place)
                    })
                };
                let beats =
                    |card, name| if *end == End::Largest { card > name } else { card < name };
                let mut finer = self.name(graph, |scene| !plays(scene, &beats))?;
                finer.require(|scene| plays(scene, &|card, name| card == name));
                let without_role = places
                    .iter()
                    .filter(|(_, places)| places.is_empty())
                    .map(|(&number, _)| number);
                parents(self.apply(finer, steps, depth)?).into_iter().chain(without_role).collect()
            }
            // Every deck that the steps are about has the five smallest cards, and the two largest.
            Step::Card { card, steps } => {
                let exists =
                    (1..=limits::LEAST_LARGE).contains(card) || (DECK - 1..=DECK).contains(card);
                if !(exists && lens.knows(*card)) {
                    return Err(Rejection::Invalid(format!(
                        "it names card {card}, which the policy does not know"
                    )));
                }
                let finer = self.name(graph, |scene| name(scene) == *card)?;
                parents(self.apply(finer, steps, depth)?)
            }
            // At its lowest in the loop the stack is empty, or has on top a card that never moves.
            Step::Floor { stack, emptied, floored } => {
                let stack = stack.stack();
                let mut empty = graph.clone();
                empty.require(|scene| scene.picture.top(stack).is_none());
                let mut finer = self.name(graph, |scene| {
                    let pile = &scene.picture.piles[stack as usize];
                    let lies_there =
                        pile.shown.contains(&name(scene)) || pile.buried.contains(&name(scene));
                    lies_there && scene.picture.top(scene.step.from) != Some(name(scene))
                })?;
                finer.require(|scene| scene.picture.top(stack) == Some(name(scene)));
                let empty = self.apply(empty, emptied, depth)?;
                let with_floor = parents(self.apply(finer, floored, depth)?);
                empty.left().map(|(number, _)| number).chain(with_floor).collect()
            }
            Step::Deepen { stack, steps } => {
                let mut deeper = lens;
                deeper.windows[*stack as usize] += 1;
                within(deeper.windows[*stack as usize], DEEPEST_WINDOW, "cards in a window")?;
                let finer = self.refine(
                    graph,
                    deeper,
                    |picture| lens.deeper(picture, *stack as usize),
                    |_| true,
                )?;
                parents(self.apply(finer, steps, depth)?)
            }
            Step::Runs { stack, steps } | Step::Turns { stack, steps } => {
                let mut sharper = lens;
                sharper.runs[*stack as usize] = true;
                sharper.turns[*stack as usize] |= matches!(step, Step::Turns { .. });
                let ordered = |picture| lens.ordered(&sharper, picture, *stack as usize);
                let finer = self.refine(graph, sharper, ordered, |_| true)?;
                parents(self.apply(finer, steps, depth)?)
            }
        })
    }

    /// The graph with one more name, wherever that is `allowed`.
    fn name(
        &mut self,
        graph: &Graph,
        allowed: impl Fn(&Scene) -> bool,
    ) -> Result<Graph, Rejection> {
        let names = graph.left().next().map_or(0, |(_, scene)| scene.picture.names.len());
        within(names + 1, MOST_NAMES, "named cards at once")?;
        self.refine(graph, graph.lens, |picture| graph.lens.namings(picture), allowed)
    }

    fn refine(
        &mut self,
        graph: &Graph,
        lens: Lens,
        refinements: impl Fn(Picture) -> Vec<Picture>,
        allowed: impl Fn(&Scene) -> bool,
    ) -> Result<Graph, Rejection> {
        let mut scenes = vec![];
        for (parent, scene) in graph.left() {
            let finer = refinements(scene.picture).into_iter().map(|picture| Scene {
                picture,
                parent,
                ..*scene
            });
            scenes.extend(finer.filter(&allowed));
            within(scenes.len(), limits::SCENES, "scenes in one graph")?;
        }
        self.work += scenes.len();
        Ok(graph.finer(lens, scenes))
    }
}

/// The card that was named last.
fn name(scene: &Scene) -> u8 {
    scene.picture.names[scene.picture.names.len() - 1]
}

fn shown(picture: &Picture) -> impl Iterator<Item = (Place, u8)> {
    let of_stack = |stack: usize| {
        picture.piles[stack]
            .shown
            .iter()
            .enumerate()
            .map(move |(depth, &card)| ((stack, depth), card))
    };
    (0..3).flat_map(of_stack)
}

fn place_of_name(scene: &Scene) -> Option<Place> {
    shown(&scene.picture).find(|&(_, card)| card == name(scene)).map(|(place, _)| place)
}

/// The shown places of `scene` that `role` lists for its move, its view or its picture.
fn places_in(role: &Role, lens: &Lens, scene: &Scene) -> Vec<Place> {
    let (view, picture, step) = (lens.view(&scene.picture), scene.picture, scene.step);
    let (view, picture, step) = (view.to_string(), picture.to_string(), step.to_string());
    let keys = [format!("{view} : {step}"), format!("{picture} : {step}"), step, view, picture];
    let listed: Vec<&String> = keys.iter().filter_map(|key| role.get(key)).flatten().collect();
    let is_listed = |&(stack, depth): &Place| {
        listed.iter().any(|text| text.as_bytes() == [b"LMR"[stack], b'1' + depth as u8])
    };
    shown(&scene.picture).map(|(place, _)| place).filter(is_listed).collect()
}
