"""True headings for a SQL counterexample. Only the feedback says which rows its tables hold."""

import re
from typing import Any, NamedTuple

_FEEDBACK = re.compile(
    r"(?P<said>(?s:.*)):\nExpected:\n(?P<expected>(?:  .*\n)+)Actual:\n(?P<actual>(?:  .*\n?)+)"
)
_MORE = re.compile(r"^  \.\.\. and (\d+) more$", re.M)
_DIFFERENCES = ". Where they differ"
_ORDER = re.compile(r"\. From row (\d+)$")
_WIDTH = re.compile(r" columns and not \d+$")


class Table(NamedTuple):
    heading: str
    rows: list[list[Any]]
    unshown: int


class ToldRows(NamedTuple):
    said: str
    """The feedback, up to its rows."""
    expected: Table
    actual: Table


def told_rows(feedback: str, example: dict[str, Any] | None) -> ToldRows | None:
    """None unless `feedback` is the one that came with `example`."""
    if not (example and (told := _FEEDBACK.fullmatch(feedback))):
        return None
    said, headings = told["said"], ("Expected rows: {}", "Your rows: {}")
    if said.endswith(_DIFFERENCES):
        said = said.removesuffix(_DIFFERENCES)
        headings = ("Expected rows that yours lack: {}", "Extra rows of yours: {}")
    elif order := _ORDER.search(said):
        said = said[: order.start()]
        headings = (f"Expected, from row {order[1]}: {{}}", f"Yours, from row {order[1]}: {{}}")
    elif _WIDTH.search(said):
        # A query is stopped once it has given enough rows to be wrong.
        headings = (headings[0], "Your rows: {} or more")
    expected = _table(headings[0], example["expected"], told["expected"])
    return ToldRows(f"{said}.", expected, _table(headings[1], example["actual"], told["actual"]))


def _table(heading: str, rows: list[list[Any]], listed: str) -> Table:
    unshown = int(more[1]) if (more := _MORE.search(listed)) else 0
    return Table(heading.format(len(rows) + unshown), rows, unshown)
