"""The built-in tasks, and the task that a pack becomes."""

from bugyard_shared.contract import TaskInfo
from bugyard_shared.packs import Pack

CLASSIFY, FIX, REVIEW = "classify_issue", "fix_query", "full_review"
_FIX_SCORING = (
    "0.1 for valid SQL + 0.5 x hidden databases with the right rows, if the answer improves on the "
    "broken query + 0.4 for the flaw gone, if all rows are right."
)
_PACK_VERSION = "2"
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
]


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
