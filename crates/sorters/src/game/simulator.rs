//! The plain simulator: plays a policy on real stacks, and remembers the states of a long game.
//!
//! It shares no logic with the searches or the fast checker, so it is what they are held to.

use rustc_hash::FxHashSet;

use super::{Card, Move, Sight, Stack, State, View};

/// A loop goes on for ever, so it is still caught if the first moves are not remembered.
const UNREMEMBERED_MOVES: u64 = 200;

/// How one game ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outcome {
    /// The goal, after this many moves.
    Sorted(u64),
    /// A state came round again.
    Loops,
    /// The policy has no legal move for this view.
    NoRule(View),
    /// A move put too many cards in the middle.
    Overfull,
}

/// Plays a policy, given as a function from views to moves.
pub struct Simulator<P> {
    /// The move for a view.
    pub policy: P,
    /// What the policy sees.
    pub sight: Sight,
    /// The most cards that the middle stack may hold.
    pub middle: Option<Card>,
}

impl<P: Fn(View) -> Option<Move>> Simulator<P> {
    /// Plays one game.
    pub fn play(&self, start: &State) -> Outcome {
        let mut state = start.clone();
        let (mut seen, mut moves) = (FxHashSet::default(), 0);
        while !state.is_goal() {
            moves += 1;
            if moves > UNREMEMBERED_MOVES && !seen.insert(state.clone()) {
                return Outcome::Loops;
            }
            let view = self.sight.view(state.tops(), state.cards());
            if (self.policy)(view).and_then(|step| state.play(step)).is_none() {
                return Outcome::NoRule(view);
            }
            if self.middle.is_some_and(|limit| state.height(Stack::Middle) > limit.into()) {
                return Outcome::Overfull;
            }
        }
        Outcome::Sorted(moves)
    }

    /// The worst and the total number of moves over every start, or the first start that fails.
    pub fn play_all(&self, cards: Card) -> Result<(u64, u64), State> {
        State::all(cards, self.middle).into_iter().try_fold((0, 0), |(worst, total), start| {
            match self.play(&start) {
                Outcome::Sorted(moves) => Ok((moves.max(worst), total + moves)),
                _ => Err(start),
            }
        })
    }
}
