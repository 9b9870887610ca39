//! Checks a stored verdict: a lone certificate, or a line of `verdicts.jsonl`.

use cardinal_core::Stop;
use cardinal_sorters::search::{Menu, Offer};
use cardinal_sorters::{Card, Move, Policy, Sight, Stack, State, View};
use rustc_hash::FxHashSet;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::certificate::Certificate;
use crate::checker::Rejection;
use crate::time::{TimeCertificate, Times};
use crate::words::Outline;

/// The longest failing game that is replayed.
const MOST_MOVES: u64 = 1_000_000_000;
const MOVES_BETWEEN_LOOKS: u64 = 1 << 16;

/// A start from which the policy fails within so many moves.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Refutation {
    pub policy: String,
    pub from_cards: Card,
    pub start: String,
    pub moves: u64,
}

/// What a stored verdict was found to show.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Confirmed {
    /// The policy sorts every deck from some size upward.
    Proof(Outline),
    /// The policy fails on a deck of this size.
    Failure(Card),
    /// The verdict is "open", which claims nothing.
    Nothing,
    /// The policy has these running times.
    #[doc(hidden)]
    Times(Times),
}

/// Checks a certificate, or one line of a `verdicts.jsonl`.
pub fn verify(stored: &Value, stop: &Stop) -> Result<Confirmed, Rejection> {
    let unusable = |error: serde_json::Error| Rejection::Unusable(error.to_string());
    if !stored["policy"].is_string() {
        return Err(Rejection::Unusable("it has no key `policy` with a policy's text".into()));
    }
    match stored.get("verdict").map(Value::as_str) {
        None if stored.get("time").is_some() => {
            let certificate = TimeCertificate::deserialize(stored).map_err(unusable)?;
            certificate.verify(stop).map(Confirmed::Times)
        }
        None | Some(Some("proved")) => {
            Certificate::deserialize(stored).map_err(unusable)?.verify(stop).map(Confirmed::Proof)
        }
        Some(Some("refuted")) => {
            Refutation::deserialize(stored).map_err(unusable)?.verify(stop).map(Confirmed::Failure)
        }
        Some(Some("open")) => Ok(Confirmed::Nothing),
        Some(_) => Err(Rejection::Unusable("its `verdict` is not proved, refuted or open".into())),
    }
}

impl Refutation {
    /// Plays the game on real stacks, and gives the size of its deck if it fails.
    pub fn verify(&self, stop: &Stop) -> Result<Card, Rejection> {
        self.replay(stop, |_, _| {})
    }

    /// The moves of the game, so that it refutes every policy of the menu that makes them all.
    pub fn moves_made(&self, menu: &Menu, stop: &Stop) -> Result<Offer, Rejection> {
        let mut turns = FxHashSet::default();
        self.replay(stop, |view, step| _ = turns.insert((view, step)))?;
        // For want of a rule it shows nothing of the policies that have one.
        if !menu.offer(|view, _| turns.contains(&(view, None))).is_empty() {
            return Err(Rejection::Invalid("its policy lacks a rule that the others have".into()));
        }
        Ok(menu.offer(|view, step| turns.contains(&(view, Some(step)))))
    }

    fn replay(
        &self,
        stop: &Stop,
        mut on_turn: impl FnMut(View, Option<Move>),
    ) -> Result<Card, Rejection> {
        let unusable =
            |what, error| Rejection::Unusable(format!("its {what} cannot be read: {error}"));
        let policy = Policy::read(&self.policy).map_err(|error| unusable("policy", error))?;
        let mut state: State = self.start.parse().map_err(|error| unusable("start", error))?;
        if self.moves > MOST_MOVES {
            return Err(Rejection::Unusable(format!(
                "it has over {MOST_MOVES} moves, which is the limit"
            )));
        }
        let cards = state.cards();
        let is_overfull = |state: &State| {
            policy.middle.is_some_and(|room| state.height(Stack::Middle) > room.into())
        };
        if cards < self.from_cards || is_overfull(&state) {
            return Err(Rejection::Invalid(format!(
                "{state} is not a start of the decks in question"
            )));
        }

        // The state at each power of two is kept. One soon lies on the loop, and is met again.
        let mut landmark = state.clone();
        for moves in 1..=4 * self.moves + 1 {
            if moves % MOVES_BETWEEN_LOOKS == 0 {
                stop.check()?;
            }
            if state.is_goal() {
                break;
            }
            let view = policy.sight.unwrap_or(Sight::Exact).view(state.tops(), cards);
            let step = policy.move_for(view);
            on_turn(view, step);
            let moved = step.and_then(|step| state.play(step));
            if moved.is_none() || is_overfull(&state) || state == landmark {
                return Ok(cards);
            }
            if moves.is_power_of_two() {
                landmark.clone_from(&state);
            }
        }
        Err(Rejection::Invalid(format!("the policy does not fail from {} as stated", self.start)))
    }
}
