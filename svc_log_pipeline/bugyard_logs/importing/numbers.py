"""Numbers in CSV labels that a spreadsheet or pandas rewrote."""

import re
from collections import Counter
from decimal import Decimal

from bugyard_logs.importing.labels import Entry

_NUMBER = re.compile(r"\d{1,30}(?:\.\d{1,30})?(?:[eE]\+?\d\d?)?")
_NUMBER_IN_LINE = re.compile(r"(?<!\d)(?=(\d{1,30}(?!\d))(\.\d{1,30}(?!\d))?)")


def restore_numbers(column: str, entries: list[Entry]) -> list[tuple[str, str]]:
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
