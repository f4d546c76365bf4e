"""Choosing a server's problems, and making rows of them."""

import heapq
import json
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import cycle, islice
from typing import Annotated, Any, NotRequired, Self, TypedDict, Unpack

from pydantic import BaseModel, ConfigDict, Field, ValidationError

from bugyard.blocking import shared_api, wait
from bugyard.choice import Choice, Ids, read_ids, shuffled
from bugyard.training.tools import functions_of, system_message
from bugyard_shared.contract import Difficulty, ProblemInfo, Split, TaskInfo
from bugyard_shared.errors import BadInputError, explain_invalid

Tasks = str | Iterable[str] | None
LIMITS = ("max_attempts", "max_probes", "max_calls")
_PICKS = ("problem_id", "index", "seed")
_NARROWS = ("task_id", "split", "difficulty", "category", "level")


class Filters(TypedDict, total=False):
    """Which problems of the tasks to take, from which server, and how they are to be played."""

    difficulty: Difficulty | None
    category: str | Iterable[str] | None
    level: int | Iterable[int] | None
    problem_ids: Ids | None
    weights: Mapping[str, float] | None
    limit: int | None
    seed: int
    tools: bool
    max_attempts: int | None
    max_probes: int | None
    max_calls: int | None
    url: str | None
    token: str | None


class Row(TypedDict):
    prompt: list[dict[str, str]]
    problem_id: str
    task_id: str
    difficulty: str
    source: str
    category: str | None
    level: int | None
    hints: bool
    environment: NotRequired[str]
    """The task again, under the name by which TRL picks a row's tools."""
    tools: NotRequired[str]
    """As JSON, since a table would give every tool the parameters of all the others."""
    max_attempts: NotRequired[int]
    max_probes: NotRequired[int]
    max_calls: NotRequired[int]


class Wanted(BaseModel):
    """The checked arguments of `rows`."""

    model_config = ConfigDict(extra="forbid")

    tasks: str | list[str] | None
    split: Split | None
    hints: bool = True
    system: str | None = None
    difficulty: Difficulty | None = None
    category: str | list[str] | None = None
    level: int | list[int] | None = None
    problem_ids: list[str] | None = None
    weights: dict[str, Annotated[float, Field(ge=0, allow_inf_nan=False)]] | None = None
    limit: int | None = Field(None, ge=1)
    seed: int = 0
    tools: bool = False
    max_attempts: int | None = Field(None, ge=1)
    max_probes: int | None = Field(None, ge=0)
    max_calls: int | None = Field(None, ge=0)
    url: str | None = None
    token: str | None = Field(None, repr=False)

    @classmethod
    def check(cls, tasks: Tasks, split: Split | None, **given: Any) -> Self:
        if given.get("problem_ids") is not None:
            given["problem_ids"] = read_ids(given["problem_ids"])
        if not isinstance(tasks, str | None) and not (tasks := list(tasks)):
            raise BadInputError("The list of tasks is empty. Name some, or pass None for all.")
        try:
            return cls.model_validate({"tasks": tasks, "split": split, **given})
        except ValidationError as error:
            raise BadInputError(explain_invalid(error.errors())) from error

    @property
    def choice(self) -> Choice:
        weighed = [] if self.problem_ids else list(self.weights or ())
        return Choice(
            tasks=sorted(set(_listed(self.tasks) or weighed)),
            split=self.split,
            difficulty=self.difficulty,
            categories=_listed(self.category),
            levels=_listed(self.level),
            problem_ids=self.problem_ids or (),
        )

    @property
    def limits(self) -> dict[str, int]:
        return self.model_dump(include=set(LIMITS), exclude_none=True)


def _listed(given: Any) -> list[Any]:
    return given if isinstance(given, list) else [] if given is None else [given]


