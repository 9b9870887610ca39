//! Every release must resume the half-finished runs in `tests/fixtures`, and accept the
//! certificates in `tests/certificates`. Never change them: add more.

use std::fs;
use std::path::Path;

use serde_json::Value;

use crate::sandbox::{Sandbox, copy_directory, repository};

/// The digest of each stored run's list of units. The runs themselves store none, so only this
/// keeps a tuning from adding tallies of another list to theirs.
const UNIT_LISTS: &[(&str, &str)] = &[
    ("census-sample", "37c250f2adb3522b"),
    ("census-whole", "0be59ee2628820ee"),
    ("cube-products", "002f08ce1c707422"),
    ("fine-openings", "c81da0c2b4db3c1f"),
    ("general-products", "c1dacf63d653f1e7"),
    ("general-products-classes", "0cf0e72f60902013"),
    ("general-products-shard", "d20474b992d524da"),
    ("named-cube-products", "307a5bb14673671d"),
    ("named-rungs-by-size", "f138eedbaa2714ce"),
    ("optimal-axes", "bb1059bda47137b7"),
    ("optimal-halves", "0d3291d8f5f42830"),
    ("sorters-best", "e41efb2ba23ba738"),
    ("sorters-count", "9265fad899e6bebf"),
    ("sorters-histogram", "258a12850499fd49"),
    ("sorters-shard", "9a98c49487f08358"),
];

#[test]
fn stored_runs_resume_with_their_work_and_give_the_stored_keys() {
    let fixtures: Vec<_> =
        fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures"))
            .unwrap()
            .map(|entry| entry.unwrap().path())
            .collect();
    assert!(fixtures.len() >= 21);
    for fixture in fixtures {
        let sandbox = Sandbox::new();
        copy_directory(&fixture, &sandbox.path("run"));
        let status = sandbox.json("status run");
        let has_units = status["run"]["units_done"] != 0;
        assert!(
            status["state"] == "stopped" && (has_units || fixture.join("snapshot").exists()),
            "{fixture:?}"
        );

        assert!(!has_units || status["run"]["fraction_done"].as_f64().unwrap() > 0.0);

        let audit = if has_units { "--audit 20" } else { "" };
        let resumed = sandbox.run(&format!("resume run --json --progress off {audit}")).exits(0);
        assert_eq!(resumed.stderr, "", "{fixture:?}");
        let (result, expected): (_, Value) =
            (resumed.json(), serde_json::from_str(&sandbox.read("run/expected.json")).unwrap());
        let pinned = UNIT_LISTS.iter().find(|(name, _)| fixture.ends_with(name));
        assert_eq!(result["run"]["unit_list"].as_str(), pinned.map(|pin| pin.1), "{fixture:?}");
        for (key, value) in expected.as_object().unwrap() {
            assert_eq!(&result[key], value, "{fixture:?} {key}");
        }
    }
}

#[test]
fn stored_certificates_verify_and_have_every_kind_of_step() {
    let sandbox = Sandbox::new();
    copy_directory(&repository().join("crates/cli/tests/certificates"), &sandbox.path("stored"));
    let lines = sandbox.read("stored/3e207ca.jsonl");
    let verified = sandbox.json("policy verify stored/3e207ca.jsonl");
    let decided = lines.lines().filter(|line| !line.contains(r#""verdict":"open""#)).count();
    assert_eq!((&verified["valid"], &verified["checked"]), (&true.into(), &decided.into()));
    assert_eq!(sandbox.json("policy verify stored/3e207ca-infeld.json")["proofs"], 1);
    for step in ["nesting", "weights", "follow", "extreme", "card", "floor", "deepen", "runs"] {
        assert!(lines.contains(&format!(r#"{{"{step}":"#)), "{step}");
    }
}
