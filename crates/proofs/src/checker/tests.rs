//! Holds the checker to real decks: whatever a real loop does must survive whatever a certificate says.

use std::collections::{BTreeMap, HashMap, HashSet};

use cardinal_sorters::{Cards, Checker, Ending, Space, State};
use rand::seq::IndexedRandom;
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::picture::Pile;
use super::*;
use crate::certificate::{End, Role, Side, Step};
use crate::finder::{Attempt, FULL_MEMORY};
use crate::tests::{failing_late, random_policy, space_of};

const LARGE: Card = 5;
const SIDES: [Side; 3] = [Side::Left, Side::Middle, Side::Right];

/// The picture of a real state, straight from the definition. One more card of `deeper` is shown.
fn picture_of(state: &State, names: &[Card], lens: &Lens, deeper: Option<Stack>) -> Picture {
    let stacks = Stack::ALL.map(|stack| state.stack(stack).collect::<Vec<_>>());
    let depth = |stack: usize| {
        stacks[stack]
            .len()
            .min(lens.windows[stack] + usize::from(deeper == Some(Stack::ALL[stack])))
    };
    let from_top = |card: Card| DECK - (state.cards() - card) as u8;
    let is_ranked = |card: Card| card > lens.known.0.into() && from_top(card) <= lens.known.1;
    let seen: HashSet<Card> =
        (0..3).flat_map(|stack| &stacks[stack][..depth(stack)]).chain(names).copied().collect();
    let number = |&card: &Card| match card {
        _ if is_ranked(card) => {
            lens.known.0
                + seen.iter().filter(|&&other| is_ranked(other) && other <= card).count() as u8
        }
        _ if card <= lens.known.0.into() => card as u8,
        _ => from_top(card),
    };
    let pile = |stack: usize| {
        let (shown, hidden) = stacks[stack].split_at(depth(stack));
        let rest = &stacks[stack][depth(stack).saturating_sub(1)..];
        let below = match hidden {
            [] => Below::Nothing,
            _ if rest.is_sorted() && (stack == 0 || lens.runs[stack]) => Below::Rising,
            _ if rest.iter().rev().is_sorted() && lens.runs[stack] => Below::Falling,
            _ if !lens.turns[stack] => Below::Other,
            _ if rest[0] < rest[1] => Below::RisesFirst,
            _ => Below::FallsFirst,
        };
        let buried = hidden.iter().filter(|card| names.contains(card)).map(number).collect();
        Pile { shown: shown.iter().map(number).collect(), below, buried }
    };
    Picture { piles: [0, 1, 2].map(pile), names: names.iter().map(number).collect() }
}

fn first_graph(policy: &Policy) -> Graph {
    let lens = first_lens(policy).unwrap();
    Graph::new(
        lens,
        first_scenes(&lens, |view| Vec::from_iter(policy.move_for(view)), policy.middle, LARGE)
            .unwrap(),
        0,
    )
}

fn move_in(policy: &Policy, state: &State) -> Move {
    policy.move_for(policy.sight.unwrap().view(state.tops(), state.cards())).unwrap()
}

#[test]
fn each_real_move_is_a_scene_with_the_right_nodes_and_labels_however_it_is_refined() {
    let mut random = ChaCha8Rng::seed_from_u64(1);
    let mut matched_pops = 0;
    for round in 0..400 {
        let policy =
            random_policy(Sight::ALL[round % 4], [None, Some(1), Some(3)][round % 3], &mut random);
        let graph = first_graph(&policy);
        let first: HashMap<Picture, Move> =
            graph.scenes.iter().map(|scene| (scene.picture, scene.step)).collect();
        let cards = random.random_range(LARGE..12);
        let refinements: Vec<(u8, usize, Card)> = (0..4)
            .map(|_| {
                (
                    random.random_range(0..3),
                    random.random_range(0..3),
                    random.random_range(1..=cards),
                )
            })
            .collect();
        let mut state =
            Checker::new(&policy, space_of(&policy, 3)).random_start(cards, 0, round as u64);
        let mut pushed: [Vec<Picture>; 3] = Default::default();
        for _ in 0..40 {
            if state.is_goal() {
                break;
            }
            let step = move_in(&policy, &state);
            let (mut lens, mut names) = (graph.lens, vec![]);
            let mut scene = picture_of(&state, &names, &lens, Some(step.from));
            assert_eq!(first.get(&scene), Some(&step), "{state} under\n{policy}");
            for &(kind, stack, card) in &refinements {
                let coarser = lens;
                let listed = if kind == 0 && lens.windows[stack] < 3 {
                    lens.windows[stack] += 1;
                    coarser.deeper(scene, stack)
                } else if kind == 1 {
                    lens.runs[stack] = true;
                    lens.turns[stack] |= card % 2 == 0;
                    coarser.ordered(&lens, scene, stack)
                } else {
                    names.push(card);
                    coarser.namings(scene)
                };
                scene = picture_of(&state, &names, &lens, Some(step.from));
                assert!(listed.contains(&scene), "{scene} of {state}");
            }
            assert_eq!(lens.node(scene), picture_of(&state, &names, &lens, None));
            state.play(step);
            assert_eq!(lens.node(scene.after(step)), picture_of(&state, &names, &lens, None));
            if let Some(label) = pushed[step.from as usize].pop() {
                assert_eq!(lens.label(&scene, step.from), label);
                matched_pops += 1;
            }
            pushed[step.to as usize].push(lens.label(&scene.after(step), step.to));
        }
    }
    assert!(matched_pops > 5000);
}

