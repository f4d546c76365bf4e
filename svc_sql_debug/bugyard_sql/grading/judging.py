"""Running an answer on a problem's cases, and what that shows."""

import asyncio
from collections.abc import Sequence
from dataclasses import dataclass, replace

from bugyard_shared.contract import Verdict
from bugyard_shared.errors import UnavailableError
from bugyard_shared.sandbox.pool import Sandbox
from bugyard_shared.sandbox.run import Limits
from bugyard_sql.bank.flaws import Kind
from bugyard_sql.bank.problem import Case, Repair
from bugyard_sql.grading.rows import Expected, arranged, best_column_order
from bugyard_sql.grading.running import Attempt, Bench, Result, Trial, expectation, trial_for
from bugyard_sql.runtime.placeholders import Template

# A step makes at most four runs: the first, the search for a binding, its rerun, and examples.
FIRST_RUN = Limits(cpu_seconds=0.8, output_bytes=8 << 20)
LATER_RUN = Limits(cpu_seconds=0.4, output_bytes=8 << 20)
_BREAKOUT, _WILDCARD = "x' OR '1'='1' --", "%"
_EXTRA_ROWS_SHOWN = 200
_OWN_STEPS = 100_000_000


@dataclass(frozen=True)
class Check:
    trial: Trial
    expected: Expected


@dataclass(frozen=True)
class Key:
    """A problem's checks: what the reference returns on each case."""

    problem: Repair
    bench: Bench
    shown: Sequence[Check]
    hidden: Sequence[Check]
    attacks: Sequence[Check]
    gate: Sequence[Check]

    @property
    def checks(self) -> list[Check]:
        """One shown case leads, since only its error messages can be quoted."""
        return [self.shown[0], *self.hidden, *self.attacks, *self.gate]

    @property
    def size(self) -> int:
        """Roughly how many values it holds, counting each check's own fields as some."""
        checks = [*self.shown[1:], *self.checks]
        return sum(10 + len(c.expected.rows) * (c.expected.width + 1) for c in checks)


async def make_key(problem: Repair, sandbox: Sandbox) -> Key:
    bench = Bench(sandbox, problem.load, Template(problem.reference, problem.params).slots)
    groups = [problem.shown, problem.hidden, _attacks(problem), problem.gate and problem.gate[:1]]
    cases = [case for group in groups for case in group or ()]
    await asyncio.to_thread(lambda: [problem.load(case.database) for case in cases])
    texts = [problem.reference, *problem.tie_broken]
    own, *others = await bench.run(texts, [Trial(case, _OWN_STEPS) for case in cases])
    checks = iter(
        _check(case, own.results[i], [other.results[i] for other in others])
        for i, case in enumerate(cases)
    )
    shown, hidden, attacks, gate = ([next(checks) for _ in group or ()] for group in groups)
    factor = problem.gate[1] if problem.gate else 0
    return Key(
        problem,
        bench,
        shown=[_with(c, rows=c.trial.rows + _EXTRA_ROWS_SHOWN) for c in shown],
        hidden=hidden,
        attacks=[_with(c, attack=True) for c in attacks],
        gate=[_with(c, steps=factor * c.expected.steps, gate=True) for c in gate],
    )


def _check(case: Case, reference: Result, tie_broken: Sequence[Result]) -> Check:
    if (expected := expectation(reference, tie_broken)) is None:
        raise UnavailableError("A problem's reference query does not run.")
    return Check(trial_for(case, expected), expected)


def _with(check: Check, **settings: int) -> Check:
    return Check(check.trial._replace(**settings), check.expected)  # type: ignore[arg-type]


def _attacks(problem: Repair) -> list[Case]:
    """Awkward values for each free-text parameter that the broken query formats in."""
    case = problem.hidden[0]
    awkward = [_BREAKOUT] if "LIKE" in problem.reference.upper() else [_BREAKOUT, _WILDCARD]
    names = [name for name in problem.free_text if f"{{{name}}}" in problem.broken]
    return [case._replace(values={**case.values, name: v}) for name in names for v in awkward]


@dataclass(frozen=True)
class Findings:
    """How an answer did."""

    key: Key
    query: tuple[str, int]
    """Its text, and which of its bindings was used."""
    attempt: Attempt
    column_order: Sequence[int] | None
    met: Sequence[bool]
    """For each of the key's checks."""

    @property
    def valid(self) -> bool:
        return self.attempt.results[0].failure is None

    @property
    def matched(self) -> int:
        return sum(self.met[1 : 1 + len(self.key.hidden)])

    @property
    def rows_right(self) -> bool:
        """On every hidden database, and on the large one if the answer finished there."""
        finished = self.key.gate and self.attempt.results[-1].failure is not Verdict.TIMEOUT
        return self.matched == len(self.key.hidden) and (self.met[-1] or not finished)

    @property
    def safe(self) -> bool:
        problem, start = self.key.problem, 1 + len(self.key.hidden)
        required = problem.params if Kind.SQL_INJECTION in problem.kinds else ()
        resisted = all(self.met[start : start + len(self.key.attacks)])
        return resisted and not self.attempt.formatted and {*required} <= {*self.attempt.bound}

    @property
    def fast(self) -> bool:
        return not self.key.gate or self.met[-1]

    @property
    def improved(self) -> bool:
        """More databases are right than for the broken query or, if all were, its flaw is gone."""
        baseline = self.key.problem.baseline
        return self.matched > baseline or (baseline == len(self.key.hidden) and self.is_sound)

    @property
    def is_sound(self) -> bool:
        return self.safe and self.fast

    @property
    def failure(self) -> Verdict | None:
        results = self.attempt.results[: 1 + len(self.key.hidden)]
        return next((result.failure for result in results if result.failure), None)


async def judge(key: Key, sql: str) -> Findings:
    found = await _try(key, (sql, 0), FIRST_RUN)
    if found.attempt.bindings > 1 and not all(found.met) and found.failure is None:
        queries = [(sql, choice) for choice in range(found.attempt.bindings)]
        attempts = await key.bench.run(queries, [c.trial for c in key.hidden], LATER_RUN)
        scores = [sum(_met(key.hidden, attempt.results)) for attempt in attempts]
        if best := scores.index(max(scores)):
            return await _try(key, (sql, best), LATER_RUN)
    return found


async def _try(key: Key, query: tuple[str, int], limits: Limits) -> Findings:
    (attempt,) = await key.bench.run([query], [check.trial for check in key.checks], limits)
    order, met = None, _met(key.checks, attempt.results)
    width = key.hidden[0].expected.width
    if not (all(met) or key.problem.columns) and len(attempt.results[0].columns) == width > 1:
        pairs = [(c.expected, r.rows) for c, r in zip(key.checks, attempt.results, strict=True)]
        order = await asyncio.to_thread(best_column_order, pairs, width)
        attempt.results = [rearranged(result, order) for result in attempt.results]
        met = _met(key.checks, attempt.results)
    return Findings(key, query, attempt, order, met)


def _met(checks: Sequence[Check], results: Sequence[Result]) -> list[bool]:
    return [result.meets(check.expected) for check, result in zip(checks, results, strict=True)]


def rearranged(result: Result, order: Sequence[int] | None) -> Result:
    if order is None or result.failure:
        return result
    columns = [result.columns[i] for i in order]
    return replace(result, rows=arranged(result.rows, order), columns=columns)
