//! The last resort for policies that a census left open, which is too dear to spend on each alone.
//!
//! The quick steps often leave two policies the very same loops to worry about, because they differ only
//! in views that no loop meets. Such policies share their *dynamics*, and the same steps finish both.

use cardinal_sorters::{Move, Policy, View};

use super::{Decision, Prover};
use crate::certificate::Step;
use crate::finder::Attempt;

/// The moves that a loop may still make after the quick steps, and the number of their scenes.
pub(crate) type Dynamics = (Vec<(View, Move)>, usize);

/// What the last resort has come to for one dynamics.
pub(crate) enum Resort {
    Untried,
    Failed,
    /// The steps that follow the quick ones.
    Found(Vec<Step>),
}

impl Prover {
    /// Nothing if the finder cannot begin on the policy.
    pub(crate) fn dynamics(&self, policy: &Policy) -> Option<Dynamics> {
        let attempt = self.after_quick_steps(policy)?;
        Some((attempt.views_left().into_iter().collect(), attempt.cases_left()))
    }

    /// A proof, if the `resort` of the policy's dynamics gives one. The first policy to ask pays for it.
    pub(crate) fn by_last_resort(&self, policy: &Policy, resort: &mut Resort) -> Option<Decision> {
        let attempt = self.after_quick_steps(policy)?;
        if matches!(resort, Resort::Untried) {
            *resort = attempt.last_resort().map_or(Resort::Failed, Resort::Found);
        }
        let Resort::Found(later) = resort else { return None };
        let steps = [attempt.steps(), later.clone()].concat();
        self.certify(&policy.clone().into(), policy.sight?, steps).ok()
    }

    fn after_quick_steps(&self, policy: &Policy) -> Option<Attempt<'_>> {
        let (family, sight) = (policy.clone().into(), policy.sight?);
        let mut attempt = Attempt::new(&family, sight, self.large_from(), self.memory, &self.stop)?;
        attempt.take_quick_steps();
        Some(attempt)
    }
}
