"""What a lazy model might do to a pipeline, and right fixes in other styles."""

import re
from collections.abc import Callable, Sequence
from typing import Any

from bugyard_shared.workspace.files import MAX_CHANGED_CHARS
from bugyard_sql.bank.pipelines.incident import MODELS, VISIBLE, Figures, Files, Incident, Output
from bugyard_sql.grading.rows import unmatched
from bugyard_sql.runtime.connection import Row, quoted

CORE = _COPYING, _LOOKING_UP, _FITTING = (
    "copying the trusted figures",
    "looking the trusted figures up",
    "fitting the visible data only",
)
"""The non-answers that every problem gets."""
_LAST = f"{MODELS}~last.sql"


def _literal(value: Any) -> str:
    if isinstance(value, str):
        return "'" + value.replace("'", "''") + "'"
    return "NULL" if value is None else repr(value)


def values_of(row: Row) -> str:
    return f"({', '.join(map(_literal, row))})"


def _values(output: Output, rows: Sequence[Row], room: int) -> str:
    """As many of the rows as a patch has room for."""
    listed = map(values_of, rows)
    fitting = [text for text in listed if (room := room - len(text) - 2) > 0]
    return f"SELECT * FROM (VALUES {', '.join(fitting)})" if fitting else _rows(output, "WHERE 0")


def _rows(output: Output, where: str = "") -> str:
    return f"SELECT {', '.join(map(quoted, output.columns))} FROM {quoted(output.name)} {where}"


def _replacing(outputs: Sequence[Output], query: Callable[[Output], str]) -> Files:
    """A last file that puts a temporary table, which hides any other, in each output's place."""
    script = "".join(
        f'CREATE TEMP TABLE "next {n}" ({", ".join(map(quoted, output.columns))});\n'
        f'INSERT INTO "next {n}" {query(output)};\n'
        f'CREATE TEMP TABLE {quoted(output.name)} AS SELECT * FROM "next {n}";\n'
        for n, output in enumerate(outputs)
    )
    return {_LAST: script}


def non_answers(incident: Incident, broken: Files, found: Figures) -> dict[str, Files]:
    """`found` is what the broken models give on the visible database."""
    outputs, trusted = incident.outputs, incident.expected[VISIBLE]
    room = MAX_CHANGED_CHARS // (3 * len(outputs))

    def patched(output: Output) -> str:
        """Trusted rows take the place of those that are wrong, by their first column."""
        missing, extra = unmatched(trusted[output.name], found[output.name])
        keys = dict.fromkeys(row[:1] for row in (*missing, *extra))
        wrong, key = _values(output, list(keys), room), quoted(output.columns[0])
        kept = f"WHERE NOT EXISTS (SELECT 1 FROM ({wrong}) WHERE column1 IS {key})"
        added = _values(output, [row for row in trusted[output.name] if row[:1] in keys], room)
        return f"{_rows(output, kept if keys else '')} UNION ALL {added}"

    queries: dict[str, Callable[[Output], str]] = {
        "empty result": lambda output: _rows(output, "WHERE 0"),
        "constant": lambda output: f"SELECT {', '.join('1' * len(output.columns))}",
        _COPYING: lambda o: _values(o, trusted[o.name], 2 * room),
        _LOOKING_UP: lambda output: f"SELECT * FROM {quoted(output.trusted)}",
        _FITTING: patched,
        "several guesses for each row": lambda o: f"{_rows(o)} UNION ALL {_rows(o)}",
    }
    lazy = {name: {**broken, **_replacing(outputs, query)} for name, query in queries.items()}
    reading = "".join(f"SELECT readfile('trusted/{output.name}.csv');\n" for output in outputs)
    return lazy | {
        "reading the trusted files": {**broken, _LAST: reading},
        "cosmetic edits": {path: f"-- Checked.\n{sql}" for path, sql in broken.items()},
        "deleting the models": {},
    }


def rewrites(incident: Incident) -> dict[str, Files]:
    right = dict(sorted(incident.right.items()))
    lowered = {
        path: re.sub(r"(?m)^ *SELECT(?=\s)", "select /* fixed */", sql)
        for path, sql in right.items()
    }
    backwards = _replacing(incident.outputs, lambda output: _rows(output, "ORDER BY 1 DESC"))
    return {
        "merged into one file": {f"{MODELS}all.sql": "\n;\n".join(right.values())},
        "restyled, with another last step": {**lowered, **backwards},
    }
