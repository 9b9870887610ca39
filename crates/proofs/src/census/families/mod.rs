//! A census of spaces with too many sorters to decide one at a time.
//!
//! A family offers several moves in some views, and one proof covers every policy that picks among
//! them. A failing game likewise refutes every policy that makes its moves. So each unit lists its
//! candidates, one word each, and strikes them off by the thousand. docs/census.md has the method.

mod cover;
mod coverage;
mod decks;
mod moves;
mod parts;
mod proving;
mod racing;
mod recipe;
mod refuting;
mod roster;
mod widening;

use cardinal_core::{
    Runner, Search, Stage, State, Stop, Stopped, StoredMethod, Tally, Unit, UnitList, Worker,
};
use cardinal_sorters::search::{Offer, SearchError};
use cardinal_sorters::{Card, Constraints, Sight, Space, View};
use cpu_time::ThreadTime;
use rand::SeedableRng;
use rand::seq::SliceRandom;
use rand_chacha::ChaCha8Rng;
use serde::{Deserialize, Serialize};

use self::cover::Cover;
pub use self::coverage::{Coverage, Ruling};
use self::decks::{Decks, SIFTED_TO};
use self::parts::Parts;
use self::recipe::Price;
use super::{Forecast, Racer, Verdicts};
use crate::certificate::{GIVEN_DECKS, limits};
use crate::finder::FULL_MEMORY;

/// Any change to the cover, the finder or their costs changes verdicts, and so needs a new version.
const METHOD: StoredMethod = StoredMethod::new("families", 2);
/// Room for the largest part's lists of candidates, and for its lines.
const LISTS_MEMORY: u64 = 512 << 20;
/// Room for the decks on which families are tried.
const MOVES_MEMORY: u64 = 16 << 20;
/// An estimate lists so many parts, and decides them in turn for about so many seconds.
const PARTS_LISTED: usize = 32;
const SECONDS_DECIDING: f64 = 10.0;

/// Asks of each sorter of a space whether it sorts every deck from the smallest size upward.
#[derive(Clone, Debug)]
pub struct FamilyCensus {
    parts: Parts,
    /// The moves of the views that tell some card by its value.
    special: Offer,
    effort: u32,
}

/// The verdicts on single policies, and what gave them.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct FamilyVerdicts {
    /// It measures no growth.
    pub verdicts: Verdicts,
    /// The number of certificates.
    pub families: u64,
    /// The proved that also sort the decks below the claim, if those are small enough to play.
    pub proved_from_one: Option<u64>,
    /// The number of starts in the mean of the fastest, if it won a final.
    #[serde(skip)]
    pub fastest_starts: Option<u64>,
    #[serde(skip)]
    finalists: Vec<Racer>,
}

impl Tally for FamilyVerdicts {
    fn merge(&mut self, other: &Self) {
        let winners = self.verdicts.fastest.iter().chain(&other.verdicts.fastest);
        racing::qualify(&mut self.finalists, winners.chain(&other.finalists));
        self.verdicts.merge(&other.verdicts);
        self.families += other.families;
        if let Some(more) = other.proved_from_one {
            *self.proved_from_one.get_or_insert(0) += more;
        }
    }
}

impl FamilyCensus {
    /// Of all the sorters of `space`.
    pub fn new(space: Space, constraints: &Constraints, effort: u32) -> Result<Self, SearchError> {
        let parts = Parts::new(space, constraints)?;
        let midway = |view: View| View(view.0.map(|top| if top == 0 { 0 } else { top + 50 }));
        let special = parts.menu.offer(|view, _| space.sight.view(midway(view), 100) != view);
        Ok(Self { parts, special, effort })
    }

    /// The verdicts so far. Once they are final, or the shard's are, the run directory gets
    /// `verdicts.jsonl`, with a line for each family and each failing game.
    pub fn run(&self, runner: &mut Runner) -> Result<FamilyVerdicts, SearchError> {
        runner.choose_method(METHOD, METHOD, &[])?;
        let mut found = runner.run(self)?.remove(0).found;
        if let Some(fault) = found.verdicts.fault {
            return Err(SearchError::Inconsistent(fault));
        }
        if runner.summary().state != State::Stopped {
            runner.join_attachments("verdicts.jsonl", |_, lines, file| file.write_all(lines))?;
            if found.verdicts.proved >= racing::PROVED_FOR_A_FINAL {
                self.hold_final(&mut found, runner)?;
            }
        }
        Ok(found)
    }

