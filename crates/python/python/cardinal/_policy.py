"""One card policy."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any, cast

from . import _native
from ._arguments import view_text
from ._functions import policy
from ._results import Result

LARGEST_CARD = 10_000


class Policy:
    """A memoryless policy for sorting cards on three stacks.

    `source` is a built-in name, an id, a path, the text of a policy file, a result that holds a
    policy, or a dict from views to moves, such as `{(2, 1, None): ("middle", "left")}`. `sight`
    and `middle` override its own. The keywords of each method are the flags of its command.
    """

    rules: str
    """Its text, with its sight and its limit on the middle."""

    def __init__(self, source: Any, *, sight: str | None = None, middle: int | None = None) -> None:
        self.rules = policy.check(source, cards=1, sight=sight, middle=middle, threads=1).rules

    @property
    def id(self) -> str:
        """One word that spells its table."""
        return cast(str, policy.show(self).id)

    def move(self, view: str | Sequence[int | None]) -> tuple[str, str] | None:
        """The stacks from and to which it moves in a view, such as `"2 1 -"` or `(2, 1, None)`.

        The view is as its sight presents it. There is no move if no rule matches.
        """
        tops = ["0" if top == "-" else top for top in view_text(view).split()]
        if len(tops) != 3 or not all(top.isdecimal() and int(top) <= LARGEST_CARD for top in tops):
            raise _native.InputError("a view has three tops, each a card or nothing, as in `2 1 -`")
        return _native.move_for(self.rules, [int(top) for top in tops])

    def play(self, start: str | Sequence[Sequence[int]], **flags: Any) -> Result:
        """Plays from a start: three stacks, each top first, or "reversed", "random" or "worst"."""
        return policy.trace(self, start=start, **flags)

    def check(self, **flags: Any) -> Result:
        """Checks that it sorts from every start of some decks, and how fast."""
        return policy.check(self, each=False, **flags)

    def prove(self, **flags: Any) -> Result:
        """Proves that it sorts every deck, or finds a start from which it fails."""
        return policy.prove(self, each=False, **flags)

    def time(self, **flags: Any) -> Result:
        """Proves how many moves it takes, for every size of deck."""
        return policy.time(self, **flags)

    def __str__(self) -> str:
        return self.rules

    def __repr__(self) -> str:
        return f"Policy({self.rules!r})"
