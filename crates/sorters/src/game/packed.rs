//! A small deck in three machine words.

use super::{Card, Move, Stack, State, View};

const CARD_BITS: u32 = 4;
const TOP: u64 = (1 << CARD_BITS) - 1;

/// Each stack as hexadecimal digits, with the top card lowest. It holds up to 15 cards.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Packed([u64; 3]);

impl Packed {
    pub(crate) const TOPS: usize = 1 << (3 * CARD_BITS);

    /// The cards that a number from [`Packed::tops`] stands for.
    pub(crate) fn top_cards(tops: usize) -> View {
        View([0, 1, 2].map(|stack| (tops as u64 >> (stack * CARD_BITS) & TOP) as Card))
    }

    /// Whether the middle stack holds at most `room` cards.
    #[inline]
    pub(crate) fn fits(self, room: Card) -> bool {
        self.0[Stack::Middle as usize] >> (u32::from(room) * CARD_BITS) == 0
    }

    pub(crate) fn goal(cards: Card) -> Self {
        Self([(1..=cards).rev().fold(0, |stack, card| stack << CARD_BITS | u64::from(card)), 0, 0])
    }

    pub(crate) fn unpack(self) -> State {
        let [left, middle, right] = self.0.map(|stack| {
            let digits = (0..height(stack)).map(|depth| stack >> (depth * CARD_BITS) & TOP);
            digits.map(|card| card as Card).collect::<Vec<_>>()
        });
        State::from_tops([&left, &middle, &right])
    }

    /// The state after `step`, whose source must have a card.
    #[inline]
    pub(crate) fn after(mut self, step: Move) -> Self {
        let (from, to) = (step.from as usize, step.to as usize);
        self.0[to] = self.0[to] << CARD_BITS | self.0[from] & TOP;
        self.0[from] >>= CARD_BITS;
        self
    }

    #[inline]
    pub(crate) fn has_card_on(self, stack: Stack) -> bool {
        self.0[stack as usize] != 0
    }

    /// Visits each state that adds the cards from `next` to `last`, and fits `room`.
    pub(crate) fn each_completion(
        self,
        next: Card,
        last: Card,
        room: Card,
        visit: &mut impl FnMut(Self),
    ) {
        if next > last {
            return visit(self);
        }
        (self.with_each_place_for(next).filter(|state| state.fits(room)))
            .for_each(|state| state.each_completion(next + 1, last, room, visit));
    }

    /// Each state that has `card` slipped in somewhere.
    fn with_each_place_for(self, card: Card) -> impl Iterator<Item = Self> {
        (0..3).flat_map(move |stack| {
            (0..=height(self.0[stack])).map(move |depth| {
                let (mut state, bits) = (self, depth * CARD_BITS);
                let (below, above) = (self.0[stack] >> bits, self.0[stack] & ((1 << bits) - 1));
                state.0[stack] = (below << CARD_BITS | u64::from(card)) << bits | above;
                state
            })
        })
    }

    /// The top cards as one number, below [`Packed::TOPS`].
    #[inline]
    pub(crate) fn tops(self) -> usize {
        let [left, middle, right] = self.0.map(|stack| (stack & TOP) as usize);
        left | middle << CARD_BITS | right << (2 * CARD_BITS)
    }
}

fn height(stack: u64) -> u32 {
    (u64::BITS - stack.leading_zeros()).div_ceil(CARD_BITS)
}
