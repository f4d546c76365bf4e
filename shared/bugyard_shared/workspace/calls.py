"""Reading a tool call, from JSON or from the text of a reply, and checking its arguments."""

import json
import re
from collections.abc import Sequence
from typing import Any, NamedTuple

from pydantic import BaseModel, ConfigDict, ValidationError

from bugyard_shared.errors import explain_invalid, suggest
from bugyard_shared.extraction import spoken
from bugyard_shared.text import clip
from bugyard_shared.workspace.files import MistakeError

FORM = '<tool_call>{"name": "view", "arguments": {"path": "."}}</tool_call>'
# A tag that prose only names, or that a diff adds to a file, is no call.
_OPENS = re.compile(r"^(?!\+).*?<tool_call>(?!`(?!``))\s*(?:```\w*\s*)?", re.M)
_LENIENT = json.JSONDecoder(strict=False)  # Models put raw line ends in strings.


class Arguments(BaseModel):
    """A tool's arguments. A subclass's name and docstring are the tool's."""

    model_config = ConfigDict(extra="forbid", frozen=True, str_min_length=0)


class Call(NamedTuple):
    name: str
    arguments: Any


def call_in(reply: str) -> Call | None:
    """The first call in a reply, outside its reasoning. Raises MistakeError if it is malformed."""
    text = spoken(reply)
    opening = _OPENS.search(text) if "<tool_call>" in text else None
    return read_call(text[opening.end() :]) if opening else None


def read_call(text: str) -> Call:
    """The call that starts `text`, as JSON. Raises MistakeError."""
    call = _decode(text)
    if isinstance(call, dict) and isinstance(call.get("function"), dict):
        call = call["function"]
    name = call.get("name", call.get("tool")) if isinstance(call, dict) else None
    if not isinstance(name, str):
        raise MistakeError(f"A call needs the tool's `name` and its `arguments`, as in {FORM}")
    arguments = call.get("arguments", call.get("parameters"))
    return Call(
        name, _decode(arguments.strip() or "{}") if isinstance(arguments, str) else arguments
    )


def _decode(text: str) -> Any:
    try:
        return _LENIENT.raw_decode(text)[0]
    except (ValueError, RecursionError) as error:
        reason = str(error).partition("; use sys.")[0]
        raise MistakeError(f"The call is not valid JSON: {reason}. A call is {FORM}") from error


def name_of(tool: type[Arguments]) -> str:
    return tool.__name__.lower()


def signature(tool: type[Arguments]) -> str:
    names = (name + "?" * (not field.is_required()) for name, field in tool.model_fields.items())
    return f"{name_of(tool)}({', '.join(names)})"


def checked(call: Call, tools: Sequence[type[Arguments]]) -> Arguments:
    """The call's arguments, as its tool's model. Raises MistakeError."""
    known = {name_of(tool): tool for tool in tools}
    if call.name not in known:
        raise MistakeError(
            f"There is no tool '{clip(call.name, 60)}'.{suggest(call.name, known)} "
            f"The tools are {', '.join(map(signature, tools))}."
        )
    tool, given = known[call.name], {} if call.arguments is None else call.arguments
    if not isinstance(given, dict):
        raise MistakeError(f"`arguments` must be a JSON object, for {signature(tool)}.")
    try:
        return tool.model_validate({k: value for k, value in given.items() if value is not None})
    except ValidationError as error:
        reason = explain_invalid(error.errors())
        raise MistakeError(f"Bad arguments for {signature(tool)}. {reason}.") from error
