//! Holds the program to the commands, flags, exit codes and JSON keys of each release.
//!
//! Each file in `tests/snapshots` has command lines, each followed by facts about what a release
//! gave for it. Every one must still be a fact, so additions pass, and removals and changes of type
//! fail. CONTRIBUTING.md says how to record a release.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::{env, fs};

use serde_json::Value;

use crate::sandbox::{Ran, Sandbox};

/// These are null or not by the luck of timing, or by where the program was built.
const OF_VARYING_TYPE: [&str; 3] = ["run.eta_seconds", "run.units_per_second", "run.commit"];

#[test]
fn what_each_release_offered_is_still_offered() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/snapshots");
    let mut checked = 0;
    let mut lost = vec![];
    for file in fs::read_dir(folder).unwrap() {
        let snapshot = fs::read_to_string(file.unwrap().path()).unwrap();
        let sandbox = Sandbox::new();
        for (line, recorded) in examples(&snapshot) {
            let now = facts(line, &sandbox, Path::new(env!("CARGO_BIN_EXE_cardinal")));
            checked += recorded.len();
            let missing = recorded.into_iter().filter(|fact| !now.contains(*fact));
            lost.extend(missing.map(|fact| format!("{line}\n    {fact}")));
        }
    }
    assert!(lost.is_empty(), "no longer so:\n{}", lost.join("\n"));
    assert!(checked > 1000, "only {checked} facts were checked");
}

#[test]
#[ignore = "records a release: CARDINAL names its program, and SNAPSHOT a file of command lines"]
fn record() {
    let [program, file] =
        ["CARDINAL", "SNAPSHOT"].map(|name| PathBuf::from(env::var(name).unwrap()));
    let sandbox = Sandbox::new();
    let mut snapshot = String::new();
    for (line, _) in examples(&fs::read_to_string(&file).unwrap()) {
        snapshot += &format!("$ {line}\n");
        let facts = facts(line, &sandbox, &program);
        // That a key exists goes without saying where its type is given.
        let is_implied =
            |fact: &str| facts.iter().any(|other| other.starts_with(&format!("{fact}: ")));
        snapshot
            .extend(facts.iter().filter(|fact| !is_implied(fact)).map(|fact| format!("{fact}\n")));
    }
    fs::write(file, snapshot).unwrap();
}

fn examples(snapshot: &str) -> impl Iterator<Item = (&str, Vec<&str>)> {
    snapshot.trim_start_matches("$ ").split("\n$ ").map(|example| {
        let mut lines = example.lines();
        (lines.next().unwrap(), lines.collect())
    })
}

/// Runs a shell `line`, in which `cardinal` is `program`.
fn facts(line: &str, sandbox: &Sandbox, program: &Path) -> BTreeSet<String> {
    let mut shell = sandbox.shell(&format!(r#"cardinal() {{ "$PROGRAM" "$@"; }}; {line}"#));
    let ran = Ran::from(shell.env("PROGRAM", program).output().unwrap());
    let mut facts = BTreeSet::from([format!("exits {}", ran.code.unwrap())]);
    if line.ends_with(" -h") {
        facts.extend(ran.stdout.lines().filter_map(flag));
    } else if line.ends_with(" --json") {
        for object in ran.stdout.lines() {
            describe("", &serde_json::from_str(object).unwrap(), &mut facts);
        }
    }
    facts
}

/// The flag that a line of help introduces, if it does. Descriptions are indented further.
fn flag(help: &str) -> Option<String> {
    let mut words = help.get("  -h, ".len()..)?.strip_prefix("--")?.split(' ');
    let name = words.next()?;
    let takes_value = words.next().is_some_and(|word| word.starts_with('<'));
    Some(format!("--{name} {}", if takes_value { "takes a value" } else { "is a switch" }))
}

fn describe(path: &str, value: &Value, facts: &mut BTreeSet<String>) {
    let kind = match value {
        Value::Null => None,
        Value::Bool(_) => Some("boolean"),
        Value::Number(number) => Some(if number.is_f64() { "number" } else { "integer" }),
        Value::String(text) => Some(if is_decimal(text) { "decimal string" } else { "string" }),
        Value::Array(items) => {
            items.iter().for_each(|item| describe(&format!("{path}[]"), item, facts));
            Some("array")
        }
        Value::Object(members) => {
            for (key, member) in members {
                // The keys of a histogram or a role are data.
                let key = if is_decimal(key) || path.ends_with(".role") { "*" } else { key };
                describe(format!("{path}.{key}").trim_start_matches('.'), member, facts);
            }
            Some("object")
        }
    };
    if path.is_empty() {
        return;
    }
    facts.insert(path.to_owned());
    let is_steady = !OF_VARYING_TYPE.iter().any(|key| path.ends_with(key));
    facts.extend(kind.filter(|_| is_steady).map(|kind| format!("{path}: {kind}")));
}

fn is_decimal(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}
