//! Tries up to 256 policies on a graph at once, one in each bit of a vector.
//!
//! For each state, a vector says in which lanes it is known to reach the goal. A state reaches it
//! wherever the successor that the lane chooses does, and the vectors grow until none changes.

mod lanes;

use std::ops::Range;

pub use lanes::Lanes;

use super::model::{ChoiceSet, MOST_CHOICES};

/// The states of one view, and what the lanes do there.
pub struct SlicedView<'a> {
    pub states: Range<usize>,
    /// Every choice that some lane makes.
    pub choices: ChoiceSet,
    /// For each choice, the lanes that make it.
    pub making: &'a [Lanes],
    /// For each choice, where its moves from those states begin among the graph's targets.
    pub columns: &'a [u32; MOST_CHOICES],
}

/// For each state, and last for the goal, the lanes in which it is known to reach the goal.
#[derive(Default)]
pub struct Reaching(Vec<Lanes>);

impl Reaching {
    /// Those of `lanes` in which every state reaches the goal. The `views` have all the states before
    /// the goal, and `targets` says where their moves lead.
    #[inline(always)]
    pub fn sorters<'a>(
        &mut self,
        mut lanes: Lanes,
        views: impl Iterator<Item = SlicedView<'a>> + Clone,
        targets: &[u32],
        goal: usize,
    ) -> Lanes {
        self.0.clear();
        self.0.resize(goal, Lanes::NONE);
        self.0.push(lanes);
        loop {
            let mut gained = Lanes::NONE;
            for view in views.clone() {
                // With the number of choices a constant, their lanes stay in registers.
                let gained_here = match view.choices.len() {
                    1 => self.sweep::<1>(view, targets),
                    2 => self.sweep::<2>(view, targets),
                    3 => self.sweep::<3>(view, targets),
                    4 => self.sweep::<4>(view, targets),
                    5 => self.sweep::<5>(view, targets),
                    _ => self.sweep::<MOST_CHOICES>(view, targets),
                };
                gained = gained | gained_here;
            }
            if gained == Lanes::NONE {
                break;
            }
        }
        for &reaching in &self.0 {
            lanes = lanes & reaching;
        }
        lanes
    }

    /// Updates the states of `view`, and returns the lanes in which any has gained.
    #[inline(always)]
    fn sweep<const CHOICES: usize>(&mut self, view: SlicedView, targets: &[u32]) -> Lanes {
        let states = view.states.len();
        let mut choices = [(targets, Lanes::NONE); CHOICES];
        for (place, slot) in choices.iter_mut().enumerate() {
            let choice = view.choices.nth(place).index();
            *slot = (&targets[view.columns[choice] as usize..][..states], view.making[choice]);
        }
        let reaching = &mut self.0[..];
        let mut gained = Lanes::NONE;
        for (place, state) in (0..states).zip(view.states) {
            let mut now = Lanes::NONE;
            for &(column, making) in &choices {
                now = now | (making & reaching[column[place] as usize]);
            }
            gained = gained | (now ^ reaching[state]);
            reaching[state] = now;
        }
        gained
    }
}