/// The states of the loops that some seeded starts run into.
fn loops_of(policy: &Policy) -> Vec<Vec<State>> {
    let checker = Checker::new(policy, space_of(policy, 3)).giving_up_after(20_000);
    let shortest = (LARGE..=7).filter_map(|cards| {
        let space = Space { cards: Cards::only(cards).unwrap(), ..space_of(policy, 3) };
        Checker::new(policy, space).check(None).unwrap().counterexample
    });
    let sampled = (0..24).filter_map(|index| {
        checker.play(checker.random_start(LARGE + index as Card % 8, 0, index)).ok()
    });
    let states = |game: cardinal_sorters::Game| match game.ending {
        Ending::Loops { length } => Some(
            checker
                .steps(&game)
                .skip((game.moves - length) as usize)
                .map(|step| step.state)
                .collect(),
        ),
        _ => None,
    };
    shortest.chain(sampled).filter_map(states).collect()
}

/// Steps with arbitrary weights and roles. `deep` says how far they may be nested.
fn random_steps(graph: &Graph, deep: u32, random: &mut ChaCha8Rng) -> Vec<Step> {
    let step = |_| {
        let stack = *SIDES.choose(random).unwrap();
        let known: Vec<u8> =
            [1, 2, DECK - 1, DECK].into_iter().filter(|&card| graph.lens.knows(card)).collect();
        match random.random_range(0..if deep == 0 { 2 } else { 9 }) {
            0 => Step::Nesting(stack),
            1 => {
                let labels = graph
                    .scenes
                    .iter()
                    .map(|scene| graph.lens.label(&scene.picture, scene.step.from).to_string());
                let weights: BTreeMap<_, _> =
                    labels.map(|label| (label, random.random_range(-8..=8) / 7)).collect();
                Step::Weights(weights)
            }
            2 => Step::Follow(random_steps(graph, deep - 1, random)),
            3 => Step::Floor {
                stack,
                emptied: random_steps(graph, deep - 1, random),
                floored: random_steps(graph, deep - 1, random),
            },
            4 => Step::Deepen { stack, steps: random_steps(graph, deep - 1, random) },
            5 if random.random() => {
                Step::Turns { stack, steps: random_steps(graph, deep - 1, random) }
            }
            5 => Step::Runs { stack, steps: random_steps(graph, deep - 1, random) },
            6 if !known.is_empty() => Step::Card {
                card: *known.choose(random).unwrap(),
                steps: random_steps(graph, deep - 1, random),
            },
            _ => {
                let mut role = Role::new();
                for _ in 0..random.random_range(1..12) {
                    let scene = graph.scenes.choose(random).unwrap();
                    let keys = [
                        scene.step.to_string(),
                        graph.lens.view(&scene.picture).to_string(),
                        scene.picture.to_string(),
                    ];
                    let place = ["L1", "M1", "R1", "L2", "M2", "R2"].choose(random).unwrap();
                    role.entry(keys.choose(random).unwrap().clone())
                        .or_default()
                        .push(place.to_string());
                }
                let end = *[End::Largest, End::Smallest].choose(random).unwrap();
                Step::Extreme { end, role, steps: random_steps(graph, deep - 1, random) }
            }
        }
    };
    (0..2).map(step).collect()
}

#[test]
fn a_real_loop_survives_the_finders_steps_and_arbitrary_ones() {
    let mut random = ChaCha8Rng::seed_from_u64(2);
    let stop = Stop::default();
    let (mut loops_seen, mut scenes_removed) = (0, 0);
    for (index, policy) in failing_late().iter().enumerate() {
        let loops = loops_of(policy);
        let mut attempt =
            Attempt::new(&policy.clone().into(), policy.sight.unwrap(), LARGE, FULL_MEMORY, &stop)
                .unwrap();
        let efforts =
            if policy.sight == Some(Sight::Order) && index % 3 == 0 { 0..=2 } else { 0..=0 };
        assert!(!efforts.into_iter().any(|effort| attempt.closes(effort)), "{policy}");

        let graph = first_graph(policy);
        let deep = if policy.middle.is_some() { 2 } else { 1 };
        let steps = [
            attempt.steps(),
            random_steps(&graph, deep, &mut random),
            random_steps(&graph, 1, &mut random),
        ]
        .concat();
        let thinned =
            Reader { onlooker: &mut |_, _, _| {}, stop: &stop, left_after: vec![], work: 0 }
                .apply(graph.clone(), &steps, 0)
                .unwrap();
        let left: HashSet<Picture> = thinned.left().map(|(_, scene)| scene.picture).collect();
        for state in loops.iter().flatten() {
            let scene = picture_of(state, &[], &graph.lens, Some(move_in(policy, state).from));
            assert!(left.contains(&scene), "{state} was ruled out, under\n{policy}by {steps:?}");
        }
        loops_seen += loops.len();
        scenes_removed += graph.scenes.len() - left.len();
    }
    assert!(
        loops_seen > 200 && scenes_removed > 5000,
        "{loops_seen} loops, {scenes_removed} scenes"
    );
}
