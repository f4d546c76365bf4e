"""The built-in tasks, and the task that a pack becomes."""

from pydantic import Field

from bugyard_shared.contract import TaskInfo
from bugyard_shared.packs import Pack
from bugyard_shared.workspace.calls import Arguments
from bugyard_shared.workspace.problem import workspace_task


class Run(Arguments):
    """Run the changed pipeline on the visible data, then your SQL, and show its results.

    It may be several statements, and may create tables. Nothing lasts until the next call.
    """

    code: str = Field(min_length=1, max_length=100_000, description="SQL, in SQLite's dialect.")


class Test(Arguments):
    """Run the changed pipeline on the visible data, and show how it misses the trusted figures."""

    target: str = Field("", max_length=200, description="An output's name, or an account's id.")


PIPELINE, PIPELINE_TOOLS = "fix_pipeline", (Run, Test)

CLASSIFY, FIX, REVIEW = "classify_issue", "fix_query", "full_review"
_FIX_SCORING = (
    "0.1 for valid SQL + 0.5 x hidden databases with the right rows, if the answer improves on the "
    "broken query + 0.4 for the flaw gone, if all rows are right."
)
_PACK_VERSION, _PIPELINE_PACK_VERSION = "2", "1"
BUILT_IN = [
    TaskInfo(
        task_id=CLASSIFY,
        domain="sql",
        description="Name the one flaw in a query and its calling code.",
        scoring="1 for the right label, 0.5 for the right concept in other words, otherwise 0.",
        max_steps=1,
        version="2",
    ),
    TaskInfo(
        task_id=FIX,
        domain="sql",
        description="Correct a query that is wrong, slow or unsafe.",
        scoring=_FIX_SCORING,
        max_steps=3,
        version="2",
    ),
    TaskInfo(
        task_id=REVIEW,
        domain="sql",
        description="Name, correct and explain three or more flaws in one query.",
        scoring=(
            "0.25 for issues found, less false claims + 0.3 for right rows + 0.15 each for "
            "security, efficiency and explanations; gated as in fix_query."
        ),
        max_steps=5,
        version="2",
    ),
    workspace_task(
        PIPELINE,
        "sql",
        "Make a chain of SQL models give the trusted figures, on other data too.",
        "1",
        PIPELINE_TOOLS,
        generated=True,
    ),
]


def pipeline_task(pack: Pack) -> TaskInfo:
    description = "Find and fix the faults in a chain of SQL models."
    version = f"{_PIPELINE_PACK_VERSION}+{pack.digest}"
    return workspace_task(pack.name, "sql", description, version, PIPELINE_TOOLS, pack=True)


def pack_task(pack: Pack) -> TaskInfo:
    return TaskInfo(
        task_id=pack.name,
        domain="sql",
        description="Correct a query so that it answers the question.",
        scoring=_FIX_SCORING,
        max_steps=3,
        version=f"{_PACK_VERSION}+{pack.digest}",
        pack=True,
    )
