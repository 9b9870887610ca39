//! A policy, or a union of policies, in one word.

use crate::search::model::{Choice, ChoiceSet, Views};

/// A bit for each legal move of each view: 126 at most. A policy sets one for each view, and a union
/// of policies gives each view a set of choices.
pub type Bits = u128;

/// Where a view's moves lie in [`Bits`].
#[derive(Clone, Copy, Debug)]
pub struct Field {
    pub shift: u32,
    pub legal: ChoiceSet,
}

impl Field {
    /// Side by side, from the lowest bit.
    pub fn of_each_view(views: &Views) -> Vec<Self> {
        let mut used = 0;
        let field = |view| {
            let width = views.legal_moves(view);
            used += width;
            Self { shift: (used - width) as u32, legal: ChoiceSet::first(width) }
        };
        (0..views.len()).map(field).collect()
    }

    /// One choice in each of `fields`.
    #[inline]
    pub fn write_each(fields: &[Self], choices: &[Choice]) -> Bits {
        let bits = fields.iter().zip(choices).map(|(field, &c)| field.write(ChoiceSet::only(c)));
        bits.fold(0, |all, bits| all | bits)
    }

    #[inline]
    pub fn write(self, choices: ChoiceSet) -> Bits {
        Bits::from((choices & self.legal).bits()) << self.shift
    }

    #[inline]
    pub fn read(self, bits: Bits) -> ChoiceSet {
        self.legal.masked((bits >> self.shift) as u8)
    }
}
