//! The `cube` commands. The cube crate's own tests hold its methods to one another.

use serde_json::json;

use crate::sandbox::Sandbox;

#[test]
fn a_count_is_compared_with_the_published_table() {
    let counted = Sandbox::new().json("cube count 3x3x3 --metric qt --depth 5");
    assert_eq!(counted["at_distance"], json!(["1", "12", "114", "1068", "10011", "93840"]));
    assert!(counted["within"] == "105046" && counted["published"][0]["agrees"] == true);
}

#[test]
fn moves_are_read_as_cubers_type_them() {
    let sandbox = Sandbox::new();
    for moves in ["U,R", "<U,R>", "U R", "R’, U"] {
        let counted =
            sandbox.json(&format!("cube count 3x3x3 --metric ht --depth 3 --moves '{moves}'"));
        assert_eq!(counted["at_distance"], json!(["1", "6", "18", "54"]));
    }
}

#[test]
fn an_antipode_needs_as_many_moves_as_the_diameter() {
    let sandbox = Sandbox::new();
    let counted = sandbox.json("cube count 2x2x2 --metric qt --antipodes all");
    let antipodes = counted["antipodes"].as_array().unwrap();
    assert_eq!(antipodes.len(), 276);
    assert_eq!(
        sandbox.json(&format!("cube solve 2x2x2 --metric qt --scramble {}", antipodes[100]))["length"],
        14
    );
}

#[test]
fn the_bounds_are_hoeys_and_thistlethwaites() {
    let bounds = Sandbox::new().json("cube bounds 3x3x3 --metric ht");
    assert_eq!(
        [&bounds["positions"], &bounds["lower_bound"], &bounds["upper_bound"]],
        [&json!("43252003274489856000"), &json!(18), &json!(45)]
    );
}

#[test]
fn kociembas_phases_give_30_however_often_they_are_stopped() {
    let sandbox = Sandbox::new();
    let job = "cube bounds 3x3x3 --metric ht --stages kociemba --out run --json";
    for seconds in [0.01, 1.0, 4.0] {
        let stopped = sandbox.run(&format!("{job} --time-limit {}ms", seconds * 1000.0)).json();
        assert_eq!(stopped["upper_bound"].is_null(), stopped["complete"] == false);
    }
    let resumed = sandbox.run("resume run --json --progress off").exits(0);
    assert!(!resumed.stderr.contains("damaged"), "{}", resumed.stderr);
    let bounds = resumed.json();
    assert_eq!(bounds["upper_bound"], 30);
    assert_eq!(bounds["stages"][0]["at_distance"][12], "476");
    assert_eq!(bounds["stages"][1]["at_distance"][18], "1352");
    let cramped =
        sandbox.refusal("cube bounds 3x3x3 --metric ht --stages kociemba --memory 200MiB");
    assert!(!cramped.contains("distance") && cramped.contains("at least 3"), "{cramped}");
    assert!(sandbox.refusal("cube bounds 4x4x4 --metric ht --stages kociemba").contains("3x3x3"));
}

#[test]
fn a_whole_group_has_one_table_with_and_without_symmetry() {
    let sandbox = Sandbox::new();
    let job = "cube count 3x3x3 --metric qt --pieces edges --moves U,D,R2,L2,F2,B2 --antipodes 20";
    let [with, without] =
        ["auto", "off"].map(|way| sandbox.json(&format!("{job} --symmetry {way}")));
    assert_eq!([&with["symmetries"], &without["symmetries"]], [16, 1]);
    assert_eq!(with["at_distance"], without["at_distance"]);
    assert_eq!(with["within"], (40_320 * 24).to_string());
}

#[test]
fn a_run_holds_its_input_and_refuses_a_changed_one() {
    let sandbox = Sandbox::new();
    let wheel = |turn| format!("Set W 4 1\nSolved\nW\n1 2 3 4\nEnd\nMove A\nW\n{turn}\nEnd\n");
    sandbox.write("wheel.tws", wheel("2 3 4 1"));
    sandbox.json("cube count wheel.tws --metric qt --out run");
    sandbox.write("wheel.tws", wheel("2 1 3 4"));
    assert!(
        sandbox
            .refusal("cube count wheel.tws --metric qt --out run")
            .contains("puzzle is the file with hash")
    );
    std::fs::rename(sandbox.path("run"), sandbox.path("moved")).unwrap();
    assert_eq!(sandbox.json("resume moved")["at_distance"], json!(["1", "2", "1"]));
}
