//! Reads the lines of a census by families, and works out afresh which policies they decide.
//!
//! It takes each certificate at its word. [`verify`](crate::verify) is what checks one.

use cardinal_core::{Stop, Stopped};
use cardinal_sorters::search::{Offer, SearchError};
use cardinal_sorters::{Constraints, Family, Policy, Space, Table};
use rayon::prelude::*;
use serde::Deserialize;
use serde_json::Value;

use super::has_given_decks;
use super::parts::Parts;
use super::roster::Roster;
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
            let certificate = Certificate::deserialize(stored).map_err(|error| unusable(&error))?;
            if certificate.given_small_decks && !has_given_decks(space) {
                let cause = "it takes decks as given that the candidates need not sort";
                return Err(Rejection::Invalid(cause.into()));
            }
            self.families[part].push(offer);
        }
        Ok(())
    }

    /// The number of certificates that were taken in.
    pub fn families(&self) -> u64 {
        self.families.iter().map(|of_part| of_part.len() as u64).sum()
    }

    /// Lists every candidate anew, and counts them by verdict.
    pub fn count(&self, stop: &Stop) -> Result<LineCounts, Stopped> {
        let of_part = |part: usize| {
            let mut counts = [0; 3];
            let verdicts = self.verdicts_in(part, self.parts.offers[part], stop)?.marks;
            verdicts.iter().for_each(|&verdict| counts[verdict as usize] += self.parts.copies());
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
        if offer.items().count() < menu.views().count() {
            return Ok(None);
        }
        Ok(self.verdicts_in(part, offer, stop)?.marks.pop())
    }

    /// Visits each candidate that keeps to `rules` and whose verdict `is_wanted`, until `visit` says to stop.
    pub fn each(
        &self,
        rules: &Constraints,
        is_wanted: impl Fn(Ruling) -> bool,
        stop: &Stop,
        mut visit: impl FnMut(Table, Ruling) -> bool,
    ) -> Result<(), Stopped> {
        let menu = &self.parts.menu;
        let allowed = menu.offer(|view, step| rules.allows(view, step));
        for is_image in [false, true].into_iter().take(self.parts.copies() as usize) {
            let reflect = |offer| if is_image { self.parts.mirror(offer) } else { offer };
            for (part, &offer) in self.parts.offers.iter().enumerate() {
                let listed = self.verdicts_in(part, offer & reflect(allowed), stop)?;
                for (policy, verdict) in listed.policies.into_iter().zip(listed.marks) {
                    stop.check()?;
                    if is_wanted(verdict) && !visit(menu.table(reflect(policy)), verdict) {
                        return Ok(());
                    }
                }
            }
        }
        Ok(())
    }

    /// The candidates in `family`, which lies within one part, each with its verdict.
    fn verdicts_in(
        &self,
        part: usize,
        family: Offer,
        stop: &Stop,
    ) -> Result<Roster<Ruling>, Stopped> {
        let menu = &self.parts.menu;
        let mut listed = Roster::new(menu, menu.sorters(family, stop)?, Ruling::Open);
        for &moves in &self.games[part] {
            stop.check()?;
            listed.mark(listed.making(moves), |_| true, Ruling::Refuted);
        }
        for &family in &self.families[part] {
            stop.check()?;
            listed.mark(family, |_| true, Ruling::Proved);
        }
        Ok(listed)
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
