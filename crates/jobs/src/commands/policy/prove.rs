//! `policy prove`: does it sort every deck from some size upward?

use cardinal_core::{Session, Stop};
use cardinal_proofs::{Decision, ProofError, Prover};
use cardinal_sorters::{Card, Cards, Family, Sight, Space};
use clap::{Args, value_parser};
use serde::Serialize;
use serde_json::json;

use super::decided::Decided;
use super::each::{LineAnswer, answer_each};
use super::subject::{Members, Subject, SubjectFlags};
use crate::Error;
use crate::cards::SpaceFlags;
use crate::inputs::Inputs;
use crate::outputs::OutputFile;
use crate::question::{Context, Effort, Question, Reply};
use crate::run_directory::CERTIFICATE_FILE;

/// With this effort a hard case is given up within about a minute.
const USUAL_EFFORT: u32 = 6;

/// Prove that a policy sorts every deck, or find a start from which it fails
#[derive(Args, Serialize)]
pub(crate) struct Prove {
    /// A policy file, whose rules may offer several moves; - for standard input; an id; or the name of a built-in policy, such as infeld
    policy: String,
    /// The smallest deck of the claim
    #[arg(long, value_name = "A", default_value_t = 3, value_parser = value_parser!(Card).range(1..=Cards::MAX.into()))]
    from_cards: Card,
    /// What the policy sees [default: its file's own, or else exact]
    #[arg(long, value_name = "exact|order|low|high")]
    sight: Option<Sight>,
    /// Let the middle stack hold at most N cards
    #[arg(long, value_name = "N")]
    middle: Option<Card>,
    /// Write the proof to FILE, for `policy verify`
    #[arg(long, value_name = "FILE", conflicts_with = "each")]
    certificate: Option<OutputFile>,
    /// How hard to try, from 1 to 9 [default: 6, or 9 with --time-limit]
    #[arg(long, value_name = "E", value_parser = value_parser!(u32).range(1..=Prover::MAX_EFFORT.into()))]
    effort: Option<u32>,
    /// Read POLICY as JSON lines, as `sorters list --json` writes them, and answer each on a line
    #[arg(long)]
    each: bool,
    /// Say why each step holds, as its page does
    #[arg(long, conflicts_with = "each")]
    pub(super) explain: bool,
}

impl Question for Prove {
    const COMMAND: &str = "policy prove";
    const EXAMPLES: &[&str] = &[
        "cardinal policy prove infeld --certificate infeld.json",
        "cardinal policy prove winkler --sight low",
        "cardinal sorters list --sight order --limit 5 --json | cardinal policy prove - --each",
    ];
    const EFFORT: Effort = Effort::Stoppable;

    type Found = Decided;

    fn streams(&self) -> bool {
        self.each
    }

    fn settle(&mut self, inputs: &mut Inputs) -> Result<(), Error> {
        if !self.each {
            let mut flags = self.subject_flags();
            flags.settle(inputs)?;
            self.policy = flags.policy;
            self.sight = flags.space.sight;
            self.middle = flags.space.middle;
        }
        Ok(())
    }

    fn answer(&self, context: &mut Context) -> Result<Reply<Decided>, Error> {
        let has_time_limit = context.runner.settings().time_limit.is_some();
        let effort =
            self.effort.unwrap_or(if has_time_limit { Prover::MAX_EFFORT } else { USUAL_EFFORT });
        if self.each {
            // A time limit is for the whole stream, so no one policy may use it up.
            let effort = self.effort.unwrap_or(USUAL_EFFORT);
            return answer_each(&self.subject_flags(), context, |subject, session| {
                let mut decided =
                    decide(&subject.policy.clone().into(), subject.space, effort, false, session)?;
                // Every line of a stream is a whole answer.
                session.stop().check()?;
                // The line has its `policy` already.
                decided.rules = None;
                let (verdict, open) = decided.upshot();
                Ok(LineAnswer { text: decided.headline(), json: json!(decided), verdict, open })
            });
        }
        let Members { family, space } =
            self.subject_flags().members(context.inputs, context.runner)?;
        let decided = context
            .runner
            .run_unsaved(0, |session| decide(&family, space, effort, true, session))?;
        save_certificate(decided.certificate.as_ref(), self.certificate.as_ref(), context)?;
        Ok(Reply::Found(decided))
    }
}

impl Prove {
    /// The policy, in the space of the claim's smallest deck.
    pub(super) fn subject_flags(&self) -> SubjectFlags {
        let cards = Cards::only(self.from_cards).ok();
        SubjectFlags {
            policy: self.policy.clone(),
            space: SpaceFlags { cards, sight: self.sight, middle: self.middle },
        }
    }
}

/// A proof that `is_shown` is shortened and explained.
fn decide(
    family: &Family,
    space: Space,
    effort: u32,
    is_shown: bool,
    session: &Session,
) -> Result<Decided, Error> {
    session.progress("looking for a proof or a failure", 0.0);
    let prover =
        Prover::new(space.cards).with_effort(effort).within(session.memory(), session.stop());
    let (policy, decision) = prover.decide_family(family).map_err(|error| match error {
        ProofError::Rejected(_) => Error::Inconsistent(error.to_string()),
        _ => Error::refused(error),
    })?;
    let (decision, explanation) = match decision {
        Decision::Proved(certificate, _) if is_shown => {
            // A proof that was found in time is checked again whatever the clock says.
            let (short, stop) = (certificate.shortened(session.stop()), &Stop::default());
            let both = short.verify(stop).and_then(|outline| Ok((outline, short.explain(stop)?)));
            let (outline, reasons) =
                both.map_err(|cause| Error::Inconsistent(cause.to_string()))?;
            (Decision::Proved(short, outline), reasons)
        }
        other => (other, vec![]),
    };
    let mut decided =
        Decided::new(&Subject { policy, space }, decision, session.stop().check().is_err());
    decided.explanation = explanation;
    Ok(if family.is_single() { decided } else { decided.for_all_of(family) })
}

/// Writes a proof to the run directory, and to the `file` that the user named.
pub(super) fn save_certificate(
    certificate: Option<&impl Serialize>,
    file: Option<&OutputFile>,
    context: &mut Context,
) -> Result<(), Error> {
    if let Some(certificate) = certificate.filter(|_| !context.runner.only_reads()) {
        let text = format!("{:#}\n", json!(certificate));
        context.runner.write_file(CERTIFICATE_FILE, text.as_bytes())?;
        file.into_iter().try_for_each(|file| file.write(context.inputs, text.as_bytes()))?;
    } else if file.is_some() {
        context.runner.warn("there is no proof, so no certificate was written");
    }
    Ok(())
}
