//! What the `sorters` and `policy` commands share.

mod explanation;
pub(crate) mod games;
mod search_flags;
mod sizes;
mod space;
pub(crate) mod stored_census;
pub(crate) mod verdict_files;

use cardinal_sorters::search::SearchError;
use cardinal_sorters::{CheckError, Policy, Score, Space};
pub(crate) use explanation::{explain, how_to_check};
pub(crate) use search_flags::{Narrowing, SearchFlags};
pub(crate) use sizes::Sizes;
pub(crate) use space::{SpaceFlags, decks, terms};

use crate::Error;
use crate::error::Source;

/// A built-in policy that sorts a space, and what it takes on the largest deck.
pub(crate) struct NamedSorter {
    /// Its name, and the sight if that is not the one that it was written for.
    pub label: String,
    pub policy: Policy,
    pub score: Score,
}

/// The built-in policies that sort `space`.
pub(crate) fn named_sorters(space: Space) -> Vec<NamedSorter> {
    let play = |policy: Policy| {
        let score = policy.score(space)?;
        let mut label = policy.name.clone()?;
        if let Some(own) = policy.sight.filter(|&own| own != space.sight) {
            label += &format!(" ({own} rules, {} sight)", space.sight);
        }
        Some(NamedSorter { label, policy, score })
    };
    Policy::built_in_names().filter_map(Policy::built_in).filter_map(play).collect()
}

/// Reads the text of a policy that a result holds.
pub(crate) fn stored_policy(text: &str) -> Result<Policy, Error> {
    Policy::read(text).map_err(|error| {
        Source { name: "the result's policy".into(), text: text.into() }.unreadable(error)
    })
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
