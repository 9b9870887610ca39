//! Real stacks of real cards.

use std::fmt;

use super::{Card, Move, Stack, View};

/// Where every card lies.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct State {
    /// Bottom card first, so that a move is a pop and a push.
    stacks: [Vec<Card>; 3],
}

impl State {
    /// From three stacks, each given top first, that hold the cards 1 to n once each.
    pub(crate) fn from_tops(stacks: [&[Card]; 3]) -> Self {
        Self { stacks: stacks.map(|stack| stack.iter().rev().copied().collect()) }
    }

    /// All cards on the left, with 1 on top.
    pub fn goal(cards: Card) -> Self {
        Self { stacks: [(1..=cards).rev().collect(), vec![], vec![]] }
    }

    /// All cards on the left, with the largest on top.
    pub fn reversed(cards: Card) -> Self {
        Self { stacks: [(1..=cards).collect(), vec![], vec![]] }
    }

    /// All (n+2)!/2 states of a deck, less those with more than `middle` cards in the middle.
    #[doc(hidden)]
    pub fn all(cards: Card, middle: Option<Card>) -> Vec<Self> {
        let room = middle.map_or(usize::MAX, usize::from);
        (1..=cards).fold(vec![Self::goal(0)], |states, card| {
            let placed = states.iter().flat_map(|state| state.with_each_place_for(card));
            placed.filter(|state| state.height(Stack::Middle) <= room).collect()
        })
    }

    /// How many states [`State::all`] would give, for a deck of up to 18 cards.
    pub(crate) fn count(cards: Card, middle: Option<Card>) -> u64 {
        let room = middle.unwrap_or(cards).min(cards);
        let cuts: u64 = (0..=room).map(|in_middle| u64::from(cards - in_middle) + 1).sum();
        cuts * (1..=u64::from(cards)).product::<u64>()
    }

    fn with_each_place_for(&self, card: Card) -> impl Iterator<Item = Self> {
        (0..3).flat_map(move |stack| {
            (0..=self.stacks[stack].len()).map(move |place| {
                let mut state = self.clone();
                state.stacks[stack].insert(place, card);
                state
            })
        })
    }

    /// The size of the deck.
    pub fn cards(&self) -> Card {
        self.stacks.iter().map(Vec::len).sum::<usize>() as Card
    }

    /// The cards of one stack, top first.
    pub fn stack(&self, stack: Stack) -> impl Iterator<Item = Card> {
        self.stacks[stack as usize].iter().rev().copied()
    }

    /// How many cards one stack holds.
    pub fn height(&self, stack: Stack) -> usize {
        self.stacks[stack as usize].len()
    }

    /// The real top cards.
    pub fn tops(&self) -> View {
        View(self.stacks.each_ref().map(|stack| stack.last().copied().unwrap_or(0)))
    }

    /// Whether the deck is sorted on the left.
    pub fn is_goal(&self) -> bool {
        self.stack(Stack::Left).eq(1..=self.cards())
    }

    /// Makes a move and returns the card that moved, or nothing if the source is empty.
    pub fn play(&mut self, step: Move) -> Option<Card> {
        let card = self.stacks[step.from as usize].pop()?;
        self.stacks[step.to as usize].push(card);
        Some(card)
    }
}

/// The three stacks, each top first: `3 2 1 / - / -`.
impl fmt::Display for State {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let spell = |stack| match self.height(stack) {
            0 => "-".to_owned(),
            _ => self.stack(stack).map(|card| card.to_string()).collect::<Vec<_>>().join(" "),
        };
        f.pad(&Stack::ALL.map(spell).join(" / "))
    }
}
