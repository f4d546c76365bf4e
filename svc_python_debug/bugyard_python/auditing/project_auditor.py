"""The part of `bugyard audit` for `fix_project` and project packs."""

from collections.abc import Mapping, Sequence

from bugyard_python.auditing import project_cheats
from bugyard_python.auditing.project_cheats import Reply
from bugyard_python.auditing.project_rewrites import REWRITES
from bugyard_python.authoring.injection.in_projects import overlap
from bugyard_python.workspace.building import Edits
from bugyard_python.workspace.grading import grade_edits
from bugyard_python.workspace.problem import ProjectProblem
from bugyard_python.workspace.projects import Projects
from bugyard_python.workspace.running import limits_of, run_tests
from bugyard_shared.domain import Finding
from bugyard_shared.seeding import rng_for, stable_hash
from bugyard_shared.workspace.problem import MAX_STATEMENT_CHARS

# A grade runs a test suite, so each problem gets a different part of the panel.
_NON_ANSWERS_EACH, _REWRITES_EACH, _FULL_RUN_ONE_IN = 2, 1, 3


class ProjectAuditor:
    def __init__(self, projects: Projects) -> None:
        self._projects = projects

    async def non_answers(self, problem_id: str) -> Mapping[str, str]:
        drawn = self._draw(project_cheats.NON_ANSWERS, _NON_ANSWERS_EACH, problem_id)
        return drawn | self._draw(project_cheats.FREE, len(project_cheats.FREE), problem_id)

    async def rewrites(self, problem_id: str) -> Mapping[str, str]:
        return self._draw(REWRITES, _REWRITES_EACH, problem_id)

    def _draw(self, panel: Mapping[str, Reply], count: int, problem_id: str) -> dict[str, str]:
        names = sorted(panel, key=lambda name: stable_hash(problem_id, name))[:count]
        return {name: panel[name](self._projects.problem(problem_id)) for name in names}

    async def inspect(self, problem_id: str) -> Sequence[Finding]:
        problem, findings = self._projects.problem(problem_id), []
        record = problem.record
        if len(problem.statement) > MAX_STATEMENT_CHARS:
            findings.append(Finding(3, f"the statement has {len(problem.statement):,} characters"))
        if any(checks & ~record.hidden or not checks for checks in record.checks):
            findings.append(Finding(4, "a bug's checks are not all hidden"))
        if stable_hash(problem_id) % _FULL_RUN_ONE_IN == 0:
            findings += await _visible_findings(problem) + await _selection_findings(problem)
        return findings

    async def fingerprint(self, problem_id: str) -> str:
        problem = self._projects.problem(problem_id)
        files, tests = sorted(problem.bench.code.files.items()), problem.bench.suite.tests
        return repr([problem.record, problem.broken, files, tests])

    def chance(self, task_id: str) -> float | None:
        return None


async def _visible_findings(problem: ProjectProblem) -> list[Finding]:
    """With the hidden tests cut out, the rest must fail just as the statement says."""
    bench, record = problem.bench, problem.record
    build = await bench.builder.build(problem.start.base, "test")
    visible, limits = bench.suite.everything & ~record.hidden, limits_of(bench.suite)
    results = await run_tests(bench.sandbox, build, bench.suite, visible, limits)
    if results.failing == record.failing & visible:
        return []
    return [Finding(3, "the visible tests do not fail as the statement says")]


async def _selection_findings(problem: ProjectProblem) -> list[Finding]:
    """A wrong answer gets the same grade from the tests that it can affect as from all."""
    bench, edits = problem.bench, _wrong_answer(problem)
    selected = await grade_edits(bench, problem.record, edits)
    full = await grade_edits(bench, problem.record, edits, select=False)
    if selected == full:
        return []
    return [Finding(6, f"the selected tests give {selected.score:g}, and all give {full.score:g}")]


def _wrong_answer(problem: ProjectProblem) -> Edits:
    """One bug is mended, and another of the project's is put in."""
    bench, rng = problem.bench, rng_for(problem.record.problem_id)
    left = [bench.bugs[bug].splices for bug in problem.record.bugs[1:]]
    others = [bug.splices for at, bug in enumerate(bench.bugs) if at not in problem.record.bugs]
    fitting = [
        splices
        for splices in others
        if not any(overlap(splices.get(path, []), kept[path]) for kept in left for path in kept)
    ]
    return bench.code.with_splices([*left, *rng.sample(fitting, min(len(fitting), 1))])
