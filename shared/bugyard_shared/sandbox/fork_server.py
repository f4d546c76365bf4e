"""The warm process that children are forked from. It never sees a job or a result."""

import importlib
import json
import os
import signal
import socket
import sys
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from os import _exit
from types import ModuleType
from typing import Any, NoReturn

from bugyard_shared.sandbox import heap, library
from bugyard_shared.sandbox.child import serve
from bugyard_shared.sandbox.confinement import Confinement
from bugyard_shared.sandbox.protocol import JOB_FD, OUTPUT_FD, RETIRE, SPAWNED

_ABOVE_ALL_DESCRIPTORS = 1024


def main(options: dict[str, Any]) -> None:
    """Serve the service on standard input, which is a socket, until it goes away."""
    with socket.socket(fileno=os.dup(0)) as service:
        _serve(service, options)


def _serve(service: socket.socket, options: dict[str, Any]) -> None:
    os.dup2(os.open(os.devnull, os.O_RDWR), 0)
    os.dup2(0, 1)
    os.chdir("/")
    signal.signal(signal.SIGTERM, signal.SIG_IGN)  # A draining service still needs its children.
    # Python would raise KeyboardInterrupt inside a submission, as if it were the submission's own.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    runtime = importlib.import_module(options["runtime"])
    try:
        layers, confine_child = _prepare(options, runtime)
    except OSError as error:
        service.send(json.dumps({"error": str(error)}).encode())
        return
    heap.settle()
    service.send(json.dumps({"layers": layers}).encode())
    with suppress(ConnectionError):
        while message := service.recv(RETIRE.size, socket.MSG_WAITALL):
            retired, has_spare_cpu = RETIRE.unpack(message)
            work = partial(serve, runtime, has_spare_cpu=has_spare_cpu)
            _replace(retired, service, [confine_child, work])


def _prepare(options: dict[str, Any], runtime: ModuleType) -> tuple[list[str], Callable[[], None]]:
    library.install()
    os.environ.clear()
    sys.argv[:] = [""]
    if settle_in := getattr(runtime, "settle_in", None):
        settle_in()
    if options["unsafe"]:
        return [], lambda: None
    confinement = Confinement(**options["confinement"])
    if (pid := os.fork()) == 0:
        try:
            confinement.confine_child()
            _exit(0)
        finally:
            _exit(1)
    if os.waitpid(pid, 0)[1] != 0:
        raise OSError("the kernel refused the seccomp filter")
    return confinement.layers, confinement.confine_child


def _replace(retired: int, service: socket.socket, life: Sequence[Callable[[], None]]) -> None:
    status = 0
    if retired:
        os.kill(retired, signal.SIGKILL)
        status = os.waitpid(retired, 0)[1]
    ours, theirs = socket.socketpair()
    output = library.anonymous_file()
    if (pid := os.fork()) == 0:
        _become_child(theirs.fileno(), output, life)
    theirs.close()
    socket.send_fds(service, [SPAWNED.pack(retired, status, pid)], [ours.fileno(), output])
    ours.close()
    os.close(output)


def _become_child(job: int, output: int, life: Sequence[Callable[[], None]]) -> NoReturn:
    try:
        os.dup2(1, 2)
        os.dup2(job, JOB_FD)
        os.dup2(output, OUTPUT_FD)
        os.closerange(OUTPUT_FD + 1, _ABOVE_ALL_DESCRIPTORS)
        for stage in life:
            stage()
    finally:
        _exit(0)
