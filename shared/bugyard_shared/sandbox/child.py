"""A child's life: wait for a job, run it, and exit unless the service keeps it."""

import json
import marshal
import os
import random
import traceback
from collections.abc import Callable
from types import ModuleType
from typing import Any

from bugyard_shared.sandbox.protocol import (
    FINISHED,
    JOB,
    JOB_FD,
    OUT_OF_MEMORY,
    OUTPUT_FD,
    PROLOGUE_BYTES,
    RAISED,
    STARTED,
    Emit,
)

# Bound now, so that a submission that patches `json` or `os` for its own ends is still heard.
_encode = json.JSONEncoder(separators=(",", ":"), check_circular=False).encode
_write = os.write


def emit(record: object) -> None:
    _write(OUTPUT_FD, _encode(record).encode() + b"\n")


def serve(runtime: ModuleType, *, has_spare_cpu: bool) -> None:
    # While it would only be waiting, a child copies the pages that its job will write to.
    if has_spare_cpu and (rehearse := getattr(runtime, "rehearse", None)):
        rehearse(_encode)
    random.seed(0)
    while True:
        size, kept, size_after = JOB.unpack(_read(JOB.size))
        _run(runtime, _read(size))
        if size_after:
            random.seed(0)
            _run(runtime, _read(PROLOGUE_BYTES + size_after, OUTPUT_FD)[-size_after:])
        if not kept:
            return
        _write(JOB_FD, b".")


def _read(size: int, descriptor: int = JOB_FD) -> bytes:
    chunks = []
    while size and (chunk := os.read(descriptor, size)):
        chunks.append(chunk)
        size -= len(chunk)
    return b"".join(chunks)


def _run(runtime: ModuleType, request: bytes) -> None:
    job, payload = marshal.loads(request)
    function: Callable[[Any, Emit], None] = getattr(runtime, job)
    _write(OUTPUT_FD, STARTED)
    try:
        function(payload, emit)
    except MemoryError:
        _write(OUTPUT_FD, OUT_OF_MEMORY)
    except BaseException:  # noqa: BLE001 - the service decides whose fault it was
        _write(OUTPUT_FD, RAISED + ascii(traceback.format_exc(-5)[-2000:]).encode())
    else:
        _write(OUTPUT_FD, FINISHED)
