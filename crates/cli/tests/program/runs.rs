//! Stopping, resuming, inspecting and damaging a run directory.

use std::fs;

use crate::sandbox::{Sandbox, without_run};

const QUICK: &str = "sorters count --cards 3..5 --sight order";
/// It takes minutes, so a test can count on finding it unfinished.
pub const LONG: &str = "sorters count --cards 3..6";

#[test]
fn a_stopped_run_saves_itself_and_says_how_to_go_on() {
    let sandbox = Sandbox::new();
    let stopped = sandbox.run(&format!("{QUICK} --time-limit 0s --json")).exits(75);
    assert!(stopped.json()["state"] == "stopped" && stopped.json()["complete"] == false);
    let resume = stopped.stderr.split("cardinal ").last().unwrap().trim();
    assert!(resume.starts_with("resume runs/"), "{resume}");
    assert_eq!(without_run(sandbox.json(resume)), without_run(sandbox.json(QUICK)));
}

#[test]
fn a_finished_directory_holds_the_job_the_result_and_the_report() {
    let sandbox = Sandbox::new();
    let result = sandbox.json(&format!("{QUICK} --out run"));
    assert_eq!(
        serde_json::from_str::<serde_json::Value>(&sandbox.read("run/result.json")).unwrap(),
        result
    );
    assert_eq!(without_run(sandbox.json("run run/job.toml")), without_run(result));
    assert!(sandbox.read("run/report.html").contains("40,598"));
    assert!(sandbox.run("report run --format csv").exits(0).stdout.contains("5,40598"));
    assert!(sandbox.run("report run --format md").exits(0).stdout.contains("| 40,598 |"));
    assert_eq!(sandbox.json("resume run --audit 30")["run"]["audited"], 30);
    assert!(
        sandbox
            .refusal("sorters count --cards 3..4 --sight order --out run")
            .contains("cards is 3..5 there and 3..4 here")
    );
}

#[test]
fn a_live_run_shows_its_status_and_keeps_a_second_process_out() {
    let sandbox = Sandbox::new();
    let mut live = sandbox.start_working(LONG, "run");
    let status = sandbox.json("status run");
    let second = sandbox.run("resume run");
    sandbox.run("report run").exits(0);
    live.kill().and_then(|()| live.wait()).unwrap();
    assert!(
        status["state"] == "running"
            && status["complete"] == false
            && status["run"]["units_per_second"].is_number()
    );
    assert!(second.exits(2).stderr.contains("in use"));
    assert!(sandbox.read("run/report.html").contains("partial"));
    assert_eq!(sandbox.json("status run")["state"], "stopped");
}

#[test]
fn damage_is_reported_and_recomputed() {
    let sandbox = Sandbox::new();
    let whole = without_run(sandbox.json(&format!("{QUICK} --out run --checkpoint-every 1ms")));
    let sound = fs::read(sandbox.path("run/ledger")).unwrap();
    let mut altered = sound.clone();
    altered[sound.len() / 2] ^= 1;
    for damaged in [&sound[..sound.len() - 7], &altered] {
        sandbox.write("run/ledger", damaged);
        let resumed = sandbox.run("resume run --json").exits(0);
        assert!(resumed.stderr.contains("damaged"), "{}", resumed.stderr);
        assert_eq!(without_run(resumed.json()), whole);
    }
    sandbox.write("run/ledger", "something else");
    assert!(sandbox.refusal("resume run").contains("Nothing in it was changed"));
    assert_eq!(sandbox.read("run/ledger"), "something else");
}

#[test]
fn a_directory_that_cannot_be_made_is_an_io_failure() {
    let sandbox = Sandbox::new();
    sandbox.write("file", "");
    sandbox.run(&format!("{QUICK} --out file/run")).exits(74);
}
