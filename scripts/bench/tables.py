#!/usr/bin/env python3
"""Every table that twsearch's author published, counted by both programs side by side.

TWSEARCH names its program, and TWSEARCH_RESULTS a checkout of rokicki/twsearch-results. Name some
tables, such as `megaminx-qt`, or none for all. Each is counted to the first depth that takes
twsearch five seconds, or to the one before if that would take it over a minute.
"""

import os
import statistics
import sys
from dataclasses import dataclass
from pathlib import Path

from measure import cardinal, print_header, print_row, require_equal
from twsearch import layer_size, their_layers, their_program

LEAST_SECONDS = 5.0
MOST_SECONDS = 60.0


@dataclass(frozen=True)
class Table:
    """One log."""

    puzzle: Path
    metric: str
    counts: list[int]

    @property
    def name(self) -> str:
        return f"{self.puzzle.stem}-{self.metric}"


@dataclass(frozen=True)
class Ratio:
    """How many times as fast we counted one table."""

    times: float
    name: str
    has_symmetry: bool


def read_table(log: Path, samples: Path) -> Table | None:
    """Nothing, if twsearch does not ship its puzzle. One that lists its rotations is preferred."""
    lines = log.read_text().splitlines()
    command = next(line for line in lines if line.endswith(".tws")).split()
    files = (samples / folder / Path(command[-1]).name for folder in ("symm", "main"))
    puzzle = next((file for file in files if file.exists()), None)
    counts = [size for size in map(layer_size, lines) if size]
    return Table(puzzle, "qt" if "-q" in command else "ht", counts) if puzzle else None


def their_count(program: Path, table: Table) -> tuple[float, list[int]]:
    """The CPU seconds and the counts, to the depth that this benchmark takes."""
    counts: list[int] = []
    spent = 0.0
    with their_layers(program, table.puzzle, table.metric) as layers:
        for count, seconds in layers:
            if not count:
                break
            counts.append(count)
            spent = seconds
            following = table.counts[len(counts) : len(counts) + 1]
            if spent >= LEAST_SECONDS or not following:
                break
            if spent >= 1 and spent * following[0] / count > MOST_SECONDS:
                break
    return spent, counts


def compare(program: Path, table: Table) -> Ratio:
    seconds, theirs = their_count(program, table)
    depth = len(theirs) - 1
    flags = f"--metric {table.metric} --depth {depth} --threads 1 --memory 8GiB"
    ours = cardinal(f"cube count {table.puzzle} {flags}")
    answer = ours.json()
    counts = [int(count) for count in answer["at_distance"]]
    require_equal(f"{table.name}, beside twsearch", counts, theirs)
    require_equal(f"{table.name}, beside its log", counts, table.counts[: depth + 1])
    symmetries = answer["symmetries"] or 1
    ratio = Ratio(seconds / ours.cpu_seconds, table.name, symmetries > 1)
    cost = (ours.cpu_seconds, round(ours.peak_megabytes))
    print_row(table.name, depth, answer["method"], symmetries, *cost, seconds, ratio.times)
    return ratio


def summarize(kind: str, ratios: list[Ratio]) -> None:
    if ratios:
        ratios = sorted(ratios, key=lambda ratio: ratio.times)
        worst = ", ".join(f"{ratio.name} {ratio.times:.1f}" for ratio in ratios[:5])
        median = statistics.median(ratio.times for ratio in ratios)
        print_row(kind, len(ratios), median, worst)


def main() -> None:
    if not (program := their_program()):
        return
    samples = (program.parent / "../../samples").resolve()
    tables = []
    for log in sorted(Path(os.environ["TWSEARCH_RESULTS"], "godsnumber").glob("*.log")):
        if not (table := read_table(log, samples)):
            print(f"{log.name} is skipped: twsearch does not ship its puzzle.")
        elif table.name in sys.argv[1:] or not sys.argv[1:]:
            tables.append(table)
    print_header("table", "depth", "method", "symmetries", "CPU s", "MB", "twsearch's s", "ratio")
    ratios = [compare(program, table) for table in tables]
    print_header("tables", "number", "median ratio", "the worst")
    summarize("with symmetry", [ratio for ratio in ratios if ratio.has_symmetry])
    summarize("with none", [ratio for ratio in ratios if not ratio.has_symmetry])


if __name__ == "__main__":
    main()
