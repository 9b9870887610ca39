//! Permutation groups as their researchers write them, held to a plain search on lists.

use std::collections::{HashMap, VecDeque};

use rand::seq::SliceRandom;
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;
use serde_json::{Value, json};

use crate::sandbox::Sandbox;

type List = Vec<usize>;

const BEADS: &str = "Set P 7 1\nSolved\nP\n1 1 1 2 2 3 3\nEnd\nMove T\nP\n2 3 4 5 6 7 1\nEnd\nMove S\nP\n2 1 3 4 5 6 7\nEnd\n";
const TWO_CYCLES: &str = "Set P 6 1\nMove A\nP\n2 3 4 1 5 6\nEnd\nMove B\nP\n1 2 4 5 6 3\nEnd\n";

fn counts(result: &Value) -> Vec<u64> {
    let all = result["at_distance"].as_array().unwrap();
    all.iter().map(|count| count.as_str().unwrap().parse().unwrap()).collect()
}

fn count(sandbox: &Sandbox, text: &str, flags: &str) -> Vec<u64> {
    sandbox.write("puzzle", text);
    counts(&sandbox.json(&format!("cube count puzzle --metric qt {flags}")))
}

fn inverse(list: &List) -> List {
    (0..list.len()).map(|place| list.iter().position(|&from| from == place).unwrap()).collect()
}

/// Each position's distance from the nearest start, and its number of shortest paths.
fn search(starts: &[List], moves: &[List]) -> HashMap<List, (usize, usize)> {
    let mut found: HashMap<_, _> = starts.iter().map(|start| (start.clone(), (0, 1))).collect();
    let mut waiting: VecDeque<List> = found.keys().cloned().collect();
    while let Some(position) = waiting.pop_front() {
        let (distance, paths) = found[&position];
        for list in moves {
            let next: List = list.iter().map(|&from| position[from]).collect();
            let entry = found.entry(next).or_insert_with_key(|next| {
                waiting.push_back(next.clone());
                (distance + 1, 0)
            });
            entry.1 += if entry.0 == distance + 1 { paths } else { 0 };
        }
    }
    found
}

fn histogram(found: &HashMap<List, (usize, usize)>) -> Vec<u64> {
    let at = |distance| found.values().filter(|it| it.0 == distance).count() as u64;
    (0..).map(at).take_while(|&count| count > 0).collect()
}

fn words(position: &List) -> String {
    position.iter().map(|colour| format!("c{colour} ")).collect()
}

/// Stickers of a few pieces that twist, and perhaps a second orbit that moves as the pieces do.
fn random_group(random: &mut ChaCha8Rng) -> (Vec<List>, List) {
    let (pieces, ways) = [(6, 1), (7, 1), (4, 2), (3, 3), (3, 4)][random.random_range(0..5)];
    let shadows = random.random_range(0..2) * pieces;
    let generator = |random: &mut ChaCha8Rng| -> List {
        let mut order: List = (0..pieces).collect();
        order.shuffle(random);
        let twists: List = order.iter().map(|_| random.random_range(0..ways)).collect();
        let sticker = |at: usize| order[at / ways] * ways + (at + twists[at / ways]) % ways;
        let shadow = |at: usize| pieces * ways + order[at];
        (0..pieces * ways).map(sticker).chain((0..shadows).map(shadow)).collect()
    };
    let generators: Vec<List> = (0..2).map(|_| generator(random)).collect();
    let colours = [2, 3, 100][random.random_range(0..3)];
    let solved = generators[0].iter().map(|_| random.random_range(0..colours)).collect();
    (generators, solved)
}

fn moves(generators: &[List], one_way: bool) -> Vec<List> {
    let inverses = generators.iter().filter(|_| !one_way).map(inverse);
    let mut moves: Vec<List> = generators.iter().cloned().chain(inverses).collect();
    moves.sort();
    moves.dedup();
    moves
}

