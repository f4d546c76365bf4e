"""The log domain's part of `bugyard audit`."""

import json
from collections.abc import Iterable, Mapping, Sequence

from bugyard_logs.auditing.ingest.auditor import IngestAuditor
from bugyard_logs.auditing.panel import FLOORS, REWRITES, TRICKS
from bugyard_logs.bank.problem import Problem
from bugyard_logs.domain import LogDomain
from bugyard_logs.grading.feedback import show_line
from bugyard_logs.grading.tryouts import try_out
from bugyard_logs.prompts import MAX_FIRST_PROMPT_CHARS
from bugyard_logs.workspace.task import INGEST
from bugyard_shared.contract import task_of
from bugyard_shared.domain import Auditor, Domain, Finding
from bugyard_shared.seeding import stable_hash

# Tricks and rewrites test the grader more than a problem, so built-in problems take turns.
_TRICKS_EACH, _REWRITES_EACH = 2, 1


class LogAuditor:
    def __init__(self, domain: LogDomain) -> None:
        self._domain, self._ingest = domain, IngestAuditor(domain)

    async def non_answers(self, problem_id: str) -> Mapping[str, str]:
        if task_of(problem_id) == INGEST:
            return await self._ingest.non_answers(problem_id)
        problem = self._domain.problem(problem_id)
        tricks = _turn(TRICKS, _TRICKS_EACH, problem_id, problem)
        return {name: (FLOORS | TRICKS)[name](problem) for name in (*FLOORS, *tricks)}

    async def rewrites(self, problem_id: str) -> Mapping[str, str]:
        if task_of(problem_id) == INGEST:
            return await self._ingest.rewrites(problem_id)
        problem = self._domain.problem(problem_id)
        names, source = (
            _turn(REWRITES, _REWRITES_EACH, problem_id, problem),
            problem.make_reference(),
        )
        return {name: REWRITES[name](source) for name in names}

    async def inspect(self, problem_id: str) -> Sequence[Finding]:
        if task_of(problem_id) == INGEST:
            return await self._ingest.inspect(problem_id)
        problem = self._domain.problem(problem_id)
        description = await self._domain.describe(problem_id, hints=True)
        broken = await self._domain.grade(problem_id, description.starter, explain=False)
        shown = {case.line for case in problem.shown}
        checks = [
            (2, broken.progress == problem.broken_accuracy, "the broken parser's accuracy moved"),
            (3, len(description.prompt) <= MAX_FIRST_PROMPT_CHARS, "no room is left for feedback"),
            (
                3,
                all(show_line(case.line).rstrip() in description.prompt for case in problem.sample),
                "the prompt leaves out a kind of line",
            ),
            (3, await self._examples_hold(problem), "the reference fails a line that is shown"),
            (4, shown.isdisjoint(problem.hidden_lines), "a hidden line is shown"),
        ]
        return [Finding(rule, message) for rule, holds, message in checks if not holds]

    async def _examples_hold(self, problem: Problem) -> bool:
        if problem.imported:
            return True  # Its examples are the user's labels, and its reference is a table of them.
        program = {"candidates": [problem.make_reference()]}
        tryout = await try_out(problem, program, self._domain.sandbox, spare=True)
        return sum(result.right for result in tryout.results) == len(problem.shown)

    async def fingerprint(self, problem_id: str) -> str:
        if task_of(problem_id) == INGEST:
            return await self._ingest.fingerprint(problem_id)
        problem = self._domain.problem(problem_id)
        return json.dumps([problem.broken_accuracy, problem.hidden])

    def chance(self, task_id: str) -> float | None:
        return None


def _turn(names: Iterable[str], count: int, problem_id: str, problem: Problem) -> list[str]:
    ordered = sorted(names, key=lambda name: stable_hash(problem_id, name))
    return ordered if problem.imported else ordered[:count]


def auditor_for(domain: Domain) -> Auditor:
    assert isinstance(domain, LogDomain)
    return LogAuditor(domain)
