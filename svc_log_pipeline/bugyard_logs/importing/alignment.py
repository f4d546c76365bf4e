"""Pairing a log's lines with their labels, and checking that they belong together."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from bugyard_logs.importing.labels import Entry, Labels
from bugyard_logs.importing.numbers import restore_numbers
from bugyard_logs.importing.spellings import Spelling, drifted, spelling
from bugyard_shared.errors import BadInputError
from bugyard_shared.records import read_text
from bugyard_shared.text import clip, count_of

_VALUES_TO_JUDGE_BY = 200
_NEARBY_LINES, _OPENING_LINES = 50, 10
_TOLERATED_MISFITS = 0.05


@dataclass
class Aligned:
    entries: list[Entry] = field(default_factory=list)
    copied: list[str] = field(default_factory=list)
    """The columns whose values are pieces of the line, unless their spelling has drifted."""
    left_out: list[tuple[str, str]] = field(default_factory=list)
    warnings: list[tuple[str, str]] = field(default_factory=list)


def align(path: Path, labels: Labels) -> Aligned:
    """Raises BadInputError, naming the line, where the two files part ways."""
    text = read_text(path)
    lines = re.split(r"\r*\n", text) if "\n" in text else text.split("\r")
    entries = list(_paired(lines, labels.rows))
    if not entries:
        raise BadInputError(f"{path} holds no lines.")
    result, pairs = Aligned(), entries[: len(labels.rows)]
    if labels.is_text:
        for column in labels.columns:
            result.warnings += restore_numbers(column, pairs)
    result.copied = [it for it in labels.columns if _is_copied(it, labels.rows, text)]
    misfits = _misfits(pairs, result)
    _refuse_if_misaligned(path, labels, entries, misfits, result)
    for at, entry in enumerate(entries):
        if at in misfits:
            result.left_out.append((f"line {entry.number}", _complaint(entry, misfits[at])))
        else:
            result.entries.append(entry)
    return result


def _paired(lines: list[str], rows: list[dict[str, Any]]) -> Iterator[Entry]:
    """Blank lines have no labels, and a value that runs over several lines takes them all."""
    position, remaining = 0, iter(rows)
    while position < len(lines):
        span = 1
        if lines[position].strip():
            row = next(remaining, {})
            for key, value in row.items():
                if isinstance(value, str) and "\n" in value:
                    value = row[key] = value.replace("\r\n", "\n")
                    longer = span + value.count("\n")
                    if value in "\n".join(lines[position : position + longer]):
                        span = longer
            yield Entry(position + 1, "\n".join(lines[position : position + span]), row)
        position += span


def _is_copied(column: str, rows: list[dict[str, Any]], text: str) -> bool:
    """Judged against the whole log, so that it does not depend on the rows lining up."""
    values = [row[column] for row in rows if row.get(column) not in ("", None)]
    some = values[:: len(values) // _VALUES_TO_JUDGE_BY + 1]
    return sum(isinstance(it, str) and it in text for it in some) > 0.9 * len(some)


def _misfit(line: str, row: dict[str, Any], result: Aligned) -> str | None:
    """The first copied column whose value is not in the line."""
    texts = ((column, row.get(column)) for column in result.copied)
    return next((column for column, it in texts if isinstance(it, str) and it not in line), None)


def _misfits(entries: list[Entry], result: Aligned) -> dict[int, str]:
    """For each wrongly labelled entry, a column that shows it. Warns of those that drifted."""
    lines, wrong = [entry.line for entry in entries], dict[int, str]()
    found = {column: _respelled(column, entries) for column in result.copied}
    lost = Counter(at for spelt in found.values() for at in spelt if spelt[at] == "other")
    for column, spelt in found.items():
        missing = [at for at in spelt if spelt[at] == "other"]
        drift = drifted([entry.labels.get(column) for entry in entries], lines, missing)
        # With several columns, one must still tie the row to its line.
        drift = {at for at in drift if lost[at] < max(len(found), 2)}
        wrong |= {at: column for at in missing if at not in drift and at not in wrong}
    for column, spelt in found.items():
        if kept := [entries[at] for at in spelt if at not in wrong]:
            result.warnings.append((f"column {column}", _on_drift(column, kept)))
    return dict(sorted(wrong.items()))


def _respelled(column: str, entries: list[Entry]) -> dict[int, Spelling]:
    values = ((at, entry.labels.get(column), entry.line) for at, entry in enumerate(entries))
    spelt = ((at, spelling(it, line)) for at, it, line in values if isinstance(it, str))
    return {at: how for at, how in spelt if how != "verbatim"}


def _on_drift(column: str, entries: list[Entry]) -> str:
    first = entries[0]
    return (
        f"its spelling drifts on {count_of(len(entries), 'line')}, from line {first.number}, which "
        f"is labelled {clip(first.labels[column], 80)!r}. They are kept, so check their labels"
    )


def _complaint(entry: Entry, column: str) -> str:
    return f"its {column} is labelled {clip(entry.labels[column], 80)!r}, which is not in the line"


def _refuse_if_misaligned(
    path: Path, labels: Labels, entries: list[Entry], misfits: dict[int, str], result: Aligned
) -> None:
    def belongs_nearby(at: int) -> bool:
        nearby = entries[max(at - _NEARBY_LINES, 0) : at + _NEARBY_LINES]
        return any(not _misfit(other.line, entries[at].labels, result) for other in nearby)

    lines, rows = len(entries), len(labels.rows)
    counts = f" The log has {lines} lines and the labels {rows} rows." * (lines != rows)
    shifted = next(filter(belongs_nearby, misfits), None)
    if shifted is not None or len(misfits) > _TOLERATED_MISFITS * rows + 1 or (misfits and counts):
        at = _start_of_run(shifted, misfits) if shifted is not None else next(iter(misfits))
        raise BadInputError(
            f"{path}, line {entries[at].number} does not line up with {labels.path}, "
            f"{labels.places[at]}: {_complaint(entries[at], misfits[at])}.{counts} "
            "Give one row for each line, in the same order, under a header."
        )
    if lines > rows:
        raise BadInputError(f"{path}, line {entries[rows].number} has no labels.{counts}")
    if rows > lines:
        raise BadInputError(f"{labels.path}, {labels.places[lines]} has no log line.{counts}")
    if labels.is_text and not (result.copied or _open_in_step(entries)):
        raise BadInputError(
            f"{path}, line {entries[0].number} does not line up with {labels.path}, "
            f"{labels.places[0]}: no column holds pieces of the lines. Are these its labels?"
        )


def _open_in_step(entries: list[Entry]) -> bool:
    """Whether some column is in the first lines, however much of the log spells it otherwise."""
    opening = entries[:_OPENING_LINES]
    return any(
        len({entry.labels[column] for entry in opening}) > 1
        and all(spelling(entry.labels[column], entry.line) != "other" for entry in opening)
        for column in entries[0].labels
    )


def _start_of_run(at: int, misfits: dict[int, str]) -> int:
    while at - 1 in misfits:
        at -= 1
    return at
