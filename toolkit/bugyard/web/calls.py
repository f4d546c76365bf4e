"""A workspace's tool calls: their forms, the editor's changes as calls, and calls to show."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import Any, NamedTuple

from pydantic import BaseModel

from bugyard_gateway.wire.history import StoredStep
from bugyard_shared.contract import ToolInfo
from bugyard_shared.splices import shared_start
from bugyard_shared.workspace.calls import call_in, read_call
from bugyard_shared.workspace.diffs import unified_diff
from bugyard_shared.workspace.files import MistakeError
from bugyard_shared.workspace.matching import occurrences

_EDITED = re.compile(r"(?:Edited|Created) (.+):$", re.M)


class Field(NamedTuple):
    """One of a tool's arguments, in its form."""

    name: str
    kind: str
    """`line`, `text`, `integer`, `list` for strings on lines of their own, or `json`."""
    description: str
    is_required: bool
    may_be_empty: bool


def fields_of(tool: ToolInfo) -> Iterator[Field]:
    for name, schema in tool.input_schema.get("properties", {}).items():
        is_required = name in tool.input_schema.get("required", ())
        kind = _kind(name, schema.get("anyOf", [schema])[0])
        may_be_empty = not is_required or (kind in ("text", "list") and "minLength" not in schema)
        yield Field(name, kind, schema.get("description", ""), is_required, may_be_empty)


def _kind(name: str, schema: dict[str, Any]) -> str:
    match schema:
        case {"type": "string"}:
            return "line" if name == "path" or "maxLength" in schema else "text"
        case {"type": "integer"}:
            return "integer"
        case {"type": "array", "items": {"type": "string"}}:
            return "list"
    return "json"


class Rewrite(BaseModel):
    """A file as it was and as the editor has it, both without their last line end.

    `view` does not show whether a file has one.
    """

    path: str
    before: str | None
    """None for a new file."""
    after: str

    def as_edit(self) -> dict[str, str]:
        """The arguments of one `edit` call that makes the change, with little context."""
        if not self.before:
            return {"path": self.path, "old": "", "new": f"{self.after}\n"}
        before, after = self.before.split("\n"), self.after.split("\n")
        head = shared_start(before, after)
        tail = shared_start(before[head:][::-1], after[head:][::-1])
        for context in (0, *(2**power for power in range(len(before).bit_length() + 1))):
            start, kept = max(head - context, 0), max(tail - context, 0)
            sides = before[start : len(before) - kept], after[start : len(after) - kept]
            old, new = map("\n".join, sides)
            if all(sides) and len(list(occurrences(f"{self.before}\n", old))) == 1:
                break
        return {"path": self.path, "old": old, "new": new}


def patch_of(rewrites: Sequence[Rewrite]) -> str:
    return "".join(
        unified_diff(each.path, each.before and f"{each.before}\n", f"{each.after}\n")
        for each in rewrites
    )


def edited_path(output: str) -> str | None:
    """The file that an `edit` call's output says it changed."""
    return edited[1] if (edited := _EDITED.match(output)) else None


class ShownCall(NamedTuple):
    tool: str | None
    """None if the call was malformed."""
    arguments: dict[str, Any]
    output: str
    reply: str = ""
    """The model's text, if there is more to it than the call."""

    @property
    def edit(self) -> dict[str, str] | None:
        """The change that it made, if it was an `edit` that succeeded."""
        if self.tool != "edit" or not (path := edited_path(self.output)):
            return None
        sides = {side: str(self.arguments.get(side, "")) for side in ("old", "new")}
        return {"path": path} | {side: text.replace("\r\n", "\n") for side, text in sides.items()}


def stored_call(step: StoredStep) -> ShownCall:
    """The call that a step came to, whether it was sent as JSON, as text or as a probe."""
    is_json = step.content.startswith("{")
    with suppress(MistakeError):
        call = read_call(step.content) if is_json else call_in(step.content)
        if call and call.name == step.tool and isinstance(given := call.arguments or {}, dict):
            return ShownCall(step.tool, given, step.feedback, "" if is_json else step.content)
    return ShownCall(step.tool, {}, step.feedback, step.content)
