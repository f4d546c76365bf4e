"""Problems as rows of a data set."""

from collections.abc import Sequence
from typing import Any

from bugyard.domains import Bank
from bugyard_shared.contract import Difficulty, ProblemInfo, Split
from bugyard_shared.seeding import stable_hash
from bugyard_shared.selection import ProblemIndex, pick


def choose(
    catalogue: ProblemIndex,
    task_id: str | None = None,
    split: Split | None = None,
    difficulty: Difficulty | None = None,
    category: str | None = None,
    *,
    index: int | None = None,
    seed: int | None = None,
    level: int | None = None,
) -> Sequence[ProblemInfo]:
    """The problems that `/reset` chooses among, given the same filters.

    `index` keeps only the one that reset would give. `seed` shuffles them, with reset's first.
    """
    split = split or catalogue.default_split(task_id)
    problems = catalogue.require(task_id, split, difficulty, category, level)
    if index is not None:
        return [pick(problems, index, None)]
    if seed is None:
        return problems
    first = catalogue.draw(problems, None, seed)
    others = (problem for problem in problems if problem.problem_id != first.problem_id)
    return [first, *sorted(others, key=lambda p: stable_hash(seed, p.problem_id))]


async def export_row(
    bank: Bank, problem: ProblemInfo, *, hints: bool = True, with_solution: bool = False
) -> dict[str, Any]:
    domain = bank.service(problem.task_id).domain
    description = await domain.describe(problem.problem_id, hints=hints)
    row = problem.model_dump() | {"prompt": [{"role": "user", "content": description.prompt}]}
    if with_solution:
        row["solution"] = await domain.solution(problem.problem_id)
    return row
