//! The views that a policy can meet.

use std::collections::BTreeSet;

use super::{Card, Sight, Space, View};

impl Sight {
    /// Whether some state of some deck looks like `view`.
    pub(crate) fn can_show(self, view: View) -> bool {
        let [left, middle, right] = view.0;
        let clash = |a, b| a == b && a != 0;
        let largest = match self {
            Self::Exact => Card::MAX,
            Self::Order => view.visible(),
            Self::Low | Self::High => 3,
        };
        (1..=largest).contains(&left.max(middle).max(right))
            && !(clash(left, middle) || clash(middle, right) || clash(left, right))
    }

    /// The three smallest and the three largest cards. Only exact sight tells the others apart by
    /// more than their order.
    pub(crate) fn telling_cards(cards: Card) -> impl Iterator<Item = Card> {
        (1..=cards.min(3)).chain(cards.saturating_sub(2).max(4)..=cards)
    }
}

impl View {
    fn visible(self) -> Card {
        self.0.iter().filter(|&&top| top != 0).count() as Card
    }
}

impl Space {
    /// The largest deck whose table is written out under exact sight: 27,000 rows.
    pub const MAX_TABLE_CARDS: Card = 30;

    /// Whether the views are few enough to list.
    pub fn has_table(self) -> bool {
        self.sight != Sight::Exact || self.cards.largest() <= Self::MAX_TABLE_CARDS
    }

    /// The views of all starts but the goal. Ask [`Space::has_table`] first.
    pub fn views(self) -> BTreeSet<View> {
        let mut views = BTreeSet::new();
        for cards in self.cards.sizes() {
            let tops: Vec<_> = match self.sight {
                Sight::Exact => (0..=cards).collect(),
                _ => Sight::telling_cards(cards).chain([0]).collect(),
            };
            for &left in &tops {
                for &middle in &tops {
                    let triples = tops.iter().map(|&right| View([left, middle, right]));
                    let shown = triples.filter(|&tops| self.has_start_under(tops, cards));
                    views.extend(shown.map(|tops| self.sight.view(tops, cards)));
                }
            }
        }
        views
    }

    fn has_start_under(self, tops: View, cards: Card) -> bool {
        let fewest_in_middle = match tops.0 {
            [_, 0, _] => 0,
            [0, _, 0] => cards,
            _ => 1,
        };
        let only_the_goal = tops.0 == [1, 0, 0] && cards <= 2;
        Sight::Exact.can_show(tops)
            && self.middle.is_none_or(|limit| fewest_in_middle <= limit)
            && !only_the_goal
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Cards, State};

    #[test]
    fn the_views_of_a_space_are_those_of_its_starts() {
        for (cards, sight) in (1..=7).flat_map(|cards| Sight::ALL.map(|sight| (cards, sight))) {
            for middle in [None, Some(0), Some(1), Some(2)] {
                let starts = State::all(cards, middle).into_iter().filter(|start| !start.is_goal());
                let seen = starts.map(|start| sight.view(start.tops(), cards)).collect();
                let cards = Cards::new(cards.into(), cards.into()).unwrap();
                assert_eq!(
                    Space { cards, sight, middle }.views(),
                    seen,
                    "{cards} {sight} {middle:?}"
                );
            }
        }
    }
}
