//! Branch and bound over the choices that each view has left.

use cardinal_core::Stopped;
use cardinal_core::tree::Tree;

use super::Objective;
use super::bound::{Bounder, Ceiling, Conflict};
use crate::search::Moves;
use crate::search::lanes::members;

/// Each failure weighs this much more than the one before, so that old ones fade.
const GROWTH: f64 = 1.0005;

/// A set of choices for each view, and the view that was last narrowed by a guess.
pub(super) struct Node(pub Vec<u8>, pub Option<usize>);

pub(super) struct Brancher<'a> {
    pub bounder: Bounder<'a>,
    /// It comes down with each policy found.
    pub ceiling: Ceiling,
    /// The least policy found: by value, then by the other objective, then in the order of policies.
    pub found: Option<(Moves, Vec<u8>)>,
    /// The walk fails with [`Stopped`] at this many nodes, or at the first policy if one is enough.
    pub most_nodes: u64,
    pub one_is_enough: bool,
    pub nodes: u64,
    /// How much each view has had to do with failures.
    blame: Vec<f64>,
    weight: f64,
}

impl<'a> Brancher<'a> {
    pub fn new(bounder: Bounder<'a>, ceiling: Ceiling) -> Self {
        let blame = vec![1.0; bounder.detours.len()];
        Self {
            bounder,
            ceiling,
            found: None,
            most_nodes: u64::MAX,
            one_is_enough: false,
            nodes: 0,
            blame,
            weight: 1.0,
        }
    }

    fn accuse(&mut self, views: impl Iterator<Item = usize>) {
        views.for_each(|view| self.blame[view] += self.weight);
        self.weight *= GROWTH;
        if self.weight > 1e50 {
            self.blame
                .iter_mut()
                .chain([&mut self.weight])
                .for_each(|weight| *weight = *weight / 1e50 + 1e-100);
        }
    }

    /// The view whose choices raise the bound on the total most. For the worst case, that is weighed by
    /// how often the view fails.
    fn next_view(&self, domains: &[u8]) -> Option<usize> {
        let urgency = |view: usize| {
            let detours = members(domains[view])
                .map(|choice| self.bounder.detours[view][choice] as f64 + 1.0);
            let rise = 1.0 / detours.map(f64::recip).sum::<f64>();
            let choices = f64::from(domains[view].count_ones());
            match self.ceiling.objective {
                Objective::Worst => self.blame[view] / choices * rise,
                Objective::Total => rise,
            }
        };
        let open = (0..domains.len()).filter(|&view| !domains[view].is_power_of_two());
        open.map(|view| (urgency(view), view))
            .max_by(|a, b| a.0.total_cmp(&b.0))
            .map(|(_, view)| view)
    }

    fn consider(&mut self, domains: &[u8]) {
        let (policy, objective): (Vec<_>, _) = (
            domains.iter().map(|domain| domain.trailing_zeros() as u8).collect(),
            self.ceiling.objective,
        );
        let Some(moves) = self.bounder.play(&policy, self.ceiling) else { return };
        if self.found.as_ref().is_none_or(|(best, first)| {
            (objective.rank(moves), &policy) < (objective.rank(*best), first)
        }) {
            (self.ceiling.rank, self.found) = (objective.rank(moves), Some((moves, policy)));
        }
    }
}

impl Tree for Brancher<'_> {
    type Node = Node;

    fn expand(
        &mut self,
        Node(mut domains, guessed): Node,
        children: &mut Vec<Node>,
    ) -> Result<(), Stopped> {
        if self.nodes >= self.most_nodes || self.one_is_enough && self.found.is_some() {
            return Err(Stopped);
        }
        self.nodes += 1;
        if let Err(Conflict(emptied)) = self.bounder.narrow(&mut domains, self.ceiling) {
            self.accuse(guessed.into_iter().chain(emptied));
        } else if let Some(view) = self.next_view(&domains) {
            let mut choices: Vec<_> = members(domains[view]).collect();
            choices.sort_by_key(|&choice| self.bounder.detours[view][choice]);
            children.extend(choices.into_iter().map(|choice| {
                domains[view] = 1 << choice;
                Node(domains.clone(), Some(view))
            }));
        } else {
            self.consider(&domains);
        }
        Ok(())
    }
}
