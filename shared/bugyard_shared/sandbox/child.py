"""A child's life: wait for one job, run it, and exit."""

import json
import marshal
import os
import random
import traceback
from types import ModuleType

from bugyard_shared.sandbox.protocol import (
    FINISHED,
    JOB_FD,
    OUT_OF_MEMORY,
    OUTPUT_FD,
    RAISED,
    STARTED,
)

# Bound now, so that a submission that patches `json` or `os` for its own ends is still heard.
_encode = json.JSONEncoder(separators=(",", ":"), check_circular=False).encode
_write = os.write


def emit(record: object) -> None:
    _write(OUTPUT_FD, _encode(record).encode() + b"\n")


def serve_one_job(runtime: ModuleType) -> None:
    random.seed(0)
    request = b"".join(iter(lambda: os.read(JOB_FD, 1 << 16), b""))
    job, payload = marshal.loads(request)
    function = getattr(runtime, job)
    _write(OUTPUT_FD, STARTED)
    try:
        function(payload, emit)
    except MemoryError:
        _write(OUTPUT_FD, OUT_OF_MEMORY)
    except BaseException:  # noqa: BLE001 - the service decides whose fault it was
        _write(OUTPUT_FD, RAISED + ascii(traceback.format_exc(-5)[-2000:]).encode())
    else:
        _write(OUTPUT_FD, FINISHED)
