"""Learning what each test reaches in a project, and with which inputs it makes each check."""

import inspect
import sys
import time
from collections.abc import Callable, Collection
from functools import partial
from itertools import islice
from types import FrameType
from typing import Any
from zlib import crc32

from bugyard_python.runtime.suite.compiling import function_of
from bugyard_shared.sandbox.protocol import ROOT

_MOST_CHECKS, _MOST_CALLS, _MOST_ITEMS = 300, 200, 50
_CLOCKS = "time monotonic perf_counter process_time"
_SCALARS = (type(None), bool, int, float, str, bytes)


class Tracer:
    def __init__(self, sources: Collection[str]) -> None:
        self._sources = set(sources)
        self._reached: set[tuple[str, str]] = set()
        self._entered: set[tuple[str, str]] = set()
        self._calls: list[str] = []
        self._inputs: list[int] = []
        sys.settrace(self._on_call)

    def _on_call(self, frame: FrameType, *_: object) -> None:
        code = frame.f_code
        if code.co_filename not in self._sources:
            return
        self._reached.add(place := (code.co_filename, code.co_qualname))
        caller = frame.f_back.f_code.co_filename if frame.f_back else ""
        if caller not in self._sources and len(self._calls) < _MOST_CALLS:
            self._entered.add(place)
            names = code.co_varnames[: code.co_argcount + code.co_kwonlyargcount + 2]
            given = "".join(_sketch(frame.f_locals.get(name), 3) for name in names)
            self._calls.append(given and code.co_qualname + given)

    def end_check(self) -> None:
        """A check's inputs are those of the calls since the last check, or else that check's."""
        if len(self._inputs) < _MOST_CHECKS:
            calls = "".join(self._calls).encode(errors="replace")
            self._inputs.append(crc32(calls) if calls or not self._inputs else self._inputs[-1])
        self._calls.clear()

    def take(self) -> dict[str, Any]:
        """What was traced since the last time. `reached` is None if the trace was broken off."""
        is_whole = sys.gettrace() == self._on_call
        taken = {
            "reached": _named(self._reached) if is_whole else None,
            "entered": _named(self._entered),
            "inputs": self._inputs,
        }
        self._reached, self._entered, self._calls, self._inputs = set(), set(), [], []
        sys.settrace(self._on_call)
        return taken


def _named(places: set[tuple[str, str]]) -> list[str]:
    return sorted({f"{path[len(ROOT) + 1 :]}::{function_of(name)}" for path, name in places})


def _sketch(value: Any, depth: int) -> str:
    """The plain data in a value or a frozen record. None of the project's code is called."""
    kind: Any = type(value)
    if any(kind is scalar for scalar in _SCALARS):
        return "" if value is None else f"{hex(value) if kind is int else value!r},"
    if depth and kind is dict:
        return _sketch(list(value.items()), depth)
    if depth and getattr(vars(kind).get("__dataclass_params__"), "frozen", False):
        names = vars(kind)["__dataclass_fields__"]
        return _sketch([inspect.getattr_static(value, name, None) for name in names], depth)
    if depth and (kind is list or issubclass(kind, tuple)):
        items = value if kind is list else tuple.__iter__(value)
        return "".join(_sketch(item, depth - 1) for item in islice(items, _MOST_ITEMS))
    return ""


class ClockWatch:
    """Notes when a test reads a clock, since load could then change its result."""

    def __init__(self, tests: Collection[str]) -> None:
        self._files, self._was_read = set(tests), False
        for name in _CLOCKS.split():
            for spelling in (name, f"{name}_ns"):
                setattr(time, spelling, partial(self._read, getattr(time, spelling)))

    def _read(self, clock: Callable[[], float]) -> float:
        self._was_read |= sys._getframe(1).f_code.co_filename in self._files
        return clock()

    def take(self) -> bool:
        was_read, self._was_read = self._was_read, False
        return was_read
