//! The flags that set the card game's space, shared by the `sorters` and `policy` commands.

use cardinal_sorters::{Card, Cards, Sight, Space};
use clap::Args;
use serde::Serialize;

use crate::words::counted;

#[derive(Args, Clone, Copy, Debug, Default, Serialize)]
#[command(about = None, long_about = None)]
pub(crate) struct SpaceFlags {
    /// Deck size, or a range that includes both ends, such as 3..6 [default: 3]
    #[arg(long, value_name = "N|A..B")]
    pub cards: Option<Cards>,
    /// What a policy sees: the top cards (exact), their order, or their ranks once the lowest or
    /// highest hidden cards make them three [default: a policy file's own; else exact, or low for a search of a range]
    #[arg(long, value_name = "exact|order|low|high")]
    pub sight: Option<Sight>,
    /// Let the middle stack hold at most N cards
    #[arg(long, value_name = "N")]
    pub middle: Option<Card>,
}

impl SpaceFlags {
    /// The space, with a search's default sight: exact for one size, and low for a range.
    pub fn space(self) -> Space {
        let cards = self.cards.unwrap_or_default();
        let usual = if cards.smallest() == cards.largest() { Sight::Exact } else { Sight::Low };
        Space { cards, sight: self.sight.unwrap_or(usual), middle: self.middle }
    }

    /// Writes the defaults in.
    pub fn settle(&mut self) {
        let Space { cards, sight, .. } = self.space();
        (self.cards, self.sight) = (Some(cards), Some(sight));
    }
}

/// Such as `3 cards` or `3 to 6 cards`.
pub(crate) fn decks(cards: Cards) -> String {
    let largest = counted(cards.largest(), "card");
    if cards.smallest() == cards.largest() {
        largest
    } else {
        format!("{} to {largest}", cards.smallest())
    }
}

/// Such as `order sight, at most 1 card in the middle`.
pub(crate) fn terms(space: Space) -> String {
    let room =
        space.middle.map(|limit| format!(", at most {} in the middle", counted(limit, "card")));
    format!("{} sight{}", space.sight, room.unwrap_or_default())
}
