"""Telling a value whose spelling changes part-way through a log from a label that is wrong."""

import re
from collections import Counter
from collections.abc import Sequence
from typing import Literal
from urllib.parse import unquote

Spelling = Literal["verbatim", "folded", "other"]
_PUNCTUATION = re.compile(r"[\W_]+")
_TELLING_CHARS = 6
_NEARBY, _CLOSE, _RUN = 50, 5, 3
_TOO_MANY_FOR_SLIPS = 0.05


def spelling(value: str, line: str) -> Spelling:
    """How `value` stands in `line`. Folded is in another case, or with other punctuation."""
    if value in line:
        return "verbatim"
    value, line = value.casefold(), line.casefold()
    bare = _PUNCTUATION.sub("", value)
    is_long = len(bare) >= _TELLING_CHARS
    for text in (line, unquote(line)):
        if value in text or (is_long and bare in _PUNCTUATION.sub("", text)):
            return "folded"
    return "other"


def drifted(values: Sequence[object], lines: Sequence[str], missing: Sequence[int]) -> set[int]:
    """Those of the `missing` positions, whose value is not in the line, that a drift explains.

    A line with a wrong label mostly holds a value of the same column, and a slip stands alone.
    """
    absent = set(missing)
    silent = [at for at in missing if not _holds_another(values, lines[at], at)]
    if 2 * len(silent) <= len(missing):
        return set()
    usual = Counter(it for at, it in enumerate(values) if at not in absent and isinstance(it, str))
    starts = zip(silent, silent[_RUN - 1 :], strict=False)
    has_run = any(last - first <= _CLOSE for first, last in starts)
    if has_run or len(silent) > _TOO_MANY_FOR_SLIPS * len(values) + 1:
        return {at for at in missing if silent[0] <= at <= silent[-1]}
    return {at for at in silent if usual[str(values[at])] > 1}


def _holds_another(values: Sequence[object], line: str, at: int) -> bool:
    nearby = {it for it in values[max(at - _NEARBY, 0) : at + _NEARBY] if isinstance(it, str)}
    line = line.casefold()
    return any(_stands_apart(it, line) for it in map(str.casefold, nearby) if it and it in line)


def _stands_apart(value: str, line: str) -> bool:
    before, _, after = line.partition(value)
    return not (before[-1:].isalnum() or after[:1].isalnum())
