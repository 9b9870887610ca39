//! Every release must resume the half-finished runs in `tests/fixtures`. Never change them: add more.

use std::fs;
use std::path::Path;

use serde_json::Value;

use crate::sandbox::{Sandbox, copy_directory};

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
