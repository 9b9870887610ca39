//! Why a text or a request does not describe a puzzle.

use std::ops::Range;

/// Why a scramble or a definition cannot be read, and where.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{message}: {label}")]
#[non_exhaustive]
pub struct ReadError {
    /// The bytes at fault.
    pub span: Range<usize>,
    /// The cause.
    pub message: String,
    /// The way out.
    pub label: String,
}

impl ReadError {
    /// Points at `part`, which is a slice of `whole`.
    pub(crate) fn at(
        part: &str,
        whole: &str,
        message: impl Into<String>,
        label: impl Into<String>,
    ) -> Self {
        let start = part.as_ptr().addr() - whole.as_ptr().addr();
        Self { span: start..start + part.len(), message: message.into(), label: label.into() }
    }
}

/// Settings that do not fit the puzzle.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum PuzzleError {
    /// A name that the puzzle does not have.
    #[error("unknown {kind} `{name}`; choose from {}", choices.join(", "))]
    Unknown {
        /// What was being named.
        kind: &'static str,
        /// The name as written.
        name: String,
        /// The valid names.
        choices: Vec<String>,
    },
    /// A stated limit is passed, or the settings contradict one another.
    #[error("{0}")]
    Unsupported(String),
}
