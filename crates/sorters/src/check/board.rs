//! A policy as an array over the top cards of a packed deck.

use crate::game::Packed;
use crate::{Card, Move, Policy, Space};

/// A policy and the rules of the game, laid out for one deck size.
pub(super) struct Board {
    moves: Box<[Option<Move>; Packed::TOPS]>,
    pub(super) goal: Packed,
    /// The most cards in the middle.
    pub(super) room: Card,
}

impl Board {
    pub(super) fn new(policy: &Policy, space: Space, cards: Card) -> Self {
        let moves = Box::new(std::array::from_fn(|index| {
            let tops = Packed::top_cards(index);
            let in_deck = tops.0.iter().all(|&top| top <= cards);
            in_deck.then(|| policy.move_for(space.sight.view(tops, cards))).flatten()
        }));
        let room = space.middle.map_or(cards, |limit| limit.min(cards));
        Self { moves, goal: Packed::goal(cards), room }
    }

    #[inline]
    pub(super) fn move_in(&self, state: Packed) -> Option<Move> {
        self.moves[state.tops()]
    }

    /// Whether `state` keeps to the limit on the middle stack.
    #[inline]
    pub(super) fn allows(&self, state: Packed) -> bool {
        state.fits(self.room)
    }
}
