//! Tries a conjectured worst case on larger decks, by climbing, before it is printed.
//!
//! Small decks mislead: `shuttle` keeps to n² + 3n − 1 up to nine cards, and passes it at ten.

use cardinal_report::grouped;
use cardinal_sorters::{Card, Checker, Ending, Growth};
use serde::{Deserialize, Serialize};

use super::growth;
use super::subject::Subject;
use crate::words::{counted, listed};

/// The decks that are tried have this many cards more than the last that was seen.
const FURTHER: [Card; 4] = [1, 2, 4, 8];
/// For each of them. All four take about a tenth of a second.
const CLIMBED_MOVES: u64 = 4_000_000;
/// A game is given up after this many times the moves that the formula gives.
const PATIENCE: u64 = 4;

/// The longest game that is known on a deck beyond those of a conjecture.
#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Trial {
    pub cards: Card,
    /// Nothing if a game never reached the goal, or far outlasted the formula.
    pub moves: Option<u64>,
    pub start: Option<String>,
}

/// The trials of the formula that the exact `worst` cases follow, if they follow one.
pub(super) fn climb_past(subject: &Subject, worst: &[(Card, u64)]) -> Vec<Trial> {
    let Some(law) = Growth::of_exact(worst) else { return vec![] };
    let trial = |further| {
        let cards = law.seen().end() + further;
        let foretold = law.foretell(worst, cards).filter(|&moves| moves < CLIMBED_MOVES)?;
        let checker = Checker::new(&subject.policy, subject.space);
        let game = checker.giving_up_after(PATIENCE * foretold).climb(cards, 0, CLIMBED_MOVES).ok();
        let sorted = game.as_ref().filter(|game| game.ending == Ending::Sorted);
        let moves = sorted.map(|game| game.moves);
        Some(Trial { cards, moves, start: game.map(|game| game.start.to_string()) })
    };
    FURTHER.into_iter().filter_map(trial).collect()
}

/// The law of some worst cases, in the light of its trials.
pub(super) struct Tried {
    pub law: Option<Growth>,
    /// What the trials showed.
    pub remark: Option<String>,
}

impl Tried {
    /// A formula that a trial beats gives way to a mere fit.
    pub fn new(worst: &[(Card, u64)], trials: &[Trial]) -> Self {
        let law = Growth::of_exact(worst);
        let foretold = |cards| law.as_ref()?.foretell(worst, cards);
        let mut tried: Vec<(&Trial, u64)> =
            trials.iter().filter_map(|trial| Some((trial, foretold(trial.cards)?))).collect();
        tried.sort_by_key(|(trial, _)| trial.cards);
        let beats = |(trial, most): &&(&Trial, u64)| trial.moves.is_none_or(|moves| moves > *most);
        if let Some((trial, most)) = tried.iter().find(beats) {
            let rough: Vec<_> = worst.iter().map(|&(cards, moves)| (cards, moves as f64)).collect();
            let remark = format!(
                "A formula fits these worst cases, and is false. It gives {} for {}, but {}.",
                counted(most, "move"),
                counted(trial.cards, "card"),
                trial.in_words()
            );
            return Self { law: Growth::of_estimates(&rough), remark: Some(remark) };
        }
        let mut sizes: Vec<String> = tried.iter().map(|(trial, _)| grouped(trial.cards)).collect();
        sizes.dedup();
        let remark = format!("Climbing on {} cards found no game that beats it.", listed(&sizes));
        Self { law, remark: (!sizes.is_empty()).then_some(remark) }
    }

    /// How `quantity` grows.
    pub fn paragraph(&self, quantity: &str) -> Option<String> {
        let law = self.law.as_ref().map(|law| growth::sentence(quantity, law));
        let sentences: Vec<String> = law.into_iter().chain(self.remark.clone()).collect();
        (!sentences.is_empty()).then(|| sentences.join(" "))
    }
}

impl Trial {
    fn in_words(&self) -> String {
        match (&self.start, self.moves) {
            (Some(start), Some(moves)) => format!("{start} takes {}", grouped(moves)),
            (Some(start), None) => format!("the policy fails from {start}"),
            (None, _) => "a climb met a far longer game".into(),
        }
    }
}
