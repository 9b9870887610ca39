//! Tells whether a family can loop on one small deck, if it may choose anew at every turn.

use cardinal_sorters::search::{Menu, Offer};
use cardinal_sorters::{Card, State};
use rustc_hash::FxHashMap;

use crate::finder::{Edge, Pruner};

/// Every move that a [`Menu`] has in every state of a deck, as a graph.
pub(super) struct Moves {
    edges: Vec<Edge>,
    /// Whether a loop with this edge counts.
    counts: Vec<bool>,
    /// For each move of the menu, its edges.
    of_item: Vec<Vec<u32>>,
    states: usize,
}

impl Moves {
    /// A loop counts only if it moves some card for which `counts` holds.
    pub fn new(menu: &Menu, cards: Card, counts: impl Fn(Card) -> bool) -> Self {
        let space = menu.space();
        let states = State::all(cards, space.middle);
        let numbers: FxHashMap<&State, u32> = states.iter().zip(0..).collect();
        let of_item = vec![vec![]; menu.items().len()];
        let mut moves = Self { edges: vec![], counts: vec![], of_item, states: states.len() };
        for (state, source) in states.iter().zip(0..).filter(|(state, _)| !state.is_goal()) {
            let view = space.sight.view(state.tops(), cards);
            for (item, &(_, step)) in menu.items().iter().enumerate().filter(|it| it.1.0 == view) {
                let mut after = state.clone();
                if let (Some(card), Some(&target)) = (after.play(step), numbers.get(&after)) {
                    moves.of_item[item].push(moves.edges.len() as u32);
                    moves.edges.push(Edge { source, target, pop: 0, push: 0 });
                    moves.counts.push(counts(card));
                }
            }
        }
        moves
    }

    pub fn can_loop(&self, family: Offer, pruner: &mut Pruner) -> bool {
        let offered: Vec<_> =
            family.items().flat_map(|item| &self.of_item[item]).copied().collect();
        pruner.make_room(self.states);
        let mut on_loops = pruner.strong_components(&self.edges, &offered).into_iter().flatten();
        on_loops.any(|edge| self.counts[edge as usize])
    }
}
