#!/usr/bin/env python3
"""The runner's benchmarks: threads, the cost of saving, and the evenness of shards."""

from statistics import mean

from measure import cardinal, print_header, print_row

SORTERS = "sorters count"
CUBE = "cube count 3x3x3 --metric ht --depth"
SHARDS = 16


def threads_and_saving() -> None:
    print_header(
        "job", "1 thread, s", "2 threads, s", "speed-up", "saving every 200 ms, s", "ratio"
    )
    for job in (SORTERS, f"{CUBE} 9"):
        variants = ["--threads 1", "--threads 2", "--threads 2 --out run --checkpoint-every 200ms"]
        # The variants take turns, so that a noisy minute falls on all of them.
        rounds = [[cardinal(f"{job} {flags}").wall_seconds for flags in variants] for _ in range(5)]
        one, two, saving = map(min, zip(*rounds, strict=True))
        print_row(job, one, two, one / two, saving, saving / two)


def shards() -> None:
    print_header(f"job, in {SHARDS} shards", "mean CPU s", "slowest", "ratio")
    for job, repeats in ((SORTERS, 3), (f"{CUBE} 10", 1)):
        parts = [f"{job} --threads 1 --out run --shard {shard}/{SHARDS}" for shard in range(SHARDS)]
        seconds = [cardinal(part, repeats).cpu_seconds for part in parts]
        print_row(job, mean(seconds), max(seconds), max(seconds) / mean(seconds))


if __name__ == "__main__":
    threads_and_saving()
    shards()
