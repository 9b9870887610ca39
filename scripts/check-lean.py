#!/usr/bin/env python3
"""Builds the checker that is proved in Lean, prints its axioms, and has it read real and forged proofs.

It needs `lake` on the path, and the program, as scripts/results.py does.
"""

import json
import lzma
import random
import re
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any

from results import CARDINAL, REPOSITORY, RESULTS

PACKAGE = REPOSITORY / "crates/proofs/lean"
STANDARD_AXIOMS = {"propext", "Classical.choice", "Quot.sound"}
# Each would let the program run something other than what the theorem is about.
LOOPHOLES = (
    r"\b(sorry|axiom|unsafe|extern|implemented_by|csimp|native_decide|debug\.skipKernelTC)\b"
)
LONGEST_STATEMENT = 150
SAMPLE = 25
SEED = 1


def lake(*words: str, text: str | None = None) -> subprocess.CompletedProcess[str]:
    return subprocess.run(
        ["lake", *words], cwd=PACKAGE, input=text, stdout=subprocess.PIPE, text=True, check=False
    )


def check_the_proof() -> None:
    if (built := lake("build")).returncode != 0:
        sys.exit(built.stdout)
    question = "import Cardinal\n#print axioms Cardinal.checker_is_sound"
    answer = lake("env", "lean", "--stdin", text=question).stdout
    print(answer, end="")
    if not set(re.findall(r"\[(.*)\]", answer)[0].split(", ")) <= STANDARD_AXIOMS:
        sys.exit("the theorem rests on an axiom that is not standard")
    for source in PACKAGE.rglob("*.lean"):
        if ".lake" not in source.parts and (found := re.search(LOOPHOLES, source.read_text())):
            sys.exit(f"{source} uses `{found[0]}`")
    if len((PACKAGE / "Cardinal/Statement.lean").read_text().splitlines()) > LONGEST_STATEMENT:
        sys.exit(f"the statement has over {LONGEST_STATEMENT} lines")


def expect(code: int, what: str, certificates: list[Any]) -> None:
    with tempfile.TemporaryDirectory() as scratch:
        file = Path(scratch) / "certificates.jsonl"
        file.write_text("".join(json.dumps(certificate) + "\n" for certificate in certificates))
        ran = lake("exe", "check", str(file))
    confirmed = 0 if code else len(certificates)
    if ran.returncode != code or f"Confirmed: {confirmed}. " not in ran.stdout:
        sys.exit(f"{what}: exit code {ran.returncode}\n{ran.stdout}")
    print(f"{what}: {ran.stdout.splitlines()[-1]}", flush=True)


def proof_of(*arguments: str) -> Any:
    command = [CARDINAL, "policy", "prove", *arguments, "--json"]
    return json.loads(subprocess.check_output(command))["certificate"]


def forgeries(shuttle: Any, chiba: Any, infeld: Any) -> list[Any]:
    def policy(name: str) -> str:
        command = [CARDINAL, "policy", "show", str(REPOSITORY / "examples" / name)]
        return subprocess.check_output([*command, "--format", "table"], text=True)

    offers_a_loop = re.sub(
        r"(\n\* \* \* : left to middle)", r"\1 or middle to left", infeld["policy"]
    )
    return [
        shuttle | {"steps": []},
        shuttle | {"steps": [{"induction": []}]},
        shuttle | {"policy": shuttle["policy"].replace("sight: order", "sight: order\nmiddle: 1")},
        chiba | {"mirrored": True},
        chiba | {"given_small_decks": True},
        infeld | {"steps": infeld["steps"][:-1]},
        infeld | {"policy": offers_a_loop},
        *(proof | {"policy": policy("loops-at-13.rules")} for proof in (shuttle, chiba, infeld)),
    ]


def main() -> None:
    check_the_proof()
    built_in = [proof_of("shuttle"), proof_of("chiba", "--middle", "1"), proof_of("infeld")]
    expect(0, "the built-in policies", [*built_in, proof_of("register")])
    expect(1, "forgeries", forgeries(*built_in))
    for verdicts in sorted(RESULTS.glob("census-*/verdicts.jsonl.xz")):
        lines = lzma.decompress(verdicts.read_bytes()).splitlines()
        proofs = [line for line in lines if line.startswith(b'{"verdict":"proved"')]
        chosen = random.Random(SEED).sample(proofs, SAMPLE)
        expect(0, verdicts.parent.name, [json.loads(line) for line in chosen])
        if verdicts.parent.name == "census-low":
            widest = json.loads(max(proofs, key=lambda line: line.count(b" or ")))
            expect(1, "a family without its condition", [widest | {"given_small_decks": False}])


if __name__ == "__main__":
    main()
