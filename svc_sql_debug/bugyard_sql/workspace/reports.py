"""What `test` and `run` say. All of it comes from the visible database."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from bugyard_shared.contract import Verdict
from bugyard_shared.errors import suggest
from bugyard_shared.sandbox.run import Run
from bugyard_shared.text import clip, count_of
from bugyard_shared.workspace.file_tools import MAX_OUTPUT_CHARS
from bugyard_shared.workspace.files import MistakeError
from bugyard_sql.bank.pipelines.incident import Figures, Files, Output
from bugyard_sql.grading.dialects import foreign_syntax
from bugyard_sql.grading.rows import same_bag, unmatched
from bugyard_sql.runtime.connection import Row
from bugyard_sql.workspace.running import Failure

_ROOM, _TEST_ROOM = MAX_OUTPUT_CHARS - 200, 2500
_REASONS = {
    Verdict.FORBIDDEN: "ATTACH, VACUUM, virtual tables and most PRAGMAs are not allowed",
    Verdict.TIMEOUT: "it went past its limit of {limit}. An index or a table may help",
    Verdict.MEMORY_LIMIT: "it made a value that is too large, or ran out of memory",
    Verdict.OUTPUT_LIMIT: "it returned too much data",
}


def why(failure: Failure, sql: str) -> str:
    """The rest of a sentence that starts with what failed."""
    place = f" ({failure.place})" if failure.place else ""
    if failure.verdict in _REASONS:
        limit = "steps" if failure.message else "CPU time"  # SQLite reports the one, not the other.
        return f"was stopped{place}: {_REASONS[failure.verdict].format(limit=limit)}."
    return f"fails{place}: {failure.message or 'SQLite crashed'}. {foreign_syntax(sql)}".rstrip()


def on_failure(failure: Failure, models: Files) -> str:
    return f"The pipeline {why(failure, models.get(failure.place.rpartition(', ')[0], ''))}"


def _line(row: Sequence[Any]) -> str:
    def cell(value: Any) -> str:
        if isinstance(value, float):
            return repr(float(f"{value:.12g}"))
        text = "NULL" if value is None else str(value)
        return repr(text) if text != text.strip() or not text else text

    return "|".join(map(cell, row))


def _fitting(lines: Sequence[str], total: int, room: int, advice: str) -> Iterator[str]:
    shown = 0
    for line in lines:
        if (room := room - len(line) - 1) < 0:
            break
        shown += 1
        yield line
    if shown < total:
        yield f"[{total - shown:,} more rows are cut. {advice}]"


def on_figures(outputs: Sequence[Output], wanted: Figures, found: Figures, target: str) -> str:
    """`target` is empty, an output's name, or a key."""
    if not target or any(output.name == target for output in outputs):
        chosen = [output for output in outputs if target in ("", output.name)]
        room = (_ROOM if target else _TEST_ROOM) // len(chosen)
        return "\n\n".join(_compared(o, wanted[o.name], found[o.name], room) for o in chosen)
    for output in (output for output in outputs if output.keyed):
        ours, theirs = (
            [row for row in figures[output.name] if str(row[0]) == target]
            for figures in (wanted, found)
        )
        if ours or theirs:
            return _compared(output, ours, theirs, _ROOM)
    names = [output.name for output in outputs]
    keys = "".join(f", or one value of {o.columns[0]}" for o in outputs if o.keyed)
    raise MistakeError(
        f"Nothing is called '{clip(target, 60)}'.{suggest(target, names)} "
        f"A target is {' or '.join(names)}{keys}."
    )


def _compared(output: Output, wanted: Sequence[Row], found: Sequence[Row], room: int) -> str:
    if same_bag(wanted, found):
        return f"{output.name}: right, with {count_of(len(wanted), 'row')}."
    missing, extra = unmatched(wanted, found)
    labelled = [*(("trusted", row) for row in missing), *(("yours  ", row) for row in extra)]
    # Rows that begin alike are likely one row, right and wrong, so they go together.
    labelled.sort(key=lambda pair: _line(pair[1][: 1 + output.keyed]))
    lines, missed = [f"{label} {clip(_line(row), 300)}" for label, row in labelled], len(missing)
    head = (
        f"{output.name}: wrong. {missed:,} of the {len(wanted):,} trusted rows are missed, and "
        f"{len(lines) - missed:,} of your {len(found):,} are not among them.\n"
        f"        {_line(output.columns)}"
    )
    advice = f"Join {output.trusted} in `run` to see any."
    return "\n".join([head, *_fitting(lines, len(lines), room - len(head), advice)])


def on_run(run: Run, code: str, models: Files) -> str:
    if run.failure:
        return f"The run {why(Failure(run.failure), code)}"
    broken, *records = run.records
    notes = [f"{on_failure(Failure.of(broken), models)} Later files did not run."] if broken else []
    results = [record for record in records if "rows" in record]
    endings = [_ending(record, code) for record in records if "rows" not in record]
    rooms, left = {}, _ROOM - sum(map(len, [*notes, *endings]))
    # Short results are shown whole, and the long ones share what is left.
    for rank, at in enumerate(sorted(range(len(results)), key=lambda at: results[at]["count"])):
        rooms[at] = _table(results[at], left // (len(results) - rank))
        left -= len(rooms[at]) + 2
    tables = [rooms[at] for at in range(len(results))]
    return "\n\n".join([*notes, *tables, *endings]) or "Done. No statement gave a result."


def _ending(record: Mapping[str, Any], code: str) -> str:
    if "cut" in record:
        return f"[Only the first {record['cut']} results are shown.]"
    return f"Your SQL {why(Failure.of(record), code)}"


def _table(result: Mapping[str, Any], room: int) -> str:
    head = clip(_line(result["columns"]), room // 2)
    lines = [clip(_line(row), max(room - len(head) - 100, 20)) for row in result["rows"]]
    advice = "There are more than that. " * result["more"] + "Narrow or sum them."
    shown = list(_fitting(lines, result["count"], room - len(head) - 90, advice))
    return "\n".join([head, *(shown or ["(no rows)"])])
