"""The jobs that run a parser in the sandbox. They are given lines, and never what those give."""

import json
import marshal
import re
import sys
from collections.abc import Callable
from contextlib import suppress
from types import CodeType
from typing import Any

from bugyard_logs import warming
from bugyard_logs.outcomes import NOT_A_DICT, RAISED, UNSERIALISABLE
from bugyard_shared.sandbox.protocol import Emit
from bugyard_shared.sandbox.python_code import (
    Printed,
    error_line,
    error_traceback,
    find_code,
    load,
)

FILENAME = "parser.py"
_BATCHES = 4
_MAX_DIGITS = 4300  # What the service's JSON decoder accepts.
_encode = json.JSONEncoder().encode
_DEFINES_PARSE = re.compile(r"^def parse\(", re.M)
_MAY_BE_PROSE = re.compile(r"^\w[\w.]*+[ \t]*+(?:$|[:;#])", re.M)


def run_hidden(payload: dict[str, Any], emit: Emit) -> None:
    """Emit the answer that was found, and then lists with a dict or an outcome for each line."""
    if not (code := _announce(payload, emit)):
        return
    parse, lines = _load(*code), payload["lines"]
    size = -(-len(lines) // _BATCHES)
    for start in range(0, len(lines), size):
        rows = _parse_all(parse, lines[start : start + size])
        sys.set_int_max_str_digits(_MAX_DIGITS)
        try:
            emit(rows)
        except (TypeError, ValueError, RecursionError):
            emit([UNSERIALISABLE if _refusal(row) else row for row in rows])


def _announce(payload: dict[str, Any], emit: Emit) -> tuple[CodeType, str] | None:
    """Emit what was found before any of it runs, and give its code and source if it compiles."""
    source, code = _find(payload["candidates"])
    if isinstance(code, str):
        emit({"source": source, "error": code} if source else None)
        return None
    emit({"source": source, "code": marshal.dumps(code).hex() if payload["keep"] else ""})
    return code, source


def _find(candidates: list[str]) -> tuple[str, CodeType | str]:
    """The answer, with its code or its syntax error."""
    if candidates and (code := _plain_module(candidates[0])):
        return candidates[0], code
    found = find_code(candidates, "parse")
    if found is None or found.tree is None:
        return (found.source, found.error) if found else ("", "")
    try:
        return found.source, compile(found.tree, FILENAME, "exec", dont_inherit=True)
    except (SyntaxError, ValueError, RecursionError) as error:
        return found.source, error_line(error)


def _plain_module(text: str) -> CodeType | None:
    """What `find_code` would take as it is, compiled without the cost of a syntax tree."""
    if _DEFINES_PARSE.search(text) and not _MAY_BE_PROSE.search(text):
        with suppress(SyntaxError, ValueError, RecursionError, MemoryError):
            code = compile(text, FILENAME, "exec", dont_inherit=True)
            if any(getattr(constant, "co_name", "") == "parse" for constant in code.co_consts):
                return code
    return None


def _load(code: CodeType, source: str) -> Any:
    namespace = load("", source, FILENAME)
    exec(code, namespace)
    return namespace["parse"]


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
    """Emit what was found, how loading it went, one report for each line, and what was printed."""
    if "code" in payload:
        emit(None)
        code, source = marshal.loads(bytes.fromhex(payload["code"])), payload["source"]
    elif found := _announce(payload, emit):
        code, source = found
    else:
        return
    sys.stdout = sys.stderr = printed = Printed(1000)
    try:
        parse = _load(code, source)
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
        _find([f"Prose.\n{source}"])
        _, code = _find([source])
        namespace: dict[str, Any] = {}
        exec(code, namespace)
        _encode(_parse_all(namespace["parse"], warming.LINES))
        _report(namespace["parse"], "", lambda _: None)


_warm_up()
