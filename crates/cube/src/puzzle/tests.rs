//! One small puzzle, written in every way that the formats allow.

use cardinal_core::{Runner, Settings, Stop};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::*;
use crate::{Count, Method, Metric};

/// Two rings of three pieces that share one. The twists are uneven, so their indexing matters.
const TWS: &str = "Name rings\nSet P 5 3\nSolved\nP\n1 2 3 4 5\nEnd\n\
    Move A # the first ring\nP\n2 3 1 4 5\n1 2 0 0 0\nEnd\nMove B\nP\n1 2 4 5 3\n0 0 1 0 0\nEnd\n";
const KPUZZLE: &str = r#"{"orbits": [{"orbitName": "P", "numPieces": 5, "numOrientations": 3}],
    "defaultPattern": {"P": {"pieces": [0,1,2,3,4], "orientation": [0,0,0,0,0]}},
    "moves": {"A": {"P": {"permutation": [1,2,0,3,4], "orientationDelta": [2,0,1,0,0]}},
              "B": {"P": {"permutation": [0,1,3,4,2], "orientationDelta": [0,0,0,0,1]}}}}"#;

fn counts(text: &str, play: &Play) -> Vec<u128> {
    let puzzle = Definition::read(text).unwrap().puzzle(play).unwrap();
    let [grid, sorted] = [Method::Grid, Method::Sorted].map(|method| {
        let count = Count { method: Some(method), ..Count::new(puzzle.clone(), None) };
        count.run(&mut Runner::new(Settings::default())).unwrap().at_distance
    });
    assert_eq!(grid, sorted);
    grid
}

fn effects(text: &str) -> Vec<Transformation> {
    Definition::read(text).unwrap().moves.into_iter().map(|named| named.effect).collect()
}

#[test]
fn twists_go_by_source_in_a_move_and_by_destination_elsewhere() {
    let transformations = "Set P 5 3\nMoveTransformation A\nP\n1 2 0 3 4\n2 0 1 0 0\nEnd\n\
        MoveTransformation B\nP\n0 1 3 4 2\n0 0 0 0 1\nEnd";
    assert_eq!(effects(TWS), effects(KPUZZLE));
    assert_eq!(effects(TWS), effects(transformations));
}

#[test]
fn identical_pieces_and_ignored_orientations_merge_positions() {
    let total = |solved: &str| {
        counts(&TWS.replace("1 2 3 4 5\n", solved), &Play::new(Metric::Half)).iter().sum::<u128>()
    };
    assert_eq!(total("1 2 3 4 5\n"), 60 * 243);
    assert_eq!(total("1 2 3 4 5\n? ? ? 0 0\n"), 60 * 9);
    assert_eq!(total("1 1 1 2 2\n? ? ? ? ?\n"), 10);
}

#[test]
fn a_half_turn_is_any_power_and_a_quarter_turn_is_one_step() {
    assert_eq!(counts(TWS, &Play::new(Metric::Half))[1], 2 + 8);
    assert_eq!(counts(TWS, &Play::new(Metric::Quarter))[1], 2 + 2);
    assert_eq!(counts(TWS, &Play { moves: Some("B3".into()), ..Play::new(Metric::Half) }), [1, 2]);
}

#[test]
fn aliases_and_rotations_are_no_turns_but_sequences_are() {
    let moves = |line: &str| counts(&format!("{TWS}{line}"), &Play::new(Metric::Quarter))[1];
    assert_eq!(
        [moves("MoveAlias C A B"), moves("MoveSequence x A B"), moves("MoveSequence C A B")],
        [4, 4, 6]
    );
}

#[test]
fn derived_moves_may_come_in_any_order() {
    let derived = r#", "derivedMoves": {"C": "[D2: B']", "D": "(A B)2'"}}"#;
    let json = format!("{}{derived}", KPUZZLE.strip_suffix('}').unwrap());
    let tws = format!("{TWS}MoveSequence D B' A' B' A'\nMoveSequence C D D B' D' D'");
    assert_eq!(effects(&json), effects(&tws));
}

#[test]
fn a_fault_is_named_at_its_place() {
    for (text, place, cause) in [
        (TWS.replace("2 3 1 4 5", "2 3 3 4 5"), "2 3 3 4 5\n1 2 0 0 0", "not a permutation"),
        (TWS.replace("Move B\nP", "Move B\nQ"), "Q", "no set `Q`"),
        (TWS.replace("0 0\nEnd\nMove B", "0 0\nMove B"), "Move A", "no `End`"),
        (TWS.replace("P 5 3", "P 50000 3"), "Set P 50000 3", "1 to 16384 pieces"),
        (format!("{TWS}Illegal P 9 2"), "Illegal P 9 2", "run from 1 to 5"),
        (KPUZZLE.replace("[0,1,3,4,2]", "[0,1,3,4]"), "\"P\"", "needs 5 pieces"),
    ] {
        let error = Definition::read(&text).unwrap_err();
        assert_eq!(&text[error.span.clone()], place);
        assert!(error.message.contains(cause), "{error}");
    }
}

#[test]
fn the_cube_group_has_its_famous_order() {
    let cube = NCube::new(3).puzzle(&Play::new(Metric::Quarter)).unwrap();
    assert_eq!(cube.size(&Stop::default()), Ok(Size::Exactly(43_252_003_274_489_856_000)));
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(6), cases: 2000, ..ProptestConfig::default() })]

    #[test]
    fn a_damaged_file_never_panics(is_json: bool, at in 0_usize..300, cut in 0_usize..6, patch in "[0-9?AP \n\\[\\]():,'é#\"]{0,4}") {
        let mut text = if is_json { KPUZZLE.to_owned() } else { format!("{TWS}MoveSequence C [A: (B A')2]") };
        let at = at % (text.len() - cut);
        text.replace_range(at..at + cut, &patch);
        match Definition::read(&text) {
            Ok(definition) => prop_assert!(definition.puzzle(&Play::new(Metric::Half)).map_or(true, |puzzle| puzzle.moves() <= 1024)),
            Err(error) => prop_assert!(error.span.end <= text.len()),
        }
    }
}

#[test]
fn twists_are_idle_only_if_the_places_of_the_pieces_decide_them() {
    let ring = |twists: &str| {
        let text = format!("Set R 3 2\nSolved\nR\n1 2 3\nEnd\nMove T\nR\n2 3 1\n{twists}\nEnd\n");
        Definition::read(&text).unwrap().puzzle(&Play::new(Metric::Quarter)).unwrap()
    };
    assert_eq!(ring("1 1 0").without_idle_twists().unwrap().sets[0].orientations, 1);
    assert!(ring("1 0 0").without_idle_twists().is_none());
}
