"""A task's tools as chat endpoints and trainers take them."""

import json
from collections.abc import Iterable, Mapping
from typing import Any

from bugyard_shared.contract import TaskInfo, ToolInfo

Function = dict[str, Any]
"""A tool in OpenAI's format."""

CALL_TOOLS = (
    "Give your answer by calling the `submit` tool. You may call `probe` first, to investigate."
)
"""The system message for a task with one answer, whose prompt does not speak of tools."""
_TEXT_FORM = '<tool_call>{"name": "submit", "arguments": {"content": "..."}}</tool_call>'


def functions_of(task: TaskInfo) -> list[Function]:
    """By name and in the form that TRL gives them, so a model sees the same wherever it plays."""
    return [_function(tool) for tool in sorted(task.tools, key=lambda tool: tool.name)]


def _function(tool: ToolInfo) -> Function:
    declared = tool.input_schema.get("properties", {})
    properties = {name: _plain(name, schema) for name, schema in declared.items()}
    parameters: dict[str, Any] = {"type": "object", "properties": properties}
    if required := tool.input_schema.get("required"):
        parameters["required"] = required
    function = {"name": tool.name, "description": tool.description, "parameters": parameters}
    return {"type": "function", "function": function}


def _plain(name: str, schema: Mapping[str, Any]) -> dict[str, Any]:
    """One type and a description. Many chat templates, and verl, fail on anything richer."""
    kind = next(each for each in schema.get("anyOf", [schema]) if each.get("type") != "null")
    plain = {"type": kind.get("type", "object")}
    if "items" in kind:
        plain["items"] = {"type": kind["items"].get("type", "object")}
    return plain | {"description": schema.get("description", name)}


def system_message(task: TaskInfo, own: str | None, *, as_text: bool = False) -> str | None:
    """The user's `own` text, and what a model that has tools must be told besides."""
    parts = [own]
    # A workspace's prompt teaches its tools. Text that names `submit` gives its own rules.
    if not task.workspace and "`submit`" not in (own or ""):
        parts.append(CALL_TOOLS)
    if not task.workspace and as_text:
        parts.append(_taught(functions_of(task)))
    return "\n\n".join(filter(None, parts)) or None


def _taught(functions: Iterable[Function]) -> str:
    listed = "\n".join(json.dumps(function["function"]) for function in functions)
    return f"The tools are:\n\n{listed}\n\nMake one call at a time, in this form:\n\n{_TEXT_FORM}"
