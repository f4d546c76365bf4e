"""The tasks at a glance."""

from collections import Counter
from importlib import import_module
from typing import Any

from bugyard.domains import PACKAGES
from bugyard.tables import Rows
from bugyard_shared.contract import SPLITS
from bugyard_shared.selection import ProblemIndex


def summarise(index: ProblemIndex) -> list[dict[str, Any]]:
    """Each task with its numbers of problems, and of the sources and distinct bugs behind them."""
    bugs = _count_bugs(index)
    return [
        task.model_dump()
        | {
            "splits": {split: len(index.matching(task_id, split)) for split in SPLITS},
            "sources": len({problem.source for problem in index.matching(task_id)}),
            "split_sources": {
                split: len({problem.source for problem in index.matching(task_id, split)})
                for split in SPLITS
            },
            "split_bugs": {split: bugs[task_id, split] or None for split in SPLITS},
            "categories": sorted({p.category for p in index.matching(task_id) if p.category}),
        }
        for task_id, task in index.tasks.items()
    ]


def _count_bugs(index: ProblemIndex) -> Counter[tuple[str, str]]:
    """By built-in task and split. The same slip in two sources is two bugs."""
    distinct = {
        (problem.task_id, problem.split, problem.source, bug)
        for package in PACKAGES.values()
        for problem_id, bug in import_module(f"{package}.bank.census").bugs()
        if (problem := index.find(problem_id))
    }
    return Counter((task_id, split) for task_id, split, _, _ in distinct)


def task_table(summaries: list[dict[str, Any]]) -> Rows:
    return [
        {
            "Task": task["task_id"],
            "Domain": task["domain"],
            "Attempts": task["max_steps"],
            **{split.title(): count for split, count in task["splits"].items()},
            "Sources": task["sources"],
            "Bugs": sum(filter(None, task["split_bugs"].values())) or "",
            "Version": task["version"],
        }
        for task in summaries
    ]
