//! The many names of cards, stacks and emptiness.

use super::error::{Parsed, fault, quoted};
use crate::policy::rule::Cell;
use crate::{Card, Cards, Stack};

pub(super) fn is_one_of(word: &str, names: &[&str]) -> bool {
    names.iter().any(|name| name.eq_ignore_ascii_case(word))
}

pub(super) fn is_number(word: &str) -> bool {
    !word.is_empty() && word.bytes().all(|byte| byte.is_ascii_digit())
}

/// The empty word is a spreadsheet's empty cell.
pub(super) fn means_empty(word: &str) -> bool {
    is_one_of(word, &["", "-", "_", ".", "0", "blank", "empty", "–", "—", "−"])
}

pub(super) fn card(word: &str) -> Option<Card> {
    let names = [["a", "ace"], ["k", "king"], ["q", "queen"]];
    let named = (1..).zip(names).find(|(_, names)| is_one_of(word, names));
    let numbered =
        || word.parse().ok().filter(|card| is_number(word) && (1..=Cards::MAX).contains(card));
    named.map(|(card, _)| card).or_else(numbered)
}

pub(super) fn stack(word: &str) -> Option<Stack> {
    let names: [&[&str]; 3] =
        [&["l", "left"], &["m", "middle", "mid", "c", "center", "centre"], &["r", "right"]];
    Stack::ALL.into_iter().find(|&stack| is_one_of(word, names[stack as usize]))
}

pub(super) fn cell(word: &str) -> Parsed<'_, Cell> {
    match card(word) {
        Some(card) => Ok(Cell::Card(card)),
        None if word == "*" => Ok(Cell::Any),
        None if means_empty(word) => Ok(Cell::Empty),
        None => Err(fault(
            word,
            format!("{} is not a card", quoted(word)),
            format!(
                "write 1 to {}, A, K or Q, `-` for an empty stack or `*` for any card",
                Cards::MAX
            ),
        )),
    }
}

/// Each character of `word`, as a slice of it.
pub(super) fn characters(word: &str) -> impl Iterator<Item = &str> {
    word.split_inclusive(|_| true)
}

/// The words of `text`, which spaces, commas and semicolons separate.
pub(super) fn split(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| c.is_whitespace() || c == ',' || c == ';').filter(|word| !word.is_empty())
}

/// What stands before and after the first `:`, `->`, `=>` or `→`.
pub(super) fn split_at_arrow(line: &str) -> Option<(&str, &str)> {
    let splits = [":", "->", "=>", "→"].into_iter().filter_map(|arrow| line.split_once(arrow));
    splits.min_by_key(|(before, _)| before.len())
}
