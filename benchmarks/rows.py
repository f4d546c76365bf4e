"""Making a data set from a server, against writing the same problems with `bugyard export`."""

import asyncio
import sys
import tempfile
import time
from collections.abc import AsyncIterator
from contextlib import suppress
from pathlib import Path
from resource import RUSAGE_CHILDREN, getrusage
from typing import NamedTuple

import psutil

from benchmarks.rig import Result, Rig
from bugyard.training.problems import choose

_ROWS = """
import json, sys, bugyard.trl
for row in bugyard.trl.rows(problem_ids=sys.argv[1], url=sys.argv[2]):
    print(json.dumps(row))
"""


class Cost(NamedTuple):
    seconds: float
    cpu_seconds: float


async def rows(rig: Rig) -> AsyncIterator[Result]:
    """Each is a new process, on an equal share of every task with one answer."""
    count = rig.scaled(4000)
    problems = await asyncio.to_thread(choose, None, "train", limit=count, url=rig.url)
    with tempfile.TemporaryDirectory() as folder:
        listing = Path(folder, "ids.txt")
        listing.write_text("\n".join(problem.problem_id for problem in problems))
        ours = await _cost(rig, count, "-c", _ROWS, str(listing), rig.url)
        theirs = await _cost(rig, count, "-m", "bugyard", "export", "--problem-ids", str(listing))
    ratio, in_cpu = ours.seconds / theirs.seconds, ours.cpu_seconds / theirs.cpu_seconds
    measured = (
        f"{ratio:.2f} times as long as `export`; {in_cpu:.2f} times its CPU, servers included"
    )
    yield Result(f"`rows` for {count:,} problems", measured, "1 at most", ratio <= 1)


async def _cost(rig: Rig, lines: int, *arguments: str) -> Cost:
    start, cpu_start = time.perf_counter(), _cpu_seconds(rig)
    process = await asyncio.create_subprocess_exec(
        sys.executable, *arguments, stdout=asyncio.subprocess.PIPE
    )
    printed, _ = await process.communicate()
    if process.returncode or printed.count(b"\n") != lines:
        raise RuntimeError(f"{arguments[:2]} did not print {lines} rows.")
    return Cost(time.perf_counter() - start, _cpu_seconds(rig) - cpu_start)


def _cpu_seconds(rig: Rig) -> float:
    """Of our finished children, and of the servers with theirs."""
    total = sum(getrusage(RUSAGE_CHILDREN)[:2])
    for process in (rig.supervisor, *rig.supervisor.children(recursive=True)):
        with suppress(psutil.NoSuchProcess):
            total += sum(process.cpu_times()[:4])
    return float(total)
