"""The distinct bugs behind the built-in problems, for the catalogue."""

import json
from collections.abc import Hashable, Iterator

from bugyard_sql.bank.catalogue import VERIFIED


def bugs() -> Iterator[tuple[str, Hashable]]:
    """Each problem's id with each of its bugs: one query's edit, or its flaw in one place."""
    for path in VERIFIED.glob("*.jsonl"):
        for query in map(json.loads, path.read_bytes().splitlines()[1:]):
            for problem in query["problems"]:
                flaws = problem.get("flaws") or [problem["label"]]
                edit = problem["sql"] if len(flaws) == 1 else None
                yield from ((problem["id"], repr([query["query"], flaw, edit])) for flaw in flaws)
