//! `policy verify`: has the checker read a certificate, or every line of a census.

use cardinal_core::Session;
use cardinal_proofs::{Certificate, Coverage, Rejection, Verification};
use cardinal_report::{Block, Cell, Document, Table};
use clap::Args;
use serde::{Deserialize, Serialize};

use super::decided::describe_proof;
use super::explained::explain_proof;
use super::timed::{bounds_in_words, describe_times};
use crate::answer::Answer;
use crate::cards::stored_census::{LINE_LIMIT, StoredCensus};
use crate::cards::verdict_files;
use crate::inputs::{self, Lines};
use crate::question::{Context, Effort, Findings, Question, Reply};
use crate::words::counted;
use crate::{Error, Verdict};

/// How many lines are held, and checked side by side.
const BATCH_BYTES: usize = 1 << 20;

/// Check a certificate, or the verdicts of `sorters prove`
#[derive(Args, Serialize)]
pub(crate) struct Verify {
    /// A certificate, a result of `policy prove`, a verdicts.jsonl or .jsonl.xz, or a run directory; - is standard input
    file: String,
    /// Say why the proof holds
    #[arg(long)]
    explain: bool,
}

impl Question for Verify {
    const COMMAND: &str = "policy verify";
    const EXAMPLES: &[&str] =
        &["cardinal policy verify infeld.json", "cardinal policy verify runs/census"];
    const EFFORT: Effort = Effort::Parallel;

    type Found = Verification;

    fn answer(&self, context: &mut Context) -> Result<Reply<Verification>, Error> {
        let file = verdict_files::locate(&context.inputs.locate(&self.file))?;
        let census = StoredCensus::beside(&file)?;
        let mut coverage = census.as_ref().map(StoredCensus::coverage).transpose()?.flatten();
        let lines = Lines::open(&file, LINE_LIMIT)?;
        context.runner.run_unsaved(0, |session| {
            let verification = check(lines, coverage.as_mut(), self.explain, session)?;
            let (Some(census), Some(coverage)) = (&census, coverage) else {
                return Ok(Reply::Found(verification.conclude(census.map(|it| it.counts))));
            };
            session.progress("counting the policies that they decide", 0.0);
            let mut found = coverage.count(session.stop())?;
            if !census.complete {
                // The other shards' policies are open too, as far as these lines go.
                found.open = census.counts.open;
            }
            Ok(Reply::Found(verification.conclude_with(found, Some(census.counts))))
        })
    }
}

/// Has every line checked, and gives it to the `coverage` of a census by families.
fn check(
    mut lines: Lines,
    mut coverage: Option<&mut Coverage>,
    explains: bool,
    session: &Session,
) -> Result<Verification, Error> {
    let name = lines.name().to_owned();
    let unusable = |line: usize, cause: &dyn std::fmt::Display| {
        Error::Refused(format!("{name}, from line {line}, is no usable certificate: {cause}"))
    };
    let mut verification = Verification::default();
    let mut next = Some(first_verdict(&mut lines)?);
    while next.is_some() {
        let (mut batch, mut bytes) = (vec![], 0);
        while let Some((line, text)) = next.take_if(|_| bytes < BATCH_BYTES) {
            let stored = serde_json::from_str(&text).map_err(|error| unusable(line, &error))?;
            batch.push((line, verdict_files::as_verdict(stored)));
            bytes += text.len();
            next = lines.next().transpose()?;
        }
        let refuse = |(line, rejection)| match rejection {
            Rejection::Stopped(stopped) => stopped.into(),
            cause => unusable(line, &cause),
        };
        verification.check(&batch, session.stop()).map_err(refuse)?;
        if let ([(line, only)], true, 1) =
            (&batch[..], explains && next.is_none(), verification.checked)
            && let Ok(certificate) = Certificate::deserialize(only)
            && verification.proof.is_some()
        {
            let reasons = certificate.explain(session.stop());
            verification.explanation = reasons.map_err(|cause| refuse((*line, cause)))?;
        }
        if let Some(coverage) = coverage.as_mut().filter(|_| verification.failures.is_empty()) {
            for (line, stored) in &batch {
                coverage.add(stored, session.stop()).map_err(|cause| refuse((*line, cause)))?;
            }
        }
        session.progress(&format!("{} checked", counted(verification.checked, "verdict")), 0.0);
    }
    Ok(verification)
}

/// A first line that is no whole object begins one certificate, which fills the file.
fn first_verdict(lines: &mut Lines) -> Result<(usize, String), Error> {
    let name = lines.name().to_owned();
    let Some((number, mut text)) = lines.next().transpose()? else {
        return Err(Error::Refused(format!("{name} is empty, and so no certificate")));
    };
    if serde_json::from_str::<serde::de::IgnoredAny>(&text).is_err_and(|error| error.is_eof()) {
        for line in lines {
            text.extend(["\n", &line?.1]);
            if text.len() as u64 > LINE_LIMIT.0 {
                return Err(Error::Refused(format!(
                    "{name} is too large: the limit for one certificate is {LINE_LIMIT}"
                )));
            }
        }
    }
    Ok((number, text))
}

impl Findings<Verify> for Verification {
    fn draw(&self, job: &Verify, _: bool) -> Result<Answer, Error> {
        let held = format!(
            "{} and {}",
            counted(self.proofs, "proof"),
            counted(self.refutations, "refutation")
        );
        let headline = match (&self.proof, &self.failures[..]) {
            (Some(outline), _) => format!(
                "Yes. {} sorts every deck of {} or more.",
                match outline.given_small_decks {
                    true => "Each policy of its family that sorts 3 to 5 cards",
                    false => "Its policy",
                },
                counted(outline.from_cards, "card")
            ),
            _ if self.valid => {
                format!("Yes: {}.", self.times.as_ref().map_or(held, bounds_in_words))
            }
            (_, []) => match &self.mismatch {
                Some(mismatch) => format!("No: {mismatch}."),
                None => "Nothing was checked: an open verdict claims nothing.".into(),
            },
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
        self.times.iter().for_each(|times| describe_times(times, job.explain, &mut document));
        if !self.failures.is_empty() && self.checked > 1 {
            let mut table = Table::new("The first that do not hold", &["line", "cause"]);
            self.failures.iter().for_each(|failure| {
                table.row([Cell::number(failure.line), Cell::text(&failure.cause)])
            });
            document.push(table);
        }
        if self.given_small_decks > 0 && self.proof.is_none() {
            document.say(format!(
                "Proofs that are only about the members that sort 3 to 5 cards: {}.",
                counted(self.given_small_decks, "line")
            ));
        }
        if self.open > 0 {
            document.say(format!("Passed over as open: {}.", counted(self.open, "line")));
        }
        if self.valid && self.held_to_result {
            document.say("They account for the counts in the census's result.");
        } else if self.valid && self.checked + self.open > 1 {
            document.say("No result of a census lies beside it, so lines may be missing.");
        }
        if let Some(outline) = self.proof.as_ref().filter(|_| job.explain) {
            explain_proof(outline, &self.explanation, None, true, &mut document);
        }
        Ok(Answer {
            verdict: if self.valid { Verdict::Yes } else { Verdict::No },
            ..document.into()
        })
    }
}
