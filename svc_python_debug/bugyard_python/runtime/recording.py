"""Sandbox jobs for imported records: learning what their tests call, and asking those tests."""

import ast
import builtins
import inspect
import marshal
import sys
from collections.abc import Callable
from time import process_time
from typing import Any

from bugyard_python.runtime.values import Outcome, decode, encode, encode_error, raised
from bugyard_shared.sandbox.answers.definitions import FUNCTIONS, walk
from bugyard_shared.sandbox.protocol import Emit
from bugyard_shared.sandbox.python_code import Printed, error_line, load, parse

Payload = dict[str, Any]


def inspect_solution(payload: Payload, emit: Emit) -> None:
    """Emit the function of the solution that its tests call first, or why there is none."""
    solution, tests = parse(payload["solution"]), parse(payload["tests"])
    if solution.tree is None or tests.tree is None:
        where = "solution" if solution.error else "tests"
        emit({"error": f"its {where} cannot be parsed ({solution.error or tests.error})"})
        return
    defined = {node.name for node in solution.tree.body if isinstance(node, FUNCTIONS)}
    checks = [node for node in tests.tree.body if isinstance(node, ast.Assert)]
    used = (node.id for check in checks for node in walk(check) if isinstance(node, ast.Name))
    entry = next((name for name in used if name in defined), None)
    emit({"entry": entry} if entry else {"error": "its tests call no function of its solution"})


def record_calls(payload: Payload, emit: Emit) -> None:
    """Run the solution on `inputs` and under `tests`. Emit each call, or an error, as it comes."""
    try:
        namespace = _load(payload)
        recorder = _recorder(namespace[payload["name"]], emit)
        for packed in payload["inputs"]:
            try:
                recorder(*marshal.loads(packed))
            except Exception:  # noqa: BLE001 - it has been recorded as the outcome
                continue
        _run_tests(payload, namespace, recorder)
    except BaseException as error:  # noqa: BLE001 - imported code may raise anything
        emit({"error": error_line(error)})


def record_timed_calls(payload: Payload, emit: Emit) -> None:
    """Run the solution on `inputs`. Emit each call, and then the CPU that it took."""
    function = _load(payload)[payload["name"]]
    for packed in payload["inputs"]:
        start, arguments = process_time(), marshal.loads(packed)
        given = encode(list(arguments))
        try:
            expected = encode(function(*arguments))
        except Exception as error:  # noqa: BLE001 - raising is an outcome like any other
            expected = encode_error(error)
        emit({"arguments": given, "expected": expected})
        emit(process_time() - start)


def replay_calls(payload: Payload, emit: Emit) -> None:
    """Emit whether the tests accept a function that gives `outcomes`. No submission runs here."""
    calls = (repr(encode(marshal.loads(packed))) for packed in payload["cases"])
    outcomes = dict(zip(calls, payload["outcomes"], strict=True))
    namespace = _load(payload)
    real = namespace[payload["name"]]

    def stand_in(*arguments: Any, **keywords: Any) -> Any:
        outcome = outcomes[repr(encode(_by_position(real, arguments, keywords)))]
        if error := raised(outcome):
            kind = getattr(builtins, error)
            raise kind() if issubclass(kind, Exception) else Exception()
        return decode(outcome)

    try:
        _run_tests(payload, namespace, stand_in)
    except Exception:  # noqa: BLE001 - any failure is a refusal
        emit(False)
    else:
        emit(True)


def _load(payload: Payload) -> dict[str, Any]:
    sys.stdout = sys.stderr = Printed(0)
    namespace = load(payload["solution"], payload["solution"], "solution.py")
    if not callable(namespace.get(payload["name"])):
        raise NameError(f"the solution does not define {payload['name']}")
    return namespace


def _run_tests(payload: Payload, namespace: dict[str, Any], function: Callable[..., Any]) -> None:
    """The tests get a copy of the namespace, so a recursive solution still calls itself."""
    exec(payload["tests"], {**namespace, payload["name"]: function})


def _recorder(function: Callable[..., Any], emit: Emit) -> Callable[..., Any]:
    def record(*arguments: Any, **keywords: Any) -> Any:
        given: Outcome = encode(list(_by_position(function, arguments, keywords)))
        try:
            result = function(*arguments, **keywords)
        except Exception as error:
            emit({"arguments": given, "expected": encode_error(error)})
            raise
        emit({"arguments": given, "expected": encode(result)})
        return result

    return record


def _by_position(
    function: Callable[..., Any], arguments: tuple[Any, ...], keywords: dict[str, Any]
) -> tuple[Any, ...]:
    if not keywords:
        return arguments
    bound = inspect.signature(function).bind(*arguments, **keywords)
    bound.apply_defaults()
    if bound.kwargs:
        raise SystemExit("keyword-only arguments are not supported")
    return bound.args
