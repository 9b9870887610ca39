//! Plays one game of any size, and notices a loop exactly while remembering a single state.
//!
//! That state is replaced after 1, 2, 4, … moves, so it soon lies on the loop and is met again
//! (Brent's method).

use std::ops::ControlFlow::{self, Break, Continue};

use super::reflex::Reflex;
use super::{CheckError, Checker};
use crate::{Card, Move, Rule, Stack, State, View};

/// How many moves pass between looks at the stop flag.
const MOVES_BETWEEN_LOOKS: u64 = 1 << 16;

/// How a game ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Ending {
    /// At the goal.
    Sorted,
    /// In a view for which the policy has no rule.
    NoRule(View),
    /// With a move that puts too many cards in the middle.
    Overfull,
    /// In a state that it was in before.
    Loops {
        /// The number of moves since then.
        length: u64,
    },
}

/// One game, from its start to its end.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub struct Game {
    /// The number of moves. A game that loops ends at the first state that it repeats.
    pub moves: u64,
    /// How it ends.
    pub ending: Ending,
    /// Where it starts.
    pub start: State,
}

/// One move of a game.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Step<'a> {
    /// What the policy saw.
    pub view: View,
    /// The rule that fired.
    pub rule: &'a Rule,
    /// Its move.
    pub step: Move,
    /// The card that moved.
    pub card: Card,
    /// The stacks after the move.
    pub state: State,
}

impl<'a> Checker<'a> {
    /// Plays from `start`, which should keep to the space's limit on the middle stack.
    pub fn play(&self, start: State) -> Result<Game, CheckError> {
        Player::new(self, start.cards()).play(start)
    }

    /// The moves of `game`, replayed on real stacks straight from the rules.
    pub fn steps(&self, game: &Game) -> impl Iterator<Item = Step<'a>> + use<'a> {
        let (policy, sight, mut state) = (self.policy, self.space.sight, game.start.clone());
        (0..game.moves).map_while(move |_| {
            let view = sight.view(state.tops(), state.cards());
            let (rule, step) = policy.rule_for(view).zip(policy.move_for(view))?;
            let card = state.play(step)?;
            Some(Step { view, rule, step, card, state: state.clone() })
        })
    }
}

/// Plays games of one deck size.
pub(super) struct Player<'a> {
    checker: &'a Checker<'a>,
    reflex: Reflex<'a>,
    cards: Card,
    room: usize,
}

impl<'a> Player<'a> {
    pub(super) fn new(checker: &'a Checker<'a>, cards: Card) -> Self {
        let reflex = Reflex::new(checker.policy, checker.space.sight, cards);
        Self { checker, reflex, cards, room: checker.space.middle.unwrap_or(cards).into() }
    }

    pub(super) fn play(&mut self, start: State) -> Result<Game, CheckError> {
        let (mut state, mut moves) = (start.clone(), 0);
        loop {
            let (landmark, since) = (state.clone(), moves);
            let landmark_tops = landmark.tops();
            while moves <= 2 * since {
                if moves % MOVES_BETWEEN_LOOKS == 0 {
                    self.checker.stop.check()?;
                }
                if let Break(ending) = self.advance(&mut state) {
                    return Ok(Game {
                        moves: moves + u64::from(ending == Ending::Overfull),
                        ending,
                        start,
                    });
                }
                if moves == self.checker.max_moves {
                    return Err(CheckError::Undecided { cards: self.cards, moves });
                }
                moves += 1;
                if state.tops() == landmark_tops && state == landmark {
                    return self.first_repeat(start, moves - since);
                }
            }
        }
    }

    /// The end of a failed game, as a game of its own: the loop alone, or the last state alone.
    pub(super) fn shorten(&mut self, game: Game) -> Result<Game, CheckError> {
        let moves = match game.ending {
            Ending::Loops { length } => length,
            Ending::Overfull => 1,
            Ending::NoRule(_) | Ending::Sorted => 0,
        };
        Ok(Game { moves, start: self.skip(game.start, game.moves - moves)?, ..game })
    }

    /// Makes the next move, unless the game is over.
    #[inline]
    fn advance(&mut self, state: &mut State) -> ControlFlow<Ending> {
        if state.height(Stack::Left) == self.cards.into() && state.is_goal() {
            return Break(Ending::Sorted);
        }
        let Some(step) = self.reflex.move_for(state.tops()) else {
            return Break(Ending::NoRule(self.checker.space.sight.view(state.tops(), self.cards)));
        };
        state.play(step);
        if state.height(Stack::Middle) > self.room { Break(Ending::Overfull) } else { Continue(()) }
    }

    /// The state after `moves` moves that are known to be possible.
    fn skip(&mut self, mut state: State, moves: u64) -> Result<State, CheckError> {
        for _ in 0..moves {
            self.checker.stop.check()?;
            let _ = self.advance(&mut state);
        }
        Ok(state)
    }

    /// Two games a loop's length apart first meet where the loop begins.
    fn first_repeat(&mut self, start: State, length: u64) -> Result<Game, CheckError> {
        let (mut behind, mut ahead) = (start.clone(), self.skip(start.clone(), length)?);
        let mut moves = length;
        while behind != ahead {
            (behind, ahead) = (self.skip(behind, 1)?, self.skip(ahead, 1)?);
            moves += 1;
        }
        Ok(Game { moves, ending: Ending::Loops { length }, start })
    }
}
