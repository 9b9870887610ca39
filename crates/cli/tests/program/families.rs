//! `sorters prove --families`, `sorters find`, ids, and proofs of families.

use std::process::Stdio;
use std::thread;
use std::time::Duration;

use serde_json::{Value, json};

use crate::sandbox::{Sandbox, copy_directory, repository};

const SPACE: &str = "--cards 3..5 --rules narrow.txt";
/// They are their own mirror image, so that only half of the candidates are listed.
const RULES: &str = "1 2 3 : middle to left or middle to right
1 3 2 : right to left or right to middle
2 1 3 : left to right or middle to left
2 3 1 : left to middle or right to left
- - 1 : right to left
- 1 - : middle to left";

fn lines(sandbox: &Sandbox, command: &str) -> Vec<Value> {
    let printed = sandbox.run(&format!("{command} --json")).exits(0).stdout;
    printed.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

fn count(result: &Value, key: &str) -> usize {
    result[key].as_str().unwrap().parse().unwrap()
}

fn census() -> (Sandbox, Value) {
    let sandbox = Sandbox::new();
    sandbox.write("narrow.txt", RULES);
    let result = sandbox.json(&format!("sorters prove --families {SPACE} --out run"));
    (sandbox, result)
}

#[test]
fn families_agree_with_counting_and_with_real_games() {
    let (sandbox, result) = census();
    let sorters = |cards: &str| {
        let job = format!("sorters count --sight order --cards {cards} --rules narrow.txt");
        count(&sandbox.json(&job), "sorters")
    };
    let candidates = count(&result, "candidates");
    assert_eq!(candidates, sorters("3..5"));
    let failing = |cards: &str| {
        result["by_failing_cards"]
            .get(cards)
            .map_or(0, |_| count(&result["by_failing_cards"], cards))
    };
    assert_eq!(candidates - failing("6") - failing("7"), sorters("3..7"));
    assert!(count(&result, "families") < count(&result, "proved") / 2, "{result}");

    let proved = sandbox.run("sorters find run --verdict proved --json").exits(0).stdout;
    sandbox.write("proved.jsonl", proved.lines().step_by(5).collect::<Vec<_>>().join("\n"));
    sandbox.run("policy check proved.jsonl --each --cards 3..7").exits(0);
    for verdict in ["proved", "refuted"] {
        let found = lines(&sandbox, &format!("sorters find run --verdict {verdict}"));
        assert_eq!(found.len(), count(&result, verdict));
        // The last is a mirror image.
        let last = found.last().unwrap();
        let id = last["id"].as_str().unwrap();
        assert_eq!(lines(&sandbox, &format!("sorters find run {id}")), std::slice::from_ref(last));
        assert_eq!(
            sandbox
                .run(&format!("policy prove {id} --json"))
                .stdout
                .contains(r#""verdict":"refuted""#),
            verdict == "refuted"
        );
    }
    let from_one = sandbox.run("sorters find run --verdict proved --from-cards 1").stdout;
    assert_eq!(from_one.lines().count(), count(&result, "proved_from_one"));
}

#[test]
fn shards_give_the_same_census_and_each_can_be_verified() {
    let (sandbox, whole) = census();
    for shard in [0, 1] {
        let job = format!("sorters prove --families {SPACE} --shard {shard}/2");
        sandbox.run(&format!("{job} --threads 1 --out part{shard}")).exits(0);
    }
    assert!(sandbox.refusal("sorters find part1").contains("merge"));
    let merged = sandbox.json("merge part0 part1 --out both");
    for key in ["proved", "refuted", "open", "families", "fastest"] {
        assert_eq!(merged[key], whole[key]);
    }
    assert_eq!(sandbox.read("both/verdicts.jsonl"), sandbox.read("run/verdicts.jsonl"));
    assert_eq!(sandbox.json("policy verify part0")["held_to_result"], true);
}

#[test]
fn kills_change_neither_counts_nor_lines() {
    let (sandbox, whole) = census();
    let job = format!("sorters prove --families {SPACE} --out killed");
    for milliseconds in [50, 100, 150, 200, 300] {
        let mut command = sandbox.command(&format!("{job} --checkpoint-every 5ms"));
        let mut search = command.stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap();
        thread::sleep(Duration::from_millis(milliseconds));
        search.kill().and_then(|()| search.wait()).unwrap();
    }
    assert_eq!(sandbox.json(&job)["proved"], whole["proved"]);
    assert_eq!(sandbox.read("killed/verdicts.jsonl"), sandbox.read("run/verdicts.jsonl"));
}

#[test]
fn a_census_by_families_is_held_to_its_counts() {
    let (sandbox, result) = census();
    assert_eq!(sandbox.json("policy verify run")["held_to_result"], true);
    assert!(sandbox.refusal("sorters prove --open-from run").contains("sorters find"));

    let whole = sandbox.read("run/verdicts.jsonl");
    for verdict in ["refuted", "proved"] {
        let last = whole.lines().rfind(|line| line.contains(verdict)).unwrap();
        sandbox.write("run/verdicts.jsonl", whole.replace(&format!("{last}\n"), ""));
        assert!(sandbox.run("policy verify run").exits(1).stdout.contains("missing"));
    }
    assert!(sandbox.refusal("sorters find run").contains("not whole"));

    // A true proof, of a weaker claim.
    sandbox.write(
        "run/verdicts.jsonl",
        whole.replace(r#""from_cards":3,"large"#, r#""from_cards":4,"large"#),
    );
    assert!(sandbox.refusal("policy verify run").contains("not about the policies of this census"));

    sandbox.write("run/verdicts.jsonl", whole);
    let mut boast = result.clone();
    boast["proved"] = json!((count(&result, "proved") + 2).to_string());
    sandbox.write("run/result.json", boast.to_string());
    sandbox.run("policy verify run").exits(1);
}

#[test]
fn a_stored_census_can_be_asked() {
    let sandbox = Sandbox::new();
    let census = repository().join("results/census-order-middle-1");
    copy_directory(&census, &sandbox.path("run"));
    let result: Value = serde_json::from_str(&sandbox.read("run/result.json")).unwrap();
    let found = |flags: &str| lines(&sandbox, &format!("sorters find run {flags}"));
    assert_eq!(found("--verdict open").len(), count(&result, "open"));
    assert_eq!(found("--growth cubic").len(), result["by_growth"]["cubic"]["policies"]);
    assert_eq!(found("--limit 3").len(), 3);

    let id = sandbox.json("policy show register --cards 3..6 --middle 1")["id"].take();
    assert_eq!(
        (&found("register")[0]["id"], &found("register")[0]["verdict"]),
        (&id, &json!("proved"))
    );
    sandbox.run(&format!("policy show {} --format table", id.as_str().unwrap())).exits(0);
    sandbox.write("rules.txt", found("register")[0]["policy"].as_str().unwrap());
    assert_eq!(found("--rules rules.txt"), found("register"));
    assert!(sandbox.run("sorters find run shuttle").exits(1).stderr.contains("no candidate"));
}

#[test]
fn a_family_is_proved_or_a_member_refuted() {
    let (sandbox, _) = census();
    let verdicts = sandbox.read("run/verdicts.jsonl");
    let line: Value =
        serde_json::from_str(verdicts.lines().find(|line| line.contains(" or ")).unwrap()).unwrap();
    sandbox.write("family.txt", line["policy"].as_str().unwrap());
    assert_eq!(
        sandbox.json("policy prove family.txt --certificate proof.json")["verdict"],
        "proved"
    );
    assert!(sandbox.json("policy verify proof.json")["policy"].as_str().unwrap().contains(" or "));
    sandbox.refusal("policy check family.txt");

    let wider = "- * * : middle to right or right to middle or middle to left\n";
    sandbox.write("wider.txt", sandbox.read("family.txt").replacen('\n', &format!("\n{wider}"), 1));
    sandbox.write("refuted.json", sandbox.run("policy prove wider.txt --json").exits(1).stdout);
    assert_eq!(sandbox.json("policy verify refuted.json")["refutations"], 1);
}

/// Under `low` they leave some thousands of candidates, which differ mostly where card 1 or 2 shows.
const LOW_RULES: &str = "1 2 3 : right to middle
1 3 2 : right to middle
2 1 3 : middle to left
2 3 1 : left to right
3 1 2 : middle to left
3 2 1 : left to right
3 - - : left to middle
2 3 - : left to right
3 2 - : left to right
2 - 3 : right to middle
3 - 2 : right to left";

#[test]
fn a_proof_that_is_given_the_small_decks_says_so_and_covers_only_their_sorters() {
    let sandbox = Sandbox::new();
    sandbox.write("narrow.txt", LOW_RULES);
    let result = sandbox.json(&format!("sorters prove --families --sight low {SPACE} --out run"));
    assert!(count(&result, "proved") > 1000, "{result}");
    let verified = sandbox.json("policy verify run");
    assert_eq!(verified["given_small_decks"], count(&result, "families"));
    let proved = sandbox.run("sorters find run --verdict proved --json").exits(0).stdout;
    sandbox.write("proved.jsonl", proved.lines().step_by(97).collect::<Vec<_>>().join("\n"));
    sandbox.run("policy check proved.jsonl --each --cards 3..7").exits(0);
    // A member that loops ends its games early, and must not win the race by that.
    sandbox.write("winner.txt", result["fastest"]["policy"].as_str().unwrap());
    assert_eq!(lines(&sandbox, "sorters find run winner.txt")[0]["verdict"], "proved");

    let verdicts = sandbox.read("run/verdicts.jsonl");
    let widest = verdicts.lines().max_by_key(|line| line.matches(" or ").count()).unwrap();
    sandbox.write("given.json", widest);
    let said = sandbox.run("policy verify given.json").exits(0).stdout;
    assert!(said.contains("that sorts 3 to 5 cards"), "{said}");
    // Some members loop on a small deck, so the claim is false without its condition.
    sandbox.write("bare.json", widest.replace(r#""given_small_decks":true,"#, ""));
    sandbox.run("policy verify bare.json").exits(1);

    // Nothing shows that the candidates of this census sort five cards.
    let mut shorter = result;
    shorter["job"]["cards"] = json!("3..4");
    sandbox.write("run/result.json", shorter.to_string());
    assert!(sandbox.refusal("policy verify run").contains("need not sort"));
}
