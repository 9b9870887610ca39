//! Decides whether a partial policy can be completed to a sorter.

use cardinal_core::Stop;
use cardinal_core::tree::Tree;

use super::bound::{Bounder, Ceiling};
use super::branch::{Brancher, Node};
use super::{NO_LIMIT, Objective};
use crate::search::chains::allowed;
use crate::search::decks::Decks;
use crate::search::views::OPEN;

/// A walk in a fixed order can spend years under a choice that no sorter makes. This search picks
/// its own order, and learns which views matter.
pub(in crate::search) struct Oracle<'a> {
    decks: &'a Decks,
    brancher: Brancher<'a>,
    ceiling: Ceiling,
    /// The last sorter found, which answers for the whole path down to it.
    witness: Option<Vec<u8>>,
}

impl<'a> Oracle<'a> {
    pub fn new(decks: &'a Decks, max_worst: u32) -> Self {
        let ceiling = Ceiling { objective: Objective::Worst, rank: NO_LIMIT, max_worst };
        let mut brancher = Brancher::new(Bounder::new(decks, decks.all().count()), ceiling);
        brancher.one_is_enough = true;
        Self { decks, brancher, ceiling, witness: None }
    }

    /// After a stop, the answer means nothing.
    pub fn has_sorter(&mut self, choices: &[u8], stop: &Stop) -> bool {
        let fits = |sorter: &Vec<u8>| {
            sorter.iter().zip(choices).all(|(&own, &choice)| choice == OPEN || choice == own)
        };
        if self.witness.as_ref().is_some_and(fits) {
            return true;
        }
        let domains = self.decks.views.domains().into_iter().zip(allowed(choices));
        let domains = domains.map(|(all, allowed)| all & allowed).collect();
        self.brancher.ceiling = self.ceiling;
        let _ = self.brancher.walk(Node(domains, None), stop);
        self.brancher.found.take().map(|(_, sorter)| self.witness = Some(sorter)).is_some()
    }
}
