//! A proof in the game's own terms.

use std::collections::BTreeMap;

use cardinal_core::Stop;
use cardinal_sorters::{Card, Move};
use serde::{Deserialize, Serialize};

use crate::certificate::{Certificate, End, Role, Step};
use crate::checker::{self, Rejection};

/// A role with more views than this is not spelled out.
const MOST_VIEWS_LISTED: usize = 6;
/// Pictures number the largest card so.
const LARGEST_CARD: u8 = 99;

/// What the checker did to accept a certificate.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Outline {
    /// The claim is about decks of this many cards or more.
    pub from_cards: Card,
    /// The steps are about decks of this many cards or more. Smaller ones were played from every start.
    pub large_from: Card,
    /// The claim is only about those policies of its family that sort three to five cards.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub given_small_decks: bool,
    /// How many cases there are before any step.
    pub cases: usize,
    /// The steps, each before its inner ones.
    pub steps: Vec<Said>,
}

/// One step in words.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Said {
    /// Such as `2`, or `2.1` for the first step inside that one.
    pub number: String,
    /// What it does.
    pub words: String,
    /// How many cases it leaves. An inner step counts its own, finer cases.
    pub cases_left: usize,
}

impl Certificate {
    /// Has the checker read it, and tells what that did.
    pub fn verify(&self, stop: &Stop) -> Result<Outline, Rejection> {
        let mut counts = checker::check(self, stop, &mut |_, _, _| {})?.into_iter();
        let cases = counts.next().unwrap_or(0);
        let mut steps = vec![];
        say_each(&self.steps, "", &mut counts, &mut steps);
        let Self { from_cards, large_from, given_small_decks, .. } = *self;
        Ok(Outline { from_cards, large_from, given_small_decks, cases, steps })
    }
}

/// The checker counts a step after its inner ones.
fn say_each(
    steps: &[Step],
    prefix: &str,
    counts: &mut impl Iterator<Item = usize>,
    said: &mut Vec<Said>,
) {
    for (number, step) in (1..).zip(steps) {
        let number = format!("{prefix}{number}");
        let at = said.len();
        said.push(Said { number: number.clone(), words: words(step), cases_left: 0 });
        let branches = inner_steps(step);
        for (steps, letter) in branches.iter().zip(["a", "b"]) {
            let branch = if branches.len() > 1 { letter } else { "" };
            say_each(steps, &format!("{number}{branch}."), counts, said);
        }
        said[at].cases_left = counts.next().unwrap_or(0);
    }
}

pub(crate) fn inner_steps(step: &Step) -> Vec<&[Step]> {
    match step {
        Step::Weights(_) | Step::Nesting(_) => vec![],
        Step::Floor { emptied, floored, .. } => vec![emptied, floored],
        Step::Follow(steps)
        | Step::Extreme { steps, .. }
        | Step::Card { steps, .. }
        | Step::Deepen { steps, .. }
        | Step::Runs { steps, .. }
        | Step::Turns { steps, .. } => vec![steps],
    }
}

fn words(step: &Step) -> String {
    match step {
        Step::Weights(weights) => format!(
            "Weigh each card by what it lies on ({} weights). No move raises the total, so a loop has none that lowers it.",
            weights.len()
        ),
        Step::Nesting(side) => format!(
            "Cards leave the {} stack in the reverse of the order in which they came.",
            side.stack()
        ),
        Step::Follow(_) => {
            "Follow any one card that comes into sight: it must come back to where it was.".into()
        }
        Step::Extreme { end, role, .. } => {
            let end = if *end == End::Largest { "largest" } else { "smallest" };
            format!("Follow the {end} card that ever {}.", role_words(role))
        }
        Step::Card { card: LARGEST_CARD, .. } => "Follow the largest card of the deck.".into(),
        Step::Card { card, .. } if card + 1 == LARGEST_CARD => {
            "Follow the second largest card of the deck.".into()
        }
        Step::Card { card, .. } => format!("Follow card {card}."),
        Step::Floor { stack, .. } => format!(
            "Either the loop empties the {} stack (a), or it uncovers a card there that it never moves (b).",
            stack.stack()
        ),
        Step::Deepen { stack, .. } => {
            format!("Look one card deeper into the {} stack.", stack.stack())
        }
        Step::Runs { stack, .. } => {
            format!("Note whether the {} stack rises or falls all the way down.", stack.stack())
        }
        Step::Turns { stack, .. } => format!(
            "Note whether the {} stack rises or falls at its top, and whether it ever turns.",
            stack.stack()
        ),
    }
}

/// The end of a sentence that begins "the largest card that ever".
fn role_words(role: &Role) -> String {
    let moves: Vec<String> =
        Move::ALL.iter().map(Move::to_string).filter(|step| role.contains_key(step)).collect();
    if moves.len() == role.len() {
        return match moves.len() == Move::ALL.len() {
            true => "moves".into(),
            false => format!("moves from {}", moves.join(", or from ")),
        };
    }
    let is_by_view = role.keys().all(|key| !key.contains('/'));
    if !is_by_view || role.len() > MOST_VIEWS_LISTED {
        let kinds = if is_by_view { "views" } else { "cases" };
        return format!("lies in a place that is listed for one of {} {kinds}", role.len());
    }
    let mut views: BTreeMap<&str, Vec<String>> = BTreeMap::new();
    for (view, places) in role {
        places.iter().for_each(|place| views.entry(place).or_default().push(format!("“{view}”")));
    }
    let clause = |(place, views): (&&str, &Vec<String>)| {
        let top = place_in_words(place);
        format!("{top} in the view {}", views.join(" or "))
    };
    format!("is {}", views.iter().map(clause).collect::<Vec<_>>().join(", or "))
}

/// For a place as a certificate spells it, such as `L1`.
pub(crate) fn place_in_words(place: &str) -> String {
    let Some((letter, depth)) = place.split_at_checked(1) else { return place.into() };
    let stack = ["left", "middle", "right"]["LMR".find(letter).unwrap_or(0)];
    match depth {
        "1" => format!("the {stack} top"),
        _ => format!("card {depth} from the {stack} top"),
    }
}
