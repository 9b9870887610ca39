//! Looks among proved families for the quickest sorter of large decks, in heats of growing size.

use cardinal_core::{Stop, Stopped};
use cardinal_sorters::search::{Menu, Offer};
use cardinal_sorters::{Card, Policy};

use super::roster::Roster;
use crate::census::pace::{mean_moves, race};
use crate::census::tally::Racer;

/// A deck, and the number of its starts. All policies get the same ones, so that luck cancels.
type Heat = (Card, u64);
const FIRST_HEAT: Heat = (40, 2);
const SECOND_HEAT: Heat = (100, 8);
const FINALISTS: usize = 3;
/// A game of more moves than this times the square of the deck is given up.
const MOST_MOVES_PER_SQUARE: u64 = 3;

/// One member of each family runs the first heat. The best few are improved move by move within
/// their families in the second, and its winner is timed on the large deck. Only `candidates` may
/// run, since a proof that is given the small decks says nothing of the other members.
pub(super) fn fastest<Mark: Copy>(
    menu: &Menu,
    families: &[Offer],
    candidates: &Roster<Mark>,
    stop: &Stop,
) -> Result<Option<Racer>, Stopped> {
    let time = |policy: Offer, (cards, starts): Heat| {
        let most = MOST_MOVES_PER_SQUARE * u64::from(cards).pow(2);
        mean_moves(&Policy::from(&menu.table(policy)), menu.space(), cards, starts, most, stop)
    };
    let mut entrants = vec![];
    for &family in families {
        let Some(&place) = candidates.members(family).first() else { continue };
        let member = candidates.policies[place];
        entrants.extend(time(member, FIRST_HEAT)?.map(|mean| (mean, member, family)));
    }
    entrants.sort_unstable();

    let mut finishers = vec![];
    for &(_, member, family) in entrants.iter().take(FINALISTS) {
        let Some(mean) = time(member, SECOND_HEAT)? else { continue };
        let mut best = (mean, member);
        for view in menu.views() {
            for item in ((view & family) - member).items() {
                let rival = (best.1 - view) | Offer::only(item);
                if candidates.policies.binary_search(&rival).is_ok() {
                    best = time(rival, SECOND_HEAT)?.map_or(best, |mean| best.min((mean, rival)));
                }
            }
        }
        finishers.push(best);
    }
    let Some((_, winner)) = finishers.into_iter().min() else { return Ok(None) };
    let table = menu.table(winner);
    let moves = race(&Policy::from(&table), menu.space(), stop)?;
    Ok(moves.map(|moves| Racer { moves, policy: table.to_string() }))
}
