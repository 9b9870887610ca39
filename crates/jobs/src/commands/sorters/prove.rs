//! `sorters prove`: its settings, and where its candidates come from.

use bytesize::ByteSize;
use cardinal_proofs::{Census, FamilyCensus, LineCounts, Prover};
use cardinal_sorters::{Card, Cards, Constraints, Policy, Sight, Table};
use clap::{Args, value_parser};
use serde::Serialize;

use super::verdicts::Surveyed;
use crate::Error;
use crate::answer::Answer;
use crate::cards::stored_census::StoredCensus;
use crate::cards::verdict_files::{OPEN_FILES, policies_with};
use crate::cards::{SearchFlags, decks};
use crate::error::Source;
use crate::estimate::{self, Rough};
use crate::inputs::Inputs;
use crate::question::{Context, Effort, Question, Reply};
use crate::words::counted;

const USUAL_DECKS: (u64, u64) = (3, 6);
const MOST_DRAWS: u32 = 1_000_000;
const OPEN_FILE_LIMIT: ByteSize = ByteSize::mib(64);
/// A few hard policies take most of the time, and a short sample may meet too many or too few.
const ESTIMATE_FACTOR: f64 = 3.0;

/// Decide which sorters sort every deck: by proof, or by a start that fails
#[derive(Args, Serialize)]
#[command(
    mut_arg("cards", |flag| flag.help("The candidates sort these decks, and the claim is from the smallest upward [default: 3..6]")),
    mut_arg("sight", |flag| flag.value_name("order|low|high").help("What a policy sees [default: order]"))
)]
pub(crate) struct Prove {
    #[command(flatten)]
    #[serde(flatten)]
    pub(super) search: SearchFlags,
    /// Decide only N sorters, drawn independently and uniformly
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..=MOST_DRAWS.into()))]
    pub(super) sample: Option<u32>,
    /// The seed of the draws [default: 0]
    #[arg(long, value_name = "S", requires = "sample")]
    seed: Option<u64>,
    /// Prove whole families of policies at once, for spaces with millions of sorters
    #[arg(long, conflicts_with_all = ["sample", "open_from"])]
    pub(super) families: bool,
    /// How hard to try on each policy, from 1 to 9
    #[arg(long, value_name = "E", default_value_t = 2, value_parser = value_parser!(u32).range(1..=Prover::MAX_EFFORT.into()))]
    pub(super) effort: u32,
    /// Decide only what an earlier run left open: its directory, or its open.jsonl
    #[arg(long, value_name = "DIR|FILE", conflicts_with_all = ["sample", "moves", "rules"])]
    pub(super) open_from: Option<String>,
}

impl Question for Prove {
    const COMMAND: &str = "sorters prove";
    const EXAMPLES: &[&str] = &[
        "cardinal sorters prove --middle 1 --out runs/census",
        "cardinal sorters prove --open-from runs/census --effort 4 --out runs/harder",
        "cardinal sorters prove --families --sight low --middle 1 --cards 3..5 --out runs/families",
        "cardinal sorters prove --sight low --cards 3..5 --sample 100 --seed 1",
    ];
    const EFFORT: Effort = Effort::Search;

    type Found = Surveyed;

    fn settle(&mut self, inputs: &mut Inputs) -> Result<(), Error> {
        let flags = &mut self.search.space;
        if let Some(path) = &mut self.open_from {
            if inputs.locate(path).is_dir() {
                let files = OPEN_FILES.map(|name| format!("{path}/{name}"));
                let present = files.iter().find(|file| inputs.locate(file).is_file());
                *path = present.unwrap_or(&files[0]).clone();
            }
            let earlier = StoredCensus::beside(&inputs.locate(path))?;
            if earlier.as_ref().is_some_and(|census| census.families.is_some()) {
                return Err(Error::refused(
                    "a census by families keeps no list of its open policies; run it with a greater \
                     --effort, or list them with `sorters find --verdict open --json`",
                ));
            }
            let stated = earlier.map(|census| census.counts);
            let source = inputs.load(path, OPEN_FILE_LIMIT)?;
            let policies = policies_with("open", source)?;
            require_whole(source, policies.len(), stated)?;
            // The earlier run's terms stand in for missing flags.
            if let Some((policy, from_cards)) = policies.first() {
                flags.sight = flags.sight.or(policy.sight);
                flags.middle = flags.middle.or(policy.middle);
                flags.cards = flags.cards.or(Cards::new(
                    (*from_cards).into(),
                    USUAL_DECKS.1.max((*from_cards).into()),
                )
                .ok());
            }
        }
        flags.cards = flags.cards.or(Cards::new(USUAL_DECKS.0, USUAL_DECKS.1).ok());
        self.search.settle_under(Some(Sight::Order), inputs)?;
        if self.search.space().sight == Sight::Exact {
            return Err(Error::refused(
                "a table under exact sight has no move for a larger deck; choose --sight order, low or high",
            ));
        }
        self.seed = self.sample.map(|_| self.seed.unwrap_or(0));
        Ok(())
    }

