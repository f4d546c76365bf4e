"""Reading a log's labels from CSV, JSON Lines or a JSON array."""

import csv
import io
import json
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import islice
from pathlib import Path
from typing import Any, NamedTuple

from bugyard_shared.errors import BadInputError, suggest
from bugyard_shared.records import read_records, read_text

_DELIMITERS = ",;\t|"
_ROWS_TO_JUDGE_BY = 200
_LOGHUB_EXTRAS = ("lineid", "eventid", "eventtemplate", "parameterlist")


class Entry(NamedTuple):
    """A log line, with its number in the file and its labels."""

    number: int
    line: str
    labels: dict[str, Any]


@dataclass
class Labels:
    path: Path
    rows: list[dict[str, Any]]
    places: list[str]
    """Where each row is in its file, for messages."""
    is_text: bool
    """From CSV, so every value is a string."""
    warnings: list[tuple[str, str]] = field(default_factory=list)

    @property
    def columns(self) -> list[str]:
        return list(dict.fromkeys(key for row in self.rows for key in row))


def read_labels(path: Path, ignore: Sequence[str]) -> Labels:
    """The rows that hold a value, without the columns that no parser could or need give."""
    text = read_text(path)
    is_json = text.lstrip()[:1] == "{" or "".join(text[:1000].split())[:2] in ("[{", "[]")
    labels = _from_json(path) if is_json else _from_csv(path, text)
    unwanted = _unwanted(labels, ignore)
    if not set(labels.columns) - unwanted:
        raise BadInputError(f"{path} has no column left to parse. Check --ignore.")
    rows = [{k: v for k, v in row.items() if k not in unwanted} for row in labels.rows]
    filled = [at for at, row in enumerate(rows) if any(v not in ("", None) for v in row.values())]
    labels.rows, labels.places = [rows[at] for at in filled], [labels.places[at] for at in filled]
    return labels


def _unwanted(labels: Labels, ignore: Sequence[str]) -> set[str]:
    columns = labels.columns
    for name in ignore:
        if _folded(name) not in map(_folded, columns):
            raise BadInputError(
                f"{labels.path} has no column '{name}' to ignore.{suggest(name, columns)} "
                f"Its columns are {', '.join(columns[:30])}."
            )
    unwanted = {column for column in columns if _folded(column) in map(_folded, ignore)}
    for column in columns:
        if column not in unwanted and _folded(column) in _LOGHUB_EXTRAS:
            labels.warnings.append((f"column {column}", "ignored, as no line holds it"))
            unwanted.add(column)
    return unwanted


def _folded(name: str) -> str:
    return name.casefold().replace("_", "").replace(" ", "")


def _from_json(path: Path) -> Labels:
    rows = read_records(path)
    places = [f"record {number}" for number in range(1, len(rows) + 1)]
    for place, row in zip(places, rows, strict=True):
        try:
            json.dumps(row, allow_nan=False, ensure_ascii=False).encode()
        except ValueError as error:
            raise BadInputError(f"{path}, {place}: no parser can give this ({error}).") from error
    # JSON writers drop the ".0" of a whole number, so one float makes its column floats.
    floats = {key for row in rows for key, value in row.items() if type(value) is float}
    for row in rows:
        row.update({k: v.strip() for k, v in row.items() if isinstance(v, str)})
        row.update({k: float(v) for k, v in row.items() if k in floats and _is_small_int(v)})
    return Labels(path, rows, places, is_text=False)


def _is_small_int(value: object) -> bool:
    return type(value) is int and abs(value) < 2**53


def _from_csv(path: Path, text: str) -> Labels:
    delimiter = max(_DELIMITERS, key=lambda delimiter: _regularity(text, delimiter))
    reader = csv.reader(io.StringIO(text, newline=""), delimiter=delimiter)
    try:
        table = [(reader.line_num, cells) for cells in reader if "".join(cells).strip()]
    except csv.Error as error:
        raise BadInputError(f"{path}, line {reader.line_num}: {error}.") from error
    if len(table) < 2:
        raise BadInputError(f"{path} needs a header and then one row for each log line.")
    start = _header_position([cells for _, cells in table[:_ROWS_TO_JUDGE_BY]])
    names, body = _names(path, *table[start]), table[start + 1 :]
    rows = [_row(path, names, number, cells) for number, cells in body]
    places = [f"line {number}" for number, _ in body]
    nameless = [
        (f"column {at + 1}", "ignored, as it has no name")
        for at, name in enumerate(names)
        if not name and any("".join(cells[at : at + 1]).strip() for _, cells in body)
    ]
    return Labels(path, rows, places, is_text=True, warnings=nameless)


def _regularity(text: str, delimiter: str) -> tuple[int, int]:
    """How many of the first rows the delimiter splits into the same number of cells, above one."""
    try:
        reader = csv.reader(io.StringIO(text, newline=""), delimiter=delimiter)
        widths = Counter(len(row) for row in islice(reader, _ROWS_TO_JUDGE_BY) if len(row) > 1)
    except csv.Error:
        return 0, 0
    return max(((count, width) for width, count in widths.items()), default=(0, 0))


def _header_position(table: list[list[str]]) -> int:
    """Rows above the header, such as a title, fill fewer cells than most of the table does."""
    filled = [sum(bool(cell.strip()) for cell in cells) for cells in table]
    usual = sorted(filled)[len(filled) // 2]
    # The header has no name for a column of row numbers that pandas or R wrote.
    room = [count + (not cells[0].strip()) for count, cells in zip(filled, table, strict=True)]
    return next(position for position, count in enumerate(room) if count >= usual)


def _names(path: Path, number: int, cells: list[str]) -> list[str]:
    names = [cell.strip() for cell in cells]
    if twice := [name for name, count in Counter(filter(None, names)).items() if count > 1]:
        raise BadInputError(f"{path}, line {number}: the header names '{twice[0]}' twice.")
    return names


def _row(path: Path, names: list[str], number: int, cells: list[str]) -> dict[str, str]:
    if "".join(cells[len(names) :]).strip():
        raise BadInputError(
            f"{path}, line {number}: {len(cells)} cells under a header of {len(names)}. "
            "Put quotes around a value that holds the separator."
        )
    padded = cells + [""] * (len(names) - len(cells))
    return {name: cell.strip() for name, cell in zip(names, padded, strict=False) if name}
