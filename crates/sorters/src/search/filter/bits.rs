//! A policy, or a union of policies, in one word.

use crate::search::model::ChoiceSet;

/// A bit for each legal move of each view: 126 at most. A policy sets one for each view, and a union
/// of policies gives each view a set of choices.
pub type Bits = u128;

/// Where a view's moves lie in [`Bits`].
#[derive(Clone, Copy)]
pub struct Field {
    pub shift: u32,
    pub legal: ChoiceSet,
}

impl Field {
    #[inline]
    pub fn write(self, choices: ChoiceSet) -> Bits {
        Bits::from((choices & self.legal).bits()) << self.shift
    }

    #[inline]
    pub fn read(self, bits: Bits) -> ChoiceSet {
        self.legal.masked((bits >> self.shift) as u8)
    }
}
