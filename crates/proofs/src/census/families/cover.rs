//! Decides one part: a greedy set cover of its candidates, by refutations and by proved families.

use std::mem::take;

use cardinal_core::{Stop, Stopped, Tally};
use cardinal_sorters::Card;
use cardinal_sorters::search::{Menu, Offer};
use rand::SeedableRng;
use rand::seq::SliceRandom;
use rand_chacha::ChaCha8Rng;

use super::decks::{Decks, SIFTED_TO};
use super::proving::Trials;
use super::refuting::Games;
use super::roster::Roster;
use super::widening::widen;
use super::{FamilyCensus, FamilyVerdicts, racing};
use crate::Rejection;
use crate::census::lines::Record;
use crate::census::tally::{Failure, Verdicts};
use crate::certificate::{Certificate, FORMAT, Step, limits};
use crate::stored::Refutation;

/// A family is tried with free choices on the decks up to this size.
const WIDENED_TO: Card = 6;
// Costs, in the finder's unit of work.
const WIDENING_COST: u64 = 500_000;
const CHECKING_COST: u64 = 12_000_000;
/// The cover ends once so many seeds in a row have together cost more than they were worth.
const SEEDS_JUDGED_TOGETHER: usize = 100;

/// Why a part has no tally.
enum Halt {
    Stopped(Stopped),
    /// Two parts of the program disagree.
    Fault(String),
}

impl From<Stopped> for Halt {
    fn from(stopped: Stopped) -> Self {
        Self::Stopped(stopped)
    }
}

impl From<Rejection> for Halt {
    fn from(rejection: Rejection) -> Self {
        match rejection {
            Rejection::Stopped(stopped) => Self::Stopped(stopped),
            other => Self::Fault(format!("the checker did not accept what was found: {other}")),
        }
    }
}

pub(super) struct Cover<'a> {
    census: &'a FamilyCensus,
    menu: &'a Menu,
    decks: &'a Decks,
    stop: &'a Stop,
    games: Games<'a>,
    lines: &'a mut Vec<u8>,
    tally: FamilyVerdicts,
    families: Vec<Offer>,
}

impl<'a> Cover<'a> {
    /// The verdicts on a part. Its certificates and refutations are added to `lines`.
    pub fn of_part(
        census: &'a FamilyCensus,
        part: usize,
        decks: &'a Decks,
        lines: &'a mut Vec<u8>,
        stop: &'a Stop,
    ) -> Result<FamilyVerdicts, Stopped> {
        let menu = &census.parts.menu;
        let games = Games::new(menu, stop);
        let tally = FamilyVerdicts::default();
        let mut cover = Self { census, menu, decks, stop, games, lines, tally, families: vec![] };
        match cover.decide(part) {
            Ok(()) => {}
            Err(Halt::Stopped(stopped)) => return Err(stopped),
            Err(Halt::Fault(fault)) => cover.tally.verdicts.fault = Some(fault),
        }
        Ok(cover.tally)
    }

    fn decide(&mut self, part: usize) -> Result<(), Halt> {
        let cards = self.menu.space().cards;
        let mut sorters = self.census.parts.candidates(part, self.stop)?;
        for cards in cards.largest() + 1..=SIFTED_TO {
            let failing = self.decks.sift(self.menu, &mut sorters, cards, self.stop)?;
            self.refute_all(Roster::new(self.menu, failing, Mark::Hopeful), cards)?;
        }
        let mut sorters = Roster::new(self.menu, sorters, Mark::Hopeful);
        self.cover(&mut sorters)?;
        let Roster { policies: mut proved, marks, .. } = sorters;
        self.tally.verdicts.open = self.weight(marks.iter().filter(|mark| mark.is_open()).count());

        let mut marks = marks.into_iter();
        proved.retain(|_| marks.next() == Some(Mark::Proved));
        for cards in 1..cards.smallest().min(SIFTED_TO + 1) {
            self.decks.sift(self.menu, &mut proved, cards, self.stop)?;
        }
        let is_known = cards.smallest() <= SIFTED_TO + 1;
        self.tally.proved_from_one = is_known.then(|| self.weight(proved.len()));
        self.tally.verdicts.fastest = racing::fastest(self.menu, &self.families, self.stop)?;
        Ok(())
    }

    /// Finds a lost game for each policy, all of which first fail with so many `cards`.
    fn refute_all(&mut self, mut failing: Roster<Mark>, cards: Card) -> Result<(), Halt> {
        for place in 0..failing.policies.len() {
            if failing.marks[place].is_open() {
                let game = self.games.on_deck(failing.policies[place], cards)?;
                let game = game.ok_or_else(|| Halt::Fault("the sieve failed a sorter".into()))?;
                self.refute(game, &mut failing, true)?;
            }
        }
        Ok(())
    }

    /// Grows families from random seeds, which fall most often in the largest, for as long as that pays.
    fn cover(&mut self, sorters: &mut Roster<Mark>) -> Result<(), Halt> {
        let mut seeds: Vec<u32> = (0..sorters.policies.len() as u32).collect();
        seeds.shuffle(&mut ChaCha8Rng::seed_from_u64(0));
        let (mut tried, mut earned, mut spent) = (0, 0u64, 0);
        for place in seeds.into_iter().map(|place| place as usize) {
            if !sorters.marks[place].may_be_seed() {
                continue;
            }
            let (gain, work) = self.grow(sorters.policies[place], sorters)?;
            (tried, earned, spent) =
                (tried + 1, earned.saturating_add(self.census.worth(gain)), spent + work);
            if tried % SEEDS_JUDGED_TOGETHER == 0 && take(&mut earned) < take(&mut spent) {
                break;
            }
        }
        Ok(())
    }

