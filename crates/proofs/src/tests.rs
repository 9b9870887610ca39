//! No policy that fails is ever proved, and the named ones are decided as they should be.

use std::collections::HashSet;
use std::sync::LazyLock;

use cardinal_core::Stop;
use cardinal_sorters::{
    Card, Cards, Checker, Ending, Move, Outcome, Policy, Sight, Simulator, Space, Stack, Table,
    View,
};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use rand::SeedableRng;
use rand::seq::IteratorRandom;
use rand_chacha::ChaCha8Rng;
use serde_json::{Value, json};

use crate::certificate::{FORMAT, Side, Step};
use crate::finder::{Attempt, FULL_MEMORY};
use crate::{Certificate, Confirmed, Decision, ProofError, Prover, Rejection, verify};

/// It sorts every start of three to ten cards.
const LOOPS_AT_13: &str = "sight: order
- - 1 : right to middle\n- 1 - : middle to left\n- 1 2 : right to left\n- 2 1 : right to middle
1 - - : left to right\n1 - 2 : left to middle\n1 2 - : middle to left\n1 2 3 : right to left
1 3 2 : left to right\n2 - 1 : left to right\n2 1 - : middle to left\n2 1 3 : right to middle
2 3 1 : left to middle\n3 1 2 : right to left\n3 2 1 : middle to right";

pub(crate) fn space_of(policy: &Policy, largest: Card) -> Space {
    Space {
        cards: Cards::new(3, largest.into()).unwrap(),
        sight: policy.sight.unwrap(),
        middle: policy.middle,
    }
}

fn random_move(view: View, middle: Option<Card>, random: &mut ChaCha8Rng) -> Move {
    let has_room = |step: &Move| {
        step.to != Stack::Middle || middle.is_none() || view.top(Stack::Middle).is_none()
    };
    view.legal_moves().filter(has_room).choose(random).unwrap()
}

/// It has a move, and room for it, in every view.
pub(crate) fn random_policy(sight: Sight, middle: Option<Card>, random: &mut ChaCha8Rng) -> Policy {
    if sight == Sight::Exact {
        let mut policy = Policy::built_in("register").unwrap().to_string();
        for view in [[1, 0, 2], [3, 1, 0], [2, 3, 1]].map(View) {
            policy = policy.replacen(
                "middle: 1\n",
                &format!("middle: 1\n{view} : {}\n", random_move(view, Some(1), random)),
                1,
            );
        }
        let mut policy = Policy::read(&policy).unwrap();
        (policy.sight, policy.middle) = (Some(sight), middle);
        return policy;
    }
    let views = Space { cards: Cards::new(3, 6).unwrap(), sight, middle: None }.views();
    let moves = views.into_iter().map(|view| (view, random_move(view, middle, random))).collect();
    Policy::from(&Table { sight, middle, moves })
}

/// Seeded one-rule changes, each with the policy that it was made from, which sorts up to five cards.
static CHANGES: LazyLock<Vec<(Policy, Policy)>> = LazyLock::new(|| {
    let mut random = ChaCha8Rng::seed_from_u64(3);
    let mut changes = vec![];
    let mut seen = HashSet::new();
    let origins = [
        (built_in("chiba"), Sight::Order, None, 600),
        (built_in("register"), Sight::Order, None, 600),
        (Policy::read(LOOPS_AT_13).unwrap(), Sight::Order, None, 900),
        (built_in("register"), Sight::Order, Some(1), 500),
        (built_in("chiba"), Sight::Low, None, 200),
        (built_in("register"), Sight::High, None, 200),
    ];
    for (origin, sight, middle, count) in origins {
        let space = Space { cards: Cards::new(3, 4).unwrap(), sight, middle };
        let as_order = |view: View| origin.move_for(Sight::Order.view(view, 3)).unwrap();
        let mut good = Table {
            sight,
            middle,
            moves: space.views().into_iter().map(|view| (view, as_order(view))).collect(),
        };
        for _ in 0..count {
            let mut changed = good.clone();
            while changed == good {
                let (&view, step) = changed.moves.iter_mut().choose(&mut random).unwrap();
                *step = random_move(view, middle, &mut random);
            }
            if seen.insert(changed.to_string()) {
                changes.push((Policy::from(&good), Policy::from(&changed)));
            }
            if sorts(&Policy::from(&changed), 3, 5) {
                good = changed;
            }
        }
    }
    changes
});

