//! The setting of a question: which decks, seen how, and with what room in the middle.

use std::fmt;
use std::ops::RangeInclusive;
use std::str::FromStr;

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use super::{Card, Sight};

/// A setting that does not describe a space.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum SpaceError {
    /// Not one of the four sights.
    #[error("unknown sight `{0}`; choose exact, order, low or high")]
    UnknownSight(String),
    /// Neither a number nor a range.
    #[error("`{0}` is not a deck size; write a number such as 4, or a range such as 3..6")]
    NotASize(String),
    /// No cards, or more than [`Cards::MAX`].
    #[error("a deck has from 1 to {max} cards, not {0}", max = Cards::MAX)]
    SizeOutOfRange(u64),
    /// The range ends before it starts.
    #[error("the range {0}..{1} is empty; write the smaller deck first, as in {1}..{0}")]
    Backwards(Card, Card),
}

/// A range of deck sizes that includes both ends and is never empty.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Cards {
    smallest: Card,
    largest: Card,
}

impl Cards {
    /// The largest deck that any command takes.
    pub const MAX: Card = 10_000;

    /// The decks from `smallest` to `largest`.
    pub fn new(smallest: u64, largest: u64) -> Result<Self, SpaceError> {
        let size = |cards: u64| {
            let fits = Card::try_from(cards).ok().filter(|cards| (1..=Self::MAX).contains(cards));
            fits.ok_or(SpaceError::SizeOutOfRange(cards))
        };
        let (smallest, largest) = (size(smallest)?, size(largest)?);
        if smallest > largest {
            return Err(SpaceError::Backwards(smallest, largest));
        }
        Ok(Self { smallest, largest })
    }

    /// One size.
    pub fn only(cards: Card) -> Result<Self, SpaceError> {
        Self::new(cards.into(), cards.into())
    }

    /// The first size.
    pub fn smallest(self) -> Card {
        self.smallest
    }

    /// The last size.
    pub fn largest(self) -> Card {
        self.largest
    }

    /// Every size, smallest first.
    pub fn sizes(self) -> RangeInclusive<Card> {
        self.smallest..=self.largest
    }
}

impl Default for Cards {
    fn default() -> Self {
        Self { smallest: 3, largest: 3 }
    }
}

impl fmt::Display for Cards {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        if self.smallest == self.largest {
            write!(f, "{}", self.largest)
        } else {
            write!(f, "{}..{}", self.smallest, self.largest)
        }
    }
}

impl FromStr for Cards {
    type Err = SpaceError;

    fn from_str(text: &str) -> Result<Self, SpaceError> {
        let ends = text.split_once("..=").or_else(|| text.split_once(".."));
        let (smallest, largest) = ends.unwrap_or((text, text));
        let size = |end: &str| end.trim().parse().map_err(|_| SpaceError::NotASize(text.into()));
        Self::new(size(smallest)?, size(largest)?)
    }
}

impl Serialize for Cards {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

impl<'de> Deserialize<'de> for Cards {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        #[derive(Deserialize)]
        #[serde(
            untagged,
            expecting = "expected a deck size such as 4, or a range such as \"3..6\""
        )]
        enum Written {
            Size(u64),
            Text(String),
        }
        match Written::deserialize(deserializer)? {
            Written::Size(cards) => Self::new(cards, cards),
            Written::Text(text) => text.parse(),
        }
        .map_err(de::Error::custom)
    }
}

/// The decks that a policy must sort, and the terms on which it plays.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Space {
    /// The deck sizes.
    pub cards: Cards,
    /// What the policy sees.
    pub sight: Sight,
    /// The most cards that the middle stack may hold. A move past it loses.
    pub middle: Option<Card>,
}
