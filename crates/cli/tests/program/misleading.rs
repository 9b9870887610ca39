//! Inputs that could get a Yes for nothing, lose a move in silence, or be read in two ways.

use serde_json::{Value, json};

use crate::sandbox::{Sandbox, copy_directory, repository};

/// A puzzle of `pieces` distinct pieces, with each move's name and permutation.
fn puzzle(pieces: usize, moves: &[(&str, &str)]) -> String {
    let solved: Vec<_> = (1..=pieces).map(|piece| piece.to_string()).collect();
    let moves = moves.iter().map(|(name, effect)| format!("Move {name}\nP\n{effect}\nEnd\n"));
    format!("Set P {pieces} 1\nSolved\nP\n{}\nEnd\n{}", solved.join(" "), String::from_iter(moves))
}

fn small_census() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.run("sorters prove --sample 30 --effort 1 --out run").exits(0);
    sandbox
}

#[test]
fn a_census_is_held_to_its_result() {
    let sandbox = small_census();
    let whole = sandbox.json("policy verify run");
    assert_eq!((&whole["valid"], &whole["held_to_result"]), (&json!(true), &json!(true)));

    let lines = sandbox.read("run/verdicts.jsonl");
    let (first, rest) = lines.split_once('\n').unwrap();
    for (text, fault) in [(rest.to_owned(), "missing"), (format!("{lines}{first}"), "too many")] {
        sandbox.write("run/verdicts.jsonl", text);
        assert!(sandbox.run("policy verify run/verdicts.jsonl").exits(1).stdout.contains(fault));
    }

    assert!(!sandbox.run("policy verify run/open.jsonl").exits(1).stdout.contains("Yes"));
    let open = sandbox.read("run/open.jsonl");
    for cut in ["", open.split_once('\n').unwrap().1] {
        sandbox.write("run/open.jsonl", cut);
        assert!(sandbox.refusal("sorters prove --open-from run").contains("lines are missing"));
    }
    sandbox.run("resume run").exits(0);
    assert_eq!(sandbox.read("run/open.jsonl"), open);
}

#[test]
fn a_packed_census_is_read_and_a_damaged_one_refused() {
    let sandbox = Sandbox::new();
    copy_directory(&repository().join("results/census-order-middle-1"), &sandbox.path("run"));
    assert_eq!(sandbox.json("policy verify run")["held_to_result"], true);
    let packed = std::fs::read(sandbox.path("run/verdicts.jsonl.xz")).unwrap();
    sandbox.write("cut.jsonl.xz", &packed[..200]);
    assert!(sandbox.refusal("policy verify cut.jsonl.xz").contains("cut.jsonl.xz"));
}

