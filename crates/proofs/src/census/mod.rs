//! Decides every sorter of a space, as a search on the core: cheap deciders first, harder ones for
//! the rest, and a list of what is left.

mod candidates;
mod estimate;
mod families;
mod lines;
mod pace;
mod tally;
mod times;

use std::io::{self, Write};

use cardinal_core::{
    Runner, Search, Stage, Stop, Stopped, StoredMethod, Tally, Unit, UnitList, Worker,
};
use cardinal_sorters::search::{SearchError, Survivors};
use cardinal_sorters::{Card, Constraints, Policy, Space, Stack, Table, View};

use self::candidates::{Candidate, Candidates, Prepared};
pub use self::estimate::Forecast;
pub use self::families::{Coverage, FamilyCensus, FamilyVerdicts, Ruling};
use self::lines::Record;
pub use self::pace::measured_growth;
use self::pace::{Growth, Pace, RACE_CARDS, RACE_STARTS, race, steep_curve};
pub use self::tally::{Class, Failure, Racer, Verdicts};
pub use self::times::{TimeCensus, Timings};
use crate::certificate::Certificate;
use crate::finder::FULL_MEMORY;
use crate::mirror::Mirror;
use crate::prover::resort::Resort;
use crate::refuter::state_of;
use crate::stored::Refutation;
use crate::{Decision, Prover, written};

/// A change to the finder or the refuter changes verdicts, and so needs a new version beside this.
const METHOD: StoredMethod = StoredMethod::new("rounds", 3);
/// The same, without the lens of turns, the written proof, and the last resort for groups.
const WITHOUT_TURNS: StoredMethod = StoredMethod::new("rounds", 2);
/// A ledger has no field for [`Verdicts::written`], and keeps it among the steps, under this name.
const WRITTEN: &str = "written";
/// A unit writes the certificates of this many proved policies, and only counts any more.
const CERTIFICATES_PER_UNIT: u64 = 4096;
/// A census shows a failure to be the least only if the decks below it have at most this many cards.
const MOST_EXHAUSTED: Card = 8;
/// Room for a unit's lines, beside the finder.
const LINES_MEMORY: u64 = 64 << 20;

/// Asks of each sorter of a space whether it sorts every deck from the smallest size upward.
#[derive(Clone, Debug)]
pub struct Census {
    space: Space,
    candidates: Candidates,
    effort: u32,
    tries_turns: bool,
}

impl Census {
    /// The deck on which the fastest proved policy is measured.
    pub const RACE_CARDS: Card = RACE_CARDS;
    /// On how many seeded random starts.
    pub const RACE_STARTS: u64 = RACE_STARTS;

    /// Of all the sorters of `space`, or of a `sample` of so many draws with that seed.
    pub fn new(
        space: Space,
        constraints: &Constraints,
        sample: Option<(usize, u64)>,
        effort: u32,
    ) -> Result<Self, SearchError> {
        let survivors = Survivors::new(space, constraints)?;
        let candidates = match sample {
            Some((draws, seed)) => Candidates::Sample { survivors, draws, seed },
            None => Candidates::All { survivors, paired: is_its_own_mirror(space, constraints) },
        };
        Ok(Self { space, candidates, effort, tries_turns: true })
    }

    /// Of these policies, such as those that an earlier census of `space` left open.
    pub fn of_tables(space: Space, tables: Vec<Table>, effort: u32) -> Self {
        Self { space, candidates: Candidates::listed(tables), effort, tries_turns: true }
    }

    /// The verdicts so far. Once they are final, or the shard's are, the run directory gets
    /// `verdicts.jsonl`, and its open lines again in `open.jsonl`.
    pub fn run(&self, runner: &mut Runner) -> Result<Verdicts, SearchError> {
        let tries_turns = runner.choose_method(METHOD, WITHOUT_TURNS, &[])? == METHOD;
        let mut verdicts = runner.run(&Self { tries_turns, ..self.clone() })?.remove(0).found;
        if let Some(fault) = verdicts.fault {
            return Err(SearchError::Inconsistent(fault));
        }
        verdicts.written = verdicts.by_step.remove(WRITTEN).unwrap_or(0);
        if runner.summary().state != cardinal_core::State::Stopped {
            runner.join_attachments("verdicts.jsonl", |_, lines, file| file.write_all(lines))?;
            runner.join_attachments("open.jsonl", |_, lines, file| write_open(lines, file))?;
            if let Some(steep) = verdicts.by_growth.get_mut(Growth::Exponential.name()) {
                let policy = Policy::read(&steep.example).expect("a table's text is a policy file");
                // This takes a second or so, and a result must not depend on when a stop came.
                steep.curve = steep_curve(&policy, self.space, &Stop::default())?;
            }
        }
        Ok(verdicts)
    }

    fn prover(&self, stop: &Stop) -> Prover {
        let mut prover =
            Prover::new(self.space.cards).with_effort(self.effort).within(FULL_MEMORY, stop);
        prover.tries_turns = self.tries_turns;
        prover.exhaust_below_failure = MOST_EXHAUSTED;
        if self.candidates.are_known_to_sort() {
            prover.sound_to = self.space.cards.largest();
        }
        prover
    }

    /// Whether it is of listed policies, which the usual tactics have left open once already.
    fn has_last_resort(&self) -> bool {
        self.tries_turns && matches!(self.candidates, Candidates::Listed(_))
    }

