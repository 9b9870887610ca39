#!/usr/bin/env python3
"""The card game's benchmarks, beside ganak, clingo, CP-SAT and the plain simulator.

Name some parts, or none for all. CARDINAL_BEFORE names an earlier build to compare with.
"""

import sys
from pathlib import Path

from measure import (
    cardinal,
    example,
    measure,
    print_beside_earlier_build,
    print_header,
    print_row,
    require_equal,
    run_parts,
)

SOLVERS = str(Path(__file__).with_name("solvers.py"))
CONTESTS = [
    ("sorters count", "sorters", ["ganak_count"]),
    ("sorters count --cards 3..5 --sight order", "sorters", ["clingo_order_count"]),
    (
        "sorters best --cards 4 --minimize worst",
        "value",
        ["clingo_least_worst", "cp_sat_least_worst"],
    ),
]
# Each job, the key on which the two builds must agree (none for a listing), and how often it is run.
JOBS = [
    ("sorters count", "sorters", 5),
    ("sorters count --histogram", "by_total", 1),
    ("sorters count --cards 3..4 --sight low", "sorters", 1),
    ("sorters count --cards 3..5 --sight low", "sorters", 1),
    ("sorters count --cards 3..5 --sight order", "sorters", 5),
    ("sorters best --cards 4 --minimize worst", "value", 3),
    ("sorters list --cards 3..6 --sight order", None, 1),
    ("sorters list --cards 3..5 --sight low --sample 100", None, 1),
]


def beside_solvers() -> None:
    print_header("job", "CPU s", "peer", "its CPU s", "ratio")
    for job, key, peers in CONTESTS:
        ours = cardinal(f"{job} --threads 1", repeats=3)
        for peer in peers:
            theirs = measure([sys.executable, SOLVERS, peer])
            require_equal(job, str(ours.json()[key]), theirs.stdout.split()[-1])
            ratio = theirs.cpu_seconds / ours.cpu_seconds
            print_row(job, ours.cpu_seconds, peer, theirs.cpu_seconds, ratio)


def beside_the_earlier_build() -> None:
    print_header("job", "CPU s", "MB", "before", "ratio")
    for job, key, repeats in JOBS:
        print_beside_earlier_build(job, key, repeats)


def beside_the_simulator() -> None:
    print_header("every start of Infeld's policy", "wall s", "MB", "CPU ns a start")
    plain = measure([example("cardinal-sorters", "plain_simulator")])
    for cards in (8, 9, 10):
        ours = cardinal(f"policy check infeld --cards {cards}", repeats=3 if cards < 10 else 1)
        size = ours.json()["by_cards"][0]
        runs = [(f"{cards} cards", ours)]
        if cards == 8:
            require_equal("8 cards", f"{size['worst']} {size['total']}", plain.stdout.strip())
            runs.insert(0, ("8 cards, plain simulator", plain))
        for name, run in runs:
            print_row(
                name,
                run.wall_seconds,
                round(run.peak_megabytes),
                round(run.cpu_seconds * 1e9 / int(size["starts"])),
            )


if __name__ == "__main__":
    run_parts(beside_solvers, beside_the_earlier_build, beside_the_simulator)
