"""Spells Python values as the words of a command line."""

from __future__ import annotations

import contextlib
import datetime
import json
import numbers
import operator
import os
import tempfile
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any, NamedTuple

from ._native import InputError


class Flag(NamedTuple):
    name: str
    long: str | None
    help: str | None
    value_name: str | None
    is_switch: bool
    is_required: bool
    repeats: bool


class Text(NamedTuple):
    """The contents of a file that does not exist yet."""

    name: str
    contents: str


def words(flag: Flag, value: Any, files: contextlib.ExitStack) -> list[str]:
    """The value as it would be typed, once for each time that the flag is given."""
    if flag.name in ("policy", "rules", "file"):
        value = as_rules(value)
    if isinstance(value, Text):
        path = Path(files.enter_context(tempfile.TemporaryDirectory())) / value.name
        path.write_text(value.contents, encoding="utf-8")
        return [str(path)]
    is_one = not _is_list(value) or not flag.repeats
    if flag.value_name == "POSITION" and not is_one:
        value = list(value)
        is_one = not any(_is_list(part) or " " in str(part) for part in value)
    return [_word(flag, one) for one in ([value] if is_one else value)]


def as_rules(source: Any) -> Any:
    """A name, an id or a path as it is, and anything else as the text of a file."""
    if isinstance(source, Mapping):
        if "format" in source and "policy" in source and "text" not in source:
            return Text("certificate.json", json.dumps(dict(source)))
        for key in ("rules", "policy"):
            if key in source:
                return Text("policy", source[key])
        rows = (f"{view_text(view)} : {_move(move)}\n" for view, move in source.items())
        return Text("policy", "".join(rows))
    if isinstance(source, str) and ("\n" in source or ":" in source and " " in source):
        return source if os.path.isfile(source) else Text("policy", source)
    return Text("policy", source.rules) if hasattr(source, "rules") else source


def as_generators(generators: Any) -> Text:
    """Lists, or a dict of them by name. sympy's permutations and groups serve as well."""
    generators = getattr(generators, "generators", generators)
    if isinstance(generators, str):
        return Text("generators", generators)
    try:
        pairs = generators.items() if isinstance(generators, Mapping) else enumerate(generators, 1)
        given = {f"g{name}" if isinstance(name, int) else name: one for name, one in pairs}
        lists = {name: list(map(operator.index, one)) for name, one in given.items()}
    except TypeError as error:
        raise InputError(f"each generator is a list of whole numbers: {error}") from None
    # A permutation of sympy ends at the last point that it moves.
    size = max(map(len, lists.values()), default=0)
    for name, one in given.items():
        if hasattr(one, "array_form"):
            lists[name] += range(len(lists[name]), size)
    return Text("generators", json.dumps({"generators": lists}))


def view_text(view: Any) -> str:
    return " ".join(str(top or "-") for top in view) if _is_list(view) else str(view)


def _move(move: Any) -> str:
    return " to ".join(map(str, move)) if _is_list(move) else str(move)


def _is_list(value: Any) -> bool:
    return isinstance(value, Iterable) and not isinstance(value, (str, bytes))


def _word(flag: Flag, value: Any) -> str:
    if isinstance(value, os.PathLike):
        return os.fsdecode(value)
    if isinstance(value, datetime.timedelta):
        value = value.total_seconds()
    if isinstance(value, numbers.Real) and flag.value_name == "TIME":
        return f"{float(value) * 1000:.0f}ms"
    if isinstance(value, numbers.Real) and flag.value_name == "SIZE":
        return f"{float(value):.0f}B"
    if not _is_list(value):
        return str(value)
    if flag.name == "cards" and isinstance(value, range) and value.step == 1:
        return f"{value.start}..{value.stop - 1}"
    if flag.value_name == "POSITION":
        return " ".join("?" if piece is None else str(piece) for piece in value)
    if flag.name == "start":
        return " / ".join(view_text(stack) or "-" for stack in value)
    separator = {"shard": "/", "scramble": " "}.get(flag.name, ",")
    return separator.join(map(str, value))
