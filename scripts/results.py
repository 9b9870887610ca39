#!/usr/bin/env python3
"""Lists, regenerates, checks or redraws results/, which holds the result of each job in configs/.

`check` recomputes results. `redraw` draws every page and the index again from the stored results,
and `check-pages` fails if that would change one.
A job that is interrupted keeps its checkpoint under runs/results/, and goes on from there.
"""

import argparse
import json
import lzma
import math
import os
import re
import shutil
import string
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any

REPOSITORY = Path(__file__).resolve().parents[1]
PROGRAM = os.environ.get("CARDINAL", str(REPOSITORY / "target/release/cardinal"))
CARDINAL = os.path.abspath(shutil.which(PROGRAM) or PROGRAM)
RESULTS = REPOSITORY / "results"
STYLE = REPOSITORY / "crates/report/templates/page.css"
PICTURE = "sorters-by-worst-case.svg"
QUICK_SECONDS = 10
# Done, the answer is no, it is open, and stopped by the job's own time limit.
ANSWERED = (0, 1, 3, 75)
# The index opens with these.
MAIN_RESULTS = [
    "sorters-count",
    "census-order",
    "census-order-open",
    "census-low",
    "census-high",
    "prove-infeld",
    "time-chiba",
    "bounds-3x3x3-kociemba-ht",
    "cube-megaminx-10-quarter-turns",
]
NAVIGATION = '<nav><a href="../index.html">All results</a> · <a href="../../README.md#manual">Manual</a></nav>'
# The heading in the index for the first word of each command.
TOPICS = {
    "main": "The main results",
    "sorters": "All the card policies",
    "policy": "One card policy",
    "cube": "Cubes and other puzzles",
    "trick": "The 21-card trick",
}


def stored(name: str) -> Any:
    return json.loads((RESULTS / name / "result.json").read_text())


def cost(name: str) -> str:
    if not (RESULTS / name).exists():
        return "not yet run"
    run = stored(name)["run"]
    threads = f" on {run['threads']} threads" if run["threads"] else ""
    return f"{run['seconds']:.1f} s{threads}"


def compute(name: str, checkpoint: Path) -> Any:
    """Runs a job, and returns its result."""
    # A page's command names the input files as they are named here.
    command = [CARDINAL, "run", f"configs/{name}.toml", "--out", str(checkpoint), "--json"]
    ran = subprocess.run(command, cwd=REPOSITORY, stdout=subprocess.PIPE, text=True, check=False)
    if ran.returncode not in ANSWERED:
        sys.exit(f"{name} exited with {ran.returncode}")
    return json.loads(ran.stdout)


def regenerate(name: str, keep: bool) -> None:
    checkpoint = REPOSITORY / "runs/results" / name
    result = compute(name, checkpoint)
    (RESULTS / name).mkdir(exist_ok=True)
    text = json.dumps(result, indent=2, ensure_ascii=False) + "\n"
    (RESULTS / name / "result.json").write_text(text)
    if result.get("certificate"):
        shutil.copy(checkpoint / "certificate.json", RESULTS / name)
    if (checkpoint / "open.jsonl").exists():
        shutil.copy(checkpoint / "open.jsonl", RESULTS / name)
    for lines in (checkpoint / "verdicts.jsonl", checkpoint / "times.jsonl"):
        if lines.exists():
            (RESULTS / name / f"{lines.name}.xz").write_bytes(lzma.compress(lines.read_bytes()))
    if not keep:
        shutil.rmtree(checkpoint)


def holds(fresh: Any, old: Any) -> bool:
    """Whether a fresh result says all that an old one does. It may have more keys."""
    if isinstance(old, dict) and isinstance(fresh, dict):
        # The keys of a histogram are its data.
        if all(key.isdigit() for key in old):
            return bool(fresh == old)
        return all(key in fresh and holds(fresh[key], old[key]) for key in old)
    if isinstance(old, float) and isinstance(fresh, float):
        # The last digits of a fit depend on the order of its sums.
        return math.isclose(fresh, old)
    if isinstance(old, list) and isinstance(fresh, list):
        return len(fresh) == len(old) and all(map(holds, fresh, old))
    return bool(fresh == old)


