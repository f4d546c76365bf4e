"""The servers under test, and the workload."""

import pickle
import socket
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple

import httpx
import psutil

from benchmarks.job import Job


class Result(NamedTuple):
    measure: str
    measured: str
    target: str = ""
    met: bool | None = None


def milliseconds(seconds: float) -> str:
    return f"{seconds * 1000:.1f} ms"


class Footprint(NamedTuple):
    pss_mb: float
    descriptors: int
    processes: int


@dataclass
class Rig:
    jobs: dict[str, list[Job]]
    jobs_file: Path
    """Every job that has cases, pickled for the other contenders."""
    url: str
    baseline_url: str
    supervisor: psutil.Process
    start_seconds: float
    packs: Path | None
    scale: float
    """Below 1, every count shrinks, for a quick look."""

    def scaled(self, count: int) -> int:
        return max(int(count * self.scale), 2)

    def footprint(self) -> Footprint:
        """Of all Bugyard's processes."""
        pss = descriptors = 0
        family = [self.supervisor, *self.supervisor.children(recursive=True)]
        for process in family:
            with suppress(psutil.NoSuchProcess):
                pss += process.memory_full_info().pss
                descriptors += process.num_fds()
        return Footprint(pss / 1e6, descriptors, len(family))


@contextmanager
def running(jobs: dict[str, list[Job]], packs: Path | None, scale: float) -> Iterator[Rig]:
    """`bugyard serve` on its default settings, without the web UI, and the baseline."""
    with ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        jobs_file = folder / "jobs"
        jobs_file.write_bytes(
            pickle.dumps([job for js in jobs.values() for job in js if job.cases])
        )
        start = time.perf_counter()
        serve = ["bugyard", "serve", "--no-ui", "--port", "0", "--data", str(folder)]
        serve += ["--packs", str(packs)] if packs else []
        bugyard = stack.enter_context(_module(*serve, stderr=subprocess.PIPE))
        assert bugyard.stderr is not None
        url = next(line for line in bugyard.stderr if "is ready at" in line).split()[4]
        start_seconds = time.perf_counter() - start
        threading.Thread(target=sys.stderr.writelines, args=[bugyard.stderr], daemon=True).start()
        listener = stack.enter_context(socket.create_server(("127.0.0.1", 0)))
        baseline = ["benchmarks.baseline", str(jobs_file), str(listener.fileno())]
        stack.enter_context(_module(*baseline, pass_fds=[listener.fileno()]))
        baseline_url = f"http://127.0.0.1:{listener.getsockname()[1]}"
        httpx.get(f"{baseline_url}/health", timeout=120).raise_for_status()
        supervisor = psutil.Process(bugyard.pid)
        yield Rig(jobs, jobs_file, url, baseline_url, supervisor, start_seconds, packs, scale)


@contextmanager
def _module(*arguments: str, **options: Any) -> Iterator[subprocess.Popen[str]]:
    with subprocess.Popen([sys.executable, "-m", *arguments], text=True, **options) as process:
        try:
            yield process
        finally:
            process.terminate()
            process.wait()
