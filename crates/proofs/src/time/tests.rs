//! Holds proved running times to real games, and sees forged ones refused.

use cardinal_core::Stop;
use cardinal_sorters::{Card, Cards, Checker, Move, Policy, Sight, Space};
use rand::seq::IndexedRandom;
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;
use serde_json::{Value, json};

use super::{Starts, TimeCertificate, Timer, Times};
use crate::{Decision, Prover, Rejection, verify};

fn built_in(name: &str) -> Policy {
    Policy::built_in(name).unwrap()
}

fn space(policy: &Policy) -> Space {
    Space { cards: Cards::new(3, 6).unwrap(), sight: policy.sight.unwrap(), middle: policy.middle }
}

fn certificate(policy: &Policy) -> Option<TimeCertificate> {
    let stop = Stop::default();
    let mut timer = Timer::new(policy, 2, &stop);
    timer.add_lower_bound().unwrap();
    timer.add_upper_bound(Timer::MAX_DEGREE).unwrap();
    timer.certificate()
}

fn times(policy: &Policy) -> Times {
    certificate(policy).map(|it| it.verify(&Stop::default()).unwrap()).unwrap_or_default()
}

/// Policies that differ from a built-in one in a view or two.
fn neighbours(count: usize) -> Vec<Policy> {
    let mut random = ChaCha8Rng::seed_from_u64(25);
    let neighbour = |_| {
        let mut policy = built_in(["shuttle", "register", "chiba"].choose(&mut random).unwrap());
        policy.middle = None;
        let mut table = policy.table(space(&policy));
        for _ in 0..random.random_range(1..=2) {
            let view = *table.moves.keys().nth(random.random_range(0..table.moves.len())).unwrap();
            let moves: Vec<Move> = view.legal_moves().collect();
            table.moves.insert(view, *moves.choose(&mut random).unwrap());
        }
        Policy::from(&table)
    };
    (0..count).map(neighbour).collect()
}

#[test]
fn the_built_in_policies_get_their_exact_degrees() {
    for (name, middle, degree) in
        [("register", None, 2), ("shuttle", None, 2), ("chiba", Some(1), 3)]
    {
        let mut policy = built_in(name);
        policy.middle = middle.or(policy.middle);
        let Times { lower_degree, upper_degree, .. } = times(&policy);
        assert_eq!((lower_degree, upper_degree), (Some(degree), Some(degree)), "{name}");
    }
}

#[test]
fn no_real_game_contradicts_a_bound() {
    let (mut bounded, mut failing, mut formulas) = (0, 0, 0);
    for policy in neighbours(150) {
        let times = times(&policy);
        let checker = Checker::new(&policy, space(&policy)).giving_up_after(50_000_000);
        for formula in &times.formulas {
            let starts: Starts = formula.start.parse().unwrap();
            for cards in [formula.from_cards, 61, 62, 97] {
                let stated = &formula.coefficients[usize::from(cards) % formula.coefficients.len()];
                let game = checker.play(starts.at(cards).unwrap()).unwrap();
                assert_eq!(stated.whole_value(cards), Some(game.moves), "{policy}");
            }
            formulas += 1;
        }
        let decision = Prover::new(space(&policy).cards).with_effort(0).decide(&policy).unwrap();
        if matches!(decision, Decision::Refuted { .. }) {
            assert_eq!(times.upper_degree, None, "{policy}");
            failing += 1;
        }
        if let Some(degree) = times.upper_degree {
            assert!(times.lower_degree <= Some(degree), "{policy}");
            // Half a degree is room for the lower terms.
            let longest = |cards: Card| checker.climb(cards, 0, 2_000_000).unwrap().moves as f64;
            assert!((longest(40) / longest(20)).log2() < f64::from(degree) + 0.5, "{policy}");
            bounded += 1;
        }
    }
    assert!(bounded >= 10 && failing >= 10 && formulas >= 10, "{bounded} {failing} {formulas}");
}

#[test]
fn a_policy_that_takes_exponential_time_gets_no_upper_bound() {
    let policy = Policy::read(include_str!("../../../../examples/exponential.rules")).unwrap();
    assert!(matches!(Prover::new(space(&policy).cards).decide(&policy), Ok(Decision::Proved(..))));
    let checker = Checker::new(&policy, space(&policy));
    let longest = |cards| checker.climb(cards, 0, 2_000_000).unwrap().moves;
    assert!(longest(16) > 8 * longest(12));
    assert_eq!(times(&policy).upper_degree, None);
}

#[test]
fn forged_times_are_refused() {
    let genuine = json!(certificate(&built_in("shuttle")).unwrap());
    let other = built_in("chiba").to_string();
    let forgeries: [&dyn Fn(&mut Value); 7] = [
        &|it| {
            it["time"]["upper"]["degree"] = json!(1);
            it["time"]["upper"]["potentials"].as_array_mut().unwrap().pop();
        },
        &|it| it["time"]["upper"]["potentials"] = json!([[], [], []]),
        &|it| it["time"]["exact"][0]["coefficients"][0][0] = json!("1000"),
        &|it| it["time"]["exact"][0]["plans"] = json!([[5]]),
        &|it| it["time"]["exact"][0]["start"] = json!("- / - / 1..n"),
        &|it| it["time"] = json!({}),
        &|it| {
            it["policy"] = json!(other);
            it["time"]["exact"] = json!([]);
        },
    ];
    assert!(verify(&genuine, &Stop::default()).is_ok());
    for (number, forge) in forgeries.into_iter().enumerate() {
        let mut forged = genuine.clone();
        forge(&mut forged);
        let outcome = verify(&forged, &Stop::default());
        assert!(matches!(outcome, Err(Rejection::Invalid(_))), "{number}: {outcome:?}");
    }
}

#[test]
fn a_formula_heeds_the_cards_that_a_policy_knows_by_value() {
    let stop = Stop::default();
    for sight in [Sight::Exact, Sight::Low, Sight::High] {
        let mut policy = built_in("infeld");
        policy.sight = Some(sight);
        let checker = Checker::new(&policy, space(&policy));
        for starts in Starts::monotone(None) {
            let mut timer = Timer::new(&policy, 1, &stop);
            timer.add_formula(&starts).unwrap();
            let Some(certificate) = timer.certificate() else {
                assert_ne!(sight, Sight::Exact);
                continue;
            };
            let coefficients = certificate.verify(&stop).unwrap().formulas.remove(0).coefficients;
            let moves = checker.play(starts.at(120).unwrap()).unwrap().moves;
            assert_eq!(coefficients[0].whole_value(120), Some(moves));
        }
    }
}