class Stock:
    """A server's problems that pass the filters, by task, and the making of their rows."""

    def __init__(self, wanted: Wanted) -> None:
        index, found = wait(wanted.choice.find(shared_api(wanted.url, wanted.token)))
        self.wanted = wanted
        self.weights = _weights(sorted(found), wanted.weights or {})
        self.problems = {task_id: found[task_id] for task_id in self.weights}
        self.tasks = {task_id: index.tasks[task_id] for task_id in self.weights}
        self.has_tools = wanted.tools or any(task.workspace for task in self.tasks.values())

    def in_order(self) -> list[ProblemInfo]:
        """Seeded. The tasks take turns, so every prefix has each task's share."""
        merged = heapq.merge(*map(self._turns, self.problems), key=lambda turn: turn[0])
        until_used_up = iter(lambda: next(merged, (0, None))[1], None)
        return list(islice(until_used_up, self.wanted.limit))

    def _turns(self, task_id: str) -> Iterator[tuple[float, ProblemInfo | None]]:
        """Weights must hold, so a task that runs out starts over, or without a limit ends all."""
        own: Iterable[ProblemInfo | None] = shuffled(self.problems[task_id], self.wanted.seed)
        if self.wanted.weights:
            own = cycle(own) if self.wanted.limit else [*own, None]
        return (((rank + 0.5) / self.weights[task_id], each) for rank, each in enumerate(own))

    def rows(self, problems: Sequence[ProblemInfo]) -> list[Row]:
        """The prompts come from the server that will grade them, whose version may not be ours."""
        wanted, ids = self.wanted, [problem.problem_id for problem in problems]
        api = shared_api(wanted.url, wanted.token)
        prompts = wait(api.prompts(ids, hints=wanted.hints, max_calls=wanted.max_calls))
        terms = {task_id: self._terms(task) for task_id, task in self.tasks.items()}
        return [_row(p, text, *terms[p.task_id]) for p, text in zip(problems, prompts, strict=True)]

    def _terms(self, task: TaskInfo) -> tuple[str | None, dict[str, Any]]:
        """The system message and the columns that a task's rows share."""
        columns = {"hints": self.wanted.hints, **self.wanted.limits}
        if not self.has_tools:
            return self.wanted.system, columns
        for_tools = {"environment": task.task_id, "tools": json.dumps(functions_of(task))}
        return system_message(task, self.wanted.system), columns | for_tools


def _weights(task_ids: Sequence[str], given: Mapping[str, float]) -> dict[str, float]:
    if strangers := sorted(given.keys() - set(task_ids)):
        raise BadInputError(f"`weights` has '{strangers[0]}', which is not among the rows' tasks.")
    weights = {task_id: given.get(task_id, 1.0) for task_id in task_ids if given.get(task_id) != 0}
    if not weights:
        raise BadInputError("Every task has a weight of 0.")
    return weights


def _row(problem: ProblemInfo, prompt: str, system: str | None, columns: Any) -> Row:
    opening = [{"role": "system", "content": system}] if system else []
    row = Row(
        prompt=[*opening, {"role": "user", "content": prompt}],
        problem_id=problem.problem_id,
        task_id=problem.task_id,
        difficulty=problem.difficulty,
        source=problem.source,
        category=problem.category,
        level=problem.level,
        hints=True,
    )
    row.update(columns)
    return row


def choose(tasks: Tasks, split: Split | None, **filters: Unpack[Filters]) -> list[ProblemInfo]:
    return Stock(Wanted.check(tasks, split, **filters)).in_order()


def rows(
    tasks: Tasks = None,
    split: Split | None = None,
    *,
    hints: bool = True,
    system: str | None = None,
    **filters: Unpack[Filters],
) -> list[Row]:
    """A row for each problem, whose `prompt` is chat messages that start with any `system` text."""
    stock = Stock(Wanted.check(tasks, split, hints=hints, system=system, **filters))
    return stock.rows(stock.in_order())


def reset_of(row: Mapping[str, Any]) -> dict[str, Any]:
    """The arguments of the reset that starts a row's episode."""
    if all(row.get(name) is None for name in _PICKS):
        raise BadInputError(
            "A row needs a `problem_id`, `index` or `seed`, or the members of a group would "
            "get different problems. bugyard.trl.dataset() makes such rows."
        )
    names = ["problem_id"] if row.get("problem_id") else [*_PICKS, *_NARROWS]
    given = {name: row[name] for name in (*names, *LIMITS) if row.get(name) is not None}
    return given | {"hints": row.get("hints") is not False}
