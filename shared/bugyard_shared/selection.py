"""Choosing problems from a catalogue, in the same way for `/reset`, the Task API and `export`."""

import secrets
from collections.abc import Iterable, Sequence

from bugyard_shared.contract import Difficulty, ProblemInfo, Split, TaskInfo, task_of
from bugyard_shared.errors import NotFoundError, suggest
from bugyard_shared.generated import LEVELS, NUMBERS, Address
from bugyard_shared.seeding import stable_hash
from bugyard_shared.text import clip

Filters = tuple[str | None, Split | None, Difficulty | None, str | None, int | None]


class ProblemIndex:
    """Problems in a fixed order: by task id, and within a task as its service lists them."""

    def __init__(self, tasks: Iterable[TaskInfo], problems: Iterable[ProblemInfo]) -> None:
        self.tasks = {task.task_id: task for task in tasks}
        self.problems = {p.problem_id: p for p in sorted(problems, key=lambda p: p.task_id)}
        self.categories = sorted({p.category for p in self.problems.values() if p.category})
        self._levels = {p.level for p in self.problems.values()}
        named = {task_id for task_id, task in self.tasks.items() if task.workspace}
        self._answered = [p for p in self.problems.values() if p.task_id not in named]
        self._matches: dict[Filters, list[ProblemInfo]] = {}

    def task(self, task_id: str) -> TaskInfo:
        if task_id not in self.tasks:
            raise NotFoundError(
                f"Unknown task '{clip(task_id, 100)}'.{suggest(task_id, self.tasks)} "
                f"GET /tasks and `bugyard tasks` list all {len(self.tasks)}."
            )
        return self.tasks[task_id]

    def find(self, problem_id: str) -> ProblemInfo | None:
        """A listed problem, or any of a generated task's."""
        if problem := self.problems.get(problem_id):
            return problem
        address = Address.find(problem_id)
        listed = self.problems.get(address.listed.problem_id) if address else None
        if listed and self.tasks[listed.task_id].generated:
            return listed.model_copy(update={"problem_id": problem_id})
        return None

    def problem(self, problem_id: str) -> ProblemInfo:
        if problem := self.find(problem_id):
            return problem
        task, advice = self.tasks.get(task_of(problem_id)), "`bugyard export` lists the problems."
        if task and task.generated:
            advice = (
                f"An id is {task.task_id}/SPLIT-LEVEL-N, with a level from {LEVELS[0]} to "
                f"{LEVELS[-1]} and N below 2^31."
            )
        raise NotFoundError(f"Unknown problem '{clip(problem_id, 100)}'. {advice}")

    def draw(
        self, problems: Sequence[ProblemInfo], index: int | None, seed: int | None
    ) -> ProblemInfo:
        """Like `pick`. In a generated task that only settles the level, and the seed is N."""
        problem = pick(problems, index, seed)
        if index is not None or not self.tasks[problem.task_id].generated:
            return problem
        number = secrets.randbelow(NUMBERS) if seed is None else seed % NUMBERS
        return self.problem(Address.of(problem.problem_id)._replace(number=number).problem_id)

    def default_split(self, task_id: str | None) -> Split:
        """`train`, except for a pack, whose problems are all in one split."""
        if task_id is not None and self.task(task_id).pack:
            return self.matching(task_id)[0].split
        return "train"

    def matching(
        self,
        task_id: str | None = None,
        split: Split | None = None,
        difficulty: Difficulty | None = None,
        category: str | None = None,
        level: int | None = None,
    ) -> Sequence[ProblemInfo]:
        """The problems that pass every given filter. An unknown task or category is an error.

        Workspace tasks are played by name, so with no `task_id` their problems are left out.
        """
        if task_id is not None:
            self.task(task_id)
        if category is not None and category not in self.categories:
            raise NotFoundError(
                f"Unknown category '{clip(category, 100)}'.{suggest(category, self.categories)} "
                "GET /tasks lists each task's categories."
            )
        filters = (task_id, split, difficulty, category, level)
        if level is not None and level not in self._levels:
            return []
        if filters not in self._matches:
            among = self._answered if task_id is None else self.problems.values()
            self._matches[filters] = [p for p in among if _passes(p, filters)]
        return self._matches[filters]

    def in_workspaces(self, split: Split) -> Sequence[ProblemInfo]:
        """A split's problems in every workspace task."""
        named = sorted(task_id for task_id, task in self.tasks.items() if task.workspace)
        return [problem for task_id in named for problem in self.matching(task_id, split)]

    def require(
        self,
        task_id: str | None = None,
        split: Split | None = None,
        difficulty: Difficulty | None = None,
        category: str | None = None,
        level: int | None = None,
    ) -> Sequence[ProblemInfo]:
        """Like `matching`, but finding nothing is an error that says what to change."""
        if found := self.matching(task_id, split, difficulty, category, level):
            return found
        raise self.nothing_with(task_id, split, difficulty, category, level)

    def nothing_with(
        self,
        task_id: str | None,
        split: Split | None,
        difficulty: Difficulty | None,
        category: str | None,
        level: int | None,
    ) -> NotFoundError:
        """The error for filters that no problem passes."""
        given = {"task_id": task_id, "split": split, "difficulty": difficulty, "category": category}
        named = (given | {"level": level}).items()
        wanted = ", ".join(f"{name} '{value}'" for name, value in named if value)
        others = sorted(
            {p.split for p in self.matching(task_id, None, difficulty, category, level)}
        )
        advice = f"Try split '{others[0]}'." if others else "Drop a filter."
        if level is not None and task_id is None:
            advice = "Levels belong to workspace tasks, so name one."
        return NotFoundError(f"No problem has {wanted}. {advice}")


def _passes(problem: ProblemInfo, filters: Filters) -> bool:
    actual = (problem.task_id, problem.split, problem.difficulty, problem.category, problem.level)
    return all(wanted in (None, value) for wanted, value in zip(filters, actual, strict=True))


def pick(problems: Sequence[ProblemInfo], index: int | None, seed: int | None) -> ProblemInfo:
    """One of `problems`: by index if there is one, otherwise by seed, otherwise at random."""
    if index is None and seed is None:
        return secrets.choice(problems)
    if index is None:
        return problems[stable_hash("pick", seed) % len(problems)]
    if not 0 <= index < len(problems):
        raise NotFoundError(f"No problem has index {index}. Use 0 to {len(problems) - 1}.")
    return problems[index]
