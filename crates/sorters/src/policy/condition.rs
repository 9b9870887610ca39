//! Comparisons between the top cards, such as `M < L < R or L = 1`.

use std::fmt;

use crate::{Card, Stack, View};

/// One side of a comparison.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Operand {
    Top(Stack),
    Card(Card),
}

impl Operand {
    fn value(self, view: View) -> Card {
        match self {
            Self::Top(stack) => view.0[stack as usize],
            Self::Card(card) => card,
        }
    }
}

impl fmt::Display for Operand {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match *self {
            Self::Top(stack) => f.write_str(["L", "M", "R"][stack as usize]),
            Self::Card(card) => card.fmt(f),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Relation {
    Less,
    AtMost,
    Equal,
    Unequal,
    AtLeast,
    Greater,
}

impl Relation {
    fn holds(self, a: Card, b: Card) -> bool {
        match self {
            Self::Less => a < b,
            Self::AtMost => a <= b,
            Self::Equal => a == b,
            Self::Unequal => a != b,
            Self::AtLeast => a >= b,
            Self::Greater => a > b,
        }
    }
}

impl fmt::Display for Relation {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(["<", "<=", "=", "!=", ">=", ">"][*self as usize])
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Condition {
    /// `a < b < c`: each operand against the next.
    Chain(Operand, Vec<(Relation, Operand)>),
    And(Vec<Condition>),
    Or(Vec<Condition>),
}

impl Condition {
    /// That the tops of these stacks increase in this order.
    pub(super) fn rising(stacks: &[Stack]) -> Self {
        let rest = stacks[1..].iter().map(|&stack| (Relation::Less, Operand::Top(stack)));
        Self::Chain(Operand::Top(stacks[0]), rest.collect())
    }

    pub(super) fn holds(&self, view: View) -> bool {
        match self {
            Self::Chain(first, rest) => {
                let link = |a, &(relation, next): &(Relation, Operand)| {
                    Some(next.value(view)).filter(|&b| relation.holds(a, b))
                };
                rest.iter().try_fold(first.value(view), link).is_some()
            }
            Self::And(parts) => parts.iter().all(|part| part.holds(view)),
            Self::Or(parts) => parts.iter().any(|part| part.holds(view)),
        }
    }

    pub(super) fn operands(&self) -> Vec<Operand> {
        match self {
            Self::Chain(first, rest) => rest.iter().map(|link| link.1).chain([*first]).collect(),
            Self::And(parts) | Self::Or(parts) => parts.iter().flat_map(Self::operands).collect(),
        }
    }

    pub(super) fn named_cards(&self) -> impl Iterator<Item = Card> {
        self.operands().into_iter().filter_map(|operand| match operand {
            Operand::Card(card) => Some(card),
            Operand::Top(_) => None,
        })
    }
}

impl fmt::Display for Condition {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let spell = |part: &Self| match (self, part) {
            (Self::And(_), Self::Or(_)) => format!("({part})"),
            _ => part.to_string(),
        };
        let join = |parts: &[Self], word| parts.iter().map(spell).collect::<Vec<_>>().join(word);
        match self {
            Self::Chain(first, rest) => {
                first.fmt(f)?;
                rest.iter().try_for_each(|(relation, next)| write!(f, " {relation} {next}"))
            }
            Self::And(parts) => f.write_str(&join(parts, " and ")),
            Self::Or(parts) => f.write_str(&join(parts, " or ")),
        }
    }
}
