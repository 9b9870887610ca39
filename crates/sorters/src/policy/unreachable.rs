//! Finds the rules that never fire, in a deck of any size.
//!
//! Exact sight has endlessly many views, but rules tell cards apart only by comparing them with each
//! other and with the cards that they name. So the named cards and the three above each stand for all.

use std::collections::BTreeSet;

use super::{Policy, Rule};
use crate::{Card, Cards, Sight, View};

/// The work after which the remaining rules get the benefit of the doubt, in cells and operands.
const PATIENCE: usize = 50_000_000;

impl Policy {
    /// The rules that match no view under `sight`, or only views that earlier rules take.
    pub fn unreachable_rules(&self, sight: Sight) -> Vec<&Rule> {
        let fires = self.firing(sight);
        self.rules.iter().zip(fires).filter(|(_, fires)| !fires).map(|(rule, _)| rule).collect()
    }

    /// For each rule, whether it may fire.
    pub(super) fn firing(&self, sight: Sight) -> Vec<bool> {
        let cards = self.telling_cards(sight);
        let operands = |&index: &usize| {
            self.rules[index].condition.as_ref().map_or(0, |condition| condition.operands().len())
        };
        let lookup_cost = 1 + self.general.iter().map(|index| 3 + operands(index)).sum::<usize>();
        let mut lookups = PATIENCE / lookup_cost;
        let mut fires = |index: usize| {
            views_matching_pattern(&self.rules[index], &cards).any(|view| {
                lookups = lookups.saturating_sub(1);
                lookups == 0 || sight.can_show(view) && self.first_match(view) == Some(index)
            })
        };
        (0..self.rules.len()).map(&mut fires).collect()
    }

    fn telling_cards(&self, sight: Sight) -> Vec<Card> {
        let named = if sight == Sight::Exact { self.named_cards() } else { BTreeSet::new() };
        let near = named.into_iter().chain([0]).flat_map(|card| card..=card + 3);
        let near: BTreeSet<_> = near.filter(|card| (1..=Cards::MAX).contains(card)).collect();
        near.into_iter().collect()
    }
}

/// The pattern of `rule`, with its wildcards filled from `cards` in every way.
fn views_matching_pattern(rule: &Rule, cards: &[Card]) -> impl Iterator<Item = View> {
    let tops = move |stack: usize| {
        let only = rule.pattern[stack].only_top();
        cards[..if only.is_some() { 1 } else { cards.len() }]
            .iter()
            .map(move |&card| only.unwrap_or(card))
    };
    tops(0).flat_map(move |left| {
        tops(1).flat_map(move |middle| tops(2).map(move |right| View([left, middle, right])))
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn unreachable(text: &str, sight: Sight) -> Vec<String> {
        let policy = Policy::read(text).unwrap();
        policy.unreachable_rules(sight).into_iter().map(|rule| text[rule.span()].into()).collect()
    }

    #[test]
    fn every_built_in_rule_fires() {
        for name in Policy::built_in_names() {
            let policy = Policy::built_in(name).unwrap();
            assert!(policy.unreachable_rules(policy.sight.unwrap()).is_empty(), "{name}");
        }
    }

    #[test]
    fn a_rule_that_earlier_ones_cover_between_them_never_fires() {
        let text = "**- if L < M : LM\n**- if L > M : ML\n21- : MR\n2-1 : RL\n2-1 : RL";
        assert_eq!(unreachable(text, Sight::Exact), ["21- : MR", "2-1 : RL"]);
    }

    #[test]
    fn a_rule_that_no_view_satisfies_never_fires() {
        let text = "11- : LM\n*** if L < M < L : LM\n*** if 6 < L < M < 8 : LM";
        assert_eq!(unreachable(text, Sight::Exact).len(), 3);
    }

    #[test]
    fn the_sight_decides_which_views_exist() {
        let text = "31- : LM\n*** if 90 < L < M < R : LM";
        assert_eq!(unreachable(text, Sight::Exact).len(), 0);
        assert_eq!(unreachable(text, Sight::Low).len(), 1);
        assert_eq!(unreachable(text, Sight::Order).len(), 2);
    }
}
