//! Files as twsearch and cubing.js write them. The counts of the `.tws` files are twsearch's.

use cardinal_core::{Runner, Settings};

use crate::{Count, Definition, Metric, Play, Puzzle};

const FIVE: &str = "Set P 5 1\nSolved\nP\n1 2 3 4 5\nEnd\nMove A\nP\n2 3 1 4 5\nEnd\n";
const SECOND_RING: &str = "Move B\nP\n1 2 4 5 3\nEnd\n";
const THREE: &str = r#"{"orbits": [{"orbitName": "P", "numPieces": 3, "numOrientations": 3}],
    "defaultPattern": {"P": {"pieces": [0, 1, 2], "orientation": [0, 0, 0]}},
    "moves": {"A": {"P": {"permutation": [1, 0, 2], "orientationDelta": [0, 0, 0]}},
              "B": {"P": {"permutation": [0, 2, 1], "orientationDelta": [2, 0, 0]}}}}"#;

fn puzzle(text: &str) -> Puzzle {
    Definition::read(text).unwrap().puzzle(&Play::new(Metric::Half)).unwrap()
}

fn counts(text: &str) -> Vec<u128> {
    Count::new(puzzle(text), None).run(&mut Runner::new(Settings::default())).unwrap().at_distance
}

fn fault(text: &str) -> String {
    Definition::read(text).unwrap_err().message
}

fn with_key(json: &str, key: &str) -> String {
    json.replacen('{', &format!("{{{key}, "), 1)
}

/// Whether two sequences of a file's moves do the same.
fn same(text: &str, first: &str, second: &str) -> bool {
    let definition = Definition::read(text).unwrap();
    definition.motion(first).unwrap().total == definition.motion(second).unwrap().total
}

#[test]
fn a_name_may_hold_a_hash_and_a_line_may_end_in_a_comment() {
    let text = "Set A 3 1 # three\nMove F#\nA #1\n2 3 1#turn\nEnd# F#\nMove S # swap\nA\n2 1 3\nEnd\n\
                MoveSequence R F# S # both";
    assert_eq!(counts(text), [1, 4, 1]);
}

#[test]
fn a_sequence_may_name_a_later_move_and_rotations_are_named_when_left_out() {
    let text = format!("{FIVE}MoveSequence B Fv,A,Fv\nMove Fv\nP\n5 4 3 2 1\nEnd\n");
    assert_eq!(counts(&text), [1, 4, 8, 16, 24, 6, 1]);
    assert_eq!(puzzle(&text).left_out_moves(), ["Fv"]);
    assert!(fault(&format!("{FIVE}MoveSequence B C\nMoveSequence C B")).contains("one another"));
}

#[test]
fn labels_only_say_which_pieces_are_alike() {
    for labels in ["1 9 9 4 9", "1 ? ? 200 255"] {
        let text = format!("{FIVE}{SECOND_RING}").replace("1 2 3 4 5", labels);
        assert_eq!(counts(&text), [1, 4, 7, 7, 1]);
    }
}

#[test]
fn no_move_ends_in_an_illegal_position() {
    assert_eq!(counts(&format!("{FIVE}Illegal P 1 5\n{SECOND_RING}")), [1, 4, 7, 12, 16, 7, 1]);
}

#[test]
fn thousands_of_pieces_are_read() {
    let sets: String = (0..100).map(|number| format!("Set S{number} 24 1\n")).collect();
    assert_eq!(counts(&format!("{sets}{FIVE}{SECOND_RING}")), [1, 4, 8, 16, 24, 6, 1]);
}

#[test]
fn in_a_file_a_power_of_an_earlier_move_hides_a_name() {
    let five = |cycle| {
        format!("{FIVE}Move C\nP\n{cycle}\nEnd\nMove C2\nP\n2 1 3 4 5\nEnd\nMoveAlias D C2")
    };
    assert!(same(&five("2 3 4 5 1"), "D", "C C"));
    // A move of order three has no power that twsearch spells with a 2.
    assert!(same(&five("1 3 4 2 5"), "D", "C2") && !same(&five("1 3 4 2 5"), "D", "C C"));
    assert!(puzzle(&five("2 3 4 5 1")).steps.iter().any(|step| step.name == "(C)2"));
}

#[test]
fn what_cubing_js_writes_beside_a_puzzle_changes_nothing() {
    for text in [
        THREE.to_owned(),
        with_key(THREE, r#""experimentalPuzzleDescription": "c f 0""#),
        with_key(THREE, r#""derivedMoves": {"W": ". // nothing"}"#),
        THREE.replace("[2, 0, 0]", "[-1, 3.0, 0]"),
        THREE.replace(r#""A": {"#, r#""A": {"Q": {"permutation": [1, 0]}, "#),
    ] {
        assert_eq!(counts(&text), [1, 6, 10, 29, 36, 60, 20]);
    }
}

#[test]
fn a_slip_that_would_change_the_count_is_refused() {
    assert!(
        fault(&THREE.replace("orientationDelta", "orientation"))
            .contains("`orientation` is no key")
    );
    assert!(fault(&with_key(THREE, r#""derived_moves": {}"#)).contains("`derivedMoves`"));
    assert!(fault(&THREE.replace(r#""A": {"P""#, r#""A": {"p""#)).contains("no set `p`"));
}

#[test]
fn a_lower_case_rotation_follows_the_move_of_its_name() {
    assert_eq!(
        puzzle(&THREE.replace("\"A\"", "\"r\"").replace("\"B\"", "\"rv\"")).left_out_moves(),
        ["rv"]
    );
    assert!(puzzle(&THREE.replace("\"B\"", "\"rev\"")).left_out_moves().is_empty());
}

#[test]
fn the_clock_and_the_square_one_keep_their_notations() {
    let aliases =
        "MoveAlias U_SQ_ A\nMoveAlias D_SQ_ B\nMoveAlias _SLASH_ A B\nMoveAlias UR_PLUS_ B A";
    let text = format!("{FIVE}{SECOND_RING}{aliases}");
    assert!(same(&text, "(1,-1)/ UR2-", "A B' A B (B A)2'"));
}

#[test]
fn a_file_beyond_a_limit_is_refused_with_that_limit() {
    let half = "A ".repeat(60_000);
    for (text, limit) in [
        (format!("{FIVE}MoveSequence B {}", "A ".repeat(2_000_000)), "at most 100000 moves"),
        (format!("{FIVE}MoveSequence B {half}\nMoveSequence C {half}"), "100000 moves in all"),
        (format!("{FIVE}MoveSequence B {}", "(".repeat(40)), "32 deep"),
        (format!("{FIVE}MoveAlias {} A", "B".repeat(300)), "200 bytes"),
        (format!("{FIVE}{}", "MoveAlias B A\n".repeat(20_000)), "10000 moves"),
        ((0..65).map(|number| format!("Set S{number} 256 1\n")).collect(), "16384 pieces"),
    ] {
        assert!(fault(&text).contains(limit), "{limit}");
    }
}
