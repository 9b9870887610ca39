//! What a policy sees of the three top cards.
//!
//! A three-card table says nothing about a 4, so running it on a larger deck needs a map from tops
//! to the views that it knows.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use super::{Card, Move, SpaceError, Stack};

/// Three top cards, from left to right, with 0 for an empty stack.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct View(pub [Card; 3]);

impl View {
    /// The card seen on `stack`.
    pub fn top(self, stack: Stack) -> Option<Card> {
        Some(self.0[stack as usize]).filter(|&card| card != 0)
    }

    /// The moves that take a card from a stack that has one, in the order of [`Move::ALL`].
    pub fn legal_moves(self) -> impl Iterator<Item = Move> {
        Move::ALL.into_iter().filter(move |step| self.top(step.from).is_some())
    }
}

impl fmt::Display for View {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let cell = |stack| self.top(stack).map_or("-".to_owned(), |card| card.to_string());
        f.pad(&Stack::ALL.map(cell).join(" "))
    }
}

/// The map from the real top cards to a [`View`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Sight {
    /// The top cards themselves.
    Exact,
    /// Each top's rank among the visible tops.
    Order,
    /// Each top's rank, after adding the smallest hidden cards until there are three.
    Low,
    /// Each top's rank, after adding the largest hidden cards until there are three.
    High,
}

impl Sight {
    /// Every sight.
    pub const ALL: [Self; 4] = [Self::Exact, Self::Order, Self::Low, Self::High];

    /// How the real `tops` look in a deck of `cards`.
    pub fn view(self, tops: View, cards: Card) -> View {
        let tops = tops.0;
        let mut company = tops;
        let hidden = (1..=cards).filter(|card| !tops.contains(card));
        let gaps = company.iter_mut().filter(|card| **card == 0);
        match self {
            Self::Exact => return View(tops),
            Self::Low | Self::High if cards < 3 => return View(tops),
            Self::Order => {}
            Self::Low => gaps.zip(hidden).for_each(|(gap, card)| *gap = card),
            Self::High => gaps.zip(hidden.rev()).for_each(|(gap, card)| *gap = card),
        }
        View(tops.map(|top| company.iter().filter(|card| (1..=top).contains(card)).count() as Card))
    }
}

impl fmt::Display for Sight {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(["exact", "order", "low", "high"][*self as usize])
    }
}

impl FromStr for Sight {
    type Err = SpaceError;

    fn from_str(text: &str) -> Result<Self, SpaceError> {
        (Self::ALL.into_iter())
            .find(|sight| sight.to_string().eq_ignore_ascii_case(text))
            .ok_or_else(|| SpaceError::UnknownSight(text.to_owned()))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_sight_ranks_the_tops_in_its_own_company() {
        let seen = |sight: Sight, tops| sight.view(View(tops), 6).0;
        assert_eq!(seen(Sight::Exact, [5, 1, 0]), [5, 1, 0]);
        assert_eq!(seen(Sight::Order, [5, 1, 0]), [2, 1, 0]);
        assert_eq!(seen(Sight::Low, [5, 1, 0]), [3, 1, 0]);
        assert_eq!(seen(Sight::Low, [5, 4, 0]), [3, 2, 0]);
        assert_eq!(seen(Sight::High, [5, 4, 0]), [2, 1, 0]);
        assert_eq!(seen(Sight::High, [0, 6, 2]), [0, 3, 1]);
    }
}
