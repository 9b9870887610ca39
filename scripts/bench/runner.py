#!/usr/bin/env python3
"""The runner's benchmarks: threads, the cost of saving, and the evenness of shards."""

from concurrent.futures import ThreadPoolExecutor
from statistics import mean, median

from measure import cardinal, print_header, print_row, run_parts

SORTERS = "sorters count"
CUBE = "cube count 3x3x3 --metric ht --depth"
MEGAMINX = "cube count megaminx --metric"
SHARDS = 16
ROUNDS = 3


def threads_and_saving() -> None:
    columns = [
        "1 thread, s",
        "2 threads, s",
        "speed-up",
        "the machine's own",
        "saving often, s",
        "ratio",
    ]
    print_header("job", *columns)
    for job in (
        SORTERS,
        f"{CUBE} 9",
        f"{MEGAMINX} qt --depth 8",
        "cube count pancake:12 --metric ht",
    ):
        # The variants take turns, so that a noisy minute falls on all of them.
        rounds = [one_round(f"{job} --out run") for _ in range(ROUNDS)]
        one, two, side_by_side, saving = map(median, zip(*rounds, strict=True))
        print_row(job, one, two, one / two, 2 * one / side_by_side, saving, saving / two)


def one_round(job: str) -> tuple[float, float, float, float]:
    """Two separate one-thread runs side by side show what the machine's second core is worth."""

    def seconds(flags: str) -> float:
        return cardinal(f"{job} {flags}").wall_seconds

    one, two = seconds("--threads 1"), seconds("--threads 2")
    with ThreadPoolExecutor(2) as pool:
        side_by_side = mean(pool.map(seconds, ["--threads 1"] * 2))
    return one, two, side_by_side, seconds("--threads 2 --checkpoint-every 200ms")


def shards() -> None:
    print_header(f"job, in {SHARDS} shards", "mean CPU s", "slowest", "ratio")
    for job, repeats in ((SORTERS, 7), (f"{CUBE} 10", 1), (f"{MEGAMINX} ht --depth 7", 2)):
        parts = [f"{job} --threads 1 --out run --shard {shard}/{SHARDS}" for shard in range(SHARDS)]
        rounds = [[cardinal(part).cpu_seconds for part in parts] for _ in range(repeats)]
        seconds = [min(times) for times in zip(*rounds, strict=True)]
        print_row(job, mean(seconds), max(seconds), max(seconds) / mean(seconds))


if __name__ == "__main__":
    run_parts(threads_and_saving, shards)
