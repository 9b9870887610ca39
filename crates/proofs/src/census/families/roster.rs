//! A sorted list of policies, searched as a trie: the members of a family are found without a scan.

use std::ops::Range;

use cardinal_sorters::search::{Menu, Offer};

/// So few policies are quicker to scan than to search.
const SCANNED: usize = 32;

/// Policies, each with a mark that says what is known of it.
pub(super) struct Roster<Mark> {
    /// The moves of each view, from the one that matters most to the order.
    views: Vec<Offer>,
    pub policies: Vec<Offer>,
    pub marks: Vec<Mark>,
}

impl<Mark: Copy> Roster<Mark> {
    pub fn new(menu: &Menu, mut policies: Vec<Offer>, mark: Mark) -> Self {
        policies.sort_unstable();
        let mut views: Vec<_> = menu.views().collect();
        views.reverse();
        Self { views, marks: vec![mark; policies.len()], policies }
    }

    /// The places of the members of `family`.
    pub fn members(&self, family: Offer) -> Vec<usize> {
        let mut found = vec![];
        self.descend(family, 0, 0..self.policies.len(), &mut found);
        found
    }

    /// The family of all the policies that make `moves`, whatever they do in other views.
    pub fn making(&self, moves: Offer) -> Offer {
        let free = self.views.iter().filter(|&&view| (view & moves).is_empty());
        free.fold(moves, |family, &view| family | view)
    }

    /// Gives `mark` to the members of `family` whose marks `may_change`, and counts them.
    pub fn mark(&mut self, family: Offer, may_change: impl Fn(Mark) -> bool, mark: Mark) -> usize {
        let mut members = self.members(family);
        members.retain(|&member| may_change(self.marks[member]));
        members.iter().for_each(|&member| self.marks[member] = mark);
        members.len()
    }

    /// The policies of `range` agree in the first `depth` views, so they are in the order of the next.
    fn descend(&self, family: Offer, depth: usize, range: Range<usize>, found: &mut Vec<usize>) {
        if range.len() <= SCANNED {
            return found.extend(range.filter(|&place| family.includes(self.policies[place])));
        }
        let (view, mut start) = (self.views[depth], range.start);
        while start < range.end {
            let step = self.policies[start] & view;
            let alike = self.policies[start..range.end].partition_point(|&it| it & view == step);
            if family.includes(step) {
                self.descend(family, depth + 1, start..start + alike, found);
            }
            start += alike;
        }
    }
}