fn sorts(policy: &Policy, least: Card, largest: Card) -> bool {
    policy
        .score(Space {
            cards: Cards::new(least.into(), largest.into()).unwrap(),
            ..space_of(policy, 3)
        })
        .is_some()
}

/// Policies that loop on five to seven cards: the few that sort four, and some of the others.
pub(crate) fn failing_late() -> Vec<Policy> {
    let changed = || CHANGES.iter().map(|(_, changed)| changed);
    let late = changed().filter(|policy| sorts(policy, 3, 4) && !sorts(policy, 5, 6));
    late.chain(changed().step_by(40).filter(|policy| !sorts(policy, 5, 6))).cloned().collect()
}

fn built_in(name: &str) -> Policy {
    Policy::built_in(name).unwrap()
}

fn decide(policy: &Policy, from_cards: Card) -> Decision {
    Prover::new(Cards::only(from_cards).unwrap()).with_effort(4).decide(policy).unwrap()
}

fn certificate_of(name: &str) -> Certificate {
    match decide(&built_in(name), 3) {
        Decision::Proved(certificate, _) => certificate,
        other => panic!("{name}: {other:?}"),
    }
}

/// The size of the deck on which the policy is refuted, how, and whether that is known to be least.
fn refutation(policy: &Policy, from_cards: Card) -> (Card, Ending, bool) {
    let Decision::Refuted { game, least } = decide(policy, from_cards) else {
        panic!("not refuted:\n{policy}")
    };
    let simulator = Simulator {
        policy: |view| policy.move_for(view),
        sight: policy.sight.unwrap(),
        middle: policy.middle,
    };
    assert!(!matches!(simulator.play(&game.start), Outcome::Sorted(_)));
    (game.start.cards(), game.ending, least)
}

fn check(certificate: &Certificate) -> Result<(), Rejection> {
    certificate.verify(&Stop::default()).map(drop)
}

/// What the finder's quick steps give, with no refuter and no look at the small decks.
fn quick_certificate(policy: &Policy) -> (Certificate, bool) {
    let stop = Stop::default();
    let mut attempt =
        Attempt::new(&policy.clone().into(), policy.sight.unwrap(), 5, FULL_MEMORY, &stop).unwrap();
    let closed = attempt.closes(0);
    (
        Certificate {
            format: FORMAT,
            given_small_decks: false,
            policy: policy.to_string(),
            from_cards: 5,
            large_from: 5,
            mirrored: false,
            steps: attempt.steps(),
        },
        closed,
    )
}

#[test]
fn the_named_policies_sort_every_deck() {
    for name in Policy::built_in_names().filter(|&name| name != "winkler") {
        assert_eq!(check(&certificate_of(name)), Ok(()));
    }
}

#[test]
fn a_policy_that_sorts_ten_cards_is_refuted_at_thirteen() {
    assert!(matches!(
        refutation(&Policy::read(LOOPS_AT_13).unwrap(), 3),
        (13, Ending::Loops { .. }, false)
    ));
}

#[test]
fn a_view_that_only_a_large_deck_shows_refutes_a_policy() {
    let with_rules = |rules: &str| {
        Policy::read(&built_in("register").to_string().replace("sight: order\nmiddle: 1\n", rules))
            .unwrap()
    };
    let overfills = with_rules("sight: exact\nmiddle: 1\n8 * * : right to middle\n");
    assert_eq!(refutation(&overfills, 3), (8, Ending::Overfull, true));
    let overfills_late = with_rules("sight: order\nmiddle: 40\n3 1 2 : right to middle\n");
    assert!(matches!(refutation(&overfills_late, 30), (42, Ending::Overfull, false)));
    let mut winkler = built_in("winkler");
    winkler.sight = Some(Sight::Exact);
    assert!(matches!(refutation(&winkler, 500), (500, Ending::NoRule(_), true)));

    let too_particular = with_rules("sight: exact\nmiddle: 1\n9 - - : left to middle\n");
    assert_eq!(
        Prover::new(Cards::default()).decide(&too_particular).unwrap_err(),
        ProofError::MentionsCard(9)
    );
    for policy in [overfills, overfills_late, winkler] {
        let claim =
            Certificate { policy: policy.to_string(), from_cards: 5, ..certificate_of("register") };
        assert!(matches!(check(&claim), Err(Rejection::Invalid(cause)) if cause.contains("view")));
    }
}

