"""GRPO with TRL: a data set, a single-turn reward and a multi-turn environment."""

import logging
from collections.abc import Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field
from typing import TYPE_CHECKING, Any, Unpack

from bugyard.blocking import relay, shared_api, wait
from bugyard.extras import require_extra
from bugyard.training.grading import grade, reward_of
from bugyard.training.problems import Filters, Tasks, rows
from bugyard.training.rollout import LOST, Rollout
from bugyard_gateway.wire import ActionType
from bugyard_shared.contract import Split
from bugyard_shared.errors import BadInputError, UnavailableError

if TYPE_CHECKING:
    from datasets import Dataset

__all__ = ["USE_TOOLS", "Environment", "Reward", "dataset", "rows"]

log = logging.getLogger(__name__)

Conversation = str | Sequence[Mapping[str, Any]]

USE_TOOLS = (
    "Give your answer by calling the `submit` tool. Nothing else that you write is graded. "
    "You may call `probe` first, to investigate."
)
_PICKS = ("problem_id", "index", "seed")
_NARROWS = ("task_id", "split", "difficulty", "category")


def dataset(
    tasks: Tasks = None,
    split: Split | None = None,
    *,
    hints: bool = True,
    system: str | None = None,
    **filters: Unpack[Filters],
) -> "Dataset":
    """The server's problems as a `train_dataset`: one task, several, or with None all of them.

    Every row names its `problem_id`, so the members of a GRPO group share a problem.
    """
    require_extra("train", "datasets")
    from datasets import Dataset

    return Dataset.from_list(rows(tasks, split, hints=hints, system=system, **filters))


@dataclass(frozen=True)
class Reward:
    """One of `reward_funcs`. It pays each completion's score, or with `strict` 1 when solved.

    An outage that outlasts `patience_s` gives None, which TRL leaves out of the group.
    """

    url: str | None = None
    _: KW_ONLY
    token: str | None = field(default=None, repr=False)
    strict: bool = False
    patience_s: float = 60

    @property
    def __name__(self) -> str:
        """The name in TRL's logs."""
        return "bugyard_solved" if self.strict else "bugyard"

    def __call__(
        self,
        *,
        completions: Sequence[Conversation],
        problem_id: Sequence[str] | None = None,
        **_: Any,
    ) -> list[float | None]:
        if problem_id is None or len(problem_id) != len(completions):
            raise BadInputError(
                "Each completion needs a `problem_id`. Keep that column of the data set, and "
                "leave `remove_unused_columns` false."
            )
        submissions = list(zip(problem_id, map(_last_reply, completions), strict=True))
        results = wait(grade(shared_api(self.url, self.token, self.patience_s), submissions))
        if errors := [result.error for result in results if result.score is None]:
            log.warning("%d completions have no reward: %s", len(errors), errors[0])
        return [reward_of(result, strict=self.strict) for result in results]


class Environment:
    """An `environment_factory`, whose tools are `probe` and `submit`.

    TRL makes a tool of every other public method, so a subclass should add none by accident.
    An instance holds no connection, and needs no closing.
    """

    def __init__(
        self,
        url: str | None = None,
        *,
        token: str | None = None,
        strict: bool = False,
        patience_s: float = 60,
    ) -> None:
        self._server = (url, token, patience_s)
        self._strict = strict
        self._rollout: Rollout | None = None

    def reset(self, **row: Any) -> str | None:
        """Start the row's problem. TRL appends the result to the row's `prompt`.

        So the result is the problem's text only if that prompt does not hold it already.
        """
        self._rollout = None
        if all(row.get(name) is None for name in _PICKS):
            raise BadInputError(
                "A row needs a `problem_id`, `index` or `seed`, or the members of a group would "
                "get different problems. bugyard.trl.dataset() makes such rows."
            )
        names = ["problem_id"] if row.get("problem_id") else [*_PICKS, *_NARROWS]
        choice = {name: row.get(name) for name in names}
        api, hints = shared_api(*self._server), row.get("hints") is not False
        try:
            self._rollout = wait(Rollout.start(api, hints=hints, **choice))
        except UnavailableError as error:
            log.warning("An episode could not start, and has no reward: %s", error)
            return None
        shown = "".join(_text(message) for message in _messages(row.get("prompt") or ""))
        if self._rollout.prompt.strip() in shown:
            return None
        return f"\n\n{self._rollout.prompt}" if shown else self._rollout.prompt

    def get_reward(self) -> float | None:
        """The best attempt's score, or with `strict` 1 when solved. None if the fault was ours."""
        return self._rollout.reward(strict=self._strict) if self._rollout else None

    # The model reads these two docstrings.
    async def probe(self, content: str) -> str:
        """Run an experiment and see its output. It earns nothing and costs no attempt.

        Args:
            content: The code or query to run.
        """
        return await self._act("probe", content)

    async def submit(self, content: str) -> str:
        """Submit an answer to be graded. It spends one attempt.

        Args:
            content: The answer, in the form that the problem asks for.
        """
        return await self._act("submit", content)

    async def _act(self, kind: ActionType, content: str) -> str:
        return await relay(self._rollout.act(kind, content)) if self._rollout else LOST


def _messages(conversation: Conversation) -> Sequence[Mapping[str, Any]]:
    if isinstance(conversation, str):
        return [{"role": "assistant", "content": conversation}]
    return conversation


def _last_reply(completion: Conversation) -> str:
    """Only the model's own words count, never a tool's."""
    replies = [message for message in _messages(completion) if message.get("role") == "assistant"]
    return _text(replies[-1]) if replies else ""


def _text(message: Mapping[str, Any]) -> str:
    content = message.get("content") or ""
    if isinstance(content, str):
        return content
    return "".join(part["text"] for part in content if part.get("type") == "text")
