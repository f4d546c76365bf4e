"""Running a project's suite in several ways, to keep only the tests that a reward can rest on."""

import asyncio
import math
from collections import defaultdict
from collections.abc import Callable, Sequence
from typing import Any

from pydantic import BaseModel

from bugyard_python.bank.masks import Mask, mask_of
from bugyard_python.bank.project import Suite
from bugyard_python.importing.projects.discovery import discover, why_nothing_passes
from bugyard_python.importing.projects.hiding import find_units
from bugyard_python.workspace.building import RUNTIME, Build, Builder
from bugyard_python.workspace.running import Record, run_named
from bugyard_shared.errors import BadInputError
from bugyard_shared.sandbox.pool import Sandbox
from bugyard_shared.sandbox.protocol import ROOT
from bugyard_shared.sandbox.run import Limits
from bugyard_shared.workspace.python_tools import scrubbed

MAX_TESTS, MAX_SUITE_SECONDS, MAX_TEST_SECONDS = 20_000, 5.0, 0.5
STEPS = 5
_RUN, _TRACED = Limits(8, 12 << 20), Limits(55, 15 << 20)


class Survey(BaseModel):
    suite: Suite
    seconds: list[float]
    entered: list[list[str]]
    """For each test, the functions that it calls itself."""
    inputs: list[list[int]]
    """For each test, a digest of the inputs behind each of its checks."""
    controllable: Mask
    """The tests that the right code fails once they are altered."""
    left_out: dict[str, str]
    uncollected: dict[str, str]


class _Sieve:
    """The tests that are still kept, in their own order."""

    def __init__(self, builder: Builder, build: Build, tests: Sequence[str]) -> None:
        self.kept, self.left_out, self.seconds = list(tests), dict[str, str](), dict[str, float]()
        self._sandbox, self._build = builder.sandbox, build
        self._test_files = [
            f"{ROOT}/{path}" for path in builder.code.files if builder.layout.is_test_side(path)
        ]

    async def run(self, tests: Sequence[str], limits: Limits, **options: Any) -> list[Record]:
        run = await run_named(self._sandbox, self._build, tests, limits, **options)
        return [record if isinstance(record, dict) else {} for record in run.records]

    async def sift(self, tests: Sequence[str], fault: str, seed: int = 0) -> None:
        """Leave out those that do not pass in this order."""
        while tests:
            records = await self.run(
                tests, _RUN, seed=seed, timed=self._test_files, explain=0 if fault else 200
            )
            for test, record in zip(tests, records, strict=False):
                if record.get("status") != "passed":
                    self.drop(test, fault or _why_not(record))
                elif record.get("clocked"):
                    self.drop(test, "it reads the clock, so load could change its result")
                self.seconds[test] = min(record.get("seconds", 0), self.seconds.get(test, math.inf))
            used = sum(record.get("seconds", 0) for record in records)
            is_to_blame = used < _RUN.cpu_seconds - 2 * MAX_TEST_SECONDS or not records
            if (tests := tests[len(records) :]) and is_to_blame:
                self.drop(tests[0], "it hangs or ends its process")
                tests = tests[1:]

    async def sift_elsewhere(self, fault: str, seed: int) -> None:
        """Under a new fork server, whose objects have other addresses, and so other hashes."""
        usual = self._sandbox
        async with Sandbox(RUNTIME, usual.settings) as self._sandbox:
            await self.sift(list(self.kept), fault, seed)
        self._sandbox = usual

    def drop(self, test: str, reason: str) -> None:
        if test not in self.left_out:
            self.left_out[test] = reason
            self.kept.remove(test)

    def drop_the_slow(self) -> None:
        total = sum(self.seconds[test] for test in self.kept)
        for test in sorted(self.kept, key=self.seconds.__getitem__, reverse=True):
            if self.seconds[test] > MAX_TEST_SECONDS or total > MAX_SUITE_SECONDS:
                total -= self.seconds[test]
                self.drop(test, "it is too slow")

    def by_file(self) -> list[list[str]]:
        files = defaultdict(list)
        for test in self.kept:
            files[test.partition("::")[0]].append(test)
        return list(files.values())