#[test]
fn no_one_rule_change_that_fails_is_proved_by_its_own_steps_or_by_its_origins() {
    let (mut proved, mut failing) = (0, 0);
    let mut origin_proof = quick_certificate(&CHANGES[0].0).0;
    for (origin, changed) in CHANGES.iter() {
        let (certificate, closed) = quick_certificate(changed);
        if closed {
            assert_eq!(check(&certificate), Ok(()), "{changed}");
            assert!(sorts(changed, 5, 8), "{changed}");
            let checker = Checker::new(changed, space_of(changed, 3)).giving_up_after(5000);
            let games =
                (9..24).filter_map(|cards| checker.play(checker.random_start(cards, 0, 0)).ok());
            assert!(games.into_iter().all(|game| game.ending == Ending::Sorted), "{changed}");
            proved += 1;
        } else if changed.sight == Some(Sight::Order) && !sorts(changed, 5, 5) {
            if origin_proof.policy != origin.to_string() {
                origin_proof = quick_certificate(origin).0;
            }
            let borrowed = Certificate { policy: changed.to_string(), ..origin_proof.clone() };
            let claim = if failing % 2 == 0 { borrowed } else { certificate };
            assert!(matches!(check(&claim), Err(Rejection::Invalid(_))), "{changed}");
            failing += 1;
        }
    }
    assert!(proved > 100 && failing > 1000, "{proved} proved, {failing} failing");
}

#[test]
fn a_certificate_is_rejected_without_its_last_step_or_its_weights() {
    fn unweighted(value: &mut Value) {
        match value {
            Value::Object(entries) if entries.contains_key("weights") => {
                entries["weights"] = json!({})
            }
            Value::Object(entries) => entries.values_mut().for_each(unweighted),
            Value::Array(items) => items.iter_mut().for_each(unweighted),
            _ => {}
        }
    }
    let needing_weights = |(_, policy): &(Policy, Policy)| match Prover::new(Cards::default())
        .with_effort(2)
        .decide(policy)
    {
        Ok(Decision::Proved(certificate, _))
            if json!(certificate).to_string().contains("weights") =>
        {
            Some(certificate)
        }
        _ => None,
    };
    let mut certificate = CHANGES
        .iter()
        .filter(|(_, policy)| policy.middle.is_some())
        .find_map(needing_weights)
        .unwrap();
    let mut altered = json!(certificate);
    unweighted(&mut altered);
    assert!(matches!(verify(&altered, &Stop::default()), Err(Rejection::Invalid(_))));
    certificate.steps.pop();
    assert!(matches!(check(&certificate), Err(Rejection::Invalid(_))));
}

#[test]
fn the_small_decks_are_played_and_not_assumed() {
    let changed = || CHANGES.iter().map(|(_, changed)| changed);
    let fails_small = changed().filter(|policy| sorts(policy, 3, 5) && !sorts(policy, 1, 2));
    let (certificate, _) = fails_small.map(quick_certificate).find(|(_, closed)| *closed).unwrap();
    assert_eq!(check(&Certificate { from_cards: 3, ..certificate.clone() }), Ok(()));
    assert!(matches!(
        check(&Certificate { from_cards: 1, ..certificate }),
        Err(Rejection::Invalid(_))
    ));
}

#[test]
fn small_decks_are_given_only_where_two_cards_are_known() {
    let given = Certificate { given_small_decks: true, ..certificate_of("chiba") };
    assert!(matches!(check(&given), Err(Rejection::Invalid(cause)) if cause.contains("given")));
}

#[test]
fn only_a_policy_with_a_free_middle_has_a_mirror_image() {
    let mirrored = Certificate { mirrored: true, ..certificate_of("register") };
    assert!(matches!(check(&mirrored), Err(Rejection::Invalid(cause)) if cause.contains("mirror")));
}

#[test]
fn only_a_card_that_every_deck_has_and_the_policy_knows_can_be_named() {
    // No picture holds such a card, so naming it would rule out everything.
    for (name, card) in [("chiba", 1), ("chiba", 99), ("infeld", 0), ("infeld", 50)] {
        let certificate =
            Certificate { steps: vec![Step::Card { card, steps: vec![] }], ..certificate_of(name) };
        assert!(
            matches!(check(&certificate), Err(Rejection::Invalid(cause)) if cause.contains("names card"))
        );
    }
}

