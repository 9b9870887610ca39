//! The exit codes, which scripts rely on.

use std::io::ErrorKind;

use cardinal_core::State;
use cardinal_jobs::{Error, Fault, JobResult, Verdict};
use signal_hook::consts::SIGINT;

use crate::output::note;
use crate::signals::Signals;

#[derive(Clone, Copy)]
pub enum Exit {
    Done = 0,
    No = 1,
    BadInput = 2,
    Disagrees = 70,
    IoFailure = 74,
    OutOfTime = 75,
    Interrupted = 130,
    Terminated = 143,
}

impl Exit {
    pub fn of(result: &JobResult, signals: &Signals) -> Self {
        match (result.verdict(), result.state()) {
            (Verdict::Disagrees, _) => Self::Disagrees,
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

    /// Reports `error`, and gives its code.
    pub fn after(error: &Error, signals: &Signals) -> Self {
        // The reader has seen all that it wants, as with `| head`.
        if matches!(error, Error::Output(cause) if cause.kind() == ErrorKind::BrokenPipe) {
            return Self::Done;
        }
        note(&format!("error: {error}"));
        match error.fault() {
            Fault::Input => Self::BadInput,
            Fault::System => Self::IoFailure,
            Fault::Result => Self::Disagrees,
            Fault::Stopped => Self::stopped(signals),
        }
    }

    fn stopped(signals: &Signals) -> Self {
        match signals.received() {
            None => Self::OutOfTime,
            Some(SIGINT) => Self::Interrupted,
            Some(_) => Self::Terminated,
        }
    }
}
