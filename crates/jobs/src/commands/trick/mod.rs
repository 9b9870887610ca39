//! The `trick` commands.

mod find;
mod plan;
mod survey;

pub(crate) use find::Find;
pub(crate) use plan::Plan;
pub(crate) use survey::Survey;

use crate::Error;

/// For a reader who has only the page.
const ROUND: &str = "In the 21-card trick, a spectator thinks of one card, and three rounds bring it to the centre of \
    the deck. Places are counted from the top of the deck, held face down. In a round, deal the cards from the top, face up, \
    one to each pile in turn. The spectator points at the pile that holds their card. Turn each pile face down, so that the card \
    dealt to it first is on top, and stack the piles into a deck again. A pile that goes ahead of another lies above it.";

impl From<cardinal_trick::Error> for Error {
    fn from(error: cardinal_trick::Error) -> Self {
        Self::refused(error)
    }
}
