//! Proves that a memoryless card policy sorts decks of every size, or finds a start from which it fails.
//!
//! A clever *finder* looks for a certificate, and a small, plain *checker* has the last word on it.
//! The checker takes nothing from the finder but the certificate.

mod census;
mod certificate;
mod checker;
mod explanation;
mod finder;
mod mirror;
mod prover;
mod refuter;
mod shortening;
mod stored;
#[cfg(test)]
mod tests;
mod time;
mod verification;
mod words;
mod written;

pub use census::{Census, Class, Failure, Forecast, Racer, Verdicts};
#[doc(hidden)]
pub use census::{
    Coverage, FamilyCensus, FamilyVerdicts, Ruling, TimeCensus, Timings, measured_growth,
};
pub use certificate::Certificate;
pub use checker::Rejection;
#[doc(hidden)]
pub use explanation::{Case, Deed, Reason, Round};
pub use prover::{Decision, Doubt, ProofError, Prover};
pub use stored::{Confirmed, verify};
#[doc(hidden)]
pub use time::{Formula, Starts, StartsError, TimeCertificate, Timer, Times};
#[doc(hidden)]
pub use verification::{FailedLine, LineCounts, Verification};
pub use words::{Outline, Said};
