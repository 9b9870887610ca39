"""Counts of puzzle files, beside the C++ twsearch (rokicki/twsearch on GitHub).

TWSEARCH names its program, and TWSEARCH_PUZZLES a folder of definitions that list their rotations.
That defaults to samples/symm in the checkout that the program was built in.
"""

import os
import re
import signal
import subprocess
import tempfile
from pathlib import Path

from measure import cardinal, measure, print_header, print_row, require_equal

# Each file, the depth that takes twsearch about a second, the deepest that it can do in some
# gigabytes, and ours. Its time for each position only grows with the depth.
PUZZLES = [("3x3x3", 7, 8, 8), ("4x4x4", 5, 6, 7), ("megaminx", 5, 6, 7)]
# Each number of pancakes, and how often it is run.
PANCAKES = [(9, 5), (12, 1)]
TWSEARCH_MEGABYTES = 8000


def their_count(program: str, puzzle: Path, depth: int) -> tuple[float, list[int]]:
    """The CPU seconds and the counts. It has no limit on depth, so it is ended at that line."""
    command = [program, "-g", "-F", "-t", "1", "-M", str(TWSEARCH_MEGABYTES), str(puzzle)]
    process = subprocess.Popen(command, stdout=subprocess.PIPE, text=True)
    counts: list[int] = []
    for line in process.stdout or []:
        counts += [int(count) for count in re.findall(r" scnt (\d+)", line)]
        if len(counts) > depth:
            break
    os.kill(process.pid, signal.SIGKILL)
    usage = os.wait4(process.pid, 0)[2]
    return usage.ru_utime + usage.ru_stime, counts


def their_program() -> Path | None:
    if "TWSEARCH" not in os.environ:
        print("\nTWSEARCH is not set, so the rows beside twsearch are skipped.")
        return None
    return Path(os.environ["TWSEARCH"]).resolve()


def to_a_depth() -> None:
    if not (program := their_program()):
        return
    samples = program.parent / "../../samples/symm"
    folder = Path(os.environ.get("TWSEARCH_PUZZLES", samples)).resolve()
    print_header("job", "CPU s", "MB", "ns a position", "twsearch's depth", "its ns", "ratio")
    for name, quick, their_deepest, our_deepest in PUZZLES:
        puzzle = folder / f"{name}.tws"
        for their_depth, depth in [(quick, quick), (their_deepest, our_deepest)]:
            flags = f"--metric ht --depth {depth} --threads 1 --memory 2GiB"
            ours = cardinal(f"cube count {puzzle} {flags}")
            counts = [int(count) for count in ours.json()["at_distance"]]
            seconds, theirs = their_count(str(program), puzzle, their_depth)
            require_equal(name, counts[: their_depth + 1], theirs)
            our_rate = ours.cpu_seconds * 1e9 / sum(counts)
            their_rate = seconds * 1e9 / sum(theirs)
            cost = (ours.cpu_seconds, round(ours.peak_megabytes), our_rate)
            job = f"{puzzle.name}, {depth} half turns"
            print_row(job, *cost, their_depth, their_rate, their_rate / our_rate)


def pancakes(count: int) -> str:
    """The definition of a stack of pancakes."""

    def flipped(top: int) -> str:
        return " ".join(map(str, [*range(top, 0, -1), *range(top + 1, count + 1)]))

    moves = (
        f"Move F{chr(ord('A') + top)}\nP\n{flipped(top)}\nEnd\n" for top in range(2, count + 1)
    )
    return f"Name Pancakes\nSet P {count} 1\nSolved\nP\n{flipped(0)}\nEnd\n{''.join(moves)}"


def whole_groups() -> None:
    """Without -F, twsearch takes two bits for each state."""
    if not (program := their_program()):
        return
    print_header("job", "CPU s", "MB", "twsearch's CPU s", "its MB", "ratio")
    for count, repeats in PANCAKES:
        with tempfile.TemporaryDirectory() as directory:
            puzzle = Path(directory) / "pancakes.tws"
            puzzle.write_text(pancakes(count))
            ours = cardinal(f"cube count {puzzle} --metric ht --threads 1", repeats)
            command = [str(program), "-g", "-t", "1", "-M", str(TWSEARCH_MEGABYTES), str(puzzle)]
            theirs = min(
                (measure(command) for _ in range(repeats)), key=lambda run: run.cpu_seconds
            )
        counts = re.findall(r"^Dist \d+ cnt ([1-9]\d*)", theirs.stdout, re.MULTILINE)
        require_equal(puzzle.name, ours.json()["at_distance"], counts)
        costs = [
            cost for run in (ours, theirs) for cost in (run.cpu_seconds, round(run.peak_megabytes))
        ]
        print_row(f"{count} pancakes", *costs, theirs.cpu_seconds / ours.cpu_seconds)
