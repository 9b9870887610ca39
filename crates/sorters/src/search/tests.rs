//! Holds the searches to brute force, to one another and to other programs' counts.

use std::collections::BTreeMap;

use cardinal_core::{Runner, Settings, Stop};
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::*;
use crate::Sight::{Exact, High, Low, Order};
use crate::{Checker, Policy, Sight, Simulator, View};

fn space(cards: &str, sight: Sight, middle: Option<Card>) -> Space {
    Space { cards: cards.parse().unwrap(), sight, middle }
}

fn runner() -> Runner {
    Runner::new(Settings::default())
}

fn count(space: Space, histogram: bool) -> Counted {
    Count::new(space, histogram).unwrap().run(&mut runner()).unwrap()
}

fn by_cards(counted: &Counted) -> Vec<u64> {
    counted.by_cards.iter().map(|size| (&size.sorters).try_into().unwrap()).collect()
}

fn best(space: Space, objective: Objective, max_worst: Option<u32>) -> Option<Sorter> {
    let optimum = Best::new(space, objective, max_worst).unwrap().run(&mut runner()).unwrap();
    optimum.sorter.inspect(|sorter| assert_eq!(objective.rank(sorter.moves).0, optimum.lower_bound))
}

fn list(space: Space, max_worst: Option<u32>, draws: Option<usize>) -> Vec<Sorter> {
    let (list, mut sorters) = (List::new(space, max_worst).unwrap(), vec![]);
    let keep = |sorter| {
        sorters.push(sorter);
        true
    };
    let listed = runner().run_unsaved(0, |session| match draws {
        Some(draws) => list.sample(draws, 7, session, keep),
        None => list.each(session, keep),
    });
    listed.map(|()| sorters).unwrap()
}

/// Plays every policy in order. Returns how many sort each size so far, and those that sort them all.
fn brute_force(space: Space) -> (Vec<u64>, Vec<(Table, Moves)>) {
    let views = views::Views::new(space);
    let (mut by_cards, mut sorters) = (vec![0; space.cards.sizes().len()], vec![]);
    let policies = cardinal_core::tree::Openings::new(
        views.arities.iter().map(|&arity| arity.into()),
        usize::MAX,
    );
    for number in 0..policies.count() {
        let table =
            views.table(&policies.choices(number).map(|choice| choice as u8).collect::<Vec<_>>());
        let simulator = Simulator {
            policy: |view| table.moves.get(&view).copied(),
            sight: space.sight,
            middle: space.middle,
        };
        let scores: Vec<_> =
            space.cards.sizes().map_while(|cards| simulator.play_all(cards).ok()).collect();
        by_cards[..scores.len()].iter_mut().for_each(|count| *count += 1);
        if let Some(&(worst, total)) = scores.get(by_cards.len() - 1) {
            sorters.push((table, Moves { worst: worst as u32, total }));
        }
    }
    (by_cards, sorters)
}

#[test]
fn counts_lists_and_optima_equal_brute_force() {
    for space in [
        space("1", Exact, None),
        space("2", Exact, None),
        space("2", Low, Some(1)),
        space("1..2", Order, None),
        space("1..2", Order, Some(1)),
        space("1..2", Exact, Some(0)),
        space("1..4", Order, Some(0)),
    ] {
        let ((expected, sorters), counted) = (brute_force(space), count(space, true));
        assert_eq!(by_cards(&counted), expected, "{space:?}");
        let mut by_total = BTreeMap::new();
        sorters.iter().for_each(|(_, moves)| *by_total.entry(moves.total).or_default() += 1);
        assert_eq!(counted.by_total, by_total);

        let listed = list(space, None, None).into_iter().map(|sorter| (sorter.table, sorter.moves));
        assert_eq!(listed.collect::<Vec<_>>(), sorters);
        for objective in [Objective::Worst, Objective::Total] {
            let first = sorters.iter().min_by_key(|(_, moves)| objective.rank(*moves));
            assert_eq!(
                best(space, objective, None).map(|sorter| sorter.table).as_ref(),
                first.map(|(table, _)| table)
            );
        }
    }
}

#[test]
fn three_cards_have_the_published_number_of_sorters() {
    let counted = count(space("3", Exact, None), false);
    assert_eq!(counted.policies, 1_641_562_064_176_545_792_u64.into());
    assert_eq!(by_cards(&counted), [14_287_056_546]);
}

#[test]
fn the_general_search_equals_the_fast_path() {
    for space in [space("3", Exact, Some(1)), space("3..4", Order, None), space("2", High, None)] {
        let mut general = Count::new(space, false).unwrap();
        general.fast_path = false;
        assert_eq!(by_cards(&general.run(&mut runner()).unwrap()), by_cards(&count(space, false)));
    }
}

#[test]
fn larger_decks_leave_the_known_survivors() {
    assert_eq!(
        by_cards(&count(space("3..6", Order, None), false)),
        [255_492, 45_012, 40_598, 39_776]
    );
    assert_eq!(by_cards(&count(space("3..7", Order, Some(1)), false)), [1657, 735, 735, 735, 735]);
    assert_eq!(by_cards(&count(space("3..4", Low, Some(1)), false)), [112_738_958, 214_024]);
}

