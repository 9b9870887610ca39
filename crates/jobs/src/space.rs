//! The flags that set the card game's space, shared by the `sorters` and `policy` commands.

use cardinal_sorters::{Card, Cards, Sight};
use clap::Args;
use serde::Serialize;

#[derive(Args, Clone, Copy, Debug, Default, Serialize)]
#[command(about = None, long_about = None)]
pub(crate) struct SpaceFlags {
    /// Deck size, or a range that includes both ends, such as 3..6 [default: 3]
    #[arg(long, value_name = "N|A..B")]
    pub cards: Option<Cards>,
    /// What a policy sees: the top cards (exact), their order, or their ranks once the lowest or
    /// highest hidden cards make them three
    #[arg(long, value_name = "exact|order|low|high")]
    pub sight: Option<Sight>,
    /// Let the middle stack hold at most N cards
    #[arg(long, value_name = "N")]
    pub middle: Option<Card>,
}
