//! `policy verify`: has the checker read a certificate, or every line of a census.

use bytesize::ByteSize;
use cardinal_core::Session;
use cardinal_proofs::{Confirmed, Outline, Rejection};
use cardinal_report::{Block, Cell, Document, Table};
use clap::Args;
use rayon::prelude::*;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::decided::describe_proof;
use crate::answer::Answer;
use crate::inputs::{self, Lines};
use crate::question::{Context, Effort, Findings, Question, Reply};
use crate::words::counted;
use crate::{Error, Verdict};

/// For one certificate.
const LIMIT: ByteSize = ByteSize::mib(8);
/// How many lines are held, and checked side by side.
const BATCH_BYTES: usize = 1 << 20;
const MOST_FAILURES_KEPT: usize = 20;

/// Check a certificate, or the verdicts of `sorters prove`
#[derive(Args, Serialize)]
pub(crate) struct Verify {
    /// One certificate, or a verdicts.jsonl; - is standard input
    file: String,
}

#[derive(Default, Serialize, Deserialize)]
pub(crate) struct Verified {
    valid: bool,
    /// The proofs and refutations that were read, whether or not they hold.
    checked: u64,
    proofs: u64,
    refutations: u64,
    /// The open lines, which were passed over.
    open: u64,
    /// The first few that do not hold.
    failures: Vec<Failure>,
    /// The proof, if the file holds just one.
    proof: Option<Outline>,
    /// The policy, if the file holds just one verdict.
    policy: Option<String>,
}

#[derive(Serialize, Deserialize)]
struct Failure {
    line: usize,
    cause: String,
}

impl Question for Verify {
    const COMMAND: &str = "policy verify";
    const EXAMPLES: &[&str] = &[
        "cardinal policy verify infeld.json",
        "cardinal policy verify runs/census/verdicts.jsonl",
    ];
    const EFFORT: Effort = Effort::Parallel;

    type Found = Verified;

    fn answer(&self, context: &mut Context) -> Result<Reply<Verified>, Error> {
        let lines = Lines::open(&context.inputs.locate(&self.file), LIMIT)?;
        context.runner.run_unsaved(0, |session| Verified::of(lines, session)).map(Reply::Found)
    }
}

impl Verified {
    fn of(mut lines: Lines, session: &Session) -> Result<Self, Error> {
        let name = lines.name().to_owned();
        let mut verified = Self { valid: true, ..Self::default() };
        let Some((number, mut first)) = lines.next().transpose()? else {
            return Err(Error::Refused(format!("{name} is empty, and so no certificate")));
        };
        // A first line that is no whole object begins one certificate, which fills the file.
        if serde_json::from_str::<serde::de::IgnoredAny>(&first).is_err_and(|error| error.is_eof())
        {
            for line in lines.by_ref() {
                first.extend(["\n", &line?.1]);
                if first.len() as u64 > LIMIT.0 {
                    return Err(Error::Refused(format!(
                        "{name} is too large: the limit for one certificate is {LIMIT}"
                    )));
                }
            }
        }
        let first_policy = serde_json::from_str::<Value>(&first)
            .ok()
            .and_then(|stored| Some(stored.get("policy")?.as_str()?.to_owned()));
        let mut batch = vec![(number, first)];
        while !batch.is_empty() {
            let check = |(_, text): &(usize, String)| {
                let stored: Value = serde_json::from_str(text)
                    .map_err(|error| Rejection::Unusable(error.to_string()))?;
                cardinal_proofs::verify(&stored, session.stop())
            };
            let outcomes: Vec<_> = batch.par_iter().map(check).collect();
            for ((line, _), outcome) in batch.drain(..).zip(outcomes) {
                verified.enter(line, outcome, &name)?;
            }
            session.progress(&format!("{} checked", counted(verified.checked, "verdict")), 0.0);
            let mut bytes = 0;
            while bytes < BATCH_BYTES
                && let Some(line) = lines.next().transpose()?
            {
                bytes += line.1.len();
                batch.push(line);
            }
        }
        let is_single = verified.checked + verified.open == 1;
        verified.proof = verified.proof.filter(|_| is_single);
        verified.policy = first_policy.filter(|_| is_single && verified.valid);
        Ok(verified)
    }

    fn enter(
        &mut self,
        line: usize,
        outcome: Result<Confirmed, Rejection>,
        file: &str,
    ) -> Result<(), Error> {
        self.checked += u64::from(outcome != Ok(Confirmed::Nothing));
        match outcome {
            Ok(Confirmed::Proof(outline)) => {
                self.proofs += 1;
                self.proof = Some(outline);
            }
            Ok(Confirmed::Failure(_)) => self.refutations += 1,
            Ok(_) => self.open += 1,
            Err(Rejection::Invalid(cause)) => {
                self.valid = false;
                self.failures.extend(
                    (self.failures.len() < MOST_FAILURES_KEPT).then_some(Failure { line, cause }),
                );
            }
            Err(Rejection::Stopped(stopped)) => return Err(stopped.into()),
            Err(cause) => {
                return Err(Error::Refused(format!(
                    "{file}, from line {line}, is no usable certificate: {cause}"
                )));
            }
        }
        Ok(())
    }
}

impl Findings<Verify> for Verified {
    fn draw(&self, job: &Verify, _: bool) -> Result<Answer, Error> {
        let held = format!(
            "{} and {}",
            counted(self.proofs, "proof"),
            counted(self.refutations, "refutation")
        );
        let headline = match (&self.proof, &self.failures[..]) {
            (Some(outline), _) => format!(
                "Yes. Its policy sorts every deck of {} or more.",
                counted(outline.from_cards, "card")
            ),
            _ if self.valid => format!("Yes: {held}."),
            (_, [only]) if self.checked == 1 => format!("No: {}.", only.cause),
            _ => format!("No. Of {}, only {held} hold.", counted(self.checked, "verdict")),
        };
        let mut document = Document::new(
            format!("Does {} show what it claims?", inputs::file_name(&job.file)),
            headline,
        );
        if let Some(policy) = &self.policy {
            document.push(Block::Listing {
                title: "Its policy".into(),
                text: policy.trim_end().into(),
            });
        }
        self.proof.iter().for_each(|outline| describe_proof(outline, &mut document));
        if !self.valid && self.checked > 1 {
            let mut table = Table::new("The first that do not hold", &["line", "cause"]);
            self.failures.iter().for_each(|failure| {
                table.row([Cell::number(failure.line), Cell::text(&failure.cause)])
            });
            document.push(table);
        }
        if self.open > 0 {
            document.say(format!("Passed over as open: {}.", counted(self.open, "line")));
        }
        Ok(Answer {
            verdict: if self.valid { Verdict::Yes } else { Verdict::No },
            ..document.into()
        })
    }
}
