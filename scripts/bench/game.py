"""The card game as a graph, for the peers. It shares no code with Cardinal."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import permutations

Stacks = tuple[tuple[int, ...], ...]
GOAL = 0


@dataclass(frozen=True)
class Edge:
    """Making a choice in a view takes one state to another."""

    state: int
    view: int
    choice: int
    after: int


def all_stacks(cards: int) -> Iterator[Stacks]:
    for deck in permutations(range(1, cards + 1)):
        for first in range(cards + 1):
            for second in range(first, cards + 1):
                yield deck[:first], deck[first:second], deck[second:]


def successors(stacks: Stacks) -> Iterator[Stacks]:
    for source, target in permutations(range(3), 2):
        if stacks[source]:
            after = list(stacks)
            after[source], after[target] = stacks[source][1:], stacks[source][:1] + stacks[target]
            yield tuple(after)


def edges(sizes: Iterable[int], order_sight: bool) -> list[Edge]:
    """Every move of every start. All the goals are state 0."""
    views: dict[tuple[int, ...], int] = {}
    numbers: dict[Stacks, int] = {}
    for cards in sizes:
        for stacks in all_stacks(cards):
            numbers[stacks] = GOAL if stacks[0] == tuple(range(1, cards + 1)) else len(numbers) + 1
    found = []
    for stacks, state in numbers.items():
        tops = tuple(stack[0] if stack else 0 for stack in stacks)
        if order_sight:
            tops = tuple(sum(0 < other <= top for other in tops) for top in tops)
        if state != GOAL:
            view = views.setdefault(tops, len(views))
            found += [
                Edge(state, view, choice, numbers[after])
                for choice, after in enumerate(successors(stacks))
            ]
    return found
