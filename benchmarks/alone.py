"""A contender without a server: `python -m benchmarks.alone NAME DOMAIN JOBS SECONDS`.

It prints how many submissions it graded a second, and the share of them that passed.
"""

import pickle
import sys
import time
from collections.abc import Callable
from pathlib import Path

from benchmarks.contenders import in_fork
from benchmarks.job import Job


def _contender(name: str) -> Callable[[Job, str], bool]:
    if name == "fork":
        return in_fork
    from benchmarks.py_executor import in_py_executor  # It would make every fork slower.

    return in_py_executor


if __name__ == "__main__":
    grade, jobs = _contender(sys.argv[1]), pickle.loads(Path(sys.argv[3]).read_bytes())
    jobs = [job for job in jobs if job.problem_id.startswith("fix_") == (sys.argv[2] == "python")]
    outcomes: list[bool] = []
    start = time.perf_counter()
    while (elapsed := time.perf_counter() - start) < float(sys.argv[4]):
        job = jobs[len(outcomes) % len(jobs)]
        outcomes.append(grade(job, job.submission()))
    print(len(outcomes) / elapsed, sum(outcomes) / len(outcomes))
