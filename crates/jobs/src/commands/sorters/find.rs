//! `sorters find`: asks a stored census which policies have a verdict, or what it says of one.

use std::path::Path;

use bytesize::ByteSize;
use cardinal_core::Stop;
use cardinal_proofs::{Coverage, LineCounts, Rejection, Ruling, measured_growth};
use cardinal_sorters::{Card, Checker, Constraints, Policy, Space, Table};
use clap::{Args, value_parser};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use crate::answer::Answer;
use crate::cards::stored_census::{LINE_LIMIT, StoredCensus};
use crate::cards::{SpaceFlags, stored_policy, verdict_files};
use crate::commands::policy::SubjectFlags;
use crate::inputs::{Inputs, Lines};
use crate::question::{Context, Effort, OnlyStreams, Question, Reply, one_of};
use crate::{Error, Verdict};

/// `--from-cards` plays every start of decks up to this size.
const LARGEST_PLAYED: Card = 8;

/// Print the policies of a stored census, with their ids and verdicts
#[derive(Args, Serialize)]
pub(crate) struct Find {
    /// A run directory of `sorters prove`, or a census in results/
    census: String,
    /// Only this policy: a file, an id or a built-in name
    policy: Option<String>,
    /// Only those with this verdict
    #[arg(long, value_name = "V", value_parser = one_of::<Ruling, 3>(["proved", "refuted", "open"]))]
    verdict: Option<Ruling>,
    /// Only the proved whose moves grow so, as measured on random starts
    #[arg(long, value_name = "G", value_parser = ["quadratic", "cubic", "quartic", "exponential"])]
    growth: Option<String>,
    /// Only those that keep to this file, whose rules may offer several moves, joined by `or`
    #[arg(long, value_name = "FILE")]
    rules: Option<String>,
    /// Only those that also sort the decks from A cards up to the census's smallest
    #[arg(long, value_name = "A", value_parser = value_parser!(Card).range(1..))]
    from_cards: Option<Card>,
    /// Print only the first N
    #[arg(long, value_name = "N", value_parser = value_parser!(u64).range(1..))]
    limit: Option<u64>,
}

/// A candidate, and what the census says of it.
struct Entry {
    table: Table,
    verdict: Ruling,
    growth: Option<String>,
}

/// Takes an entry, and says whether more are wanted.
type Visit<'a> = &'a mut dyn FnMut(Entry) -> Result<bool, Error>;

impl Question for Find {
    const COMMAND: &str = "sorters find";
    const EXAMPLES: &[&str] = &[
        "cardinal sorters find results/census-order shuttle",
        "cardinal sorters find results/census-order --verdict proved --from-cards 1 --limit 5",
    ];
    const EFFORT: Effort = Effort::Parallel;
    const STREAMS: bool = true;

    type Found = OnlyStreams;

    fn settle(&mut self, inputs: &mut Inputs) -> Result<(), Error> {
        if let Some(path) = &mut self.rules {
            inputs.load(path, ByteSize(Policy::MAX_BYTES as u64))?;
        }
        if let Some(policy) = &mut self.policy {
            let mut flags = SubjectFlags { policy: policy.clone(), space: SpaceFlags::default() };
            flags.settle(inputs)?;
            *policy = flags.policy;
        }
        Ok(())
    }

    fn answer(&self, context: &mut Context) -> Result<Reply<OnlyStreams>, Error> {
        let file = verdict_files::locate(&context.inputs.locate(&self.census))?;
        let census = StoredCensus::beside(&file)?.ok_or_else(|| {
            Error::Refused(format!("{} is no finished run of `sorters prove`", self.census))
        })?;
        let (space, runner, sink) = (census.space, &*context.runner, &mut context.sink);
        if self.from_cards.is_some() && space.cards.smallest() > LARGEST_PLAYED + 1 {
            return Err(Error::Refused(format!(
                "--from-cards plays decks of at most {LARGEST_PLAYED} cards, and this census begins later"
            )));
        }
        if census.unlisted > 0 {
            runner.warn(format!("this census has no line for {} of its proved", census.unlisted));
        }
        let rules = self.read_rules(context.inputs)?;
        let sought = self.policy.clone().map(|policy| {
            let flags = SpaceFlags {
                cards: Some(space.cards),
                sight: Some(space.sight),
                middle: space.middle,
            };
            SubjectFlags { policy, space: flags }.subject(context.inputs, runner)
        });
        let sought = sought.transpose()?.map(|subject| subject.policy.table(space));

        let (mut met, mut printed) = (false, 0);
        runner.run_unsaved(0, |session| {
            let stop = session.stop();
            let visit: Visit = &mut |mut entry| {
                if sought.as_ref().is_some_and(|table| *table != entry.table) {
                    return Ok(true);
                }
                met = true;
                if self.keeps(&mut entry, space, &rules, stop)? {
                    sink.emit(entry.json(), entry.text())?;
                    printed += 1;
                }
                Ok(sought.is_none() && Some(printed) != self.limit)
            };
            match census.coverage()? {
                None => each_line(&file, &census, stop, visit),
                Some(mut coverage) => {
                    load(&file, &census, &mut coverage, stop)?;
                    self.each_covered(&coverage, sought.as_ref(), &rules, stop, visit)
                }
            }
        })?;
        if printed == 0 {
            runner.warn(match sought.is_some() && !met {
                true => "that policy is no candidate of this census",
                false => "no policy matches",
            });
        }
        Ok(Reply::Streamed(
            Answer::streamed(if printed > 0 { Verdict::Yes } else { Verdict::No }).into(),
        ))
    }
}

