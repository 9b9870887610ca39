//! Why a job gave no answer.

use std::fmt::Display;
use std::io;
use std::ops::Range;

use annotate_snippets::{AnnotationKind, Level, Origin, Renderer, Snippet};

use crate::abridged;

/// A message quotes at most this much of what it points at, and as much on either side.
const EXCERPT_BYTES: usize = 200;

/// A job that was refused, or that failed.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// Bad input or an impossible request. The text gives the place, the cause and the way out.
    #[error("{}", abridged(.0))]
    Refused(String),
    /// A second method does not confirm a result, so the result must not be trusted.
    #[error("a check of the result failed: {}", abridged(.0))]
    Inconsistent(String),
    /// The runner or the run directory failed.
    #[error(transparent)]
    Run(#[from] cardinal_core::Error),
    /// The reader of a stream of results went away or failed.
    #[error("cannot write the output: {0}")]
    Output(io::Error),
}

/// Whose fault an [`Error`] is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fault {
    /// The request's.
    Input,
    /// The disk's or the system's.
    System,
    /// A result's: it disagrees with a check or an audit.
    Result,
    /// Nobody's: work that cannot be saved was stopped.
    Stopped,
}

impl Error {
    /// Whose fault it is.
    pub fn fault(&self) -> Fault {
        use cardinal_core::Error as Run;
        match self {
            Self::Output(_) | Self::Run(Run::Io { .. } | Run::Threads(_)) => Fault::System,
            Self::Inconsistent(_) | Self::Run(Run::Audit(_)) => Fault::Result,
            Self::Run(Run::Stopped(_)) => Fault::Stopped,
            Self::Refused(_) | Self::Run(_) => Fault::Input,
        }
    }

    pub(crate) fn refused(cause: impl Display) -> Self {
        Self::Refused(cause.to_string())
    }
}

impl From<cardinal_core::Stopped> for Error {
    fn from(stopped: cardinal_core::Stopped) -> Self {
        Self::Run(stopped.into())
    }
}

/// Text that the user wrote, under the name by which they know it.
#[derive(Clone, Debug)]
pub(crate) struct Source {
    pub name: String,
    pub text: String,
}

impl Source {
    /// A refusal that points at the bytes in `span`.
    pub fn error(&self, span: Range<usize>, message: impl Display, label: impl Display) -> Error {
        Error::Refused(self.point_at(span, message, label))
    }

    pub fn unreadable(&self, error: cardinal_core::ReadError) -> Error {
        self.error(error.span, error.message, error.label)
    }

    /// `message`, and under it the line that holds `span`, underlined and labelled.
    pub fn point_at(
        &self,
        span: Range<usize>,
        message: impl Display,
        label: impl Display,
    ) -> String {
        let text = self.text.as_str();
        let start = self.boundary(span.start);
        let end = self.boundary(span.end.clamp(start, start + EXCERPT_BYTES));
        // The renderer takes several times the memory of what it is given, and a line may be huge.
        let line_start = text[..start].rfind('\n').map_or(0, |at| at + 1);
        let line_end = text[end..].find('\n').map_or(text.len(), |at| end + at + 1);
        let from = line_start.max(self.boundary(start.saturating_sub(EXCERPT_BYTES)));
        let to = line_end.min(self.boundary(end + EXCERPT_BYTES));

        let line = 1 + text[..line_start].matches('\n').count();
        let underline = AnnotationKind::Primary.span(start - from..end - from);
        let snippet = Snippet::source(&text[from..to])
            .line_start(line)
            .annotation(underline.label(label.to_string()));
        let title = Level::ERROR.no_name().primary_title(message.to_string());
        let report = if from == line_start {
            title.element(snippet.path(&self.name))
        } else {
            // The renderer would count the column from the start of the excerpt.
            let column = 1 + text[line_start..start].chars().count();
            title.element(Origin::path(&self.name).line(line).char_column(column)).element(snippet)
        };
        Renderer::plain().render(&[report])
    }

    /// The last place between characters that is not past `at`.
    fn boundary(&self, at: usize) -> usize {
        (0..=at.min(self.text.len())).rfind(|&at| self.text.is_char_boundary(at)).unwrap_or(0)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_fault_in_a_huge_line_keeps_its_place_in_a_short_message() {
        for before in [0, 5, 100_000] {
            let text = format!("first\n{}?{}\nlast", "é".repeat(before), "é".repeat(100_000));
            let at = text.find('?').unwrap();
            let message = Source { name: "big".into(), text }.point_at(at..at + 1, "odd", "here");
            assert!(message.contains(&format!("big:2:{}", before + 1)), "{message}");
            assert!(message.contains('?') && message.len() < 1000, "{message}");
        }
    }
}
