//! Every release must resume the half-finished runs in `tests/fixtures`, and accept the
//! certificates in `tests/certificates`. Never change them: add more.

use std::fs;
use std::path::Path;

use serde_json::Value;

use crate::sandbox::{Sandbox, copy_directory, repository};

#[test]
fn stored_runs_resume_with_their_work_and_give_the_stored_keys() {
    let fixtures: Vec<_> =
        fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures"))
            .unwrap()
            .map(|entry| entry.unwrap().path())
            .collect();
    assert!(fixtures.len() >= 7);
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
