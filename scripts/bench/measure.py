"""Times whole commands, and prints benchmark tables.

Machines vary, so every benchmark runs both of its sides in one go and reports their ratio.
"""

import json
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

REPOSITORY = Path(__file__).resolve().parents[2]
CARDINAL = os.environ.get("CARDINAL", str(REPOSITORY / "target/release/cardinal"))
BEFORE = os.environ.get("CARDINAL_BEFORE")
QUIETLY = ["--json", "--progress", "off"]


@dataclass(frozen=True)
class Measurement:
    """One run of one command."""

    cpu_seconds: float
    wall_seconds: float
    peak_megabytes: float
    stdout: str

    def json(self) -> Any:
        return json.loads(self.stdout)


def measure(command: Sequence[str], exit_codes: Sequence[int] = (0,)) -> Measurement:
    """Runs a command in an empty directory, so that it finds no checkpoint and leaves none."""
    with tempfile.TemporaryDirectory() as directory, tempfile.TemporaryFile("w+") as stdout:
        started = time.perf_counter()
        process = subprocess.Popen(command, cwd=directory, stdout=stdout)
        _, status, usage = os.wait4(process.pid, 0)
        wall_seconds = time.perf_counter() - started
        process.returncode = os.waitstatus_to_exitcode(status)
        if process.returncode not in exit_codes:
            sys.exit(f"{' '.join(command)} exited with {process.returncode}")
        stdout.seek(0)
        cpu_seconds = usage.ru_utime + usage.ru_stime
        return Measurement(cpu_seconds, wall_seconds, usage.ru_maxrss * 1024 / 1e6, stdout.read())


def cardinal(arguments: str, repeats: int = 1, exit_codes: Sequence[int] = (0,)) -> Measurement:
    """The quickest of some runs of a search or a check, with JSON output."""
    command = [CARDINAL, *arguments.split(), *QUIETLY]
    runs = [measure(command, exit_codes) for _ in range(repeats)]
    return min(runs, key=lambda run: run.wall_seconds)


def print_beside_earlier_build(job: str, key: str | None, repeats: int) -> None:
    """One row, on one thread. The two builds take turns, and must agree on `key` or else on all."""
    programs = [CARDINAL, BEFORE] if BEFORE else [CARDINAL]
    commands = [[program, *job.split(), "--threads", "1", *QUIETLY] for program in programs]
    rounds = [list(map(measure, commands)) for _ in range(repeats)]
    by_program = zip(*rounds, strict=True)
    ours, *earlier = (min(runs, key=lambda run: run.cpu_seconds) for runs in by_program)
    cells: list[object] = ["", ""]
    for theirs in earlier:
        answers = (run.json()[key] if key else run.stdout for run in (ours, theirs))
        require_equal(job, *answers)
        cells = [theirs.cpu_seconds, theirs.cpu_seconds / ours.cpu_seconds]
    print_row(job, ours.cpu_seconds, round(ours.peak_megabytes), *cells)


def run_parts(*parts: Callable[[], None]) -> None:
    """Runs the parts that the command line names, or all of them."""
    by_name = {part.__name__: part for part in parts}
    if unknown := set(sys.argv[1:]) - set(by_name):
        sys.exit(f"there is no part {min(unknown)}; the parts are {', '.join(by_name)}")
    for name in sys.argv[1:] or by_name:
        by_name[name]()


def example(package: str, name: str) -> str:
    """Builds one of the project's example programs, and returns its path."""
    build = ["cargo", "build", "--quiet", "--release", "--package", package, "--example", name]
    subprocess.run(build, cwd=REPOSITORY, check=True)
    return str(REPOSITORY / "target/release/examples" / name)


def require_equal(job: str, ours: object, theirs: object) -> None:
    """A comparison of speeds means nothing unless the answers agree."""
    if ours != theirs:
        sys.exit(f"{job}: the answers differ: {ours} and {theirs}")


def print_header(*columns: str) -> None:
    print()
    print_row(*columns)
    print_row(*["---"] * len(columns))


def print_row(*cells: object) -> None:
    """One row of a Markdown table."""
    spelled = (f"{cell:.2f}" if isinstance(cell, float) else str(cell) for cell in cells)
    print("|", " | ".join(spelled), "|", flush=True)
