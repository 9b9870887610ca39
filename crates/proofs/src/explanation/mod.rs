//! What each step of a proof does, in terms of the policy's views, for a reader to follow.
//!
//! It looks on while the checker works, and so tells what the checker did. No verdict rests on it.

mod pursuit;

use std::collections::BTreeSet;

use cardinal_core::Stop;
use serde::{Deserialize, Serialize};

pub use self::pursuit::{Deed, Round};
use crate::certificate::{Certificate, End, Step};
use crate::checker::graph::{Graph, Scene};
use crate::checker::picture::Below;
use crate::checker::{self, Moment, Rejection};
use crate::words::place_in_words;

/// Later steps are only listed.
const MOST_STEPS: usize = 20;
const EXAMPLES: usize = 4;

/// Why one outer step of a proof rules out what it does.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Reason {
    /// Why the step is sound.
    pub principle: String,
    /// Its role, unless that is only the card moved: where, and which cards there.
    pub role: Vec<[String; 2]>,
    /// The moves that the followed card can make.
    pub deeds: Vec<Deed>,
    /// How the cases with that card are ruled out, in order.
    pub rounds: Vec<Round>,
    /// Some of the cases that the step rules out.
    pub ruled_out: Vec<Case>,
    /// The views that a loop can still meet after it.
    pub views_left: Vec<String>,
}

/// One move, with the cards near the tops.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Case {
    /// Each top first, with any followed card that lies deeper.
    pub stacks: [Vec<u8>; 3],
    /// The card that is followed.
    pub followed: Option<u8>,
    /// The move, and then a line for each stack that has more cards than are drawn.
    pub caption: String,
}

impl Case {
    fn of(&Scene { picture, step, .. }: &Scene) -> Self {
        let more =
            picture.piles.iter().zip(["left", "middle", "right"]).filter_map(|(pile, stack)| {
                let rest = match pile.below {
                    Below::Nothing => return None,
                    Below::Rising => "more, rising",
                    Below::Falling => "more, falling",
                    _ => "more",
                };
                let deeper = if pile.buried.is_empty() { "" } else { ", c lies deeper" };
                Some(format!("\n{stack}: {rest}{deeper}"))
            });
        Self {
            stacks: picture.piles.map(|pile| [&pile.shown[..], &pile.buried].concat()),
            followed: picture.names.last().copied(),
            caption: [step.to_string()].into_iter().chain(more).collect(),
        }
    }
}

impl Certificate {
    /// Checks it, and gives a reason for each of its first outer steps.
    #[doc(hidden)]
    pub fn explain(&self, stop: &Stop) -> Result<Vec<Reason>, Rejection> {
        let mut reasons: Vec<Reason> = self.steps.iter().take(MOST_STEPS).map(stated).collect();
        if let Some(first) = reasons.first_mut().filter(|_| self.mirrored) {
            first.principle += " This proof swaps the middle and the right stack throughout.";
        }
        let mut before: Option<Graph> = None;
        let mut done = 0;
        checker::check(self, stop, &mut |moment, graph, depth| {
            let Some((reason, step)) = reasons.get_mut(done).zip(self.steps.get(done)) else {
                return;
            };
            let follows_one =
                matches!(step, Step::Follow(_) | Step::Extreme { .. } | Step::Card { .. });
            match (moment, depth) {
                (Moment::Built, 1) if follows_one => {
                    (reason.deeds, reason.rounds) = pursuit::of(graph)
                }
                (Moment::Pruned, 0) => {
                    if let Some(before) = before.replace(graph.clone()) {
                        reason.ruled_out = examples(&before, graph);
                        reason.views_left =
                            views(graph, graph.left().map(|it| it.1)).into_iter().collect();
                        done += 1;
                    }
                }
                _ => {}
            }
        })?;
        Ok(reasons)
    }
}

/// What can be said of a step without applying it.
fn stated(step: &Step) -> Reason {
    let principle = match step {
        Step::Extreme { end, .. } => &{
            let (extreme, beyond) =
                if *end == End::Smallest { ("smallest", "smaller") } else { ("largest", "larger") };
            format!(
                "Call this the role. Suppose that some card takes the role during the loop, and let c be the {extreme} that does. \
                 Then no {beyond} card takes it, c takes it at least once, and c comes back to where it was. If that proves \
                 impossible, no card takes the role. So the cases in which one does are ruled out, and with them all that the two facts then exclude."
            )
        },
        Step::Follow(_) => {
            "Take any card that a case of the loop shows, and call it c. Round the loop it must be shown again, and come back to \
             where it was. A case is ruled out if some card that it shows cannot be c."
        }
        Step::Card { .. } => {
            "Call that card c. Round the loop it comes back to where it was, or never moves."
        }
        Step::Nesting(_) => {
            "Begin the loop when that stack is lowest. Each card that is put there is then taken off again, the last first, \
             and finds under it just what it was put on. A case stays only if some round trip through the cases keeps to that."
        }
        Step::Weights(_) => {
            "Give each card a weight by what it lies on, and each arrangement of the tops a weight too. No case raises \
             the sum of them all. A loop ends with the sum that it began with, so it has no case that lowers it."
        }
        Step::Floor { .. } => {
            "At some moment of the loop that stack is lowest. Then it is empty, or its top is a card that never moves. \
             A case stays only if the inner steps leave it in one of the two events."
        }
        Step::Deepen { .. } | Step::Runs { .. } | Step::Turns { .. } => {
            "Each case is split into finer ones that tell this too. It stays only if the inner steps leave one of them."
        }
    };
    let mut role = vec![];
    if let Step::Extreme { role: listed, .. } = step
        && listed.keys().any(|key| !key.starts_with(char::is_alphabetic))
    {
        let spelled =
            |places: &Vec<String>| Vec::from_iter(places.iter().map(|it| place_in_words(it)));
        role.extend(listed.iter().map(|(key, places)| [key.clone(), spelled(places).join(", ")]));
    }
    Reason { principle: principle.into(), role, ..Reason::default() }
}

fn views<'a>(graph: &Graph, scenes: impl Iterator<Item = &'a Scene>) -> BTreeSet<String> {
    let distinct: BTreeSet<_> = scenes.map(|scene| graph.lens.view(&scene.picture)).collect();
    distinct.iter().map(ToString::to_string).collect()
}

/// A few of the scenes that were lost, spread evenly over them.
fn examples(before: &Graph, after: &Graph) -> Vec<Case> {
    let kept: BTreeSet<usize> = after.left().map(|(number, _)| number).collect();
    let mut lost: Vec<_> = before.left().filter(|(number, _)| !kept.contains(number)).collect();
    lost.sort_by_key(|(number, _)| *number);
    lost.iter().step_by(lost.len().div_ceil(EXAMPLES).max(1)).map(|it| Case::of(it.1)).collect()
}
