"""Choosing problems from a catalogue, in the same way for `/reset`, the Task API and `export`."""

import secrets
from collections.abc import Iterable, Sequence

from bugyard_shared.contract import Difficulty, ProblemInfo, Split, TaskInfo
from bugyard_shared.errors import NotFoundError, suggest
from bugyard_shared.seeding import stable_hash
from bugyard_shared.text import clip

Filters = tuple[str | None, Split | None, Difficulty | None, str | None]


class ProblemIndex:
    """Problems in a fixed order: by task id, and within a task as its service lists them."""

    def __init__(self, tasks: Iterable[TaskInfo], problems: Iterable[ProblemInfo]) -> None:
        self.tasks = {task.task_id: task for task in tasks}
        self.problems = {p.problem_id: p for p in sorted(problems, key=lambda p: p.task_id)}
        self.categories = sorted({p.category for p in self.problems.values() if p.category})
        self._matches: dict[Filters, list[ProblemInfo]] = {}

    def task(self, task_id: str) -> TaskInfo:
        if task_id not in self.tasks:
            raise NotFoundError(
                f"Unknown task '{clip(task_id, 100)}'.{suggest(task_id, self.tasks)} "
                f"GET /tasks and `bugyard tasks` list all {len(self.tasks)}."
            )
        return self.tasks[task_id]

    def problem(self, problem_id: str) -> ProblemInfo:
        if problem_id not in self.problems:
            raise NotFoundError(
                f"Unknown problem '{clip(problem_id, 100)}'. `bugyard export` lists the problems."
            )
        return self.problems[problem_id]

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
    ) -> Sequence[ProblemInfo]:
        """The problems that pass every given filter. An unknown task or category is an error."""
        if task_id is not None:
            self.task(task_id)
        if category is not None and category not in self.categories:
            raise NotFoundError(
                f"Unknown category '{clip(category, 100)}'.{suggest(category, self.categories)} "
                "GET /tasks lists each task's categories."
            )
        filters = (task_id, split, difficulty, category)
        if filters not in self._matches:
            self._matches[filters] = [p for p in self.problems.values() if _passes(p, filters)]
        return self._matches[filters]

    def require(
        self,
        task_id: str | None = None,
        split: Split | None = None,
        difficulty: Difficulty | None = None,
        category: str | None = None,
    ) -> Sequence[ProblemInfo]:
        """Like `matching`, but finding nothing is an error that says what to change."""
        if found := self.matching(task_id, split, difficulty, category):
            return found
        given = {"task_id": task_id, "split": split, "difficulty": difficulty, "category": category}
        wanted = ", ".join(f"{name} '{value}'" for name, value in given.items() if value)
        others = sorted({p.split for p in self.matching(task_id, None, difficulty, category)})
        advice = f"Try split '{others[0]}'." if others else "Drop a filter."
        raise NotFoundError(f"No problem has {wanted}. {advice}")


def _passes(problem: ProblemInfo, filters: Filters) -> bool:
    actual = (problem.task_id, problem.split, problem.difficulty, problem.category)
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
