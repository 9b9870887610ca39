//! The nesting step: Dyck reachability, also called CFL or pushdown reachability.
//!
//! A node of the graph knows only the top of each stack, so a walk through it may pop a card that it
//! never pushed. A real game cannot. Pick one stack, and read a push onto it as an opening bracket and
//! a pop as a closing one, each labelled with what the push covered up. A real loop, begun when that
//! stack is at its lowest, is then a balanced word of brackets: a Dyck word. So an edge that lies on
//! no balanced closed walk lies on no real loop, and may be removed.
//!
//! Take three nodes and these edges:
//!
//! ```text
//! A -> B   pushes, covering a low card    (low
//! B -> C   leaves this stack alone        a "pass"
//! C -> A   pops, uncovering a low card    low)
//! B -> A   pops, uncovering a high card   high)
//! ```
//!
//! A B C A reads `(low low)`, which is balanced, so its edges stay. The only way round through the
//! last edge reads `(low high)`, and that edge goes.
//!
//! There are two rounds, each repeated until nothing changes:
//!
//! 1. [`Nesting::balanced_walks`] finds where balanced walks lead from each node. Program analysis
//!    calls these summary edges: a push is a call, and its pop the return. Here A reaches A, and B
//!    reaches B and C.
//! 2. [`Nesting::mark`] keeps the edges of those walks that are part of a closed one. Each node has
//!    goals: the nodes at which a balanced walk from it is wanted to end. At first its one goal is
//!    itself. An edge is kept if a goal can still be reached after it, and the goal is then handed on.
//!    So A's goal, A, keeps the push and its pop, and gives B the goal C, which keeps the pass.
//!
//! Both rounds hold sets of nodes as bits. A balanced walk leaves the stack's top as it found it, so a
//! set only needs bits for the nodes that agree on that top. We call such nodes a level.

use rustc_hash::FxHashMap;

use super::graph::Graph;
use crate::certificate::limits;

const WIDEST_LEVEL: usize = 2048;

/// The nodes of one component, numbered from 0, and its edges sorted by what they do to the stack.
pub(super) struct Nesting {
    /// For each node, its edges that leave the stack alone: the edge and its target.
    passes: Vec<Vec<(u32, usize)>>,
    /// For each node, its pushes: the edge and the door by which it goes up.
    pushes: Vec<Vec<(u32, usize)>>,
    /// Pushes with the same target and label have the same future, so they share a *door*: that
    /// target and label.
    doors: Vec<(usize, usize)>,
    /// For each label, its pops: the edge, its source and its target.
    pops: Vec<Vec<(u32, usize, usize)>>,
    /// The nodes with the same top on this stack share a level. A set of nodes is always within one.
    level_sizes: Vec<usize>,
    /// Each node's number within its level.
    place: Vec<usize>,
    pub work: u64,
}

/// One set of nodes for each of several owners, as bits.
struct Sets {
    words: Vec<u64>,
    width: usize,
}

impl Sets {
    fn new(count: usize, width: usize) -> Self {
        Self { words: vec![0; count * width], width }
    }

    fn row(&self, owner: usize) -> &[u64] {
        &self.words[owner * self.width..][..self.width]
    }

    fn has(&self, owner: usize, place: usize) -> bool {
        self.words[owner * self.width + place / 64] >> (place % 64) & 1 == 1
    }

    /// Says whether it is new.
    fn insert(&mut self, owner: usize, place: usize) -> bool {
        let is_new = !self.has(owner, place);
        self.words[owner * self.width + place / 64] |= 1 << (place % 64);
        is_new
    }

    /// Says whether that added anything.
    fn add(&mut self, owner: usize, more: impl Iterator<Item = u64>) -> bool {
        let row = &mut self.words[owner * self.width..][..self.width];
        row.iter_mut()
            .zip(more)
            .fold(0, |added, (word, more)| added | (more & !std::mem::replace(word, *word | more)))
            != 0
    }
}

fn common<'a>(a: &'a [u64], b: &'a [u64]) -> impl Iterator<Item = u64> + 'a {
    a.iter().zip(b).map(|(a, b)| a & b)
}

fn unite(into: &mut [u64], more: &[u64]) {
    into.iter_mut().zip(more).for_each(|(word, more)| *word |= more);
}

fn number<K: std::hash::Hash + Eq>(known: &mut FxHashMap<K, usize>, key: K) -> usize {
    let next = known.len();
    *known.entry(key).or_insert(next)
}

impl Nesting {
    /// The component must be pruned, so that each label that is pushed is also popped.
    pub fn new(graph: &Graph, component: &[u32], stack: usize) -> Self {
        let mut nodes = FxHashMap::default();
        let mut levels = FxHashMap::default();
        let mut level_sizes = vec![];
        let mut place = vec![];
        for &edge in component {
            let node = number(&mut nodes, graph.edges[edge as usize].source);
            if node == place.len() {
                let scene = &graph.scenes[edge as usize];
                let picture = scene.picture.trimmed(scene.step.from as usize, &graph.lens);
                let level = number(&mut levels, picture.label(stack, &graph.lens));
                level_sizes.resize(levels.len(), 0);
                place.push(level_sizes[level]);
                level_sizes[level] += 1;
            }
        }

        let mut labels = FxHashMap::default();
        let mut door_numbers = FxHashMap::default();
        let mut passes = vec![vec![]; place.len()];
        let mut pushes = passes.clone();
        let mut doors = vec![];
        let mut pops = vec![];
        for &index in component {
            let (edge, step) = (graph.edges[index as usize], graph.scenes[index as usize].step);
            let (source, target) = (nodes[&edge.source], nodes[&edge.target]);
            if step.to as usize == stack {
                let door = (target, number(&mut labels, edge.push));
                pushes[source].push((index, number(&mut door_numbers, door)));
                doors.resize(door_numbers.len(), door);
            } else if step.from as usize == stack {
                let label = number(&mut labels, edge.pop);
                pops.resize(labels.len(), vec![]);
                pops[label].push((index, source, target));
            } else {
                passes[source].push((index, target));
            }
        }
        Self { passes, pushes, doors, pops, level_sizes, place, work: 30 * component.len() as u64 }
    }

