//! Foretells the time and the memory of a count, from its first layers.
//!
//! It lets the last growth go on until the puzzle is used up. Growth nearly always slows, so the
//! guess is high. It depends on the question and the memory, and not on the clock.

use cardinal_core::Stop;

use super::graph::Graph;
use super::layers::{Layers, Need};
use crate::count::pages::Halt;
use crate::count::vector::LANES;

/// The trial makes and enters rows of at most so many bytes in all.
const TRIAL_BYTES: f64 = 3e7;
/// The time for a child, for each of its blocks, and for each symmetry.
const CHILD_SECONDS: f64 = 60e-9;
const BLOCK_SECONDS: f64 = 20e-9;
const SYMMETRY_SECONDS: f64 = 0.3e-9;

pub(in crate::count) struct Forecast {
    /// For each distance.
    pub children: Vec<f64>,
    pub seconds: f64,
    pub least_memory: f64,
    /// With so much, no layer takes a second pass.
    pub ample_memory: f64,
}

impl Forecast {
    /// Grows `layers` for a moment, which the search then need not do.
    pub(super) fn by_trial(
        graph: &Graph,
        layers: &mut Layers,
        depth: usize,
        memory: u64,
        stop: &Stop,
    ) -> Result<Self, Halt> {
        let mut rows_left = TRIAL_BYTES / (graph.stickers.blocks.len() * LANES) as f64;
        while layers.found.len() <= depth {
            let children = layers.children(graph);
            rows_left -= if children > 0.0 { children + layers.held() } else { 0.0 };
            if rows_left < 0.0 {
                break;
            }
            match layers.grow(graph, layers.found.len() < depth, memory, stop) {
                Err(Halt::OverBudget(_)) => break,
                grown => grown?,
            }
        }
        let mut classes: Vec<_> = layers.found.iter().map(|found| found.classes as f64).collect();
        let growth = layers.growth().unwrap_or((graph.costs.len() as f64).powi(2));
        while classes.len() <= depth {
            let before = classes[classes.len().saturating_sub(2)];
            classes.push(
                (before * growth).min((graph.classes - classes.iter().sum::<f64>()).max(0.0)),
            );
        }

        let need = |distance: usize| {
            let oldest = if graph.is_one_way {
                0
            } else {
                distance.saturating_sub(2 * graph.longest_move())
            };
            Need {
                held: classes[oldest..distance].iter().sum(),
                new: classes[distance],
                keeps: distance < depth,
            }
        };
        let needs: Vec<_> = (0..=depth).map(need).collect();
        let children = |distance: usize| -> f64 {
            let sources = graph.costs.iter().filter_map(|&cost| distance.checked_sub(cost));
            sources.map(|source| classes[source]).sum()
        };
        let children: Vec<_> = (0..=depth).map(children).collect();
        let most = |memory: fn(&Need, &Graph) -> f64| {
            needs.iter().map(|need| memory(need, graph)).fold(0.0, f64::max)
        };
        let each = CHILD_SECONDS
            + BLOCK_SECONDS * graph.stickers.blocks.len() as f64
            + SYMMETRY_SECONDS * graph.group.order as f64;
        Ok(Self {
            seconds: each * children.iter().sum::<f64>(),
            children,
            least_memory: most(Need::least_memory),
            ample_memory: most(Need::ample_memory),
        })
    }
}
