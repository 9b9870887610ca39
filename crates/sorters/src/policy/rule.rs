//! One rule: a pattern of three cells, perhaps a condition, and a move.

use std::fmt;
use std::ops::Range;

use super::condition::Condition;
use crate::{Card, Move, View};

/// What a pattern asks of one stack.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) enum Cell {
    Empty,
    Any,
    Card(Card),
}

impl Cell {
    /// The cell that matches this top and no other.
    pub(super) fn exactly(top: Card) -> Self {
        if top == 0 { Self::Empty } else { Self::Card(top) }
    }

    /// The one top that the cell matches, with 0 for an empty stack.
    pub(super) fn only_top(self) -> Option<Card> {
        match self {
            Self::Empty => Some(0),
            Self::Any => None,
            Self::Card(card) => Some(card),
        }
    }

    fn matches(self, top: Card) -> bool {
        self.only_top().map_or(top != 0, |only| only == top)
    }
}

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Empty => f.write_str("-"),
            Self::Any => f.write_str("*"),
            Self::Card(card) => card.fmt(f),
        }
    }
}

/// A move, and the views in which to make it. It displays as a line of a policy file.
#[derive(Clone, Debug)]
pub struct Rule {
    pub(super) pattern: [Cell; 3],
    pub(super) condition: Option<Condition>,
    pub(super) step: Move,
    pub(super) span: Range<usize>,
}

impl Rule {
    /// The bytes of its file that the rule was read from. Empty for a rule that was computed.
    pub fn span(&self) -> Range<usize> {
        self.span.clone()
    }

    pub(super) fn row(view: View, step: Move) -> Self {
        Self { pattern: view.0.map(Cell::exactly), condition: None, step, span: 0..0 }
    }

    pub(super) fn matches(&self, view: View) -> bool {
        self.pattern.iter().zip(view.0).all(|(cell, top)| cell.matches(top))
            && self.condition.as_ref().is_none_or(|condition| condition.holds(view))
    }

    /// The view of a table row, which is a rule with no wildcard and no condition.
    pub(super) fn only_view(&self) -> Option<View> {
        let [left, middle, right] = self.pattern.map(Cell::only_top);
        self.condition.is_none().then_some(View([left?, middle?, right?]))
    }

    pub(super) fn named_cards(&self) -> impl Iterator<Item = Card> {
        let in_pattern = self.pattern.into_iter().filter_map(Cell::only_top);
        let in_condition = self.condition.iter().flat_map(Condition::named_cards);
        in_pattern.chain(in_condition).filter(|&card| card != 0)
    }
}

impl fmt::Display for Rule {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let [left, middle, right] = self.pattern;
        write!(f, "{left} {middle} {right}")?;
        if let Some(condition) = &self.condition {
            write!(f, " if {condition}")?;
        }
        write!(f, " : {}", self.step)
    }
}
