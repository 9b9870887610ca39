//! The `policy` commands.

mod check;
mod checked;
mod decided;
mod each;
mod explained;
mod forecast;
mod growth;
mod prove;
mod show;
mod start;
mod subject;
mod time;
mod timed;
mod trace;
mod traced;
mod trial;
mod verify;

pub(crate) use check::Check;
pub(crate) use prove::Prove;
pub(crate) use show::Show;
pub(crate) use subject::SubjectFlags;
pub(crate) use time::Time;
pub(crate) use trace::Trace;
pub(crate) use verify::Verify;
