//! Many policies in one file: a rule may offer several moves, and each policy picks one in each view.

use std::fmt;

use super::{Policy, Rule};
use crate::{Card, Move, Sight, View};

/// A policy whose rules may offer several moves, joined by `or`. It displays as such a file.
///
/// ```
/// use cardinal_sorters::{Family, View};
///
/// let family = Family::read("* * - : left to right or middle to right")?;
/// assert_eq!(family.moves_for(View([2, 1, 0])).count(), 2);
/// assert_eq!(family.moves_for(View([2, 1, 3])).count(), 0);
/// # Ok::<(), cardinal_sorters::ReadError>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Family {
    /// The rules, each with one of its moves.
    pub(super) first: Policy,
    /// For each rule, its other moves.
    others: Vec<Vec<Move>>,
}

impl Family {
    pub(super) fn new(first: Policy, mut others: Vec<Vec<Move>>) -> Self {
        others.resize(first.rules.len(), vec![]);
        Self { first, others }
    }

    /// One rule for each view that is offered a move. The offers of a view must stand together.
    pub(crate) fn from_offers(sight: Sight, middle: Option<Card>, offers: &[(View, Move)]) -> Self {
        let by_view = || offers.chunk_by(|a, b| a.0 == b.0);
        let rows = by_view().map(|offers| Rule::row(offers[0].0, offers[0].1));
        let others = by_view().map(|offers| offers[1..].iter().map(|offer| offer.1).collect());
        Self::new(Policy::from_rules(sight, middle, rows), others.collect())
    }

    /// The member that makes each rule's first move. It has the family's name, sight and limit.
    pub fn first(&self) -> &Policy {
        &self.first
    }

    /// The same rules, played under another sight and limit on the middle.
    #[must_use]
    pub fn under(mut self, sight: Sight, middle: Option<Card>) -> Self {
        (self.first.sight, self.first.middle) = (Some(sight), middle);
        self
    }

    /// Whether no rule offers a second move.
    pub fn is_single(&self) -> bool {
        self.others.iter().all(Vec::is_empty)
    }

    /// The moves of the first rule that matches `view`, which are all legal. None if no rule does.
    pub fn moves_for(&self, view: View) -> impl Iterator<Item = Move> {
        self.first.first_match(view).into_iter().flat_map(|rule| {
            std::iter::once(self.first.rules[rule].step).chain(self.others[rule].iter().copied())
        })
    }

    /// The member that `pick` chooses from the moves of each rule.
    pub fn member(&self, mut pick: impl FnMut(&[Move]) -> Move) -> Policy {
        let mut member = self.first.clone();
        for (rule, others) in member.rules.iter_mut().zip(&self.others) {
            rule.step = pick(&[&[rule.step], &others[..]].concat());
        }
        member
    }
}

impl From<Policy> for Family {
    fn from(policy: Policy) -> Self {
        Self::new(policy, vec![])
    }
}

impl fmt::Display for Family {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.first.write_settings(f)?;
        for (rule, others) in self.first.rules.iter().zip(&self.others) {
            write!(f, "{rule}")?;
            others.iter().try_for_each(|step| write!(f, " or {step}"))?;
            writeln!(f)?;
        }
        Ok(())
    }
}
