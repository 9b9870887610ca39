//! The ways to look closer that assume nothing about the loop (abstraction refinement).

use super::picture::{Lens, Picture};
use crate::certificate::{Side, Step};

/// Something more for every picture to show.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Refinement {
    /// Where a card is that the policy knows by its value.
    Card(u8),
    /// One more card of a stack.
    Deepen(Side),
    /// Whether a stack rises, falls or does neither.
    Runs(Side),
    /// That, and whether one that does neither begins by rising.
    Turns(Side),
}

impl Refinement {
    pub(super) fn lens(self, mut lens: Lens) -> Lens {
        match self {
            Self::Card(_) => lens.names += 1,
            Self::Deepen(stack) => lens.windows[stack as usize] += 1,
            Self::Runs(stack) => lens.runs[stack as usize] = true,
            Self::Turns(stack) => {
                lens.runs[stack as usize] = true;
                lens.turns[stack as usize] = true;
            }
        }
        lens
    }

    /// Each finer picture of one that was seen through `lens`.
    pub(super) fn each(self, picture: &Picture, lens: &Lens, visit: &mut dyn FnMut(Picture)) {
        match self {
            Self::Card(card) => picture.each_naming(lens, |named| {
                if named.name(lens.names) == card {
                    visit(named);
                }
            }),
            Self::Deepen(stack) => picture.each_deeper(stack as usize, lens, visit),
            Self::Runs(stack) | Self::Turns(stack) => {
                picture.each_order(stack as usize, lens, &self.lens(*lens), visit);
            }
        }
    }

    /// The step that takes these `steps` on the finer pictures.
    pub(crate) fn around(self, steps: Vec<Step>) -> Step {
        match self {
            Self::Card(card) => Step::Card { card, steps },
            Self::Deepen(stack) => Step::Deepen { stack, steps },
            Self::Runs(stack) => Step::Runs { stack, steps },
            Self::Turns(stack) => Step::Turns { stack, steps },
        }
    }
}
