"""Problems as rows of a data set."""

from collections.abc import Sequence
from typing import Any

from bugyard.choice import Choice, shuffled
from bugyard.domains import Bank
from bugyard_shared.contract import Difficulty, ProblemInfo, Split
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
    return _arranged(catalogue, problems, index, seed)


def exported(
    catalogue: ProblemIndex, choice: Choice, index: int | None, seed: int | None
) -> Sequence[ProblemInfo]:
    """Like `choose`, for any number of tasks, categories, levels or ids."""
    if not choice.problem_ids:
        found = choice.by_task(catalogue)
        return _arranged(catalogue, [p for task in sorted(found) for p in found[task]], index, seed)
    listed = choice.listed(catalogue)
    if index is not None:
        return [pick(listed, index, None)]
    return listed if seed is None else shuffled(listed, seed)


def _arranged(
    catalogue: ProblemIndex, problems: Sequence[ProblemInfo], index: int | None, seed: int | None
) -> Sequence[ProblemInfo]:
    if index is not None:
        return [pick(problems, index, None)]
    if seed is None:
        return problems
    first = catalogue.draw(problems, None, seed)
    return [first, *shuffled((p for p in problems if p.problem_id != first.problem_id), seed)]


async def export_row(
    bank: Bank, problem: ProblemInfo, *, hints: bool = True, with_solution: bool = False
) -> dict[str, Any]:
    domain = bank.service(problem.task_id).domain
    description = await domain.describe(problem.problem_id, hints=hints)
    row = problem.model_dump() | {"prompt": [{"role": "user", "content": description.prompt}]}
    if with_solution:
        row["solution"] = await domain.solution(problem.problem_id)
    return row
