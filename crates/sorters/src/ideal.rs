//! The player who sees every card and remembers everything, and so takes a shortest way to the goal.
//!
//! Every move can be undone, so a breadth-first search from the goal gives the distance of each start.

use cardinal_core::layered::{Graph, SortedSearch};
use cardinal_core::{Error, Session};

use crate::{Card, Move, Stack, State};

const CARD_BITS: u32 = 4;
const CARD_MASK: u64 = (1 << CARD_BITS) - 1;
/// A state's highest two digits are the heights of the left and the middle stack.
const HEIGHTS_AT: u32 = u64::BITS - 2 * CARD_BITS;

/// The shortest games of one deck.
#[derive(Clone, Copy, Debug)]
pub struct Ideal {
    cards: Card,
    room: Card,
}

impl Ideal {
    /// The largest deck whose states fit one machine word.
    pub const MAX_CARDS: Card = 14;

    /// With at most `middle` cards in the middle. Nothing for a deck past [`Ideal::MAX_CARDS`].
    pub fn new(cards: Card, middle: Option<Card>) -> Option<Self> {
        (cards <= Self::MAX_CARDS).then_some(Self { cards, room: middle.unwrap_or(cards) })
    }

    /// How many starts the deck has.
    pub fn starts(self) -> u64 {
        State::count(self.cards, Some(self.room))
    }

    /// How many starts need 0 moves, 1 move and so on. With no room in the middle, most need more
    /// than any number, and are left out.
    pub fn at_distance(self, session: &Session) -> Result<Vec<u64>, Error> {
        let (census, _) = SortedSearch::default().run(&Shortest(self), session, |_| {})?;
        Ok(census.at_distance)
    }
}

struct Shortest(Ideal);

/// Each stack as hexadecimal digits, with the top card lowest, and its height.
#[derive(Clone, Copy)]
struct Stacks {
    cards: [u64; 3],
    heights: [u32; 3],
}

impl Stacks {
    fn packed(self) -> u64 {
        let (Self { cards: [left, middle, right], .. }, [on_left, in_middle, _]) =
            (self, self.heights);
        let cards = (right << (in_middle * CARD_BITS) | middle) << (on_left * CARD_BITS) | left;
        cards | u64::from(in_middle << CARD_BITS | on_left) << HEIGHTS_AT
    }

    fn unpacked(state: u64, deck: Card) -> Self {
        let on_left = (state >> HEIGHTS_AT & CARD_MASK) as u32;
        let in_middle = (state >> (HEIGHTS_AT + CARD_BITS)) as u32;
        let heights = [on_left, in_middle, u32::from(deck) - on_left - in_middle];
        let mut rest = state;
        let cards = heights.map(|height| {
            let stack = rest & ((1 << (height * CARD_BITS)) - 1);
            rest >>= height * CARD_BITS;
            stack
        });
        Self { cards, heights }
    }

    fn after(mut self, from: usize, to: usize) -> Self {
        self.cards[to] = self.cards[to] << CARD_BITS | self.cards[from] & CARD_MASK;
        self.cards[from] >>= CARD_BITS;
        self.heights[to] += 1;
        self.heights[from] -= 1;
        self
    }
}

impl Graph for Shortest {
    type State = u64;

    fn start(&self) -> u64 {
        let deck = self.0.cards;
        let sorted = (1..=deck).rev().fold(0, |stack, card| stack << CARD_BITS | u64::from(card));
        Stacks { cards: [sorted, 0, 0], heights: [deck.into(), 0, 0] }.packed()
    }

    fn costs(&self) -> &[u8] {
        &[1; Move::ALL.len()]
    }

    fn neighbours(&self, &state: &u64, _: u8, mut visit: impl FnMut(usize, u64)) {
        let stacks = Stacks::unpacked(state, self.0.cards);
        let is_full = stacks.heights[Stack::Middle as usize] >= self.0.room.into();
        for (number, Move { from, to }) in Move::ALL.into_iter().enumerate() {
            if stacks.heights[from as usize] > 0 && !(is_full && to == Stack::Middle) {
                visit(number, stacks.after(from as usize, to as usize).packed());
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use cardinal_core::{Runner, Settings};

    use super::*;

    fn by_plain_search(cards: Card, room: usize) -> Vec<u64> {
        let mut layer = vec![State::goal(cards)];
        let mut seen: HashSet<State> = layer.iter().cloned().collect();
        let mut counts = vec![];
        while !layer.is_empty() {
            counts.push(layer.len() as u64);
            let after = |state: &State| {
                Move::ALL.map(|step| {
                    let mut next = state.clone();
                    next.play(step).map(|_| next)
                })
            };
            let next = layer.iter().flat_map(after).flatten();
            let allowed = next.filter(|state| state.height(Stack::Middle) <= room);
            layer = allowed.filter(|state| seen.insert(state.clone())).collect();
        }
        counts
    }

    #[test]
    fn the_shortest_games_are_those_of_a_plain_search() {
        let runner = Runner::new(Settings::default());
        for (cards, middle) in [(1, None), (3, None), (6, None), (5, Some(1)), (14, Some(0))] {
            let ideal = Ideal::new(cards, middle).unwrap();
            let counts = runner.run_unsaved(0, |session| ideal.at_distance(session)).unwrap();
            assert_eq!(counts, by_plain_search(cards, middle.unwrap_or(cards).into()));
        }
    }
}