#[test]
fn every_method_counts_random_groups_as_a_plain_search_does() {
    let (sandbox, mut random) = (Sandbox::new(), ChaCha8Rng::seed_from_u64(27));
    for round in 0..40 {
        let (generators, solved) = random_group(&mut random);
        let (one_way, flag) = if round % 2 == 0 { (true, "--one-way") } else { (false, "") };
        let moves = moves(&generators, one_way);
        let expected = histogram(&search(std::slice::from_ref(&solved), &moves));
        let text = json!({"generators": generators, "solved": solved}).to_string();
        for method in ["", "--method sorted"] {
            assert_eq!(
                count(&sandbox, &text, &format!("{flag} {method}")),
                expected,
                "{text} {flag}"
            );
        }
        let mut other = solved.clone();
        other.shuffle(&mut random);
        let flags = format!("{flag} --solved '{}' --solved '{}'", words(&solved), words(&other));
        let expected = histogram(&search(&[solved, other], &moves));
        assert_eq!(count(&sandbox, &text, &flags), expected, "{text} {flags}");
    }
}

#[test]
fn targets_with_wildcards_get_every_shortest_solution() {
    let (sandbox, mut random) = (Sandbox::new(), ChaCha8Rng::seed_from_u64(28));
    for round in 0..30 {
        let (generators, start) = random_group(&mut random);
        let (one_way, flag) = if round % 2 == 0 { (true, "--one-way") } else { (false, "") };
        let mut moves = moves(&generators, one_way);
        moves.retain(|list| !list.is_sorted());
        let found = search(std::slice::from_ref(&start), &moves);
        let mut goal = found.keys().max().unwrap().clone();
        if round % 5 == 0 {
            goal.shuffle(&mut random);
        }
        let is_wild: Vec<bool> = goal.iter().map(|_| random.random_range(0..4) == 0).collect();
        let word = |at: usize| if is_wild[at] { "? ".into() } else { format!("c{} ", goal[at]) };
        let fits =
            |position: &List| (0..goal.len()).all(|at| is_wild[at] || position[at] == goal[at]);
        let ends: Vec<_> = found.iter().filter(|it| fits(it.0)).map(|it| *it.1).collect();

        sandbox.write("puzzle", json!(generators).to_string());
        let target: String = (0..goal.len()).map(word).collect();
        let line = format!(
            "cube solve puzzle --metric qt {flag} --position '{}' --target '{target}' --optimal --all",
            words(&start)
        );
        let Some(&(length, _)) = ends.iter().min() else {
            assert!(sandbox.refusal(&line).contains("cannot solve"));
            continue;
        };
        let solved = sandbox.json(&line);
        let paths: usize = ends.iter().filter(|end| end.0 == length).map(|end| end.1).sum();
        assert_eq!(solved["length"], length, "{line}");
        assert_eq!(solved["solutions"].as_array().unwrap().len(), paths, "{generators:?} {line}");
    }
}

#[test]
fn one_group_counts_the_same_however_it_is_written() {
    let sandbox = Sandbox::new();
    for text in [
        "# two generators of S6\na := (1,2,3,4,5);\nb := (5,6);\n",
        "\u{feff}(1 2 3 4 5)\r\n(5 6)\r\n",
        "G := Group( [ ( 1, 2, 3,\n 4, 5), (5,\\\n6) ] );;",
        "M_a:=(1,2)*(1,3)*(1,4)*(1,5); M_c:=(4,6); M_b:=M_a^-1*M_c*M_a;\nGen:=[\nM_a,M_b\n];\nip:=[[1],[2]];",
        "// S6\n  (1,2,3,4,5)\n  (5,6)",
        "a := (1,2,3,4,5)\n  (6);\nb := (5,6);",
        "[[4, 0, 1, 2, 3, 5], [0, 1, 2, 3, 5, 4]]",
        r#"{"generators": {"a": [5, 1, 2, 3, 4, 6], "b": [1, 2, 3, 4, 6, 5]}}"#,
    ] {
        let expected = [1, 3, 6, 10, 18, 32, 52, 84, 128, 172, 148, 44, 12, 6, 3, 1];
        assert_eq!(count(&sandbox, text, ""), expected, "{text}");
    }
    let like_pieces = "T:=(1,2,3,4,5,6,7); S:=(1,2); ip:=[[1,2,3],[4,5],[6,7]];";
    assert_eq!(count(&sandbox, like_pieces, ""), count(&sandbox, BEADS, ""));
    sandbox.write("puzzle", "a := (1,2,3);");
    let solved = sandbox.json("cube solve puzzle --metric qt --one-way --position '2 3 1'");
    assert_eq!(solved["solution"], "a");
}

