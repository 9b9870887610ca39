//! Holds the checker to published figures and to the plain simulator.

use std::collections::HashMap;

use proptest::prelude::*;

use super::*;
use crate::policy::tests::{any_table, seeded, space};
use crate::{Sight, Table, View};

fn built_in(name: &str) -> Policy {
    Policy::built_in(name).unwrap()
}

fn scores(name: &str, space: Space) -> (Vec<u64>, Vec<u128>) {
    let verdict = Checker::new(&built_in(name), space).check(None).unwrap();
    let scores = verdict.by_cards.into_iter().map(|findings| findings.score.unwrap());
    scores.map(|score| (score.worst, score.total)).unzip()
}

#[test]
fn the_built_in_policies_take_their_known_numbers_of_moves() {
    let (worst, total) = scores("infeld", space("1..7", Sight::Exact, None));
    assert_eq!(worst, [2, 6, 19, 38, 63, 94, 131]);
    assert_eq!(total, [3, 41, 602, 6607, 70_047, 767_705, 8_905_377]);
    let (worst, total) = scores("chiba", space("1..7", Sight::Order, None));
    assert_eq!(worst, [2, 9, 25, 54, 100, 167, 259]);
    assert_eq!(total, [3, 58, 756, 9436, 119_430, 1_569_480, 21_643_440]);
    let (worst, total) = scores("chiba", space("1..7", Sight::Order, Some(1)));
    assert_eq!(worst, [2, 9, 23, 51, 96, 162, 253]);
    assert_eq!(total, [3, 45, 483, 5316, 60_705, 726_204, 9_175_005]);
    assert_eq!(scores("winkler", space("3", Sight::Exact, None)), (vec![11], vec![395]));
}

#[test]
fn winklers_table_does_not_generalize() {
    let verdict =
        Checker::new(&built_in("winkler"), space("3..6", Sight::Low, None)).check(None).unwrap();
    let failing: Vec<_> = verdict.by_cards.iter().map(|findings| findings.failing).collect();
    assert_eq!(failing, [0, 40, 468, 4638]);
    let worst = |cards| Some(built_in("winkler").score(space(cards, Sight::Low, None))?.worst);
    assert_eq!(["3", "3..4"].map(worst), [Some(11), None]);
    assert_eq!(verdict.counterexample.unwrap().start.cards(), 4);
}

#[test]
fn chiba_takes_the_published_number_of_moves_from_a_reversed_deck() {
    let chiba = built_in("chiba");
    let checker = Checker::new(&chiba, space("3", Sight::Order, Some(1)));
    for n in 1..=40 {
        let moves = checker.play(State::reversed(n as Card)).unwrap().moves;
        assert_eq!(moves, (4 * n * n * n + 3 * n * n - 7 * n) / 6);
    }
}

#[test]
fn threads_do_not_change_a_verdict() {
    let winkler = built_in("winkler");
    let infeld = built_in("infeld");
    let verdicts = |threads| {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        let checkers =
            [&winkler, &infeld].map(|policy| Checker::new(policy, space("8", Sight::Low, None)));
        let samples = [None, Some(Sample { starts: 200, seed: 1 })];
        pool.install(|| {
            checkers.map(|checker| samples.map(|sample| checker.check(sample).unwrap()))
        })
    };
    assert_eq!(verdicts(1), verdicts(3));
}

#[test]
fn a_sample_is_used_only_where_it_is_smaller_than_the_deck() {
    let sample = Some(Sample { starts: 60, seed: 0 });
    let verdict =
        Checker::new(&built_in("infeld"), space("3..4", Sight::Exact, None)).check(sample).unwrap();
    let [three, four] = &verdict.by_cards[..] else { panic!("two sizes") };
    assert_eq!((three.exhaustive, three.starts), (true, 60));
    assert_eq!((four.exhaustive, four.starts - four.structured), (false, 60));
}

#[test]
fn random_starts_are_uniform() {
    let infeld = built_in("infeld");
    for (middle, starts) in [(None, 60), (Some(1), 42)] {
        let checker = Checker::new(&infeld, space("3", Sight::Exact, middle));
        let mut seen = HashMap::new();
        for index in 0..1000 * starts {
            *seen.entry(checker.random_start(3, 7, index)).or_insert(0) += 1;
        }
        assert_eq!(seen.len() as u64, starts);
        assert!(seen.values().all(|count| (870..1130).contains(count)), "{seen:?}");
    }
}

