//! Reads three stacks, each top first: `3 2 1 / - / -`.

use std::str::FromStr;

use super::error::{Parsed, fault, quoted};
use super::{ReadError, words};
use crate::{Card, Cards, State};

impl FromStr for State {
    type Err = ReadError;

    fn from_str(text: &str) -> Result<Self, ReadError> {
        read(text).map_err(|fault| fault.within(text))
    }
}

fn read(text: &str) -> Parsed<'_, State> {
    let example = "write three stacks, each top first, as in `3 2 1 / - / -`";
    let stacks: Vec<_> = text.split(['/', '|']).map(card_words).collect();
    let stacks: [_; 3] = stacks.try_into().map_err(|stacks: Vec<_>| {
        fault(text, format!("a start has three stacks, and this has {}", stacks.len()), example)
    })?;
    let deck = stacks.iter().map(Vec::len).sum::<usize>();
    if deck == 0 {
        return Err(fault(text, "this start has no cards", example));
    }
    let complete = format!("write each card from 1 to {deck} once, with spaces between cards");
    let mut seen = vec![false; deck + 1];
    let mut card = |word| -> Parsed<Card> {
        let Some(card) = words::card(word) else {
            let label = format!("write 1 to {}, A, K or Q, with spaces between cards", Cards::MAX);
            return Err(fault(word, format!("{} is not a card", quoted(word)), label));
        };
        match seen.get_mut(usize::from(card)).map(|seen| std::mem::replace(seen, true)) {
            Some(false) => Ok(card),
            Some(true) => Err(fault(word, format!("card {card} is repeated"), &complete)),
            None => Err(fault(word, format!("card {card} is too large for this deck"), &complete)),
        }
    };
    let [left, middle, right] =
        stacks.map(|stack| stack.into_iter().map(&mut card).collect::<Parsed<Vec<_>>>());
    Ok(State::from_tops([&left?, &middle?, &right?]))
}

fn card_words(stack: &str) -> Vec<&str> {
    if words::means_empty(stack.trim()) { vec![] } else { words::split(stack).collect() }
}
