"""Pairing a log's lines with their labels, and checking that they belong together."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from decimal import Decimal
from pathlib import Path
from typing import Any, NamedTuple

from bugyard_logs.importing.labels import Labels
from bugyard_shared.errors import BadInputError
from bugyard_shared.records import read_text
from bugyard_shared.text import clip

_VALUES_TO_JUDGE_BY = 200
_NEARBY_LINES = 50
_TOLERATED_MISFITS = 0.05
_NUMBER = re.compile(r"\d{1,30}(?:\.\d{1,30})?(?:[eE]\+?\d\d?)?")
_NUMBER_IN_LINE = re.compile(r"(?<!\d)(?=(\d{1,30}(?!\d))(\.\d{1,30}(?!\d))?)")


class Entry(NamedTuple):
    """A log line, with its number in the file and its labels."""

    number: int
    line: str
    labels: dict[str, Any]


@dataclass
class Aligned:
    entries: list[Entry] = field(default_factory=list)
    copied: list[str] = field(default_factory=list)
    """The columns whose values are pieces of the line."""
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
            result.warnings += _restore_numbers(column, pairs)
    result.copied = [it for it in labels.columns if _is_copied(it, labels.rows, text)]
    misfits = {at: it for at, e in enumerate(pairs) if (it := _misfit(e.line, e.labels, result))}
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
    if labels.is_text and not result.copied:
        raise BadInputError(
            f"{path}, line {entries[0].number} does not line up with {labels.path}, "
            f"{labels.places[0]}: no column holds pieces of the lines. Are these its labels?"
        )


def _start_of_run(at: int, misfits: dict[int, str]) -> int:
    while at - 1 in misfits:
        at -= 1
    return at


def _restore_numbers(column: str, entries: list[Entry]) -> list[tuple[str, str]]:
    """Give back the log's own spelling of numbers that a spreadsheet or pandas rewrote."""
    restored = {
        at: spelling
        for at, entry in enumerate(entries)
        if (spelling := _spelling_in_line(entry.labels[column], entry.line))
    }
    if not restored:
        return []
    first = next(iter(restored))
    example = (
        f"{entries[first].labels[column]} for {restored[first]} on line {entries[first].number}"
    )
    width = Counter(map(len, restored.values())).most_common(1)[0][0]
    short = sum(0 < len(entry.labels[column]) < width for entry in entries)
    width *= 2 * len(restored) > short
    for at, entry in enumerate(entries):
        # A value that lost its zeros may by chance be another number in the same line.
        padded = entry.labels[column].zfill(width)
        if padded != entry.labels[column] != "" and _stands_in(padded, entry.line):
            entry.labels[column] = padded
        elif at in restored:
            entry.labels[column] = restored[at]
    return [(f"column {column}", f"numbers were rewritten ({example}); the log's spelling is used")]


def _spelling_in_line(value: str, line: str) -> str | None:
    """The only other spelling of `value` in the line, if the line does not have it as it is."""
    if not value[:1].isdigit() or _stands_in(value, line):
        return None
    spellings = set(re.findall(rf"(?<!\d)0+{re.escape(value)}(?!\d)", line))
    # A comma may group thousands or mark decimals; the line decides.
    for reading in filter(_NUMBER.fullmatch, (value.replace(",", ""), value.replace(",", "."))):
        spellings = spellings or _equal_numbers(reading, line)
    return spellings.pop() if len(spellings) == 1 else None


def _equal_numbers(value: str, line: str) -> set[str]:
    number = Decimal(value)
    # Only scientific notation rounds.
    slack = Decimal(5).scaleb(int(number.as_tuple().exponent) - 1) * ("e" in value.lower())
    written = {it for whole, rest in _NUMBER_IN_LINE.findall(line) for it in (whole, whole + rest)}
    return {it for it in written if abs(Decimal(it) - number) <= slack}


def _stands_in(value: str, line: str) -> bool:
    """Whether `value`, which starts with a digit, is in the line and not in a longer number."""
    at = line.find(value)
    while at >= 0:
        after = line[at + len(value) : at + len(value) + 1]
        if not line[:at][-1:].isdigit() and not (value[-1].isdigit() and after.isdigit()):
            return True
        at = line.find(value, at + 1)
    return False