#[test]
fn a_check_stops_and_gives_up_when_told_to() {
    let chiba = built_in("chiba");
    let checker = Checker::new(&chiba, space("12", Sight::Order, None));
    let reversed = |limit| checker.clone().giving_up_after(limit).play(State::reversed(3));
    assert_eq!(reversed(19).unwrap().ending, Ending::Sorted);
    assert_eq!(reversed(18), Err(CheckError::Undecided { cards: 3, moves: 18 }));
    assert_eq!(checker.every_start(13), Err(CheckError::TooManyCards(13)));

    let stop = Stop::default();
    let request = |_: &str, _| stop.request();
    assert_eq!(checker.watched(&stop, &request).check(None), Err(Stopped.into()));
}

/// Random tables nearly all fail at once, so a sorter with a few moves changed is tried too.
fn any_policy() -> impl Strategy<Value = (Table, Space)> {
    let kept = prop_oneof![Just(0.0), Just(0.9), Just(0.99)];
    (any_table(), kept).prop_perturb(|((mut table, space), kept), mut random| {
        let sorter = built_in(if space.middle.is_none() { "infeld" } else { "chiba" });
        for (&view, step) in table.moves.iter_mut().filter(|_| random.random_bool(kept)) {
            *step = sorter.move_for(view).unwrap();
        }
        (table, space)
    })
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn the_checker_agrees_with_the_plain_simulator((table, space) in any_policy()) {
        let (policy, cards) = (Policy::from(&table), space.cards.largest());
        let checker = Checker::new(&policy, Space { cards: cards.to_string().parse().unwrap(), ..space });
        let lookup = |view: View| table.moves.get(&view).copied();
        let simulator = Simulator { policy: lookup, sight: space.sight, middle: space.middle };
        let mut failures = vec![];
        let starts = State::all(cards, space.middle);
        for start in &starts {
            let game = checker.play(start.clone()).unwrap();
            let mut states = vec![start.clone()];
            states.extend(checker.steps(&game).map(|step| step.state));
            let last = states.pop().unwrap();
            let outcome = match game.ending {
                Ending::Sorted => Outcome::Sorted(game.moves),
                Ending::NoRule(view) => Outcome::NoRule(view),
                Ending::Overfull => Outcome::Overfull,
                Ending::Loops { length } => {
                    prop_assert_eq!(&states[(game.moves - length) as usize], &last);
                    Outcome::Loops
                }
            };
            prop_assert_eq!(outcome, simulator.play(start));
            prop_assert!(states.iter().enumerate().all(|(at, state)| !states[..at].contains(state)));
            failures.extend((game.ending != Ending::Sorted).then_some(game.moves));
        }

        let Verdict { by_cards, counterexample } = checker.check(None).unwrap();
        let Findings { starts: counted, failing, ref score, .. } = by_cards[0];
        prop_assert_eq!((counted, failing), (starts.len() as u64, failures.len() as u64));
        let score = score.as_ref().map(|score| (score.worst, score.total as u64));
        prop_assert_eq!(score, simulator.play_all(cards).ok());
        prop_assert_eq!(counterexample.map(|game| game.moves), failures.into_iter().min());
    }

    #[test]
    fn a_sampled_game_of_a_larger_deck_ends_as_the_simulator_says(
        (table, space) in any_policy(),
        cards in 6..=11_u16,
        seed: u64,
    ) {
        let policy = table.short_rules();
        let checker = Checker::new(&policy, space);
        let (findings, failure) = checker.sample(cards, Sample { starts: 3, seed }).unwrap();
        let mut starts = checker.structured_starts(cards);
        starts.extend((0..3).map(|index| checker.random_start(cards, seed, index)));
        let sorted = starts.iter().filter_map(|start| match checker.replay(start) {
            Outcome::Sorted(moves) => Some(u128::from(moves)),
            _ => None,
        });
        let sorted: Vec<_> = sorted.collect();
        prop_assert_eq!(findings.failing as usize, starts.len() - sorted.len());
        match failure {
            Some(game) => prop_assert_eq!(checker.play(game.start.clone()).unwrap(), game),
            None => prop_assert_eq!(findings.score.unwrap().total, sorted.iter().sum::<u128>()),
        }
    }
}

#[test]
fn a_climb_finds_the_worst_cases_that_every_start_shows() {
    for (name, middle, worst) in [("shuttle", None, 130), ("register", Some(1), 161)] {
        let policy = built_in(name);
        let checker = Checker::new(&policy, space("10", Sight::Order, middle));
        let game = checker.climb(10, 0, 20_000_000).unwrap();
        assert_eq!((game.moves, checker.replay(&game.start)), (worst, Outcome::Sorted(worst)));
    }
}

#[test]
fn a_climb_ends_at_a_start_that_fails() {
    let policy = built_in("winkler");
    let checker = Checker::new(&policy, space("12", Sight::Low, None));
    let game = checker.climb(12, 0, 1_000_000).unwrap();
    assert_eq!((game.start.cards(), checker.replay(&game.start)), (12, Outcome::Loops));
}
