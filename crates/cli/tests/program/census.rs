//! `sorters prove`.

use std::collections::BTreeSet;

use serde_json::Value;

use crate::sandbox::{Sandbox, repository, without_run};

/// Some of the sorters under `order`, with their mirror images.
const SOME: &str = "sight: order
1 2 3 : middle to left\n1 3 2 : right to left\n2 1 3 : left to right\n2 3 1 : left to middle";

fn count(result: &Value, key: &str) -> usize {
    result[key].as_str().unwrap().parse().unwrap()
}

fn policies(lines: &str, verdict: Option<&str>) -> Vec<String> {
    let lines = lines.lines().map(|line| serde_json::from_str::<Value>(line).unwrap());
    let wanted = lines.filter(|line| verdict.is_none_or(|verdict| line["verdict"] == verdict));
    let mut policies: Vec<_> = wanted.map(|line| line["policy"].to_string()).collect();
    policies.sort();
    policies
}

#[test]
fn every_sorter_gets_one_line_that_the_checker_confirms() {
    let sandbox = Sandbox::new();
    sandbox.write("some.rules", SOME);
    let space = "--rules some.rules --cards 3..4";
    let census = sandbox.json(&format!("sorters prove {space} --effort 1 --out run"));
    let verdicts = sandbox.read("run/verdicts.jsonl");
    let listed = sandbox.run(&format!("sorters list {space} --json")).exits(0).stdout;
    assert_eq!(policies(&verdicts, None), policies(&listed, None));
    assert!(verdicts.contains("mirrored"));
    for verdict in ["proved", "refuted", "open"] {
        assert_eq!(policies(&verdicts, Some(verdict)).len(), count(&census, verdict));
    }

    // The count finds the first failures by another method.
    let counted = sandbox.json("sorters count --rules some.rules --cards 3..6");
    let left = |cards: usize| count(&counted["by_cards"][cards - 3], "sorters");
    assert_eq!(count(&census["by_failing_cards"], "5"), left(4) - left(5));
    assert!(count(&census, "proved") + count(&census, "open") <= left(6));

    let verified = sandbox.json("policy verify run/verdicts.jsonl");
    assert_eq!(verified["checked"], count(&census, "proved") + count(&census, "refuted"));
    assert_eq!(verified["open"], count(&census, "open"));
}

#[test]
fn shards_audits_and_a_second_run_agree_with_one_run() {
    let sandbox = Sandbox::new();
    let job = "sorters prove --middle 1 --cards 3..4 --sample 24 --seed 5 --effort 1";
    let whole = sandbox.json(&format!("{job} --out whole"));
    assert_eq!(whole["sample"]["population"], "735");
    for shard in 0..2 {
        sandbox.run(&format!("{job} --shard {shard}/2 --threads 1 --out part{shard}")).exits(0);
    }
    assert_eq!(
        without_run(sandbox.json("merge part0 part1 --out merged")),
        without_run(whole.clone())
    );
    assert_eq!(sandbox.read("merged/verdicts.jsonl"), sandbox.read("whole/verdicts.jsonl"));
    assert_eq!(sandbox.json("resume whole --audit 2")["run"]["audited"], 2);

    let harder = sandbox.json("sorters prove --open-from whole --effort 2 --out harder");
    assert_eq!(harder["candidates"], whole["open"]);
    assert!(count(&harder, "open") < count(&whole, "open"));
    let tried: BTreeSet<_> =
        policies(&sandbox.read("harder/verdicts.jsonl"), None).into_iter().collect();
    assert_eq!(tried, policies(&sandbox.read("whole/open.jsonl"), None).into_iter().collect());
}

#[test]
fn the_last_resort_proves_every_policy_of_a_dynamics() {
    // No loop of these policies empties the left stack, so their other rules do not matter.
    const ALIKE: &str = "1 - - : left to middle\n1 - 2 : right to left\n1 2 - : left to right
1 2 3 : left to right\n1 3 2 : left to right\n2 - 1 : right to left\n2 1 - : left to middle
2 1 3 : right to left\n2 3 1 : middle to right\n3 1 2 : middle to right\n3 2 1 : middle to left";
    let sandbox = Sandbox::new();
    let open =
        std::fs::read_to_string(repository().join("results/census-order/open.jsonl")).unwrap();
    let alike: Vec<_> =
        open.lines().filter(|line| ALIKE.lines().all(|rule| line.contains(rule))).collect();
    sandbox.write("open.jsonl", alike.join("\n"));
    let result = sandbox.json("sorters prove --open-from open.jsonl --effort 1 --out run");
    assert!(alike.len() > 1);
    assert_eq!(count(&result, "proved"), alike.len());
    assert_eq!(sandbox.json("policy verify run")["proofs"], alike.len());
}

#[test]
fn exact_sight_is_refused() {
    assert!(Sandbox::new().refusal("sorters prove --sight exact").contains("--sight order"));
}
