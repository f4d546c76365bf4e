"""The problems and submissions that every contender gets."""

import itertools
import marshal
from collections.abc import Iterator, Sequence

from benchmarks.job import Job
from benchmarks.runner import run_cases
from bugyard.domains import Bank
from bugyard.export import choose
from bugyard_logs.domain import LogDomain
from bugyard_python.domain import PythonDomain
from bugyard_shared.extraction import candidates

GROUP = 8
"""Submissions in a row for each problem, as in a GRPO group."""
TASKS = {
    "python": ("fix_logic_bug", "fix_algorithm_bug"),
    "sql": ("fix_query",),
    "logs": ("parse_access_logs", "parse_app_logs", "parse_traces"),
}


async def jobs_for(bank: Bank, domain: str, count: int) -> list[Job]:
    """A seeded sample of the domain's training problems, alternating between its tasks."""
    shuffled = zip(*(choose(bank.index, task, seed=0) for task in TASKS[domain]), strict=False)
    problems = itertools.islice(itertools.chain.from_iterable(shuffled), count)
    return [await _job(bank, problem.task_id, problem.problem_id) for problem in problems]


async def _job(bank: Bank, task_id: str, problem_id: str) -> Job:
    domain = bank.service(task_id).domain
    right = candidates(await domain.solution(problem_id))[0]
    wrong = candidates((await domain.describe(problem_id, hints=True)).starter)[0]
    if isinstance(domain, PythonDomain):
        program = domain.problem(problem_id)
        name, cases = program.function_name, [case.packed for case in program.hidden]
    elif isinstance(domain, LogDomain):
        name, lines = "parse", domain.problem(problem_id).hidden_lines
        cases = [marshal.dumps((line,)) for line in lines]
    else:
        return Job(problem_id, right, wrong)
    return Job(problem_id, right, wrong, name, cases, run_cases(right, name, cases))


def in_groups(jobs: Sequence[Job]) -> Iterator[Job]:
    """Each job `GROUP` times in a row, without end."""
    return (job for job in itertools.cycle(jobs) for _ in range(GROUP))
