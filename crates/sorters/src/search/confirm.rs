//! Plays what a search found with code that shares nothing with the search.

use rayon::prelude::*;

use super::views::Views;
use super::{Moves, SearchError, Sorter};
use crate::{Card, Cards, Checker, Policy, Simulator, Space, Table};

/// Up to here the plain simulator plays every start. Beyond, the checker follows every start, and
/// has the simulator replay the worst or a failing one.
const LARGEST_SIMULATED: Card = 5;

/// What `table` takes on a deck, if it sorts it.
pub(super) fn moves(table: &Table, cards: Card) -> Option<Moves> {
    let Table { sight, middle, moves } = table;
    let (worst, total) = if cards <= LARGEST_SIMULATED {
        Simulator { policy: |view| moves.get(&view).copied(), sight: *sight, middle: *middle }
            .play_all(cards)
            .ok()?
    } else {
        let space = Space { cards: Cards::only(cards).ok()?, sight: *sight, middle: *middle };
        let score =
            Checker::new(&Policy::from(table), space).check(None).ok()?.by_cards.pop()?.score?;
        (score.worst, score.total as u64)
    };
    Some(Moves { worst: worst as u32, total })
}

/// The policy as a sorter, once it has been seen to sort every size, and the largest as `claimed`.
pub(super) fn sorter(views: &Views, policy: &[u8], claimed: Moves) -> Result<Sorter, SearchError> {
    let table = views.table(policy);
    match views
        .space
        .cards
        .sizes()
        .try_fold(None, |_, cards| moves(&table, cards).map(Some))
        .flatten()
    {
        Some(moves) if moves == claimed => Ok(Sorter { table, moves }),
        _ => Err(refuted(&table)),
    }
}

/// Sees that `survivors` sort the largest size of `space`, and that `casualties` first fail there.
pub(super) fn samples(
    space: Space,
    survivors: &[Table],
    casualties: &[Table],
) -> Result<usize, SearchError> {
    let first_failure = |table| space.cards.sizes().find(|&cards| moves(table, cards).is_none());
    let wrong_survivors = survivors.par_iter().filter(|table| first_failure(table).is_some());
    let wrong_casualties =
        casualties.par_iter().filter(|table| first_failure(table) != Some(space.cards.largest()));
    wrong_survivors
        .chain(wrong_casualties)
        .find_any(|_| true)
        .map_or(Ok(survivors.len() + casualties.len()), |table| Err(refuted(table)))
}

fn refuted(table: &Table) -> SearchError {
    SearchError::Inconsistent(format!("this policy does not play as the search says:\n{table}"))
}
