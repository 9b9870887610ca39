//! What a census keeps of its verdicts: counts, and a few policies that stand out.

use std::collections::BTreeMap;

use cardinal_core::Tally;
use cardinal_sorters::{Card, Game};
use serde::{Deserialize, Serialize};

use super::pace::Pace;
use crate::certificate::{Certificate, Step};
use crate::words::inner_steps;

/// The verdicts on some policies.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Verdicts {
    /// They sort every deck.
    pub proved: u64,
    /// They fail on some deck.
    pub refuted: u64,
    /// Neither is known.
    pub open: u64,
    /// Those of the open that a written proof covers, though no certificate does.
    #[serde(skip)]
    pub written: u64,
    /// For a sample, how many sorters it was drawn from. Otherwise 0.
    pub population: u128,
    /// The proved policies that have no line in `verdicts.jsonl`.
    pub unlisted: u64,
    /// The refuted, by the smallest deck on which each is known to fail.
    pub by_failing_cards: BTreeMap<Card, u64>,
    /// The proved, by the last of [`Verdicts::STEPS`] that each proof uses.
    pub by_step: BTreeMap<String, u64>,
    /// The proved, by their measured growth.
    pub by_growth: BTreeMap<String, Class>,
    /// The policy whose first known failure comes latest.
    pub latest_failure: Option<Failure>,
    /// The proved policy that was measured fastest on large decks.
    pub fastest: Option<Racer>,
    /// A proof that the checker did not accept.
    pub(super) fault: Option<String>,
}

/// The policies of one growth class.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Class {
    /// How many there are.
    pub policies: u64,
    /// The first of them, in the order of their text.
    pub example: String,
    /// Its mean number of moves, by the size of the deck.
    pub curve: Vec<(Card, u64)>,
}

/// A policy, and a start from which it fails.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Failure {
    /// The size of the deck.
    pub cards: Card,
    /// The policy's text.
    pub policy: String,
    /// The three stacks.
    pub start: String,
    /// How many moves it takes to fail.
    pub moves: u64,
    /// Whether every smaller deck was followed from every start.
    pub least: bool,
}

/// A policy, and its mean number of moves.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Racer {
    /// The mean.
    pub moves: u64,
    /// The policy's text.
    pub policy: String,
}

impl Verdicts {
    /// The kinds of step, from the cheapest. `matching` runs in every proof.
    pub const STEPS: [&str; 10] = [
        "matching",
        "follow",
        "extreme",
        "nesting",
        "card",
        "weights",
        "floor",
        "runs",
        "deepen",
        "second name",
    ];

    pub(super) fn of_proof(count: u64, certificate: &Certificate, pace: &Pace) -> Self {
        let policy = certificate.policy.clone();
        let class = Class { policies: count, example: policy.clone(), curve: pace.curve.clone() };
        Self {
            by_growth: [(pace.growth.name().into(), class)].into(),
            fastest: pace.screening_mean().map(|moves| Racer { moves, policy }),
            ..Self::of_steps(count, &certificate.steps)
        }
    }

    pub(super) fn of_steps(count: u64, steps: &[Step]) -> Self {
        let by_step = [(Self::STEPS[dearest(steps, false)].into(), count)].into();
        Self { proved: count, by_step, ..Self::default() }
    }

    pub(super) fn of_failure(count: u64, policy: String, game: &Game, least: bool) -> Self {
        let cards = game.start.cards();
        Self {
            refuted: count,
            by_failing_cards: [(cards, count)].into(),
            latest_failure: Some(Failure {
                cards,
                policy,
                start: game.start.to_string(),
                moves: game.moves,
                least,
            }),
            ..Self::default()
        }
    }
}

/// The place in [`Verdicts::STEPS`] of the last kind among `steps`.
fn dearest(steps: &[Step], has_name: bool) -> usize {
    let of_step = |step: &Step| {
        let names_a_card = matches!(step, Step::Follow(_) | Step::Extreme { .. });
        let kind = match step {
            _ if names_a_card && has_name => "second name",
            Step::Follow(_) => "follow",
            Step::Extreme { .. } => "extreme",
            Step::Nesting(_) => "nesting",
            Step::Card { .. } => "card",
            Step::Weights(_) => "weights",
            Step::Floor { .. } => "floor",
            Step::Runs { .. } | Step::Turns { .. } => "runs",
            Step::Deepen { .. } => "deepen",
        };
        let own = Verdicts::STEPS.iter().position(|&known| known == kind).unwrap_or(0);
        inner_steps(step)
            .into_iter()
            .map(|steps| dearest(steps, has_name || names_a_card))
            .fold(own, usize::max)
    };
    steps.iter().map(of_step).max().unwrap_or(0)
}

impl Tally for Verdicts {
    fn merge(&mut self, other: &Self) {
        self.proved += other.proved;
        self.refuted += other.refuted;
        self.open += other.open;
        self.unlisted += other.unlisted;
        self.population = self.population.max(other.population);
        add_counts(&mut self.by_failing_cards, &other.by_failing_cards);
        add_counts(&mut self.by_step, &other.by_step);
        for (name, class) in &other.by_growth {
            let kept = self
                .by_growth
                .entry(name.clone())
                .or_insert_with(|| Class { policies: 0, ..class.clone() });
            let policies = kept.policies + class.policies;
            if class.example < kept.example {
                kept.clone_from(class);
            }
            kept.policies = policies;
        }
        self.latest_failure = self.latest_failure.take().max(other.latest_failure.clone());
        self.fastest = self.fastest.take().into_iter().chain(other.fastest.clone()).min();
        self.fault = self.fault.take().max(other.fault.clone());
    }
}

fn add_counts<K: Clone + Ord>(counts: &mut BTreeMap<K, u64>, more: &BTreeMap<K, u64>) {
    more.iter().for_each(|(key, count)| *counts.entry(key.clone()).or_default() += count);
}
