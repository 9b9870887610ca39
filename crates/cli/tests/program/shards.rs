//! Splitting a search, and joining it again.

use std::fs;

use crate::sandbox::{Sandbox, without_run};

#[test]
fn merged_shards_equal_one_run() {
    for job in [
        "sorters count --cards 2..5 --sight order --middle 1 --histogram",
        "sorters best --minimize worst",
        "sorters best --minimize total --cards 3..5 --sight order --middle 1",
        "cube count 3x3x3 --metric ht --depth 7",
    ] {
        let sandbox = Sandbox::new();
        for shard in 0..3 {
            let part = sandbox.json(&format!("{job} --shard {shard}/3 --out part{shard}"));
            assert!(part["state"] == "shard_done" && part["complete"] == false, "{job}");
        }
        let before = fs::read(sandbox.path("part1/ledger")).unwrap();
        assert_eq!(
            without_run(sandbox.json("merge part2 part0 part1 --out whole")),
            without_run(sandbox.json(job)),
            "{job}"
        );
        assert_eq!(fs::read(sandbox.path("part1/ledger")).unwrap(), before);
        sandbox.json("resume whole --audit 10");
    }
}

#[test]
fn a_merge_names_every_shard_that_is_wrong() {
    let (sandbox, job) = (Sandbox::new(), "sorters count --cards 3..4 --sight order");
    sandbox.json(&format!("{job} --shard 0/4 --out first"));
    sandbox.json(&format!("{job} --shard 0/4 --out again"));
    sandbox.run(&format!("{job} --shard 1/4 --out unfinished --time-limit 0s")).exits(75);
    sandbox.json(&format!("{job} --middle 1 --shard 2/4 --out foreign"));
    let message = sandbox.refusal("merge first again unfinished foreign --out whole");
    for name in ["again", "unfinished", "foreign", "3/4"] {
        assert!(message.contains(name), "{message}");
    }
    assert!(!sandbox.path("whole").exists());
}
