"""What the workspaces that hold Python have in common: `run`, and a child's output as text."""

import re
from typing import Annotated

from pydantic import BeforeValidator, Field

from bugyard_shared.sandbox.protocol import ROOT
from bugyard_shared.sandbox.run import Ending, Limits
from bugyard_shared.sandbox.run import Run as JobRun
from bugyard_shared.workspace.calls import Arguments

_ADDRESS = re.compile(r"(?<= at )0x[0-9a-f]{6,}")
_HOST_FOLDER = re.compile(
    r"(?<![\w.])/(?!project/|tmp/pytest)[^\s'\"():]*/(?:site-packages|python3\.\d+)/"
)
_OWN_FOLDER = re.compile(rf"(?<![\w./]){ROOT}/(?=\w[\w/.-]*\.py\b)")

Commands = Annotated[
    list[str],
    BeforeValidator(lambda given: given.splitlines() if isinstance(given, str) else given),
    Field(
        max_length=200,
        description="pdb commands, such as 'b FILE:LINE', 'c', 'n', 's', 'p EXPRESSION' and 'w'.",
    ),
]


class Run(Arguments):
    """Run Python against the changed files, which it cannot write.

    It shows 5,000 characters of what is printed, and of the values of bare expressions.
    """

    code: str = Field(min_length=1, description="It starts in the workspace's root.")


def transcript(run: JobRun, limits: Limits) -> str:
    """What a job emitted as pieces of text, and why it stopped if it did not finish."""
    printed = "".join(piece for piece in run.records if isinstance(piece, str)).strip("\n")
    printed = printed.replace("[output cut]", "[output cut] Print less at a time.")
    return scrubbed(f"{printed}\n{stop_note(run, limits)}").strip("\n") or "[no output]"


def stop_note(run: JobRun, limits: Limits) -> str:
    return {
        Ending.FINISHED: "",
        Ending.TIMEOUT: f"[Stopped after {limits.cpu_seconds:g} s of CPU.]",
        Ending.MEMORY_LIMIT: "[Stopped: out of memory.]",
        Ending.OUTPUT_LIMIT: "[Stopped: too much output.]",
    }.get(run.ending, "[Stopped: the process ended early.]")


def scrubbed(text: str) -> str:
    """With paths from the workspace's root, and without what differs between runs and hosts."""
    return _ADDRESS.sub("0x…", _OWN_FOLDER.sub("", _HOST_FOLDER.sub("", text)))
