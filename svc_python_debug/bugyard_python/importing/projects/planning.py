"""Finding enough bugs in a project, and making problems of every level from them."""

import asyncio
from collections import Counter
from collections.abc import Awaitable, Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import islice
from typing import TypeVar

from bugyard_python.authoring.injection.in_projects import Slip, in_turns, slips_by_function
from bugyard_python.importing.projects.composing import WRITTEN, Composed, compose, groups
from bugyard_python.importing.projects.trials import Laboratory
from bugyard_python.importing.projects.vetting import RejectedError, Vetted, vet
from bugyard_python.importing.projects.written_bugs import WrittenBug
from bugyard_shared.seeding import rng_for

T = TypeVar("T")
R = TypeVar("R")
Progress = Callable[[str, int, int], None]
"""Takes a stage's name, how much of it is done, and its size."""
_SHARES = {5: 0.14, 4: 0.2, 3: 0.2}
"""Of the problems. Levels 1 and 2 get the rest, each with a bug of its own."""
_BUGS_PER_PROBLEM, _TRIES_PER_BUG, _TRIES_PER_GROUP = 0.6, 12, 8
_LEAST_BUGS = 24


class Planner:
    def __init__(self, lab: Laboratory, workers: int, on_progress: Progress) -> None:
        self._lab, self._workers, self._on_progress = lab, workers, on_progress
        self.rejected = Counter[str]()
        """Why injected changes were not kept."""

    async def written(self, bugs: Sequence[WrittenBug]) -> tuple[dict[str, Vetted], dict[str, str]]:
        """By name, those that can be used, and why each of the others cannot."""
        refused = {}

        async def try_one(bug: WrittenBug) -> tuple[str, Vetted] | None:
            try:
                return bug.name, await vet(self._lab, WRITTEN, bug.splices, [], bug.report)
            except RejectedError as error:
                refused[bug.name] = f"it {error}"
            return None

        return dict(await self._collect("written bugs", bugs, try_one, len(bugs))), refused

    async def injected(self, problems: int) -> list[Vetted]:
        async def try_one(slip: Slip) -> Vetted | None:
            halves = [{slip.path: list(place)} for place in slip.places if len(slip.places) > 1]
            try:
                return await vet(self._lab, slip.kind, {slip.path: slip.splices}, list(halves))
            except RejectedError as error:
                self.rejected[str(error)] += 1
            return None

        wanted = max(round(problems * _BUGS_PER_PROBLEM), min(2 * problems, _LEAST_BUGS))
        slips = islice(self._slips(), wanted * _TRIES_PER_BUG)
        return await self._collect("bugs", slips, try_one, wanted)

    def _slips(self) -> Iterator[Slip]:
        """From each function that two tests reach, in turn."""
        code, suite, streams = self._lab.code, self._lab.suite, []
        reached = {name for name, tests in suite.reach.items() if tests.bit_count() > 1}
        for path in sorted({name.partition("::")[0] for name in reached}):
            with suppress(SyntaxError, RecursionError):
                found = slips_by_function(path, code.files[path], rng_for(code.name, path))
                streams += [found[name] for name in found if f"{path}::{name}" in reached]
        rng_for(code.name).shuffle(streams)
        seen: set[object] = set()
        for slip in in_turns(streams):
            if (key := (slip.path, *slip.splices)) not in seen:
                seen.add(key)
                yield slip

    async def problems(self, bugs: Sequence[Vetted], limit: int) -> list[Composed]:
        made: list[Composed] = []
        for level, share in _SHARES.items():
            wanted, rng = int(limit * share + 0.4), rng_for(self._lab.code.name, level)
            drawn = islice(groups(level, bugs, rng), wanted * _TRIES_PER_GROUP)
            made += await self._level(level, drawn, wanted)
        singles = [(bug,) for bug in bugs if bug.hidden][: limit - len(made)]
        for level in (2, 1):
            made += await self._level(level, singles[level - 1 :: 2], len(singles[level - 1 :: 2]))
        return sorted(made, key=lambda problem: problem.level)

    async def _level(
        self, level: int, drawn: Iterable[tuple[Vetted, ...]], wanted: int
    ) -> list[Composed]:
        stage = f"level {level}"
        return await self._collect(stage, drawn, lambda g: compose(self._lab, level, g), wanted)

    async def _collect(
        self, stage: str, items: Iterable[T], work: Callable[[T], Awaitable[R | None]], wanted: int
    ) -> list[R]:
        """The first results in the items' own order, however many workers there are."""
        pending, results = enumerate(items), dict[int, R]()

        async def worker() -> None:
            while len(results) < wanted and (taken := next(pending, None)):
                if (result := await work(taken[1])) is not None:
                    results[taken[0]] = result
                    self._on_progress(stage, min(len(results), wanted), wanted)

        await asyncio.gather(*(worker() for _ in range(self._workers)))
        return [results[position] for position in sorted(results)][:wanted]
