//! `policy prove` and `policy verify`.

use serde_json::{Value, json};

use crate::sandbox::{Sandbox, repository};

/// It sorts every deck that was tried, and no step of the finder settles it.
const HARD: &str = "sight: order
- - 1 : right to middle\n- 1 - : middle to left\n- 1 2 : right to middle\n- 2 1 : right to left
1 - - : left to right\n1 - 2 : left to middle\n1 2 - : middle to right\n1 2 3 : left to middle
1 3 2 : middle to left\n2 - 1 : left to right\n2 1 - : middle to left\n2 1 3 : left to middle
2 3 1 : right to middle\n3 1 2 : right to middle\n3 2 1 : left to right";

#[test]
fn a_proof_is_written_and_verified_and_fits_no_policy_that_fails() {
    let sandbox = Sandbox::new();
    let proved = sandbox.json("policy prove infeld --certificate infeld.json");
    assert_eq!((&proved["verdict"], &proved["from_cards"]), (&json!("proved"), &json!(3)));
    assert_eq!(proved["counterexample"], Value::Null);
    assert_eq!(proved["below"], json!([{"cards": 1, "sorts": true}, {"cards": 2, "sorts": true}]));
    let verified = sandbox.json("policy verify infeld.json");
    assert!(verified["policy"].as_str().unwrap().contains("sight: "));
    assert_eq!((&verified["valid"], &verified["checked"]), (&json!(true), &json!(1)));

    let certificate = sandbox.read("infeld.json");
    sandbox.write("windows.json", format!("\u{feff}{}", certificate.replace('\n', "\r\n")));
    assert_eq!(sandbox.json("policy verify windows.json")["valid"], true);
    sandbox.write(
        "other.json",
        certificate.replace("2 1 - : middle to left", "2 1 - : middle to right"),
    );
    assert_eq!(sandbox.run("policy verify other.json --json").exits(1).json()["valid"], false);
}

#[test]
fn a_refutation_is_a_game_on_the_least_deck() {
    let sandbox = Sandbox::new();
    let refuted = sandbox.run("policy prove winkler --sight low --json").exits(1).json();
    assert_eq!((&refuted["verdict"], &refuted["least_failing"]), (&json!("refuted"), &json!(true)));
    let game = &refuted["counterexample"];
    assert_eq!((&game["cards"], &game["ending"]), (&json!(4), &json!("loop")));
    assert_eq!(game["steps"].as_array().unwrap().last().unwrap()["stacks"], game["start"]);
}

#[test]
fn a_hard_case_ends_as_open_for_want_of_effort_time_or_memory() {
    let sandbox = Sandbox::new();
    sandbox.write("hard.rules", HARD);
    for limit in ["--effort 1", "--time-limit 1s", "--memory 17MiB --effort 2"] {
        let open = sandbox.run(&format!("policy prove hard.rules --json {limit}")).exits(3).json();
        assert_eq!(open["verdict"], "open");
        assert!(!open["open"]["walk"].as_array().unwrap().is_empty());
    }
}

#[test]
fn each_line_of_a_list_gets_its_own_verdict() {
    let sandbox = Sandbox::new();
    let listed = sandbox.run("sorters list --sight order --middle 1 --limit 6 --json").exits(0);
    sandbox.write("six.jsonl", listed.stdout);
    let checked = sandbox.run("policy check six.jsonl --each --cards 3..7 --json").stdout;
    let decided = sandbox.run("policy prove six.jsonl --each --effort 1 --json").stdout;
    assert_eq!(decided.lines().count(), 6);
    for (checked, decided) in checked.lines().zip(decided.lines()) {
        let [checked, decided]: [Value; 2] =
            [checked, decided].map(|line| serde_json::from_str(line).unwrap());
        assert_eq!(checked["sorts"] == false, decided["verdict"] == "refuted");
    }
}

#[test]
fn what_is_no_certificate_is_refused() {
    let sandbox = Sandbox::new();
    let certificate = sandbox.json("policy prove chiba")["certificate"].to_string();
    let nested = certificate.replacen(
        "\"steps\":[",
        &format!("\"steps\":{}", "[{\"follow\":".repeat(100_000)),
        1,
    );
    let huge = certificate.replacen('{', &format!("{{\"note\":\"{}\",", "x".repeat(9 << 20)), 1);
    for text in [
        "",
        "[]",
        "{}",
        "* * * : left to right",
        &certificate[..certificate.len() / 2],
        &nested,
        &huge,
    ] {
        sandbox.write("bad.json", text);
        assert!(sandbox.refusal("policy verify bad.json").contains("bad.json"));
    }
}

#[test]
fn the_stored_certificates_hold() {
    for name in ["infeld", "chiba", "register", "shuttle"] {
        let path = repository().join(format!("results/prove-{name}/certificate.json"));
        let sandbox = Sandbox::new();
        sandbox.write("stored.json", std::fs::read(path).unwrap());
        assert_eq!(sandbox.json("policy verify stored.json")["proof"]["from_cards"], 3);
    }
}

#[test]
fn a_proof_is_told_in_the_policys_own_rules_only_when_asked() {
    let sandbox = Sandbox::new();
    let crux = "c cannot be taken off the right stack with a larger card under it";
    let brief = sandbox.run("policy prove shuttle --certificate proof.json").exits(0).stdout;
    assert!(!brief.contains(crux), "{brief}");
    for command in ["policy prove shuttle --explain", "policy verify proof.json --explain"] {
        let told = sandbox.run(command).exits(0).stdout;
        assert!(told.contains(crux) && told.contains("what c can do"), "{told}");
    }
}

#[test]
fn a_shown_proof_has_no_step_that_it_can_do_without() {
    let sandbox = Sandbox::new();
    let certificate = sandbox.json("policy prove chiba")["certificate"].clone();
    for step in 0..certificate["steps"].as_array().unwrap().len() {
        let mut shorter = certificate.clone();
        shorter["steps"].as_array_mut().unwrap().remove(step);
        sandbox.write("shorter.json", shorter.to_string());
        sandbox.run("policy verify shorter.json").exits(1);
    }
}
