//! `sorters time`: the running times of all the policies that a census proved.

use std::collections::BTreeMap;

use bytesize::ByteSize;
use cardinal_proofs::{TimeCensus, Timer};
use cardinal_report::{Block, Cell, Document, Table, grouped};
use cardinal_sorters::{Card, Policy, Sight};
use clap::{Args, value_parser};
use serde::{Deserialize, Serialize};

use crate::Error;
use crate::answer::Answer;
use crate::cards::stored_census::StoredCensus;
use crate::cards::verdict_files::{VERDICT_FILES, policies_with};
use crate::cards::{SpaceFlags, explain, terms};
use crate::decimal::Decimal;
use crate::inputs::Inputs;
use crate::question::{Context, Effort, Findings, Question, Reply};
use crate::words::power_of_n;

const CENSUS_LIMIT: ByteSize = ByteSize::mib(256);

const MEANING: &str = "A lower degree k is proved by an exact formula of that degree, for the games from \
    one family of starts such as the reversed deck. An upper degree k is a proof that every game takes \
    O(n^k) moves. The two classes are only measured: each is the power nearest to the growth when the \
    deck is doubled, for the mean of random starts, and for the worst of those and of eight monotone starts.";

/// Prove the running time of each policy that a census proved
#[derive(Args, Serialize)]
pub(crate) struct Time {
    /// A run of `sorters prove`, or its verdicts.jsonl or .jsonl.xz
    census: String,
    /// Time only N different policies, drawn uniformly
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..))]
    sample: Option<u32>,
    /// The seed of the draws [default: 0]
    #[arg(long, value_name = "S", requires = "sample")]
    seed: Option<u64>,
    /// How hard to try on each policy, from 1 to 7
    #[arg(long, value_name = "E", default_value_t = 2, value_parser = value_parser!(u32).range(1..=Timer::MAX_EFFORT.into()))]
    effort: u32,
    /// Look for no upper bound above n^K, which saves much time
    #[arg(long, value_name = "K", value_parser = value_parser!(u32).range(1..=Timer::MAX_DEGREE.into()))]
    most_degree: Option<u32>,
}

#[derive(Serialize, Deserialize)]
pub(crate) struct Degrees {
    sight: Option<Sight>,
    middle: Option<Card>,
    /// The proved policies of the census.
    population: Decimal<u64>,
    /// Those that were timed.
    policies: Decimal<u64>,
    bounded: Decimal<u64>,
    exactly_quadratic: Decimal<u64>,
    by_degrees: Vec<Row>,
}

#[derive(Serialize, Deserialize)]
struct Row {
    mean_growth: String,
    worst_start_growth: String,
    lower_degree: Option<u32>,
    upper_degree: Option<u32>,
    policies: Decimal<u64>,
}

impl Question for Time {
    const COMMAND: &str = "sorters time";
    const EXAMPLES: &[&str] = &["cardinal sorters time runs/census --sample 20 --out runs/times"];
    const EFFORT: Effort = Effort::Search;

    type Found = Degrees;

    fn settle(&mut self, inputs: &mut Inputs) -> Result<(), Error> {
        if inputs.locate(&self.census).is_dir() {
            let files = VERDICT_FILES.map(|name| format!("{}/{name}", self.census));
            let present = files.iter().find(|file| inputs.locate(file).is_file());
            self.census = present.unwrap_or(&files[0]).clone();
        }
        let stored = StoredCensus::beside(&inputs.locate(&self.census))?;
        if stored.as_ref().is_some_and(|census| census.families.is_some() || census.unlisted > 0) {
            return Err(Error::refused(
                "this census does not list each proved policy; time a run of `sorters prove --sample`",
            ));
        }
        let source = inputs.load(&mut self.census, CENSUS_LIMIT)?;
        let found = policies_with("proved", source)?.len() as u64;
        if let Some(stated) = stored.map(|it| it.counts.proved).filter(|&stated| stated != found) {
            let name = &source.name;
            return Err(Error::Refused(format!(
                "{name} is not whole: its result counts {stated} proved, and the lines give {found}"
            )));
        }
        if found == 0 {
            return Err(Error::Refused(format!("{} holds no proved policy", source.name)));
        }
        self.seed = self.sample.map(|_| self.seed.unwrap_or(0));
        Ok(())
    }

