"""Makes a function of each command that the program describes."""

from __future__ import annotations

import contextlib
import inspect
import json
import textwrap
from collections.abc import Callable
from typing import Any

from . import _native
from ._arguments import Flag, as_generators, words
from ._calls import answer

PROGRAM = json.loads(_native.commands())
REPORT = next(Flag(**flag) for flag in PROGRAM["flags"] if flag["name"] == "report")
GENERATORS = Flag(
    name="generators",
    long="generators",
    help="In place of a puzzle: lists in which place i takes its piece from place list[i], "
    "a dict of them by name, or the text of a file",
    value_name=None,
    is_switch=False,
    is_required=False,
    repeats=False,
)


def named(name: str) -> Any:
    """A command as a function, or a group of commands as a class that has them."""
    command = next(command for command in PROGRAM["commands"] if command["name"] == name)
    if not command["commands"]:
        return _function([name], command)
    members = {one["name"]: _function([name, one["name"]], one) for one in command["commands"]}
    methods = {key: staticmethod(function) for key, function in members.items()}
    return type(name, (), {"__doc__": command["about"], "__module__": "cardinal", **methods})


def _function(path: list[str], command: dict[str, Any]) -> Callable[..., Any]:
    flags = [Flag(**flag) for flag in command["flags"]] + [REPORT]
    flags.sort(key=lambda flag: flag.long is not None)
    takes_puzzle = flags[0].name == "puzzle"
    if takes_puzzle:
        flags[0] = flags[0]._replace(is_required=False)
    shown = [*flags, GENERATORS] if takes_puzzle else flags
    signature = inspect.Signature([_parameter(flag) for flag in shown])

    def function(*positional: Any, **keywords: Any) -> Any:
        given = signature.bind(*positional, **keywords).arguments
        if given.get("generators") is not None:
            if given.get("puzzle") is not None:
                raise _native.InputError("give a puzzle or generators, and not both")
            given["puzzle"] = as_generators(given["generators"])
        with contextlib.ExitStack() as files:
            return answer(path + _arguments(flags, given, files), given.get("progress"), files)

    function.__name__ = path[-1]
    function.__qualname__ = ".".join(path)
    function.__module__ = __package__
    function.__doc__ = "\n\n".join([f"{command['about']}.", "\n".join(map(_help, shown))])
    setattr(function, "__signature__", signature)  # noqa: B010
    return function


def _parameter(flag: Flag) -> inspect.Parameter:
    kind = inspect.Parameter.KEYWORD_ONLY if flag.long else inspect.Parameter.POSITIONAL_OR_KEYWORD
    default = False if flag.is_switch else None
    return inspect.Parameter(
        flag.name, kind, default=inspect.Parameter.empty if flag.is_required else default
    )


def _help(flag: Flag) -> str:
    return textwrap.fill(f"{flag.name}: {flag.help}", width=88, subsequent_indent="    ")


def _arguments(flags: list[Flag], given: dict[str, Any], files: contextlib.ExitStack) -> list[str]:
    options: list[str] = []
    positionals: list[str] = []
    for flag in flags:
        value = given.get(flag.name)
        if value is None or value is False and flag.is_switch:
            continue
        if flag.is_switch and value is True:
            options.append(f"--{flag.long}")
        elif flag.long:
            options += (f"--{flag.long}={word}" for word in words(flag, value, files))
        else:
            positionals += words(flag, value, files)
    return [*options, "--", *positionals]