    /// A stop during the final must not cost the result, so the winner of the heats then stands.
    fn hold_final(&self, found: &mut FamilyVerdicts, runner: &Runner) -> Result<(), SearchError> {
        runner.run_unsaved(0, |session| {
            let champion =
                racing::champion(&found.finalists, self.parts.menu.space(), session.stop());
            if let Ok(Some(champion)) = champion {
                found.verdicts.fastest = Some(champion);
                found.fastest_starts = Some(racing::FINAL_STARTS);
            }
            Ok(())
        })
    }

    /// Lists some seeded parts, decides those of middling size, and scales by the candidates.
    pub fn estimate(&self, runner: &Runner) -> Result<Forecast, SearchError> {
        let memory = self.stages()[0].least_memory();
        runner.run_unsaved(memory, |session| {
            let stop = session.stop();
            let mut parts: Vec<usize> = (0..self.parts.offers.len()).collect();
            parts.shuffle(&mut ChaCha8Rng::seed_from_u64(0));
            let mut sizes = vec![];
            for &part in parts.iter().take(PARTS_LISTED) {
                sizes.push((self.parts.candidates(part, stop)?.len(), part));
            }
            let sum = sizes.iter().map(|&(size, _)| size).sum::<usize>();
            let listed = sum as f64 * parts.len() as f64 / sizes.len().max(1) as f64;
            sizes.retain(|&(size, _)| size > 0);
            sizes.sort_unstable();

            let (tables, clock) = (self.prepare(0, stop)?, ThreadTime::now());
            let has_time = |_: &&_| clock.elapsed().as_secs_f64() < SECONDS_DECIDING;
            let mut timed = 0;
            for &(size, part) in sizes[sizes.len() / 2..].iter().take_while(has_time) {
                Cover::of_part(self, part, &tables, &mut vec![], stop)?;
                timed += size;
            }
            let cpu_seconds = clock.elapsed().as_secs_f64() * listed / timed.max(1) as f64;
            Ok(Forecast {
                cpu_seconds,
                memory,
                candidates: listed * self.parts.copies() as f64,
                timed,
            })
        })
    }

    /// The smallest deck that the steps of its proofs are about.
    fn large_from(&self) -> Card {
        self.parts.menu.space().cards.smallest().max(limits::LEAST_LARGE.into())
    }

    /// Whether its certificates may take it as given that each candidate sorts the small decks.
    fn is_given_small_decks(&self) -> bool {
        has_given_decks(self.parts.menu.space())
    }
}

fn has_given_decks(space: Space) -> bool {
    matches!(space.sight, Sight::Low | Sight::High)
        && GIVEN_DECKS.into_iter().all(|cards| space.cards.sizes().contains(&cards))
}

impl Search for FamilyCensus {
    const VERSION: u32 = 1;
    type Tally = FamilyVerdicts;
    type Tables = (Decks, Price);
    type Scratch = ();

    fn stages(&self) -> Vec<Stage> {
        let menu = &self.parts.menu;
        let decks = (1..=SIFTED_TO).map(|cards| menu.deck_memory(cards).0);
        let sieve = menu.deck_memory(SIFTED_TO).1;
        vec![Stage {
            shared_memory: decks.sum::<u64>() + MOVES_MEMORY,
            worker_memory: menu.memory() + sieve + FULL_MEMORY + LISTS_MEMORY,
            ..Stage::new("families", self.parts.offers.len())
        }]
    }

    fn describe_units(&self, list: &mut UnitList) {
        list.add(&self.parts.offers.iter().map(|offer| offer.0).collect::<Vec<_>>());
    }

    fn prepare(&self, _: usize, stop: &Stop) -> Result<(Decks, Price), Stopped> {
        Ok((Decks::new(self, stop)?, Price::new(&self.parts, self.effort, stop)?))
    }

    fn tally(&self, unit: Unit, worker: &mut Worker<Self>) -> Result<FamilyVerdicts, Stopped> {
        Cover::of_part(self, unit.index, worker.tables, &mut worker.attachment, worker.stop)
    }

    fn did_work(&self, _: Unit, recorded: &FamilyVerdicts) -> bool {
        recorded.verdicts.proved + recorded.verdicts.refuted + recorded.verdicts.open > 0
    }

    fn attaches(&self) -> bool {
        true
    }
}
