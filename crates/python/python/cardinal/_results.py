"""The program's JSON as Python values: counts are ints, and tables are lists."""

from __future__ import annotations

import html
import json
from collections.abc import Iterator, Mapping
from fractions import Fraction
from typing import Any

from ._native import Answer

# Under these keys a string of digits is a name or a setting, and not a count.
WORDS = frozenset(
    ["job", "certificate", "inputs", "commit", "unit_list", "name", "card", "text"]
    + ["solution", "solutions", "antipodes", "antipode_positions", "farthest", "left_out_moves"]
)


class Record(Mapping[str, Any]):
    """A JSON object, whose keys are also attributes."""

    def __init__(self, keys: Mapping[str, Any]) -> None:
        self._keys = {key: _value(key, value) for key, value in keys.items()}

    def __getattr__(self, key: str) -> Any:
        keys = self.__dict__.get("_keys", {})
        if key not in keys:
            raise AttributeError(f"there is no key `{key}`; the keys are {', '.join(keys)}")
        return keys[key]

    def __getitem__(self, key: str) -> Any:
        return self._keys[key]

    def __iter__(self) -> Iterator[str]:
        return iter(self._keys)

    def __len__(self) -> int:
        return len(self._keys)

    def __dir__(self) -> list[str]:
        return [*super().__dir__(), *self._keys]

    def __repr__(self) -> str:
        return repr(self._keys)


class Result(Record):
    """What a command found. It prints as the program does, and a notebook shows its page."""

    def __init__(self, answer: Answer) -> None:
        super().__init__(json.loads(answer.json()))
        self._answer = answer

    def bfile(self, key: str) -> str:
        """The exact terms of one sequence, as an OEIS b-file."""
        return self._answer.bfile(key)

    def __repr__(self) -> str:
        return self._answer.text().rstrip()

    def __reduce__(self) -> tuple[Any, ...]:
        """A copy, as `pickle` makes for another process, has the keys and no page."""
        return Record, ({},), {"_keys": self._keys}

    def _repr_html_(self) -> str:
        # A frame keeps the page's styles and scripts apart from the notebook's.
        page = html.escape(self._answer.html())
        style = "width: 100%; height: 40em; border: 0; resize: vertical"
        sandbox = "allow-scripts allow-downloads"
        return f'<iframe srcdoc="{page}" sandbox="{sandbox}" style="{style}"></iframe>'


def _value(key: str, value: Any) -> Any:
    # A census counts its candidates, and a trick lists its own by name.
    if key in WORDS or key == "candidates" and isinstance(value, list):
        return value
    if isinstance(value, list):
        return [_value(key, item) for item in value]
    if isinstance(value, dict):
        if all(map(_is_count, value)):
            return {int(number): _value(key, item) for number, item in value.items()}
        return Record(value)
    if isinstance(value, str) and key == "coefficients":
        return Fraction(value)
    return int(value) if isinstance(value, str) and _is_count(value) else value


def _is_count(text: str) -> bool:
    return text.isascii() and text.isdigit()
