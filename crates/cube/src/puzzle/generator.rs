//! From the moves that a user chose to the steps of a search: the powers that the metric counts.

use num_integer::Integer;

use super::play::Play;
use super::transformation::{HUGE_ORDER, Transformation};
use crate::{Metric, PuzzleError, notation};

/// The most moves, with their powers.
const MOST_MOVES: usize = 10_000;
/// The most moves times pieces. At four bytes for each, a puzzle's moves take 160 MB.
const MOST_ARRIVALS: usize = 4096 * MOST_MOVES;

/// A move of which a search may use the powers.
pub(super) struct Generator {
    pub name: String,
    /// Whether its name and a power would read as some other move, so that it needs brackets.
    pub has_rival: bool,
    /// The least power that may be used, and its cost.
    pub power: i32,
    pub cost: u8,
    pub effect: Transformation,
}

/// One move, at one power.
#[derive(Clone, Debug)]
pub(crate) struct Step {
    pub name: String,
    /// The name of the move that undoes it.
    pub inverse_name: String,
    pub cost: u8,
    pub effect: Transformation,
}

impl Generator {
    /// A move that costs one.
    pub fn new(name: String, effect: Transformation) -> Self {
        Self { name, has_rival: false, power: 1, cost: 1, effect }
    }

    /// The powers that are moves: all of them in half turns, else the least and perhaps its inverse.
    pub fn steps(&self, play: &Play) -> Result<Vec<Step>, PuzzleError> {
        let order = self.effect.order() as i64;
        let least = i64::from(self.power);
        let powers = match play.metric {
            Metric::Half => {
                let multiples = order / order.gcd(&least);
                require_room(multiples as usize - 1, self.effect.0.len()).map_err(|limit| {
                    let name = &self.name;
                    let advice = "--metric qt takes only it and its inverse";
                    let at_least = if order as u64 == HUGE_ORDER { "at least " } else { "" };
                    PuzzleError::Unsupported(format!(
                        "{limit}, and {name} has order {at_least}{multiples}; {advice}"
                    ))
                })?;
                (1..multiples).map(|times| times * least).collect()
            }
            Metric::Quarter if play.one_way => vec![least],
            Metric::Quarter => vec![least, -least],
        };
        let step = |power: i64| Step {
            name: self.name_of_power(power, order),
            inverse_name: self.name_of_power(-power, order),
            cost: self.cost,
            effect: self.effect.power(power),
        };
        Ok(powers.into_iter().filter(|power| power % order != 0).map(step).collect())
    }

    fn name_of_power(&self, power: i64, order: i64) -> String {
        let suffix = notation::suffix(power.rem_euclid(order) as u64, order as u64);
        let is_digit = |c: char| c.is_ascii_digit();
        let digits_run_on = self.name.ends_with(is_digit) && suffix.starts_with(is_digit);
        match digits_run_on || self.has_rival && !suffix.is_empty() {
            true => format!("({}){suffix}", self.name),
            false => format!("{}{suffix}", self.name),
        }
    }
}

/// Fails unless a puzzle with so many pieces may have so many moves.
pub(super) fn require_room(moves: usize, pieces: usize) -> Result<(), PuzzleError> {
    let most = MOST_MOVES.min(MOST_ARRIVALS / pieces.max(1));
    if moves <= most {
        return Ok(());
    }
    let puzzle = match most {
        MOST_MOVES => "a puzzle".to_owned(),
        _ => format!("a puzzle of {pieces} pieces"),
    };
    let limit = format!("{puzzle} may have at most {most} moves, counting their powers");
    Err(PuzzleError::Unsupported(limit))
}
