"""The jobs that compile a project and run its tests. Each gets the project's files in `tree`."""

import builtins
import marshal
import sys
import time
from base64 import b64encode
from functools import partial, wraps
from typing import Any

import pytest
from _pytest._io.saferepr import saferepr

from bugyard_python.runtime.suite import warming
from bugyard_python.runtime.suite.checks import WATCH, WATCH_NAME
from bugyard_python.runtime.suite.compiling import changed_functions, compile_file
from bugyard_python.runtime.suite.discovering import read_options, unit_of
from bugyard_python.runtime.suite.session import Outcome, Runner
from bugyard_python.runtime.suite.tracing import ClockWatch, Tracer
from bugyard_shared.sandbox.debugging import PRINTED_CHARS, Debugger
from bugyard_shared.sandbox.debugging import run_snippet as run_snippet
from bugyard_shared.sandbox.failures import explain, frames_of, message_of
from bugyard_shared.sandbox.memory_disk import modules
from bugyard_shared.sandbox.protocol import Emit
from bugyard_shared.sandbox.python_code import error_line
from bugyard_shared.sandbox.snippets import Relay
from bugyard_shared.text import abridge

Payload = dict[str, Any]
_CAPTURED_CHARS = 600
_started: list[Runner] = []


def settle_in() -> None:
    vars(builtins)[WATCH_NAME] = WATCH
    _started.append(warming.warm_runner())


def compile_files(payload: Payload, emit: Emit) -> None:
    """Emit each file's `code` or `error`. Given its reference, also the changed functions."""
    for path, text, mode, reference in payload["files"]:
        try:
            code = compile_file(text, path, mode)
        except (SyntaxError, ValueError, RecursionError, MemoryError) as error:
            emit({"error": error_line(error)})
        else:
            changed = reference and sorted(changed_functions(marshal.loads(reference), code))
            emit({"code": b64encode(marshal.dumps(code)).decode(), "changed": changed})


def discover(payload: Payload, emit: Emit) -> None:
    """Emit the project's tests, and what could not be collected."""
    runner = _runner(payload)
    items = runner.collect(payload["paths"])
    errors = {name: error and message_of(error) for name, error in runner.uncollected.items()}
    emit({"tests": [(item.nodeid, unit_of(item)) for item in items], "errors": errors})


def find_options(payload: Payload, emit: Emit) -> None:
    modules.mount(payload["tree"])
    emit(read_options(_started[0].config))


def run_tests(payload: Payload, emit: Emit) -> None:
    """Run `tests` in order, and emit a record for each.

    `altered` makes this a control, `explain` says for how many failures to add the details, and
    `sources` asks for a trace of those files, which starts with a record of what imports reach.
    `timed` asks for each test's CPU time, and whether code in those files reads a clock.
    The run ends after the test at `last`, after `halt` failures, or if the first is `fatal`.
    """
    tracer = Tracer(payload["sources"]) if payload.get("sources") else None
    clocks = ClockWatch(payload["timed"]) if payload["timed"] else None
    tests, altered, to_explain = payload["tests"], payload["altered"], payload["explain"]
    runner = _runner(payload, explains=bool(to_explain))
    found = runner.find(tests)
    outcomes = runner.run([found[test] for test in tests if test in found], payload["seed"])
    if tracer:
        WATCH.on_check = tracer.end_check
        emit(tracer.take())
    failures = 0
    for position, test in enumerate(tests):
        WATCH.start(altered.get(position))
        started = time.thread_time()
        outcome = next(outcomes) if test in found else _uncollected(runner, test)
        record: Payload = {"status": outcome.status}
        if outcome.status != "passed":
            failures += 1
            record |= {"checks": WATCH.checks, "fired": WATCH.has_fired}
            record["error"] = _in_short(outcome.errors[0]) if outcome.errors else ""
            if outcome.errors and failures <= to_explain:
                record |= _details(outcome, found.get(test))
        if clocks:
            record |= {"seconds": time.thread_time() - started, "clocked": clocks.take()}
        emit(record | tracer.take() if tracer else record)
        is_telling = failures == 1 and record.get("error", "").partition(" ")[0] in payload["fatal"]
        if position == payload["last"] or failures == payload["halt"] or is_telling:
            return


def debug_test(payload: Payload, emit: Emit) -> None:
    """Run one test under pdb, and emit the transcript in pieces."""
    runner, test = _runner(payload, explains=True), payload["test"]
    screen = Relay(emit, PRINTED_CHARS)
    runner.before_call = partial(_put_under, Debugger(payload["commands"], screen), screen)
    found = runner.find([test])
    outcome = next(runner.run([found[test]], 0)) if test in found else _uncollected(runner, test)
    emit("\n".join([f"\n{test} {outcome.status}.", *map(explain, outcome.errors[:1])]))


def _put_under(debugger: Debugger, screen: Relay, item: Any) -> None:
    function = item.obj

    @wraps(function)
    def debugged(*given: Any, **options: Any) -> Any:
        sys.stdout = screen
        return debugger.call(function, *given, **options)

    item.obj = debugged


def _runner(payload: Payload, *, explains: bool = False) -> Runner:
    modules.mount(payload["tree"])
    runner = _started.pop()
    runner.configure(payload["tree"]["options"], explain=explains)
    return runner


def _uncollected(runner: Runner, test: str) -> Outcome:
    errors = runner.uncollected.items()
    return Outcome(errors=[e for name, e in errors if e and test.startswith(name.rstrip("."))])


def _in_short(error: BaseException) -> str:
    """The error's type, and the last function of the project's that it came through."""
    return " ".join([type(error).__name__, *(name for _, _, name in frames_of(error)[-1:])])


def _details(outcome: Outcome, item: pytest.Item | None) -> Payload:
    error, given = outcome.errors[0], getattr(getattr(item, "callspec", None), "params", {})
    printed = outcome.printed and f"\nPrinted:\n{abridge(outcome.printed, _CAPTURED_CHARS)}"
    return {
        "text": explain(error) + printed.rstrip(),
        "message": message_of(error),
        "frames": frames_of(error)[:50],
        "given": {name: saferepr(value, 400) for name, value in given.items()},
    }
