//! Cuts the completions of a leaf into blocks of at most 128, one for each bit of a word.

use crate::search::model::{Choice, ChoiceSet, Completion, MOST_CHOICES, TAIL, TailSets};

const LANES: usize = u128::BITS as usize;

/// For each view of the tail and each choice, the choices with which it makes a loop of two states.
pub type Conflicts = [[TailSets; MOST_CHOICES]; TAIL];

/// For each period, a word with a one at every multiple of it.
static COMBS: [u128; LANES + 1] = {
    let mut combs = [1; LANES + 1];
    let mut period = 1;
    while period < LANES {
        let mut place = 0;
        while place < LANES {
            combs[period] |= 1 << place;
            place += period;
        }
        period += 1;
    }
    combs
};

/// Some of the completions that keep to `sets`.
///
/// Each completion has a *lane*, a place in a word. Lanes are numbered like the readings of an
/// odometer on which the first view turns fastest.
#[derive(Clone, Copy, Default)]
pub struct Block {
    pub sets: TailSets,
    /// The lanes that are still in the running.
    pub lanes: u128,
}

impl Block {
    /// Adds blocks that hold each completion within `sets` at most once, and all those that have no
    /// conflict.
    pub fn cover(sets: TailSets, conflicts: &Conflicts, blocks: &mut Vec<Self>) {
        let sizes = sets.map(ChoiceSet::len);
        match sizes.iter().product() {
            0 => {}
            size @ 1..=LANES => blocks.push(Self { sets, lanes: u128::MAX >> (LANES - size) }),
            _ => {
                let undecided = (0..TAIL).filter(|&view| sizes[view] > 1);
                let view = undecided.min_by_key(|&view| sizes[view]).unwrap_or(0);
                for choice in sets[view].iter() {
                    let ruled_out = conflicts[view][choice.index()];
                    let mut left = std::array::from_fn(|other| sets[other] - ruled_out[other]);
                    left[view] = ChoiceSet::only(choice);
                    Self::cover(left, conflicts, blocks);
                }
            }
        }
    }

    /// Shows `visit` each view and choice, with the lanes that make it. Lanes past the last may be
    /// among them.
    #[inline(always)]
    pub fn each_choice(&self, mut visit: impl FnMut(usize, Choice, u128)) {
        // A view keeps one choice for `run` lanes, and is back at its first after `period`.
        let mut run = 1;
        for (view, choices) in self.sets.into_iter().enumerate() {
            let period = run * choices.len();
            // Each one of the comb becomes `run` ones.
            let mut making = (COMBS[period] << (run - 1) << 1).wrapping_sub(COMBS[period]);
            for choice in choices.iter() {
                visit(view, choice, making);
                making = making << (run - 1) << 1;
            }
            run = period;
        }
    }

    /// The lanes up to the last that is in the running.
    pub fn size(&self) -> usize {
        LANES - self.lanes.leading_zeros() as usize
    }

    pub fn len(&self) -> u32 {
        self.lanes.count_ones()
    }

    /// Adds the completions that are still in the running.
    pub fn list(&self, completions: &mut Vec<Completion>) {
        // Multiplying by a reciprocal divides numbers this small exactly, and far more quickly.
        const SHIFT: u32 = 16;
        let sizes = self.sets.map(ChoiceSet::len);
        let reciprocals = sizes.map(|size| (1_usize << SHIFT).div_ceil(size));
        let mut lanes = self.lanes;
        while lanes != 0 {
            let mut reading = lanes.trailing_zeros() as usize;
            completions.push(std::array::from_fn(|view| {
                let higher_digits = (reading * reciprocals[view]) >> SHIFT;
                let digit = reading - higher_digits * sizes[view];
                reading = higher_digits;
                self.sets[view].nth(digit)
            }));
            lanes &= lanes - 1;
        }
    }
}