    fn answer(&self, context: &mut Context) -> Result<Reply<Degrees>, Error> {
        let source = context.inputs.get(&self.census).expect("settling has loaded it");
        let policies: Vec<Policy> =
            policies_with("proved", source)?.into_iter().map(|(policy, _)| policy).collect();
        let sample = self.sample.map(|draws| draws as usize).zip(self.seed);
        let most_degree = self.most_degree.unwrap_or(Timer::MAX_DEGREE);
        let timings =
            TimeCensus::new(&policies, sample, self.effort, most_degree).run(context.runner)?;
        let rows = timings.rows().map(|([mean, worst], [lower_degree, upper_degree], count)| Row {
            mean_growth: mean.into(),
            worst_start_growth: worst.into(),
            lower_degree,
            upper_degree,
            policies: Decimal(count),
        });
        let by_degrees: Vec<Row> = rows.collect();
        let total = |wanted: fn(&Row) -> bool| {
            Decimal(by_degrees.iter().filter(|row| wanted(row)).map(|row| row.policies.0).sum())
        };
        Ok(Reply::Found(Degrees {
            sight: policies[0].sight,
            middle: policies[0].middle,
            population: Decimal(policies.len() as u64),
            policies: total(|_| true),
            bounded: total(|row| row.upper_degree.is_some()),
            exactly_quadratic: total(|row| [row.lower_degree, row.upper_degree] == [Some(2); 2]),
            by_degrees,
        }))
    }
}

impl Degrees {
    /// The policies, added up by two things about them, each with its place in the order.
    fn table(&self, title: &str, columns: [&str; 2], key: fn(&Row) -> [(u32, String); 2]) -> Table {
        let mut counts = BTreeMap::<_, u64>::new();
        for row in &self.by_degrees {
            let count = counts.entry(key(row)).or_default();
            *count = count.saturating_add(row.policies.0);
        }
        let mut table = Table::new(title, &[columns[0], columns[1], "policies"]);
        for ([(_, first), (_, second)], count) in counts {
            table.row([Cell::text(first), Cell::text(second), Cell::number(count)]);
        }
        table
    }
}

impl Findings<Time> for Degrees {
    fn draw(&self, job: &Time, complete: bool) -> Result<Answer, Error> {
        let space = SpaceFlags { cards: None, sight: self.sight, middle: self.middle }.space();
        let question =
            format!("How many moves do the policies that sort every deck take ({})?", terms(space));
        let which = match (job.sample, complete) {
            (_, false) => " so far".into(),
            (Some(_), _) => format!(" that were drawn from {}", grouped(self.population)),
            (None, _) => String::new(),
        };
        let headline = format!(
            "Of the {}{which}, {} are proved to be exactly quadratic, and {} to be {}.",
            grouped(self.policies),
            grouped(self.exactly_quadratic),
            grouped(self.bounded),
            job.most_degree.map_or("polynomial".into(), |most| format!("O({})", power_of_n(most)))
        );
        let mut document = Document::new(question, headline);
        explain(space, &mut document);
        document.say(MEANING);
        document.push(self.table("By proved degree", ["at least", "at most"], |row| {
            [row.lower_degree, row.upper_degree].map(|degree| {
                (degree.unwrap_or(u32::MAX), degree.map_or("none".into(), power_of_n))
            })
        }));
        document.push(self.table("By measured class", ["mean", "worst known start"], |row| {
            [&row.mean_growth, &row.worst_start_growth].map(|class| {
                let classes = super::verdicts::GROWTH_CLASSES.iter();
                (classes.take_while(|name| *name != class).count() as u32, class.clone())
            })
        }));
        document.push(Block::Confirmation(
            "The checker accepted each bound, for the policy or for its mirror image.".into(),
        ));
        document.push_for_reports(Block::Paragraph(
            "The certificates are in times.jsonl. To check them, give this page's folder to: cardinal policy verify".into(),
        ));
        Ok(document.into())
    }
}
