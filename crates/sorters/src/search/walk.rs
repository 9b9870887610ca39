//! The tree of partial policies: one level for each view, down to the tail.
//!
//! A node knows how many policies lie under it, and every one of them is booked as pruned or handed to
//! a leaf. A space with 2¹²⁸ policies or more, which no count could finish, keeps no such books.

use cardinal_core::tree::Tree;
use cardinal_core::{Stop, Stopped};

use super::bulk;
use super::chains::{Cause, Chains};
use super::deck::Deck;
use super::distances::Distances;
use super::views::{OPEN, Views};

/// This near the leaves, looking for stranded states costs more than it saves.
const UNCHECKED_LEVELS: usize = 2;

pub(super) type Filter<'a> = Box<dyn FnMut(&[u8]) -> bool + 'a>;

#[derive(Clone)]
pub(super) struct Node<C> {
    pub chains: C,
    /// How many of the views before the tail are open.
    pub open: usize,
    policies: u128,
}

pub(super) struct Walk<'a, C, L> {
    pub views: &'a Views,
    pub deck: &'a Deck,
    /// Takes a partial policy with only the tail open, and says how many completions sort `deck`.
    pub leaf: L,
    /// Whether to branch in the views' own order, and not on the view that promises the fewest nodes.
    pub in_order: bool,
    /// A further test, which says whether any wanted policy makes some choices.
    pub filter: Option<Filter<'a>>,
    /// Whether the number of sorters is all that is wanted, once `leaf` has been shown one. Those
    /// that it is then not shown are added to `in_bulk`.
    pub only_counts: bool,
    pub in_bulk: u128,
    has_shown_one: bool,
    /// The policies removed, by [`Cause`].
    pub pruned: [u128; 4],
    pub nodes: u64,
    distances: Distances,
    chains: std::marker::PhantomData<C>,
}

impl<'a, C: Chains, L: FnMut(&C) -> Result<u128, Stopped>> Walk<'a, C, L> {
    pub fn new(views: &'a Views, deck: &'a Deck, leaf: L) -> Self {
        let (distances, chains) = Default::default();
        Self {
            views,
            deck,
            leaf,
            in_order: false,
            filter: None,
            only_counts: false,
            in_bulk: 0,
            has_shown_one: false,
            pruned: [0; 4],
            nodes: 0,
            distances,
            chains,
        }
    }

    /// The node after the first views have made these choices, unless that is pruned.
    pub fn open(&mut self, opening: impl Iterator<Item = usize>) -> Option<Node<C>> {
        let (mut chains, mut chosen) = (Ok(C::new(self.views, self.deck)), 0);
        for choice in opening {
            chains = chains.and_then(|mut chains: C| {
                chains.choose(self.deck, chosen, choice as u8).map(|()| chains)
            });
            chosen += 1;
        }
        let policies =
            self.views.policies_from(0).and(self.views.policies_from(chosen)).unwrap_or(0);
        let chains = chains.map_err(|cause| self.prune(cause, policies)).ok()?;
        Some(Node { chains, open: self.views.branching - chosen, policies })
    }

    pub fn walk_opening(
        &mut self,
        opening: impl Iterator<Item = usize>,
        stop: &Stop,
    ) -> Result<(), Stopped> {
        self.open(opening).map_or(Ok(()), |root| self.walk(root, stop))
    }

    #[inline]
    fn prune(&mut self, cause: Cause, policies: u128) {
        self.pruned[cause as usize] += policies;
    }

    fn is_hopeless(&mut self, node: &Node<C>) -> bool {
        let unchecked = if self.only_counts { bulk::VIEWS + 1 } else { UNCHECKED_LEVELS };
        let Self { views, deck, filter, distances, .. } = self;
        node.open > unchecked && !node.chains.is_connected(views, deck, distances)
            || filter.as_mut().is_some_and(|has_any| !has_any(node.chains.choices()))
    }

    /// The open view with the fewest choices left, and of those one that can lead into the goal.
    fn next_view(&self, node: &Node<C>) -> usize {
        let mut open =
            (0..self.views.branching).filter(|&view| node.chains.choices()[view] == OPEN);
        let promise = |&view: &usize| {
            let (mut fails, mut arrives) = (0_u8, false);
            for state in self.deck.states(view) {
                for choice in 0..self.views.arities[view] {
                    let root = node.chains.root(self.deck.after(state, choice));
                    fails |= u8::from(root == state || root == self.deck.lost()) << choice;
                    arrives |= root == self.deck.goal();
                }
            }
            let left = self.views.arities[view] - fails.count_ones() as u8;
            (left.min(2), !arrives, left)
        };
        let view = if self.in_order || node.open <= UNCHECKED_LEVELS {
            open.next()
        } else {
            open.min_by_key(promise)
        };
        view.expect("a node above the leaves has an open view")
    }
}

impl<C: Chains, L: FnMut(&C) -> Result<u128, Stopped>> Tree for Walk<'_, C, L> {
    type Node = Node<C>;

    fn expand(&mut self, node: Node<C>, children: &mut Vec<Node<C>>) -> Result<(), Stopped> {
        self.nodes += 1;
        if node.open == bulk::VIEWS && self.only_counts && self.has_shown_one {
            let sorters = u128::from(bulk::sorters(self.views, self.deck, &node.chains));
            self.in_bulk += sorters;
            self.prune(Cause::Closing, node.policies - sorters);
        } else if self.is_hopeless(&node) {
            self.prune(Cause::Stranded, node.policies);
        } else if node.open == 0 {
            let sorters = (self.leaf)(&node.chains)?;
            self.has_shown_one |= sorters > 0;
            self.prune(Cause::Closing, node.policies.saturating_sub(sorters));
        } else {
            let view = self.next_view(&node);
            let policies = share(node.policies, self.views.arities[view]);
            for choice in 0..self.views.arities[view] {
                let mut chains = node.chains.clone();
                match chains.choose(self.deck, view, choice) {
                    Ok(()) => children.push(Node { chains, open: node.open - 1, policies }),
                    Err(cause) => self.prune(cause, policies),
                }
            }
        }
        Ok(())
    }
}

/// Division by a constant is many times faster.
#[inline]
fn share(policies: u128, arity: u8) -> u128 {
    match arity {
        2 => policies / 2,
        4 => policies / 4,
        _ => policies / 6,
    }
}
