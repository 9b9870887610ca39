//! Looks among proved families for the quickest sorter of large decks, in heats of growing size.

use cardinal_core::{Stop, Stopped};
use cardinal_sorters::search::{Menu, Offer};
use cardinal_sorters::{Card, Policy, Space};
use rayon::prelude::*;

use super::roster::Roster;
use crate::census::pace::{RACE_CARDS, mean_moves, race};
use crate::census::tally::Racer;

/// A deck, and the number of its starts. All policies get the same ones, so that luck cancels.
type Heat = (Card, u64);
const FIRST_HEAT: Heat = (40, 2);
const SECOND_HEAT: Heat = (100, 8);
const IMPROVED: usize = 3;
/// A game of more moves than this times the square of the deck is given up.
const MOST_MOVES_PER_SQUARE: u64 = 3;

/// The games of a quick policy vary so much that the best of many short races is mostly the
/// luckiest. So the best winners of the parts meet in a long final.
pub(super) const FINAL_STARTS: u64 = 1000;
const FINALISTS: usize = 32;
/// A census that proves fewer policies has no final, which would take longer than all the rest.
pub(super) const PROVED_FOR_A_FINAL: u64 = 1_000_000;
/// This bounds the time that a final takes.
const QUALIFYING_MOVES: u64 = 125_000;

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
    for &(_, member, family) in entrants.iter().take(IMPROVED) {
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

/// Adds the `winners` of some parts to the `finalists`, and keeps the best.
pub(super) fn qualify<'a>(finalists: &mut Vec<Racer>, winners: impl Iterator<Item = &'a Racer>) {
    finalists.extend(winners.filter(|winner| winner.moves <= QUALIFYING_MOVES).cloned());
    finalists.sort_unstable();
    finalists.dedup();
    finalists.truncate(FINALISTS);
}

/// The best of the `finalists` on [`FINAL_STARTS`] starts of the large deck, with its mean there.
pub(super) fn champion(
    finalists: &[Racer],
    space: Space,
    stop: &Stop,
) -> Result<Option<Racer>, Stopped> {
    let most = MOST_MOVES_PER_SQUARE * u64::from(RACE_CARDS).pow(2);
    let time = |Racer { policy: text, .. }: &Racer| {
        let policy = Policy::read(text).expect("a table's text is a policy file");
        let mean = mean_moves(&policy, space, RACE_CARDS, FINAL_STARTS, most, stop)?;
        Ok(mean.map(|moves| Racer { moves, policy: text.clone() }))
    };
    let times: Vec<_> = finalists.par_iter().map(time).collect::<Result<_, _>>()?;
    Ok(times.into_iter().flatten().min())
}

#[cfg(test)]
mod tests {
    use cardinal_sorters::{Cards, Sight};

    use super::*;

    fn racer(moves: u64, policy: &str) -> Racer {
        Racer { moves, policy: policy.into() }
    }

    #[test]
    fn the_finalists_are_the_quickest_in_any_order() {
        let winners: Vec<_> = (0..100).map(|place| racer(place * 2000, "")).collect();
        let (mut at_once, mut backwards, mut slow) = (vec![], vec![], vec![]);
        qualify(&mut at_once, winners.iter().chain(&winners));
        winners.rchunks(7).for_each(|some| qualify(&mut backwards, some.iter()));
        qualify(&mut slow, winners[70..].iter());
        assert_eq!(at_once, winners[..FINALISTS]);
        assert_eq!(backwards, at_once);
        assert_eq!(slow, []);
    }

    #[test]
    fn the_final_takes_no_notice_of_a_lucky_heat() {
        let space = Space { cards: Cards::only(3).unwrap(), sight: Sight::Low, middle: None };
        let text = |name| Policy::built_in(name).unwrap().table(space).to_string();
        let finalists = [racer(1, &text("winkler")), racer(2, &text("shuttle"))];
        let winner = champion(&finalists, space, &Stop::default()).unwrap().unwrap();
        assert_eq!(winner.policy, text("shuttle"));
        assert!((50_000..70_000).contains(&winner.moves), "{}", winner.moves);
    }
}
