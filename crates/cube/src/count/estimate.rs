//! Foretells a count's time and memory from a small part of it.

use std::time::Instant;

use cardinal_core::layered::SortedSearch;
use cardinal_core::{Runner, Search, Session};

use super::{Count, CountError, Method, packed};
use crate::puzzle::Size;

/// A trial of sorted layers goes on while the next layer has at most this many bytes of candidates.
const TRIAL_BYTES: f64 = 6e7;
/// The time to try one move on one position of a grid, as the cube's subgroups show it.
const GRID_SECONDS_PER_MOVE: f64 = 0.6e-9;

/// What a count would take. The time may be out by a factor of two.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Estimate {
    /// How it would be counted.
    pub method: Method,
    /// Summed over all threads.
    pub cpu_seconds: f64,
    /// The least memory that would do, in bytes, beside the program's own.
    pub memory: f64,
    /// How many independent units it has.
    pub units: Option<usize>,
}

impl Count {
    /// Measures for a few seconds, and extrapolates.
    pub fn estimate(&self, runner: &Runner) -> Result<Estimate, CountError> {
        let size = self.size()?;
        runner.run_unsaved(0, |session| {
            if let Some(products) = self.products(size, session.memory())? {
                let stages = products.stages();
                let memory = stages
                    .iter()
                    .map(|stage| stage.shared_memory as f64 + stage.worker_memory as f64)
                    .fold(0.0, f64::max);
                let units = Some(stages.iter().map(|stage| stage.units).sum());
                let cpu_seconds = products.estimate_seconds(session)?;
                return Ok(Estimate { method: Method::Products, cpu_seconds, memory, units });
            }
            let Some(grid) = self.grid(size, session)? else {
                return self.estimate_sorted(size, session);
            };
            let memory =
                if self.antipodes > 0 { grid.memory_to_tabulate() } else { grid.memory_to_count() };
            let tries = size.bounds().1.min(grid.cells() as f64) * self.puzzle.moves() as f64;
            Ok(Estimate {
                method: Method::Grid,
                cpu_seconds: tries * GRID_SECONDS_PER_MOVE,
                memory: memory as f64,
                units: None,
            })
        })
    }

    /// A floor under the CPU seconds, from the size of the question alone.
    pub fn least_seconds(&self) -> Result<f64, CountError> {
        Ok(self.products(self.size()?, u64::MAX)?.map_or(0.0, |products| products.least_seconds()))
    }

    /// Counts the first layers, and lets the rest grow at the same rate until the puzzle is used up.
    fn estimate_sorted(&self, size: Size, session: &Session) -> Result<Estimate, CountError> {
        let (bytes, moves) =
            (packed::require_fit(&self.puzzle)?, self.puzzle.moves().max(2) as f64);
        let depth = self.depth.unwrap_or(usize::MAX);
        let trial = ((TRIAL_BYTES / bytes as f64).log(moves) as usize).max(2).min(depth);
        let started = Instant::now();
        let (census, _) = packed::search(
            &self.puzzle,
            SortedSearch { depth: Some(trial), farthest: 0 },
            session,
            |_| {},
        )?;
        let seconds = started.elapsed().as_secs_f64() * rayon::current_num_threads() as f64;

        let mut sizes: Vec<f64> = census.at_distance.iter().map(|&count| count as f64).collect();
        let expanded = |sizes: &[f64]| sizes[..sizes.len() - 1].iter().sum::<f64>().max(1.0);
        let rate = seconds / expanded(&sizes);
        while let [.., older, old, last] = sizes[..]
            && !census.exhausted
            && sizes.len() <= depth.min(1000)
            && let left @ 1.0.. = size.bounds().1.min(1e100) - sizes.iter().sum::<f64>()
        {
            sizes.push(if older > 0.0 { old * last / older } else { old * moves }.min(left));
        }
        let search = SortedSearch { depth: self.depth, farthest: self.antipodes };
        let memory = search.memory(bytes, &self.puzzle.costs(), &sizes);
        Ok(Estimate {
            method: Method::Sorted,
            cpu_seconds: rate * expanded(&sizes),
            memory,
            units: None,
        })
    }
}
