"""Running a pipeline's files on one database after another. It returns plain rows."""

import re
from base64 import b64encode
from collections.abc import Iterator, Mapping
from contextlib import closing
from typing import Any

import apsw

from bugyard_shared.sandbox.protocol import Emit
from bugyard_sql.runtime.connection import quoted
from bugyard_sql.runtime.engine import BUILDING, Engine

MAX_ROWS = 20_000
_STEP_SAMPLE = 1000
_ROWS_COUNTED, _ROWS_SENT, _CELL_CHARS, _RESULTS_SENT = 20_000, 400, 2000, 12
_BLANK = re.compile(r"(?:[\s;\ufeff]+|--[^\n]*|/\*.*?(?:\*/|\Z))*+", re.S)
_VIEW = re.compile(r"\bview\b", re.I)
_VIEWS = (
    "SELECT name FROM sqlite_master WHERE type = 'view' "
    "UNION ALL SELECT name FROM sqlite_temp_master WHERE type = 'view'"
)
Result = dict[str, Any]


def statements(script: str) -> Iterator[tuple[int, int]]:
    """Where each statement starts and ends, without the comments before it."""
    start = _skip_blank(script, 0)
    for end in [*(found.end() for found in re.finditer(";", script)), len(script)]:
        if start < end and (end == len(script) or _is_whole(script[start:end])):
            yield start, end
            start = _skip_blank(script, end)


def _skip_blank(script: str, position: int) -> int:
    blank = _BLANK.match(script, position)
    return blank.end() if blank else position


def _is_whole(text: str) -> bool:
    try:
        return apsw.complete(text)
    except ValueError:  # SQLite cannot take it at all, and running it will say why.
        return True


class Session:
    """One copy of a database, and one allowance of steps for all that is run on it."""

    def __init__(self, image: bytes, steps: int, *, reverse: bool = False) -> None:
        self.engine, self.steps_left = Engine(BUILDING, _STEP_SAMPLE), steps
        self.engine.use(image, reverse=reverse)
        self._views: dict[str, str] = {}

    def build(self, files: Mapping[str, str]) -> Result | None:
        """Run the files in the order given. Gives the first failure, if there is one."""
        for path, script in files.items():
            for result in self.script(script, f"{path}, "):
                if "failure" in result:
                    return result
        return None

    def script(self, script: str, prefix: str = "") -> Iterator[Result]:
        line, counted = 1, 0
        for start, end in statements(script):
            line, counted = line + script.count("\n", counted, start), start
            place = f"{prefix}line {line}"
            yield self.run(script[start:end], place, _ROWS_COUNTED)
            if _VIEW.search(script, start, end):
                names = self.engine.run(_VIEWS, {}, self.steps_left, MAX_ROWS).get("rows", ())
                self._views = {name: self._views.get(name, place) for (name,) in names}

    def run(self, sql: str, place: str, rows: int) -> Result:
        result = self.engine.run(sql, {}, self.steps_left, rows)
        self.steps_left = max(self.steps_left - result.get("steps", 0), 0)
        if result.get("failure") == "runtime_error" and not self.engine.compiles(sql, {}):
            place = self._view_at_fault(result["message"]) or place
            result["failure"] = "syntax_error"
        return result | {"place": place}

    def _view_at_fault(self, message: str) -> str | None:
        """SQLite checks a view only when it is read, which may be several files later."""
        for name, place in self._views.items():
            query = f"EXPLAIN SELECT * FROM {quoted(name)}"
            if self.engine.run(query, {}, self.steps_left, 1).get("message") == message:
                return place
        return None

    def close(self) -> None:
        self.engine.close()


def outcome(
    image: bytes,
    files: Mapping[str, str],
    queries: Mapping[str, str],
    steps: int,
    *,
    reverse: bool = False,
) -> Result:
    """After the files have run, each query's `columns` and `tables`; or else the failure."""
    found: Result = {"tables": {}, "columns": {}}
    with closing(Session(image, steps, reverse=reverse)) as session:
        if failure := session.build(files):
            return failure
        for name, query in queries.items():
            if "failure" in (result := session.run(query, f"reading {name}", MAX_ROWS + 1)):
                return result
            found["tables"][name], found["columns"][name] = result["rows"], result["columns"]
        return found | {"steps": steps - session.steps_left}


def run_pipeline(payload: dict[str, Any], emit: Emit) -> None:
    """Emit the outcome on each database, up to the first failure."""
    files, queries, steps = payload["files"], payload["queries"], payload["steps"]
    for image in payload["databases"]:
        emit(result := outcome(image, files, queries, steps, reverse=payload["reverse"]))
        if "failure" in result:
            return


def query_pipeline(payload: dict[str, Any], emit: Emit) -> None:
    """Emit the pipeline's failure or None, and then what each statement of `code` gives."""
    with closing(Session(payload["database"], payload["steps"])) as session:
        emit(session.build(payload["files"]))
        for name, (columns, rows) in payload["trusted"].items():
            session.engine.add_table(name, columns, rows)
        session.steps_left, sent = payload["code_steps"], 0
        for result in session.script(payload["code"]):
            if "failure" in result:
                emit(result)
                return
            if result["columns"] and (sent := sent + 1) <= _RESULTS_SENT:
                rows = [list(map(_short, row)) for row in result["rows"][:_ROWS_SENT]]
                count = len(result["rows"])
                emit(result | {"rows": rows, "count": count, "more": count == _ROWS_COUNTED})
            elif result["columns"] and sent == _RESULTS_SENT + 1:
                emit({"cut": _RESULTS_SENT})


def build_database(payload: dict[str, Any], emit: Emit) -> None:
    """Emit the `image` of the database that a script makes, or else the failure."""
    with closing(Session(b"", payload["steps"])) as session:
        failures = (result for result in session.script(payload["script"]) if "failure" in result)
        emit(next(failures, None) or {"image": b64encode(session.engine.image()).decode()})


def _short(value: Any) -> Any:
    is_long = isinstance(value, str) and len(value) > _CELL_CHARS
    return f"{value[:_CELL_CHARS]}…" if is_long else value
