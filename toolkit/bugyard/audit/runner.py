"""Auditing tasks: many problems at once, so the graders are judged under load."""

import asyncio
from collections.abc import Callable, Sequence

from bugyard.audit.report import TaskReport, judge_splits
from bugyard.audit.trial import try_problem
from bugyard.audit.versions import judge_version, read_record
from bugyard.domains import auditor_of
from bugyard_shared.contract import ProblemInfo
from bugyard_shared.errors import BadInputError
from bugyard_shared.seeding import stable_hash
from bugyard_shared.selection import ProblemIndex
from bugyard_shared.service import Service


def sample_of(problems: Sequence[ProblemInfo], size: int | None, seed: int) -> list[ProblemInfo]:
    """`size` of the problems, or all, in their own order, which keeps a source's together."""
    chosen = set(
        sorted((p.problem_id for p in problems), key=lambda i: stable_hash(seed, i))[:size]
    )
    return [problem for problem in problems if problem.problem_id in chosen]


def choose(
    index: ProblemIndex, task_ids: Sequence[str], levels: Sequence[int], size: int | None, seed: int
) -> dict[str, list[ProblemInfo]]:
    """Each task's sample, or one of each given level. A named task must have every such level."""
    if not levels:
        return {t: sample_of(index.matching(t), size, seed) for t in task_ids or index.tasks}
    chosen: dict[str, list[ProblemInfo]] = {}
    for level in levels:
        having = task_ids or [t for t in index.tasks if index.matching(t, level=level)]
        if not having:
            raise BadInputError(f"No task has a level {level}.")
        for task_id in dict.fromkeys(having):
            problems = index.require(task_id, level=level)
            chosen.setdefault(task_id, []).extend(sample_of(problems, size, seed))
    return chosen


async def audit_task(
    service: Service,
    task_id: str,
    problems: Sequence[ProblemInfo],
    on_problem: Callable[[], None] = lambda: None,
) -> TaskReport:
    """Check the seven rules on some or all of one task's problems."""
    auditor = auditor_of(service)
    report = TaskReport(task=service.index.task(task_id), chance=auditor.chance(task_id))
    pending = iter(problems)

    async def work() -> None:
        for problem in pending:
            report.add(await try_problem(service.domain, auditor, problem))
            on_problem()

    await asyncio.gather(*(work() for _ in range(service.sandbox.settings.workers)))
    findings = list(report.judge_averages(len(service.index.matching(task_id))))
    if not report.task.pack:
        index = service.index
        built_in = [p for p in index.problems.values() if not index.tasks[p.task_id].pack]
        findings += judge_splits(task_id, built_in)
        findings += await judge_version(service, task_id, read_record().get(task_id))
    for finding in findings:
        report.record(finding)
    report.offences.sort(key=lambda o: (o.rule, o.problem_id or "", o.message))
    return report
