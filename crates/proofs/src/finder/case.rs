//! A graph, less the edges that have been ruled out under some assumptions about the loop.

use std::rc::Rc;

use super::graph::{Graph, Scene};
use super::picture::{Lens, Picture};
use super::prune::{Duties, Pruner};

#[derive(Clone)]
pub(super) struct Case {
    pub graph: Rc<Graph>,
    /// The edges that are left. A loop keeps to one component.
    pub components: Vec<Vec<u32>>,
    /// For each edge of the graph, the duties that it does.
    duties: Rc<Vec<Duties>>,
    required: Duties,
}

impl Case {
    /// The whole graph, not yet pruned.
    pub fn new(graph: Graph) -> Self {
        let duties = Rc::new(vec![0; graph.edges.len()]);
        let components = vec![(0..graph.edges.len() as u32).collect()];
        Self { graph: Rc::new(graph), components, duties, required: 0 }
    }

    pub fn is_closed(&self) -> bool {
        self.components.is_empty()
    }

    pub fn size(&self) -> usize {
        self.components.iter().map(Vec::len).sum()
    }

    pub fn edges(&self) -> impl Iterator<Item = u32> {
        self.components.iter().flatten().copied()
    }

    pub fn scene(&self, edge: u32) -> &Scene {
        &self.graph.scenes[edge as usize]
    }

    /// The finer case, not yet pruned, whose scenes `refine` lists. Nothing if they are over `most`.
    pub fn refined(
        &self,
        lens: Lens,
        most: usize,
        refine: impl Fn(&Scene, &mut dyn FnMut(Picture)),
    ) -> Option<Self> {
        let mut scenes = vec![];
        for parent in self.edges() {
            let scene = self.scene(parent);
            refine(scene, &mut |picture| scenes.push(Scene { picture, parent, ..*scene }));
            if scenes.len() > most {
                return None;
            }
        }
        let duties = scenes.iter().map(|scene| self.duties[scene.parent as usize]).collect();
        Some(Self {
            duties: Rc::new(duties),
            required: self.required,
            ..Self::new(Graph::new(lens, scenes))
        })
    }

    /// Assumes that the loop uses, at some time, an edge for which `does_it` holds.
    pub fn require(&mut self, does_it: impl Fn(u32) -> bool) {
        let duty = self.required + 1;
        let duties = Rc::make_mut(&mut self.duties);
        for &edge in self.components.iter().flatten() {
            duties[edge as usize] |= duty * Duties::from(does_it(edge));
        }
        self.required |= duty;
    }

    /// Drops the other edges, and prunes what that touches. Says whether any were dropped.
    pub fn keep(&mut self, pruner: &mut Pruner, wanted: impl Fn(u32) -> bool) -> bool {
        let mut changed = false;
        for mut part in std::mem::take(&mut self.components) {
            let before = part.len();
            part.retain(|&edge| wanted(edge));
            if part.len() == before {
                self.components.push(part);
            } else {
                changed = true;
                self.add_pruned(pruner, part);
            }
        }
        changed
    }

    /// Drops the other edges, and prunes every component.
    pub fn prune(&mut self, pruner: &mut Pruner, wanted: impl Fn(u32) -> bool) {
        for mut part in std::mem::take(&mut self.components) {
            part.retain(|&edge| wanted(edge));
            self.add_pruned(pruner, part);
        }
    }

    fn add_pruned(&mut self, pruner: &mut Pruner, part: Vec<u32>) {
        let Graph { edges, stations, .. } = &*self.graph;
        let duties = |edge: u32| self.duties[edge as usize];
        self.components.extend(pruner.components(edges, *stations, part, duties, self.required));
    }

    /// For each edge of the `coarser` case, whether one of its refinements is left here.
    pub fn parents(&self, coarser: &Self) -> Vec<bool> {
        let mut alive = vec![false; coarser.graph.edges.len()];
        self.edges().for_each(|edge| alive[self.scene(edge).parent as usize] = true);
        alive
    }
}