    /// The verdict on one candidate, which is also that on its mirror image, and the lines for both.
    fn decide(
        &self,
        candidate: &Candidate,
        resort: &mut Resort,
        stop: &Stop,
    ) -> Result<(Verdicts, Vec<Record>), Stopped> {
        let policy = Policy::from(&candidate.table);
        let text = candidate.table.to_string();
        let mirror_text =
            candidate.with_mirror.then(|| candidate.table.clone().mirror().to_string());
        let count = 1 + u64::from(candidate.with_mirror);
        let from_cards = self.space.cards.smallest();
        let prover = self.prover(stop);
        let mut decision = prover.decide(&policy);
        if self.has_last_resort() && matches!(decision, Ok(Decision::Open(_))) {
            decision = prover.by_last_resort(&policy, resort).map_or(decision, Ok);
        }
        // A stop leaves a policy open, which is no verdict.
        stop.check()?;
        Ok(match decision {
            Ok(Decision::Proved(certificate, _)) => {
                let pace = Pace::measure(&policy, self.space, stop)?;
                let verdicts = Verdicts::of_proof(count, &certificate, &pace);
                let mirrored = mirror_text.map(|policy| Certificate {
                    policy,
                    mirrored: true,
                    ..certificate.clone()
                });
                let record =
                    |certificate| Record::Proved { growth: pace.growth.name(), certificate };
                (verdicts, [certificate].into_iter().chain(mirrored).map(record).collect())
            }
            Ok(Decision::Refuted { game, least }) => {
                let refutation = |policy, order: [Stack; 3]| {
                    let start = state_of(&order.map(|stack| game.start.stack(stack).collect()))?;
                    Some(Record::Refuted(Refutation {
                        policy,
                        from_cards,
                        start: start.to_string(),
                        moves: game.moves,
                    }))
                };
                let mirrored = mirror_text
                    .and_then(|policy| refutation(policy, Stack::ALL.map(Mirror::mirror)));
                let records =
                    refutation(text.clone(), Stack::ALL).into_iter().chain(mirrored).collect();
                (Verdicts::of_failure(count, text, &game, least), records)
            }
            Ok(Decision::Open(doubt)) => {
                let record =
                    |policy| Record::Open { policy, from_cards, cases_left: doubt.cases_left };
                let is_written = self.tries_turns && written::covers(&policy, self.space);
                let by_step = is_written.then(|| (WRITTEN.into(), count)).into_iter().collect();
                (
                    Verdicts { open: count, by_step, ..Verdicts::default() },
                    [text].into_iter().chain(mirror_text).map(record).collect(),
                )
            }
            Err(error) => (
                Verdicts {
                    fault: Some(format!("{error}. The policy is:\n{text}")),
                    ..Verdicts::default()
                },
                vec![],
            ),
        })
    }
}

impl Search for Census {
    const VERSION: u32 = 1;
    type Tally = Verdicts;
    type Tables = Prepared;
    type Scratch = ();

    fn stages(&self) -> Vec<Stage> {
        let (shared_memory, worker_memory) = self.candidates.memory();
        // The finder's limit must not depend on the budget, or the verdicts would.
        let worker_memory = worker_memory + FULL_MEMORY + LINES_MEMORY;
        vec![Stage {
            shared_memory,
            worker_memory,
            ..Stage::new("policies", self.candidates.units())
        }]
    }

    fn describe_units(&self, list: &mut UnitList) {
        self.candidates.describe_units(list);
    }

    fn describe_prepared_units(&self, prepared: &Prepared, list: &mut UnitList) {
        prepared.describe_units(list);
    }

    fn prepare(&self, _: usize, stop: &Stop) -> Result<Prepared, Stopped> {
        let mut prepared = self.candidates.prepare(stop)?;
        if self.has_last_resort() {
            let prover = self.prover(stop);
            self.candidates.group_by(&mut prepared, |table| {
                let dynamics = prover.dynamics(&Policy::from(table));
                stop.check().map(|()| dynamics)
            })?;
        }
        Ok(prepared)
    }

    fn tally(&self, unit: Unit, worker: &mut Worker<Self>) -> Result<Verdicts, Stopped> {
        let mut tally = Verdicts { population: worker.tables.population(), ..Verdicts::default() };
        let (lines, stop) = (&mut worker.attachment, worker.stop);
        let mut resort = Resort::Untried;
        self.candidates.each_of_unit(unit.index, worker.tables, stop, |candidate| {
            if !candidate.joins_group {
                resort = Resort::Untried;
            }
            let (verdicts, records) = self.decide(&candidate, &mut resort, stop)?;
            if verdicts.proved > 0 && tally.proved >= CERTIFICATES_PER_UNIT {
                tally.unlisted += verdicts.proved;
            } else {
                lines.extend(records.iter().flat_map(Record::line));
            }
            tally.merge(&verdicts);
            Ok(())
        })?;
        // Only the unit's fastest policy on the screening deck goes on to the large one.
        if let Some(Racer { policy: text, .. }) = tally.fastest.take() {
            let policy = Policy::read(&text).expect("a table's text is a policy file");
            tally.fastest =
                race(&policy, self.space, stop)?.map(|moves| Racer { moves, policy: text });
        }
        Ok(tally)
    }

    fn did_work(&self, _: Unit, recorded: &Verdicts) -> bool {
        recorded.proved + recorded.refuted + recorded.open > 0
    }

    fn attaches(&self) -> bool {
        true
    }
}

fn write_open(lines: &[u8], file: &mut dyn Write) -> io::Result<()> {
    let mut open =
        lines.split_inclusive(|&byte| byte == b'\n').filter(|line| line.starts_with(Record::OPEN));
    open.try_for_each(|line| file.write_all(line))
}

/// Whether the mirror image of each policy of the space is in the space too.
fn is_its_own_mirror(space: Space, constraints: &Constraints) -> bool {
    let agrees = |view: View| {
        view.legal_moves().all(|step| {
            constraints.allows(view, step) == constraints.allows(view.mirror(), step.mirror())
        })
    };
    space.middle.is_none() && space.views().into_iter().all(agrees)
}
