//! What a question found, in the forms that programs and people read.

use std::collections::BTreeMap;
use std::fmt::Display;

use cardinal_report::{Block, Document};
use serde_json::{Map, Value, json};

/// The upshot of an answer.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Verdict {
    /// Done, or so far so good.
    #[default]
    Yes,
    /// The policy does not sort, no sorter exists, or the picks fit no single card.
    No,
    /// The result differs from a published value.
    Disagrees,
}

/// A question's own part of a result. The job adds the state of the run and its cost.
#[derive(Clone, Debug, Default)]
pub(crate) struct Answer {
    /// The keys of the findings, and then `published`.
    pub json: Map<String, Value>,
    pub document: Document,
    pub verdict: Verdict,
    /// The question was neither settled nor refuted.
    pub open: bool,
    /// Work that cannot be saved was stopped, and this is the part that it finished.
    pub cut_short: bool,
    /// What a terminal shows in place of the document, when the output is a file's text.
    pub plain: Option<String>,
    /// The exact terms of each sequence that `--bfile` can name.
    pub sequences: BTreeMap<&'static str, Vec<(u64, String)>>,
    /// What the index of those sequences means, where the question does not make that plain.
    pub index_note: Option<String>,
}

impl From<Document> for Answer {
    fn from(document: Document) -> Self {
        Self { document, ..Self::default() }
    }
}

impl Answer {
    /// An estimate, which is never stored. `json` is an object.
    pub fn new(json: Value, document: Document) -> Self {
        let Value::Object(json) = json else {
            unreachable!("every answer is built from an object")
        };
        Self { json, document, ..Self::default() }
    }

    /// The end of a stream of results.
    pub fn streamed(verdict: Verdict) -> Self {
        Self { verdict, ..Self::default() }
    }

    /// Offers a sequence to `--bfile`. Only exact and final terms belong in it, and their
    /// indices must be consecutive.
    pub fn sequence<T: Display>(
        &mut self,
        key: &'static str,
        terms: impl IntoIterator<Item = (u64, T)>,
    ) {
        self.sequences.insert(key, terms.into_iter().map(|(n, a)| (n, a.to_string())).collect());
    }

    /// Holds final figures to those that `source` published, and says how they compare.
    ///
    /// Each figure is its name, our value and the published value. No figures, no claim.
    pub fn compare<T: Display + PartialEq>(
        &mut self,
        source: &str,
        figures: impl IntoIterator<Item = (String, T, T)>,
    ) {
        let figures: Vec<_> = figures.into_iter().collect();
        let differences: Vec<String> = (figures.iter())
            .filter(|(_, ours, theirs)| ours != theirs)
            .map(|(name, ours, theirs)| format!("{name} is {ours} here and {theirs} there"))
            .collect();
        match figures.len() {
            0 => return,
            _ if !differences.is_empty() => {
                self.verdict = Verdict::Disagrees;
                let all = differences.join("; ");
                let warning = format!("This result DISAGREES with {source}: {all}. Do not use it.");
                self.document.blocks.insert(0, Block::Warning(warning));
            }
            1 => {
                let agreement = format!("This agrees with {source}, on {}.", figures[0].0);
                self.document.push(Block::Confirmation(agreement));
            }
            count => {
                let (first, last) = (&figures[0].0, &figures[count - 1].0);
                let agreement = format!("This agrees with {source}, from {first} to {last}.");
                self.document.push(Block::Confirmation(agreement));
            }
        }
        let entry =
            json!({"source": source, "figures": figures.len(), "agrees": differences.is_empty()});
        if let Value::Array(entries) = self.json.entry("published").or_insert(json!([])) {
            entries.push(entry);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn one_differing_figure_fails_loudly() {
        let mut answer = Answer::default();
        answer.compare("a book", [("depth 1".into(), 18, 18), ("depth 2".into(), 244, 243)]);
        assert_eq!(answer.verdict, Verdict::Disagrees);
        assert_eq!(answer.json["published"][0]["agrees"], false);
        assert!(answer.document.to_text().contains("depth 2 is 244 here and 243"));
    }
}
