//! Decides one part: a greedy set cover of its candidates, by refutations and by proved families.

use std::mem::take;
use std::ops::RangeInclusive;

use cardinal_core::{Stop, Stopped, Tally};
use cardinal_sorters::Card;
use cardinal_sorters::search::{Menu, Offer};
use rand::SeedableRng;
use rand::seq::SliceRandom;
use rand_chacha::ChaCha8Rng;

use super::decks::{Decks, SIFTED_TO, WIDENED_TO};
use super::proving::{Proof, Trials};
use super::recipe::{Price, TIERS};
use super::refuting::Games;
use super::roster::Roster;
use super::widening::Widened;
use super::{FamilyCensus, FamilyVerdicts, racing};
use crate::Rejection;
use crate::census::lines::Record;
use crate::census::tally::{Failure, Verdicts};
use crate::certificate::{Certificate, FORMAT, FORMAT_WITH_GIVEN_DECKS};
use crate::stored::Refutation;

/// What the checker takes for one certificate, in the finder's unit of work.
const CHECKING_COST: u64 = 12_000_000;
/// The cover ends after a losing streak of at least so many seeds.
const SHORTEST_STREAK: usize = 40;
/// The streak must also have lost the worth of one candidate in so many. Most of the gain comes from
/// a few large families, which a large part takes many seeds to meet.
const CANDIDATES_PER_LOSS: usize = 50;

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
    price: Price,
    stop: &'a Stop,
    games: Games<'a>,
    lines: &'a mut Vec<u8>,
    tally: FamilyVerdicts,
    families: Vec<Offer>,
    /// Lost games that random play found, which count after those of the sifted decks.
    late: Vec<Refutation>,
}

impl<'a> Cover<'a> {
    /// The verdicts on a part. Its certificates and refutations are added to `lines`.
    pub fn of_part(
        census: &'a FamilyCensus,
        part: usize,
        &(ref decks, price): &'a (Decks, Price),
        lines: &'a mut Vec<u8>,
        stop: &'a Stop,
    ) -> Result<FamilyVerdicts, Stopped> {
        let menu = &census.parts.menu;
        let games = Games::new(menu, stop);
        let tally = FamilyVerdicts::default();
        let (families, late) = (vec![], vec![]);
        let mut cover =
            Self { census, menu, decks, price, stop, games, lines, tally, families, late };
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
        self.sift(&mut sorters, cards.largest() + 1..=WIDENED_TO)?;
        let mut sorters = Roster::new(self.menu, sorters, Mark::Hopeful);
        self.cover(&mut sorters, self.census.parts.offers[part])?;
        self.tally.verdicts.fastest =
            racing::fastest(self.menu, &self.families, &sorters, self.stop)?;

        // The largest deck takes the longest, so it is only played by those that have no proof.
        let Roster { policies: mut proved, marks, .. } = sorters;
        let mut marks = marks.into_iter();
        let mut open = proved.extract_if(.., |_| marks.next() != Some(Mark::Proved)).collect();
        self.sift(&mut open, cards.largest().max(WIDENED_TO) + 1..=SIFTED_TO)?;
        let mut open = Roster::new(self.menu, open, Mark::Hopeful);
        for game in take(&mut self.late) {
            self.refute(game, &mut open, false)?;
        }
        self.tally.verdicts.open = self.weight(open.marks.iter().filter(|it| it.is_open()).count());

        for cards in 1..cards.smallest().min(SIFTED_TO + 1) {
            self.decks.sift(self.menu, &mut proved, cards, self.stop)?;
        }
        let is_known = cards.smallest() <= SIFTED_TO + 1;
        self.tally.proved_from_one = is_known.then(|| self.weight(proved.len()));
        Ok(())
    }

    /// Takes out of `policies` those that fail on some `decks`, and finds a lost game for each.
    fn sift(&mut self, policies: &mut Vec<Offer>, decks: RangeInclusive<Card>) -> Result<(), Halt> {
        for cards in decks {
            let failing = self.decks.sift(self.menu, policies, cards, self.stop)?;
            let mut failing = Roster::new(self.menu, failing, Mark::Hopeful);
            for place in 0..failing.policies.len() {
                if failing.marks[place].is_open() {
                    let game = self.games.on_deck(failing.policies[place], cards)?;
                    let fault = || Halt::Fault("the sieve failed a sorter".into());
                    self.refute(game.ok_or_else(fault)?, &mut failing, true)?;
                }
            }
        }
        Ok(())
    }

