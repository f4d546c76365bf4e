"""A workspace's prompt, which is whole in itself: the problem, the diff and the latest outputs."""

from collections.abc import Sequence
from functools import cache

from bugyard_shared.contract import MAX_WORKSPACE_PROMPT_CHARS, Description, ToolInfo
from bugyard_shared.text import abridge, count_of, encodable, fenced
from bugyard_shared.workspace.calls import FORM, Arguments, signature
from bugyard_shared.workspace.problem import WorkspaceProblem, all_tools

_DIFF_CHARS, _LEAST_SHOWN_CHARS = 4500, 500
Output = tuple[str, str]
"""A call, in short, and what came of it."""


def describe(problem: WorkspaceProblem, calls_left: int) -> Description:
    prompt = prompt_for(problem, "", (), calls_left)
    return Description(prompt=prompt, fields=dict(problem.fields), starter="")


def prompt_for(
    problem: WorkspaceProblem, diff: str, outputs: Sequence[Output], calls_left: int | None
) -> str:
    """`calls_left` is None once the episode is over."""
    parts = [problem.statement, _teaching(tuple(problem.tools))]
    if diff:
        parts += ["## Your changes so far", _quoted(diff, _DIFF_CHARS, "diff")]
    ending = _ending(calls_left)
    room = MAX_WORKSPACE_PROMPT_CHARS - sum(len(part) + 2 for part in [*parts, ending]) - 40
    shown: list[str] = []
    for call, output in reversed(outputs):
        if (space := room - len(call) - 10) < (len(output) + 10 if shown else _LEAST_SHOWN_CHARS):
            break
        shown.insert(0, f"### {call}\n\n{_quoted(output, space)}")
        room -= len(shown[0]) + 2
    heading = ["## Your latest calls"] * bool(shown)
    return encodable("\n\n".join([*parts, *heading, *shown, ending]))


def _quoted(text: str, limit: int, language: str = "") -> str:
    """A fence is longer than any run of backticks in it, so it may need room of its own."""
    block = fenced(abridge(text, limit - 20), language)
    return block if len(block) <= limit else fenced(abridge(text, limit // 3 - 20), language)


@cache
def _teaching(own: tuple[type[Arguments], ...]) -> str:
    listed = [f"- `{signature(tool)}`: {ToolInfo.of(tool).description}" for tool in all_tools(own)]
    return (
        "## Tools\n\n"
        + "\n".join(listed)
        + f"\n\nMake one call at a time. As text, a call is\n\n{FORM}"
        "\n\nA reply without a call is a `submit`. What you submit may hold a patch, which is "
        "applied first: a unified diff, SEARCH/REPLACE blocks, or whole files under their paths."
    )


def _ending(calls_left: int | None) -> str:
    if calls_left is None:
        return "The episode is over."
    if not calls_left:
        return "You have no calls left. Your next reply is graded, with any patch in it."
    return f"You have {count_of(calls_left, 'call')} left."