impl Find {
    fn read_rules(&self, inputs: &Inputs) -> Result<Constraints, Error> {
        match self.rules.as_ref().and_then(|path| inputs.get(path)) {
            Some(source) => Constraints::read(&source.text).map_err(|it| source.unreadable(it)),
            None => Ok(Constraints::default()),
        }
    }

    fn wants(&self, verdict: Ruling) -> bool {
        self.verdict.is_none_or(|wanted| wanted == verdict)
            && (self.growth.is_none() || verdict == Ruling::Proved)
    }

    /// Whether the entry passes every filter. Its growth is measured if that is needed and unknown.
    fn keeps(
        &self,
        entry: &mut Entry,
        space: Space,
        rules: &Constraints,
        stop: &Stop,
    ) -> Result<bool, Error> {
        let keeps_rules = entry.table.moves.iter().all(|(&view, &step)| rules.allows(view, step));
        if !self.wants(entry.verdict) || !keeps_rules {
            return Ok(false);
        }
        let policy = Policy::from(&entry.table);
        for cards in self.from_cards.unwrap_or(Card::MAX)..space.cards.smallest() {
            if Checker::new(&policy, space).every_start(cards)?.failing > 0 {
                return Ok(false);
            }
        }
        if self.growth.is_some() && entry.growth.is_none() {
            entry.growth = Some(measured_growth(&policy, space, stop)?.into());
        }
        Ok(self.growth.is_none() || self.growth == entry.growth)
    }

    fn each_covered(
        &self,
        coverage: &Coverage,
        sought: Option<&Table>,
        rules: &Constraints,
        stop: &Stop,
        visit: Visit,
    ) -> Result<(), Error> {
        let mut visited = Ok(true);
        let mut take = |table, verdict| {
            visited = visit(Entry { table, verdict, growth: None });
            matches!(visited, Ok(true))
        };
        match sought {
            Some(table) => {
                _ = coverage
                    .verdict(&table.into(), stop)?
                    .map(|verdict| take(table.clone(), verdict))
            }
            None => coverage.each(rules, |verdict| self.wants(verdict), stop, take)?,
        }
        visited.map(drop)
    }
}

impl Entry {
    fn json(&self) -> Value {
        let Self { table, verdict, growth } = self;
        json!({ "id": table.id(), "policy": table.to_string(), "verdict": verdict, "growth": growth })
    }

    fn text(&self) -> String {
        let verdict = json!(self.verdict).as_str().map(String::from);
        [self.table.id(), verdict, self.growth.clone()]
            .into_iter()
            .flatten()
            .collect::<Vec<_>>()
            .join("  ")
    }
}

/// Visits the lines of a census that has one for each policy.
fn each_line(file: &Path, census: &StoredCensus, stop: &Stop, visit: Visit) -> Result<(), Error> {
    #[derive(Deserialize)]
    struct Line {
        policy: String,
        verdict: Ruling,
        growth: Option<String>,
    }
    let mut found = LineCounts::default();
    for line in Lines::open(file, LINE_LIMIT)? {
        stop.check()?;
        let (number, text) = line?;
        let Line { policy, verdict, growth } =
            serde_json::from_str(&text).map_err(|error| no_verdict(file, number, &error))?;
        *[&mut found.proved, &mut found.refuted, &mut found.open][verdict as usize] += 1;
        if !visit(Entry { table: stored_policy(&policy)?.table(census.space), verdict, growth })? {
            return Ok(());
        }
    }
    require_whole(file, found, census.counts)
}

/// Gives `coverage` all the lines of a census by families.
fn load(
    file: &Path,
    census: &StoredCensus,
    coverage: &mut Coverage,
    stop: &Stop,
) -> Result<(), Error> {
    if !census.complete {
        return Err(Error::refused(
            "that is one shard of a census by families; merge the shards first",
        ));
    }
    for line in Lines::open(file, LINE_LIMIT)? {
        stop.check()?;
        let (number, text) = line?;
        let stored =
            serde_json::from_str(&text).map_err(|error| no_verdict(file, number, &error))?;
        coverage.add(&stored, stop).map_err(|rejection| match rejection {
            Rejection::Stopped(stopped) => stopped.into(),
            cause => no_verdict(file, number, &cause),
        })?;
    }
    let certificates = |proved| LineCounts { proved, ..LineCounts::default() };
    require_whole(
        file,
        certificates(coverage.families()),
        certificates(census.families.unwrap_or(0)),
    )
}

fn require_whole(file: &Path, found: LineCounts, stated: LineCounts) -> Result<(), Error> {
    let refuse =
        |difference| Error::Refused(format!("{} is not whole: {difference}", file.display()));
    found.difference(stated).map(refuse).map_or(Ok(()), Err)
}

fn no_verdict(file: &Path, line: usize, cause: &dyn std::fmt::Display) -> Error {
    Error::Refused(format!(
        "{}, line {line}, is no verdict of this census: {cause}",
        file.display()
    ))
}
