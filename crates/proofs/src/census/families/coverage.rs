//! Reads the lines of a census by families, and works out afresh which policies they decide.
//!
//! It takes each certificate at its word. [`verify`](crate::verify) is what checks one.

use cardinal_core::{Stop, Stopped};
use cardinal_sorters::search::{Offer, SearchError};
use cardinal_sorters::{Constraints, Family, Policy, Space, Table};
use rayon::prelude::*;
use serde::Deserialize;
use serde_json::Value;

use super::parts::Parts;
use crate::stored::Refutation;
use crate::{Certificate, LineCounts, Rejection};

/// The families and failing games of a census, by the part for which each was found.
pub struct Coverage {
    parts: Parts,
    families: Vec<Vec<Offer>>,
    /// The moves that each game makes.
    games: Vec<Vec<Offer>>,
}

impl Coverage {
    /// With no lines yet.
    pub fn new(space: Space, constraints: &Constraints) -> Result<Self, SearchError> {
        let parts = Parts::new(space, constraints)?;
        let none = vec![vec![]; parts.offers.len()];
        Ok(Self { parts, families: none.clone(), games: none })
    }

    /// Takes in one line. It must be about this space, and a certificate must claim all its decks.
    pub fn add(&mut self, stored: &Value, stop: &Stop) -> Result<(), Rejection> {
        let unusable = |error: &dyn std::fmt::Display| Rejection::Unusable(error.to_string());
        let foreign = || Rejection::Invalid("it is not about the policies of this census".into());
        let (menu, space) = (&self.parts.menu, self.parts.menu.space());
        let text = stored["policy"].as_str().unwrap_or_default();
        let family = Family::read(text).map_err(|error| unusable(&error))?;
        let offer = menu.offer(|view, step| family.moves_for(view).any(|offered| offered == step));
        let part = self.parts.part_of(offer).ok_or_else(foreign)?;
        let terms = (family.first().sight, family.first().middle, stored["from_cards"].as_u64());
        if terms != (Some(space.sight), space.middle, Some(space.cards.smallest().into())) {
            return Err(foreign());
        }
        if stored["verdict"] == "refuted" {
            let game = Refutation::deserialize(stored).map_err(|error| unusable(&error))?;
            self.games[part].push(game.moves_made(menu, stop)?);
        } else if stored["verdict"] == "proved" {
            Certificate::deserialize(stored).map_err(|error| unusable(&error))?;
            self.families[part].push(offer);
        }
        Ok(())
    }

    /// Lists every candidate anew, and counts them by verdict.
    pub fn count(&self, stop: &Stop) -> Result<LineCounts, Stopped> {
        let of_part = |part: usize| {
            let mut counts = [0; 3];
            for policy in self.parts.candidates(part, stop)? {
                counts[self.verdict_in(part, policy) as usize] += self.parts.copies();
            }
            Ok(counts)
        };
        let add = |a: [u64; 3], b: [u64; 3]| Ok([0, 1, 2].map(|verdict| a[verdict] + b[verdict]));
        let parts = (0..self.families.len()).into_par_iter();
        let [proved, refuted, open] = parts.map(of_part).try_reduce(|| [0; 3], add)?;
        Ok(LineCounts { proved, refuted, open })
    }

    /// Nothing if the policy is no candidate.
    pub fn verdict(&self, policy: &Policy, stop: &Stop) -> Result<Option<Ruling>, Stopped> {
        let menu = &self.parts.menu;
        let mut offer = menu.offer(|view, step| policy.move_for(view) == Some(step));
        if self.parts.part_of(offer).is_none() && menu.is_mirrored() {
            offer = self.parts.mirror(offer);
        }
        let Some(part) = self.parts.part_of(offer) else { return Ok(None) };
        let is_whole = offer.items().count() == menu.views().count();
        let sorts = is_whole && !menu.sorters(offer, stop)?.is_empty();
        Ok(sorts.then(|| self.verdict_in(part, offer)))
    }

    /// Visits each candidate whose verdict `is_wanted`, until `visit` says to stop.
    pub fn each(
        &self,
        is_wanted: impl Fn(Ruling) -> bool,
        stop: &Stop,
        mut visit: impl FnMut(Table, Ruling) -> bool,
    ) -> Result<(), Stopped> {
        let menu = &self.parts.menu;
        for part in 0..self.families.len() {
            for policy in self.parts.candidates(part, stop)? {
                stop.check()?;
                let verdict = self.verdict_in(part, policy);
                if !is_wanted(verdict) {
                    continue;
                }
                let mirror = menu.is_mirrored().then(|| self.parts.mirror(policy));
                if ![policy].into_iter().chain(mirror).all(|it| visit(menu.table(it), verdict)) {
                    return Ok(());
                }
            }
        }
        Ok(())
    }

    fn verdict_in(&self, part: usize, policy: Offer) -> Ruling {
        if self.families[part].iter().any(|family| family.includes(policy)) {
            Ruling::Proved
        } else if self.games[part].iter().any(|&moves| policy.includes(moves)) {
            Ruling::Refuted
        } else {
            Ruling::Open
        }
    }
}

/// What a census says of one policy.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Ruling {
    /// It sorts every deck.
    Proved,
    /// It fails on some deck.
    Refuted,
    /// Neither is known.
    Open,
}
