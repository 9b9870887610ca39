//! Measures how a policy's moves grow with the deck, on seeded random starts. None of this is proved.

use cardinal_core::{Stop, Stopped};
use cardinal_sorters::{Card, CheckError, Checker, Ending, Policy, Space};
use serde::{Deserialize, Serialize};

const FIRST_SIZE: Card = 8;
const STARTS: u64 = 6;
/// The deck is doubled until a game takes this many moves on average.
const ENOUGH_MOVES: u64 = 15_000;
/// A game that takes this many times the mean of half the deck is steeper than any quintic.
const STEEPEST_FACTOR: u64 = 64;
/// Quadratic policies are compared at this size, and the best of each unit then at the large one.
const SCREENING_SIZE: Card = 128;
/// The deck on which the fastest policy is measured.
pub(crate) const RACE_CARDS: Card = 1000;
pub(crate) const RACE_STARTS: u64 = 8;

/// How the mean number of moves grew when the deck was last doubled.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(crate) enum Growth {
    Quadratic,
    Cubic,
    Quartic,
    Exponential,
}

impl Growth {
    pub fn name(self) -> &'static str {
        ["quadratic", "cubic", "quartic", "exponential"][self as usize]
    }

    /// The class of a polynomial.
    pub fn of_degree(degree: u32) -> Self {
        [Self::Quadratic, Self::Cubic, Self::Quartic, Self::Exponential]
            [degree.clamp(2, 5) as usize - 2]
    }

    /// The class whose factor, 4, 8 or 16, is nearest on a logarithmic scale.
    pub fn of_doubling(before: u64, after: u64) -> Self {
        match after * after / (before * before).max(1) {
            ..32 => Self::Quadratic,
            32..128 => Self::Cubic,
            128..512 => Self::Quartic,
            _ => Self::Exponential,
        }
    }
}

pub(crate) struct Pace {
    pub growth: Growth,
    /// The mean number of moves at each size that was measured.
    pub curve: Vec<(Card, u64)>,
}

impl Pace {
    pub fn measure(policy: &Policy, space: Space, stop: &Stop) -> Result<Self, Stopped> {
        let mut curve = vec![];
        let mut cards = FIRST_SIZE.max(space.cards.smallest());
        let mut before = None;
        loop {
            let most = before.map_or(ENOUGH_MOVES, |before: u64| before.max(100)) * STEEPEST_FACTOR;
            let Some(mean) = mean_moves(policy, space, cards, STARTS, most, stop)? else {
                return Ok(Self { growth: Growth::Exponential, curve });
            };
            curve.push((cards, mean));
            if let Some(before) = before.filter(|_| mean >= ENOUGH_MOVES || cards >= RACE_CARDS) {
                return Ok(Self { growth: Growth::of_doubling(before, mean), curve });
            }
            before = Some(mean);
            cards *= 2;
        }
    }

    /// The mean by which quadratic policies are compared, scaled from the nearest size measured.
    pub fn screening_mean(&self) -> Option<u64> {
        let &(cards, mean) =
            self.curve.iter().min_by_key(|(cards, _)| cards.abs_diff(SCREENING_SIZE))?;
        let scaled = mean * u64::from(SCREENING_SIZE).pow(2) / u64::from(cards).pow(2);
        (self.growth == Growth::Quadratic).then_some(scaled)
    }
}

/// The means of a steep policy, whose [`Pace`] ends before it has shown much. The deck grows by a
/// quarter at a time, until a game is too long.
pub(crate) fn steep_curve(
    policy: &Policy,
    space: Space,
    stop: &Stop,
) -> Result<Vec<(Card, u64)>, Stopped> {
    const MOST_MOVES: u64 = 5_000_000;
    let mut curve = vec![];
    let mut cards = FIRST_SIZE.max(space.cards.smallest());
    while cards <= RACE_CARDS
        && let Some(mean) = mean_moves(policy, space, cards, STARTS, MOST_MOVES, stop)?
    {
        curve.push((cards, mean));
        cards += cards / 4;
    }
    Ok(curve)
}

/// The mean on the large deck. Nothing if the policy turns out to be far from quadratic there.
pub(crate) fn race(policy: &Policy, space: Space, stop: &Stop) -> Result<Option<u64>, Stopped> {
    mean_moves(policy, space, RACE_CARDS, RACE_STARTS, 8 * u64::from(RACE_CARDS).pow(2), stop)
}

/// Nothing if a game is lost, or takes more than `most` moves.
pub(crate) fn mean_moves(
    policy: &Policy,
    space: Space,
    cards: Card,
    starts: u64,
    most: u64,
    stop: &Stop,
) -> Result<Option<u64>, Stopped> {
    let checker = Checker::new(policy, space).watched(stop, &|_, _| {}).giving_up_after(most);
    let mut total = 0;
    for index in 0..starts {
        match checker.play(checker.random_start(cards, 0, index)) {
            Ok(game) if game.ending == Ending::Sorted => total += game.moves,
            Err(CheckError::Stopped(stopped)) => return Err(stopped),
            _ => return Ok(None),
        }
    }
    Ok(Some(total / starts))
}

/// The class that a census gives to a proved policy, from its games on random starts.
pub fn measured_growth(
    policy: &Policy,
    space: Space,
    stop: &Stop,
) -> Result<&'static str, Stopped> {
    Ok(Pace::measure(policy, space, stop)?.growth.name())
}

#[cfg(test)]
mod tests {
    use cardinal_sorters::{Cards, Sight};

    use super::*;

    #[test]
    fn a_policy_that_loops_has_no_mean() {
        let policy = Policy::built_in("winkler").unwrap();
        let space = Space { cards: Cards::only(3).unwrap(), sight: Sight::Low, middle: None };
        let checker = Checker::new(&policy, space);
        let game = checker.play(checker.random_start(20, 0, 0)).unwrap();
        assert!(matches!(game.ending, Ending::Loops { .. }));
        assert_eq!(mean_moves(&policy, space, 20, 1, u64::MAX, &Stop::default()), Ok(None));
    }
}
