//! Shortens a proof before it is shown. Each change is kept only if the checker still accepts the proof.

use cardinal_core::Stop;
use cardinal_sorters::{Move, Stack};

use crate::certificate::{Certificate, Role, Step};
use crate::checker::{self, Moment};

/// The scenes that all the trials together may build: about a second.
const MOST_SCENES: usize = 600_000;

impl Certificate {
    /// Without the steps that are not needed, and with each role in the simplest form that was found.
    #[doc(hidden)]
    #[must_use]
    pub fn shortened(self, stop: &Stop) -> Self {
        let mut trials = Trials { best: self, scenes: 0, stop };
        trials.drop_steps();
        for index in 0..trials.best.steps.len() {
            trials.simplify_role(index);
        }
        trials.drop_steps();
        trials.best
    }
}

struct Trials<'a> {
    best: Certificate,
    scenes: usize,
    stop: &'a Stop,
}

impl Trials<'_> {
    /// Makes the `change` if the proof holds with it, and says whether it did.
    fn try_with(&mut self, change: impl FnOnce(&mut Vec<Step>)) -> bool {
        if self.scenes > MOST_SCENES {
            return false;
        }
        let mut changed = self.best.clone();
        change(&mut changed.steps);
        let holds = checker::check(&changed, self.stop, &mut |moment, graph, _| {
            self.scenes += if moment == Moment::Built { graph.scenes.len() } else { 0 };
        });
        holds.map(|_| self.best = changed).is_ok()
    }

    fn drop_steps(&mut self) {
        for index in (0..self.best.steps.len()).rev() {
            self.try_with(|steps| drop(steps.remove(index)));
        }
    }

    /// Tries "the card that is moved", first by any move and then by one; and else leaves out entries.
    fn simplify_role(&mut self, index: usize) {
        let Step::Extreme { role, .. } = self.best.steps[index].clone() else { return };
        let mut try_role = |new: Role| {
            self.try_with(|steps| {
                if let Step::Extreme { role, .. } = &mut steps[index] {
                    *role = new;
                }
            })
        };
        let top = |stack: Stack| vec![["L1", "M1", "R1"][stack as usize].to_owned()];
        let moved = Move::ALL.map(|step| (step.to_string(), top(step.from)));
        let by_one = moved.iter().map(|entry| Role::from([entry.clone()]));
        if [Role::from(moved.clone())]
            .into_iter()
            .chain(by_one)
            .any(|it| it == role || try_role(it))
        {
            return;
        }
        let mut kept = role.clone();
        for (key, places) in &role {
            for place in places {
                let mut fewer = kept.clone();
                fewer.entry(key.clone()).and_modify(|places| places.retain(|it| it != place));
                fewer.retain(|_, places| !places.is_empty());
                if try_role(fewer.clone()) {
                    kept = fewer;
                }
            }
        }
    }
}
