//! The two steps that run inside all the others: components, and the matching of pops to pushes.

use super::graph::Edge;

/// A set of things that a loop must do at some time, one in each bit.
pub(super) type Duties = u16;

const UNSEEN: u32 = u32::MAX;
const CLOSED: u32 = u32::MAX - 1;

/// Buffers that are reused from one graph to the next.
#[derive(Clone, Default)]
pub(crate) struct Pruner {
    /// For each station, the last pass in which an edge took from it, and gave to it.
    used: Vec<[u32; 2]>,
    pass: u32,
    /// For each node, its first edge out; for each edge in the list at hand, the next.
    first_out: Vec<u32>,
    next_out: Vec<u32>,
    rank: Vec<u32>,
    component: Vec<u32>,
    /// Edges looked at so far.
    pub work: u64,
}

impl Pruner {
    /// The largest parts of `live` that are strongly connected, match every pop with a push and
    /// every push with a pop, and do each of the `required` duties.
    pub fn components(
        &mut self,
        edges: &[Edge],
        stations: usize,
        live: Vec<u32>,
        duties: impl Fn(u32) -> Duties,
        required: Duties,
    ) -> Vec<Vec<u32>> {
        self.make_room(stations);
        let mut settled = vec![];
        let mut open = vec![(live, false)];
        while let Some((mut part, connected)) = open.pop() {
            let before = part.len();
            self.drop_unmatched(edges, &mut part);
            let done = part.iter().fold(0, |done, &edge| done | duties(edge));
            if part.is_empty() || done & required != required {
                continue;
            }
            if connected && part.len() == before {
                settled.push(part);
            } else {
                open.extend(
                    self.strong_components(edges, &part).into_iter().map(|part| (part, true)),
                );
            }
        }
        settled
    }

    pub fn make_room(&mut self, stations: usize) {
        if self.used.len() < stations || self.pass > u32::MAX / 2 {
            self.used = vec![[0; 2]; stations.max(self.used.len())];
            self.pass = 0;
            for list in [&mut self.first_out, &mut self.rank, &mut self.component] {
                list.resize(self.used.len(), 0);
            }
        }
    }

    /// Drops edges that take what none gives, or give what none takes, while that goes quickly.
    fn drop_unmatched(&mut self, edges: &[Edge], part: &mut Vec<u32>) {
        const TAKEN: usize = 0;
        const GIVEN: usize = 1;
        loop {
            self.pass += 1;
            self.work += part.len() as u64;
            let (pass, before, used) = (self.pass, part.len(), &mut self.used[..]);
            for &edge in part.iter() {
                let Edge { source, target, pop, push } = edges[edge as usize];
                used[source as usize][TAKEN] = pass;
                used[pop as usize][TAKEN] = pass;
                used[target as usize][GIVEN] = pass;
                used[push as usize][GIVEN] = pass;
            }
            // Without a branch, since it could not be predicted.
            let mut kept = 0;
            for index in 0..before {
                let edge = part[index];
                let Edge { source, target, pop, push } = edges[edge as usize];
                part[kept] = edge;
                kept += usize::from(
                    (used[source as usize][GIVEN] == pass)
                        & (used[pop as usize][GIVEN] == pass)
                        & (used[target as usize][TAKEN] == pass)
                        & (used[push as usize][TAKEN] == pass),
                );
            }
            part.truncate(kept);
            if (before - kept) * 64 <= before {
                return;
            }
        }
    }

    /// The edges of each strongly connected component, by Gabow's path-based search.
    pub fn strong_components(&mut self, edges: &[Edge], part: &[u32]) -> Vec<Vec<u32>> {
        self.work += 4 * part.len() as u64;
        let ends = |edge: u32| {
            (edges[edge as usize].source as usize, edges[edge as usize].target as usize)
        };
        for (source, target) in part.iter().map(|&edge| ends(edge)) {
            for node in [source, target] {
                self.first_out[node] = UNSEEN;
                self.rank[node] = UNSEEN;
            }
        }
        self.next_out.clear();
        for (index, &edge) in (0..).zip(part) {
            self.next_out.push(std::mem::replace(&mut self.first_out[ends(edge).0], index));
        }

        // `waiting` holds the nodes without a component yet, and `roots` where each candidate begins.
        let (mut path, mut waiting, mut roots) = (vec![], vec![], vec![]);
        let mut count = 0;
        for start in part.iter().map(|&edge| ends(edge).0) {
            if self.rank[start] == UNSEEN {
                path.push(start);
            }
            while let Some(&node) = path.last() {
                if self.rank[node] == UNSEEN {
                    self.rank[node] = waiting.len() as u32;
                    roots.push(self.rank[node]);
                    waiting.push(node);
                }
                let index = self.first_out[node];
                if index == UNSEEN {
                    path.pop();
                    if let Some(root) = roots.pop_if(|root| *root == self.rank[node]) {
                        for member in waiting.drain(root as usize..) {
                            self.rank[member] = CLOSED;
                            self.component[member] = count;
                        }
                        count += 1;
                    }
                    continue;
                }
                self.first_out[node] = self.next_out[index as usize];
                let next = ends(part[index as usize]).1;
                match self.rank[next] {
                    UNSEEN => path.push(next),
                    rank => while roots.pop_if(|root| *root > rank).is_some() {},
                }
            }
        }

        let mut components = vec![vec![]; count as usize];
        for &edge in part {
            let (source, target) = ends(edge);
            if self.component[source] == self.component[target] {
                components[self.component[source] as usize].push(edge);
            }
        }
        components.retain(|component| !component.is_empty());
        components
    }
}
