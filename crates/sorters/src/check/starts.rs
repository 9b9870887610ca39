//! Starts to try: how many there are, random ones, and ones with a structure that finds faults.

use std::collections::BTreeSet;

use rand::seq::SliceRandom;
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::Checker;
use crate::{Card, State};

/// How many starts a deck has, if it is small enough to follow them all.
pub(super) fn count(cards: Card, middle: Option<Card>) -> Option<u64> {
    super::require_small(cards).ok().map(|()| State::count(cards, middle))
}

/// A deck, top first, cut into stacks of these heights. The right stack takes the rest.
fn cut(deck: &[Card], left: usize, middle: usize) -> State {
    let (left, rest) = deck.split_at(left);
    let (middle, right) = rest.split_at(middle);
    State::from_tops([left, middle, right])
}

impl Checker<'_> {
    /// The start numbered `index` in the endless sample of `seed`. All starts are equally likely.
    pub fn random_start(&self, cards: Card, seed: u64, index: u64) -> State {
        let mut key = [0; 32];
        key[..8].copy_from_slice(&seed.to_le_bytes());
        key[8..10].copy_from_slice(&cards.to_le_bytes());
        let mut random = ChaCha8Rng::from_seed(key);
        random.set_stream(index);
        let mut deck: Vec<_> = (1..=cards).collect();
        deck.shuffle(&mut random);
        // Each way to cut has n! starts, so the cuts are equally likely too.
        loop {
            let left = random.random_range(0..=cards);
            let middle = random.random_range(0..=self.room(cards));
            if left + middle <= cards {
                return cut(&deck, left.into(), middle.into());
            }
        }
    }

    /// Sorted, reversed and nearly sorted decks on one stack, and decks split between the stacks.
    pub(super) fn structured_starts(&self, cards: Card) -> Vec<State> {
        let (size, room) = (usize::from(cards), usize::from(self.room(cards)));
        let sorted: Vec<_> = (1..=cards).collect();
        let changed = |change: &dyn Fn(&mut [Card])| {
            let mut deck = sorted.clone();
            change(&mut deck);
            deck
        };
        let nearly_sorted = [
            changed(&|deck| deck[..size.min(2)].reverse()),
            changed(&|deck| deck[size.saturating_sub(2)..].reverse()),
            changed(&|deck| deck.rotate_left(1)),
            changed(&|deck| deck.rotate_right(1)),
        ];
        let mut starts: BTreeSet<_> = nearly_sorted.iter().map(|deck| cut(deck, size, 0)).collect();
        for deck in [&sorted, &changed(&<[Card]>::reverse)] {
            let cuts = [(size, 0), (0, room), (0, 0), (size / 3, room.min(size / 3))];
            starts.extend(cuts.map(|(left, middle)| cut(deck, left, middle)));
        }
        starts.insert(cut(&changed(&|deck| deck.sort_by_key(|card| card % 2)), size / 2, 0));
        starts.into_iter().filter(|start| !start.is_goal()).collect()
    }

    fn room(&self, cards: Card) -> Card {
        self.space.middle.map_or(cards, |limit| limit.min(cards))
    }
}
