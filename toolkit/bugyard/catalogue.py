"""The tasks at a glance."""

from typing import Any

from bugyard.tables import Rows
from bugyard_shared.contract import SPLITS
from bugyard_shared.selection import ProblemIndex


def summarise(index: ProblemIndex) -> list[dict[str, Any]]:
    """Each task with its numbers of problems and sources."""
    return [
        task.model_dump()
        | {
            "splits": {split: len(index.matching(task_id, split)) for split in SPLITS},
            "sources": len({problem.source for problem in index.matching(task_id)}),
            "categories": sorted({p.category for p in index.matching(task_id) if p.category}),
        }
        for task_id, task in index.tasks.items()
    ]


def task_table(summaries: list[dict[str, Any]]) -> Rows:
    return [
        {
            "Task": task["task_id"],
            "Domain": task["domain"],
            "Attempts": task["max_steps"],
            **{split.title(): count for split, count in task["splits"].items()},
            "Sources": task["sources"],
            "Version": task["version"],
        }
        for task in summaries
    ]