#[test]
fn results_of_prove_are_verified_and_verdicts_are_policies() {
    let sandbox = small_census();
    let proved = sandbox.run("policy prove shuttle --certificate proof.json --json").exits(0);
    sandbox.write("proved.json", proved.stdout);
    assert_eq!(sandbox.json("policy verify proved.json")["proofs"], 1);
    let refuted = sandbox.run("policy prove winkler --sight low --json").exits(1).stdout;
    sandbox.write("refuted.json", &refuted);
    assert_eq!(sandbox.json("policy verify refuted.json")["refutations"], 1);
    sandbox.write("forged.json", refuted.replace(r#""from_cards":3"#, r#""from_cards":9"#));
    sandbox.run("policy verify forged.json").exits(1);

    let sizes = |policy: &str| {
        sandbox.json(&format!("policy check {policy} --cards 3..5"))["by_cards"].take()
    };
    assert_ne!(sizes("shuttle"), Value::Null);
    assert_eq!([sizes("proof.json"), sizes("proved.json")], [sizes("shuttle"), sizes("shuttle")]);
    sandbox.write("line.json", sandbox.read("run/verdicts.jsonl").lines().next().unwrap());
    assert!(sandbox.run("policy show line.json").exits(0).stdout.contains("sight: order"));
    assert!(sandbox.refusal("policy show run/verdicts.jsonl").contains("more than one verdict"));
}

#[test]
fn no_move_is_left_out_in_silence() {
    let sandbox = Sandbox::new();
    let (shift, swap) = ("2 3 4 5 1", "2 1 3 4 5");
    sandbox.write("xy.tws", puzzle(5, &[("x", shift), ("y", swap)]));
    let terms = sandbox.run("cube count xy.tws --metric qt --bfile at_distance").exits(0).stdout;
    let terms = terms.lines().filter_map(|line| line.split_once(' ')?.1.parse().ok());
    assert_eq!(terms.collect::<Vec<u32>>(), [1, 3, 6, 10, 16, 24, 29, 21, 6, 3, 1]);

    sandbox.write("lx.tws", puzzle(5, &[("l", shift), ("x", swap)]));
    for command in ["count --bfile at_distance", "count --json", "solve --optimal --scramble l"] {
        let ran = sandbox.run(&format!("cube {command} lx.tws --metric qt")).exits(0);
        assert!(ran.stderr.contains("--moves l,x"), "{}", ran.stderr);
    }

    // Turning the ring over carries the shift to its inverse.
    sandbox.write("ring.tws", puzzle(5, &[("l", shift), ("x", "5 4 3 2 1")]));
    let said = sandbox.run("cube count ring.tws --metric qt --json").exits(0).stderr;
    assert!(said.contains("rotations of the whole puzzle: x") && !said.contains("l,x"), "{said}");
}

#[test]
fn digits_of_a_name_are_kept_apart_from_those_of_a_power() {
    let sandbox = Sandbox::new();
    sandbox.write("g.tws", puzzle(6, &[("g1", "2 3 4 5 1 6"), ("g2", "1 2 3 4 6 5")]));
    let solve = |scramble: &str| {
        sandbox
            .run(&format!("cube solve g.tws --metric ht --optimal --scramble '{scramble}'"))
            .exits(0)
    };
    let ran = solve("g1 g1 g1 g2");
    assert!(ran.stdout.contains("g2 (g1)2") && !ran.stderr.contains("warning"), "{}", ran.stdout);
    assert!(solve("g1 g22").stderr.contains("write (g2)2"));
    assert!(!solve("(g1)2 g2").stderr.contains("warning"));
}

#[test]
fn moves_without_inverses_state_their_whole_need_before_any_work() {
    let sandbox = Sandbox::new();
    let moves = [("L", "2 3 4 5 6 7 8 9 10 1"), ("X", "2 1 3 4 5 6 7 8 9 10")];
    sandbox.write("lx.tws", puzzle(10, &moves));
    let count =
        "cube count lx.tws --metric qt --one-way --method sorted --threads 1 --json --memory";
    let refusal = sandbox.refusal(&format!("{count} 32MiB"));
    let need = refusal.split("--memory ").nth(1).unwrap();
    let need: String = need.chars().take_while(char::is_ascii_alphanumeric).collect();
    let counted = sandbox.run(&format!("{count} {need}")).exits(0).json();
    assert_eq!(counted["within"], "3628800");
}

#[test]
fn products_far_past_a_small_diameter_do_not_ask_for_memory() {
    let sandbox = Sandbox::new();
    let refusal = sandbox
        .refusal("cube count pancake:5 --metric ht --depth 40 --method products --memory 64MiB");
    assert!(refusal.contains("at most 120 positions") && !refusal.contains("GiB"), "{refusal}");
}

#[test]
fn an_order_too_large_to_compute_is_called_a_bound() {
    let sandbox = Sandbox::new();
    let mut effect = vec![];
    for length in [2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37, 41] {
        let first = effect.len();
        effect.extend((1..=length).map(|place| (first + place % length + 1).to_string()));
    }
    sandbox.write("order.tws", puzzle(effect.len(), &[("T", &effect.join(" "))]));
    assert!(
        sandbox.refusal("cube count order.tws --metric ht --depth 2").contains("order at least")
    );
}

#[test]
fn a_shallow_count_of_many_moves_skips_the_set_up_of_products() {
    let sandbox = Sandbox::new();
    let shift: Vec<_> = (1..=250).map(|place| (place % 250 + 1).to_string()).collect();
    sandbox.write("ring.tws", puzzle(250, &[("T", &shift.join(" "))]));
    let counted = sandbox.json("cube count ring.tws --metric ht --depth 1");
    assert_eq!(counted["at_distance"], json!(["1", "249"]));
    assert_ne!(counted["method"], "products");
}
