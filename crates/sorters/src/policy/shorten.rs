//! Turns a table into a short list of rules.
//!
//! The list grows from its last rule to its first, as people think of it: the general case, then
//! its exceptions. Each step puts in front the rule that mends the most views, less those that it
//! spoils. That is greedy, so the list is short but not always the shortest.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use super::condition::Condition;
use super::rule::Cell;
use super::{Policy, Rule};
use crate::{Cards, Move, Sight, Space, Stack, Table, View};

/// The move that each view must get, or `None` where it must stay without a rule.
type Wanted = Vec<(View, Option<Move>)>;

impl Table {
    /// A few rules that agree with the table on its views. They may match other views too.
    pub fn short_rules(&self) -> Policy {
        let wanted = self.moves.iter().map(|(&view, &step)| (view, Some(step)));
        Policy::from_rules(self.sight, self.middle, shorten(wanted.collect()))
    }
}

impl Policy {
    /// The same policy in few rules: it makes the same move wherever this one has a rule, in a deck
    /// of any size, and lacks a rule for the same views of `space`.
    pub fn short_rules(&self, space: Space) -> Self {
        let firing = self.rules.iter().zip(self.firing(space.sight));
        let own = firing.filter(|(_, fires)| *fires).map(|(rule, _)| rule.clone()).collect();
        let rules = [Some(own), self.wanted(space).map(shorten)].into_iter().flatten();
        let rules = rules.min_by_key(Vec::len).unwrap_or_default();
        Self { name: self.name.clone(), ..Self::from_rules(space.sight, space.middle, rules) }
    }

    /// Every view that matters, unless there are too many to list.
    fn wanted(&self, space: Space) -> Option<Wanted> {
        let ruled = match space.sight {
            Sight::Exact if !self.general.is_empty() || !space.has_table() => return None,
            Sight::Exact => self.rows.keys().copied().collect(),
            _ => Space { cards: Cards::default(), middle: None, ..space }.views(),
        };
        let ruled = ruled.into_iter().filter(|&view| space.sight.can_show(view));
        let mut views = space.views();
        views.extend(ruled.filter(|&view| self.move_for(view).is_some()));
        Some(views.into_iter().map(|view| (view, self.move_for(view))).collect())
    }
}

fn shorten(wanted: Wanted) -> Vec<Rule> {
    // No pattern matches both an empty stack and a card, so each shape is a problem of its own.
    let mut by_shape: BTreeMap<_, Wanted> = BTreeMap::new();
    for entry @ (view, _) in wanted {
        let empty = view.0.map(|top| top == 0);
        let gaps = empty.iter().filter(|&&empty| empty).count();
        by_shape.entry((Reverse(gaps), empty)).or_default().push(entry);
    }
    by_shape.values().flat_map(shorten_one_shape).collect()
}

/// A pattern and a condition, with the views that they match as indices into [`Wanted`].
struct Candidate {
    pattern: [Cell; 3],
    condition: Option<Condition>,
    views: Vec<usize>,
}

fn shorten_one_shape(wanted: &Wanted) -> Vec<Rule> {
    let candidates = candidates(wanted);
    let mut given = vec![None; wanted.len()];
    let mut last_first = vec![];
    loop {
        let offers =
            candidates.iter().map(|candidate| (best_move(candidate, wanted, &given), candidate));
        let best = offers.min_by_key(|&((gain, _), _)| Reverse(gain));
        let Some(((2.., step), best)) = best else { break };
        best.views.iter().for_each(|&view| given[view] = Some(step));
        let condition = best.condition.clone();
        last_first.push(Rule { pattern: best.pattern, condition, step, span: 0..0 });
    }
    let wrong = wanted.iter().zip(given).filter(|((_, wanted), given)| wanted != given);
    let exceptions = wrong.filter_map(|(&(view, step), _)| Some(Rule::row(view, step?)));
    exceptions.chain(last_first.into_iter().rev()).collect()
}

/// The move with which `candidate` gains the most right views, and that gain.
fn best_move(candidate: &Candidate, wanted: &Wanted, given: &[Option<Move>]) -> (isize, Move) {
    let right_now = candidate.views.iter().filter(|&&view| given[view] == wanted[view].1).count();
    let gains = Move::ALL.map(|step| {
        let right = candidate.views.iter().filter(|&&view| wanted[view].1 == Some(step)).count();
        (right as isize - right_now as isize, step)
    });
    gains.into_iter().min_by_key(|&(gain, _)| Reverse(gain)).expect("there are six moves")
}

/// Everything that matches several views and none that must stay without a rule, simplest first.
fn candidates(wanted: &Wanted) -> Vec<Candidate> {
    let mut by_pattern: BTreeMap<[Cell; 3], Vec<usize>> = BTreeMap::new();
    for (index, (view, _)) in wanted.iter().enumerate() {
        for wild in 1..8 {
            let is_wild = |stack: usize| wild >> stack & 1 == 1;
            if (0..3).all(|stack| !is_wild(stack) || view.0[stack] != 0) {
                let cell =
                    |stack| if is_wild(stack) { Cell::Any } else { Cell::exactly(view.0[stack]) };
                by_pattern.entry([0, 1, 2].map(cell)).or_default().push(index);
            }
        }
    }
    let mut candidates = vec![];
    for condition in conditions(wanted[0].0) {
        for (&pattern, views) in &by_pattern {
            let holds =
                |&view: &usize| condition.as_ref().is_none_or(|it| it.holds(wanted[view].0));
            let views: Vec<_> = views.iter().copied().filter(holds).collect();
            if views.len() > 1 && views.iter().all(|&view| wanted[view].1.is_some()) {
                candidates.push(Candidate { pattern, condition: condition.clone(), views });
            }
        }
    }
    candidates
}

/// The conditions worth trying on views of this shape, simplest first.
fn conditions(shape: View) -> Vec<Option<Condition>> {
    let pairs = Move::ALL.map(|Move { from, to }| [from, to]);
    let visible = |stacks: &[Stack]| stacks.iter().all(|&stack| shape.top(stack).is_some());
    let pairs = pairs.into_iter().filter(|pair| visible(pair));
    let mut conditions: Vec<_> = pairs.clone().map(|pair| Condition::rising(&pair)).collect();
    if visible(&Stack::ALL) {
        let orders = pairs.map(|[a, c]| [a, Stack::ALL[3 - a as usize - c as usize], c]);
        conditions.extend(orders.clone().map(|order| Condition::rising(&order)));
        conditions.extend(orders.filter(|[a, _, c]| a < c).map(|[a, median, c]| {
            Condition::Or(vec![
                Condition::rising(&[a, median, c]),
                Condition::rising(&[c, median, a]),
            ])
        }));
    }
    [None].into_iter().chain(conditions.into_iter().map(Some)).collect()
}
