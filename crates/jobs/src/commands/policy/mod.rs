//! The `policy` commands.

mod check;
mod checked;
mod decided;
mod each;
mod forecast;
mod growth;
mod prove;
mod show;
mod start;
mod subject;
mod trace;
mod traced;
mod verify;

pub(crate) use check::Check;
pub(crate) use prove::Prove;
pub(crate) use show::Show;
pub(crate) use subject::SubjectFlags;
pub(crate) use trace::Trace;
pub(crate) use verify::Verify;
