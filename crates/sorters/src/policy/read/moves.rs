//! Reads a move: by its stacks (`M L`, `ML`, `center to left`) or by its cards (`place 1 on 2`).

use super::error::{Parsed, fault, quoted};
use super::words::{self, is_one_of};
use crate::policy::rule::Cell;
use crate::{Move, Stack};

/// Words that add nothing to a move.
const FILLERS: [&str; 8] = ["move", "place", "put", "from", "the", "stack", "pile", "card"];

/// Reads the move of a rule with this pattern.
pub(super) fn read(text: &str, pattern: [Cell; 3]) -> Parsed<'_, Move> {
    let text = text.trim().trim_end_matches(['.', ';', ',']);
    let pieces = words::split_at_arrow(text).map_or(vec![text], |(from, to)| vec![from, to]);
    let mut said: Vec<_> = pieces.into_iter().flat_map(words::split).collect();
    said.retain(|word| !is_one_of(word, &FILLERS));
    if let [word] = said[..]
        && word.chars().count() == 2
    {
        said = words::characters(word).collect();
    }
    let unreadable = || {
        let message = match text {
            "" => "this rule has no move".to_owned(),
            _ => format!("{} is not a move", quoted(text)),
        };
        fault(
            text,
            message,
            "write two stacks, as in `middle to left`, or two cards, as in `1 on 2`",
        )
    };
    let (ends, by_cards) = match said[..] {
        [from, link, to] if is_one_of(link, &["on", "onto"]) => ([from, to], true),
        [from, link, to] if is_one_of(link, &["to"]) => ([from, to], false),
        [from, to] => ([from, to], false),
        _ => return Err(unreadable()),
    };
    let end = |word| match (words::stack(word), words::card(word)) {
        (Some(stack), _) => Ok(stack),
        (_, Some(card)) if by_cards => stack_showing(word, Cell::Card(card), pattern),
        (_, card) if card.is_some() || words::is_number(word) => Err(fault(
            text,
            format!("{} could mean cards or stacks", quoted(text)),
            "name the stacks, as in `left to middle`, or write cards with `on`, as in `1 on 2`",
        )),
        _ => Err(unreadable()),
    };
    legal(Move { from: end(ends[0])?, to: end(ends[1])? }, ends, pattern)
}

fn stack_showing(word: &str, card: Cell, pattern: [Cell; 3]) -> Parsed<'_, Stack> {
    Stack::ALL.into_iter().find(|&stack| pattern[stack as usize] == card).ok_or_else(|| {
        let [left, middle, right] = pattern;
        fault(
            word,
            "this move names a card that its pattern does not show",
            format!("there is no {card} in `{left} {middle} {right}`; name the stacks instead"),
        )
    })
}

/// Passes `step` if it can be made in the views of `pattern`. `ends` are its two ends as written.
pub(super) fn legal(step: Move, ends: [&str; 2], pattern: [Cell; 3]) -> Parsed<'_, Move> {
    if pattern[step.from as usize] == Cell::Empty {
        let label = format!("the {} stack is empty in this view", step.from);
        return Err(fault(ends[0], "this rule takes a card from an empty stack", label));
    }
    if step.from == step.to {
        let label = format!("the card is on the {} stack already", step.to);
        return Err(fault(ends[1], "this move goes nowhere", label));
    }
    Ok(step)
}
