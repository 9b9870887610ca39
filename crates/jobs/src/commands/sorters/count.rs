//! `sorters count`: its settings, and what it would take.

use std::time::Duration;

use cardinal_core::Runner;
use cardinal_report::abbreviated;
use cardinal_sorters::search::{self, Mean};
use clap::Args;
use serde::Serialize;
use serde_json::json;

use super::counted::SortersFound;
use crate::Error;
use crate::answer::Answer;
use crate::cards::{SearchFlags, decks};
use crate::estimate::{self, Rough};
use crate::inputs::Inputs;
use crate::question::{Context, Effort, Question, Reply};
use crate::words::counted;

const ESTIMATE_TIME: Duration = Duration::from_secs(3);
/// Enough to tell years from hours.
const GLANCE_TIME: Duration = Duration::from_millis(50);

/// Count the policies that sort every start
#[derive(Args, Serialize)]
pub(crate) struct Count {
    #[command(flatten)]
    #[serde(flatten)]
    pub space: SearchFlags,
    /// Also count the sorters by their worst case and by their total
    #[arg(long)]
    histogram: bool,
}

impl Question for Count {
    const COMMAND: &str = "sorters count";
    const EXAMPLES: &[&str] = &[
        "cardinal sorters count",
        "cardinal sorters count --cards 3..6 --sight order",
        "cardinal sorters count --middle 1 --histogram",
        "cardinal sorters count --moves LM,MR,RL",
        "cardinal sorters count --cards 3..6 --estimate",
    ];
    const EFFORT: Effort = Effort::Search;
    const SEQUENCES: &[&str] = &["sorters", "by_worst", "by_total"];

    type Found = SortersFound;

    fn settle(&mut self, inputs: &mut Inputs) -> Result<(), Error> {
        self.space.settle(inputs)
    }

    fn answer(&self, context: &mut Context) -> Result<Reply<SortersFound>, Error> {
        let constraints = self.space.constraints(context.inputs, context.runner)?;
        let count = search::Count::constrained(self.space.space(), &constraints, self.histogram)?;
        warn_if_hopeless(&count, context.runner)?;
        let narrowing = self.space.narrowing(&constraints, context.inputs);
        Ok(Reply::Found(SortersFound::new(count.run(context.runner)?, self.histogram, narrowing)))
    }

    fn estimate(&self, context: &mut Context) -> Result<Answer, Error> {
        let constraints = self.space.constraints(context.inputs, context.runner)?;
        let count = search::Count::constrained(self.space.space(), &constraints, self.histogram)?;
        let found = count.estimate(context.runner, ESTIMATE_TIME)?;
        let sorters = three_errors(found.sorters);
        let mut seconds = three_errors(found.cpu_seconds);
        // A probe finds the caches colder than a walk does.
        seconds.low /= 2.0;
        seconds.high *= 1.5;
        let mut answer =
            estimate::answer(self.question(), seconds, found.memory as f64, context.runner);
        let narrowing = self.space.narrowing(&constraints, context.inputs);
        let cards = counted(found.cards, "card");
        let probes = counted(found.probes, "random probe");
        answer.document.say(match narrowing.and_then(|narrowing| narrowing.reason()) {
            Some(reason) => format!("There is no policy to try, because {reason}."),
            None if sorters.expected > 0.0 => format!(
                "About {} policies sort {cards}, by {probes}. The range is three standard errors; a rare branch that no probe met may put the count above it.",
                sorters.spell(|count| abbreviated(format!("{count:.0}")))
            ),
            None => format!("None of {probes} met a policy that sorts {cards}, so the count is unknown and the time may be far longer."),
        });
        if found.cards < self.space.space().cards.largest() {
            answer.document.say("The larger decks were not probed: their time is extrapolated from their number of states.");
        }
        answer.json["estimate"]["probed_cards"] = json!(found.cards);
        answer.json["estimate"]["sorters"] = json!(sorters);
        answer.json["estimate"]["probes"] = json!(found.probes);
        Ok(answer)
    }
}

impl Count {
    pub fn question(&self) -> String {
        let space = self.space.space();
        format!(
            "How many memoryless policies sort {} on three stacks ({})?",
            decks(space.cards),
            self.space.terms()
        )
    }
}

/// On a logarithmic scale, because the probes' distribution has a long upper tail.
fn three_errors(Mean { value, error, .. }: Mean) -> Rough {
    Rough::within_factor(value, (3.0 * error / value.max(f64::MIN_POSITIVE)).exp())
}

/// Says so if the count would take years.
pub(super) fn warn_if_hopeless(count: &search::Count, runner: &Runner) -> Result<(), Error> {
    if let Some(cpu_seconds) = glance(count, runner)? {
        estimate::warn_if_hopeless(runner, cpu_seconds);
    }
    Ok(())
}

/// Roughly the CPU seconds of a count that is of a kind to take years.
pub(super) fn glance(count: &search::Count, runner: &Runner) -> Result<Option<f64>, Error> {
    if !count.may_be_hopeless() || runner.only_reads() {
        return Ok(None);
    }
    match count.estimate(runner, GLANCE_TIME).map_err(Error::from) {
        // The search itself will see the stop, and save.
        Err(Error::Run(cardinal_core::Error::Stopped(_))) => Ok(None),
        found => Ok(Some(found?.cpu_seconds.value)),
    }
}
