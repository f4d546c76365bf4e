"""The jobs that run in the sandbox. No module that this imports holds a reference or a case."""

import ast
import marshal
import sys
from collections.abc import Callable
from time import process_time
from typing import Any

from bugyard_python.runtime.quality import find_flaws
from bugyard_python.runtime.recording import (
    inspect_solution,
    record_calls,
    record_timed_calls,
    replay_calls,
)
from bugyard_python.runtime.values import MARSHAL_VERSION, Outcome, changes_to, encode, encode_error
from bugyard_shared.sandbox.answers.definitions import DEFINITIONS, IMPORTS, all_used
from bugyard_shared.sandbox.answers.own_tests import registered
from bugyard_shared.sandbox.answers.programs import Program, emit_program
from bugyard_shared.sandbox.protocol import Emit
from bugyard_shared.sandbox.python_code import (
    compiled,
    error_line,
    error_traceback,
    load,
    load_compiled,
    parse,
)
from bugyard_shared.sandbox.searching import search_files
from bugyard_shared.sandbox.snippets import Relay, run_like_a_prompt

__all__ = [
    "inspect_solution",
    "probe",
    "read_answer",
    "record_calls",
    "record_timed_calls",
    "rehearse",
    "replay_calls",
    "run_hidden",
    "run_shown",
    "search_files",
    "time_reference",
]
_SOLUTION, _PROGRAM, _PROBE = "solution.py", "program.py", "probe.py"
_MAX_PRINTED_CHARS = 3000
_YARDSTICK_STEPS = 200_000
Payload = dict[str, Any]


def read_answer(payload: Payload, emit: Emit) -> None:
    """Emit the answer in a reply, completed from the shown code, with its flaws of quality."""

    def describe(program: Program) -> dict[str, Any]:
        wanted = {payload["name"], *program.borrowed, *all_used(program.body)}
        flaws = find_flaws(program.kept, wanted | registered(program.body))
        loads_twice = all(_only_defines(each.node) for each in program.kept)
        return {"answer": program.answer, "flaws": flaws, "loads_twice": loads_twice}

    emit_program(payload, emit, _SOLUTION, describe)


def _only_defines(node: ast.stmt) -> bool:
    """Unlike a statement that patches another module, which must not happen twice."""
    match node:
        case ast.Assign([ast.Name()]) | ast.AnnAssign(ast.Name()) | ast.Expr(ast.Constant()):
            return True
    return isinstance(node, DEFINITIONS + IMPORTS)


def run_hidden(payload: Payload, emit: Emit) -> None:
    """Emit all the outcomes as one record, or else the error from loading."""
    try:
        function = _load(payload)
    except MemoryError:
        raise
    except BaseException as error:  # noqa: BLE001 - a submission may raise anything
        emit(encode_error(error))
    else:
        emit([_call(function, packed, payload["watch"])[0] for packed in payload["cases"]])


def run_shown(payload: Payload, emit: Emit) -> None:
    """Emit the error from loading, then each outcome with its error."""
    try:
        function = _load(payload)
    except BaseException as error:  # noqa: BLE001
        emit(_explain(error))
        return
    emit(None)
    for packed in payload["cases"]:
        outcome, raised = _call(function, packed, payload["watch"])
        emit([outcome, _explain(raised) if raised is not None else None])


def time_reference(payload: Payload, emit: Emit) -> None:
    """Do what `run_hidden` does for one case. Then emit the CPU of the call and of a yardstick."""
    function, arguments = _load(payload), marshal.loads(payload["cases"][0])
    start = process_time()
    result = function(*arguments)
    called = process_time() - start
    emit([encode(result)])
    start = process_time()
    sum(number % 7 for number in range(_YARDSTICK_STEPS))
    emit([called, process_time() - start])


def _load(payload: Payload) -> Callable[..., Any]:
    namespace = load_compiled(payload["code"], payload["source"], _SOLUTION)
    function: Callable[..., Any] = namespace[payload["name"]]
    return function


def _call(
    function: Callable[..., Any], packed: bytes, watch: bool
) -> tuple[Outcome, BaseException | None]:
    """With `watch`, a call that returns must have left its arguments alone."""
    try:
        arguments = marshal.loads(packed)
        outcome = encode(function(*arguments))
        return (watch and changes_to(arguments, packed)) or outcome, None
    except MemoryError:
        raise
    except BaseException as error:  # noqa: BLE001
        return encode_error(error), error


def _explain(error: BaseException) -> str:
    """The error with the line that raised it."""
    *_, place, line, _ = ["", "", *error_traceback(error, _SOLUTION).split("\n")]
    if not place.startswith("  File"):
        return error_line(error)
    return f"{error_line(error)} (in {place.rpartition(' ')[2]}, at `{line.strip()}`)"


def probe(payload: Payload, emit: Emit) -> None:
    """Run a snippet beside the broken program, and emit its output in pieces."""
    sys.stdout = sys.stderr = Relay(emit, _MAX_PRINTED_CHARS)
    snippet = parse(payload["snippet"])
    if snippet.tree is None:
        emit(snippet.error)
        return
    try:
        namespace = load(payload["shown"], payload["shown"], _PROGRAM)
        sys.modules["__main__"] = sys.modules[_PROGRAM.removesuffix(".py")]
        load("", snippet.source, _PROBE)  # Tracebacks can now quote the snippet.
        namespace["__name__"] = "__main__"
        run_like_a_prompt(snippet.tree, namespace, _PROBE)
    except BaseException as error:  # noqa: BLE001
        emit(error_traceback(error, _PROGRAM, _PROBE))


_SAMPLE = """
from collections import Counter

def f(rows: list[tuple[int, str]]) -> dict[str, list[float]]:
    counts = Counter(name.strip().lower() for _, name in sorted(rows, key=lambda row: -row[0]))
    return {f"{name}": [max(count, len(rows)) / 2] for name, count in counts.items()}
"""
_REHEARSAL: dict[str, Any] = compiled(ast.parse(_SAMPLE), _SOLUTION) | {
    "source": _SAMPLE,
    "name": "f",
    "cases": [marshal.dumps(([(1, "a"), (2, "B ")],), MARSHAL_VERSION)],
    "watch": True,
}


def rehearse(emit: Emit) -> None:
    run_hidden(_REHEARSAL, emit)


def _warm_up() -> None:
    """Specialise the bytecode once, in the fork server, and not again in every child."""
    for _ in range(20):
        _call(lambda rows: [rows, {"b": [None, 1.5]}], _REHEARSAL["cases"][0], True)


_warm_up()
