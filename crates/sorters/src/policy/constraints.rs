//! Limits on the moves that a policy may make, which narrow a search.

use std::ops::Range;

use super::{Family, ReadError};
use crate::{Card, Move, Sight, Space, View};

/// The moves that each view is allowed. The default allows all.
///
/// ```
/// use cardinal_sorters::{Constraints, View};
///
/// let constraints = Constraints::read("* * - : left to right or middle to right")?;
/// assert!(constraints.allows(View([2, 1, 0]), "MR".parse()?));
/// assert!(!constraints.allows(View([2, 1, 0]), "ML".parse()?));
/// assert!(constraints.allows(View([2, 1, 3]), "ML".parse()?));
/// # Ok::<(), cardinal_sorters::ReadError>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Constraints {
    /// The moves that no view may make.
    barred: Vec<Move>,
    rules: Family,
}

impl Constraints {
    /// Reads a policy file in which a rule may offer several moves, joined by `or`. The first rule
    /// that matches a view limits its moves, and a view that none matches is free.
    pub fn read(text: &str) -> Result<Self, ReadError> {
        Family::read(text).map(|rules| Self { barred: vec![], rules })
    }

    /// These constraints, with no view allowed any move but `moves`.
    #[must_use]
    pub fn only_moves(mut self, moves: &[Move]) -> Self {
        self.barred.extend(Move::ALL.into_iter().filter(|step| !moves.contains(step)));
        self
    }

    /// Whether a policy may make `step`, a legal move, in `view`.
    pub fn allows(&self, view: View, step: Move) -> bool {
        let mut offered = self.rules.moves_for(view).peekable();
        let is_free = offered.peek().is_none();
        !self.barred.contains(&step) && (is_free || offered.any(|other| other == step))
    }

    /// The sight that the rules were written for.
    pub fn sight(&self) -> Option<Sight> {
        self.rules.first.sight
    }

    /// The limit on the middle stack that they were written for.
    pub fn middle(&self) -> Option<Card> {
        self.rules.first.middle
    }

    /// See [`Policy::unread`](crate::Policy::unread).
    pub fn unread(&self) -> &[ReadError] {
        self.rules.first.unread()
    }

    /// A view of `space` that is allowed no move, so that the space has no policy at all.
    /// Ask [`Space::has_table`] first.
    pub fn view_without_moves(&self, space: Space) -> Option<View> {
        let has_none = |&view: &View| !view.legal_moves().any(|step| self.allows(view, step));
        space.views().into_iter().find(has_none)
    }

    /// The bytes of each rule that is the first match of no view of `space`, and so limits nothing.
    /// Ask [`Space::has_table`] first.
    pub fn idle_rules(&self, space: Space) -> Vec<Range<usize>> {
        let mut is_idle = vec![true; self.rules.first.rules.len()];
        for rule in space.views().into_iter().filter_map(|view| self.rules.first.first_match(view))
        {
            is_idle[rule] = false;
        }
        let rules = self.rules.first.rules.iter().zip(is_idle);
        rules.filter(|(_, is_idle)| *is_idle).map(|(rule, _)| rule.span()).collect()
    }
}
