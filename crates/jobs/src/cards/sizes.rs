//! A choice of deck sizes: numbers and ranges, with commas between them.

use std::collections::BTreeSet;
use std::fmt;
use std::str::FromStr;

use cardinal_sorters::{Card, Cards, SpaceError};
use serde::{Serialize, Serializer};

use super::decks;
use crate::words::{counted, listed};

/// Never empty. Smallest first, and each size once.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Sizes(Vec<Card>);

impl Sizes {
    pub fn all(&self) -> &[Card] {
        &self.0
    }

    /// From the smallest to the largest.
    pub fn span(&self) -> Cards {
        span(&self.0)
    }

    /// Such as `3 to 6 cards` or `20, 30 and 100 cards`.
    pub fn in_words(&self) -> String {
        let spelled = |range: Cards| range.to_string().replace("..", " to ");
        let mut ranges = self.ranges();
        let last = ranges.next_back().map(decks).unwrap_or_else(|| counted(0, "card"));
        listed(&ranges.map(spelled).chain([last]).collect::<Vec<_>>())
    }

    pub fn has_gaps(&self) -> bool {
        self.ranges().count() > 1
    }

    fn ranges(&self) -> impl DoubleEndedIterator<Item = Cards> {
        self.0.chunk_by(|size, next| size + 1 == *next).map(span)
    }
}

fn span(sizes: &[Card]) -> Cards {
    Cards::new(sizes[0].into(), sizes[sizes.len() - 1].into()).expect("each was read as a size")
}

impl From<Cards> for Sizes {
    fn from(range: Cards) -> Self {
        Self(range.sizes().collect())
    }
}

impl FromStr for Sizes {
    type Err = SpaceError;

    fn from_str(text: &str) -> Result<Self, SpaceError> {
        let mut sizes = BTreeSet::new();
        for part in text.split(',') {
            // In `2,050` the comma groups digits, and makes no list.
            if text.contains(',') && part.starts_with('0') {
                return Err(SpaceError::NotASize(text.into()));
            }
            sizes.extend(part.parse::<Cards>()?.sizes());
        }
        Ok(Self(sizes.into_iter().collect()))
    }
}

impl fmt::Display for Sizes {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.ranges().map(|range| range.to_string()).collect::<Vec<_>>().join(","))
    }
}

impl Serialize for Sizes {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}
