"""Differences between texts, by line. `difflib` alone can take cubic time on hostile text."""

from collections.abc import Iterator
from difflib import SequenceMatcher
from itertools import accumulate

from rapidfuzz.distance import Levenshtein

from bugyard_shared.splices import Splice
from bugyard_shared.text import lines_of

Opcode = tuple[str, int, int, int, int]


def _opcodes(old: list[str], new: list[str]) -> list[Opcode]:
    """As `difflib` gives them: equal and unequal runs in turn."""
    runs: list[Opcode] = []
    for tag, old_start, old_end, new_start, new_end in Levenshtein.opcodes(old, new).as_list():
        if tag != "equal" and runs and runs[-1][0] != "equal":
            _, old_start, _, new_start, _ = runs.pop()
        runs.append((tag if tag == "equal" else "replace", old_start, old_end, new_start, new_end))
    return runs


def line_splices(old: str, new: str) -> list[Splice]:
    """The splices of whole lines that turn `old` into `new`."""
    before, after = lines_of(old), lines_of(new)
    offsets = [0, *accumulate(map(len, before))]
    return [
        (offsets[start], offsets[end], "".join(after[new_start:new_end]))
        for tag, start, end, new_start, new_end in _opcodes(before, after)
        if tag != "equal"
    ]


def unified_diff(path: str, old: str | None, new: str | None) -> str:
    """The diff of one file, as `patch -p1` reads it. None is a file that does not exist."""
    if old == new:
        return ""
    source = "/dev/null" if old is None else f"a/{path}"
    target = "/dev/null" if new is None else f"b/{path}"
    lines = _hunks(lines_of(old or ""), lines_of(new or ""))
    ended = (
        line if line[-1] == "\n" else f"{line}\n\\ No newline at end of file\n" for line in lines
    )
    return f"--- {source}\n+++ {target}\n{''.join(ended)}"


def _hunks(old: list[str], new: list[str]) -> Iterator[str]:
    matcher = SequenceMatcher[str]()
    vars(matcher)["opcodes"] = _opcodes(old, new)
    for group in matcher.get_grouped_opcodes():
        first, last = group[0], group[-1]
        yield f"@@ -{_span(first[1], last[2])} +{_span(first[3], last[4])} @@\n"
        for tag, start, end, new_start, new_end in group:
            yield from ((" " if tag == "equal" else "-") + line for line in old[start:end])
            if tag != "equal":
                yield from ("+" + line for line in new[new_start:new_end])


def _span(start: int, end: int) -> str:
    return f"{start + (end > start)},{end - start}"
