# Written by scripts/python-stubs.py.
from collections.abc import Iterator
from os import PathLike
from typing import Any, Literal, overload

from ._results import Record, Result

class sorters:
    @staticmethod
    def count(
        *,
        cards: Any = None,
        sight: Any = None,
        middle: Any = None,
        moves: Any = None,
        rules: Any = None,
        histogram: bool = False,
        threads: Any = None,
        memory: Any = None,
        out: Any = None,
        shard: Any = None,
        time_limit: Any = None,
        checkpoint_every: Any = None,
        progress: Any = None,
        estimate: bool = False,
        report: Any = None,
    ) -> Result: ...
    @staticmethod
    def best(
        *,
        cards: Any = None,
        sight: Any = None,
        middle: Any = None,
        moves: Any = None,
        rules: Any = None,
        minimize: Any,
        max_worst: Any = None,
        by_size: bool = False,
        threads: Any = None,
        memory: Any = None,
        out: Any = None,
        shard: Any = None,
        time_limit: Any = None,
        checkpoint_every: Any = None,
        progress: Any = None,
        estimate: bool = False,
        report: Any = None,
    ) -> Result: ...
    @staticmethod
    def list(
        *,
        cards: Any = None,
        sight: Any = None,
        middle: Any = None,
        moves: Any = None,
        rules: Any = None,
        limit: Any = None,
        sample: Any = None,
        seed: Any = None,
        max_worst: Any = None,
        threads: Any = None,
        memory: Any = None,
        progress: Any = None,
        report: Any = None,
    ) -> Iterator[Record]: ...
    @staticmethod
    def prove(
        *,
        middle: Any = None,
        moves: Any = None,
        rules: Any = None,
        sample: Any = None,
        seed: Any = None,
        families: bool = False,
        effort: Any = None,
        open_from: Any = None,
        cards: Any = None,
        sight: Any = None,
        threads: Any = None,
        memory: Any = None,
        out: Any = None,
        shard: Any = None,
        time_limit: Any = None,
        checkpoint_every: Any = None,
        progress: Any = None,
        estimate: bool = False,
        report: Any = None,
    ) -> Result: ...
    @staticmethod
    def find(
        census: Any,
        policy: Any = None,
        *,
        verdict: Any = None,
        growth: Any = None,
        rules: Any = None,
        from_cards: Any = None,
        limit: Any = None,
        threads: Any = None,
        memory: Any = None,
        progress: Any = None,
        report: Any = None,
    ) -> Iterator[Record]: ...
    @staticmethod
    def time(
        census: Any,
        *,
        sample: Any = None,
        seed: Any = None,
        effort: Any = None,
        most_degree: Any = None,
        threads: Any = None,
        memory: Any = None,
        out: Any = None,
        shard: Any = None,
        time_limit: Any = None,
        checkpoint_every: Any = None,
        progress: Any = None,
        estimate: bool = False,
        report: Any = None,
    ) -> Result: ...
    @staticmethod
    def ideal(
        *,
        cards: Any = None,
        middle: Any = None,
        threads: Any = None,
        memory: Any = None,
        time_limit: Any = None,
        progress: Any = None,
        report: Any = None,
    ) -> Result: ...

class policy:
    @overload
    @staticmethod
    def check(
        policy: Any,
        *,
        cards: Any = None,
        sight: Any = None,
        middle: Any = None,
        sample: Any = None,
        climb: bool = False,
        seed: Any = None,
        max_moves: Any = None,
        each: Literal[False] = False,
        threads: Any = None,
        memory: Any = None,
        time_limit: Any = None,
        progress: Any = None,
        report: Any = None,
    ) -> Result: ...
    @overload
    @staticmethod
    def check(
        policy: Any,
        *,
        cards: Any = None,
        sight: Any = None,
        middle: Any = None,
        sample: Any = None,
        climb: bool = False,
        seed: Any = None,
        max_moves: Any = None,
        each: Literal[True],
        threads: Any = None,
        memory: Any = None,
        time_limit: Any = None,
        progress: Any = None,
        report: Any = None,
    ) -> Iterator[Record]: ...
    @overload
    @staticmethod
    def prove(
        policy: Any,
        *,
        from_cards: Any = None,
        sight: Any = None,
        middle: Any = None,
        certificate: Any = None,
        effort: Any = None,
        each: Literal[False] = False,
        explain: bool = False,
        threads: Any = None,
        memory: Any = None,
        time_limit: Any = None,
        progress: Any = None,
        report: Any = None,
    ) -> Result: ...
    @overload
    @staticmethod
    def prove(
        policy: Any,
        *,
        from_cards: Any = None,
        sight: Any = None,
        middle: Any = None,
        certificate: Any = None,
        effort: Any = None,
        each: Literal[True],
        explain: bool = False,
        threads: Any = None,
        memory: Any = None,
        time_limit: Any = None,
        progress: Any = None,
        report: Any = None,
    ) -> Iterator[Record]: ...
    @staticmethod
    def time(
        policy: Any,
        *,
        sight: Any = None,
        middle: Any = None,
        start: Any = None,
        certificate: Any = None,
        effort: Any = None,
        explain: bool = False,
        threads: Any = None,
        memory: Any = None,
        time_limit: Any = None,
        progress: Any = None,
        report: Any = None,
    ) -> Result: ...
    @staticmethod
    def verify(
        file: Any,
        *,
        explain: bool = False,
        threads: Any = None,
        memory: Any = None,
        progress: Any = None,
        report: Any = None,
    ) -> Result: ...
    @staticmethod
    def trace(
        policy: Any,
        *,
        cards: Any = None,
        sight: Any = None,
        middle: Any = None,
        start: Any,
        seed: Any = None,
        steps: Any = None,
        max_moves: Any = None,
        threads: Any = None,
        memory: Any = None,
        time_limit: Any = None,
        progress: Any = None,
        report: Any = None,
    ) -> Result: ...
    @staticmethod
    def show(
        policy: Any,
        *,
        cards: Any = None,
        sight: Any = None,
        middle: Any = None,
        format: Any = None,
        report: Any = None,
    ) -> Result: ...

