"""Choosing a run's problems from a server's catalogue."""

from collections import defaultdict
from collections.abc import Sequence

from bugyard.api import Api
from bugyard.evaluation.results import Problem, Selection
from bugyard_shared.contract import SPLITS, ProblemInfo, Split
from bugyard_shared.errors import NotFoundError
from bugyard_shared.seeding import rng_for, stable_hash
from bugyard_shared.selection import ProblemIndex


async def read_catalogue(server: Api, selection: Selection) -> ProblemIndex:
    """The server's tasks and problems, from only the splits that the run may need."""
    tasks = await server.tasks()
    in_packs = {split for task in tasks if task.pack for split in SPLITS if task.splits[split]}
    splits = [split for split in SPLITS if split in {selection.split or "test", *in_packs}]
    problems = [problem for split in splits for problem in await server.problems(split)]
    for split in splits if any(t.workspace and t.task_id in selection.tasks for t in tasks) else ():
        problems += await server.problems(split, workspace=True)
    # Problems are listed only once every service has answered, so only now are the tasks complete.
    if len(complete := await server.tasks()) > len(tasks):
        return await read_catalogue(server, selection)
    return ProblemIndex(complete, problems)


def choose_problems(index: ProblemIndex, selection: Selection) -> list[Problem]:
    """The problems to play, with the tasks taking turns so that a partial run has some of each.

    A task with nothing that passes the filters is an error if it was named, and else left out.
    """
    find = index.require if selection.tasks else index.matching
    ranked: list[tuple[int, Problem]] = []
    answered = [task.task_id for task in index.tasks.values() if not task.workspace]
    for task in map(index.task, selection.tasks or answered):
        own: Split = index.default_split(task.task_id) if task.pack else "test"
        found = find(task.task_id, selection.split or own, selection.difficulty, selection.category)
        for rank, problem in enumerate(spread(found, selection.seed)[: selection.problems]):
            ranked.append((rank, Problem(**problem.model_dump(), domain=task.domain)))
    if not ranked:
        raise NotFoundError("No problem passes these filters. Drop --difficulty or --category.")
    return [problem for _, problem in sorted(ranked, key=lambda pair: pair[0])]


def spread(problems: Sequence[ProblemInfo], seed: int) -> list[ProblemInfo]:
    """A seeded shuffle in which every prefix draws on each source in proportion to its size."""
    by_source: dict[str, list[ProblemInfo]] = defaultdict(list)
    for problem in sorted(problems, key=lambda p: stable_hash(seed, p.problem_id)):
        by_source[problem.source].append(problem)
    place = {
        problem.problem_id: (rank + rng_for(seed, problem.task_id, source).random()) / len(own)
        for source, own in by_source.items()
        for rank, problem in enumerate(own)
    }
    return sorted(problems, key=lambda problem: place[problem.problem_id])
