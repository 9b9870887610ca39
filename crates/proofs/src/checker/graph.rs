//! The graph of the moves that a loop might still make, and the three ways to thin it by counting.
//!
//! Whatever is done to a graph keeps this true: each move of the loop under discussion is an edge.

use std::collections::BTreeMap;
use std::hash::Hash;

use cardinal_sorters::{Move, Stack};
use fixedbitset::FixedBitSet;
use petgraph::algo::kosaraju_scc;
use petgraph::graph::DiGraph;
use rustc_hash::{FxHashMap, FxHashSet};

use super::picture::{Lens, Picture};

/// Potentials that have not settled after this many rounds are given up.
const MOST_ROUNDS: usize = 1000;

/// One move, with the picture before it. That also shows the card which the move uncovers.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Scene {
    pub picture: Picture,
    pub step: Move,
    /// Which of the things that the loop must do at some time are done here, one in each bit.
    pub duties: u32,
    /// The number of the coarser scene that this one refines.
    pub parent: usize,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Edge {
    pub scene: usize,
    pub source: usize,
    pub target: usize,
    pub pop: usize,
    pub push: usize,
}

#[derive(Clone)]
pub(crate) struct Graph {
    pub lens: Lens,
    pub scenes: Vec<Scene>,
    labels: Vec<Picture>,
    /// The loop does the duties in this many of the lowest bits.
    duties: u32,
    /// The edges that are left. The loop stays within one component, whose nodes count from 0.
    pub components: Vec<Vec<Edge>>,
}

/// The number of `key`, which is the next free one if it is new.
fn number<K: Hash + Eq>(numbers: &mut FxHashMap<K, usize>, key: K) -> usize {
    let next = numbers.len();
    *numbers.entry(key).or_insert(next)
}

pub(crate) fn node_count(edges: &[Edge]) -> usize {
    edges.iter().map(|edge| edge.source.max(edge.target) + 1).max().unwrap_or(0)
}

impl Graph {
    pub fn new(lens: Lens, scenes: Vec<Scene>, duties: u32) -> Self {
        let mut nodes = FxHashMap::default();
        let mut labels = FxHashMap::default();
        let edge = |(scene, &Scene { picture, step, .. }): (usize, &Scene)| Edge {
            scene,
            source: number(&mut nodes, lens.node(picture)),
            target: number(&mut nodes, lens.node(picture.after(step))),
            pop: number(&mut labels, lens.label(&picture, step.from)),
            push: number(&mut labels, lens.label(&picture.after(step), step.to)),
        };
        let components = vec![scenes.iter().enumerate().map(edge).collect()];
        let mut in_order = vec![Picture::default(); labels.len()];
        labels.into_iter().for_each(|(label, number)| in_order[number] = label);
        Self { lens, scenes, labels: in_order, duties, components }
    }

    /// A graph of finer scenes, for the same loop.
    pub fn finer(&self, lens: Lens, scenes: Vec<Scene>) -> Self {
        Self::new(lens, scenes, self.duties)
    }

    /// The scenes that are left, with their numbers.
    pub fn left(&self) -> impl Iterator<Item = (usize, &Scene)> {
        self.components.iter().flatten().map(|edge| (edge.scene, &self.scenes[edge.scene]))
    }

    /// Assumes that the loop has a scene for which `does_it` holds.
    pub fn require(&mut self, does_it: impl Fn(&Scene) -> bool) {
        self.scenes
            .iter_mut()
            .for_each(|scene| scene.duties |= u32::from(does_it(scene)) << self.duties);
        self.duties += 1;
    }

    /// Keeps the `wanted` scenes, and of those the ones that a loop can use. A loop is strongly
    /// connected, pops just the labels that it pushes, and does every duty.
    pub fn keep(&mut self, wanted: impl Fn(usize) -> bool) {
        let mut unsettled = std::mem::take(&mut self.components);
        while let Some(mut part) = unsettled.pop() {
            let before = part.len();
            let pushed: FxHashSet<usize> = part.iter().map(|edge| edge.push).collect();
            let popped: FxHashSet<usize> = part.iter().map(|edge| edge.pop).collect();
            part.retain(|edge| {
                wanted(edge.scene) && pushed.contains(&edge.pop) && popped.contains(&edge.push)
            });
            for component in strong_components(&part) {
                let done =
                    component.iter().fold(0, |done, edge| done | self.scenes[edge.scene].duties);
                match (done.count_ones() == self.duties, component.len() == before) {
                    (true, true) => self.components.push(component),
                    (true, false) => unsettled.push(component),
                    (false, _) => {}
                }
            }
        }
    }

