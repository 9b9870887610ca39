"""Counts of puzzle files, beside the C++ twsearch (rokicki/twsearch on GitHub).

TWSEARCH names its program. tables.py has the counts to a depth.
"""

import os
import re
import subprocess
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from measure import cardinal, measure, print_header, print_row, require_equal

# Each number of pancakes, and how often it is run.
PANCAKES = [(9, 5), (12, 1)]
TWSEARCH_MEGABYTES = 8000


def layer_size(line: str) -> int | None:
    """The positions of a `Dist` line. With symmetry, `cnt` is of classes and `scnt` of positions."""
    found = re.match(r"Dist \d+ (?:cnt \d+ tot \d+ scnt |cnt )?(\d+)", line)
    return int(found[1]) if found else None


@contextmanager
def their_layers(program: Path, puzzle: Path, metric: str) -> Iterator[Iterator[tuple[int, float]]]:
    """Each count, with the CPU seconds so far. twsearch has no limit on depth, so it is ended."""
    flags = ["-g", "-F", "-t", "1", "-M", str(TWSEARCH_MEGABYTES), *["-q"][: metric == "qt"]]
    with subprocess.Popen([program, *flags, puzzle], stdout=subprocess.PIPE, text=True) as process:

        def cpu_seconds() -> float:
            fields = Path(f"/proc/{process.pid}/stat").read_text().rpartition(")")[2].split()
            return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")

        sizes = map(layer_size, process.stdout or [])
        try:
            yield ((size, cpu_seconds()) for size in sizes if size is not None)
        finally:
            process.kill()


def their_program() -> Path | None:
    if "TWSEARCH" not in os.environ:
        print("\nTWSEARCH is not set, so the rows beside twsearch are skipped.")
        return None
    return Path(os.environ["TWSEARCH"]).resolve()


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
