//! The decks that are too small for pictures are played on real stacks, with every move on offer.

use cardinal_sorters::{Card, Family, Sight, State};
use petgraph::algo::toposort;
use petgraph::graph::{DiGraph, NodeIndex};
use rustc_hash::FxHashMap;

/// A start that has no rule, may overfill the middle, or lies on a cycle of offered moves.
pub(crate) fn failing_start(family: &Family, sight: Sight, cards: Card) -> Option<State> {
    let states = State::all(cards, family.first().middle);
    let mut graph = DiGraph::<(), ()>::new();
    let nodes: FxHashMap<&State, NodeIndex> =
        states.iter().map(|state| (state, graph.add_node(()))).collect();
    for state in states.iter().filter(|state| !state.is_goal()) {
        let view = sight.view(state.tops(), cards);
        if family.moves_for(view).next().is_none() {
            return Some(state.clone());
        }
        for step in family.moves_for(view) {
            let mut after = state.clone();
            // A state with too many cards in the middle is no node.
            match after.play(step).and(nodes.get(&after)) {
                Some(&next) => _ = graph.add_edge(nodes[state], next, ()),
                None => return Some(state.clone()),
            }
        }
    }
    toposort(&graph, None).err().map(|cycle| states[cycle.node_id().index()].clone())
}
