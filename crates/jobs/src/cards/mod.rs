//! What the `sorters` and `policy` commands share.

pub(crate) mod games;
mod space;

use cardinal_sorters::search::SearchError;
use cardinal_sorters::{CheckError, Policy, Score, Space};
pub(crate) use space::{SpaceFlags, decks, terms};

use crate::Error;

/// The built-in policies that sort `space`, by name, and what they take on its largest deck.
pub(crate) fn named_sorters(space: Space) -> Vec<(String, Score)> {
    let policies = Policy::built_in_names().filter_map(Policy::built_in);
    policies.filter_map(|policy| Some((policy.name.clone()?, policy.score(space)?))).collect()
}

impl From<SearchError> for Error {
    fn from(error: SearchError) -> Self {
        match error {
            SearchError::Run(error) => error.into(),
            SearchError::Inconsistent(cause) => Self::Inconsistent(cause),
            _ => Self::refused(error),
        }
    }
}

impl From<CheckError> for Error {
    fn from(error: CheckError) -> Self {
        match error {
            CheckError::Stopped(stopped) => stopped.into(),
            CheckError::Undecided { .. } => {
                Self::Refused(format!("{error}; raise --max-moves to wait longer"))
            }
            _ => Self::Refused(format!(
                "{error}. `policy check --sample 1000` checks random starts of any deck"
            )),
        }
    }
}
