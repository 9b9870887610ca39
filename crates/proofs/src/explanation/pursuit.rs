//! What a followed card can do, and how the checker's pruning rules that out, one round at a time.

use std::collections::{BTreeMap, BTreeSet};

use cardinal_sorters::{Move, Stack};
use rustc_hash::FxHashSet;
use serde::{Deserialize, Serialize};

use super::{Case, views};
use crate::checker::graph::{Edge, Graph, Scene, node_count, strong_components};

/// With more kinds of move than this, they are no longer told apart by their views.
const MOST_DEEDS: usize = 16;

/// A kind of move of the followed card.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Deed {
    /// Nothing, if it stands for all views.
    pub view: Option<String>,
    /// Such as `left to right`.
    pub step: String,
    /// The deeds that can come next, by their places in the list.
    pub next: Vec<usize>,
    /// The round, from 1, after which no such case is left.
    pub ruled_out_in: Option<usize>,
}

/// One pass over the cases that are left.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Round {
    /// What is wrong with the cases that it rules out.
    pub fault: String,
    /// How many stay.
    pub cases_left: usize,
    /// The views of which none stays.
    pub views_lost: Vec<String>,
    /// What that fault comes to for the followed card, where a sentence can say it.
    pub crux: Option<String>,
    /// One that it rules out.
    pub example: Case,
}

