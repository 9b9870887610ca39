#!/usr/bin/env python3
"""Writes the types of the Python module's commands, from the signatures of the installed module."""

import importlib
import inspect
import subprocess
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

STUB = Path(__file__).resolve().parents[1] / "crates/python/python/cardinal/_functions.pyi"
HEADER = """# Written by scripts/python-stubs.py.
from collections.abc import Iterator
from os import PathLike
from typing import Any, Literal, overload

from ._results import Record, Result
"""
ALWAYS_STREAM = {"sorters.list", "sorters.find", "trick.find"}
# These flags make a stream of a command: the types without one, and with one.
STREAM_FLAGS = {
    "each": ("Literal[False]", "Literal[True]"),
    "batch": ("None", "str | PathLike[str]"),
}


def spelled(function: Callable[..., Any], special: dict[str, str], gives: str) -> str:
    words = []
    for name, parameter in inspect.signature(function).parameters.items():
        if parameter.kind is parameter.KEYWORD_ONLY and "*" not in words:
            words.append("*")
        kind = "bool" if parameter.default is False else "Any"
        default = "" if parameter.default is parameter.empty else f" = {parameter.default}"
        words.append(f"{name}: {special.get(name, kind + default)}")
    return f"def {function.__name__}({', '.join(words)}) -> {gives}: ..."


def stub(function: Callable[..., Any], decorators: list[str]) -> Iterator[str]:
    parameters = inspect.signature(function).parameters
    flag = next((flag for flag in STREAM_FLAGS if flag in parameters), None)
    if flag is None:
        gives = "Iterator[Record]" if function.__qualname__ in ALWAYS_STREAM else "Result"
        yield from [*decorators, spelled(function, {}, gives)]
        return
    without, given = STREAM_FLAGS[flag]
    single = spelled(function, {flag: f"{without} = {parameters[flag].default}"}, "Result")
    yield from ["@overload", *decorators, single]
    yield from ["@overload", *decorators, spelled(function, {flag: given}, "Iterator[Record]")]


def main() -> None:
    lines = [HEADER]
    for name, value in vars(importlib.import_module("cardinal._functions")).items():
        if name.startswith("_") or name == "named":
            continue
        if not isinstance(value, type):
            lines += stub(value, [])
            continue
        lines.append(f"class {name}:")
        for member in (getattr(value, key) for key in vars(value) if not key.startswith("_")):
            lines += (f"    {line}" for line in stub(member, ["@staticmethod"]))
    STUB.write_text("\n".join(lines))
    subprocess.run(["ruff", "format", "--quiet", str(STUB)], check=True)


if __name__ == "__main__":
    main()
