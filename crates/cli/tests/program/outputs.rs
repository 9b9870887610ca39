//! No output destroys a file, and what is printed keeps to its bounds.

use std::collections::BTreeMap;
use std::fs;
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};

use crate::runs::LONG;
use crate::sandbox::{Ran, Sandbox, repository};

const PLAN: &str = "run configs/trick-plan.toml";

/// Runs a shell `line`, in which `cardinal` is the program.
fn shell(sandbox: &Sandbox, line: &str) -> Ran {
    sandbox.shell(&format!(r#"cardinal() {{ "$0" "$@"; }}; {line}"#)).output().unwrap().into()
}

/// Every file under `folder`, and its contents.
fn files(folder: &Path) -> BTreeMap<PathBuf, Option<Vec<u8>>> {
    let mut found = BTreeMap::new();
    for entry in fs::read_dir(folder).unwrap().map(Result::unwrap) {
        if entry.file_type().unwrap().is_dir() {
            found.extend(files(&entry.path()));
        }
        found.insert(entry.path(), fs::read(entry.path()).ok());
    }
    found
}

#[test]
fn an_output_that_would_destroy_a_file_is_refused_before_anything_changes() {
    let sandbox = Sandbox::new();
    fs::copy(repository().join("examples/rings.tws"), sandbox.path("rings.tws")).unwrap();
    let proving = |policy: &str, certificate: &str| {
        format!("command = 'policy prove'\npolicy = '{policy}'\ncertificate = '{certificate}'")
    };
    sandbox.write("onto-itself.toml", proving("register", "onto-itself.toml"));
    sandbox.write("onto-rules.toml", proving("register", "my.rules"));
    sandbox.write("from-rules.toml", proving("my.rules", "other.json"));
    let setting = "cardinal policy show register > my.rules && ln -s my.rules soft && \
        ln my.rules hard && ln -s . here && ln -s new dangling && ln -s st/ledger to-ledger && \
        cardinal policy prove register --certificate proof.json && \
        cardinal cube count rings.tws --metric qt --depth 2 --out st && \
        cardinal sorters count --cards 2 --shard 0/1 --out part && \
        mkdir published && cp st/result.json published && : > empty";
    shell(&sandbox, setting).exits(0);
    let before = files(&sandbox.path(""));
    for line in [
        "policy prove my.rules --certificate my.rules",
        "policy prove my.rules --certificate ./configs/../my.rules",
        "policy prove my.rules --certificate soft",
        "policy prove soft --certificate hard",
        "policy check my.rules --report here/my.rules",
        "policy check - --report my.rules < my.rules",
        "policy verify proof.json --report proof.json",
        "sorters count --sight order --rules my.rules --report my.rules",
        "cube count rings.tws --metric qt --report rings.tws",
        "policy prove infeld --certificate x --report x",
        "policy prove infeld --certificate new --report dangling",
        "policy check infeld --report empty >> empty",
        "cube count 3x3x3 --metric ht --depth 9 --time-limit 1s --out new --report new/ledger",
        "cube count 3x3x3 --metric ht --depth 2 --out new/run --report new",
        "policy check infeld --report to-ledger",
        "policy prove infeld --certificate st/report.html",
        "resume st --report st/inputs/rings.tws",
        "resume st --report st/job.toml",
        "status published --report published/result.json",
        "report st --json --report st/result.json",
        "report st --export st/inputs",
        "report st --export paper --report paper/positions-by-distance.csv",
        "merge part --out new --report new/ledger",
        "run configs/trick-plan.toml --report configs/trick-plan.toml",
        "run onto-itself.toml",
        "run onto-rules.toml from-rules.toml",
        "run from-rules.toml from-rules.toml",
    ] {
        let refused = shell(&sandbox, &format!("cardinal {line}")).exits(2);
        assert!(refused.stderr.contains("choose another name"), "{line}: {}", refused.stderr);
        assert!(files(&sandbox.path("")) == before, "`{line}` changed a file");
    }
}

#[test]
fn an_earlier_output_is_replaced_whole_and_keeps_its_links_and_permissions() {
    let sandbox = Sandbox::new();
    shell(&sandbox, "echo old > page && chmod 640 page && ln page backup && ln -s page latest");
    sandbox.run(&format!("{PLAN} --report latest")).exits(0);
    assert!(sandbox.read("page").contains("<html") && sandbox.path("latest").is_symlink());
    assert_eq!(sandbox.read("backup"), "old\n");
    assert_eq!(fs::metadata(sandbox.path("page")).unwrap().permissions().mode() & 0o777, 0o640);

    let page = sandbox.read("page");
    shell(&sandbox, &format!("trap '' XFSZ; ulimit -f 1; cardinal {PLAN} --report page")).exits(74);
    assert_eq!(sandbox.read("page"), page);
    for inside in ["run/report.html", "run/copy.html"] {
        sandbox.run(&format!("{PLAN} --out run --report {inside}")).exits(0);
    }
}

#[test]
fn a_page_can_go_to_standard_output() {
    let sandbox = Sandbox::new();
    for ending in ["| cat", "> both; cat both"] {
        let printed = shell(&sandbox, &format!("cardinal {PLAN} --report /dev/fd/1 {ending}"));
        let text = sandbox.run(PLAN).stdout;
        assert!(printed.stdout.starts_with(&text) && printed.stdout.contains("<html"), "{ending}");
    }
}

#[test]
fn an_export_replaces_a_link_and_keeps_the_file_that_it_led_to() {
    let sandbox = Sandbox::new();
    sandbox.json("cube count 3x3x3 --metric ht --depth 2 --out run");
    let table = "paper/positions-by-distance.csv";
    shell(&sandbox, &format!("echo mine > other; mkdir paper; ln -s ../other {table}")).exits(0);
    sandbox.run("report run --export paper").exits(0);
    assert_eq!(sandbox.read("other"), "mine\n");
    assert!(sandbox.read(table).contains("243"));
}

#[test]
fn a_b_file_is_printable_ascii_whatever_its_input_is_called() {
    let sandbox = Sandbox::new();
    fs::copy(repository().join("examples/rings.tws"), sandbox.path("é×2.tws")).unwrap();
    let bfile = sandbox.run("cube count é×2.tws --metric qt --depth 1 --bfile within").exits(0);
    assert!(bfile.stdout.bytes().all(|byte| matches!(byte, b'\n' | b' '..=b'~')));
    assert!(bfile.stdout.contains("<U+00E9>x2.tws"), "{}", bfile.stdout);
}

#[test]
fn a_message_is_short_however_long_the_input() {
    let sandbox = Sandbox::new();
    let huge = "k".repeat(100_000);
    sandbox.write("key.json", format!(r#"{{"{}": 1}}"#, huge.repeat(10)));
    sandbox.write("key.toml", format!("command = 'sorters count'\n{huge} = 1"));
    for line in [
        "policy verify key.json".to_owned(),
        "run key.toml".to_owned(),
        format!("policy check {huge}"),
        format!("sorters count --cards {huge}"),
        format!("cube count 3x3x3 --metric ht --moves {huge}"),
    ] {
        let message = sandbox.refusal(&line);
        assert!(message.len() < 2000, "{} bytes for {:.40}", message.len(), line);
    }
}

#[test]
fn progress_with_no_known_total_shows_no_percentage() {
    let sandbox = Sandbox::new();
    // It waits for its second line, and so lasts long enough to show progress.
    let line = "cardinal policy show register --json > line; \
        (cat line; sleep 0.5; cat line) | cardinal policy prove - --each --progress plain";
    let shown = shell(&sandbox, line).exits(0).stderr;
    assert!(shown.contains(" so far") && !shown.contains('%'), "{shown}");
}

#[test]
fn a_stated_need_of_memory_works_when_it_is_passed_back() {
    let sandbox = Sandbox::new();
    for line in [LONG, "cube count 3x3x3 --metric ht --depth 9", "sorters best --minimize worst"] {
        let refusal = sandbox.refusal(&format!("{line} --memory 16MiB"));
        let need = refusal.split("at least ").nth(1).unwrap().split(" of").next().unwrap();
        sandbox.run(&format!("{line} --memory '{need}' --time-limit 0s")).exits(75);
    }
}
