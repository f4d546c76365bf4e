import json
import os
import shutil
import subprocess
import sys
from glob import glob
from pathlib import Path

import pytest

from bugyard.audit.report import judge_splits
from bugyard.audit.runner import audit_task, choose, sample_of
from bugyard.audit.versions import read_record
from bugyard.domains import open_bank
from bugyard_shared.contract import Verdict
from tests.processes import run_bugyard


@pytest.fixture(scope="module")
async def bank():
    async with open_bank() as opened:
        yield opened


@pytest.mark.parametrize(("workspace", "size", "count"), [(False, 8, 9), (True, 2, 3)])
def test_a_seeded_sample_of_every_task_passes(bank, workspace, size, count):
    chosen = [f"--task={t.task_id}" for t in bank.index.tasks.values() if t.workspace == workspace]
    result = run_bugyard("audit", *chosen, "--sample", size, "--json")
    tasks = json.loads(result.stdout)["tasks"]
    assert [offence for task in tasks for offence in task["offences"]] == []
    assert result.returncode == 0
    assert [task["references_solved"] for task in tasks] == [size] * count
    assert len({name for task in tasks for name in task["non_answers"]}) >= 3 * size


def test_each_given_level_gets_a_whole_sample_in_the_tasks_that_have_it(bank):
    chosen = choose(bank.index, (), [2, 8], 3, seed=0)
    assert {task: [p.level for p in problems] for task, problems in chosen.items()} == {
        "fix_project": [2, 2, 2],
        "fix_pipeline": [2, 2, 2, 8, 8, 8],
        "fix_ingest": [2, 2, 2, 8, 8, 8],
    }


@pytest.mark.parametrize("flags", [["--level=9"], ["--task=fix_project", "--level=6"]])
def test_a_level_without_problems_is_an_error_and_not_a_pass(flags):
    result = run_bugyard("audit", *flags)
    assert result.returncode == 2
    assert "level" in result.stderr


def trusts_a_crash(grade, _):
    solved = {"score": 1.0, "solved": True, "verdict": Verdict.OK}
    return grade.model_copy(update=solved) if grade.verdict is Verdict.RUNTIME_ERROR else grade


def pays_for_effort(grade, _):
    return grade.model_copy(update={"score": max(grade.score, 0.5)})


def rejects_all(grade, _):
    return grade.model_copy(update={"solved": False})


def varies(grade, explain):
    return grade.model_copy(update={"score": grade.score / 2}) if explain else grade


@pytest.mark.parametrize(
    ("weakness", "rule"), [(rejects_all, 1), (trusts_a_crash, 2), (varies, 6), (pays_for_effort, 7)]
)
async def test_the_audit_fails_when_the_grader_is_weakened(bank, monkeypatch, weakness, rule):
    service = bank.service("fix_logic_bug")
    honest = service.domain.grade

    async def weakened(problem_id, content, *, explain):
        return weakness(await honest(problem_id, content, explain=explain), explain)

    monkeypatch.setattr(service.domain, "grade", weakened)
    problems = sample_of(service.index.matching("fix_logic_bug"), 2, seed=0)
    report = await audit_task(service, "fix_logic_bug", problems)
    assert not report.passed
    assert rule in {offence.rule for offence in report.offences}


async def test_a_high_average_fails_although_each_score_is_allowed(bank):
    service = bank.service("fix_logic_bug")
    report = await audit_task(service, "fix_logic_bug", service.index.matching("fix_logic_bug")[:1])
    assert not list(report.judge_averages(population=1000))
    tally = next(iter(report.non_answers.values()))
    tally.mean = tally.worst = 0.36
    assert [finding.rule for finding in report.judge_averages(population=1)] == [2]


def test_a_source_in_two_splits_fails(bank):
    problems = list(bank.index.matching("fix_query"))
    leaked = bank.index.matching("fix_query", "test")[0].model_copy(update={"split": "train"})
    [finding] = judge_splits("fix_query", [*problems, leaked])
    assert (finding.rule, finding.message) == (5, f"'{leaked.source}' is in test and train")


def test_the_recorded_digests_hold_under_another_hash_seed_zone_and_locale():
    elsewhere = {
        "PYTHONHASHSEED": "7",
        "TZ": "Pacific/Kiritimati",
        "LC_ALL": "C",
        "PYTHONUTF8": "0",
    }
    assert len(read_record()) == 12
    check_digests(sys.executable, elsewhere)


def test_the_recorded_digests_hold_on_another_python(tmp_path):
    other = next(other_pythons(), None)
    if other is None:
        pytest.skip("only one Python version is installed")
    uv = [sys.executable, "-m", "uv", "--quiet"]
    subprocess.run([*uv, "venv", "--python", other, tmp_path], check=True)
    install = [*uv, "pip", "install", "--python", tmp_path, "-c", "requirements.txt", "-e", "."]
    subprocess.run(install, check=True, cwd=Path(__file__).parents[2])
    check_digests(tmp_path / "bin" / "python", {})


def other_pythons():
    for version in ("3.13", "3.12", "3.11"):
        if version != f"3.{sys.version_info.minor}":
            yield from glob(os.path.expanduser(f"~/.pyenv/versions/{version}.*/bin/python"))
            yield from filter(None, [shutil.which(f"python{version}", path=os.defpath)])


def check_digests(python, variables):
    command = [python, "-m", "bugyard.audit.versions", "--check"]
    result = subprocess.run(command, env=os.environ | variables, capture_output=True, text=True)
    assert (result.returncode, result.stderr) == (0, "")