class cube:
    @staticmethod
    def count(
        puzzle: Any = None,
        *,
        metric: Any,
        moves: Any = None,
        one_way: bool = False,
        pieces: Any = None,
        supergroup: bool = False,
        turn: Any = None,
        omit: Any = None,
        omit_orientations: Any = None,
        solved: Any = None,
        depth: Any = None,
        antipodes: Any = None,
        method: Any = None,
        classes: bool = False,
        symmetry: Any = None,
        threads: Any = None,
        memory: Any = None,
        out: Any = None,
        shard: Any = None,
        time_limit: Any = None,
        checkpoint_every: Any = None,
        progress: Any = None,
        estimate: bool = False,
        report: Any = None,
        generators: Any = None,
    ) -> Result: ...
    @staticmethod
    def bounds(
        puzzle: Any = None,
        *,
        metric: Any,
        turn: Any = None,
        supergroup: bool = False,
        stages: Any = None,
        threads: Any = None,
        memory: Any = None,
        out: Any = None,
        shard: Any = None,
        time_limit: Any = None,
        checkpoint_every: Any = None,
        progress: Any = None,
        estimate: bool = False,
        report: Any = None,
        generators: Any = None,
    ) -> Result: ...
    @overload
    @staticmethod
    def solve(
        puzzle: Any = None,
        *,
        metric: Any,
        moves: Any = None,
        one_way: bool = False,
        pieces: Any = None,
        supergroup: bool = False,
        turn: Any = None,
        omit: Any = None,
        omit_orientations: Any = None,
        solved: Any = None,
        scramble: Any = None,
        facelets: Any = None,
        position: Any = None,
        target: Any = None,
        batch: None = None,
        optimal: bool = False,
        all: bool = False,
        threads: Any = None,
        memory: Any = None,
        out: Any = None,
        shard: Any = None,
        time_limit: Any = None,
        checkpoint_every: Any = None,
        progress: Any = None,
        estimate: bool = False,
        report: Any = None,
        generators: Any = None,
    ) -> Result: ...
    @overload
    @staticmethod
    def solve(
        puzzle: Any = None,
        *,
        metric: Any,
        moves: Any = None,
        one_way: bool = False,
        pieces: Any = None,
        supergroup: bool = False,
        turn: Any = None,
        omit: Any = None,
        omit_orientations: Any = None,
        solved: Any = None,
        scramble: Any = None,
        facelets: Any = None,
        position: Any = None,
        target: Any = None,
        batch: str | PathLike[str],
        optimal: bool = False,
        all: bool = False,
        threads: Any = None,
        memory: Any = None,
        out: Any = None,
        shard: Any = None,
        time_limit: Any = None,
        checkpoint_every: Any = None,
        progress: Any = None,
        estimate: bool = False,
        report: Any = None,
        generators: Any = None,
    ) -> Iterator[Record]: ...

class trick:
    @staticmethod
    def find(
        file: Any = None,
        *,
        piles: Any = None,
        rounds: Any = None,
        draw: bool = False,
        report: Any = None,
    ) -> Iterator[Record]: ...
    @staticmethod
    def plan(*, cards: Any, target: Any, piles: Any = None, report: Any = None) -> Result: ...
    @staticmethod
    def survey(*, max_cards: Any, piles: Any = None, report: Any = None) -> Result: ...

def run(
    jobs: Any,
    *,
    threads: Any = None,
    memory: Any = None,
    out: Any = None,
    shard: Any = None,
    time_limit: Any = None,
    checkpoint_every: Any = None,
    progress: Any = None,
    estimate: bool = False,
    report: Any = None,
) -> Result: ...
def resume(
    directory: Any,
    *,
    audit: Any = None,
    threads: Any = None,
    memory: Any = None,
    out: Any = None,
    shard: Any = None,
    time_limit: Any = None,
    checkpoint_every: Any = None,
    progress: Any = None,
    estimate: bool = False,
    report: Any = None,
) -> Result: ...
def status(directories: Any = None, *, report: Any = None) -> Result: ...
def merge(directories: Any, *, out: Any, report: Any = None) -> Result: ...
