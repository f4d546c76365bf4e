"""Workspaces: grading and `test` against a cold pytest, the file tools, and memory."""

import asyncio
import tempfile
import uuid
from collections import defaultdict
from collections.abc import AsyncIterator, Mapping
from pathlib import Path
from statistics import median

from benchmarks.client import Session, sessions
from benchmarks.cold_pytest import ColdPytest
from benchmarks.rig import Result, Rig, milliseconds
from benchmarks.scale import median_step
from bugyard.domains import load_bank
from bugyard_python.auditing.project_cheats import patch_to
from bugyard_python.auditing.project_rewrites import other_right_files
from bugyard_python.bank.masks import members
from bugyard_python.domain import PythonDomain
from bugyard_python.workspace.problem import ProjectProblem
from bugyard_shared.seeding import stable_hash

_PROBLEMS_EACH = 9


def _samples(rig: Rig) -> list[list[ProjectProblem]]:
    """Some problems of each project in the packs, or if there are none of each built-in one."""
    domain = load_bank(rig.packs).service("fix_project").domain
    assert isinstance(domain, PythonDomain)
    by_project = defaultdict(list)
    for info in sorted(domain.projects.infos, key=lambda info: stable_hash(info.problem_id)):
        if (info.task_id != "fix_project") == bool(rig.packs):
            by_project[info.source].append(info.problem_id)
    chosen = [ids[: rig.scaled(_PROBLEMS_EACH)] for ids in by_project.values()]
    return [list(map(domain.projects.problem, ids)) for ids in chosen[: rig.scaled(len(chosen))]]


def _fresh_fix(problem: ProjectProblem, files: Mapping[str, str]) -> str:
    """A right fix that the server has never compiled."""
    return patch_to(problem, {path: f"{files[path]}# {uuid.uuid4()}\n" for path in problem.broken})


def _fresh_edit(problem: ProjectProblem) -> dict[str, str]:
    path, text = min(problem.broken.items())
    line = max(text.splitlines(), key=lambda line: (text.count(line) == 1, len(line)))
    return {"path": path, "old": line, "new": f"{line}  # {uuid.uuid4()}"}


async def _time_problem(session: Session, problem: ProjectProblem) -> tuple[str, dict[str, float]]:
    """After one episode, as for all but the first of a GRPO group. Also names the timed test."""
    record, suite = problem.record, problem.bench.suite
    visible = record.failing & ~record.hidden or suite.everything & ~record.hidden
    test, times = suite.tests[members(visible)[0]], {}
    fixes = {"same": problem.bench.code.files, "other": other_right_files(problem)}
    for _ in range(2):
        await session.call("reset", problem_id=record.problem_id)
        times["view"] = await session.use("view", path=min(problem.broken))
        times["test"] = await session.use("test", target=test)
        times["edit"] = await session.use("edit", **_fresh_edit(problem))
        for name, files in fixes.items():
            fix = _fresh_fix(problem, files)
            times[name] = await session.submit(record.problem_id, fix, right=True)
    return test, times


async def speed(rig: Rig) -> AsyncIterator[Result]:
    projects: list[dict[str, float]] = []
    async with sessions(rig.url) as [session]:
        for problems in _samples(rig):
            times = defaultdict(list)
            with tempfile.TemporaryDirectory() as folder:
                cold = ColdPytest(problems[0].bench, Path(folder))
                for position, problem in enumerate(problems):
                    test, ours = await _time_problem(session, problem)
                    if position % 3 == 0:
                        ours |= {"cold suite": cold.seconds(), "cold test": cold.seconds(test)}
                    for name, seconds in ours.items():
                        times[name].append(seconds)
            step = await median_step(rig, "python", 40)
            projects.append({name: median(each) for name, each in times.items()} | {"step": step})
    over = f"median of {len(projects)} {'packages' if rig.packs else 'built-in projects'}"
    for name, rival, measure, target in (
        ("same", "cold suite", "Grading a fix that restores the right code", 4),
        ("other", "cold suite", "Grading a right fix in other code", 4),
        ("test", "cold test", "`test` on one test", 3),
    ):
        ratio = median(each[rival] / each[name] for each in projects)
        both = (milliseconds(median(each[key] for each in projects)) for key in (name, rival))
        measured = f"{ratio:.1f} times faster than a cold pytest: {', '.join(both)}"
        yield Result(f"{measure}, {over}", measured, f"{target} times", ratio >= target)
    for name in ("view", "edit"):
        ratio = median(each[name] / each["step"] for each in projects)
        measured = f"{ratio:.2f} Python steps: {milliseconds(median(p[name] for p in projects))}"
        yield Result(f"`{name}`, {over}", measured, "under 0.5", ratio < 0.5)


async def open_workspaces(rig: Rig) -> AsyncIterator[Result]:
    """Every session holds an episode with an edit and four outputs."""
    problems = [problem for project in _samples(rig) for problem in project]

    async def start(session: Session, problem: ProjectProblem) -> None:
        await session.call("reset", problem_id=problem.record.problem_id)
        await session.use("edit", **_fresh_edit(problem))
        for first in (1, 20, 40):
            await session.use("view", path=min(problem.broken), start=first)

    async with sessions(rig.url) as [session]:
        for problem in problems:
            await start(session, problem)
    count, before = rig.scaled(2048), rig.footprint()
    async with sessions(rig.url, count) as players:
        for first in range(0, count, 64):
            batch = enumerate(players[first : first + 64], first)
            await asyncio.gather(*(start(p, problems[at % len(problems)]) for at, p in batch))
        each_kb = (rig.footprint().pss_mb - before.pss_mb) * 1000 / count
    yield Result(
        f"{count:,} open workspace episodes",
        f"{each_kb:.0f} KB each",
        "under 150 KB",
        each_kb < 150,
    )
