#!/usr/bin/env python3
"""Solving the 3x3x3: short solutions beside the min2phase crate, and shortest beside twsearch.

The crate is fetched and built in a scratch folder. TWSEARCH names the C++ twsearch (rokicki/twsearch
on GitHub), and its rows are skipped without it. TWSEARCH_PUZZLES names a folder with a 3x3x3.tws
that lists its rotations, and defaults to samples/symm in the checkout that the program was built in.
"""

import json
import os
import random
import subprocess
import tempfile
from pathlib import Path
from statistics import mean

from measure import (
    CARDINAL,
    Measurement,
    measure,
    print_header,
    print_row,
    require_equal,
    run_parts,
)

RANDOM_CUBES = 200
MOVES_FOR_A_RANDOM_CUBE = 100
# Each length of scramble, and how many of them are solved optimally.
OPTIMAL = [(12, 3), (14, 3)]
MEMORY_MIB = 2048

PEER_MANIFEST = """
[package]
name = "peer"
version = "0.0.0"
edition = "2021"

[dependencies]
min2phase = "=0.2.4"
"""
PEER_PROGRAM = """
fn main() {
    let batch = std::fs::read_to_string(std::env::args().nth(1).unwrap()).unwrap();
    for scramble in batch.lines() {
        let cube = min2phase::from_moves(&scramble.to_owned()).unwrap();
        println!("{}", min2phase::solve(&cube, 20).split_whitespace().count());
    }
}
"""


def scramble(length: int, chance: random.Random) -> str:
    """Face turns, no two neighbours of which share an axis."""
    axes = ["UD", "RL", "FB"]
    moves = []
    last = ""
    for _ in range(length):
        last = chance.choice([axis for axis in axes if axis != last])
        moves.append(chance.choice(last) + chance.choice(["", "2", "'"]))
    return " ".join(moves)


def solve(puzzle: str, metric: str, *flags: str) -> list[str]:
    quietly = ["--json", "--progress", "off", "--threads", "1", "--memory", f"{MEMORY_MIB}MiB"]
    return [CARDINAL, "cube", "solve", puzzle, "--metric", metric, *quietly, *flags]


def build_peer(folder: Path) -> str:
    (folder / "src").mkdir()
    (folder / "Cargo.toml").write_text(PEER_MANIFEST)
    (folder / "src/main.rs").write_text(PEER_PROGRAM)
    subprocess.run(["cargo", "build", "--quiet", "--release"], cwd=folder, check=True)
    return str(folder / "target/release/peer")


def lengths(ran: Measurement) -> list[int]:
    """We print an object on each line, and the peer a number."""
    answers = map(json.loads, ran.stdout.splitlines())
    return [answer["length"] if isinstance(answer, dict) else answer for answer in answers]


def short_solutions() -> None:
    chance = random.Random(1)
    cubes = [scramble(MOVES_FOR_A_RANDOM_CUBE, chance) + "\n" for _ in range(RANDOM_CUBES)]
    print_header("solver", "CPU s for one cube", "CPU ms for each further", "mean", "longest", "MB")
    with tempfile.TemporaryDirectory() as directory:
        folder = Path(directory)
        (folder / "one").write_text(cubes[0])
        (folder / "all").write_text("".join(cubes))
        solvers = {
            "ht": solve("3x3x3", "ht", "--batch"),
            "qt": solve("3x3x3", "qt", "--batch"),
            "min2phase, ht": [build_peer(folder)],
        }
        for name, command in solvers.items():
            one = measure([*command, str(folder / "one")])
            batch = measure([*command, str(folder / "all")])
            further = 1000 * (batch.cpu_seconds - one.cpu_seconds) / (RANDOM_CUBES - 1)
            found = lengths(batch)
            megabytes = round(batch.peak_megabytes)
            print_row(name, one.cpu_seconds, further, float(mean(found)), max(found), megabytes)


def twsearch(program: str, puzzle: Path, moves: str) -> tuple[Measurement, int]:
    """Its run, and the length of the solution, which is the only line that it indents."""
    limits = ["-t", "1", "-M", str(MEMORY_MIB), "--nowrite"]
    ran = measure([program, *limits, "--scramblealg", moves, str(puzzle)])
    solution = next(line for line in ran.stdout.splitlines() if line.startswith(" "))
    return ran, len(solution.split())


def shortest_solutions() -> None:
    program = os.environ.get("TWSEARCH")
    checkout = Path(program or ".").resolve().parent.parent.parent
    puzzle = Path(os.environ.get("TWSEARCH_PUZZLES", checkout / "samples/symm")) / "3x3x3.tws"
    chance = random.Random(2)
    print_header("scramble", "solver", "mean CPU s", "most MB", "distances")
    for length, count in OPTIMAL:
        runs: dict[str, list[tuple[Measurement, int]]] = {}
        for moves in (scramble(length, chance) for _ in range(count)):
            # Every solver must find the solution itself, so the scramble is hidden in a longer one.
            padded = f"{moves} (R U)105"
            puzzles = {"3x3x3": "3x3x3"} | ({"3x3x3.tws": str(puzzle)} if program else {})
            for name, path in puzzles.items():
                ran = measure(solve(path, "ht", "--optimal", "--scramble", padded))
                runs.setdefault(name, []).append((ran, ran.json()["length"]))
            if program:
                runs.setdefault("twsearch", []).append(twsearch(program, puzzle, moves))
        for name, results in runs.items():
            distances = [distance for _, distance in results]
            require_equal(name, [distance for _, distance in runs["3x3x3"]], distances)
            seconds = mean(ran.cpu_seconds for ran, _ in results)
            megabytes = round(max(ran.peak_megabytes for ran, _ in results))
            print_row(length, name, seconds, megabytes, distances)


if __name__ == "__main__":
    run_parts(short_solutions, shortest_solutions)
