//! Any puzzle whose moves permute and twist pieces, reduced to what a count needs.

mod algorithm;
mod definition;
mod kpuzzle;
mod ncube;
mod order;
#[cfg(test)]
mod tests;
mod transformation;
mod tws;

pub use definition::Definition;
pub use ncube::NCube;
pub(crate) use order::Size;
pub(crate) use transformation::{Piece, Transformation};

use crate::face::Move;
use crate::{Metric, PuzzleError, notation};

/// The most moves, with their powers.
const MOST_MOVES: usize = 1024;

/// How a puzzle is played.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Play {
    /// What counts as one move.
    pub metric: Metric,
    /// The moves to use, as cubers type them, or nothing for all of them.
    pub moves: Option<String>,
    /// The names of sets of pieces to ignore.
    pub omit: Vec<String>,
}

impl Play {
    /// With every move and every piece.
    pub fn new(metric: Metric) -> Self {
        Self { metric, moves: None, omit: vec![] }
    }

    /// A list of moves in one spelling and order, so that `<U, R’>` and `R',U` are the same job.
    pub fn spell_moves(text: &str) -> String {
        let words = notation::words(text).map(|word| word.replace(notation::is_prime, "'"));
        Vec::from_iter(words.collect::<std::collections::BTreeSet<_>>()).join(",")
    }
}

/// Pieces that trade places only with one another.
#[derive(Clone, Debug)]
pub(crate) struct Set {
    pub name: String,
    pub orientations: u8,
    pub solved: Vec<Piece>,
}

/// One move, at one power.
#[derive(Clone, Debug)]
pub(crate) struct Step {
    /// The name of the move that undoes it.
    pub inverse_name: String,
    pub cost: u8,
    pub effect: Transformation,
}

/// A move of which a count may use the powers.
struct Generator {
    name: String,
    /// The least power that may be used, and its cost.
    power: usize,
    cost: u8,
    effect: Transformation,
}

/// A solved state, and moves that include their inverses. Slots that never change are left out.
#[derive(Clone, Debug)]
pub struct Puzzle {
    /// Slots are numbered through all the sets.
    pub(crate) sets: Vec<Set>,
    pub(crate) steps: Vec<Step>,
    /// The moves, if this is the whole 3x3x3 and each of them costs one.
    pub(crate) face_turns: Option<Vec<Move>>,
}

impl Puzzle {
    fn new(
        mut sets: Vec<Set>,
        generators: Vec<Generator>,
        play: &Play,
    ) -> Result<Self, PuzzleError> {
        let named = |set: &Set, name: &String| set.name.eq_ignore_ascii_case(name);
        if let Some(name) = play.omit.iter().find(|name| !sets.iter().any(|set| named(set, name))) {
            let mut choices: Vec<_> = sets.iter().map(|set| set.name.clone()).collect();
            choices.dedup();
            return Err(PuzzleError::Unknown {
                kind: "set of pieces",
                name: name.clone(),
                choices,
            });
        }
        let mut kept = vec![];
        for set in &mut sets {
            let wanted = !play.omit.iter().any(|name| named(set, name));
            set.solved.retain(|_| {
                let moves = generators.iter().any(|generator| generator.effect.changes(kept.len()));
                kept.push(wanted && moves);
                wanted && moves
            });
        }
        sets.retain(|set| !set.solved.is_empty());

        let mut steps: Vec<Step> = vec![];
        for generator in generators {
            for step in generator.steps(&kept, play.metric)? {
                match steps.iter_mut().find(|known| known.effect == step.effect) {
                    Some(known) if known.cost <= step.cost => {}
                    Some(known) => *known = step,
                    None => steps.push(step),
                }
            }
            if steps.len() > MOST_MOVES {
                return Err(too_many_moves());
            }
        }
        Ok(Self { sets, steps, face_turns: None })
    }

    /// How many moves there are, with their powers.
    pub fn moves(&self) -> usize {
        self.steps.len()
    }

    pub(crate) fn costs(&self) -> Vec<u8> {
        self.steps.iter().map(|step| step.cost).collect()
    }

    /// The scramble that the moves of `path_home` undo.
    pub(crate) fn scramble(&self, path_home: &[usize]) -> String {
        let names = path_home.iter().rev().map(|&step| self.steps[step].inverse_name.as_str());
        names.collect::<Vec<_>>().join(" ")
    }
}

impl Generator {
    /// The powers that are moves: all of them in half turns, else the least and its inverse.
    fn steps(&self, kept: &[bool], metric: Metric) -> Result<Vec<Step>, PuzzleError> {
        let base = self.effect.restricted(kept);
        let order = base.order(MOST_MOVES).ok_or_else(too_many_moves)?;
        let mut powers: Vec<usize> = match metric {
            Metric::Half => (1..order).map(|times| times * self.power % order).collect(),
            Metric::Quarter => vec![self.power % order, (order - self.power % order) % order],
        };
        powers.retain(|&power| power != 0);
        let step = |power: usize| Step {
            inverse_name: format!("{}{}", self.name, notation::suffix(order - power, order)),
            cost: self.cost,
            effect: base.power(power as i32),
        };
        Ok(powers.into_iter().map(step).collect())
    }
}

fn too_many_moves() -> PuzzleError {
    PuzzleError::Unsupported(format!(
        "a puzzle may have at most {MOST_MOVES} moves, counting their powers"
    ))
}

/// The words of a list of moves, which must have one.
fn listed_moves(text: &str) -> Result<Vec<&str>, PuzzleError> {
    let words: Vec<_> = notation::words(text).collect();
    match words.is_empty() {
        true => Err(PuzzleError::Unsupported(
            "the list of moves is empty; write one such as U,R".into(),
        )),
        false => Ok(words),
    }
}
