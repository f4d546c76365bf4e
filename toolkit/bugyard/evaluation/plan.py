"""Choosing a run's problems from a server's catalogue."""

from collections import defaultdict
from collections.abc import Sequence

from bugyard.api import Api
from bugyard.choice import Choice, shuffled
from bugyard.evaluation.results import Problem, Selection
from bugyard_shared.contract import ProblemInfo, TaskInfo
from bugyard_shared.seeding import rng_for


async def choose_problems(
    server: Api, selection: Selection
) -> tuple[list[TaskInfo], list[Problem]]:
    """The problems to play, with the tasks taking turns so that a partial run has some of each.

    A task with nothing that passes the filters is an error if it was named, and else left out.
    """
    index, found = await _choice(selection).find(server)
    ranked = [
        (rank, Problem(**problem.model_dump(), domain=index.tasks[task_id].domain))
        for task_id, own in found.items()
        for rank, problem in enumerate(spread(own, selection.seed)[: selection.problems])
    ]
    problems = [problem for _, problem in sorted(ranked, key=lambda pair: pair[0])]
    return [index.tasks[task_id] for task_id in found], problems


def _choice(selection: Selection) -> Choice:
    return Choice(
        tasks=selection.tasks,
        split=selection.split,
        difficulty=selection.difficulty,
        categories=list(filter(None, [selection.category, *selection.more_categories])),
        levels=selection.levels,
        problem_ids=selection.problem_ids,
        usual_split="test",
    )


def spread(problems: Sequence[ProblemInfo], seed: int) -> list[ProblemInfo]:
    """A seeded shuffle in which every prefix draws on each source in proportion to its size."""
    by_source: dict[str, list[ProblemInfo]] = defaultdict(list)
    for problem in shuffled(problems, seed):
        by_source[problem.source].append(problem)
    place = {
        problem.problem_id: (rank + rng_for(seed, problem.task_id, source).random()) / len(own)
        for source, own in by_source.items()
        for rank, problem in enumerate(own)
    }
    return sorted(problems, key=lambda problem: place[problem.problem_id])
