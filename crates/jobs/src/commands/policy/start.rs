//! The start that `policy trace` is asked to play from.

use cardinal_sorters::State;

use crate::Error;
use crate::error::Source;

pub(super) enum Start {
    Given(State),
    Reversed,
    Worst,
    Random,
}

impl Start {
    /// Reads the value of `--start`.
    pub fn read(text: &str) -> Result<Self, Error> {
        let source = Source { name: "--start".into(), text: text.into() };
        match text.trim().to_lowercase().as_str() {
            "reversed" => Ok(Self::Reversed),
            "worst" => Ok(Self::Worst),
            "random" => Ok(Self::Random),
            word if word.chars().all(char::is_alphabetic) => Err(Error::Refused(format!(
                "unknown start `{word}`; write reversed, worst, random, or three stacks as in \"3 2 1 / - / -\""
            ))),
            _ => text.parse().map(Self::Given).map_err(|error| source.unreadable(error)),
        }
    }
}