    /// Grows families from random seeds, which fall most often in the largest, for as long as that pays.
    fn cover(&mut self, sorters: &mut Roster<Mark>, on_offer: Offer) -> Result<(), Halt> {
        let mut seeds: Vec<u32> = (0..sorters.policies.len() as u32).collect();
        seeds.shuffle(&mut ChaCha8Rng::seed_from_u64(0));
        let bearable = self.price.of(seeds.len() / CANDIDATES_PER_LOSS);
        let (mut streak, mut loss) = (0, 0u64);
        for place in seeds.into_iter().map(|place| place as usize) {
            if !sorters.marks[place].may_be_seed() {
                continue;
            }
            self.stop.check()?;
            let (seed, decks) = (sorters.policies[place], &self.decks.for_families);
            let widened = Widened::new(seed, on_offer, decks, sorters, Mark::is_wanted);
            let (gain, work) = self.grow(&widened, sorters)?;
            // The drawdown: how far gain less work has fallen since it was highest.
            loss = loss.saturating_add(work + widened.work).saturating_sub(self.price.of(gain));
            streak = if loss == 0 { 0 } else { streak + 1 };
            if streak >= SHORTEST_STREAK && loss > bearable {
                break;
            }
        }
        Ok(())
    }

    /// Tries the family of one seed. Returns how many more policies are proved, and the work.
    fn grow(
        &mut self,
        widened: &Widened,
        sorters: &mut Roster<Mark>,
    ) -> Result<(usize, u64), Halt> {
        let family = widened.family();
        if self.price.of(widened.gain(family)) < TIERS[0].least_worth {
            sorters.mark(family, Mark::may_be_seed, Mark::PassedOver);
            return Ok((0, 0));
        }
        let Self { census, price, stop, .. } = *self;
        let mut trials = Trials { census, price, widened, stop, work: 0 };
        let outcome = trials.prove();
        self.stop.check()?;
        match outcome {
            Ok(proof) => Ok((self.certify(proof, sorters)?, trials.work + CHECKING_COST)),
            Err(in_loops) => self.set_aside(widened, in_loops, sorters).map(|()| (0, trials.work)),
        }
    }

    /// Nothing is proved until the checker has accepted it. Returns how many open policies it proves.
    fn certify(&mut self, proof: Proof, sorters: &mut Roster<Mark>) -> Result<usize, Halt> {
        let ((family, steps), given_small_decks) = (proof, self.census.is_given_small_decks());
        let certificate = Certificate {
            format: if given_small_decks { FORMAT_WITH_GIVEN_DECKS } else { FORMAT },
            policy: self.menu.family(family).to_string(),
            from_cards: self.menu.space().cards.smallest(),
            large_from: self.census.large_from(),
            mirrored: false,
            given_small_decks,
            steps,
        };
        match crate::checker::check(&certificate, self.stop, &mut |_, _, _| {}) {
            Err(rejection) if rejection.is_for_a_limit() => return Ok(0),
            checked => checked?,
        };
        let gain = mark_unless_contradicted(sorters, family, Mark::Proved)?;
        self.tally.verdicts.merge(&Verdicts::of_steps(self.weight(gain), &certificate.steps));
        self.tally.families += 1;
        self.families.push(family);
        self.lines.extend(Record::Family(certificate).line());
        Ok(gain)
    }

    /// Gives up a seed that has no proof, whose moves `in_loops` the finder could not rule out.
    fn set_aside(
        &mut self,
        widened: &Widened,
        in_loops: Offer,
        sorters: &mut Roster<Mark>,
    ) -> Result<(), Halt> {
        let sound_to = self.menu.space().cards.largest().max(WIDENED_TO);
        if let Some(game) = self.games.at_random(widened.seed, sound_to)? {
            let losers = sorters.making(game.moves_made(self.menu, self.stop)?);
            mark_unless_contradicted(sorters, losers, Mark::Refuted)?;
            self.late.push(game);
        }
        // The same loops would be left of any policy with those moves, and mostly of its special kin.
        let kin = sorters.making(in_loops) | (widened.family() & self.census.special);
        sorters.mark(kin, Mark::is_wanted, Mark::Hard);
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
        let refuted = self.weight(mark_unless_contradicted(policies, losers, Mark::Refuted)?);
        if refuted == 0 {
            return Ok(());
        }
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

/// Gives a `verdict` to the open members of a family, and counts them. None may have the other verdict.
fn mark_unless_contradicted(
    policies: &mut Roster<Mark>,
    family: Offer,
    verdict: Mark,
) -> Result<usize, Halt> {
    let mut marks = policies.members(family).into_iter().map(|member| policies.marks[member]);
    if marks.any(|mark| !mark.is_open() && mark != verdict) {
        return Err(Halt::Fault("a proved family has a member that was refuted".into()));
    }
    Ok(policies.mark(family, Mark::is_open, verdict))
}

/// What is known of a candidate.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Mark {
    /// It may be a seed.
    Hopeful,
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
        self == Self::Hopeful
    }

    fn is_open(self) -> bool {
        !matches!(self, Self::Proved | Self::Refuted)
    }
}
