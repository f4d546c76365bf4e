"""Injecting faults into an imported pipeline, and keeping those that make fair problems."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import zip_longest
from random import Random
from typing import NamedTuple

from bugyard_shared.sandbox.pool import Sandbox
from bugyard_shared.seeding import rng_for, short_digest
from bugyard_shared.splices import Splice, spliced
from bugyard_sql.bank.data.layout import Layout
from bugyard_sql.bank.flaws import Kind
from bugyard_sql.bank.pipelines.incident import VISIBLE, Check, Figures, Files, Output
from bugyard_sql.bank.pipelines.packs import Record
from bugyard_sql.grading.figures import earned_checks, failed_checks, own_checks, reading
from bugyard_sql.importing.splicing import mistakes
from bugyard_sql.runtime.pipelines import statements
from bugyard_sql.workspace.running import allowance, run_models

_FEWEST_CHECKS, _TRIES_PER_PROBLEM = 2, 4


class _Change(NamedTuple):
    kind: Kind
    path: str
    splice: Splice
    """It replaces one whole statement."""


@dataclass
class Bench:
    """A pipeline, its databases with the given one first, and its right figures on each."""

    sandbox: Sandbox
    models: Files
    outputs: Sequence[Output]
    databases: list[bytes]
    expected: list[Figures]
    steps: int

    def changed(self, changes: Sequence[_Change]) -> dict[str, str]:
        return {
            path: spliced(self.models[path], [c.splice for c in changes if c.path == path])
            for _, path, _ in changes
        }

    async def failed(self, changes: Sequence[_Change]) -> frozenset[Check]:
        """The checks that the changes break; none if the trusted figures would not show them."""
        models, queries = {**self.models, **self.changed(changes)}, reading(self.outputs)
        built = await run_models(
            self.sandbox, models, queries, self.databases, allowance(self.steps)
        )
        failed = failed_checks(self.outputs, self.expected, built.figures)
        shows = not built.failure and any(database == VISIBLE for database, _, _ in failed)
        return failed if shows else frozenset()


def _changes(models: Files, layout: Layout, rng: Random) -> Iterator[_Change]:
    """The kinds take turns, so that a common one does not crowd the others out."""
    by_kind: dict[Kind, dict[_Change, None]] = {}
    for path, text in models.items():
        for start, end in statements(text):
            for kind, wrong in mistakes(text[start:end], layout):
                by_kind.setdefault(kind, {})[_Change(kind, path, (start, end, wrong))] = None
    shuffled = [rng.sample(list(some), len(some)) for some in by_kind.values()]
    return (change for turn in zip_longest(*shuffled) for change in turn if change)


async def problems_from(bench: Bench, layout: Layout, name: str, limit: int) -> list[Record]:
    """Problems with one fault, and up to half as many with two or three in different statements."""
    rng, earned = (
        rng_for("faults", *bench.models.values()),
        earned_checks(bench.outputs, bench.expected),
    )
    breaks: dict[_Change, frozenset[Check]] = {}
    records: dict[str, Record] = {}

    def keep(changes: Sequence[_Change], failing: frozenset[Check]) -> None:
        own = own_checks([breaks[change] for change in changes])
        if all(checks & failing for checks in own):
            record = _record(bench, name, changes, own, failing)
            records[record.problem_id] = record

    for change in _changes(bench.models, layout, rng):
        if len(records) >= limit - limit // 3:
            break
        if len((failing := await bench.failed([change])) & earned) >= _FEWEST_CHECKS:
            breaks[change] = failing & earned
            keep([change], failing)
    wanted = min(limit, len(records) * 3 // 2)
    for _ in range(_TRIES_PER_PROBLEM * (wanted - len(records))):
        some = sorted(rng.sample(list(breaks), min(rng.randint(2, 3), len(breaks))))
        if len(records) < wanted and len({(c.path, c.splice[0]) for c in some}) == len(some):
            keep(some, await bench.failed(some))
    return list(records.values())


def _record(
    bench: Bench,
    name: str,
    changes: Sequence[_Change],
    own: Sequence[frozenset[Check]],
    failing: frozenset[Check],
) -> Record:
    broken = bench.changed(changes)
    faults = [
        {"kind": change.kind, "alone": bench.changed([change]), "checks": sorted(checks)}
        for change, checks in zip(changes, own, strict=True)
    ]
    problem_id = f"{name}/{short_digest(sorted(broken.items()))}"
    fields = {"broken": broken, "faults": faults, "failing": sorted(failing)}
    return Record.model_validate(fields | {"problem_id": problem_id})
