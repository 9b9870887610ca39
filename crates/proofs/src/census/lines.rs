//! The lines of `verdicts.jsonl`.

use cardinal_sorters::Card;
use serde::Serialize;

use crate::certificate::Certificate;
use crate::stored::Refutation;

/// A verdict, with all that is needed to check it.
#[derive(Debug, Serialize)]
#[serde(tag = "verdict", rename_all = "lowercase")]
pub(super) enum Record {
    Proved {
        growth: &'static str,
        #[serde(flatten)]
        certificate: Certificate,
    },
    #[serde(rename = "proved")]
    Family(Certificate),
    Refuted(Refutation),
    Open {
        policy: String,
        from_cards: Card,
        cases_left: usize,
    },
}

impl Record {
    /// How the line of an open policy begins.
    pub const OPEN: &[u8] = br#"{"verdict":"open""#;

    pub fn line(&self) -> Vec<u8> {
        let mut line = serde_json::to_vec(self).expect("a record has only text for keys");
        line.push(b'\n');
        line
    }
}
