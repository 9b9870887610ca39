#!/usr/bin/env python3
"""Whole Cayley graphs of the built-in families, beside CayleyPy on one thread."""

import os
import time

from measure import cardinal, print_header, print_row, require_equal, run_parts

# Our name, CayleyPy's, and a size that takes it up to about a minute and a half.
FAMILIES = [
    ("lrx", "lrx", 11),
    ("lx", "lx", 11),
    ("topspin", "top_spin", 11),
    ("pancake", "pancake", 10),
    ("star", "stars", 10),
    ("reversals", "full_reversals", 10),
    ("burnt-pancake", "burnt_pancake", 8),
]


def by_cayleypy(family: str, size: int) -> tuple[list[int], float]:
    """The positions at each distance, and the CPU seconds without those of its import."""
    os.environ["OMP_NUM_THREADS"] = os.environ["NUMBA_NUM_THREADS"] = "1"
    from cayleypy import CayleyGraph, PermutationGroups
    from cayleypy.algo import bfs_bitmask

    started = time.process_time()
    graph = CayleyGraph(getattr(PermutationGroups, family)(size), device="cpu")
    # Its leaner search takes a bit for each of n! states, which is too many for 2n stickers.
    layers = graph.bfs().layer_sizes if family == "burnt_pancake" else bfs_bitmask(graph)
    return [int(layer) for layer in layers], time.process_time() - started


def families() -> None:
    print_header("job", "positions", "ours", "CayleyPy", "ratio")
    for name, their_name, size in FAMILIES:
        job = f"{name}:{size}"
        ours = cardinal(f"cube count {job} --metric qt --threads 1", repeats=3)
        layers, seconds = by_cayleypy(their_name, size)
        require_equal(job, [int(layer) for layer in ours.json()["at_distance"]], layers)
        figures = ours.cpu_seconds, seconds
        print_row(f"`{job}`", f"{sum(layers):,}", *figures, round(seconds / ours.cpu_seconds))


if __name__ == "__main__":
    run_parts(families)
