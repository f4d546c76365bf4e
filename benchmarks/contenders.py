"""Other ways to grade a submission on the same cases. Each says whether it was solved."""

import marshal
import os
import subprocess
import sys

from benchmarks import runner
from benchmarks.job import Job


def in_subprocess(job: Job, code: str) -> bool:
    """A fresh interpreter, unconfined."""
    request = marshal.dumps((code, job.name, [*job.cases]))
    result = subprocess.run([sys.executable, runner.__file__], input=request, capture_output=True)
    return result.stdout.decode().strip() == job.expected


def in_fork(job: Job, code: str) -> bool:
    """A bare fork of the calling process: the limit for one process per submission."""
    reader, writer = os.pipe()
    if (pid := os.fork()) == 0:
        os.write(writer, runner.run_cases(code, job.name, list(job.cases)).encode())
        os._exit(0)
    os.close(writer)
    with open(reader, "rb") as output:
        solved = output.read().decode() == job.expected
    os.waitpid(pid, 0)
    return solved
