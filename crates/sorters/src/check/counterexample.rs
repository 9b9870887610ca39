//! Finds the shortest game that fails, without a table of states.
//!
//! A view with no rule fails in no moves, an overfull middle in one, and a loop in its length. Each
//! loop is measured from its least state alone, so a walk ends as soon as it meets a lesser one.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use rayon::prelude::*;

use super::board::Board;
use super::{CheckError, Checker, Game};
use crate::game::Packed;
use crate::{Card, Outcome};

/// A task places this many cards in every way: at most 240,240 states.
const CARDS_PER_TASK: Card = 5;

impl Checker<'_> {
    /// The shortest failing game of a deck that is known to have one.
    pub(super) fn shortest_failure(&self, cards: Card) -> Result<Game, CheckError> {
        let board = Board::new(self.policy, self.space, cards);
        let placed = cards.saturating_sub(CARDS_PER_TASK);
        let mut tasks = vec![];
        Packed::default().each_completion(1, placed, board.room, &mut |state| tasks.push(state));

        let (fewest, done) = (AtomicU64::new(u64::MAX), AtomicU64::new(0));
        let stage = format!("counterexample for {cards} cards");
        let shortest_in = |&task: &Packed| {
            self.stop.check().ok()?;
            let mut shortest = None;
            task.each_completion(placed + 1, cards, board.room, &mut |start| {
                if let Some(moves) = moves_to_fail(&board, start, fewest.load(Relaxed)) {
                    fewest.fetch_min(moves, Relaxed);
                    shortest = shortest.into_iter().chain([(moves, start)]).min();
                }
            });
            (self.progress)(&stage, done.fetch_add(1, Relaxed) as f64 / tasks.len() as f64);
            shortest
        };
        let shortest = tasks.par_iter().filter_map(shortest_in).min();
        self.stop.check()?;

        let start =
            shortest.expect("a start that never reaches the goal ends in a failure").1.unpack();
        assert!(!matches!(self.replay(&start), Outcome::Sorted(_)), "{start} should fail");
        self.clone().giving_up_after(u64::MAX).play(start)
    }
}

/// The length of the game from `start`, if it is at most `limit` and could be the shortest failure.
fn moves_to_fail(board: &Board, start: Packed, limit: u64) -> Option<u64> {
    let (mut state, mut landmark) = (start, start);
    for moves in 1..=limit.max(1) {
        if state == board.goal {
            break;
        }
        let Some(step) = board.move_in(state) else { return (moves == 1).then_some(0) };
        state = state.after(step);
        if !board.allows(state) {
            return (moves == 1 && limit > 0).then_some(1);
        }
        if state == start {
            return Some(moves);
        }
        // The landmark ends a walk that has entered a loop of greater states (Brent's method).
        if state < start || state == landmark {
            break;
        }
        if moves.is_power_of_two() {
            landmark = state;
        }
    }
    None
}
