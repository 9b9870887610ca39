//! The `sorters` commands.

mod best;
mod count;
mod counted;
mod find;
mod ideal;
mod list;
mod optimum;
mod prove;
mod time;
mod verdicts;

pub(crate) use best::Best;
use cardinal_report::{Block, Document};
use cardinal_sorters::search::Sorter;
use cardinal_sorters::{Checker, Policy, Space};
pub(crate) use count::Count;
pub(crate) use find::Find;
pub(crate) use ideal::Ideal;
pub(crate) use list::List;
pub(crate) use prove::Prove;
use serde::{Deserialize, Serialize};
pub(crate) use time::Time;

use crate::Error;
use crate::cards::{games, stored_policy};
use crate::decimal::Decimal;

/// A sorter as results give it: its table as a policy file, and its moves on the largest deck.
#[derive(Serialize, Deserialize)]
struct ScoredSorter {
    policy: String,
    worst: u32,
    total: Decimal<u64>,
}

impl From<&Sorter> for ScoredSorter {
    fn from(Sorter { table, moves, .. }: &Sorter) -> Self {
        Self { policy: table.to_string(), worst: moves.worst, total: Decimal(moves.total) }
    }
}

impl ScoredSorter {
    /// Adds the sorter's short rules and a player, once those rules have been played to its score.
    fn present(&self, title: &str, space: Space, document: &mut Document) -> Result<(), Error> {
        let rules = short_rules(&self.policy, space)?;
        let played = Checker::new(&rules, space).every_start(space.cards.largest())?;
        let claimed = (u64::from(self.worst), u128::from(self.total.0));
        let score = played.score.filter(|score| (score.worst, score.total) == claimed);
        let score = score.ok_or_else(|| {
            Error::Inconsistent(format!(
                "these rules do not sort with a worst case of {} and a total of {}:\n{rules}",
                self.worst, self.total
            ))
        })?;
        document.push(Block::Listing { title: title.into(), text: rules.to_string() });
        let player = games::player(&format!("{title} at play"), &rules, space, score.worst_start);
        document.blocks.extend(player.map(Block::from));
        Ok(())
    }
}

/// A stored table as a few rules, which are checked to make the table's move in every view.
fn short_rules(table: &str, space: Space) -> Result<Policy, Error> {
    let table = stored_policy(table)?.table(space);
    let rules = table.short_rules();
    match table.moves.iter().find(|&(&view, &step)| rules.move_for(view) != Some(step)) {
        None => Ok(rules),
        Some((view, _)) => Err(Error::Inconsistent(format!(
            "a policy's short rules differ from its table in the view {view}"
        ))),
    }
}
