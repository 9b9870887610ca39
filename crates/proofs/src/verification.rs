//! Checks many stored verdicts side by side, and holds a census's lines to the counts in its result.

use cardinal_core::Stop;
use rayon::prelude::*;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::{Confirmed, Outline, Reason, Rejection, Times, verify};

const MOST_FAILURES_KEPT: usize = 20;

/// How many lines of each verdict a file has, or should have.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct LineCounts {
    /// Certificates.
    pub proved: u64,
    /// Failing games.
    pub refuted: u64,
    /// Lines that claim nothing.
    pub open: u64,
}

impl LineCounts {
    /// How these differ from the counts that a result `states`, if they do.
    pub fn difference(self, stated: Self) -> Option<String> {
        let kinds = [
            ("proved", self.proved, stated.proved),
            ("refuted", self.refuted, stated.refuted),
            ("open", self.open, stated.open),
        ];
        let (kind, found, stated) = kinds.into_iter().find(|(_, found, stated)| found != stated)?;
        let fault = if found < stated { "lines are missing" } else { "it has too many lines" };
        Some(format!("{fault}: its result counts {stated} {kind}, and the lines give {found}"))
    }
}

/// What the lines that were read so far show.
#[derive(Debug, Default, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Verification {
    /// Something was checked, all of it holds, and nothing is missing.
    pub valid: bool,
    /// The proofs and refutations that were read, whether or not they hold.
    pub checked: u64,
    /// The proofs that hold.
    pub proofs: u64,
    /// Those of them that are only about policies that sort three to five cards.
    #[serde(default)]
    pub given_small_decks: u64,
    /// The refutations that hold.
    pub refutations: u64,
    /// The open lines, which were passed over.
    pub open: u64,
    /// The first few that do not hold.
    pub failures: Vec<FailedLine>,
    /// The proof, if the file holds just one.
    pub proof: Option<Outline>,
    /// The reasons for the steps of that proof, if they were asked for.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub explanation: Vec<Reason>,
    /// The running times, if the file holds just one certificate of them.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub times: Option<Times>,
    /// The policy, if the file holds just one verdict.
    pub policy: Option<String>,
    /// Whether there was a census's result to hold the lines to.
    #[serde(default)]
    pub held_to_result: bool,
    /// How the lines differ from that result.
    #[serde(default)]
    pub mismatch: Option<String>,
}

/// A line whose verdict does not hold.
#[derive(Debug, Serialize, Deserialize)]
#[non_exhaustive]
pub struct FailedLine {
    /// Its number, from 1.
    pub line: usize,
    /// What the checker said.
    pub cause: String,
}

impl Verification {
    /// Checks some numbered lines. The error is a stop, or a line that is no verdict at all.
    pub fn check(
        &mut self,
        lines: &[(usize, Value)],
        stop: &Stop,
    ) -> Result<(), (usize, Rejection)> {
        let outcomes: Vec<_> = lines.par_iter().map(|(_, stored)| verify(stored, stop)).collect();
        for (&(line, ref stored), outcome) in lines.iter().zip(outcomes) {
            self.checked += u64::from(outcome != Ok(Confirmed::Nothing));
            self.policy = stored["policy"].as_str().map(str::to_owned);
            match outcome {
                Ok(Confirmed::Proof(outline)) => {
                    self.proofs += 1;
                    self.given_small_decks += u64::from(outline.given_small_decks);
                    self.proof = Some(outline);
                }
                Ok(Confirmed::Times(times)) => {
                    self.proofs += 1;
                    self.times = Some(times);
                }
                Ok(Confirmed::Failure(_)) => self.refutations += 1,
                Ok(Confirmed::Nothing) => self.open += 1,
                Err(Rejection::Invalid(cause)) => {
                    let has_room = self.failures.len() < MOST_FAILURES_KEPT;
                    self.failures.extend(has_room.then_some(FailedLine { line, cause }));
                }
                Err(other) => return Err((line, other)),
            }
        }
        Ok(())
    }

    /// Gives the final word, once every line is read. `stated` is what their result counts.
    pub fn conclude(self, stated: Option<LineCounts>) -> Self {
        // Only a recount of the candidates shows that they sort the decks that a proof is given.
        let proved = self.proofs - self.given_small_decks;
        let found = LineCounts { proved, refuted: self.refutations, open: self.open };
        self.conclude_with(found, stated)
    }

    /// The same, for lines that decide the `found` policies between them.
    pub fn conclude_with(mut self, found: LineCounts, stated: Option<LineCounts>) -> Self {
        let all_hold = self.failures.is_empty();
        self.held_to_result = stated.is_some();
        self.mismatch = stated.filter(|_| all_hold).and_then(|stated| found.difference(stated));
        self.valid = self.checked > 0 && all_hold && self.mismatch.is_none();
        let is_single = self.checked + self.open == 1 && self.valid;
        self.proof = self.proof.filter(|_| is_single);
        self.times = self.times.filter(|_| is_single);
        self.policy = self.policy.filter(|_| is_single);
        self
    }
}
