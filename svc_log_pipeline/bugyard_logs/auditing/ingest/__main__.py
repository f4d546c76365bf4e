"""`python -m bugyard_logs.auditing.ingest`: the solver's results on a sample, by level."""

import argparse
import asyncio
import time

from bugyard_logs.auditing.ingest.solver import solve
from bugyard_logs.domain import SPEC, LogDomain
from bugyard_logs.workspace.task import INGEST
from bugyard_shared.contract import SPLITS
from bugyard_shared.generated import LEVELS, Address
from bugyard_shared.sandbox.pool import Sandbox


async def _measure(domain: LogDomain, level: int, numbers: range) -> str:
    missed, spent = [], 0.0
    for number in numbers:
        problem_id = Address(INGEST, SPLITS[number % len(SPLITS)], level, number).problem_id
        problem, started = await domain.workspace(problem_id), time.process_time()
        patch = problem.patch(solve(problem.start.base))
        spent += time.process_time() - started
        if not (grade := await domain.grade(problem_id, patch, explain=False)).solved:
            missed.append(f"{problem_id} ({grade.score:g})")
    return (
        f"level {level}: {len(numbers) - len(missed)} of {len(numbers)} solved, in "
        f"{spent / len(numbers):.1f} s of CPU each. {' '.join(missed)}"
    )


async def _main(levels: list[int], numbers: range) -> None:
    async with Sandbox(SPEC.runtime) as sandbox:
        domain = LogDomain(sandbox, ())
        for level in levels:
            print((await _measure(domain, level, numbers)).rstrip(), flush=True)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--levels", type=int, nargs="+", choices=LEVELS, default=list(LEVELS))
    parser.add_argument("--sample", type=int, default=10, help="problems of each level")
    parser.add_argument("--first", type=int, default=0, help="the first problem's N")
    given = parser.parse_args()
    if given.sample < 1 or given.first < 0:
        parser.error("--sample must be 1 or more, and --first 0 or more")
    asyncio.run(_main(given.levels, range(given.first, given.first + given.sample)))
