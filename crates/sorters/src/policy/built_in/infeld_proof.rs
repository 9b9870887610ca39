//! Checks each inequality of docs/infeld.md on every state of small decks.

use crate::Stack::{Left, Middle};
use crate::{Card, Move, Policy, Stack, State};

/// The most cards in a chain, or 0 if all the cards lie on one stack.
fn longest_chain(state: &State) -> usize {
    let run = |stack: Stack, goes_on: fn(&Card, &Card) -> bool| {
        let below = state.stack(stack).skip(1);
        1 + state.stack(stack).zip(below).take_while(|(card, next)| goes_on(card, next)).count()
    };
    let top = |stack: Stack| state.stack(stack).next();
    let pairs = Move::ALL.into_iter().map(|step| (step.from, step.to));
    let in_order = pairs.filter(|&(lower, upper)| top(lower).is_some() && top(lower) < top(upper));
    in_order.map(|(lower, upper)| run(lower, Card::gt) + run(upper, Card::lt)).max().unwrap_or(0)
}

/// Makes one move, and says whether it was a restart.
fn advance(infeld: &Policy, state: &mut State) -> bool {
    let is_exception = state.tops().0 == [2, 1, 0];
    state.play(infeld.move_for(state.tops()).unwrap());
    is_exception && state.height(Middle) > 0
}

/// Whether card 1 is the bottom card of a stack, or lies on the left.
fn is_settled(state: &State) -> bool {
    state.stack(Left).any(|card| card == 1)
        || Stack::ALL.into_iter().any(|stack| state.stack(stack).last() == Some(1))
}

#[test]
fn every_round_lengthens_the_chain_in_time_and_no_game_restarts_twice() {
    let infeld = Policy::built_in("infeld").unwrap();
    for cards in 2..=7 {
        let n = usize::from(cards);
        for start in State::all(cards, None).into_iter().filter(|start| !start.is_goal()) {
            let mut state = start.clone();
            let restarts = advance(&infeld, &mut state);
            assert!(!(is_settled(&start) && restarts), "from {start}");
            assert!(is_settled(&state) || !(is_settled(&start) || restarts), "from {start}");

            let chain = longest_chain(&start);
            let most_moves = match chain {
                0 => 1,
                _ if chain == n => 12 * n - 18,
                _ => 6 * (chain - 1),
            };
            let mut state = start.clone();
            let round_ends = (0..most_moves).any(|_| {
                let restarts = advance(&infeld, &mut state);
                assert!(!(restarts && chain == n), "from {start}");
                restarts || state.is_goal() || longest_chain(&state) > chain
            });
            assert!(round_ends, "from {start}");
        }
    }
}
