//! A start as one row, and the small changes by which a climb explores the starts.

use rand::Rng;

use crate::Card;

/// Stands between two stacks.
const DIVIDER: Card = 0;
/// The most cards in a pattern that is repeated.
const LONGEST_PATTERN: usize = 4;

/// The three stacks side by side, each top first, with a divider between them. So one kind of change
/// both reorders a stack and carries cards to another.
#[derive(Clone)]
pub(super) struct Row(Vec<Card>);

impl Row {
    pub fn new(stacks: [Vec<Card>; 3]) -> Self {
        Self(stacks.join(&DIVIDER))
    }

    pub fn stacks(&self) -> [&[Card]; 3] {
        let mut stacks = self.0.split(|&card| card == DIVIDER);
        std::array::from_fn(|_| stacks.next().unwrap_or_default())
    }

    /// A neighbour: the row after one change at random.
    pub fn changed(&self, random: &mut impl Rng) -> Self {
        let mut row = self.0.clone();
        let [one, other] = [(); 2].map(|()| random.random_range(0..row.len()));
        let span = one.min(other)..=one.max(other);
        match random.random_range(0..6) {
            0 => row.swap(one, other),
            1 => row[span].reverse(),
            2 => {
                let cut = random.random_range(0..=one.abs_diff(other));
                row[span].rotate_left(cut);
            }
            kind => {
                if kind != 3 {
                    let rank = random.random_range(1..=row.len() - 2);
                    rerank(&mut row, one, rank as Card);
                }
                if kind != 4 {
                    let card = row.remove(one);
                    row.insert(other, card);
                }
            }
        }
        Self(row)
    }

    /// A start of more `cards`, in which a few neighbours, chosen at random, are repeated.
    ///
    /// Long games mostly come from regular starts, such as `5 7 4 8 3 9`. Each copy of a card ranks
    /// just above the copy before it, or each just below, which carries such a pattern on.
    pub fn stretched(&self, cards: Card, random: &mut impl Rng) -> Self {
        let mut end = random.random_range(0..self.0.len());
        while self.0[end] == DIVIDER {
            end = random.random_range(0..self.0.len());
        }
        let neighbours = self.0[..=end].iter().rev().take_while(|&&card| card != DIVIDER);
        let mut pattern: Vec<(Card, i32)> = (neighbours
            .take(random.random_range(1..=LONGEST_PATTERN)))
        .map(|&card| (card, if random.random() { 1 } else { -1 }))
        .collect();
        pattern.reverse();

        let round = |round: i32| pattern.iter().map(move |&(card, slope)| (card, slope * round));
        let copies = (1..).flat_map(round).take(usize::from(cards) + 2 - self.0.len());
        let mut keys: Vec<(Card, i32)> = self.0.iter().map(|&card| (card, 0)).collect();
        let after = end + 1;
        keys.splice(after..after, copies);
        let mut in_order = keys.clone();
        in_order.sort_unstable();
        // The two dividers come first in that order.
        let rank = |key| in_order.partition_point(|other| other < key).saturating_sub(1) as Card;
        Self(keys.iter().map(rank).collect())
    }
}

/// Gives the card at `place` this rank, and keeps the order of the others.
fn rerank(row: &mut [Card], place: usize, rank: Card) {
    let old = row[place];
    if old != DIVIDER {
        for card in row.iter_mut() {
            let without = *card - Card::from(*card > old);
            *card = without + Card::from(without >= rank);
        }
        row[place] = rank;
    }
}
