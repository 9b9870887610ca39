//! `policy verify`: has the checker read a certificate, or every line of a census.

use bytesize::ByteSize;
use cardinal_core::Session;
use cardinal_proofs::{Rejection, Verification};
use cardinal_report::{Block, Cell, Document, Table};
use clap::Args;
use serde::Serialize;

use super::decided::describe_proof;
use crate::answer::Answer;
use crate::cards::verdict_files;
use crate::inputs::{self, Lines};
use crate::question::{Context, Effort, Findings, Question, Reply};
use crate::words::counted;
use crate::{Error, Verdict};

/// For one certificate.
const LIMIT: ByteSize = ByteSize::mib(8);
/// How many lines are held, and checked side by side.
const BATCH_BYTES: usize = 1 << 20;

/// Check a certificate, or the verdicts of `sorters prove`
#[derive(Args, Serialize)]
pub(crate) struct Verify {
    /// A certificate, a result of `policy prove`, a verdicts.jsonl or .jsonl.xz, or a run directory; - is standard input
    file: String,
}

impl Question for Verify {
    const COMMAND: &str = "policy verify";
    const EXAMPLES: &[&str] =
        &["cardinal policy verify infeld.json", "cardinal policy verify runs/census"];
    const EFFORT: Effort = Effort::Parallel;

    type Found = Verification;

    fn answer(&self, context: &mut Context) -> Result<Reply<Verification>, Error> {
        let file = verdict_files::locate(&context.inputs.locate(&self.file))?;
        let stated = verdict_files::stated_counts(&file)?;
        let lines = Lines::open(&file, LIMIT)?;
        let verification = context.runner.run_unsaved(0, |session| check(lines, session))?;
        Ok(Reply::Found(verification.conclude(stated)))
    }
}

fn check(mut lines: Lines, session: &Session) -> Result<Verification, Error> {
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
        verification.check(&batch, session.stop()).map_err(
            |(line, rejection)| match rejection {
                Rejection::Stopped(stopped) => stopped.into(),
                cause => unusable(line, &cause),
            },
        )?;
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
            if text.len() as u64 > LIMIT.0 {
                return Err(Error::Refused(format!(
                    "{name} is too large: the limit for one certificate is {LIMIT}"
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
                "Yes. Its policy sorts every deck of {} or more.",
                counted(outline.from_cards, "card")
            ),
            _ if self.valid => format!("Yes: {held}."),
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
        if !self.failures.is_empty() && self.checked > 1 {
            let mut table = Table::new("The first that do not hold", &["line", "cause"]);
            self.failures.iter().for_each(|failure| {
                table.row([Cell::number(failure.line), Cell::text(&failure.cause)])
            });
            document.push(table);
        }
        if self.open > 0 {
            document.say(format!("Passed over as open: {}.", counted(self.open, "line")));
        }
        if self.valid && self.held_to_result {
            document.say("These are as many as the census's result counts.");
        } else if self.valid && self.checked + self.open > 1 {
            document.say("No result of a census lies beside it, so lines may be missing.");
        }
        Ok(Answer {
            verdict: if self.valid { Verdict::Yes } else { Verdict::No },
            ..document.into()
        })
    }
}
