//! The flags that choose a puzzle, and what the output says of the choice.

use serde_json::json;

use crate::sandbox::{Sandbox, repository};

fn with_rings() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("rings.tws", std::fs::read(repository().join("examples/rings.tws")).unwrap());
    sandbox
}

#[test]
fn the_example_file_is_counted_and_its_rotation_is_named() {
    let sandbox = with_rings();
    let counted = sandbox.json("cube count rings.tws --metric qt");
    // 8! / (3! 3!)
    assert_eq!([&counted["within"], &counted["left_out_moves"]], [&json!("1120"), &json!(["y"])]);
    let said = sandbox.run("cube count rings.tws --metric qt").exits(0).stdout;
    assert!(said.contains("Left out as rotations of the whole puzzle: y."), "{said}");
}

#[test]
fn the_output_says_what_a_listed_half_turn_costs() {
    let sandbox = with_rings();
    let said = |line: &str| {
        let stdout =
            sandbox.run(&format!("cube count {line} --metric qt --depth 2")).exits(0).stdout;
        stdout.split_whitespace().collect::<Vec<_>>().join(" ")
    };
    assert!(said("3x3x3 --moves U,F2").contains("such as F2, costs two"));
    assert!(said("rings.tws --moves L,R2").contains("cost one, even a power such as F2"));
}

#[test]
fn other_ways_to_play_a_cube_are_not_compared_with_the_usual_table() {
    let sandbox = Sandbox::new();
    for (flags, at_distance) in [
        ("3x3x3 --metric stm", ["1", "27", "501"]),
        ("3x3x3 --metric qt --one-way", ["1", "6", "33"]),
        ("3x3x3 --metric qt --moves '<U L, F R B>'", ["1", "4", "12"]),
        ("4x4x4 --metric ht --pieces centers", ["1", "9", "216"]),
    ] {
        let counted = sandbox.json(&format!("cube count {flags} --depth 2"));
        assert_eq!(counted["at_distance"], json!(at_distance), "{flags}");
    }
}

#[test]
fn a_choice_that_does_not_fit_is_refused_with_the_reason() {
    let sandbox = with_rings();
    for (flags, reason) in [
        ("megaminx --metric stm", "for NxNxN cubes"),
        ("4x4x4 --metric stm --turn slice", "choose one"),
        ("pancake:many --metric ht", "2 to 4096"),
        ("3x3x3 --metric ht --moves RU", "(R U) for one"),
        ("rings.tws --metric ht --omit-orientations BEAD", "choose from BEADS"),
    ] {
        let refusal = sandbox.refusal(&format!("cube count {flags} --depth 2"));
        assert!(refusal.contains(reason), "{refusal}");
    }
}

#[test]
fn a_large_file_counts_against_the_budget() {
    let sandbox = with_rings();
    sandbox.write("padded.tws", sandbox.read("rings.tws") + &"# padding\n".repeat(800_000));
    assert!(
        sandbox
            .refusal("cube count padded.tws --metric ht --memory 32MiB")
            .contains("needs at least")
    );
}
