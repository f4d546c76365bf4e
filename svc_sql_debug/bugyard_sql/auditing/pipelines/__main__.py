"""Print how many generated pipelines the solver solves at each level, by the real grader."""

import argparse
import asyncio
import time

from bugyard_shared.contract import SPLITS
from bugyard_shared.generated import LEVELS, Address
from bugyard_shared.service import open_service
from bugyard_sql.auditing.pipelines.solver import solve
from bugyard_sql.domain import SPEC, SqlDomain
from bugyard_sql.tasks import PIPELINE


async def _score(domain: SqlDomain, problem_id: str) -> float:
    problem = await domain.workspace(problem_id)
    patch = problem.patch_to(solve(problem.statement, problem.start.base))
    return (await domain.grade(problem_id, patch, explain=False)).score


async def _report(levels: list[int], numbers: range) -> None:
    async with open_service(SPEC) as service:
        assert isinstance(service.domain, SqlDomain)
        for level in levels:
            ids = [Address(PIPELINE, SPLITS[n % 3], level, n).problem_id for n in numbers]
            start = time.process_time()
            scores = {problem_id: await _score(service.domain, problem_id) for problem_id in ids}
            seconds = (time.process_time() - start) / len(ids)
            missed = [
                f"{problem_id} ({score:.2f})" for problem_id, score in scores.items() if score < 1
            ]
            solved = f"{len(ids) - len(missed)} of {len(ids)} solved"
            print(
                f"Level {level}: {solved}, in {seconds:.1f} s of CPU each",
                *missed,
                sep="\n  ",
                flush=True,
            )


def main() -> None:
    parser = argparse.ArgumentParser(
        "python -m bugyard_sql.auditing.pipelines", description=__doc__
    )
    parser.add_argument("levels", nargs="*", type=int, metavar="LEVEL", help="All, by default.")
    parser.add_argument("--sample", type=int, default=10, help="Problems of each level.")
    parser.add_argument("--first", type=int, default=0, help="The first problem's number.")
    options = parser.parse_args()
    if not set(options.levels) <= set(LEVELS) or options.sample < 1 or options.first < 0:
        parser.error("a level is 1 to 8, --sample is 1 or more, and --first is 0 or more")
    numbers = range(options.first, options.first + options.sample)
    asyncio.run(_report(options.levels or list(LEVELS), numbers))


if __name__ == "__main__":
    main()
