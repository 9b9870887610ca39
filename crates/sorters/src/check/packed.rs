//! A small deck in three machine words, and a policy as an array over its top cards.

use crate::{Card, Checker, Move, Policy, Space, Stack, State, View};

const CARD_BITS: u32 = 4;
const TOP: u64 = (1 << CARD_BITS) - 1;
const _: () = assert!(Checker::MAX_EXACT_CARDS as u64 <= TOP);

/// Each stack as hexadecimal digits, with the top card lowest.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Packed([u64; 3]);

impl Packed {
    fn goal(cards: Card) -> Self {
        Self([(1..=cards).rev().fold(0, |stack, card| stack << CARD_BITS | u64::from(card)), 0, 0])
    }

    pub(super) fn unpack(self) -> State {
        let [left, middle, right] = self.0.map(|stack| {
            let digits = (0..height(stack)).map(|depth| stack >> (depth * CARD_BITS) & TOP);
            digits.map(|card| card as Card).collect::<Vec<_>>()
        });
        State::from_tops([&left, &middle, &right])
    }

    /// The state after `step`, whose source must have a card.
    #[inline]
    pub(super) fn after(mut self, step: Move) -> Self {
        let (from, to) = (step.from as usize, step.to as usize);
        self.0[to] = self.0[to] << CARD_BITS | self.0[from] & TOP;
        self.0[from] >>= CARD_BITS;
        self
    }

    #[inline]
    pub(super) fn has_card_on(self, stack: Stack) -> bool {
        self.0[stack as usize] != 0
    }

    /// Each state that has `card` slipped in somewhere.
    pub(super) fn with_each_place_for(self, card: Card) -> impl Iterator<Item = Self> {
        (0..3).flat_map(move |stack| {
            (0..=height(self.0[stack])).map(move |depth| {
                let (mut state, bits) = (self, depth * CARD_BITS);
                let (below, above) = (self.0[stack] >> bits, self.0[stack] & ((1 << bits) - 1));
                state.0[stack] = (below << CARD_BITS | u64::from(card)) << bits | above;
                state
            })
        })
    }

    #[inline]
    fn tops(self) -> usize {
        let [left, middle, right] = self.0.map(|stack| (stack & TOP) as usize);
        left | middle << CARD_BITS | right << (2 * CARD_BITS)
    }
}

fn height(stack: u64) -> u32 {
    (u64::BITS - stack.leading_zeros()).div_ceil(CARD_BITS)
}

/// A policy and the rules of the game, laid out for one deck size.
pub(super) struct Board {
    moves: Box<[Option<Move>; 1 << (3 * CARD_BITS)]>,
    pub(super) goal: Packed,
    /// The least word that is too tall for the middle.
    overfull: u64,
}

impl Board {
    pub(super) fn new(policy: &Policy, space: Space, cards: Card) -> Self {
        let moves = Box::new(std::array::from_fn(|index| {
            let tops =
                View([0, 1, 2].map(|stack| (index as u64 >> (stack * CARD_BITS) & TOP) as Card));
            let in_deck = tops.0.iter().all(|&top| top <= cards);
            in_deck.then(|| policy.move_for(space.sight.view(tops, cards))).flatten()
        }));
        let room = space.middle.map_or(cards, |limit| limit.min(cards));
        Self { moves, goal: Packed::goal(cards), overfull: 1 << (u32::from(room) * CARD_BITS) }
    }

    #[inline]
    pub(super) fn move_in(&self, state: Packed) -> Option<Move> {
        self.moves[state.tops()]
    }

    /// Whether `state` keeps to the limit on the middle stack.
    #[inline]
    pub(super) fn allows(&self, state: Packed) -> bool {
        state.0[Stack::Middle as usize] < self.overfull
    }
}
