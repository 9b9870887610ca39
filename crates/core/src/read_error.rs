//! The error of every reader of users' text.

use std::ops::Range;

/// Why a text could not be read, and where.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{message}: {label}")]
#[non_exhaustive]
pub struct ReadError {
    /// The bytes at fault.
    pub span: Range<usize>,
    /// The cause.
    pub message: String,
    /// How those bytes were read, or what to write instead.
    pub label: String,
}

impl ReadError {
    /// Points at the bytes in `span`.
    pub fn new(span: Range<usize>, message: impl Into<String>, label: impl Into<String>) -> Self {
        Self { span, message: message.into(), label: label.into() }
    }

    /// Points at `part`, which is a slice of `whole`.
    pub fn at(
        part: &str,
        whole: &str,
        message: impl Into<String>,
        label: impl Into<String>,
    ) -> Self {
        let start = part.as_ptr().addr().saturating_sub(whole.as_ptr().addr());
        Self::new(start..start + part.len(), message, label)
    }
}