    /// The scenes of `component` that a loop can use, given a weight for each label.
    ///
    /// An edge gains the weight of its push and loses that of its pop, so a loop gains nothing in all.
    /// If the nodes have potentials such that no edge raises potential plus weight, then no edge of a
    /// loop lowers it either.
    pub fn balanced(&self, component: &[Edge], weights: &BTreeMap<String, i32>) -> Vec<usize> {
        let mut known = FxHashMap::default();
        let mut weight = |label: usize| {
            let look_up = || {
                weights.get(&self.labels[label].to_string()).map_or(0, |&weight| i64::from(weight))
            };
            *known.entry(label).or_insert_with(look_up)
        };
        let gains: Vec<i64> =
            component.iter().map(|edge| weight(edge.push) - weight(edge.pop)).collect();
        let edges = || component.iter().zip(&gains);
        let mut potential = vec![0; node_count(component)];
        for _ in 0..=potential.len().min(MOST_ROUNDS) {
            if edges().all(|(edge, gain)| potential[edge.target] + gain <= potential[edge.source]) {
                let level = edges().filter(|(edge, gain)| {
                    potential[edge.target] + *gain == potential[edge.source]
                });
                return level.map(|(edge, _)| edge.scene).collect();
            }
            for (edge, gain) in edges() {
                potential[edge.target] = potential[edge.target].min(potential[edge.source] - gain);
            }
        }
        component.iter().map(|edge| edge.scene).collect()
    }

    /// The ways to go from a node to another at the same height of `stack`: an edge that leaves that
    /// stack alone, given twice, or a push and a pop with the same label.
    pub fn links<'a>(
        &self,
        component: &'a [Edge],
        stack: Stack,
    ) -> impl Iterator<Item = [&'a Edge; 2]> {
        let mut pops: FxHashMap<usize, Vec<&Edge>> = FxHashMap::default();
        component.iter().for_each(|edge| pops.entry(edge.pop).or_default().push(edge));
        component.iter().flat_map(move |edge| {
            let Move { from, to } = self.scenes[edge.scene].step;
            let closers = match (from == stack, to == stack) {
                (true, _) => vec![],
                (_, true) => pops.get(&edge.push).cloned().unwrap_or_default(),
                _ => vec![edge],
            };
            closers.into_iter().map(move |last| [edge, last])
        })
    }
}

/// The scenes on closed walks whose pushes and pops on one stack nest like brackets. A loop is such
/// a walk, when it is begun with that stack at its lowest. `links` are those of [`Graph::links`].
pub(crate) fn well_nested(nodes: usize, links: &[[&Edge; 2]]) -> FxHashSet<usize> {
    let only = |node| {
        let mut set = FixedBitSet::with_capacity(nodes);
        set.insert(node);
        set
    };
    // Where a nested walk from each node can end. A push and a pop link only if one lies between them.
    let mut reach: Vec<FixedBitSet> = (0..nodes).map(only).collect();
    let holds = |reach: &[FixedBitSet], [first, last]: [&Edge; 2]| {
        first.scene == last.scene || reach[first.target].contains(last.source)
    };
    let mut grew = true;
    while std::mem::take(&mut grew) {
        for &link @ [first, last] in links {
            if holds(&reach, link) && !reach[last.target].is_subset(&reach[first.source]) {
                reach[first.source] = &reach[first.source] | &reach[last.target];
                grew = true;
            }
        }
    }

    // Where the nested walk through each node may have to end. The loop itself ends where it began.
    let mut ends: Vec<FixedBitSet> = (0..nodes).map(only).collect();
    let mut used = FxHashSet::default();
    let mut onward = FixedBitSet::new();
    let links: Vec<_> = links.iter().filter(|&&link| holds(&reach, link)).collect();
    grew = true;
    while std::mem::take(&mut grew) {
        for [first, last] in &links {
            onward.clone_from(&ends[first.source]);
            onward.intersect_with(&reach[last.target]);
            if !onward.is_clear() {
                used.extend([first.scene, last.scene]);
                grew |= !onward.is_subset(&ends[last.target]);
                ends[last.target].union_with(&onward);
                grew |= first.scene != last.scene && !ends[first.target].put(last.source);
            }
        }
    }
    used
}

/// The edges within each strongly connected component, with its nodes numbered afresh.
pub(crate) fn strong_components(edges: &[Edge]) -> Vec<Vec<Edge>> {
    let ends = edges.iter().map(|edge| (edge.source as u32, edge.target as u32));
    let groups = kosaraju_scc(&DiGraph::<(), ()>::from_edges(ends));
    let mut places = vec![(0, 0); node_count(edges)];
    for (group, nodes) in groups.iter().enumerate() {
        nodes.iter().enumerate().for_each(|(place, node)| places[node.index()] = (group, place));
    }
    let mut components = vec![vec![]; groups.len()];
    for &edge in edges {
        let ((group, source), (target_group, target)) = (places[edge.source], places[edge.target]);
        if group == target_group {
            components[group].push(Edge { source, target, ..edge });
        }
    }
    components.retain(|component| !component.is_empty());
    components
}
