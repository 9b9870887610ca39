#!/usr/bin/env python3
"""Counts of positions, beside twsearch and an earlier build. Name some parts, or none for all.

twsearch.py says how to name twsearch. CARDINAL_BEFORE names the earlier build.
"""

from measure import cardinal, print_beside_earlier_build, print_header, print_row, run_parts
from twsearch import whole_groups

# Each job, and how often it is run.
JOBS = [
    ("3x3x3 --metric ht --depth 8", 5),
    ("3x3x3 --metric ht --depth 9", 3),
    ("3x3x3 --metric ht --depth 10 --memory 1GiB", 1),
    ("3x3x3 --metric qt --depth 9", 5),
    ("2x2x2 --metric ht", 5),
    ("3x3x3 --metric ht --pieces corners", 3),
    ("3x3x3 --metric ht --moves U,R", 3),
]
# The first release could do none of these.
LARGE_GROUPS = [
    "3x3x3 --metric ht --pieces edges --omit-orientations edges",
    "3x3x3 --metric ht --moves U,D,R2,L2,F2,B2 --memory 1GiB",
    "pancake:13 --metric ht --memory 2GiB",
]


def beside_the_earlier_build() -> None:
    print_header("job", "CPU s", "MB", "before", "ratio")
    for job, repeats in JOBS:
        print_beside_earlier_build(f"cube count {job}", "at_distance", repeats)


def large_groups() -> None:
    print_header("job", "positions", "symmetries", "CPU s", "MB")
    for job in LARGE_GROUPS:
        ours = cardinal(f"cube count {job} --threads 1")
        positions = f"{int(ours.json()['within']):,}"
        symmetries = ours.json()["symmetries"]
        print_row(job, positions, symmetries, ours.cpu_seconds, round(ours.peak_megabytes))


if __name__ == "__main__":
    run_parts(whole_groups, large_groups, beside_the_earlier_build)
