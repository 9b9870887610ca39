//! Checks a certificate. A reader must trust this folder, the certificate's form, and from the crate
//! `sorters` the policy reader and the rules of the game. docs/proofs.md gives the argument.
//!
//! A deck has finitely many states. So a policy that always has a move, and room for it, can only fail
//! by a loop that avoids the goal. Such a loop, of any large deck, is a closed walk in one finite graph.
//! The steps remove edges that no loop can use, and the proof holds if none is left.
//!
//! In a family, the graph has an edge for each move that is offered. So it holds the loops of every member.

pub(crate) mod graph;
pub(crate) mod picture;
mod small_decks;
mod steps;
#[cfg(test)]
mod tests;
pub(crate) mod time;

use cardinal_core::{Stop, Stopped};
use cardinal_sorters::{Card, Family, Move, Policy, Sight, Stack, View};

use self::graph::{Graph, Scene};
use self::picture::{Below, DECK, Lens, Picture};
pub(crate) use self::small_decks::failing_start;
use self::steps::Reader;
pub(crate) use self::steps::{Moment, Onlooker};
use crate::certificate::{Certificate, FORMAT_WITH_GIVEN_DECKS, GIVEN_DECKS, limits};
use crate::mirror::Mirror;

/// Why a certificate was not accepted.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Rejection {
    /// It does not show what it claims.
    #[error("{0}")]
    Invalid(String),
    /// It is no certificate, or it is past a limit.
    #[error("{0}")]
    Unusable(String),
    /// The check was abandoned on request.
    #[error(transparent)]
    Stopped(#[from] Stopped),
}

/// How the refusal of a certificate that is too large ends.
const PAST_A_LIMIT: &str = ", which is the limit";

impl Rejection {
    /// Whether the certificate is only too large to be checked.
    pub(crate) fn is_for_a_limit(&self) -> bool {
        matches!(self, Self::Unusable(cause) if cause.ends_with(PAST_A_LIMIT))
    }
}

fn within(amount: usize, limit: usize, of_what: &str) -> Result<(), Rejection> {
    let refusal = || Rejection::Unusable(format!("it has over {limit} {of_what}{PAST_A_LIMIT}"));
    if amount <= limit { Ok(()) } else { Err(refusal()) }
}

/// Accepts a certificate only if each policy of its family sorts every deck of `from_cards` or more.
/// Gives the number of scenes at first, and then after each step.
pub(crate) fn check(
    certificate: &Certificate,
    stop: &Stop,
    onlooker: Onlooker,
) -> Result<Vec<usize>, Rejection> {
    let Certificate { from_cards, large_from, mirrored, given_small_decks, .. } = *certificate;
    let newest = FORMAT_WITH_GIVEN_DECKS as usize;
    within(certificate.format as usize, newest, "as the number of its format")?;
    let family = Family::read(&certificate.policy)
        .map_err(|error| Rejection::Unusable(format!("its policy cannot be read: {error}")))?;
    let policy = family.first();
    if from_cards == 0 || large_from < limits::LEAST_LARGE.into() {
        return Err(Rejection::Unusable(
            "`from_cards` is at least 1, and `large_from` at least 5".into(),
        ));
    }
    if mirrored && policy.middle.is_some() {
        return Err(Rejection::Invalid(
            "a policy with a limit on the middle has no mirror image".into(),
        ));
    }

    let lens = first_lens(policy)?;
    if given_small_decks && !matches!(lens.sight, Sight::Low | Sight::High) {
        return Err(Rejection::Invalid("small decks are only given under low and high".into()));
    }
    let is_given = |cards: &Card| given_small_decks && GIVEN_DECKS.contains(cards);
    let play = |view: View| match mirrored {
        true => family.moves_for(view.mirror()).map(Mirror::mirror).collect(),
        false => family.moves_for(view).collect(),
    };
    for cards in (from_cards..large_from).rev().filter(|cards| !is_given(cards)) {
        within(
            cards.into(),
            limits::PLAYED_CARDS,
            "cards in a deck to be played from every start",
        )?;
        if let Some(start) = failing_start(&family, lens.sight, cards) {
            return Err(Rejection::Invalid(format!("the policy fails from {start}")));
        }
    }

    let mut graph = Graph::new(lens, first_scenes(&lens, play, policy.middle, large_from)?, 0);
    if given_small_decks {
        // A loop that moved only known cards would still be one with all but three others taken out.
        graph.require(|scene| scene.picture.top(scene.step.from).is_some_and(|it| !lens.knows(it)));
    }
    let mut reader = Reader { stop, onlooker, left_after: vec![graph.scenes.len()], work: 0 };
    match reader.apply(graph, &certificate.steps, 0)?.left().count() {
        0 => Ok(reader.left_after),
        left => Err(Rejection::Invalid(format!(
            "its steps leave {left} cases in which a loop is not ruled out"
        ))),
    }
}

/// Rules compare the tops with one another and with the cards that they mention, and nothing else.
fn first_lens(policy: &Policy) -> Result<Lens, Rejection> {
    let sight = policy.sight.unwrap_or(Sight::Exact);
    let known = match sight {
        Sight::Order => (0, DECK),
        Sight::Low => (2, DECK),
        Sight::High => (0, DECK - 2),
        Sight::Exact => {
            let largest = policy.named_cards().last().copied().unwrap_or(0);
            within(largest.into(), limits::MENTIONED_CARD, "as the largest card in a rule")?;
            (largest as u8, DECK)
        }
    };
    Ok(Lens { sight, known, windows: [1; 3], runs: [false; 3], turns: [false; 3] })
}

/// A scene for each state, other than the goal, of each deck of `large_from` cards or more.
fn first_scenes(
    lens: &Lens,
    play: impl Fn(View) -> Vec<Move>,
    room: Option<Card>,
    large_from: Card,
) -> Result<Vec<Scene>, Rejection> {
    let is_possible = |picture: &Picture| {
        let [left, middle, right] = picture
            .piles
            .map(|pile| pile.shown.len() as Card + Card::from(pile.below != Below::Nothing));
        let hides_cards = picture.piles.iter().any(|pile| pile.below != Below::Nothing);
        let least_in_middle = if left + right == 0 { large_from } else { middle };
        (hides_cards || left + middle + right >= large_from)
            && room.is_none_or(|room| least_in_middle <= room)
    };
    let mut nodes = vec![Picture::default()];
    for stack in 0..3 {
        nodes = nodes.iter().flat_map(|&empty| lens.tops(empty, stack).chain([empty])).collect();
    }
    let mut scenes = vec![];
    for node in nodes.into_iter().filter(|node| is_possible(node) && !node.is_goal()) {
        let view = lens.view(&node);
        let offered = play(view);
        if offered.is_empty() {
            return Err(Rejection::Invalid(format!("the policy has no rule for the view {view}")));
        }
        for step in offered {
            let may_be_full = |room| room == 0 || node.top(Stack::Middle).is_some();
            if step.to == Stack::Middle && room.is_some_and(may_be_full) {
                return Err(Rejection::Invalid(format!(
                    "the policy may overfill the middle in the view {view}"
                )));
            }
            let pictures = lens.deeper(node, step.from as usize).into_iter().filter(is_possible);
            scenes.extend(pictures.map(|picture| Scene { picture, step, duties: 0, parent: 0 }));
        }
    }
    Ok(scenes)
}
