//! Gergonne's problem: gathers that bring the chosen card to a target, wherever it began.
//!
//! Read the gathers of r rounds as a number A in base p, first round lowest. They take place x of n
//! to ⌊(x + nA) / pʳ⌋, so the plans of each length are an interval of A.

use std::ops::RangeInclusive;

use crate::{Deal, Error};

/// Where the chosen card ends when its pile always goes in the middle.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Convergence {
    /// The rounds after which more change nothing.
    pub rounds: usize,
    /// The places that it may then have: the centre alone, if the trick works.
    pub places: RangeInclusive<usize>,
}

impl Deal {
    /// For each round, how many piles go ahead of the chosen one: of the shortest plans that reach
    /// `target`, the first in dictionary order.
    pub fn plan(self, target: usize) -> Result<Vec<usize>, Error> {
        if target >= self.cards {
            return Err(Error::Target(self.cards));
        }
        let [cards, piles, target] = [self.cards, self.piles, target].map(|number| number as u64);
        let of_length = |rounds: u32| {
            let scale = piles.pow(rounds);
            let digits = |number: u64| {
                (0..rounds).map(move |round| (number / piles.pow(round) % piles) as usize)
            };
            let numbers = (target * scale).div_ceil(cards)..(target + 1) * scale / cards;
            numbers.map(|number| digits(number).collect()).min()
        };
        Ok((1..)
            .find_map(of_length)
            .expect("the interval holds a number once the scale is twice the deck"))
    }

    /// The places that the chosen card may have before `gathers`, and after each.
    pub fn places(
        self,
        gathers: impl IntoIterator<Item = usize>,
    ) -> impl Iterator<Item = RangeInclusive<usize>> {
        let narrow = move |ends: &mut [usize; 2], ahead: usize| {
            *ends = ends.map(|end| self.next_place(end, ahead.min(self.piles - 1)));
            Some(ends[0]..=ends[1])
        };
        [0..=self.cards - 1]
            .into_iter()
            .chain(gathers.into_iter().scan([0, self.cards - 1], narrow))
    }

    /// Gathers to the middle until the places stop narrowing.
    pub fn convergence(self) -> Result<Convergence, Error> {
        let places = self.places(std::iter::repeat(self.middle_pile()?));
        let mut last = None;
        let rounds =
            places.take_while(|now| last.replace(now.clone()).as_ref() != Some(now)).count() - 1;
        Ok(Convergence { rounds, places: last.unwrap_or(0..=0) })
    }
}