def _why_not(record: Record) -> str:
    if record.get("status") == "skipped":
        return "it is skipped, or expected to fail"
    return f"it fails: {scrubbed(record.get('message') or record.get('error', ''))}".split("\n")[0]


async def survey(builder: Builder, on_step: Callable[[], None]) -> Survey:
    """Raises BadInputError if no test can be kept."""
    code, found = builder.code, await discover(builder)
    if len(found.units) > MAX_TESTS:
        raise BadInputError(f"'{code.name}' has over {MAX_TESTS:,} tests, which is the limit.")
    sieve = _Sieve(builder, await builder.build({}, "graded"), list(found.units))
    await _sift_in_every_way(sieve, on_step)
    if not (tests := sieve.kept):
        raise why_nothing_passes(code, found.errors | sieve.left_out)
    sources = [f"{ROOT}/{path}" for path in code.files if builder.layout.is_source(path)]
    forward, backward, altered = await asyncio.gather(
        sieve.run(tests, _TRACED, sources=sources),
        sieve.run(tests[::-1], _TRACED, sources=sources),
        sieve.run(tests, _TRACED, altered=dict.fromkeys(range(len(tests)), 0)),
    )
    on_step()
    imported, *traces = _padded(forward, len(tests) + 1)
    reversed_traces = _padded(backward, len(tests) + 1)[:0:-1]
    seconds = [sieve.seconds[test] for test in tests]
    suite = Suite(
        layout=builder.layout,
        tests=tests,
        units=find_units(code, builder.layout, [found.units[test] for test in tests]),
        reach=_reach(imported, traces, reversed_traces),
        untraced=mask_of(test for test, trace in enumerate(traces) if not _is_whole(trace)),
        cpu_seconds=min(math.ceil(2 + 4 * sum(seconds)), 20),
    )
    return Survey(
        suite=suite,
        seconds=seconds,
        entered=[trace.get("entered", []) for trace in traces],
        inputs=[trace.get("inputs", []) for trace in traces],
        controllable=mask_of(
            test for test, r in enumerate(altered) if r.get("fired") and r["status"] == "failed"
        ),
        left_out=sieve.left_out,
        uncollected=found.errors,
    )


async def _sift_in_every_way(sieve: _Sieve, on_step: Callable[[], None]) -> None:
    await sieve.sift(everything := list(sieve.kept), "")
    # One that fails may have broken those after it, so the failures run again in reverse.
    failed, sieve.kept, sieve.left_out = list(sieve.left_out), list(everything), {}
    await sieve.sift(failed[::-1], "")
    on_step()
    sieve.drop_the_slow()
    for seed in (1, 2):
        await sieve.sift_elsewhere("its result or its name varies", seed)
    on_step()
    orders = [sieve.kept[::-1], *sieve.by_file()]
    await asyncio.gather(*(sieve.sift(order, "it depends on other tests") for order in orders))
    on_step()
    count = 0
    while count != (count := len(sieve.kept)):
        await sieve.sift(list(sieve.kept), "it depends on other tests")
    on_step()


def _padded(records: list[Record], count: int) -> list[Record]:
    """A traced run is slow, and may not reach its end."""
    return records[:count] + [{}] * (count - len(records))


def _is_whole(trace: Record) -> bool:
    return trace.get("status") == "passed" and trace.get("reached") is not None


def _reach(imported: Record, forward: list[Record], backward: list[Record]) -> dict[str, int]:
    """A function that runs at import, or whose result some test keeps for others, affects all."""
    reach: dict[str, int] = defaultdict(int)
    shared = set(imported.get("reached") or ())
    for test, (one, other) in enumerate(zip(forward, backward, strict=True)):
        for function in one.get("reached") or ():
            reach[function] |= 1 << test
        if _is_whole(one) and _is_whole(other):
            shared |= set(one["reached"]) ^ set(other["reached"])
    return dict(sorted((reach | dict.fromkeys(shared, (1 << len(forward)) - 1)).items()))