#[test]
fn a_range_may_begin_at_any_size() {
    let sorts = |sorter: &&Sorter, cards| confirm::moves(&sorter.table, cards).is_some();
    let of_four = list(space("4", Order, Some(1)), None, None);
    let of_five = of_four.iter().filter(|sorter| sorts(sorter, 5)).count();
    assert_eq!(
        by_cards(&count(space("4..5", Order, Some(1)), false)),
        [of_four.len() as u64, of_five as u64]
    );
    let from_two = of_four.iter().filter(|sorter| sorts(sorter, 2) && sorts(sorter, 3)).count();
    assert_eq!(by_cards(&count(space("2..4", Order, Some(1)), false))[2], from_two as u64);
}

#[test]
fn histograms_of_spanning_trees_equal_playing_each_sorter() {
    for middle in [None, Some(1)] {
        let mut played = Count::new(space("3", Order, middle), true).unwrap();
        played.fast_path = false;
        let (played, as_trees) =
            (played.run(&mut runner()).unwrap(), count(played.views().space, true));
        assert_eq!(as_trees.slowest.unwrap().table, played.slowest.unwrap().table);
        assert_eq!((as_trees.by_worst, as_trees.by_total), (played.by_worst, played.by_total));
    }
}

#[test]
fn the_sieve_keeps_exactly_the_policies_that_the_checker_accepts() {
    let mut random = ChaCha8Rng::seed_from_u64(4);
    for space in
        [space("3..6", Low, None), space("3..6", High, None), space("3..6", Order, Some(2))]
    {
        let (views, stop) = (views::Views::new(space), Stop::default());
        let chiba = Policy::built_in("chiba").unwrap();
        let choice = |view: &View| {
            view.legal_moves().position(|step| Some(step) == chiba.move_for(*view)).unwrap() as u8
        };
        let mutant = |_| {
            let mut policy: Vec<u8> = views.list.iter().map(choice).collect();
            for _ in 0..2 {
                let view = random.random_range(0..views.len());
                policy[view] = random.random_range(0..views.arities[view]);
            }
            policy
        };
        let (policies, mut sieve): (Vec<_>, _) =
            ((0..200).map(mutant).collect(), sieve::Sieve::default());
        sieve.extend(&[], policies.iter().map(|policy| &policy[..]));
        sieve.sift(&views, &deck::Deck::new(&views, 6..=6, &stop).unwrap(), &stop).unwrap();
        let sorts = |policy: &Vec<u8>| {
            Checker::new(&Policy::from(&views.table(policy)), space).every_start(6).unwrap().failing
                == 0
        };
        assert!((10..190).contains(&sieve.len()), "{}", sieve.len());
        assert_eq!(
            sieve.policies(&views).collect::<Vec<_>>(),
            policies.into_iter().filter(sorts).collect::<Vec<_>>()
        );
    }
}

#[test]
fn no_three_card_policy_has_both_the_least_worst_case_and_the_least_total() {
    let three = space("3", Exact, None);
    let (by_worst, by_total) = (
        best(three, Objective::Worst, None).unwrap(),
        best(three, Objective::Total, None).unwrap(),
    );
    assert_eq!((by_worst.moves.worst, by_total.moves.total), (8, 304));
    assert_eq!(best(three, Objective::Total, Some(8)).unwrap().moves, by_worst.moves);
    assert!(by_worst.moves.total > 304 && best(three, Objective::Total, Some(7)).is_none());
    assert_eq!(list(three, Some(8), None).len(), 21_728);
}

#[test]
fn the_best_under_order_have_the_known_values() {
    let space = space("3..6", Order, None);
    assert_eq!(best(space, Objective::Worst, None).unwrap().moves.worst, 39);
    assert_eq!(best(space, Objective::Total, None).unwrap().moves.total, 399_213);
}

#[test]
fn a_space_too_large_to_count_still_has_a_first_sorter() {
    let (four, mut found) = (List::new(space("4", Exact, None), Some(30)).unwrap(), vec![]);
    let keep = |sorter: Sorter| {
        found.push(sorter);
        found.len() < 2
    };
    runner().run_unsaved(0, |session| four.each(session, keep)).unwrap();
    assert!(
        found[0].table != found[1].table && found.iter().all(|sorter| sorter.moves.worst <= 30)
    );
}

/// For 735 equally likely outcomes, chi-squared has a mean of 734 and a deviation of 38.
#[test]
fn a_sample_is_uniform() {
    let mut drawn: BTreeMap<String, f64> = BTreeMap::new();
    for sorter in list(space("3..4", Order, Some(1)), None, Some(735 * 12)) {
        *drawn.entry(sorter.table.to_string()).or_default() += 1.0;
    }
    let chi_squared: f64 = drawn.values().map(|seen| (seen - 12.0).powi(2) / 12.0).sum();
    assert_eq!(drawn.len(), 735);
    assert!((620.0..850.0).contains(&chi_squared), "{chi_squared}");
}
