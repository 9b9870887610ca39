//! `cube solve`. The cube crate's own tests hold its searches to plain ones.

use serde_json::{Value, json};

use crate::sandbox::{Sandbox, without_run};

const SOLVED: &str = "UUUUUUUUURRRRRRRRRFFFFFFFFFDDDDDDDDDLLLLLLLLLBBBBBBBBB";
const SUPERFLIP: &str = "UBULURUFURURFRBRDRFUFLFRFDFDFDLDRDBDLULBLFLDLBUBRBLBDB";

#[test]
fn a_batch_answers_every_line_and_then_fails_if_one_was_bad() {
    let sandbox = Sandbox::new();
    sandbox
        .write("cubes", format!("# mine\r\nR U2\r\n\r\n{SOLVED}\r\n{}\r\n[r] U\r\n", &SOLVED[1..]));
    let ran = sandbox.run("cube solve 3x3x3 --metric qt --batch cubes --json").exits(2);
    let lines: Vec<Value> = ran.stdout.lines().map(|line| line.parse().unwrap()).collect();
    let column = |key| Value::from_iter(lines.iter().map(|line| line[key].clone()));
    assert_eq!(column("line"), json!([2, 4, 5, 6]));
    assert_eq!(column("solution"), json!(["U2 R'", "", null, "U'"]));
    assert!(ran.stderr.contains("line 5: wrong number of stickers"), "{}", ran.stderr);
}

#[test]
fn a_stopped_proof_has_a_true_bound_and_a_solution() {
    let line = format!(
        "cube solve 3x3x3 --metric ht --optimal --facelets {SUPERFLIP} --time-limit 0s --json"
    );
    let stopped = Sandbox::new().run(&line).exits(75).json();
    assert_eq!(stopped["optimal"], false);
    assert!((8..20).contains(&stopped["lower_bound"].as_u64().unwrap()));
    assert!((20..=24).contains(&stopped["length"].as_u64().unwrap()));
}

#[test]
fn a_proof_is_the_same_resumed_or_merged_from_shards() {
    let sandbox = Sandbox::new();
    // The farthest stacks of nine pancakes need ten flips.
    let stack = &sandbox.json("cube count pancake:9 --metric ht --antipodes 1")["antipodes"][0];
    let line = format!(
        "cube solve pancake:9 --metric ht --optimal --scramble \"(2F)2 {} (2F 3F)3\"",
        stack.as_str().unwrap()
    );
    let whole = without_run(sandbox.json(&line));
    assert_eq!(
        [&whole["length"], &whole["lower_bound"], &whole["optimal"]],
        [&json!(10), &json!(10), &json!(true)]
    );

    sandbox.run(&format!("{line} --out stopped --time-limit 0s")).exits(75);
    assert_eq!(without_run(sandbox.json("resume stopped")), whole);
    for shard in 0..2 {
        sandbox.json(&format!("{line} --out shard{shard} --shard {shard}/2"));
    }
    assert_eq!(without_run(sandbox.json("merge shard0 shard1 --out merged")), whole);
}

#[test]
fn only_small_puzzles_are_searched_unasked() {
    let sandbox = Sandbox::new();
    let solved = sandbox.json("cube solve skewb --metric ht --scramble \"R U U L'\"");
    assert_eq!([&solved["solution"], &solved["optimal"]], [&json!("L U R'"), &json!(true)]);
    assert!(sandbox.refusal("cube solve 4x4x4 --metric ht --scramble R").contains("--optimal"));
}

#[test]
fn facelets_may_have_commas_and_a_doubtful_scramble_is_named() {
    let sandbox = Sandbox::new();
    let faces = "UUUUUULLD,FBBFRRFRR,FFRFFRDDR,RRUDDBDDB,FFDLLDLLB,LLLUBBUBB";
    sandbox.write("cubes", format!("{faces}\n(R U)x2\n"));
    let ran = sandbox.run("cube solve 3x3x3 --metric ht --batch cubes").exits(0);
    assert_eq!(ran.stdout, "F' U' R'\nD' R'\n");
    assert!(ran.stderr.contains("line 2: `x2` is read as a rotation"), "{}", ran.stderr);
    assert!(
        sandbox.refusal("cube solve pyraminx --metric ht --scramble \"U l'\"").contains("tips")
    );
}
