//! Running times: bounds, formulas, climbs and the ideal player.

use serde_json::json;

use crate::sandbox::{Sandbox, column};

#[test]
fn chibas_formula_is_that_of_the_column_and_its_certificate_verifies() {
    let sandbox = Sandbox::new();
    let timed = sandbox.json("policy time chiba --middle 1 --start reversed --certificate c.json");
    assert_eq!(timed["formula"]["coefficients"], json!([["0", "-7/6", "1/2", "2/3"]]));
    assert_eq!([&timed["formula"]["from_cards"], &timed["upper_degree"]], [1, 3]);
    assert_eq!(sandbox.json("policy verify c.json")["times"]["lower_degree"], 3);
    sandbox.write("forged.json", sandbox.read("c.json").replace("-7/6", "-1/6"));
    sandbox.run("policy verify forged.json").exits(1);
}

#[test]
fn the_exit_code_tells_a_bound_from_a_failure_and_from_neither() {
    let sandbox = Sandbox::new();
    assert_eq!(sandbox.json("policy time register")["upper_degree"], 2);
    let failed = sandbox.run("policy time winkler --sight low --effort 1 --json").exits(1).json();
    assert_eq!(failed["counterexample"]["cards"], 4);
    let open = sandbox.run("policy time infeld --effort 1 --json").exits(3).json();
    assert!(open["upper_degree"].is_null());
}

#[test]
fn a_start_is_read_as_people_type_it_or_refused_with_its_cause() {
    let sandbox = Sandbox::new();
    for start in ["- / n..1 / -", "– | N … 1 | _"] {
        let formula = &sandbox.json(&format!("policy time shuttle --start '{start}'"))["formula"];
        assert_eq!(formula["coefficients"], json!([["-1", "3", "1"]]));
    }
    for (flags, cause) in [
        ("--start '2..n / - / -'", "each card from 1 to n once"),
        ("--start 'n..1 / -'", "three stacks"),
        ("--start '- / n..1 / -' --middle 1", "more cards in the middle"),
    ] {
        assert!(sandbox.refusal(&format!("policy time chiba {flags}")).contains(cause));
    }
}

#[test]
fn a_climb_beats_the_formula_that_small_decks_suggest() {
    let sandbox = Sandbox::new();
    let climbed = sandbox.json("policy check shuttle --cards 6,20 --climb");
    assert_eq!(column(&climbed, "cards"), json!([6, 20]));
    assert!(climbed["by_cards"][1]["worst"].as_u64() >= Some(465));
    let small = sandbox.json("policy check shuttle --cards 1..8");
    assert!(small["growth"]["worst"]["conjecture"].is_null(), "{small}");
}

#[test]
fn the_times_of_a_census_add_up_and_verify() {
    let sandbox = Sandbox::new();
    let census = sandbox
        .json("sorters prove --middle 1 --cards 3..4 --sample 12 --seed 1 --effort 1 --out few");
    let times = sandbox.json("sorters time few --out times");
    assert_eq!(times["policies"], census["proved"]);
    assert_ne!(times["bounded"], "0");
    assert_eq!(sandbox.json("policy verify times")["valid"], true);

    let lines = sandbox.read("few/verdicts.jsonl");
    sandbox.write("few/verdicts.jsonl", lines.lines().next().unwrap());
    assert!(sandbox.refusal("sorters time few").contains("is not whole"));
}

#[test]
fn no_sorter_beats_the_ideal_player() {
    let sandbox = Sandbox::new();
    let ideal = sandbox.json("sorters ideal --cards 3");
    assert_eq!(column(&ideal, "worst"), json!([7]));
    assert_eq!(sandbox.json("sorters best --minimize worst")["value"], 8);
}

#[test]
fn a_move_that_is_said_to_be_linear_is_so_in_a_quadratic_game() {
    const CARDS: usize = 24;
    let sandbox = Sandbox::new();
    let degrees = sandbox.json("policy time shuttle")["degree_by_view"].clone();
    let deck: Vec<String> = (1..=CARDS).rev().map(|card| card.to_string()).collect();
    let game = sandbox.json(&format!("policy trace shuttle --start '- / {} / -'", deck.join(" ")));
    let mut most = [0; 3];
    for (play, degree) in degrees.as_object().unwrap() {
        let view = play.split_once(':').unwrap().0;
        let steps = game["steps"].as_array().unwrap().iter();
        let slot = &mut most[degree.as_u64().unwrap() as usize];
        *slot = steps.filter(|step| step["view"] == view).count().max(*slot);
    }
    assert!(most[0] <= 1 && most[1] <= 2 * CARDS && most[2] > 4 * CARDS, "{most:?}");
}
