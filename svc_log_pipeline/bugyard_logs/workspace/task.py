"""The task `fix_ingest`, its own tools and its catalogue."""

from pydantic import Field

from bugyard_logs.bank.ingest.theme import themes_by_split
from bugyard_shared.contract import ProblemInfo
from bugyard_shared.generated import list_generated
from bugyard_shared.interpreter import with_python
from bugyard_shared.workspace.calls import Arguments
from bugyard_shared.workspace.problem import workspace_task
from bugyard_shared.workspace.python_tools import Commands, Run

INGEST = "fix_ingest"
_VERSION = "1"


class Test(Arguments):
    """Compare the package's counters for the visible logs with the trusted ones."""

    target: str = Field("", description="A counter, a day or an account. By default, all.")


class Debug(Arguments):
    """Run Python code or a check under pdb with a list of commands, and show the transcript."""

    target: str = Field(min_length=1, description="Python code, or a target of `test`.")
    commands: Commands


TOOLS = (Run, Test, Debug)
TASK = workspace_task(
    INGEST,
    "logs",
    "Fix a log ingest package whose counters disagree with trusted ones.",
    with_python(_VERSION),
    TOOLS,
    generated=True,
)


def listed_problems() -> list[ProblemInfo]:
    return list_generated(INGEST, themes_by_split())
