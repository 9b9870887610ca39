//! Why a request does not describe a puzzle.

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
