//! Why a job gave no answer.

use std::fmt::Display;
use std::io;
use std::ops::Range;

use annotate_snippets::{AnnotationKind, Level, Renderer, Snippet};

/// A job that was refused, or that failed.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// Bad input or an impossible request. The text gives the place, the cause and the way out.
    #[error("{0}")]
    Refused(String),
    /// A second method does not confirm a result, so the result must not be trusted.
    #[error("a check of the result failed: {0}")]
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
        let boundary = |end: usize| (0..=end).rev().find(|&at| self.text.is_char_boundary(at));
        let [start, end] = [span.start, span.end.max(span.start)]
            .map(|at| boundary(at.min(self.text.len())).unwrap_or(0));
        let snippet = Snippet::source(&self.text)
            .path(&self.name)
            .annotation(AnnotationKind::Primary.span(start..end).label(label.to_string()));
        let title = Level::ERROR.no_name().primary_title(message.to_string());
        Renderer::plain().render(&[title.element(snippet)])
    }
}
