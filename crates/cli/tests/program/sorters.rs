//! The `sorters` commands.

use serde_json::{Value, json};

use crate::sandbox::{Sandbox, column};

#[test]
fn counts_equal_those_of_other_programs() {
    let sandbox = Sandbox::new();
    for (space, sorters) in [
        ("--cards 1", json!(["3"])),
        ("--cards 2", json!(["2916"])),
        ("--middle 1", json!(["112738958"])),
        ("--cards 3..5 --sight order", json!(["255492", "45012", "40598"])),
    ] {
        assert_eq!(column(&sandbox.json(&format!("sorters count {space}")), "sorters"), sorters);
    }
}

#[test]
fn a_histogram_sums_to_the_count_and_its_slowest_sorter_is_that_slow() {
    let sandbox = Sandbox::new();
    let counted = sandbox.json("sorters count --cards 3..5 --sight order --middle 1 --histogram");
    for key in ["by_worst", "by_total"] {
        let counts = counted[key].as_object().unwrap().values();
        assert_eq!(
            counts.map(|count| count.as_str().unwrap().parse::<u64>().unwrap()).sum::<u64>(),
            735
        );
    }
    sandbox.write("slowest", counted["slowest"]["policy"].as_str().unwrap());
    let worst = sandbox.json("policy check slowest --cards 5")["by_cards"][0]["worst"].to_string();
    assert_eq!(counted["by_worst"].as_object().unwrap().keys().next_back(), Some(&worst));
}

#[test]
fn a_casualty_first_fails_where_the_count_says() {
    let sandbox = Sandbox::new();
    let counted = sandbox.json("sorters count --cards 3..5 --sight order");
    sandbox.write("casualty", counted["by_cards"][2]["casualty"].as_str().unwrap());
    assert_eq!(
        sandbox.run("policy check casualty --cards 3..5 --json").exits(1).json()["counterexample"]
            ["cards"],
        5
    );
}

#[test]
fn the_search_finds_the_built_in_register() {
    let sandbox = Sandbox::new();
    let best = sandbox.json("run configs/best-register.toml");
    assert_eq!(
        [&best["value"], &best["lower_bound"], &best["total"]],
        [&json!(101), &json!(101), &json!("31729534")]
    );
    assert_eq!(best["policy"], sandbox.json("policy show register --cards 3..8")["policy"]);
}

#[test]
fn a_stopped_search_for_the_best_gives_a_true_bound() {
    let stopped = Sandbox::new()
        .run("sorters best --cards 4 --minimize total --time-limit 300ms --json")
        .exits(75)
        .json();
    // Some policy has a total of 3,319, as clingo found.
    assert!(stopped["complete"] == false && stopped["lower_bound"].as_u64().unwrap() <= 3319);
}

#[test]
fn the_answer_is_no_when_no_sorter_is_fast_enough() {
    let none =
        Sandbox::new().run("sorters best --minimize total --max-worst 7 --json").exits(1).json();
    assert!(none["complete"] == true && none["value"].is_null() && none["policy"].is_null());
}

#[test]
fn a_sample_depends_on_its_seed_alone_and_its_policies_check() {
    let sandbox = Sandbox::new();
    let sample = |flags| {
        sandbox
            .run(&format!("sorters list --cards 3..4 --sight order --sample 3 --json {flags}"))
            .exits(0)
            .stdout
    };
    let drawn = sample("--seed 1 --threads 1");
    assert!(drawn == sample("--seed 1 --threads 3") && drawn != sample("--seed 2"));
    assert_eq!(drawn.lines().count(), 3);
    for sorter in drawn.lines().map(|line| serde_json::from_str::<Value>(line).unwrap()) {
        sandbox.write("drawn", sorter["policy"].as_str().unwrap());
        let checked = &sandbox.json("policy check drawn --cards 3..4")["by_cards"][1];
        assert_eq!([&checked["worst"], &checked["total"]], [&sorter["worst"], &sorter["total"]]);
    }
}

#[test]
fn a_hopeless_search_says_so_at_its_start() {
    let sandbox = Sandbox::new();
    for search in
        ["sorters count --cards 4", "cube count 3x3x3 --metric ht --depth 17 --memory 1PiB"]
    {
        let ran = sandbox.run(&format!("{search} --time-limit 1s"));
        assert!(ran.stderr.contains("years"), "{search}: {}", ran.stderr);
    }
}
