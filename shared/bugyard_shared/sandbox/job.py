"""Seeing one job through in one child, and deciding whose fault its end was."""

import asyncio
import os
import signal
import socket
from contextlib import suppress
from typing import NamedTuple

from bugyard_shared.errors import SandboxUnavailableError
from bugyard_shared.sandbox.protocol import JOB, MAX_OUTPUT_BYTES, PROLOGUE_BYTES, STARTED
from bugyard_shared.sandbox.run import Ending, Limits, Run, read_after_prologue, read_run
from bugyard_shared.sandbox.spawner import Child, Spawner

# A job that outlasts nearly all others yields the CPU to them, so runaways slow only themselves.
_DEMOTE_AFTER_S, _DEMOTED_NICENESS = 0.05, 6
# With the line above, this keeps a reused child's CPU time far below its rlimit.
_MAX_JOBS = 500
# What a child can die of by its own doing. Any other signal came from outside.
_OWN_SIGNALS = {
    *(signal.SIGSEGV, signal.SIGBUS, signal.SIGILL, signal.SIGFPE),
    *(signal.SIGABRT, signal.SIGTRAP, signal.SIGSYS, signal.SIGXFSZ),
}


class ChildLostError(SandboxUnavailableError):
    """A child died, and not by its job's doing."""


class Job(NamedTuple):
    request: bytes
    limits: Limits
    keep_child: bool
    prologue: bytes = b""


async def carry_out(job: Job, child: Child, spawner: Spawner) -> Run:
    """Run the job. Afterwards the child is retired, or kept in `spawner` for another."""
    try:
        cpu_seconds = await _send_and_wait(job, child)
        has_spoken = _has_spoken(child)
        ahead = PROLOGUE_BYTES + len(job.request) if job.prologue else 0
        output = _new_output(child, ahead + job.limits.output_bytes + 1)
    except BaseException as error:
        spawner.retire(child)
        if isinstance(error, OSError):
            raise ChildLostError(f"A sandbox child was lost: {error}.") from error
        raise
    if job.prologue:
        run = read_after_prologue(output, len(job.request), cpu_seconds, job.limits)
    else:
        run = read_run(output, cpu_seconds, job.limits)
    if job.keep_child and has_spoken and spawner.alive and _is_fit(child, run):
        spawner.kept.append(child)
        return run
    status = spawner.retire(child)
    if has_spoken and not job.keep_child:
        # It is still running, so how much it has written is a matter of luck.
        return Run(Ending.CRASHED, [], cpu_seconds)
    if not output.startswith(STARTED):
        raise ChildLostError("A sandbox child died before its job began.")
    if run.ending is Ending.CRASHED and _was_killed(await status):
        raise ChildLostError("A sandbox child was killed from outside.")
    return run


def _has_spoken(child: Child) -> bool:
    with suppress(BlockingIOError):
        return bool(child.socket.recv(1))
    return False


def _new_output(child: Child, limit: int) -> bytes:
    size = os.fstat(child.output).st_size - child.output_read
    output = os.pread(child.output, min(size, limit), child.output_read)
    child.output_read += size
    return output


def _is_fit(child: Child, run: Run) -> bool:
    """Whether a next job would find the child as good as new."""
    is_worn = child.jobs >= _MAX_JOBS or child.output_read > MAX_OUTPUT_BYTES // 4
    return run.ending is Ending.FINISHED and run.cpu_seconds < _DEMOTE_AFTER_S and not is_worn


def _was_killed(status: int | None) -> bool:
    return status is None or (os.WIFSIGNALED(status) and os.WTERMSIG(status) not in _OWN_SIGNALS)


async def _send_and_wait(job: Job, child: Child) -> float:
    """Wait until the child is done or has spent its CPU, and give the CPU that it used."""
    loop, cpu_limit = asyncio.get_running_loop(), job.limits.cpu_seconds
    child.jobs += 1
    before = child.cpu_seconds()
    first, after = (job.prologue, job.request) if job.prologue else (job.request, b"")
    if after:
        os.pwrite(child.output, after, PROLOGUE_BYTES)
    await loop.sock_sendall(child.socket, JOB.pack(len(first), job.keep_child, len(after)) + first)
    if not job.keep_child:
        child.socket.shutdown(socket.SHUT_WR)  # So that reading it cannot block.
    done = asyncio.Event()
    loop.add_reader(child.socket.fileno(), done.set)
    try:
        used, demoted = 0.0, False
        while used < cpu_limit and not done.is_set():
            if used >= _DEMOTE_AFTER_S and not demoted:
                demoted = _demote(child)
            # One thread cannot use CPU faster than the clock runs, so no look comes too late.
            pause = cpu_limit - used if demoted else min(cpu_limit - used, _DEMOTE_AFTER_S)
            with suppress(TimeoutError):
                async with asyncio.timeout(pause + 0.002):
                    await done.wait()
            used = child.cpu_seconds() - before
        return used
    finally:
        loop.remove_reader(child.socket.fileno())


def _demote(child: Child) -> bool:
    with suppress(PermissionError):
        niceness = os.getpriority(os.PRIO_PROCESS, child.pid) + _DEMOTED_NICENESS
        os.setpriority(os.PRIO_PROCESS, child.pid, niceness)
    return True
