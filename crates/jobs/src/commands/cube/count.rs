//! `cube count`: its settings, and the count that they ask for.

use cardinal_core::Error::TooLittleMemory;
use cardinal_cube::{CountError, Method};
use clap::Args;
use serde::{Deserialize, Deserializer, Serialize};
use serde_json::{Value, json};

use super::choice::{Chosen, PuzzleChoice};
use super::one_of;
use super::positions::{self, Distances};
use super::sweep::{self, Sweep};
use crate::Error;
use crate::answer::Answer;
use crate::estimate::{self, Rough};
use crate::inputs::Inputs;
use crate::question::{Context, Effort, Findings, Question, Reply};

/// `all` means this many.
const MOST_ANTIPODES: usize = 1_000_000;

/// Count the positions at each distance from solved
#[derive(Args, Serialize)]
pub(crate) struct Count {
    #[command(flatten)]
    #[serde(flatten)]
    pub choice: PuzzleChoice,
    /// The last distance to count [default: until no new position appears]
    #[arg(long, value_name = "K")]
    pub depth: Option<u16>,
    /// Give scrambles and positions for this many of the farthest positions, or for all (up to a million)
    #[arg(long, value_name = "N|all", value_parser = parse_antipodes)]
    pub antipodes: Option<usize>,
    /// Count in this way, to check one method by another [default: the fastest]
    #[arg(long, value_parser = one_of::<Method, 4>(["products", "hashed", "grid", "sorted"]))]
    pub method: Option<Method>,
    /// Also count the positions up to symmetry. --bfile classes_at_distance turns this on
    #[arg(long, default_value_if("bfile", "classes_at_distance", "true"))]
    pub classes: bool,
    /// off gives the same counts without using symmetry, as a check [default: auto]
    #[arg(long, value_parser = one_of::<Symmetry, 2>(["auto", "off"]))]
    symmetry: Option<Symmetry>,
}

#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Symmetry {
    Auto,
    Off,
}

/// The table of one puzzle, or those of a range of a family.
#[derive(Serialize)]
#[serde(untagged)]
#[expect(clippy::large_enum_variant, reason = "a job has one")]
pub(crate) enum Counted {
    Sweep(Sweep),
    One(Distances),
}

/// By hand, since an untagged enum would not say what is wrong with a damaged result.
impl<'de> Deserialize<'de> for Counted {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let keys = Value::deserialize(deserializer)?;
        let counted = match keys.get("by_size") {
            Some(_) => Sweep::deserialize(keys).map(Self::Sweep),
            None => Distances::deserialize(keys).map(Self::One),
        };
        counted.map_err(serde::de::Error::custom)
    }
}

impl Findings<Count> for Counted {
    fn draw(&self, job: &Count, complete: bool) -> Result<Answer, Error> {
        match self {
            Self::Sweep(sweep) => Ok(sweep.draw(job)),
            Self::One(distances) => distances.draw(job, complete),
        }
    }
}

fn parse_antipodes(text: &str) -> Result<usize, String> {
    let count = if text == "all" { Some(MOST_ANTIPODES) } else { text.parse().ok() };
    count
        .filter(|&count| count <= MOST_ANTIPODES)
        .ok_or(format!("write a number up to {MOST_ANTIPODES}, or all"))
}

impl Question for Count {
    const COMMAND: &str = "cube count";
    const EXAMPLES: &[&str] = &[
        "cardinal cube count 3x3x3 --metric ht --depth 9",
        "cardinal cube count 2x2x2 --metric qt --antipodes 3",
        "cardinal cube count 3x3x3 --metric ht --moves U,R",
        "cardinal cube count megaminx --metric ht --depth 5",
        "cardinal cube count examples/rings.tws --metric qt",
        "cardinal cube count lrx:4..9 --metric qt --bfile diameter",
    ];
    const EFFORT: Effort = Effort::Search;
    const SEQUENCES: &[&str] = &["at_distance", "within", "classes_at_distance", "diameter"];

    type Found = Counted;

    fn settle(&mut self, inputs: &mut Inputs) -> Result<(), Error> {
        self.choice.settle(inputs)?;
        sweep::settle(self)?;
        // The default is the same job whether it is written or not.
        self.symmetry.take_if(|symmetry| *symmetry == Symmetry::Auto);
        if self.choice.cube().is_some() {
            self.choice.turn.get_or_insert_default();
        }
        Ok(())
    }

    fn answer(&self, context: &mut Context) -> Result<Reply<Counted>, Error> {
        if let Some(sweep) = Sweep::run(self, context)? {
            return Ok(Reply::Found(Counted::Sweep(sweep)));
        }
        let (count, chosen) = self.count(&self.choice, context)?;
        if !context.runner.only_reads() {
            estimate::warn_if_hopeless(context.runner, count.least_seconds()?);
        }
        match count.run(context.runner) {
            Err(CountError::Run(error @ TooLittleMemory { .. })) => {
                Err(match count.deepest_within(context.runner.memory()) {
                    Some(depth) if count.depth.is_none_or(|asked| depth < asked) => {
                        Error::Refused(format!("{error}; --depth {depth} fits the budget"))
                    }
                    _ => error.into(),
                })
            }
            found => Ok(Reply::Found(Counted::One(Distances::new(found?, &count, &chosen)?))),
        }
    }

    fn estimate(&self, context: &mut Context) -> Result<Answer, Error> {
        // Nearly all the work of a sweep is for its largest size.
        let largest = sweep::members(&self.choice)?.pop();
        let choice = largest.as_ref().map_or(&self.choice, |(_, choice)| choice);
        let found = self.count(choice, context)?.0.estimate(context.runner)?;
        let seconds = Rough::within_factor(found.cpu_seconds, 2.0);
        let mut answer = match found.units {
            None => estimate::answer_without_units(
                self.question(),
                seconds,
                found.memory,
                context.runner,
            )?,
            Some(_) => estimate::answer(self.question(), seconds, found.memory, context.runner),
        };
        answer.document.say(positions::method_in_words(found.method));
        answer.json["estimate"]["method"] = json!(found.method);
        answer.json["estimate"]["units"] = json!(found.units);
        Ok(answer)
    }
}

impl Count {
    /// The count of `choice` by these settings, and the puzzle as it is defined.
    pub(super) fn count(
        &self,
        choice: &PuzzleChoice,
        context: &mut Context,
    ) -> Result<(cardinal_cube::Count, Chosen), Error> {
        let chosen = choice.chosen(context)?;
        let puzzle = choice.played(&chosen, context)?;
        let mut count = cardinal_cube::Count::new(puzzle, self.depth.map(usize::from));
        count.antipodes = self.antipodes.unwrap_or(0);
        count.method = self.method;
        count.classes = self.classes;
        count.symmetry = self.symmetry != Some(Symmetry::Off);
        Ok((count, chosen))
    }

    pub fn question(&self) -> String {
        let subject = self.choice.subject();
        let moves = self.choice.restriction();
        match self.depth {
            Some(depth) => format!(
                "How many positions of {subject} lie within {} of solved{moves}?",
                self.choice.metric.turns(depth.into())
            ),
            None => format!(
                "How many positions of {subject} need each number of {}s{moves}?",
                self.choice.metric.unit()
            ),
        }
    }
}
