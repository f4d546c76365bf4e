"""An episode under verl, whose tools keep no state and whose reward runs in another process.

So it travels as text in the sample's `extra_fields`, which verl hands from one to the other.
"""

import asyncio
from collections.abc import Mapping, MutableMapping
from typing import Any, Protocol
from weakref import WeakKeyDictionary

from pydantic import BaseModel

from bugyard.api import Api
from bugyard.training.problems import reset_of
from bugyard.training.rollout import LOST, Record, Rollout
from bugyard_shared.errors import BadInputError, BugyardError, UnavailableError

RESET, SAVED = "bugyard", "bugyard_episode"
"""The keys in a row's `tools_kwargs`, and in a sample's `extra_fields`."""


class Sample(Protocol):
    """What is used of verl's `AgentData`."""

    tools_kwargs: Mapping[str, Any]
    extra_fields: MutableMapping[str, Any]


class _Saved(BaseModel):
    record: Record | None = None
    failure: str = "A call was interrupted."
    """Why there is no record."""
    last_line: str = ""
    """Of the latest output, after which the model's last reply starts."""


_turns: WeakKeyDictionary[Sample, asyncio.Lock] = WeakKeyDictionary()


async def call(api: Api, sample: Sample, name: str, arguments: object) -> str:
    """One of a reply's calls. verl starts them together, and they run in order."""
    if RESET not in sample.tools_kwargs:
        raise BadInputError("This row has no episode. Make it with rows(..., tools=True).")
    async with _turns.setdefault(sample, asyncio.Lock()):
        before = sample.extra_fields.get(SAVED)
        # verl shows a tool's exception to the model and goes on, so assume the worst.
        sample.extra_fields[SAVED] = _Saved().model_dump_json()
        try:
            rollout, _ = await _resume(api, sample.tools_kwargs[RESET], before)
        except BugyardError as error:
            sample.extra_fields[SAVED] = _Saved(failure=str(error)).model_dump_json()
            return LOST
        output = await rollout.call(name, arguments)
        saved = _Saved(record=rollout.record, last_line=output.rpartition("\n")[2])
        sample.extra_fields[SAVED] = saved.model_dump_json()
        return output


async def finish(api: Api, extra_info: Mapping[str, Any], response: str) -> Rollout:
    """The graded episode. `response` is every turn's text. Raises if the episode is lost."""
    rollout, last_line = await _resume(
        api, extra_info["tools_kwargs"][RESET], extra_info.get(SAVED)
    )
    if last_line:
        # Only the model's own words count, never a tool's.
        response = response.rpartition(last_line)[2] if last_line in response else ""
    # verl answers a call of an unknown tool by itself, and most templates close an output so.
    await rollout.finish(response.rpartition("</tool_response>")[2])
    if rollout.record.failure is not None:
        raise UnavailableError(rollout.record.failure)
    return rollout


async def _resume(api: Api, reset: Mapping[str, Any], text: str | None) -> tuple[Rollout, str]:
    if text is None:
        return await Rollout.start(api, **reset_of(reset)), ""
    saved = _Saved.model_validate_json(text)
    if saved.record is None:
        raise UnavailableError(saved.failure)
    return Rollout(api, saved.record), saved.last_line
