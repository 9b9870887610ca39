//! Reads a condition by recursive descent: `or` binds loosest, then `and`, then comparisons.

use super::error::{Fault, Parsed, fault, quoted};
use super::words;
use crate::Policy;
use crate::policy::condition::{Condition, Operand, Relation};
use crate::policy::rule::Cell;

/// Reads the condition of a rule with this pattern.
pub(super) fn read(text: &str, pattern: [Cell; 3]) -> Parsed<'_, Condition> {
    let mut parser = Parser { rest: text.trim(), pattern, depth: 0 };
    let condition = parser.alternatives()?;
    if parser.rest.is_empty() { Ok(condition) } else { Err(parser.expected("`and` or `or`")) }
}

struct Parser<'a> {
    rest: &'a str,
    pattern: [Cell; 3],
    depth: usize,
}

impl<'a> Parser<'a> {
    /// The next word, run of comparison signs, or single character. Empty at the end.
    fn peek(&self) -> &'a str {
        let run =
            |within: fn(char) -> bool| self.rest.len() - self.rest.trim_start_matches(within).len();
        let one = self.rest.chars().next().map_or(0, char::len_utf8);
        &self.rest[..run(char::is_alphanumeric).max(run(|c| "<>=!".contains(c))).max(one)]
    }

    fn advance(&mut self) {
        self.rest = self.rest[self.peek().len()..].trim_start();
    }

    fn take(&mut self, token: &str) -> bool {
        self.peek().eq_ignore_ascii_case(token).then(|| self.advance()).is_some()
    }

    fn expected(&self, what: &str) -> Fault<'a> {
        let message = match self.peek() {
            "" => "this condition ends too soon".to_owned(),
            token => format!("{} makes no sense here in a condition", quoted(token)),
        };
        fault(self.peek(), message, format!("expected {what}"))
    }

    fn joined(
        &mut self,
        word: &str,
        part: fn(&mut Self) -> Parsed<'a, Condition>,
        join: fn(Vec<Condition>) -> Condition,
    ) -> Parsed<'a, Condition> {
        let mut parts = vec![part(self)?];
        while self.take(word) {
            parts.push(part(self)?);
        }
        Ok(if parts.len() == 1 { parts.remove(0) } else { join(parts) })
    }

    fn alternatives(&mut self) -> Parsed<'a, Condition> {
        self.joined("or", |parser| parser.joined("and", Self::term, Condition::And), Condition::Or)
    }

    fn term(&mut self) -> Parsed<'a, Condition> {
        let opening = self.peek();
        if !self.take("(") {
            return self.chain();
        }
        if self.depth == Policy::MAX_NESTING {
            let limit = format!("parentheses may nest {} deep; remove some", Policy::MAX_NESTING);
            return Err(fault(opening, "this condition is nested too deeply", limit));
        }
        self.depth += 1;
        let inner = self.alternatives()?;
        self.depth -= 1;
        if self.take(")") { Ok(inner) } else { Err(self.expected("`)`")) }
    }

    fn chain(&mut self) -> Parsed<'a, Condition> {
        let first = self.operand()?;
        let mut rest = vec![];
        while let Some(relation) = relation(self.peek()) {
            self.advance();
            rest.push((relation, self.operand()?));
        }
        if rest.is_empty() {
            return Err(self.expected("one of <, >, <=, >=, = and !="));
        }
        Ok(Condition::Chain(first, rest))
    }

    fn operand(&mut self) -> Parsed<'a, Operand> {
        let word = self.peek();
        let empty = |label| fault(word, "this condition compares with an empty stack", label);
        let operand = match (words::stack(word), words::card(word)) {
            (Some(stack), _) if self.pattern[stack as usize] == Cell::Empty => {
                return Err(empty(format!("the {stack} stack is empty in this view")));
            }
            (Some(stack), _) => Operand::Top(stack),
            (_, Some(card)) => Operand::Card(card),
            _ if !word.is_empty() && words::means_empty(word) => {
                return Err(empty("say which stacks are empty in the pattern instead".to_owned()));
            }
            _ => return Err(self.expected("L, M, R or a card")),
        };
        self.advance();
        Ok(operand)
    }
}

fn relation(token: &str) -> Option<Relation> {
    Some(match token {
        "<" => Relation::Less,
        "<=" | "≤" => Relation::AtMost,
        "=" | "==" => Relation::Equal,
        "!=" | "<>" | "≠" => Relation::Unequal,
        ">=" | "≥" => Relation::AtLeast,
        ">" => Relation::Greater,
        _ => return None,
    })
}