    /// Whether the checker would take the step, and its sets are small enough to be quick here.
    pub fn is_within_limits(&self) -> bool {
        let pairs =
            self.pushes.iter().flatten().map(|&(_, door)| self.pops[self.doors[door].1].len());
        let links = pairs.sum::<usize>() + self.passes.iter().map(Vec::len).sum::<usize>();
        links <= limits::LINKS
            && self.place.len() <= limits::NESTED_NODES
            && self.widest_level() <= WIDEST_LEVEL
    }

    fn widest_level(&self) -> usize {
        self.level_sizes.iter().copied().max().unwrap_or(0)
    }

    /// Sets `used` for each edge that lies on a well-nested closed walk.
    pub fn mark(&mut self, used: &mut [bool]) {
        let width = self.widest_level().div_ceil(64);
        let (reach, returns) = self.balanced_walks(width);
        // A whole loop ends where it began. A node is stale until its new goals are handed on.
        let mut goals = Sets::new(self.place.len(), width);
        (0..self.place.len()).for_each(|node| _ = goals.insert(node, self.place[node]));
        let mut door_goals = Sets::new(self.doors.len(), width);
        let mut stale = vec![true; self.place.len()];
        let mut stale_doors = vec![false; self.doors.len()];
        let (mut here, mut onward) = (vec![0; width], vec![0; width]);
        while stale.contains(&true) {
            for node in 0..self.place.len() {
                if !std::mem::take(&mut stale[node]) {
                    continue;
                }
                here.copy_from_slice(goals.row(node));
                for &(edge, next) in &self.passes[node] {
                    used[edge as usize] |= common(&here, reach.row(next)).any(|word| word != 0);
                    stale[next] |= goals.add(next, common(&here, reach.row(next)));
                }
                for &(edge, door) in &self.pushes[node] {
                    used[edge as usize] |= common(&here, returns.row(door)).any(|word| word != 0);
                    stale_doors[door] |= door_goals.add(door, common(&here, returns.row(door)));
                }
                self.work += 4 * width as u64;
            }
            for (door, &(entry, label)) in self.doors.iter().enumerate() {
                if !std::mem::take(&mut stale_doors[door]) {
                    continue;
                }
                for &(edge, exit, next) in &self.pops[label] {
                    // Inside the brackets a walk must lead from `entry` to this pop, and after them
                    // on to one of the door's goals.
                    if reach.has(entry, self.place[exit]) {
                        onward
                            .iter_mut()
                            .zip(common(door_goals.row(door), reach.row(next)))
                            .for_each(|(word, both)| *word = both);
                        if onward.iter().any(|&word| word != 0) {
                            used[edge as usize] = true;
                            stale[entry] |= goals.insert(entry, self.place[exit]);
                            stale[next] |= goals.add(next, onward.iter().copied());
                        }
                    }
                }
                self.work += (self.pops[label].len() * width) as u64;
            }
        }
    }

    /// For each node, those that a balanced walk reaches from it. For each door, those that one
    /// reaches after coming back down.
    fn balanced_walks(&mut self, width: usize) -> (Sets, Sets) {
        let mut reach = Sets::new(self.place.len(), width);
        (0..self.place.len()).for_each(|node| _ = reach.insert(node, self.place[node]));
        let mut returns = Sets::new(self.doors.len(), width);
        let mut found = vec![0; width];
        let mut grew = true;
        while std::mem::take(&mut grew) {
            for (door, &(entry, label)) in self.doors.iter().enumerate() {
                found.fill(0);
                for &(_, exit, next) in &self.pops[label] {
                    if reach.has(entry, self.place[exit]) {
                        unite(&mut found, reach.row(next));
                    }
                }
                returns.add(door, found.iter().copied());
                self.work += (self.pops[label].len() * width) as u64 / 2;
            }
            // Passing over the nodes is cheap beside the doors, so it is done until it settles.
            loop {
                let mut grew_now = false;
                for node in (0..self.place.len()).rev() {
                    found.fill(0);
                    self.passes[node]
                        .iter()
                        .for_each(|&(_, next)| unite(&mut found, reach.row(next)));
                    self.pushes[node]
                        .iter()
                        .for_each(|&(_, door)| unite(&mut found, returns.row(door)));
                    grew_now |= reach.add(node, found.iter().copied());
                }
                self.work += (2 * self.place.len() * width) as u64;
                grew |= grew_now;
                if !grew_now {
                    break;
                }
            }
        }
        (reach, returns)
    }
}
