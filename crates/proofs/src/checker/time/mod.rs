//! Checks a certificate of running times, with no search and no floating point.
//! docs/running-times.md gives the arguments.

mod affine;
mod counts;
pub(crate) mod exact;
mod stacks;

use std::collections::BTreeMap;

use cardinal_core::Stop;
use cardinal_sorters::{Card, Policy, Polynomial, Simulator};
use serde::{Deserialize, Serialize};

pub(crate) use self::counts::Counts;
pub(crate) use self::stacks::WIDEST_STEP;
use super::graph::Scene;
use super::picture::{DEEPEST_WINDOW, Lens};
use super::{Rejection, first_lens, first_scenes, within};
use crate::certificate::limits::{LEAST_LARGE, SCENES, WORK};
use crate::time::certificate::{Claims, Detail, Exact, FORMAT, TimeCertificate, Upper, limits};

/// What a certificate of running times was found to show.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Times {
    /// Every game of `from_cards` or more reaches the goal in O(n^k) moves, for this k.
    pub upper_degree: Option<u32>,
    /// Some family of starts takes Ω(n^k) moves.
    pub lower_degree: Option<u32>,
    /// The smallest deck of the upper bound.
    pub from_cards: Option<Card>,
    /// How many cases there are, and then how many are not yet bounded after each degree from 0.
    pub cases_left: Vec<usize>,
    /// For each view and its move, such as `1 2 -: left to right`, a k such that a game makes it O(n^k) times.
    #[serde(default)]
    pub degree_by_view: BTreeMap<String, u32>,
    /// The exact running times.
    pub formulas: Vec<Formula>,
}

/// The exact number of moves from one family of starts.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Formula {
    /// Such as `- / n..1 / -`.
    pub start: String,
    /// It holds for every deck of this many cards or more.
    pub from_cards: Card,
    /// A polynomial for each remainder of n.
    pub coefficients: Vec<Polynomial>,
}

impl Formula {
    /// The power of n that it reaches for every remainder.
    pub fn degree(&self) -> u32 {
        self.coefficients.iter().map(Polynomial::degree).min().unwrap_or(0) as u32
    }
}

impl From<&Exact> for Formula {
    fn from(Exact { start, from_cards, coefficients, .. }: &Exact) -> Self {
        Self { start: start.clone(), from_cards: *from_cards, coefficients: coefficients.clone() }
    }
}

impl TimeCertificate {
    /// Accepts it only if it claims something, and every claim holds.
    pub fn verify(&self, stop: &Stop) -> Result<Times, Rejection> {
        let Claims { upper, exact } = &self.time;
        within(self.format as usize, FORMAT as usize, "as the number of its format")?;
        within(exact.len(), limits::FORMULAS, "formulas")?;
        let policy = Policy::read(&self.policy)
            .map_err(|error| Rejection::Unusable(format!("its policy cannot be read: {error}")))?;
        if upper.is_none() && exact.is_empty() {
            return Err(Rejection::Invalid("it claims nothing".into()));
        }
        exact.iter().try_for_each(|exact| exact::check(&policy, exact, stop))?;
        let counted = upper.as_ref().map(|upper| check_upper(&policy, upper, stop)).transpose()?;
        let formulas: Vec<Formula> = exact.iter().map(Formula::from).collect();
        Ok(Times {
            lower_degree: formulas.iter().map(Formula::degree).max(),
            formulas,
            ..counted.unwrap_or_default()
        })
    }
}

/// Accepts only if every game of `from_cards` or more reaches the goal in O(n^degree) moves.
fn check_upper(policy: &Policy, upper: &Upper, stop: &Stop) -> Result<Times, Rejection> {
    within(upper.degree as usize, limits::DEGREE, "as its degree")?;
    if upper.potentials.len() != upper.degree as usize + 1 {
        return Err(Rejection::Invalid(
            "it does not have one list of potentials for each degree up to its own".into(),
        ));
    }
    check_small_decks(policy, upper.from_cards)?;
    let mut counts = first_counts(policy, upper.from_cards, upper.detail)?;
    let (mut scenes_left, mut work) = (vec![counts.scenes()], 0);
    let mut degree_by_view = BTreeMap::from_iter(counts.plays().map(|(play, _)| (play, 0)));
    for (degree, potentials) in (0..).zip(&upper.potentials) {
        if degree > 0 {
            counts.raise_degree()?;
        }
        for potential in potentials {
            stop.check()?;
            work += counts.size();
            within(work, WORK, "scenes in all its steps")?;
            counts.weigh(potential)?;
        }
        scenes_left.push(counts.scenes_left());
        let unbounded = counts.plays().filter(|(_, is_bounded)| !is_bounded);
        degree_by_view.extend(unbounded.map(|(play, _)| (play, degree + 1)));
    }
    match counts.scenes_left() {
        0 => Ok(Times {
            upper_degree: Some(upper.degree),
            from_cards: Some(upper.from_cards),
            cases_left: scenes_left,
            degree_by_view,
            ..Times::default()
        }),
        left => Err(Rejection::Invalid(format!("its potentials leave {left} cases unbounded"))),
    }
}

/// The decks that are too small for pictures are played from every start.
pub(crate) fn check_small_decks(policy: &Policy, from_cards: Card) -> Result<(), Rejection> {
    if from_cards == 0 {
        return Err(Rejection::Unusable("`from_cards` is at least 1".into()));
    }
    let (sight, middle) = (first_lens(policy)?.sight, policy.middle);
    let simulator = Simulator { policy: |view| policy.move_for(view), sight, middle };
    match (from_cards..LEAST_LARGE.into()).find_map(|cards| simulator.play_all(cards).err()) {
        Some(start) => Err(Rejection::Invalid(format!("the policy fails from {start}"))),
        None => Ok(()),
    }
}

/// The scenes of every large deck of the claim, at degree 0.
pub(crate) fn first_counts(
    policy: &Policy,
    from_cards: Card,
    detail: Detail,
) -> Result<Counts, Rejection> {
    let runs = [detail.runs || detail.turns; 3];
    let mut lens = Lens { runs, turns: [detail.turns; 3], ..first_lens(policy)? };
    let play = |view| Vec::from_iter(policy.move_for(view));
    let mut scenes = first_scenes(&lens, play, policy.middle, from_cards.max(LEAST_LARGE.into()))?;
    for (stack, window) in detail.windows.into_iter().enumerate() {
        within(window, DEEPEST_WINDOW, "cards in a window")?;
        while lens.windows[stack] < window {
            let deeper = |&scene: &Scene| {
                let pictures = lens.deeper(scene.picture, stack).into_iter();
                pictures.map(move |picture| Scene { picture, ..scene })
            };
            scenes = scenes.iter().flat_map(deeper).take(SCENES + 1).collect();
            within(scenes.len(), SCENES, "scenes in one graph")?;
            lens.windows[stack] += 1;
        }
    }
    Ok(Counts::new(lens, scenes))
}
