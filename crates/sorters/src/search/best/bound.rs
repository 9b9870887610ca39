//! Strikes out the choices that no policy under a ceiling can make.
//!
//! Shortest paths under the choices that are left bound every start's moves from below. A state in an
//! open view also answers for the starts whose chains end at it: a choice that takes it some moves out
//! of its way takes all of them as far.

use super::Objective;
use crate::search::Moves;
use crate::search::deck::Deck;
use crate::search::decks::Decks;
use crate::search::distances::{Distances, UNREACHED};
use crate::search::follower::Follower;
use crate::search::lanes::members;
use crate::search::views::MOST_CHOICES;

/// What is still worth finding.
#[derive(Clone, Copy, Debug)]
pub(super) struct Ceiling {
    pub objective: Objective,
    /// The greatest value, and the greatest other objective at that value.
    pub rank: (u64, u64),
    pub max_worst: u32,
}

impl Ceiling {
    /// The limits on policies that take at least `least`.
    fn limits(self, least: Moves) -> Moves {
        let (value, other) = self.rank;
        let other = if self.objective.rank(least).0 < value { u64::MAX } else { other };
        let (worst, total) =
            if self.objective == Objective::Worst { (value, other) } else { (other, value) };
        Moves { worst: worst.min(self.max_worst.into()) as u32, total }
    }

    pub fn admits(self, moves: Moves) -> bool {
        let limits = self.limits(moves);
        moves.worst <= limits.worst && moves.total <= limits.total
    }
}

/// The starts whose chains end at a state.
#[derive(Clone, Copy, Default)]
struct Load {
    starts: u32,
    farthest: u32,
}

/// No policy is left, and this view, if any, ran out of choices.
pub(super) struct Conflict(pub Option<usize>);

pub(super) struct Bounder<'a> {
    decks: &'a Decks,
    /// The decks that are looked at in every node. The others are only played by whole policies.
    eager: usize,
    distances: Distances,
    roots: Vec<u32>,
    loads: Vec<Load>,
    followers: Vec<Follower>,
    /// For each open view and choice, the moves that it adds to the bound on the total.
    pub detours: Vec<[u64; MOST_CHOICES]>,
}

impl<'a> Bounder<'a> {
    pub fn new(decks: &'a Decks, eager: usize) -> Self {
        let (distances, roots, loads) = Default::default();
        let followers = decks.all().map(|_| Follower::default()).collect();
        Self {
            decks,
            eager,
            distances,
            roots,
            loads,
            followers,
            detours: vec![[0; MOST_CHOICES]; decks.views.len()],
        }
    }

    /// Narrows `domains` until nothing more follows.
    pub fn narrow(&mut self, domains: &mut [u8], ceiling: Ceiling) -> Result<(), Conflict> {
        let mut changed = true;
        while std::mem::take(&mut changed) {
            for deck in self.decks.all().take(self.eager) {
                let least = self.survey(deck, domains).ok_or(Conflict(None))?;
                let is_largest = std::ptr::eq(deck, self.decks.largest());
                if is_largest && !ceiling.admits(least) {
                    return Err(Conflict(None));
                }
                let limits = if is_largest { ceiling.limits(least) } else { Moves::ANY };
                changed |= self.strike_far_choices(deck, domains, limits.worst)?;
                changed |= self.strike_long_detours(domains, limits.total - least.total)?;
            }
        }
        Ok(())
    }

    /// What a whole policy takes, if it sorts every deck and is under the ceiling.
    pub fn play(&mut self, policy: &[u8], ceiling: Ceiling) -> Option<Moves> {
        let mut decks: Vec<_> = self.decks.all().zip(&mut self.followers).collect();
        let (largest, follower) = decks.pop()?;
        let limits = ceiling.limits(Moves { worst: 0, total: 0 });
        let moves =
            follower.measure(largest, policy, limits).filter(|&moves| ceiling.admits(moves))?;
        let mut others = decks.into_iter().skip(self.eager);
        others
            .all(|(deck, follower)| follower.measure(deck, policy, Moves::ANY).is_some())
            .then_some(moves)
    }

    /// Measures the distances, and finds each state's root and each root's load.
    pub fn survey(&mut self, deck: &Deck, domains: &[u8]) -> Option<Moves> {
        let worst = self.distances.measure(deck, domains)?;
        self.loads.resize(deck.lost() + 1, Load::default());
        self.roots.resize(deck.lost() + 1, 0);
        (self.roots[deck.goal()], self.roots[deck.lost()]) =
            (deck.goal() as u32, deck.lost() as u32);
        self.loads.fill(Load::default());
        let mut total = 0;
        for &state in self.distances.nearest_first(deck) {
            let (domain, distance) = (
                domains[usize::from(deck.view_of[state as usize])],
                self.distances.of[state as usize],
            );
            let ahead = self.roots[deck.after(state as usize, domain.trailing_zeros() as u8)];
            let root = if domain.is_power_of_two() { ahead } else { state };
            self.roots[state as usize] = root;
            self.loads[root as usize] =
                Load { starts: self.loads[root as usize].starts + 1, farthest: distance };
            total += u64::from(distance);
        }
        Some(Moves { worst, total })
    }

    /// Also strikes those that loop or lose, and notes each one's detour.
    fn strike_far_choices(
        &mut self,
        deck: &Deck,
        domains: &mut [u8],
        limit: u32,
    ) -> Result<bool, Conflict> {
        let (mut changed, distances) = (false, &self.distances.of);
        for (view, domain) in
            domains.iter_mut().enumerate().filter(|(_, domain)| !domain.is_power_of_two())
        {
            for choice in members(*domain) {
                let (mut fails, mut detours, mut is_shortest) = (false, 0, false);
                for state in deck.states(view) {
                    let (next, load) = (deck.next[state][choice] as usize, self.loads[state]);
                    let detour = 1 + distances[next] - distances[state];
                    fails |= (self.roots[next] as usize == state)
                        | (distances[next] == UNREACHED)
                        | (load.farthest + detour > limit);
                    is_shortest |= detour == 0;
                    detours += u64::from(load.starts) * u64::from(detour);
                }
                self.detours[view][choice] = detours;
                *domain &= !(u8::from(fails) << choice);
                // Striking a move that is on no shortest path changes nothing, until one is left.
                changed |= fails && (is_shortest || domain.is_power_of_two());
            }
            if *domain == 0 {
                return Err(Conflict(Some(view)));
            }
        }
        Ok(changed)
    }

    /// No start is counted under two views, so the least detours of all the open views add up.
    fn strike_long_detours(&self, domains: &mut [u8], slack: u64) -> Result<bool, Conflict> {
        if slack > u64::MAX / 2 {
            return Ok(false);
        }
        let least = |view: usize, domain: u8| {
            members(domain).map(|choice| self.detours[view][choice]).min().unwrap_or(0)
        };
        let open = domains.iter().enumerate().filter(|(_, domain)| !domain.is_power_of_two());
        let slack = slack
            .checked_sub(open.map(|(view, &domain)| least(view, domain)).sum())
            .ok_or(Conflict(None))?;
        let mut changed = false;
        for (view, domain) in
            domains.iter_mut().enumerate().filter(|(_, domain)| !domain.is_power_of_two())
        {
            let longest = least(view, *domain) + slack;
            for choice in members(*domain).filter(|&choice| self.detours[view][choice] > longest) {
                *domain &= !(1 << choice);
                changed = true;
            }
        }
        Ok(changed)
    }
}
