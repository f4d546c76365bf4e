"""The jobs that run a parser in the sandbox. They are given lines, and never what those give."""

import ast
import json
import sys
from collections.abc import Callable
from typing import Any

from bugyard_logs.runtime import warming
from bugyard_logs.runtime.outcomes import NOT_A_DICT, RAISED, UNSERIALISABLE
from bugyard_shared.sandbox.answers.programs import emit_program
from bugyard_shared.sandbox.protocol import Emit
from bugyard_shared.sandbox.python_code import (
    Printed,
    compiled,
    error_line,
    error_traceback,
    load_compiled,
)
from bugyard_shared.sandbox.searching import search_files as search_files

FILENAME = "parser.py"
_BATCHES = 4
_MAX_DIGITS = 4300  # What the service's JSON decoder accepts.
_encode = json.JSONEncoder().encode


def read_parser(payload: dict[str, Any], emit: Emit) -> None:
    """Emit the parser in a reply."""
    emit_program(payload, emit, FILENAME)


def run_hidden(payload: dict[str, Any], emit: Emit) -> None:
    """Emit lists with a dict or an outcome for each line."""
    parse, lines = _load(payload), payload["lines"]
    size = -(-len(lines) // _BATCHES)
    for start in range(0, len(lines), size):
        rows = _parse_all(parse, lines[start : start + size])
        sys.set_int_max_str_digits(_MAX_DIGITS)
        try:
            emit(rows)
        except (TypeError, ValueError, RecursionError):
            emit([UNSERIALISABLE if _refusal(row) else row for row in rows])


def _load(payload: dict[str, Any]) -> Any:
    return load_compiled(payload["code"], payload["source"], FILENAME)["parse"]


def _parse_all(parse: Callable[[str], Any], lines: list[str]) -> list[Any]:
    rows: list[Any] = []
    for line in lines:
        try:
            value = parse(line)
            # A copy, since a parser may return the same dict each time.
            rows.append(dict(value) if isinstance(value, dict) else NOT_A_DICT)
        except MemoryError:
            raise
        except BaseException:  # noqa: BLE001 - one line's exception does not stop the others
            rows.append(RAISED)
    return rows


def _refusal(value: object) -> str:
    try:
        _encode(value)
    except (TypeError, ValueError) as error:
        return error_line(error)
    except RecursionError:
        return "it is nested too deeply"
    return ""


def run_shown(payload: dict[str, Any], emit: Emit) -> None:
    """Emit how loading went, one report for each line, and what was printed."""
    sys.stdout = sys.stderr = printed = Printed(1000)
    try:
        parse = _load(payload)
    except BaseException as error:  # noqa: BLE001 - whatever it is, the author has to see it
        emit(_raised(error))
        return
    emit({})
    sys.set_int_max_str_digits(_MAX_DIGITS)
    for line in payload["lines"]:
        _report(parse, line, emit)
    emit({"printed": printed.getvalue()})


def _report(parse: Callable[[str], Any], line: str, emit: Emit) -> None:
    try:
        value = parse(line)
    except MemoryError:
        raise
    except BaseException as error:  # noqa: BLE001 - one line's exception does not stop the others
        emit(_raised(error))
        return
    if not isinstance(value, dict):
        emit({"error": f"parse() returned {type(value).__name__}, not a dict"})
        return
    try:
        emit({"value": dict(value)})
    except (TypeError, ValueError, RecursionError):
        emit({"error": f"parse() returned a dict that JSON cannot hold ({_refusal(value)})"})


def _raised(error: BaseException) -> dict[str, str]:
    return {"error": error_line(error), "traceback": error_traceback(error, FILENAME)}


def _warm_up() -> None:
    """Do once, in the fork server, what every child would otherwise do for the first time."""
    for turn in range(12):
        source = warming.PARSER.replace("TURN", str(turn))
        namespace: dict[str, Any] = {}
        exec(source, namespace)
        _encode(_parse_all(namespace["parse"], warming.LINES))
        _report(namespace["parse"], "", lambda _: None)


def rehearse(emit: Emit) -> None:
    run_hidden(_REHEARSAL, emit)


_warm_up()
_REHEARSAL: dict[str, Any] = compiled(ast.parse(warming.PARSER), FILENAME) | {
    "source": warming.PARSER,
    "lines": warming.LINES,
}
