//! Remembers a policy's moves for a deck too large to tabulate.
//!
//! A thousand cards have a billion triples of tops. But a policy tells cards apart only by their
//! order and by where they lie among a few landmarks, so most triples share an answer.

use std::collections::BTreeSet;

use crate::{Card, Move, Policy, Sight, View};

/// With more landmarks than this the memory would outgrow the cache, and the rules are asked directly.
const MAX_LANDMARKS: usize = 31;

pub(super) struct Reflex<'a> {
    policy: &'a Policy,
    sight: Sight,
    cards: Card,
    /// For each card, the landmark that it is or the gap that it lies in. An empty stack has 0.
    class: Vec<u16>,
    classes: usize,
    known: Vec<Option<Move>>,
}

impl<'a> Reflex<'a> {
    pub(super) fn new(policy: &'a Policy, sight: Sight, cards: Card) -> Self {
        let landmarks: BTreeSet<_> = match sight {
            Sight::Exact => policy.named_cards(),
            _ => Sight::telling_cards(cards).collect(),
        };
        let mut class = vec![0];
        for card in 1..=cards {
            let begins_class = card == 1 || landmarks.range(card - 1..=card).next().is_some();
            class.push(class[usize::from(card) - 1] + u16::from(begins_class));
        }
        let classes = usize::from(class[usize::from(cards)]) + 1;
        let slots = if landmarks.len() > MAX_LANDMARKS { 0 } else { classes.pow(3) * 8 };
        Self { policy, sight, cards, class, classes, known: vec![None; slots] }
    }

    #[inline]
    pub(super) fn move_for(&mut self, tops: View) -> Option<Move> {
        let [left, middle, right] = tops.0;
        let class = |card| usize::from(self.class[usize::from(card)]);
        let classes = (class(left) * self.classes + class(middle)) * self.classes + class(right);
        let order = usize::from(left < middle) * 4
            + usize::from(middle < right) * 2
            + usize::from(left < right);
        let slot = classes * 8 + order;
        self.known.get(slot).copied().flatten().or_else(|| self.learn(tops, slot))
    }

    #[cold]
    fn learn(&mut self, tops: View, slot: usize) -> Option<Move> {
        let step = self.policy.move_for(self.sight.view(tops, self.cards));
        if let Some(known) = self.known.get_mut(slot) {
            *known = step;
        }
        step
    }
}