    /// Tries the family of one seed. Returns how many more policies are proved, and the work.
    fn grow(&mut self, seed: Offer, sorters: &mut Roster<Mark>) -> Result<(usize, u64), Halt> {
        self.stop.check()?;
        let (smallest, recipe) = (self.menu.space().cards.smallest(), self.census.recipe);
        let decks = self.decks.0.iter().take(WIDENED_TO.into()).skip(usize::from(smallest) - 1);
        let decks: Vec<_> = decks.flatten().collect();
        let widened = widen(self.menu, &decks, seed, sorters, Mark::is_wanted);
        let worth = self.census.worth(widened.gain);
        if worth < recipe.tiers[0].least_worth {
            sorters.mark(widened.family(), Mark::may_be_seed, Mark::PassedOver);
            return Ok((0, WIDENING_COST));
        }

        let large_from = smallest.max(limits::LEAST_LARGE.into());
        let mut trials = Trials::new(self.menu, recipe, worth);
        let proof = trials.prove(&widened, large_from, self.stop);
        self.stop.check()?;
        let (gain, checking) = match proof {
            Some((family, steps)) => {
                (self.certify(family, large_from, steps, sorters)?, CHECKING_COST)
            }
            None => (0, 0),
        };
        if gain == 0 {
            self.set_aside(seed, widened.family(), sorters)?;
        }
        Ok((gain, WIDENING_COST + trials.work + checking))
    }

    /// Nothing is proved until the checker has accepted it. Returns how many open policies it proves.
    fn certify(
        &mut self,
        family: Offer,
        large_from: Card,
        steps: Vec<Step>,
        sorters: &mut Roster<Mark>,
    ) -> Result<usize, Halt> {
        let certificate = Certificate {
            format: FORMAT,
            policy: self.menu.family(family).to_string(),
            from_cards: self.menu.space().cards.smallest(),
            large_from,
            mirrored: false,
            steps,
        };
        match crate::checker::check(&certificate, self.stop, &mut |_, _, _| {}) {
            Err(rejection) if rejection.is_for_a_limit() => return Ok(0),
            checked => checked?,
        };
        if sorters.members(family).into_iter().any(|member| sorters.marks[member] == Mark::Refuted)
        {
            return Err(contradiction());
        }
        let gain = sorters.mark(family, Mark::is_open, Mark::Proved);
        self.tally.verdicts.merge(&Verdicts::of_steps(self.weight(gain), &certificate.steps));
        self.tally.families += 1;
        self.families.push(family);
        self.lines.extend(Record::Family(certificate).line());
        Ok(gain)
    }

    /// A seed without a proof may fail late. If it is not seen to, its family is given up.
    fn set_aside(
        &mut self,
        seed: Offer,
        family: Offer,
        sorters: &mut Roster<Mark>,
    ) -> Result<(), Halt> {
        let sound_to = self.menu.space().cards.largest().max(SIFTED_TO);
        match self.games.at_random(seed, sound_to)? {
            Some(game) => self.refute(game, sorters, false)?,
            None if self.census.recipe.second_chance => {
                sorters.mark(family, |mark| mark == Mark::Doubted, Mark::Hard);
                sorters.mark(seed, Mark::is_wanted, Mark::Hard);
                sorters.mark(family, Mark::is_wanted, Mark::Doubted);
            }
            None => _ = sorters.mark(family, Mark::is_wanted, Mark::Hard),
        }
        Ok(())
    }

    /// Strikes off the `policies` that make the moves of a game. `least` says that they sort smaller decks.
    fn refute(
        &mut self,
        game: Refutation,
        policies: &mut Roster<Mark>,
        least: bool,
    ) -> Result<(), Halt> {
        let (cards, moves) = (game.verify(self.stop)?, game.moves_made(self.menu, self.stop)?);
        let losers = policies.making(moves);
        if policies.members(losers).into_iter().any(|loser| policies.marks[loser] == Mark::Proved) {
            return Err(contradiction());
        }
        let refuted = self.weight(policies.mark(losers, Mark::is_open, Mark::Refuted));
        let Refutation { policy, start, moves: length, .. } = game.clone();
        self.tally.verdicts.merge(&Verdicts {
            refuted,
            by_failing_cards: [(cards, refuted)].into(),
            latest_failure: Some(Failure { cards, policy, start, moves: length, least }),
            ..Verdicts::default()
        });
        self.lines.extend(Record::Refuted(game).line());
        Ok(())
    }

    fn weight(&self, listed: usize) -> u64 {
        self.census.parts.copies() * listed as u64
    }
}

fn contradiction() -> Halt {
    Halt::Fault("a proved family has a member that was refuted".into())
}

/// What is known of a candidate.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Mark {
    /// It may be a seed.
    Hopeful,
    /// No proof was found for one of its families, but it may still be a seed.
    Doubted,
    /// Its family was too small to try. It still adds to another family's worth.
    PassedOver,
    /// No proof was found for its family.
    Hard,
    Proved,
    Refuted,
}

impl Mark {
    fn is_wanted(self) -> bool {
        self.may_be_seed() || self == Self::PassedOver
    }

    fn may_be_seed(self) -> bool {
        matches!(self, Self::Hopeful | Self::Doubted)
    }

    fn is_open(self) -> bool {
        !matches!(self, Self::Proved | Self::Refuted)
    }
}
