"""The built-in projects. The audit's test plays a sample of their problems."""

from collections import Counter

import pytest

from bugyard_python.bank import shelf
from bugyard_python.bank.project import ProblemRecord
from bugyard_python.workspace.statement import statement_of
from bugyard_shared.workspace.problem import MAX_STATEMENT_CHARS

FOLDERS = [folder for _, folder in shelf.project_folders()]


def test_there_are_3000_problems_with_every_level_in_every_split(service):
    problems = service.index.matching("fix_project")
    assert len(problems) >= 3000 and len({(p.split, p.level) for p in problems}) == 15
    projects = Counter(split for split, _ in {(p.split, p.source) for p in problems})
    assert projects == {"train": 8, "validation": 2, "test": 5}


@pytest.mark.parametrize("folder", FOLDERS, ids=lambda folder: folder.name)
def test_a_project_is_verified_and_of_the_promised_size(folder):
    assert shelf.is_verified(folder), "run: python -m bugyard_python.projects"
    modules = list((folder / folder.name).rglob("*.py"))
    assert len(modules) >= 5
    assert 800 <= sum(len(path.read_text().splitlines()) for path in modules) <= 2000


def test_every_problem_hides_its_checks_and_fits_its_prompt(service):
    written = Counter()
    for project in shelf.built_in():
        bench = service.domain.projects.problem(project.problems[0]["problem_id"]).bench
        written[project.name] = sum(bug.kind == "written" for bug in bench.bugs)
        for record in map(ProblemRecord.model_validate, project.problems):
            assert len(statement_of(bench, record)) <= MAX_STATEMENT_CHARS
            assert len(record.bugs) in {1: [1], 2: [1], 3: [3], 4: [3], 5: [5, 6]}[record.level]
            assert bool(record.failing & ~record.hidden) == (record.level < 4)
            for checks in record.checks:
                assert not checks & ~(record.hidden & record.failing)
                assert any(checks >> test & 1 for test in record.controls)
    assert min(written.values()) >= 10
