//! Reads performances, one on each line: the cards in dealing order, and then the picks.

use cardinal_core::ReadError;

use crate::{Deal, Error};

/// One performance of the trick.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Performance<'a> {
    /// The deck and its piles, both odd.
    pub deal: Deal,
    /// The names of the cards, in dealing order.
    pub cards: Vec<&'a str>,
    /// The pile that held the chosen card in each round, counted from 0.
    pub picks: Vec<usize>,
}

impl<'a> Performance<'a> {
    /// Reads each line that is not blank. Its last `rounds` words are picks, counted from 1.
    pub fn read_all(
        text: &'a str,
        piles: usize,
        rounds: usize,
    ) -> impl Iterator<Item = Result<Self, ReadError>> {
        let lines = text.trim_start_matches('\u{feff}').split(['\n', '\r']).map(str::trim);
        lines.filter(|line| !line.is_empty()).map(move |line| Self::read(text, line, piles, rounds))
    }

    fn read(text: &str, line: &'a str, piles: usize, rounds: usize) -> Result<Self, ReadError> {
        let fault =
            |part: &str, message: String, label: String| ReadError::at(part, text, message, label);
        let mut cards = words(line);
        let Some(deck) = cards.len().checked_sub(rounds).filter(|&deck| deck > 0) else {
            return Err(fault(
                line,
                "this line is too short".into(),
                format!("write the cards, and then {rounds} picks"),
            ));
        };
        let pick = |word: &str| {
            let pile = word.parse().ok().filter(|pile| (1..=piles).contains(pile));
            pile.map(|pile| pile - 1).ok_or_else(|| {
                fault(
                    word,
                    Error::Pick(piles).to_string(),
                    format!("the last {rounds} words of a line are its picks"),
                )
            })
        };
        let picks: Vec<usize> = cards.drain(deck..).map(pick).collect::<Result<_, _>>()?;
        let deal =
            Deal::new(deck, piles).and_then(|deal| deal.require_playable(&picks).map(|_| deal));
        let deal = deal.map_err(|error| {
            fault(line, error.to_string(), format!("read as {deck} cards and {rounds} picks"))
        })?;
        Ok(Self { deal, cards, picks })
    }
}

/// Any name will do for a card, so a comma or a semicolon separates only if one is before the last pick.
fn words(line: &str) -> Vec<&str> {
    match line.trim_end_matches(|c: char| c.is_ascii_digit()).trim_end().chars().last() {
        Some(separator @ (',' | ';')) => {
            line.split(separator).map(str::trim).filter(|word| !word.is_empty()).collect()
        }
        _ => line.split_whitespace().collect(),
    }
}
