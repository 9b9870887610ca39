#!/usr/bin/env python3
"""Holds each stored census to its verdicts, and has the checker read a seeded sample of them."""

import argparse
import json
import lzma
import math
import random
import subprocess
import sys
from collections import Counter

from results import CARDINAL, RESULTS, stored

SEED = 1
# A share in a sample may be so many standard deviations from the whole census's.
DEVIATIONS = 4

# Each view, with a move that is offered in it.
Offers = frozenset[tuple[str, str]]


def lines_of(name: str) -> list[str]:
    return (
        lzma.decompress((RESULTS / name / "verdicts.jsonl.xz").read_bytes()).decode().splitlines()
    )


def ask(command: str, lines: list[str], codes: tuple[int, ...] = (0,)) -> str:
    words = [CARDINAL, *command.split(), "--json", "--progress", "off"]
    text = "\n".join(lines)
    ran = subprocess.run(words, input=text, stdout=subprocess.PIPE, text=True, check=False)
    if ran.returncode not in codes:
        sys.exit(f"`{command}` said {ran.stdout}")
    return ran.stdout


def offers(policy: str) -> Offers:
    rows = (row.split(" : ") for row in policy.splitlines() if " : " in row)
    return frozenset((view, move) for view, moves in rows for move in moves.split(" or "))


def mirror(policy: Offers) -> Offers:
    swapped = {"middle": "right", "right": "middle"}
    return frozenset(
        (view[0:2] + view[4] + view[1:3], " ".join(swapped.get(w, w) for w in move.split()))
        for view, move in policy
    )


def hold_lines_to_counts(name: str, lines: dict[str, list[str]]) -> None:
    found = Counter({verdict: len(some) for verdict, some in lines.items()})
    reported = Counter({verdict: int(stored(name)[verdict]) for verdict in lines})
    if found != reported:
        sys.exit(f"{name}: its lines are {found}, and its result says {reported}")
    if lines["open"] != (RESULTS / name / "open.jsonl").read_text().splitlines():
        sys.exit(f"{name}: open.jsonl is not its open lines")


def hold_families_to_sample(name: str, families: list[str]) -> None:
    """The sample was decided one policy at a time, and this recounts it with no code of Cardinal."""
    covers = [offers(family) for family in families]
    covered: Counter[str] = Counter()
    draws = [json.loads(line) for line in lines_of(f"{name}-sample")]
    for draw in draws:
        policy = offers(draw["policy"])
        image = mirror(policy)
        covered[draw["verdict"]] += any(policy <= cover or image <= cover for cover in covers)
    share = int(stored(name)["proved"]) / int(stored(name)["candidates"])
    deviation = math.sqrt(len(draws) * share * (1 - share))
    if covered["refuted"] or abs(covered.total() - len(draws) * share) > DEVIATIONS * deviation:
        sys.exit(f"{name} proves {share:.1%}, but of its sample it covers {covered}")
    print(f"{name}: its families cover {dict(covered)} of {len(draws)} draws", flush=True)


def play_members(name: str, families: list[str], count: int) -> None:
    """A family's proof may be only about the members that sort three to five cards."""
    draw = random.Random(SEED)

    def member(family: str) -> str:
        rows = (row.rpartition(" : ") for row in family.splitlines())
        return "\n".join(view + colon + draw.choice(to.split(" or ")) for view, colon, to in rows)

    drawn = [json.dumps({"policy": member(draw.choice(families))}) for _ in range(4 * count)]
    small = ask("policy check - --each --cards 3..5", drawn, codes=(0, 1)).splitlines()
    sorters = [it for it, line in zip(drawn, small, strict=True) if json.loads(line)["sorts"]]
    members = sorters[:count]
    ask(f"policy check - --each --cards 8..12 --sample 20 --seed {SEED}", members)
    print(f"{name}: {len(members)} members sort random starts of 8 to 12 cards", flush=True)


def verify(name: str, sample: int) -> None:
    lines: dict[str, list[str]] = {"proved": [], "refuted": [], "open": []}
    for line in lines_of(name):
        lines[json.loads(line)["verdict"]].append(line)
    if "families" not in stored(name):
        hold_lines_to_counts(name, lines)
    else:
        families = [json.loads(line)["policy"] for line in lines["proved"]]
        if len(families) != int(stored(name)["families"]):
            sys.exit(f"{name} has {len(families)} families, and its result counts others")
        if (RESULTS / f"{name}-sample").exists():
            hold_families_to_sample(name, families)
        play_members(name, families, sample)
    if fastest := stored(name)["fastest"]:
        ask("policy check - --each --cards 3..7", [json.dumps({"policy": fastest["policy"]})])

    draw = random.Random(SEED)
    kinds = (lines["proved"], lines["refuted"])
    chosen = [line for kind in kinds for line in draw.sample(kind, min(sample, len(kind)))]
    if json.loads(ask("policy verify -", chosen))["checked"] != len(chosen):
        sys.exit(f"{name}: the checker passed over some verdicts")
    print(f"{name}: {len(chosen)} of {sum(map(len, kinds))} were checked, and hold", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--sample", type=int, default=200, help="proofs, and games, of each census")
    sample = parser.parse_args().sample
    names = sorted(folder.name for folder in RESULTS.glob("census-*"))
    if not names:
        sys.exit("results/ holds no census")
    for name in names:
        verify(name, sample)


if __name__ == "__main__":
    main()
