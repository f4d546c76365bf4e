"""The `output_spec` that a log's labels imply."""

from collections.abc import Sequence
from typing import Any

from bugyard_logs.importing.labels import Entry

_FEW_VALUES, _SHORT_VALUE, _ENOUGH_LINES = 8, 20, 50
_DRIFT = "; some lines spell it another way, as the sample shows"


def output_spec(entries: Sequence[Entry], copied: Sequence[str]) -> str:
    columns = dict.fromkeys(key for entry in entries for key in entry.labels)
    values = {key: [e.labels[key] for e in entries if key in e.labels] for key in columns}
    drifted = {key for key in columns if _drifts(key, entries)}
    notes = {k: _column(values[k], k in copied and k not in drifted, len(entries)) for k in columns}
    return "\n".join(
        [
            "Return a dict with exactly these keys:",
            *(f"- {key}: {notes[key]}{_DRIFT * (key in drifted)}" for key in columns),
            "Whitespace around a string is ignored.",
            "Some lines are damaged: cut short, missing their start, or garbled. For those, return "
            "anything, such as {}, but do not raise.",
        ]
    )


def _drifts(column: str, entries: Sequence[Entry]) -> bool:
    values = ((entry.labels.get(column), entry.line) for entry in entries)
    return len({value in line for value, line in values if value and isinstance(value, str)}) > 1


def _column(values: list[Any], is_copied: bool, lines: int) -> str:
    types = sorted({"None" if value is None else type(value).__name__ for value in values})
    texts = sorted({value for value in values if isinstance(value, str)})
    notes = [" or ".join(types)]
    if is_copied:
        digits = ", even where it is a number" * any(text.isdigit() for text in texts)
        notes.append(f"spelled as in the line{digits}")
    elif texts and _is_vocabulary(texts, lines):
        notes.append(f"one of {', '.join(map(repr, texts))}")
    if "" in texts:
        notes.append('"" where the line has none')
    if len(values) < lines:
        notes.append("only on some lines, as the sample shows")
    return "; ".join(notes)


def _is_vocabulary(texts: list[str], lines: int) -> bool:
    few = len(texts) <= _FEW_VALUES and lines >= _ENOUGH_LINES
    return few and max(map(len, texts)) <= _SHORT_VALUE