def check(name: str) -> None:
    if not stored(name)["complete"]:
        print("  skipped: an unfinished result depends on the machine")
        return
    with tempfile.TemporaryDirectory() as scratch:
        fresh = compute(name, Path(scratch) / "run")
    if not holds(fresh | {"run": None}, stored(name) | {"run": None}):
        sys.exit(f"{name} now gives another result than results/{name}/result.json")


def draw(name: str, export: str | None = None) -> str:
    """The page of a stored result, or one export, drawn where there is no other file to read."""
    with tempfile.TemporaryDirectory() as scratch:
        # A page links to the files beside it, by their names alone.
        for file in (RESULTS / name).iterdir():
            (Path(scratch) / file.name).touch()
        shutil.copy(RESULTS / name / "result.json", scratch)
        command = [CARDINAL, "report", scratch, *(["--export", scratch] if export else [])]
        if subprocess.run(command, stdout=subprocess.DEVNULL, check=False).returncode != 0:
            sys.exit(f"results/{name}/result.json cannot be drawn")
        return (Path(scratch) / (export or "report.html")).read_text()


def index(pages: dict[str, str]) -> str:
    """A page that links each of these by its question, over its answer."""
    entries: dict[str, list[str]] = {topic: [] for topic in TOPICS}
    for name, page in ({name: pages[name] for name in MAIN_RESULTS} | pages).items():
        # Both are markup already.
        question, answer = re.findall(r'<h1>(.*?)</h1>\s*<p class="answer">(.*?)</p>', page)[0]
        mark = "" if stored(name)["complete"] else "<strong>Unfinished.</strong> "
        link = f'<a href="{name}/report.html">{question}</a>'
        topic = "main" if name in MAIN_RESULTS else stored(name)["job"]["command"].split()[0]
        entries[topic].append(f"<p>{link}<br>{mark}{answer} <small>({name})</small></p>\n")
    sections = (
        f"<section>\n<h2>{TOPICS[topic]}</h2>\n{''.join(links)}</section>\n"
        for topic, links in entries.items()
    )
    template = string.Template((REPOSITORY / "scripts/results-index.html").read_text())
    return template.substitute(style=STYLE.read_text(), sections="".join(sections))


def drawn_pages() -> dict[Path, str]:
    """What each page under results/ should hold, and the README's picture."""
    names = [result.parent.name for result in RESULTS.glob("*/result.json")]
    # So that a cube of 10 layers comes after one of 9.
    names.sort(key=lambda name: re.sub(r"\d+", lambda digits: digits[0].zfill(9), name))
    pages = {name: draw(name) for name in names}
    reports = {
        RESULTS / name / "report.html": page.replace("<main>", f"<main>\n{NAVIGATION}", 1)
        for name, page in pages.items()
    }
    picture = {REPOSITORY / "docs" / PICTURE: draw("sorters-histograms", PICTURE)}
    return reports | {RESULTS / "index.html": index(pages)} | picture


def redraw() -> None:
    for path, page in drawn_pages().items():
        path.write_text(page)


def check_pages() -> None:
    pages = drawn_pages()
    paths = sorted({*pages, *RESULTS.glob("*/report.html")})
    stale = [path for path in paths if not path.exists() or path.read_text() != pages.get(path)]
    for path in stale:
        print(f"{path.relative_to(REPOSITORY)} is not what the templates give")
    if stale:
        sys.exit("run `scripts/results.py redraw`")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("action", choices=["list", "regenerate", "check", "redraw", "check-pages"])
    parser.add_argument("names", nargs="*", help="jobs in configs/, without .toml (default: all)")
    parser.add_argument(
        "--quick", action="store_true", help=f"only jobs that took under {QUICK_SECONDS} s"
    )
    parser.add_argument("--keep", action="store_true", help="keep the finished checkpoints")
    arguments = parser.parse_intermixed_args()
    if arguments.action == "redraw":
        return redraw()
    if arguments.action == "check-pages":
        return check_pages()
    for name in arguments.names or sorted(job.stem for job in REPOSITORY.glob("configs/*.toml")):
        if arguments.quick and stored(name)["run"]["seconds"] >= QUICK_SECONDS:
            continue
        print(f"{name}: {cost(name)}", flush=True)
        if arguments.action == "regenerate":
            regenerate(name, arguments.keep)
        elif arguments.action == "check":
            check(name)
    if arguments.action == "regenerate":
        redraw()


if __name__ == "__main__":
    main()
