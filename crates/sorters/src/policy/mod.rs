//! A policy as people write it: a list of rules, of which the first that matches wins.

mod built_in;
mod condition;
mod constraints;
mod family;
mod read;
mod rule;
mod shorten;
#[cfg(test)]
pub(crate) mod tests;
mod unreachable;
mod write;

use std::collections::BTreeSet;

use rustc_hash::FxHashMap;

pub use constraints::Constraints;
pub use family::Family;
pub use read::ReadError;
pub use rule::Rule;

use crate::{Card, Move, Sight, Space, Table, View};

/// A list of rules, with the settings that its file gives. It displays as a policy file.
///
/// ```
/// use cardinal_sorters::{Policy, View};
///
/// let policy = Policy::read("2 1 - : middle to left\n* * - : middle to right")?;
/// assert_eq!(policy.move_for(View([3, 1, 0])).unwrap().to_string(), "middle to right");
/// assert_eq!(policy.move_for(View([3, 1, 2])), None);
/// # Ok::<(), cardinal_sorters::ReadError>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Policy {
    /// What the file calls it.
    pub name: Option<String>,
    /// The sight that it was written for.
    pub sight: Option<Sight>,
    /// The limit on the middle stack that it was written for.
    pub middle: Option<Card>,
    rules: Vec<Rule>,
    /// The first table row for each view, so that a long table is not scanned.
    rows: FxHashMap<View, usize>,
    /// The rules that have a wildcard or a condition.
    general: Vec<usize>,
    unread: Vec<ReadError>,
}

impl Policy {
    /// The rules, in order of priority.
    pub fn rules(&self) -> &[Rule] {
        &self.rules
    }

    /// The parts of its sheet that the reader did not understand, and passed over.
    pub fn unread(&self) -> &[ReadError] {
        &self.unread
    }

    /// The first rule that matches `view`.
    pub fn rule_for(&self, view: View) -> Option<&Rule> {
        self.first_match(view).map(|index| &self.rules[index])
    }

    /// The move for `view`, which is always a legal one.
    pub fn move_for(&self, view: View) -> Option<Move> {
        self.rule_for(view).map(|rule| rule.step)
    }

    /// The policy spelled out for the views of `space`, less those for which it has no rule.
    pub fn table(&self, space: Space) -> Table {
        let moves = space.views().into_iter().filter_map(|view| Some((view, self.move_for(view)?)));
        Table { sight: space.sight, middle: space.middle, moves: moves.collect() }
    }

    /// Every card that a rule mentions. The policy can tell other cards apart only by comparison.
    pub fn named_cards(&self) -> BTreeSet<Card> {
        self.rules.iter().flat_map(Rule::named_cards).collect()
    }

    fn first_match(&self, view: View) -> Option<usize> {
        let row = self.rows.get(&view).copied();
        let mut earlier = self.general.iter().take_while(|&&at| row.is_none_or(|row| at < row));
        earlier.find(|&&index| self.rules[index].matches(view)).copied().or(row)
    }

    fn push(&mut self, rule: Rule) {
        match rule.only_view() {
            Some(view) => _ = self.rows.entry(view).or_insert(self.rules.len()),
            None => self.general.push(self.rules.len()),
        }
        self.rules.push(rule);
    }

    fn from_rules(
        sight: Sight,
        middle: Option<Card>,
        rules: impl IntoIterator<Item = Rule>,
    ) -> Self {
        let mut policy = Self { sight: Some(sight), middle, ..Self::default() };
        rules.into_iter().for_each(|rule| policy.push(rule));
        policy
    }
}

/// One rule for each row. [`Table::short_rules`] gives fewer.
impl From<&Table> for Policy {
    fn from(table: &Table) -> Self {
        let rows = table.moves.iter().map(|(&view, &step)| Rule::row(view, step));
        Self::from_rules(table.sight, table.middle, rows)
    }
}
