//! Errors that point into the text that was read.
//!
//! The parsers pass slices of the whole text around, so a slice is its own position.

use std::ops::Range;

pub use cardinal_core::ReadError;

/// A [`ReadError`] whose place is still a slice.
pub(super) struct Fault<'a> {
    pub(super) at: &'a str,
    pub(super) message: String,
    pub(super) label: String,
}

pub(super) type Parsed<'a, T> = Result<T, Fault<'a>>;

pub(super) fn fault(at: &str, message: impl Into<String>, label: impl Into<String>) -> Fault<'_> {
    Fault { at, message: message.into(), label: label.into() }
}

impl Fault<'_> {
    pub(super) fn within(self, whole: &str) -> ReadError {
        ReadError::at(self.at, whole, self.message, self.label)
    }
}

/// Where `part`, a slice of `whole`, lies in it.
pub(super) fn span_of(part: &str, whole: &str) -> Range<usize> {
    let start = part.as_ptr().addr() - whole.as_ptr().addr();
    start..start + part.len()
}

/// A piece of the user's text in backticks, cut short if it is long.
pub(super) fn quoted(text: &str) -> String {
    match text.char_indices().nth(40) {
        Some((end, _)) => format!("`{}…`", &text[..end]),
        None => format!("`{text}`"),
    }
}
