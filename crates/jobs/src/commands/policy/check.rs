//! `policy check`: does it sort, how fast, and if not, where does it go wrong?

use std::num::NonZeroU64;

use cardinal_core::Session;
use cardinal_sorters::{Card, Cards, Checker, Sample, Sight};
use clap::{ArgGroup, Args};
use serde::Serialize;
use serde_json::json;

use super::checked::Checked;
use super::each::{LineAnswer, answer_each};
use super::subject::{Subject, SubjectFlags, USUAL_MAX_MOVES};
use crate::Error;
use crate::cards::{Sizes, SpaceFlags};
use crate::inputs::Inputs;
use crate::question::{Context, Effort, Question, Reply};

/// The random starts that a climb is given for the mean, unless `--sample` says otherwise.
const STARTS_BESIDE_A_CLIMB: NonZeroU64 = NonZeroU64::new(20).unwrap();

/// Check that a policy sorts from every start, and how fast
#[derive(Args, Serialize)]
#[command(group(ArgGroup::new("some_starts").args(["sample", "climb"]).multiple(true)))]
pub(crate) struct Check {
    /// A policy file, - for standard input, or a built-in name: infeld, chiba, winkler, register, shuttle
    policy: String,
    /// Deck sizes, and ranges that include both ends, such as 3..6 or 20,30,100 [default: 3]
    #[arg(long, value_name = "N|A..B,...")]
    cards: Option<Sizes>,
    /// What the policy sees: the top cards (exact), their order, or their ranks once the lowest or
    /// highest hidden cards make them three [default: its file's own, or else exact]
    #[arg(long, value_name = "exact|order|low|high")]
    sight: Option<Sight>,
    /// Let the middle stack hold at most N cards
    #[arg(long, value_name = "N")]
    middle: Option<Card>,
    /// Check N random starts and a few structured ones, of each deck that has more than N
    #[arg(long, value_name = "N")]
    sample: Option<NonZeroU64>,
    /// Search for long games on each deck of ten cards or more, by local changes to the start
    #[arg(long)]
    pub(super) climb: bool,
    /// The seed of the random starts and of the climb [default: 0]
    #[arg(long, value_name = "S", requires = "some_starts")]
    seed: Option<u64>,
    /// Give up if one sampled game takes more moves [default: ten billion]
    #[arg(long, value_name = "N", requires = "some_starts")]
    max_moves: Option<u64>,
    /// Read POLICY as JSON lines, as `sorters list --json` writes them, and answer each on a line
    #[arg(long)]
    each: bool,
}

impl Question for Check {
    const COMMAND: &str = "policy check";
    const EXAMPLES: &[&str] = &[
        "cardinal policy check infeld --cards 1..8",
        "cardinal policy check winkler --cards 3..5 --sight low",
        "cardinal policy check chiba --cards 100 --middle 1 --sample 50 --seed 1",
        "cardinal policy check shuttle --cards 20,30,100 --climb",
        "cardinal sorters list --limit 5 --json | cardinal policy check - --each --cards 4 --sight low",
    ];
    const EFFORT: Effort = Effort::Stoppable;
    const SEQUENCES: &[&str] = &["worst", "total", "starts", "failing"];

    type Found = Checked;

    fn streams(&self) -> bool {
        self.each
    }

    fn settle(&mut self, inputs: &mut Inputs) -> Result<(), Error> {
        self.sample = self.sample.or(self.climb.then_some(STARTS_BESIDE_A_CLIMB));
        self.seed = self.sample.map(|_| self.seed.unwrap_or(0));
        if !self.each {
            let mut flags = self.subject_flags();
            flags.settle(inputs)?;
            self.cards = Some(self.sizes());
            self.policy = flags.policy;
            self.sight = flags.space.sight;
            self.middle = flags.space.middle;
        }
        Ok(())
    }

    fn answer(&self, context: &mut Context) -> Result<Reply<Checked>, Error> {
        if self.each {
            return answer_each(&self.subject_flags(), context, |subject, session| {
                self.answer_line(subject, session)
            });
        }
        let subject = self.subject_flags().subject(context.inputs, context.runner)?;
        context.runner.run_unsaved(0, |session| self.check(&subject, session)).map(Reply::Found)
    }
}

impl Check {
    pub(super) fn sizes(&self) -> Sizes {
        self.cards.clone().unwrap_or_else(|| Cards::default().into())
    }

    /// The policy, in the space from the smallest deck to the largest.
    pub(super) fn subject_flags(&self) -> SubjectFlags {
        let cards = Some(self.sizes().span());
        let space = SpaceFlags { cards, sight: self.sight, middle: self.middle };
        SubjectFlags { policy: self.policy.clone(), space }
    }

    /// Checks as many sizes as it may before it is stopped.
    fn check(&self, subject: &Subject, session: &Session) -> Result<Checked, Error> {
        let sample =
            self.sample.zip(self.seed).map(|(starts, seed)| Sample { starts: starts.get(), seed });
        let progress = |stage: &str, fraction| session.progress(stage, fraction);
        let sizes = self.sizes();
        let checker = Checker::new(&subject.policy, subject.space)
            .on_sizes(sizes.all())
            .watched(session.stop(), &progress)
            .giving_up_after(self.max_moves.unwrap_or(USUAL_MAX_MOVES));
        let checker = if self.climb { checker.climbing() } else { checker };
        Ok(Checked::new(subject, &sizes, &checker.check_until_stopped(sample)?))
    }

    fn answer_line(&self, subject: &Subject, session: &Session) -> Result<LineAnswer, Error> {
        let mut checked = self.check(subject, session)?;
        // Every line of a stream is a whole answer.
        session.stop().check()?;
        // The line has its `policy` already.
        checked.rules = None;
        let text = checked.headline();
        Ok(LineAnswer { json: json!(checked), text, verdict: checked.verdict(), open: false })
    }
}
