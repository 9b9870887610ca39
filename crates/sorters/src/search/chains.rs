//! A partial policy, as the place where each state's chain of chosen moves ends.
//!
//! A chain ends at its *root*: the goal, or a state whose view is still open. So a move closes a loop
//! exactly when it leads to a state whose root is the state that it leaves.

use super::deck::Deck;
use super::distances::Distances;
use super::views::{OPEN, Views};

/// Why a partial policy has no sorter among its completions.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Cause {
    Loop,
    Overfull,
    Stranded,
    /// The completions of a leaf that are no sorters.
    Closing,
}

pub(super) trait Chains: Clone {
    fn new(views: &Views, deck: &Deck) -> Self;

    /// At least one for each view.
    fn choices(&self) -> &[u8];

    fn root(&self, state: usize) -> usize;

    /// Makes a choice for an open view. After a failure the value is of no further use.
    fn choose(&mut self, deck: &Deck, view: usize, choice: u8) -> Result<(), Cause>;

    /// Whether every state has some way to the goal, if those in open views may move as they like.
    fn is_connected(&self, views: &Views, deck: &Deck, distances: &mut Distances) -> bool {
        distances.measure(deck, &allowed(self.choices())[..views.len()]).is_some()
    }

    /// The root that `choice` would give to `state`, which is a root itself.
    #[inline]
    fn root_after(&self, deck: &Deck, state: usize, choice: u8) -> Result<usize, Cause> {
        match self.root(deck.after(state, choice)) {
            root if root == state => Err(Cause::Loop),
            root if root == deck.lost() => Err(Cause::Overfull),
            root => Ok(root),
        }
    }
}

/// The choices that a partial policy leaves, as a set of bits for each view.
pub(super) fn allowed(choices: &[u8]) -> Vec<u8> {
    choices.iter().map(|&choice| if choice == OPEN { u8::MAX } else { 1 << choice }).collect()
}

/// For a deck of any size.
#[derive(Clone)]
pub(super) struct Forest {
    roots: Vec<u32>,
    choices: Vec<u8>,
}

impl Forest {
    /// Follows the links that a choice has just made, and shortens them.
    fn find(&mut self, mut state: usize) -> usize {
        while self.root(state) != state {
            self.roots[state] = self.roots[self.root(state)];
            state = self.root(state);
        }
        state
    }
}

impl Chains for Forest {
    fn new(views: &Views, deck: &Deck) -> Self {
        Self { roots: (0..=deck.lost() as u32).collect(), choices: vec![OPEN; views.len()] }
    }

    fn choices(&self) -> &[u8] {
        &self.choices
    }

    fn root(&self, state: usize) -> usize {
        self.roots[state] as usize
    }

    fn choose(&mut self, deck: &Deck, view: usize, choice: u8) -> Result<(), Cause> {
        self.choices[view] = choice;
        for state in deck.states(view) {
            let next = deck.after(state, choice);
            self.roots[next] = self.find(next) as u32;
            self.roots[state] = self.root_after(deck, state, choice)? as u32;
        }
        (0..deck.goal()).for_each(|state| self.roots[state] = self.find(state) as u32);
        Ok(())
    }
}

/// The fast path: with at most 64 states, a root is a byte and a set of states is a word.
#[derive(Clone, Copy)]
pub(super) struct Grove {
    roots: [u8; Grove::STATES],
    choices: [u8; Grove::STATES],
}

impl Grove {
    const STATES: usize = 64;

    pub fn fits(views: &Views, deck: &Deck) -> bool {
        deck.lost() < Self::STATES && views.len() <= Self::STATES
    }

    /// The leaf that a walk reached by `choices`.
    pub fn of(views: &Views, deck: &Deck, choices: &[u8]) -> Self {
        let mut grove = Self::new(views, deck);
        (0..views.branching)
            .try_for_each(|view| grove.choose(deck, view, choices[view]))
            .expect("a leaf has no loop");
        grove
    }
}

impl Chains for Grove {
    fn new(_: &Views, _: &Deck) -> Self {
        Self { roots: std::array::from_fn(|state| state as u8), choices: [OPEN; Self::STATES] }
    }

    fn choices(&self) -> &[u8] {
        &self.choices
    }

    #[inline]
    fn root(&self, state: usize) -> usize {
        self.roots[state % Self::STATES].into()
    }

    #[inline]
    fn choose(&mut self, deck: &Deck, view: usize, choice: u8) -> Result<(), Cause> {
        self.choices[view] = choice;
        for state in deck.states(view) {
            let (old, new) = (state as u8, self.root_after(deck, state, choice)? as u8);
            self.roots.iter_mut().for_each(|root| *root = if *root == old { new } else { *root });
        }
        Ok(())
    }

    fn is_connected(&self, views: &Views, deck: &Deck, _: &mut Distances) -> bool {
        let (mut exits, mut stranded) = ([0_u64; Self::STATES], 0_u64);
        let open = (0..views.len()).filter(|&view| self.choices[view] == OPEN);
        for state in open.flat_map(|view| deck.states(view)) {
            exits[state] = deck.next[state]
                .iter()
                .fold(0, |exits, &next| exits | 1 << self.root(next as usize));
            stranded |= 1 << state;
        }
        let mut connected = 1 << deck.goal();
        loop {
            let (before, mut waiting) = (connected, stranded & !connected);
            while waiting != 0 {
                let state = waiting.trailing_zeros() as usize;
                connected |= u64::from(exits[state] & connected != 0) << state;
                waiting &= waiting - 1;
            }
            if connected == before || stranded & !connected == 0 {
                return stranded & !connected == 0;
            }
        }
    }
}
