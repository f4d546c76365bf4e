"""Running queries on cases in the sandbox."""

import logging
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from bugyard_shared.contract import Verdict
from bugyard_shared.errors import SandboxUnavailableError
from bugyard_shared.sandbox.pool import Sandbox
from bugyard_shared.sandbox.run import Ending, Limits
from bugyard_sql.bank.problem import Case
from bugyard_sql.grading.rows import Expected, same_bag, tie_cuts
from bugyard_sql.runtime.connection import Row

log = logging.getLogger(__name__)

MAX_STEPS = 3_000_000
MAX_ROWS = 20_000
_AMPLE = 50
OWN_LIMITS = Limits(cpu_seconds=20, output_bytes=15 << 20)
"""For references and their mutants, which run many at a time."""


class Trial(NamedTuple):
    """A case, and how to run it."""

    case: Case
    steps: int = MAX_STEPS
    rows: int = MAX_ROWS
    gate: bool = False
    """Running out of steps here means slow, not endless, so later trials still run."""
    attack: bool = False
    """Format values into `{name}` fields as they are. Otherwise their quotes are doubled."""
    plan: bool = False


@dataclass(slots=True)
class Result:
    rows: Sequence[Row] = ()
    columns: Sequence[str] = ()
    steps: int = 0
    failure: Verdict | None = None
    message: str = ""

    def meets(self, expected: Expected) -> bool:
        fits = self.failure is None and len(self.columns) == expected.width
        return fits and expected.accepts(self.rows)


@dataclass(slots=True)
class Attempt:
    """One query's results, one for each trial."""

    results: list[Result] = field(default_factory=list)
    bindings: int = 1
    """In how many ways its placeholders can take the parameters."""
    bound: Sequence[str] = ()
    formatted: Sequence[str] = ()
    """The parameters that it has as `{name}` fields."""


@dataclass(frozen=True)
class Bench:
    """A sandbox, the databases that cases name, and the parameters in the reference's order."""

    sandbox: Sandbox
    load: Callable[[str], bytes]
    usual: Sequence[str] = ()

    async def run(
        self,
        queries: Sequence[str | tuple[str, int]],
        trials: Sequence[Trial],
        limits: Limits = OWN_LIMITS,
    ) -> list[Attempt]:
        """Run every query on every trial, in one child. A pair picks one of a query's bindings."""
        run = await self.sandbox.run("run_queries", self._payload(queries, trials), limits)
        if run.ending is Ending.RAISED:
            log.error("The SQL runtime failed: %s", run.error)
            raise SandboxUnavailableError("The SQL runtime failed.")
        facts, *cases = run.records or [[{}] * len(queries)]
        attempts = [Attempt(**fact) for fact in facts]
        for position, attempt in enumerate(attempts):
            attempt.results += [_result(case[position]) for case in cases]
            attempt.results += [Result(failure=run.failure)] * (len(trials) - len(cases))
        if run.failure and len(cases) == len(trials):
            # Whether the last record beat the limit is a race, which must not decide a grade.
            for attempt in attempts:
                attempt.results[-1:] = [Result(failure=run.failure)]
        return attempts

    def _payload(
        self, queries: Sequence[str | tuple[str, int]], trials: Sequence[Trial]
    ) -> dict[str, Any]:
        cases = [trial._asdict() | trial.case._asdict() | {"case": None} for trial in trials]
        return {
            "queries": [(query, 0) if isinstance(query, str) else query for query in queries],
            "names": list(dict.fromkeys(self.usual)),
            "usual": list(self.usual),
            "cases": cases,
            "databases": {t.case.database: self.load(t.case.database) for t in trials},
        }


def _result(record: dict[str, Any]) -> Result:
    if "failure" in record:
        return Result(failure=Verdict(record["failure"]), message=record["message"])
    return Result(list(map(tuple, record["rows"])), record["columns"], record["steps"])


def expectation(reference: Result, tie_broken: Sequence[Result]) -> Expected | None:
    """What a case expects, or None if the reference fails on it or depends on a tie.

    `tie_broken` is empty for a reference without an order. Otherwise it holds the reference's
    result with ties sorted up and with ties sorted down.
    """
    results = [reference, *tie_broken]
    if any(result.failure or len(result.rows) >= MAX_ROWS for result in results):
        return None
    if not all(same_bag(reference.rows, result.rows) for result in tie_broken):
        return None
    cuts = tie_cuts(*(r.rows for r in tie_broken)) if tie_broken else [len(reference.rows)]
    return Expected(reference.rows, cuts, len(reference.columns), reference.steps)


def trial_for(case: Case, expected: Expected) -> Trial:
    """A trial with ample steps for any honest query, and one row more than is right."""
    return Trial(case, max(MAX_STEPS, _AMPLE * expected.steps), len(expected.rows) + 1)
