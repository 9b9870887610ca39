#!/usr/bin/env python3
"""Lists, regenerates or checks results/, which holds the result of each job in configs/.

A job that is interrupted keeps its checkpoint under runs/results/, and goes on from there.
"""

import argparse
import json
import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any

REPOSITORY = Path(__file__).resolve().parents[1]
CARDINAL = os.environ.get("CARDINAL", str(REPOSITORY / "target/release/cardinal"))
QUICK_SECONDS = 10
# Done, the answer is no, and stopped by the job's own time limit.
ANSWERED = (0, 1, 75)


def stored(name: str) -> Any:
    return json.loads((REPOSITORY / "results" / name / "result.json").read_text())


def cost(name: str) -> str:
    if not (REPOSITORY / "results" / name).exists():
        return "not yet run"
    run = stored(name)["run"]
    threads = f" on {run['threads']} threads" if run["threads"] else ""
    return f"{run['seconds']:.1f} s{threads}"


def compute(name: str, checkpoint: Path, into: Path) -> Any:
    """Runs a job, writes its result and report into a directory, and returns the result."""
    job = REPOSITORY / "configs" / f"{name}.toml"
    report = checkpoint.with_suffix(".html")
    command = [
        CARDINAL,
        "run",
        str(job),
        "--out",
        str(checkpoint),
        "--report",
        str(report),
        "--json",
    ]
    ran = subprocess.run(command, stdout=subprocess.PIPE, text=True, check=False)
    if ran.returncode not in ANSWERED:
        sys.exit(f"{name} exited with {ran.returncode}")
    result = json.loads(ran.stdout)
    into.mkdir(parents=True, exist_ok=True)
    shutil.move(report, into / "report.html")
    (into / "result.json").write_text(json.dumps(result, indent=2, ensure_ascii=False) + "\n")
    return result


def regenerate(name: str, keep: bool) -> None:
    checkpoint = REPOSITORY / "runs/results" / name
    compute(name, checkpoint, REPOSITORY / "results" / name)
    if not keep:
        shutil.rmtree(checkpoint)


def check(name: str) -> None:
    if not stored(name)["complete"]:
        print("  skipped: an unfinished result depends on the machine")
        return
    with tempfile.TemporaryDirectory() as scratch:
        fresh = compute(name, Path(scratch) / "run", Path(scratch))
    if fresh | {"run": None} != stored(name) | {"run": None}:
        sys.exit(f"{name} now gives another result than results/{name}/result.json")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("action", choices=["list", "regenerate", "check"])
    parser.add_argument("names", nargs="*", help="jobs in configs/, without .toml (default: all)")
    parser.add_argument(
        "--quick", action="store_true", help=f"only jobs that took under {QUICK_SECONDS} s"
    )
    parser.add_argument("--keep", action="store_true", help="keep the finished checkpoints")
    arguments = parser.parse_intermixed_args()
    for name in arguments.names or sorted(job.stem for job in REPOSITORY.glob("configs/*.toml")):
        if arguments.quick and stored(name)["run"]["seconds"] >= QUICK_SECONDS:
            continue
        print(f"{name}: {cost(name)}", flush=True)
        if arguments.action == "regenerate":
            regenerate(name, arguments.keep)
        elif arguments.action == "check":
            check(name)


if __name__ == "__main__":
    main()
