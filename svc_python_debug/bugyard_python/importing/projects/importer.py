"""Importing a project: its survey, its bugs and its problems."""

import sys
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from bugyard_python.bank.project import Code, ProblemRecord, Study
from bugyard_python.bank.shelf import pack_files
from bugyard_python.importing.projects import survey as surveying
from bugyard_python.importing.projects.composing import Composed
from bugyard_python.importing.projects.discovery import find_layout
from bugyard_python.importing.projects.journal import Journal
from bugyard_python.importing.projects.planning import Planner, Progress
from bugyard_python.importing.projects.reading import read_code
from bugyard_python.importing.projects.survey import Survey
from bugyard_python.importing.projects.trials import Laboratory
from bugyard_python.importing.projects.written_bugs import read_bugs
from bugyard_python.workspace.building import Builder, Compiler
from bugyard_python.workspace.projects import VERSION
from bugyard_shared.packs import Imported
from bugyard_shared.sandbox.pool import Sandbox
from bugyard_shared.seeding import short_digest
from bugyard_shared.text import clip, count_of


def _quietly(stage: str, done: int, total: int) -> None:
    pass


@dataclass(frozen=True)
class Options:
    limit: int
    bugs: Path | None = None
    journal: Path | None = None
    """Where to keep what is found, so that an import that was stopped carries on."""
    on_progress: Progress = _quietly


async def import_file(
    path: Path,
    name: str,
    sandbox: Sandbox,
    /,
    *,
    dependencies: Sequence[Path] = (),
    options: Options,
) -> Imported:
    imported = Imported(noun="tests")
    own = [options.bugs, options.journal and options.journal.parent]
    code = read_code(path, name, dependencies, tuple(filter(None, own)), imported.warnings)
    study, problems = await study_project(code, name, sandbox, options, imported)
    imported.problems = [problem.model_dump() for problem in problems]
    imported.files = pack_files(code, study)
    return imported


async def study_project(
    code: Code, task_id: str, sandbox: Sandbox, options: Options, report: Imported
) -> tuple[Study, list[ProblemRecord]]:
    """The counts, and all that is left out, are added to `report`. Raises BadInputError."""
    compiler, journal = Compiler(sandbox), Journal(options.journal, (code, VERSION, sys.version))
    builder = Builder(code, await find_layout(code, compiler), compiler)
    given = list(read_bugs(options.bugs, code, builder.layout)) if options.bugs else []
    survey = await _survey(builder, journal, options.on_progress)
    planner = Planner(
        Laboratory(builder, survey, journal), sandbox.settings.workers, options.on_progress
    )
    written, refused = await planner.written(given)
    composed = await planner.problems(
        [*written.values(), *await planner.injected(options.limit)], options.limit
    )
    used = list(dict.fromkeys(bug for problem in composed for bug in problem.bugs))
    places = {bug: place for place, bug in enumerate(used)}
    refused |= {name: "it fits no problem" for name, bug in written.items() if bug not in places}
    report.kept, report.left_out = len(survey.suite.tests), list(survey.left_out.items())
    for file, error in survey.uncollected.items():
        report.warnings.append((file, f"its tests cannot be collected: {clip(error, 200)}"))
    report.warnings += [(f"the written bug {name}", why) for name, why in sorted(refused.items())]
    report.summary = _summary(composed, len(used), planner.rejected, journal.replayed)
    records = [
        _record(task_id, code.name, problem, [places[b] for b in problem.bugs])
        for problem in composed
    ]
    return Study(suite=survey.suite, bugs=[each.bug for each in used]), records


async def _survey(builder: Builder, journal: Journal, on_progress: Progress) -> Survey:
    steps = iter(range(1, surveying.STEPS + 1))

    async def ask() -> object:
        on_progress("tests", 0, surveying.STEPS)
        made = await surveying.survey(
            builder, lambda: on_progress("tests", next(steps), surveying.STEPS)
        )
        return made.model_dump()

    return Survey.model_validate(await journal.recall("survey", ask))


def _record(task_id: str, name: str, problem: Composed, places: list[int]) -> ProblemRecord:
    """An id follows from the bugs themselves, so that it never comes to mean another problem."""
    digest = short_digest(name, problem.level, *sorted(str(b.bug.splices) for b in problem.bugs))
    return ProblemRecord(
        problem_id=f"{task_id}/{digest}",
        level=problem.level,
        bugs=places,
        checks=problem.checks,
        hidden=problem.hidden,
        failing=problem.failing,
        controls=problem.controls,
        reported=[places[problem.bugs.index(bug)] for bug in problem.reported],
    )


def _summary(
    problems: list[Composed], bugs: int, rejected: Counter[str], replayed: int
) -> list[str]:
    levels = Counter(problem.level for problem in problems)
    by_level = ", ".join(f"{count} of level {level}" for level, count in sorted(levels.items()))
    return [
        *[f"Carried on from {count_of(replayed, 'earlier run')} of the tests."] * bool(replayed),
        *(f"Dropped {n:,} × a change that {why}." for why, n in rejected.most_common()),
        f"{count_of(bugs, 'bug')} make {by_level or 'no problem'}.",
    ]