#[test]
fn a_certificate_past_a_limit_is_unusable() {
    let nested = |wrap: fn(Vec<Step>) -> Step, times| {
        let steps = (0..times).fold(vec![], |steps, _| vec![wrap(steps)]);
        check(&Certificate { steps, ..certificate_of("chiba") })
    };
    for rejection in [
        nested(Step::Follow, 5),
        nested(|steps| Step::Deepen { stack: Side::Left, steps }, 3),
        nested(|steps| Step::Runs { stack: Side::Left, steps }, 13),
        check(&Certificate { large_from: 12, ..certificate_of("chiba") }),
        check(&Certificate { large_from: 4, ..certificate_of("chiba") }),
    ] {
        assert!(matches!(rejection, Err(Rejection::Unusable(_))), "{rejection:?}");
    }
}

#[test]
fn a_stored_refutation_must_fail_when_it_is_replayed() {
    let Decision::Refuted { game, .. } = decide(&Policy::read(LOOPS_AT_13).unwrap(), 13) else {
        panic!()
    };
    let line = |policy: &str, from_cards| {
        let line = json!({"verdict": "refuted", "policy": policy, "from_cards": from_cards, "start": game.start.to_string(), "moves": game.moves});
        verify(&line, &Stop::default())
    };
    assert_eq!(line(LOOPS_AT_13, 3), Ok(Confirmed::Failure(game.start.cards())));
    assert!(matches!(line(LOOPS_AT_13, 100), Err(Rejection::Invalid(_))));
    assert!(matches!(line(&built_in("chiba").to_string(), 3), Err(Rejection::Invalid(_))));
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 400, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn a_damaged_certificate_never_panics(edits in prop::collection::vec((any::<prop::sample::Index>(), "[0-9LMR\\-\\[\\]{}\",: ]{0,2}", 0..2_usize), 1..3)) {
        static TEXT: LazyLock<String> = LazyLock::new(|| {
            let extra = json!([{"card": {"card": 1, "steps": [{"weights": {"1/-/-;1": 2147483647}}]}}, {"nesting": "left"}]);
            let mut certificate = json!(certificate_of("register"));
            certificate["steps"].as_array_mut().unwrap().extend(extra.as_array().unwrap().clone());
            certificate.to_string()
        });
        let mut text = TEXT.clone();
        for (at, new, length) in edits {
            let at = at.index(text.len() - 1);
            text.replace_range(at..at + length, &new);
        }
        if let Ok(stored) = serde_json::from_str(&text) {
            let _ = verify(&stored, &Stop::default());
        }
    }
}

#[test]
fn a_rare_loop_is_found_on_a_deck_near_the_smallest_that_has_one() {
    const SELDOM_LOOPS_AT_14: &str = "sight: order
- - 1 : right to left\n- 1 - : middle to left\n- 1 2 : middle to left\n- 2 1 : middle to right
1 - - : left to middle\n1 - 2 : right to left\n1 2 - : left to right\n1 2 3 : left to right
1 3 2 : right to middle\n2 - 1 : right to left\n2 1 - : left to right\n2 1 3 : right to middle
2 3 1 : right to middle\n3 1 2 : left to right\n3 2 1 : left to right";
    const LOOPS_AT_18: &str = "sight: order
- - 1 : right to middle\n- 1 - : middle to left\n- 1 2 : middle to left\n- 2 1 : middle to left
1 - - : left to middle\n1 - 2 : right to left\n1 2 - : left to right\n1 2 3 : left to right
1 3 2 : left to right\n2 - 1 : right to left\n2 1 - : left to right\n2 1 3 : right to middle
2 3 1 : left to right\n3 1 2 : left to right\n3 2 1 : right to middle";
    for (text, known) in [(SELDOM_LOOPS_AT_14, 14), (LOOPS_AT_18, 18)] {
        let prover = Prover::new(Cards::only(3).unwrap()).with_effort(2);
        let decision = prover.decide(&Policy::read(text).unwrap()).unwrap();
        assert!(matches!(decision, Decision::Refuted { game, .. } if game.start.cards() <= known));
    }
}
