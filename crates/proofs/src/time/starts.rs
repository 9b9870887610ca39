//! A start for every size of deck, written with ranges that end in n: `- / n..1 / -`.

use std::fmt;
use std::str::FromStr;

use cardinal_sorters::{Card, State};

use crate::refuter::state_of;

/// The largest number that a start may mention.
const LARGEST_NUMBER: u8 = 20;
/// In this deck every card that is counted from n is larger than every card that is a number.
const ROOMY_DECK: i64 = 100;

/// Why some text is no family of starts.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error(
    "{0}; write reversed, or three stacks, each top first, as in \"- / n..1 / -\" or \"n 1..n-1 / - / -\""
)]
pub struct StartsError(String);

/// A start for each deck that is large enough.
///
/// ```
/// let starts: cardinal_proofs::Starts = "n 2..n-1 / - / 1".parse()?;
/// assert_eq!(starts.at(5).unwrap().to_string(), "5 2 3 4 / - / 1");
/// # Ok::<(), cardinal_proofs::StartsError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Starts {
    /// Each stack from its top.
    pub(crate) stacks: [Vec<Range>; 3],
}

/// Consecutive cards, from the one that lies highest.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Range {
    pub top: End,
    pub bottom: End,
}

/// The card `offset`, or n + `offset`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct End {
    pub from_n: bool,
    pub offset: i64,
}

impl End {
    fn at(self, cards: i64) -> i64 {
        self.offset + cards * i64::from(self.from_n)
    }

    fn read(word: &str) -> Result<Self, StartsError> {
        let number =
            |digits: &str| digits.parse::<u8>().ok().filter(|&number| number <= LARGEST_NUMBER);
        let end = match word.strip_prefix('n') {
            Some("") => Some((true, 0)),
            Some(rest) => rest.strip_prefix('-').and_then(number).map(|k| (true, -i64::from(k))),
            None => number(word).filter(|&card| card > 0).map(|card| (false, card.into())),
        };
        end.map(|(from_n, offset)| Self { from_n, offset }).ok_or_else(|| {
            StartsError(format!(
                "`{word}` is not a card from 1 to {LARGEST_NUMBER}, or from n-{LARGEST_NUMBER} to n"
            ))
        })
    }
}

impl Range {
    /// 1 if it rises from its top down, and −1 if it falls.
    pub fn direction(self) -> i64 {
        if self.top <= self.bottom { 1 } else { -1 }
    }

    /// Nothing is left of it in a deck that is too small.
    fn cards(self, cards: i64) -> impl Iterator<Item = i64> {
        let (top, direction) = (self.top.at(cards), self.direction());
        let length = (self.bottom.at(cards) - top) * direction + 1;
        (0..length).map(move |depth| top + depth * direction)
    }

    fn read(word: &str) -> Result<Self, StartsError> {
        let (top, bottom) = word.split_once("..").unwrap_or((word, word));
        Ok(Self { top: End::read(top)?, bottom: End::read(bottom)? })
    }
}

impl Starts {
    /// The deck in order or reversed on one stack, or with one or two cards out of place.
    pub(crate) fn monotone(middle: Option<Card>) -> impl Iterator<Item = Self> {
        const STARTS: [&str; 8] = [
            "n..1 / - / -",
            "- / n..1 / -",
            "- / - / n..1",
            "- / 1..n / -",
            "- / - / 1..n",
            "2..n 1 / - / -",
            "n 1..n-1 / - / -",
            "1..n-2 n n-1 / - / -",
        ];
        let all = STARTS.into_iter().map(|text| text.parse::<Self>().expect("these are starts"));
        all.filter(move |starts| starts.fit(middle))
    }

    /// Whether the starts of all large decks keep to this limit on the middle.
    pub fn fit(&self, middle: Option<Card>) -> bool {
        let height = |cards| self.stacks[1].iter().flat_map(|range| range.cards(cards)).count();
        let roomy = height(ROOMY_DECK);
        middle.is_none_or(|room| roomy == height(ROOMY_DECK + 1) && roomy <= room.into())
    }

    /// The start of a deck of `cards`, unless that is too small to have one.
    pub fn at(&self, cards: Card) -> Option<State> {
        let stack = |ranges: &Vec<Range>| -> Option<Vec<Card>> {
            let in_order = ranges.iter().flat_map(|range| range.cards(cards.into()));
            in_order.map(|card| card.try_into().ok().filter(|&card| card > 0)).collect()
        };
        let [left, middle, right] = self.stacks.each_ref().map(stack);
        state_of(&[left?, middle?, right?]).filter(|state| state.cards() == cards)
    }
}

impl FromStr for Starts {
    type Err = StartsError;

    fn from_str(text: &str) -> Result<Self, StartsError> {
        let text = match text.trim().to_lowercase() {
            word if word == "reversed" => "n..1 / - / -".into(),
            other => tidied(&other),
        };
        let stack = |text: &str| {
            let words = text.split([' ', ',']).filter(|word| !["", "-", "_"].contains(word));
            words.map(Range::read).collect::<Result<Vec<_>, _>>()
        };
        let stacks: Vec<_> = text.split(['/', '|']).collect();
        let [left, middle, right] = stacks[..] else {
            return Err(StartsError(format!("a start has three stacks, not {}", stacks.len())));
        };
        let starts = Self { stacks: [stack(left)?, stack(middle)?, stack(right)?] };
        // One range then spans the cards between the numbers and those counted from n, and only it grows.
        match starts.at(ROOMY_DECK as Card) {
            Some(_) => Ok(starts),
            None => Err(StartsError("this start does not hold each card from 1 to n once".into())),
        }
    }
}

/// The text with one spelling of dashes and of dots, and no spaces inside a range.
fn tidied(text: &str) -> String {
    let spaced = text.split_whitespace().collect::<Vec<_>>().join(" ");
    let plain = spaced.replace(['–', '—', '−'], "-").replace('…', "..").replace("...", "..");
    plain.replace(" ..", "..").replace(".. ", "..").replace("n - ", "n-")
}

impl fmt::Display for End {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match (self.from_n, self.offset) {
            (true, 0) => f.write_str("n"),
            (true, offset) => write!(f, "n{offset}"),
            (false, card) => write!(f, "{card}"),
        }
    }
}

impl fmt::Display for Starts {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let range = |&Range { top, bottom }: &Range| match top == bottom {
            true => top.to_string(),
            false => format!("{top}..{bottom}"),
        };
        let stack = |ranges: &Vec<Range>| match ranges.is_empty() {
            true => "-".into(),
            false => ranges.iter().map(range).collect::<Vec<_>>().join(" "),
        };
        f.write_str(&self.stacks.each_ref().map(stack).join(" / "))
    }
}
