//! Finds the edges that no circulation uses, and integers that show it.
//!
//! A loop leaves every node as often as it enters it, and pops every label as often as it pushes it.
//! Those are linear equations in how often each edge is used. If they force an edge to zero, the dual
//! of the linear program gives each station a weight, such that no edge raises the total weight and
//! that edge lowers it.

use cardinal_core::Stop;
use microlp::{ComparisonOp, OptimizationDirection, Problem};
use rustc_hash::{FxHashMap, FxHashSet};

use super::graph::Edge;

const LARGEST_DENOMINATOR: i64 = 10_000;
const ROUNDING_ERROR: f64 = 1e-6;

/// What an edge, or a chain of edges, adds to each station. Sorted by station, and without zeros.
pub(super) type Column = Vec<(u32, i32)>;

/// The equations of one component, with the stations that leave no choice substituted away.
pub(super) struct Equations {
    /// The graph's number for each station.
    stations: Vec<u32>,
    columns: Vec<Column>,
    /// Each station that was removed, and the one column that fed or drained it.
    removed: Vec<(u32, Column)>,
}

impl Equations {
    pub fn new(edges: &[Edge], component: &[u32]) -> Self {
        Self::of_columns(component.iter().map(|&edge| {
            let Edge { source, target, pop, push } = edges[edge as usize];
            vec![(source, -1), (pop, -1), (target, 1), (push, 1)]
        }))
    }

    /// The columns number their stations as the graph does, in any order.
    pub fn of_columns(columns: impl IntoIterator<Item = Column>) -> Self {
        let mut numbers = FxHashMap::default();
        let mut stations = vec![];
        let mut number = |station| {
            *numbers.entry(station).or_insert_with(|| {
                stations.push(station);
                stations.len() as u32 - 1
            })
        };
        let renumbered = |mut column: Column| {
            column.iter_mut().for_each(|entry| entry.0 = number(entry.0));
            tidied(column)
        };
        let columns = columns.into_iter().map(renumbered).collect();
        let mut equations = Self { stations, columns, removed: vec![] };
        while equations.contract() {}
        equations
    }

    /// How many unknowns are left for the solver.
    pub fn size(&self) -> usize {
        self.columns.len()
    }

    /// Where one column alone feeds a station, each that drains it must come with that one, so the
    /// two are joined and the station is dropped; and likewise the other way round. Says whether
    /// anything changed.
    fn contract(&mut self) -> bool {
        let mut users: Vec<Vec<u32>> = vec![vec![]; self.stations.len()];
        for (index, column) in (0..).zip(&self.columns) {
            column.iter().for_each(|&(station, _)| users[station as usize].push(index));
        }
        let removed_before = self.removed.len();
        for station in 0..self.stations.len() as u32 {
            let mut here = std::mem::take(&mut users[station as usize]);
            here.sort_unstable();
            here.dedup();
            let change = |index: u32| change_at(&self.columns[index as usize], station);
            here.retain(|&index| change(index) != 0);
            let alone = |sign: i32| {
                let mut alike =
                    here.iter().copied().filter(|&index| change(index).signum() == sign);
                alike.next().filter(|&index| alike.next().is_none() && change(index) == sign)
            };
            let Some(pivot) = alone(1).or_else(|| alone(-1)).filter(|_| here.len() > 1) else {
                continue;
            };
            let pivot_column = std::mem::take(&mut self.columns[pivot as usize]);
            for index in here.into_iter().filter(|&index| index != pivot) {
                let column = &mut self.columns[index as usize];
                let times = change_at(column, station).abs();
                column.extend(
                    pivot_column.iter().map(|&(at, change)| (at, change.saturating_mul(times))),
                );
                *column = tidied(std::mem::take(column));
                pivot_column.iter().for_each(|&(at, _)| users[at as usize].push(index));
            }
            self.removed.push((station, pivot_column));
        }
        let mut seen = FxHashSet::default();
        let is_first: Vec<bool> =
            self.columns.iter().map(|column| seen.insert(&column[..])).collect();
        let mut is_first = is_first.into_iter();
        self.columns.retain(|column| is_first.next() == Some(true) && !column.is_empty());
        self.removed.len() > removed_before
    }

    /// A weight for each station of the graph that has one, if some edge is unused. Also the
    /// solver's iterations.
    pub fn solve(&self, stop: &Stop) -> (Option<FxHashMap<u32, i64>>, u64) {
        let mut iterations = 0;
        let weights =
            self.duals(stop, &mut iterations).and_then(|duals| self.whole_weights(&duals));
        (weights, iterations)
    }

    /// Asks for as many columns as possible to be used at least once.
    fn duals(&self, stop: &Stop, iterations: &mut u64) -> Option<Vec<f64>> {
        if self.columns.is_empty() {
            return None;
        }
        let mut problem = Problem::new(OptimizationDirection::Minimize);
        let mut rows = vec![vec![]; self.stations.len()];
        let mut totals = vec![0.0; self.stations.len()];
        for column in &self.columns {
            // The column is used 1 − missing + extra times.
            let missing = problem.add_var(1.0, (0.0, 1.0));
            let extra = problem.add_var(0.0, (0.0, f64::INFINITY));
            for &(station, change) in column {
                let change = f64::from(change);
                rows[station as usize].extend([(missing, -change), (extra, change)]);
                totals[station as usize] -= change;
            }
        }
        let constrain = |(row, total): (&Vec<_>, f64)| {
            (!row.is_empty()).then(|| problem.add_constraint(row, ComparisonOp::Eq, total))
        };
        let constraints: Vec<_> = rows.iter().zip(totals).map(constrain).collect();
        // The solver is never interrupted: it would take another path, and count other iterations,
        // and so a verdict would depend on the clock. Callers keep their equations small.
        stop.check().ok()?;
        let outcome = problem.solve().ok()?;
        *iterations = outcome.stats().lp_iterations;
        let solution =
            outcome.into_solution().ok().filter(|solution| solution.objective() > 0.5)?;
        constraints.into_iter().map(|row| row.map_or(Some(0.0), |row| solution.dual(row))).collect()
    }

    /// Clears the denominators, and weighs each removed station so that its column changes nothing.
    fn whole_weights(&self, duals: &[f64]) -> Option<FxHashMap<u32, i64>> {
        let mut scale = 1;
        for dual in duals {
            let scaled = dual * scale as f64;
            let is_whole =
                |value: f64| (value - value.round()).abs() < ROUNDING_ERROR * scale as f64;
            scale *=
                (1..=LARGEST_DENOMINATOR / scale).find(|&more| is_whole(scaled * more as f64))?;
        }
        let mut weights: Vec<i64> =
            duals.iter().map(|dual| (dual * scale as f64).round() as i64).collect();
        for (station, column) in self.removed.iter().rev() {
            let others =
                column.iter().map(|&(at, change)| weights[at as usize] * i64::from(change));
            let weight = -others.sum::<i64>() * i64::from(change_at(column, *station));
            weights[*station as usize] = i32::try_from(weight).ok()?.into();
        }
        Some(self.stations.iter().copied().zip(weights).collect())
    }
}

fn change_at(column: &Column, station: u32) -> i32 {
    column.iter().find(|entry| entry.0 == station).map_or(0, |entry| entry.1)
}

/// Adds up the entries of each station.
pub(super) fn tidied(mut column: Column) -> Column {
    column.sort_unstable_by_key(|entry| entry.0);
    column.dedup_by(|next, kept| {
        let same = next.0 == kept.0;
        kept.1 = kept.1.saturating_add(if same { next.1 } else { 0 });
        same
    });
    column.retain(|entry| entry.1 != 0);
    column
}
