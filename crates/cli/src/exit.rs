//! The exit codes, which scripts rely on.

use std::io::ErrorKind;

use cardinal_core::State;
use cardinal_jobs::{Error, Fault, JobResult, Verdict, abridged};

use crate::output::{note, remark};
use crate::signals::Signals;

/// From the mildest to the gravest: several jobs exit as the gravest of them did.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Exit {
    Done,
    No,
    Open,
    OutOfTime,
    BadInput,
    IoFailure,
    Signalled(i32),
    Disagrees,
}

impl Exit {
    pub const fn code(self) -> u8 {
        match self {
            Self::Done => 0,
            Self::No => 1,
            Self::Open => 3,
            Self::BadInput => 2,
            Self::Disagrees => 70,
            Self::IoFailure => 74,
            Self::OutOfTime => 75,
            // As a shell reports a process that the signal killed.
            Self::Signalled(signal) => 128 + signal as u8,
        }
    }

    pub fn of(result: &JobResult, signals: &Signals) -> Self {
        match (result.verdict(), result.state()) {
            (Verdict::Disagrees, _) => Self::Disagrees,
            // For a proof, to run out of time is one more way to leave the question open.
            (Verdict::Yes, _) if result.is_open() && signals.received().is_none() => Self::Open,
            (_, State::Stopped) => Self::stopped(signals),
            (Verdict::No, State::Done) => Self::No,
            _ => Self::Done,
        }
    }

    /// Looking at a run succeeds whatever it found, unless that is wrong.
    pub fn of_inspection(results: &[JobResult]) -> Self {
        let wrong = results.iter().any(|result| result.verdict() == Verdict::Disagrees);
        if wrong { Self::Disagrees } else { Self::Done }
    }

    pub fn of_fault(fault: Fault) -> Self {
        match fault {
            Fault::Input => Self::BadInput,
            Fault::System => Self::IoFailure,
            Fault::Result => Self::Disagrees,
            Fault::Stopped => Self::OutOfTime,
        }
    }

    /// Reports `error`, and gives its code.
    pub fn after(error: &Error, signals: &Signals) -> Self {
        // The reader has seen all that it wants, as with `| head`.
        if matches!(error, Error::Output(cause) if cause.kind() == ErrorKind::BrokenPipe) {
            return Self::Done;
        }
        let message = abridged(&format!("error: {error}"));
        // One of several lines is laid out already, as when it points into a file.
        if message.contains('\n') {
            note(&message)
        } else {
            remark(&message)
        }
        match error.fault() {
            Fault::Stopped => Self::stopped(signals),
            fault => Self::of_fault(fault),
        }
    }

    pub fn stopped(signals: &Signals) -> Self {
        signals.received().map_or(Self::OutOfTime, Self::Signalled)
    }
}
