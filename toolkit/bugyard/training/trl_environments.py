"""Environments for TRL, which takes a class's public methods as its tools."""

import inspect
import logging
from collections.abc import Callable, Mapping, Sequence
from typing import Any

from bugyard.blocking import relay, shared_api, wait
from bugyard.training.conversation import text_of
from bugyard.training.problems import reset_of
from bugyard.training.rollout import LOST, Rollout
from bugyard.training.tools import Function, functions_of
from bugyard_shared.contract import TaskInfo
from bugyard_shared.errors import BadInputError, UnavailableError

log = logging.getLogger(__name__)

Chat = str | Sequence[Mapping[str, Any]]
_TYPES = {"string": str, "integer": int, "number": float, "boolean": bool, "array": list}


class Seat:
    """Plays one row at a time. An instance holds no connection, and needs no closing."""

    def __init__(
        self, url: str | None = None, *, token: str | None = None, patience_s: float = 60
    ) -> None:
        self._server = (url, token, patience_s)
        self.rollout: Rollout | None = None

    def reset(self, **row: Any) -> str | None:
        """Start the row's problem. TRL appends the result to the row's `prompt`.

        So the result is the problem's text only if that prompt does not hold it already.
        """
        self.rollout = None
        try:
            self.rollout = wait(Rollout.start(shared_api(*self._server), **reset_of(row)))
        except UnavailableError as error:
            log.warning("An episode could not start, and has no reward: %s", error)
            return None
        shown = "".join(map(text_of, messages_of(row.get("prompt") or "")))
        if self.rollout.prompt.strip() in shown:
            return None
        return f"\n\n{self.rollout.prompt}" if shown else self.rollout.prompt

    async def _call(self, name: str, arguments: Mapping[str, Any]) -> str:
        return await relay(self.rollout.call(name, arguments)) if self.rollout else LOST


class Environment(Seat):
    """An `environment_factory` for the tasks with one answer. Its tools are `probe` and `submit`.

    TRL makes a tool of every other public method, so a subclass should add none by accident.
    """

    def __init__(
        self,
        url: str | None = None,
        *,
        token: str | None = None,
        strict: bool = False,
        patience_s: float = 60,
    ) -> None:
        super().__init__(url, token=token, patience_s=patience_s)
        self._strict = strict

    def reset(self, **row: Any) -> str | None:
        addition = super().reset(**row)
        if self.rollout and self.rollout.has_workspace:
            raise BadInputError(
                f"'{self.rollout.seen.task_id}' has other tools than Environment's. Give TRL "
                "environment_factory=environments(url) and reward_funcs=Reward(url)."
            )
        return addition

    def get_reward(self) -> float | None:
        """The best attempt's score, or with `strict` 1 when solved. None if the fault was ours."""
        return self.rollout.reward(strict=self._strict) if self.rollout else None

    # The model reads these two docstrings.
    async def probe(self, content: str) -> str:
        """Run an experiment and see its output. It earns nothing and costs no attempt.

        Args:
            content: The code or query to run.
        """
        return await self._call("probe", {"content": content})

    async def submit(self, content: str) -> str:
        """Submit an answer to be graded. It spends one attempt.

        Args:
            content: The answer, in the form that the problem asks for.
        """
        return await self._call("submit", {"content": content})


class TaskSeat(Seat):
    """The base of a class that has one task's tools.

    It has no `get_reward`, which TRL calls without the model's last reply: `Reward` pays it.
    """


def class_for(task: TaskInfo) -> type[TaskSeat]:
    methods = {each["function"]["name"]: _method(each) for each in functions_of(task)}
    return type(task.task_id, (TaskSeat,), methods)


def _method(tool: Function) -> Callable[..., Any]:
    """It takes any arguments, so that wrong ones get the answer that they get everywhere else."""
    name, description, schema = (
        tool["function"][key] for key in ("name", "description", "parameters")
    )

    async def method(self: Seat, /, **arguments: Any) -> str:
        return await self._call(name, arguments)

    properties = schema["properties"]
    parameters = [
        _parameter(key, properties[key], schema.get("required", ())) for key in properties
    ]
    receiver = inspect.Parameter("self", inspect.Parameter.POSITIONAL_ONLY)
    listed = "".join(f"\n    {key}: {each['description']}" for key, each in properties.items())
    method.__name__ = name
    method.__doc__ = f"{description}\n\nArgs:{listed}" if listed else description
    method.__annotations__ = {each.name: each.annotation for each in parameters}
    vars(method)["__signature__"] = inspect.Signature([receiver, *parameters])
    return method


def _parameter(name: str, schema: Mapping[str, Any], required: Sequence[str]) -> inspect.Parameter:
    kind: Any = _TYPES.get(schema["type"], dict)
    return inspect.Parameter(
        name,
        inspect.Parameter.KEYWORD_ONLY,
        default=inspect.Parameter.empty if name in required else None,
        annotation=kind[_TYPES.get(schema["items"]["type"], dict)] if "items" in schema else kind,
    )


def messages_of(chat: Chat) -> Sequence[Mapping[str, Any]]:
    return [{"role": "assistant", "content": chat}] if isinstance(chat, str) else chat