#[test]
fn what_is_not_understood_is_refused_by_name() {
    let sandbox = Sandbox::new();
    for (text, cause) in [
        ("a := (1,2);\nSize(Group(a));", "`Size` is not understood"),
        ("a := (1,2)(2,3);", "already in a cycle"),
        ("a := (0,1);", "from 1 to"),
        ("a := (1,2); a := (2,3);", "defined twice"),
        ("G := Group((1,2)); H := Group((2,3));", "several groups"),
        ("a := (1,2", "not closed"),
        ("(1,2,...,5)", "write out every point"),
        ("(12)\n(123)", "this moves nothing"),
        ("a = (1,2)\n(3,4,5)", "a line break between cycles"),
        ("(1,2,3),\n(3,7)\n(4,5)", "a line break between cycles"),
        ("(1,2,3)\n(3,7)\n  (4,5)", "a line break between cycles"),
        ("[[1, 0, 2], [2, 3, 1]]", "some from 1"),
        (r#"{"a": [1, 0]}"#, "`generators`"),
        (&format!("a := {}", "[".repeat(100)), "nest at most"),
        (r#"{"generators": {"a": [1, 0], "a": [0, 1]}}"#, "two generators called `a`"),
        (r#"{"generators": [[1, 0]], "solve": [0, 0]}"#, "unknown field `solve`"),
        ("[[1, 0, 2], [1, 0]]", "needs 3 pieces"),
        ("[[1, 1, 0]]", "not a permutation"),
        (&format!("{TWO_CYCLES}ForbiddenPairs\nA B\nEnd"), "`ForbiddenPairs` is not supported"),
    ] {
        sandbox.write("puzzle", text);
        let message = sandbox.refusal("cube count puzzle --metric qt");
        assert!(message.contains(cause), "{message}");
    }
}

#[test]
fn ksolves_blocks_and_ignored_pieces_have_their_meaning() {
    let sandbox = Sandbox::new();
    let ignoring = format!("{TWO_CYCLES}Ignore\nP\n0 0 0 1 1 1\nEnd\n");
    assert_eq!(count(&sandbox, &ignoring, ""), [1, 4, 10, 22, 42, 33, 7, 1]);
    let joined = format!("{TWO_CYCLES}Block\nP\n1 2\nEnd\n");
    assert_eq!(count(&sandbox, &joined, ""), [1, 4, 6, 6, 6, 4, 1]);
    let farthest = sandbox.json("cube count puzzle --metric qt --antipodes 1");
    let [scramble, position] = ["antipodes", "antipode_positions"].map(|key| &farthest[key][0]);
    for start in [format!("--scramble {scramble}"), format!("--position {position}")] {
        assert_eq!(
            sandbox.json(&format!("cube solve puzzle --metric qt --optimal {start}"))["length"],
            6
        );
    }
}

#[test]
fn positions_are_solved_from_words_and_from_twsearchs_files() {
    let sandbox = Sandbox::new();
    for position in ["3 1 5 2 4", "[2, 0, 4, 1, 3]"] {
        let line = format!("cube solve pancake:5 --metric qt --position '{position}'");
        assert_eq!(sandbox.json(&line)["length"], 5);
    }
    assert_eq!(
        sandbox.json("cube solve burnt-pancake:2 --metric qt --position '-1 -2'")["length"],
        4
    );
    sandbox.write("beads.tws", BEADS);
    sandbox.write("state.scr", "Scramble one\nP\n3 1 2 1 3 2 1\nEnd\n");
    let solve =
        |flags| sandbox.json(&format!("cube solve beads.tws --metric qt --optimal {flags}"));
    assert_eq!(solve("--batch state.scr")["length"], 10);
    assert_eq!(solve("--position '3 1 2 1 3 2 1' --target '1 2 3 1 2 3 1'")["length"], 7);
    let all = solve("--all --scramble \"T T S T' S T T S T'\"");
    assert_eq!((&all["length"], all["solutions"].as_array().unwrap().len()), (&json!(9), 3));
    let cube = sandbox.json("cube solve 3x3x3 --metric ht --optimal --all --scramble 'U D R'");
    assert_eq!(cube["solutions"].as_array().unwrap().len(), 2);
    // One swap is odd, and these moves are even. There are too many positions to try them all.
    let odd = "2 1 3 4 5 6 7 8 9 10 11 12 13";
    let message = sandbox.refusal(&format!("cube solve topspin:13 --metric qt --position '{odd}'"));
    assert!(message.contains("outside the group"), "{message}");
}

#[test]
fn the_families_agree_with_published_tables() {
    let sandbox = Sandbox::new();
    for name in ["lrx:8", "lx:8", "burnt-pancake:5", "topspin:8", "reversals:7", "star:7"] {
        let counted = sandbox.json(&format!("cube count {name} --metric qt"));
        assert_eq!(counted["published"][0]["agrees"], true, "{name}");
    }
    let diameters = sandbox.run("cube count lrx:4..9 --metric qt --bfile diameter").exits(0).stdout;
    assert!(diameters.ends_with("4 6\n5 10\n6 15\n7 21\n8 28\n9 36\n"), "{diameters}");
    let swept = sandbox.json("cube count lx:7..9 --metric qt --out swept");
    assert_eq!(
        [&swept["by_size"][2]["positions"], &swept["by_size"][2]["diameter"]],
        [&json!("362880"), &json!(45)]
    );
    assert_eq!(sandbox.json("resume swept")["by_size"], swept["by_size"]);
}

#[test]
fn a_small_graph_on_many_pieces_just_runs_and_a_huge_one_is_refused() {
    let sandbox = Sandbox::new();
    let pair = format!("a a{}", " b".repeat(99));
    let ring = counts(&sandbox.json(&format!("cube count lrx:101 --metric qt --solved '{pair}'")));
    assert_eq!((ring.iter().sum::<u64>(), ring.len() - 1), (5050, 124));
    let rotation: List = (1..4096).chain([0]).collect();
    let mirror: List = (0..4096).rev().collect();
    assert_eq!(
        count(&sandbox, &json!([rotation, mirror]).to_string(), "").iter().sum::<u64>(),
        8192
    );
    for puzzle in ["lrx:200", "pancake:300", "lrx:4..30", "20x20x20"] {
        assert!(
            sandbox.refusal(&format!("cube count {puzzle} --metric qt")).contains("search whole")
        );
    }
    // With its reflection, that is half of the 20 GiB that two bits for each position would take.
    let refusal = sandbox.refusal("cube count lrx:14 --metric qt --memory 8GiB");
    assert!(refusal.contains("at least 10."), "{refusal}");
    assert!(sandbox.refusal("cube count lrx:15 --metric qt --memory 8GiB").contains("needs"));
}

#[test]
fn a_puzzle_may_have_thousands_of_moves() {
    let swaps: Vec<List> = vec![vec![1, 0, 2, 3, 4, 5, 6], vec![1, 2, 3, 4, 5, 6, 0]];
    let mut derangements: Vec<List> = search(&[(0..7).collect()], &swaps).into_keys().collect();
    derangements.retain(|list| (0..7).all(|place| list[place] != place));
    assert_eq!(count(&Sandbox::new(), &json!(derangements).to_string(), ""), [1, 1854, 3185]);
}
