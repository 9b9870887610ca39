//! Checks the potential of docs/beating-chiba.md on every state of small decks.

use crate::Stack::{Left, Middle, Right};
use crate::{Card, Policy, Sight, State};

/// Of a state whose middle is empty.
fn potential(state: &State) -> usize {
    let left: Vec<Card> = state.stack(Left).collect();
    let mut row: Vec<Card> = state.stack(Right).collect();
    row.reverse();
    row.extend(&left);
    let inversions: usize =
        (0..row.len()).map(|at| row[..at].iter().filter(|&&card| card > row[at]).count()).sum();
    let buried = left.len() - left.chunk_by(|a, b| a < b).next().map_or(0, <[_]>::len);
    3 * inversions + state.height(Right) + 5 * (1..=buried).map(|j| row.len() - j).sum::<usize>()
}

/// Plays until the middle is next empty, and returns how many moves that took.
fn play_round(policy: &Policy, state: &mut State) -> usize {
    (1..)
        .find(|_| {
            state.play(policy.move_for(Sight::Order.view(state.tops(), state.cards())).unwrap());
            assert!(state.height(Middle) <= 1);
            state.height(Middle) == 0
        })
        .unwrap()
}

#[test]
fn every_round_lowers_the_potential_by_at_least_its_moves() {
    let register = Policy::built_in("register").unwrap();
    for cards in 1..=8 {
        let n = usize::from(cards);
        for start in State::all(cards, Some(1)).into_iter().filter(|start| !start.is_goal()) {
            let mut state = start.clone();
            let moves = play_round(&register, &mut state);
            if start.height(Middle) == 0 {
                assert!(potential(&state) + moves <= potential(&start), "from {start}");
                assert!(potential(&start) <= 4 * n * n - 3 * n, "{start}");
            } else {
                assert!(moves <= n, "from {start}");
            }
        }
    }
}
