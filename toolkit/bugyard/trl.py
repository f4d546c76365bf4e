"""GRPO with TRL: a data set, a reward, environments with each task's tools, and a curriculum."""

import asyncio
import logging
from collections.abc import Callable, Sequence
from dataclasses import KW_ONLY, dataclass, field
from functools import partial
from typing import TYPE_CHECKING, Any, Unpack

from bugyard.blocking import shared_api, wait
from bugyard.extras import require_extra
from bugyard.training.conversation import text_of
from bugyard.training.curriculum import Curriculum
from bugyard.training.grading import grade, reward_of
from bugyard.training.problems import Filters, Tasks, rows
from bugyard.training.trl_environments import Chat, Environment, TaskSeat, class_for, messages_of
from bugyard_shared.contract import Split
from bugyard_shared.errors import BadInputError

if TYPE_CHECKING:
    from datasets import Dataset

__all__ = ["USE_TOOLS", "Environment", "Reward", "dataset", "environments", "following", "rows"]

log = logging.getLogger(__name__)

USE_TOOLS = (
    "Give your answer by calling the `submit` tool. Nothing else that you write is graded. "
    "You may call `probe` first, to investigate."
)
"""The system message for `Environment`."""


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

    With `environments`, it ends each completion's episode and pays for that.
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
        completions: Sequence[Chat],
        problem_id: Sequence[str] | None = None,
        environments: Sequence[object] = (),
        **_: Any,
    ) -> list[float | None]:
        if any(isinstance(environment, TaskSeat) for environment in environments):
            return wait(self._pay_all(environments, completions))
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

    async def _pay_all(self, seats: Sequence[object], chats: Sequence[Chat]) -> list[float | None]:
        pairs = zip(seats, chats, strict=True)
        return await asyncio.gather(*(self._pay(seat, chat) for seat, chat in pairs))

    async def _pay(self, seat: object, completion: Chat) -> float | None:
        if not (isinstance(seat, TaskSeat) and seat.rollout):
            return None
        *_, last = {}, *messages_of(completion)
        made_no_call = last.get("role") == "assistant" and not last.get("tool_calls")
        await seat.rollout.finish(text_of(last) if made_no_call else "")
        return seat.rollout.reward(strict=self.strict)


def environments(
    url: str | None = None, *, token: str | None = None, patience_s: float = 60
) -> dict[str, Callable[[], TaskSeat]]:
    """An `environment_factory` with the tools that the server declares for each task.

    It goes with `Reward`, and with rows that have `tools=True` or a workspace task.
    """
    api = shared_api(url, token, patience_s)
    wait(api.problems("train", 0, 0))  # This waits for every service, and the tasks do not.
    return {
        task.task_id: partial(class_for(task), url, token=token, patience_s=patience_s)
        for task in wait(api.tasks())
    }


def following(
    curriculum: Curriculum, *, strict: bool = False, patience_s: float = 60
) -> dict[str, Any]:
    """GRPOTrainer's arguments for training on a curriculum, which its checkpoints then hold."""
    require_extra("train", "trl")
    from bugyard.training.trl_curriculum import Feed

    wanted, has_tools = curriculum.stock.wanted, curriculum.stock.has_tools
    server: dict[str, Any] = {"url": wanted.url, "token": wanted.token, "patience_s": patience_s}
    feed = Feed(curriculum, Reward(strict=strict, **server))
    return {
        "train_dataset": feed.dataset(),
        "reward_funcs": [feed],
        "environment_factory": environments(**server) if has_tools else None,
        "callbacks": [feed],
    }


def _last_reply(completion: Chat) -> str:
    """Only the model's own words count, never a tool's."""
    replies = [message for message in messages_of(completion) if message.get("role") == "assistant"]
    return text_of(replies[-1]) if replies else ""
