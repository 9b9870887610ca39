//! Finds the potentials of an upper bound, as the duals of linear programs.
//!
//! It works on the checker's own [`Counts`], and at each degree asks which bundles of edges can occur
//! with every account in balance. The dual of that program is a potential which the others lower.

use cardinal_core::{Stop, Stopped};
use cardinal_sorters::{Card, Policy};
use petgraph::unionfind::UnionFind;
use rustc_hash::{FxHashMap, FxHashSet};

use crate::checker::time::{Counts, first_counts};
use crate::finder::weights::{Column, Equations, tidied};
use crate::time::certificate::{Detail, Potential, Upper};

/// The solver cannot be interrupted, and takes about a second for this many.
const MOST_UNKNOWNS: u64 = 4000;
/// Its time goes with the square of the unknowns.
const STEPS_A_PAIR: u64 = 10;

/// The least degree up to `most_degree` that pictures of this detail show, within `budget`.
///
/// The budget is in steps of about a nanosecond, and what is spent is taken from it.
pub(crate) fn find_upper(
    policy: &Policy,
    from_cards: Card,
    detail: Detail,
    most_degree: u32,
    budget: &mut u64,
    stop: &Stop,
) -> Result<Option<Upper>, Stopped> {
    let Ok(mut counts) = first_counts(policy, from_cards, detail) else { return Ok(None) };
    let mut potentials = vec![];
    for degree in 0..=most_degree {
        let before = counts.size();
        if degree > 0 && counts.raise_degree().is_err() {
            break;
        }
        let mut search = Search { budget, stop, balanced: FxHashSet::default() };
        potentials.push(search.exhaust(&mut counts)?);
        if counts.scenes_left() == 0 {
            return Ok(Some(Upper { degree, from_cards, detail, potentials }));
        }
        // From degree 2 every account is kept, so the next degree would be the same as this one.
        if degree >= 2 && counts.size() == before {
            break;
        }
    }
    Ok(None)
}

/// The search at one degree.
struct Search<'a> {
    budget: &'a mut u64,
    stop: &'a Stop,
    /// The sets of bundles whose program is known to bound none of them.
    balanced: FxHashSet<Vec<usize>>,
}

/// Bundles that share accounts with one another, and with no others.
#[derive(Default)]
struct Block {
    bundles: Vec<usize>,
    columns: Vec<Column>,
}

impl Search<'_> {
    /// Applies potentials while there are any, and gives them.
    fn exhaust(&mut self, counts: &mut Counts) -> Result<Vec<Potential>, Stopped> {
        let mut potentials = vec![];
        while counts.scenes_left() > 0 {
            let mut weights = FxHashMap::default();
            for block in blocks(counts) {
                weights.extend(self.solve(block)?.into_iter().flatten());
            }
            let (potential, before) = (spelled(counts, &weights), counts.size());
            // Rounding may have spoilt the weights.
            if weights.is_empty() || counts.weigh(&potential).is_err() || counts.size() == before {
                break;
            }
            potentials.push(potential);
        }
        Ok(potentials)
    }

    fn solve(&mut self, block: Block) -> Result<Option<FxHashMap<u32, i64>>, Stopped> {
        if self.balanced.contains(&block.bundles) {
            return Ok(None);
        }
        let equations = Equations::of_columns(block.columns);
        let size = equations.size() as u64;
        let mut weights = None;
        if size <= MOST_UNKNOWNS
            && let Some(left) = self.budget.checked_sub(STEPS_A_PAIR * size * size)
        {
            *self.budget = left;
            weights = equations.solve(self.stop).0;
        }
        self.stop.check()?;
        if weights.is_none() {
            self.balanced.insert(block.bundles);
        }
        Ok(weights)
    }
}

fn blocks(counts: &Counts) -> Vec<Block> {
    let column = |changes: &mut dyn Iterator<Item = (usize, i32)>| {
        tidied(changes.map(|(account, change)| (account as u32, change)).collect())
    };
    let columns: Vec<_> = (counts.changes())
        .map(|(bundle, mut changes)| (bundle, column(&mut changes)))
        .filter(|(_, column)| !column.is_empty())
        .collect();
    let accounts = columns.iter().flat_map(|(_, column)| column).map(|entry| entry.0 + 1).max();
    let mut linked = UnionFind::new(accounts.unwrap_or(0) as usize);
    for (_, column) in &columns {
        column.iter().for_each(|entry| _ = linked.union(column[0].0, entry.0));
    }
    let mut blocks = std::collections::BTreeMap::<u32, Block>::new();
    for (bundle, column) in columns {
        let block = blocks.entry(linked.find_mut(column[0].0)).or_default();
        block.bundles.push(bundle);
        block.columns.push(column);
    }
    blocks.into_values().collect()
}

/// The weights of the accounts, as a certificate spells them.
fn spelled(counts: &Counts, weights: &FxHashMap<u32, i64>) -> Potential {
    let mut potential = Potential::default();
    for (account, (part, station)) in counts.account_names() {
        let weight = weights.get(&(account as u32)).and_then(|&weight| weight.try_into().ok());
        let Some(weight) = weight.filter(|&weight| weight != 0) else { continue };
        let listed = match part {
            Some(part) => potential.labels.entry(part.into()).or_default(),
            None => &mut potential.pictures,
        };
        listed.insert(station.into(), weight);
    }
    potential
}
