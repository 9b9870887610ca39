//! Running times, proved for every size of deck. docs/running-times.md gives the arguments.

pub(crate) mod certificate;
pub(crate) mod starts;
#[cfg(test)]
mod tests;
mod timer;

pub use certificate::TimeCertificate;
pub use starts::{Starts, StartsError};
pub use timer::Timer;
pub(crate) use timer::space_of;

pub use crate::checker::time::{Formula, Times};