/// A way to thin the parts of a graph, and what is wrong with the scenes that it drops.
type Sieve = (fn(&Graph, &[Edge]) -> Vec<Vec<Edge>>, &'static str);

const FIRST_ON_PILES: usize = 2;
const SIEVES: [Sieve; 4] = [
    (|_, part| strong_components(part), "play cannot return to the case"),
    (dutiful, "on no cycle through it does c do what this step says it must"),
    (pushed_before, "it takes a card off a pile that no remaining case builds"),
    (popped_after, "it builds a pile that no remaining case takes a card off"),
];

/// `graph` has just been built, with one name.
pub(super) fn of(graph: &Graph) -> (Vec<Deed>, Vec<Round>) {
    let mut parts = graph.components.clone();
    let kinds = Kinds::of(graph);
    let mut deeds = kinds.deeds(graph);
    let mut rounds = vec![];
    let mut idle = 0;
    for (place, (sieve, fault)) in SIEVES.into_iter().enumerate().cycle() {
        let thinner: Vec<Vec<Edge>> = parts.iter().flat_map(|part| sieve(graph, part)).collect();
        let (before, after) = (scenes(&parts), scenes(&thinner));
        parts = thinner;
        let lost = || before.difference(&after).map(|&scene| &graph.scenes[scene]);
        // A case in which the followed card moves is the more telling.
        let Some(example) = lost().find(|scene| moves_name(scene)).or(lost().next()) else {
            idle += 1;
            if idle == SIEVES.len() {
                break;
            }
            continue;
        };
        idle = 0;
        let left = || after.iter().map(|&scene| &graph.scenes[scene]);
        rounds.push(Round {
            fault: fault.into(),
            cases_left: after.len(),
            views_lost: views(graph, lost()).difference(&views(graph, left())).cloned().collect(),
            crux: crux(lost(), before.iter().map(|&scene| &graph.scenes[scene]))
                .filter(|_| place >= FIRST_ON_PILES),
            example: Case::of(example),
        });
        let alive: BTreeSet<usize> =
            after.iter().filter_map(|&scene| kinds.of_scene[scene]).collect();
        for (_, deed) in deeds.iter_mut().enumerate().filter(|(kind, _)| !alive.contains(kind)) {
            deed.ruled_out_in.get_or_insert(rounds.len());
        }
    }
    (deeds, rounds)
}

fn scenes(parts: &[Vec<Edge>]) -> BTreeSet<usize> {
    parts.iter().flatten().map(|edge| edge.scene).collect()
}

fn moves_name(scene: &Scene) -> bool {
    scene.picture.top(scene.step.from) == scene.picture.names.last().copied()
}

/// A stack, and what lies under the followed card there.
type Footing = (Stack, &'static str);

/// Where the followed card lies before a move of its own, and where after.
fn footings(scene: &Scene) -> [Footing; 2] {
    let Move { from, to } = scene.step;
    let before = scene.picture.piles[from as usize].shown;
    let under = |card: Option<u8>| match card {
        None => "nothing",
        Some(card) if card < before[0] => "a smaller card",
        Some(_) => "a larger card",
    };
    [(from, under(before.get(1).copied())), (to, under(scene.picture.top(to)))]
}

/// Finds a footing that some `lost` scene gives the followed card and none of `all` takes away, or the reverse.
fn crux<'a>(
    lost: impl Iterator<Item = &'a Scene>,
    all: impl Iterator<Item = &'a Scene>,
) -> Option<String> {
    let all = BTreeSet::from_iter(all.filter(|scene| moves_name(scene)).map(footings));
    let verbs = ["taken off", "put on"];
    let mut said = BTreeSet::new();
    for own in lost.filter(|scene| moves_name(scene)).map(footings) {
        for (side, (stack, under)) in own.into_iter().enumerate() {
            if !all.iter().any(|other| other[1 - side] == (stack, under)) {
                let (does, undoes) = (verbs[side], verbs[1 - side]);
                said.insert(format!(
                    "c cannot be {does} the {stack} stack with {under} under it, since it is never {undoes} that stack like that."
                ));
            }
        }
    }
    (!said.is_empty()).then(|| Vec::from_iter(said).join(" "))
}

fn dutiful(graph: &Graph, part: &[Edge]) -> Vec<Vec<Edge>> {
    let has_duty = graph.scenes.iter().any(|scene| scene.duties != 0);
    let does_it = || part.iter().any(|edge| graph.scenes[edge.scene].duties != 0);
    Vec::from_iter((!has_duty || does_it()).then(|| part.to_vec()))
}

fn pushed_before(_: &Graph, part: &[Edge]) -> Vec<Vec<Edge>> {
    let pushed: FxHashSet<usize> = part.iter().map(|edge| edge.push).collect();
    vec![part.iter().filter(|edge| pushed.contains(&edge.pop)).copied().collect()]
}

fn popped_after(_: &Graph, part: &[Edge]) -> Vec<Vec<Edge>> {
    let popped: FxHashSet<usize> = part.iter().map(|edge| edge.pop).collect();
    vec![part.iter().filter(|edge| popped.contains(&edge.push)).copied().collect()]
}

/// The scenes that move the name, sorted by their move and their view.
struct Kinds {
    all: Vec<(Move, Option<String>)>,
    of_scene: Vec<Option<usize>>,
}

impl Kinds {
    fn of(graph: &Graph) -> Self {
        let sorted = |by_view: bool| {
            let key = |scene: &Scene| {
                let view = by_view.then(|| graph.lens.view(&scene.picture).to_string());
                moves_name(scene).then_some((scene.step, view))
            };
            let keys: Vec<_> = graph.scenes.iter().map(key).collect();
            let all = Vec::from_iter(BTreeSet::from_iter(keys.iter().flatten().cloned()));
            let of_scene = keys.iter().map(|key| all.binary_search(key.as_ref()?).ok()).collect();
            Self { all, of_scene }
        };
        Some(sorted(true)).filter(|it| it.all.len() <= MOST_DEEDS).unwrap_or_else(|| sorted(false))
    }

    /// Each kind, with those that can follow it once other cards have moved.
    fn deeds(&self, graph: &Graph) -> Vec<Deed> {
        let edges = graph.components.concat();
        let mut leaving = BTreeMap::<usize, Vec<&Edge>>::new();
        edges.iter().for_each(|edge| leaving.entry(edge.source).or_default().push(edge));
        let deed = |(kind, (step, view)): (usize, &(Move, Option<String>))| {
            let own = edges.iter().filter(|edge| self.of_scene[edge.scene] == Some(kind));
            let mut open: Vec<usize> = own.map(|edge| edge.target).collect();
            let (mut is_seen, mut next) = (vec![false; node_count(&edges)], BTreeSet::new());
            while let Some(node) = open.pop() {
                let is_new = !std::mem::replace(&mut is_seen[node], true);
                for edge in leaving.get(&node).filter(|_| is_new).into_iter().flatten() {
                    match self.of_scene[edge.scene] {
                        Some(kind) => _ = next.insert(kind),
                        None => open.push(edge.target),
                    }
                }
            }
            let (view, step) = (view.clone(), step.to_string());
            Deed { view, step, next: Vec::from_iter(next), ruled_out_in: None }
        };
        self.all.iter().enumerate().map(deed).collect()
    }
}
