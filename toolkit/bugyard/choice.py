"""Which problems a user asks for, read in one way by `export`, `eval` and the trainer adapters."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import product
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING

from bugyard_shared.contract import SPLITS, Difficulty, ProblemInfo, Split, TaskInfo, task_of
from bugyard_shared.errors import BadInputError, NotFoundError
from bugyard_shared.records import read_text
from bugyard_shared.seeding import stable_hash
from bugyard_shared.selection import ProblemIndex

if TYPE_CHECKING:
    from bugyard.api import Api

Ids = str | PathLike[str] | Iterable[str]
"""Problem ids, or the path of a file that has one on each line."""


@dataclass(frozen=True)
class Choice:
    """Several values of one filter are a union, and none means any."""

    tasks: Sequence[str] = ()
    split: Split | None = None
    difficulty: Difficulty | None = None
    categories: Sequence[str] = ()
    levels: Sequence[int] = ()
    problem_ids: Sequence[str] = ()
    usual_split: Split = "train"
    """For when none is given. A pack that is named has its own."""

    def by_task(self, index: ProblemIndex) -> dict[str, list[ProblemInfo]]:
        """The problems that pass. A named task must have some, and otherwise any one must."""
        found: dict[str, list[ProblemInfo]] = {}
        if self.problem_ids:
            for problem in self.listed(index):
                found.setdefault(problem.task_id, []).append(problem)
            return found
        answered = [task.task_id for task in index.tasks.values() if not task.workspace]
        for task in map(index.task, self.tasks or answered):
            split = self._split_of(task, index)
            if passing := list(filter(self._passes, self._pool(index, task.task_id, split))):
                found[task.task_id] = passing
            elif self.tasks:
                raise self._nothing(index, task.task_id, split)
        if not found:
            raise self._nothing(index, None, self.split or self.usual_split)
        return found

    def listed(self, index: ProblemIndex) -> list[ProblemInfo]:
        """The problems of `problem_ids` that pass the other filters, whatever their split."""
        for task_id in self.tasks:
            index.task(task_id)
        problems = map(index.problem, self.problem_ids)
        found = [
            p for p in filter(self._passes, problems) if p.task_id in (self.tasks or [p.task_id])
        ]
        if not found:
            raise NotFoundError("None of the listed problems passes the other filters. Drop one.")
        return found

    async def _catalogue(self, server: "Api") -> ProblemIndex:
        """The server's tasks, with the problems of only the splits that this choice may need."""
        tasks = await server.tasks()
        named = {*self.tasks, *map(task_of, self.problem_ids)}
        in_packs = {split for task in tasks if task.pack for split in SPLITS if task.splits[split]}
        needed = SPLITS if self.problem_ids else {self.split or self.usual_split, *in_packs}
        kinds = [False, *[True] * any(task.workspace and task.task_id in named for task in tasks)]
        problems = [
            problem
            for workspace, split in product(kinds, filter(needed.__contains__, SPLITS))
            for problem in await server.problems(split, workspace=workspace)
        ]
        # Problems are listed only once every service has answered, so only now are the tasks whole.
        if len(await server.tasks()) > len(tasks):
            return await self._catalogue(server)
        return ProblemIndex(tasks, problems)

    async def find(self, server: "Api") -> tuple[ProblemIndex, dict[str, list[ProblemInfo]]]:
        """A server's catalogue and `by_task` of it. An error's advice draws on every split."""
        index = await self._catalogue(server)
        try:
            return index, self.by_task(index)
        except NotFoundError:
            index = await server.catalogue()
            return index, self.by_task(index)

    def _split_of(self, task: TaskInfo, index: ProblemIndex) -> Split:
        # Unnamed, a pack is evaluated on its own split, but trained on only if that is `train`.
        has_own = task.pack and (self.tasks or self.usual_split != "train")
        return self.split or (index.default_split(task.task_id) if has_own else self.usual_split)

    def _pool(self, index: ProblemIndex, task_id: str, split: Split) -> Sequence[ProblemInfo]:
        for category in self.categories:
            index.matching(task_id, split, None, category)  # It refuses an unknown one.
        return index.matching(task_id, split)

    def _passes(self, problem: ProblemInfo) -> bool:
        return (
            self.difficulty in (None, problem.difficulty)
            and (not self.categories or problem.category in self.categories)
            and (not self.levels or problem.level in self.levels)
        )

    def _nothing(self, index: ProblemIndex, task_id: str | None, split: Split) -> NotFoundError:
        category, level = next(iter(self.categories), None), next(iter(self.levels), None)
        return index.nothing_with(task_id, split, self.difficulty, category, level)


def shuffled(problems: Iterable[ProblemInfo], seed: int) -> list[ProblemInfo]:
    return sorted(problems, key=lambda problem: stable_hash(seed, problem.problem_id))


def read_ids(given: Ids) -> list[str]:
    """Each id once, in order. An empty list is an error, and never stands for every problem."""
    path = Path(given) if isinstance(given, str | PathLike) else None
    lines = read_text(path).splitlines() if path else given
    assert isinstance(lines, Iterable)
    if ids := list(dict.fromkeys(filter(None, (str(line).strip() for line in lines)))):
        return ids
    raise BadInputError(f"{path or 'The list'} holds no problem id.")
