//! `cube count` on any puzzle: its methods, its symmetries and its refusals.

use serde_json::{Value, json};

use crate::sandbox::{Sandbox, without_run};

/// Five beads in a ring that turns, of which two can be swapped.
const RING: &str = "Set R 5 1\nSolved\nR\n1 2 3 4 5\nEnd\n\
                    Move T\nR\n2 3 4 5 1\nEnd\nMove S\nR\n2 1 3 4 5\nEnd\n";

fn numbers(list: &Value) -> Vec<u64> {
    list.as_array().unwrap().iter().map(|n| n.as_str().unwrap().parse().unwrap()).collect()
}

#[test]
fn shards_of_the_megaminx_merge_to_the_published_count_and_pass_an_audit() {
    let sandbox = Sandbox::new();
    let job = "cube count megaminx --metric qt --depth 6";
    for shard in 0..2 {
        sandbox.json(&format!("{job} --shard {shard}/2 --out part{shard}"));
    }
    let merged = sandbox.json("merge part0 part1 --out whole");
    assert_eq!(numbers(&merged["at_distance"]), [1, 24, 408, 6208, 90_144, 1_280_160, 17_975_460]);
    assert!(merged["symmetries"] == 120 && merged["method"] == "products");
    let mut in_one_piece = sandbox.json(&format!("{job} --method products"));
    in_one_piece["job"].as_object_mut().unwrap().remove("method");
    assert_eq!(without_run(merged.clone()), without_run(in_one_piece));
    sandbox.json("resume whole --audit 3");

    let unsharded = sandbox.json(&format!("{job} --out brief"));
    assert_eq!(unsharded["method"], "hashed");
    assert_eq!(unsharded["at_distance"], merged["at_distance"]);
    assert_eq!(sandbox.json("resume brief --audit 7")["run"]["audited"], 7);
}

#[test]
fn classes_are_those_of_the_oeis_by_products_and_by_layers() {
    let sandbox = Sandbox::new();
    for method in ["products", "sorted"] {
        let job = format!("cube count 3x3x3 --metric ht --depth 4 --classes --method {method}");
        let counted = sandbox.json(&job);
        assert_eq!(numbers(&counted["classes_at_distance"]), [1, 2, 9, 75, 934]);
        assert_eq!(counted["symmetries"], 48);
    }
    let whole = sandbox.json("cube count 2x2x2 --metric ht --classes");
    assert_eq!(numbers(&whole["classes_at_distance"]).iter().sum::<u64>(), 77_802);
    let terms = sandbox.run("cube count 3x3x3 --metric ht --depth 3 --bfile classes_at_distance");
    assert!(terms.exits(0).stdout.ends_with("2 9\n3 75\n"));
}

#[test]
fn symmetry_changes_no_count() {
    let sandbox = Sandbox::new();
    let job = "cube count 4x4x4 --metric ht --depth 4";
    for (symmetry, order) in [("auto", 96), ("off", 1)] {
        let counted = sandbox.json(&format!("{job} --symmetry {symmetry}"));
        assert_eq!(numbers(&counted["at_distance"]), [1, 36, 999, 27_186, 738_096]);
        assert_eq!(counted["symmetries"], order);
    }
}

#[test]
fn moves_without_inverses_have_one_table_by_both_methods_and_scrambles_that_use_none() {
    let sandbox = Sandbox::new();
    sandbox.write("ring.tws", RING);
    let job = "cube count ring.tws --metric qt --one-way";
    let whole = sandbox.json(&format!("{job} --antipodes all"));
    assert_eq!(whole["within"], "120");
    let scramble = whole["antipodes"][0].as_str().unwrap();
    assert!(scramble.split(' ').all(|word| word == "T" || word == "S"), "{scramble}");
    let by_products = sandbox.json(&format!("{job} --method products --depth 16"));
    assert_eq!(by_products["at_distance"], whole["at_distance"]);
    assert_eq!(by_products["whole"], true);
}

#[test]
fn a_method_that_cannot_do_the_job_is_refused() {
    let sandbox = Sandbox::new();
    sandbox.write("ring.tws", RING);
    sandbox.write("blocked.tws", format!("{RING}Illegal R 3 1\n"));
    for (job, cause) in [
        ("3x3x3 --depth 3 --method grid", "so many positions"),
        ("ring.tws --one-way --antipodes 1 --method grid", "without their inverses"),
        ("ring.tws --method products", "need a depth"),
        ("ring.tws --depth 3 --method products --antipodes 1", "no antipodes"),
        ("ring.tws --classes --symmetry off", "--symmetry off"),
        ("blocked.tws --method grid", "Illegal"),
        ("blocked.tws --depth 3 --shard 0/2", "Illegal"),
    ] {
        let refusal = sandbox.refusal(&format!("cube count {job} --metric qt"));
        assert!(refusal.contains(cause), "{job}: {refusal}");
    }
    assert_eq!(sandbox.json("cube count blocked.tws --metric qt")["method"], "sorted");
}

#[test]
fn a_depth_beyond_the_budget_is_refused_with_one_that_fits() {
    let sandbox = Sandbox::new();
    let refusal = sandbox.refusal("cube count megaminx --metric ht --depth 10 --memory 100MiB");
    assert!(refusal.contains("--depth 6 fits"), "{refusal}");

    let whole = "cube count pancake:12 --metric ht --memory 100MiB";
    let refusal = sandbox.refusal(whole);
    let depth = refusal.split("; ").last().and_then(|hint| hint.split_once(" fits")).unwrap().0;
    assert_eq!(sandbox.json(&format!("{whole} {depth}"))["at_distance"][5], "77937");
}

#[test]
fn antipodes_keep_to_the_budget_and_to_a_small_page() {
    let sandbox = Sandbox::new();
    let job = "cube count 2x2x2 --metric ht --antipodes all";
    assert!(sandbox.refusal(&format!("{job} --depth 9 --memory 64MiB")).contains("--memory"));
    let counted = sandbox.json(&format!("{job} --depth 6 --out run"));
    assert_eq!(counted["antipodes"].as_array().unwrap().len(), 50_136);
    assert!(sandbox.read("run/report.html").len() < 500_000);
}

#[test]
fn the_whole_cube_is_held_to_its_residues() {
    let counted = Sandbox::new().json("cube count 3x3x3 --metric ht --depth 4");
    let residues = &counted["published"][1];
    assert!(residues["source"].as_str().unwrap().contains("modulo 48"));
    assert_eq!([&residues["figures"], &residues["agrees"]], [&json!(5), &json!(true)]);
}

#[test]
fn the_centres_alone_are_sharded_and_audited() {
    let sandbox = Sandbox::new();
    let job = "cube count 4x4x4 --pieces centres --metric qt --depth 5";
    for shard in 0..2 {
        sandbox.json(&format!("{job} --shard {shard}/2 --out part{shard}"));
    }
    let merged = sandbox.json("merge part0 part1 --out whole");
    assert_eq!(
        merged["at_distance"],
        sandbox.json(&format!("{job} --method sorted"))["at_distance"]
    );
    let audited = sandbox.run("resume whole --audit 2").exits(0).stdout;
    assert!(audited.contains("An audit did 2 of the 17 units (11.8%) again"), "{audited}");
}

#[test]
fn sorted_layers_far_beyond_the_budget_are_refused_before_the_first() {
    let line = "cube count pancake:20 --metric ht --depth 16 --memory 1GiB";
    let ran = Sandbox::new().run(line).exits(2);
    assert!(
        ran.stderr.contains("should fit") && !ran.stderr.contains("distance"),
        "{}",
        ran.stderr
    );
}