    fn answer(&self, context: &mut Context) -> Result<Reply<Surveyed>, Error> {
        let space = self.search.space();
        if space.sight != Sight::Order
            && !self.families
            && self.sample.is_none()
            && self.open_from.is_none()
            && !self.search.are_narrowed()
            && !context.runner.only_reads()
        {
            context.runner.warn("under this sight there may be a hundred million candidates, which would take core-months; see --families, --sample and --estimate");
        }
        let constraints = self.search.constraints(context.inputs, context.runner)?;
        let narrowing = self.search.narrowing(&constraints, context.inputs);
        Ok(Reply::Found(if self.families {
            let found = FamilyCensus::new(space, &constraints, self.effort)?.run(context.runner)?;
            Surveyed::by_families(found, narrowing)
        } else {
            Surveyed::new(
                self.census(&constraints, context.inputs)?.run(context.runner)?,
                narrowing,
            )
        }))
    }

    fn estimate(&self, context: &mut Context) -> Result<Answer, Error> {
        let constraints = self.search.constraints(context.inputs, context.runner)?;
        let forecast = match self.families {
            true => FamilyCensus::new(self.search.space(), &constraints, self.effort)?
                .estimate(context.runner)?,
            false => self.census(&constraints, context.inputs)?.estimate(context.runner)?,
        };
        let seconds = Rough::within_factor(forecast.cpu_seconds, ESTIMATE_FACTOR);
        let mut answer =
            estimate::answer(self.question(), seconds, forecast.memory as f64, context.runner);
        let candidates = counted(forecast.candidates.round() as u64, "candidate");
        answer
            .document
            .say(format!("There are about {candidates}, of which {} were timed.", forecast.timed));
        answer.json["estimate"]["candidates"] = forecast.candidates.into();
        Ok(answer)
    }
}

impl Prove {
    pub(super) fn question(&self) -> String {
        let cards = self.search.space().cards;
        let among = match self.open_from {
            Some(_) => "that an earlier run left open".into(),
            None => format!("that sort {}", decks(cards)),
        };
        format!(
            "Of the policies {among}, which sort every deck of {} or more ({})?",
            counted(cards.smallest(), "card"),
            self.search.terms()
        )
    }

    fn census(&self, constraints: &Constraints, inputs: &Inputs) -> Result<Census, Error> {
        let space = self.search.space();
        let Some(source) = self.open_from.as_ref().and_then(|path| inputs.get(path)) else {
            let sample = self.sample.map(|draws| (draws as usize, self.seed.unwrap_or(0)));
            return Ok(Census::new(space, constraints, sample, self.effort)?);
        };
        // Three to six cards show every view that a deck of any size has.
        let every_view = Cards::new(space.cards.smallest().min(3).into(), USUAL_DECKS.1)
            .map_err(Error::refused)?;
        let table = |(policy, _): (Policy, Card)| match (policy.sight, policy.middle)
            == (Some(space.sight), space.middle)
        {
            true => Ok(policy.table(cardinal_sorters::Space { cards: every_view, ..space })),
            false => Err(Error::Refused(format!(
                "{} holds a policy with another sight or middle than this run's",
                source.name
            ))),
        };
        let tables: Result<Vec<Table>, Error> =
            policies_with("open", source)?.into_iter().map(table).collect();
        Ok(Census::of_tables(space, tables?, self.effort))
    }
}

/// Fails if some of the policies that a census left open are not among the `found`.
fn require_whole(source: &Source, found: usize, stated: Option<LineCounts>) -> Result<(), Error> {
    let only_open = |open| LineCounts { open, ..LineCounts::default() };
    match stated.and_then(|stated| only_open(found as u64).difference(only_open(stated.open))) {
        Some(difference) => Err(Error::Refused(format!(
            "{} is not whole: {difference}. `cardinal resume` on its run directory writes it again",
            source.name
        ))),
        None => Ok(()),
    }
}
