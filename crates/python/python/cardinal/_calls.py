"""Waits for a command, shows its progress, and passes Ctrl-C on to it."""

from __future__ import annotations

import contextlib
import json
import sys
import time
import warnings
from collections.abc import Iterator
from typing import Any

from ._native import Call
from ._results import Record, Result

# A call that ends sooner shows no progress, and a line stays for at least this long.
PATIENCE_SECONDS = 1.0


class Listener:
    def __init__(self, arguments: list[str], progress: object) -> None:
        self.call = Call(arguments)
        self.is_quiet = progress == "off"
        self.line_end = "\n" if progress == "plain" else "\r"
        self.last_shown = time.monotonic()
        self.width = 0
        self.has_ended = False

    def receive(self) -> tuple[str, Any]:
        """The next message that is not for the screen. Any exception first ends the work."""
        try:
            while True:
                kind, content = self.hear()
                if kind in ("stream", "item", "answer"):
                    return kind, content
                self.show(kind, content)
        except BaseException:
            self.end()
            raise
        finally:
            self.clear()

    def hear(self) -> tuple[str, Any]:
        try:
            kind, content = self.call.receive()
        except Exception:
            self.has_ended = True
            raise
        self.has_ended = kind == "answer"
        return kind, content

    def end(self) -> None:
        """Returns once the work is saved, so that the same call can go on with it."""
        self.call.stop()
        with contextlib.suppress(Exception):
            while not self.has_ended:
                kind, content = self.hear()
                if kind == "note":
                    self.show(kind, content)

    def show(self, kind: str, text: str) -> None:
        if kind == "warning":
            warnings.warn(text, stacklevel=5)
        elif kind == "note":
            self.clear()
            print(text, file=sys.stderr)
        elif text and not self.is_quiet and time.monotonic() > self.last_shown + PATIENCE_SECONDS:
            print(text.ljust(self.width), end=self.line_end, file=sys.stderr, flush=True)
            self.last_shown = time.monotonic()
            self.width = len(text) if self.line_end == "\r" else 0

    def clear(self) -> None:
        if self.width:
            print(" " * self.width, end="\r", file=sys.stderr, flush=True)
            self.width = 0


def answer(
    arguments: list[str], progress: object, files: contextlib.ExitStack
) -> Result | Iterator[Record]:
    """`files` are those that were written for the command. A stream takes them along."""
    listener = Listener(arguments, progress)
    kind, content = listener.receive()
    return Result(content) if kind == "answer" else stream(listener, files.pop_all())


def stream(listener: Listener, files: contextlib.ExitStack) -> Iterator[Record]:
    with files:
        try:
            while (message := listener.receive())[0] == "item":
                yield Record(json.loads(message[1]))
        finally:
            listener.end()
