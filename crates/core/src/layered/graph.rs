//! States with no dense rank, which a search must keep whole.

use bytemuck::Pod;
use serde::Serialize;

use super::Census;
use super::driver::{drive, longest_step};
use super::sorted_layers::{SortedLayers, least_memory};
use crate::{Error, Session};

/// States and the moves between them. Every move has an inverse of the same cost, unless the graph
/// [says otherwise](Graph::is_one_way).
pub trait Graph: Sync {
    /// A state, packed small: layers hold millions.
    type State: Pod + Ord + Send + Sync;

    /// Where the search begins.
    fn start(&self) -> Self::State;

    /// More states at distance 0. They differ from the start and from one another.
    fn other_starts(&self) -> Vec<Self::State> {
        vec![]
    }

    /// The cost of each move: 1 or 2.
    fn costs(&self) -> &[u8];

    /// Shows `visit` the number of each move of the given `cost`, and what it makes of `state`.
    fn neighbours(&self, state: &Self::State, cost: u8, visit: impl FnMut(usize, Self::State));

    /// Whether some move cannot be undone at its own cost. A move may then lead back to any earlier
    /// layer, so all of them are kept.
    fn is_one_way(&self) -> bool {
        false
    }

    /// The steps of a path home. A one-way graph that traces paths must show `visit` each move that
    /// leads *to* `state`, and the state that it leads from.
    fn ways_back(&self, state: &Self::State, cost: u8, visit: impl FnMut(usize, Self::State)) {
        self.neighbours(state, cost, visit);
    }
}

/// A search of a [`Graph`] on sorted layers. A smaller memory budget makes more passes.
#[derive(Clone, Copy, Debug, Default)]
pub struct SortedSearch {
    /// The last distance to count, or `None` to go on until nothing new appears.
    pub depth: Option<usize>,
    /// How many of the farthest states to trace home. Any at all means that every layer is kept.
    pub farthest: usize,
}

impl SortedSearch {
    /// Counts the states at each distance, and shows `on_layer` each new count.
    ///
    /// Also returns, for some states of the last layer, a cheapest list of moves to the start.
    pub fn run<G: Graph, F: Serialize>(
        self,
        graph: &G,
        session: &Session<F>,
        on_layer: impl FnMut(&Census),
    ) -> Result<(Census, Vec<Vec<usize>>), Error> {
        let mut layers = SortedLayers::new(graph, self);
        let census = drive(&mut layers, graph.costs(), self.depth, session, on_layer)?;
        let paths = layers.paths_from(census.at_distance.len() - 1, session.stop())?;
        Ok((census, paths))
    }

    /// The fewest bytes that do for layers of the given sizes, from distance 0 to the last.
    pub fn memory(self, state_bytes: usize, costs: &[u8], sizes: &[f64]) -> f64 {
        let at = |distance: usize| {
            let stored = distance + usize::from(self.stores(distance));
            let oldest = distance.saturating_sub(self.layers_kept(costs));
            let held: f64 = sizes[oldest..stored].iter().sum();
            let sources = costs.iter().filter_map(|&cost| distance.checked_sub(cost.into()));
            least_memory(state_bytes, held, sources.map(|source| sizes[source]).sum())
        };
        (0..sizes.len()).map(at).fold(0.0, f64::max)
    }

    /// Nothing grows from the last layer, so it need only be counted.
    pub(super) fn stores(self, distance: usize) -> bool {
        self.farthest > 0 || self.depth != Some(distance)
    }

    /// How many layers back a new layer must look.
    pub(super) fn layers_kept(self, costs: &[u8]) -> usize {
        if self.farthest > 0 { usize::MAX } else { 2 * longest_step(costs) }
    }
}
