//! Names the chosen card from the picks, when the picked pile always goes in the middle.

use crate::{Deal, Error};

impl Deal {
    /// The first places of all the cards that lie in the picked pile in every round.
    pub fn candidates(self, picks: &[usize]) -> Result<Vec<usize>, Error> {
        let middle = self.require_playable(picks)?;
        let follow = |place: usize, &pick| {
            (place % self.piles == pick).then(|| self.next_place(place, middle))
        };
        Ok((0..self.cards)
            .filter(|&first| picks.iter().try_fold(first, follow).is_some())
            .collect())
    }

    /// The first place that the closed formula gives, if it lies in the deck.
    ///
    /// Read as balanced digits, first pick lowest, the picks are the card's offset from the centre.
    /// That assumes that the card ends at the centre, which too few rounds do not ensure.
    pub fn formula(self, picks: &[usize]) -> Result<Option<usize>, Error> {
        let middle = self.require_playable(picks)? as i64;
        let digit = |offset: i64, &pick| {
            offset.checked_mul(self.piles as i64)?.checked_add(pick as i64 - middle)
        };
        let (centre, offset) = (self.centre()?, picks.iter().rev().try_fold(0, digit));
        let place = offset.and_then(|offset| centre.checked_add_signed(offset.try_into().ok()?));
        Ok(place.filter(|&place| place < self.cards))
    }

    /// Returns the middle pile.
    pub(crate) fn require_playable(self, picks: &[usize]) -> Result<usize, Error> {
        let middle = self.middle_pile()?;
        self.centre()?;
        if picks.iter().all(|&pick| pick < self.piles) {
            Ok(middle)
        } else {
            Err(Error::Pick(self.piles))
        }
    }
}
