#!/usr/bin/env python3
"""Times real units of the 3x3x3's deep counts, and scales them to the whole count.

A shard's units are a seeded sample, spread evenly over the list. Two shards of different sizes
build the same tables, so the difference of their times is that of the further units alone.
"""

import sys

from measure import cardinal, print_header, print_row

SETTINGS = "--metric ht --threads 1 --memory 4GiB"
# About so many units are in the smaller shard, and in the larger.
FEW_UNITS = 8
MANY_UNITS = 48


def time_units(depth: int) -> None:
    job = f"cube count 3x3x3 --depth {depth} {SETTINGS}"
    estimate = cardinal(f"{job} --estimate").json()["estimate"]
    few, many = (
        cardinal(f"{job} --out run --shard 0/{estimate['units'] // units}")
        for units in (FEW_UNITS, MANY_UNITS)
    )
    units = many.json()["run"]["units_done"] - few.json()["run"]["units_done"]
    each = (many.cpu_seconds - few.cpu_seconds) / units
    hours = [each * estimate["units"] / 3600, estimate["cpu_seconds"]["expected"] / 3600]
    print_row(depth, estimate["units"], units, each, round(many.peak_megabytes), *hours)


if __name__ == "__main__":
    print_header("half turns", "units", "timed", "CPU s each", "MB", "core-hours", "by --estimate")
    for depth in sys.argv[1:] or ["12", "13", "14"]:
        time_units(int(depth))
