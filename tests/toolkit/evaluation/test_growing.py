"""Which episodes a run has: unions of filters, lists of ids, and growing a finished run."""

import json
import shutil
from pathlib import Path

import pytest

from bugyard.evaluation.journal import default_path, open_journal
from bugyard.evaluation.results import read_run
from tests.toolkit.training.solved import bank

RUN = Path("run.jsonl")
VERSION_1 = Path(__file__).with_name("version-1.jsonl")


@pytest.fixture
def evaluate(command, server):
    flags = ["--url", server, "--temperature", "1", "--max-attempts", "1"]
    return lambda *more: command("eval", *flags, *more)


@pytest.fixture
def export(command, monkeypatch):
    monkeypatch.setattr("bugyard.domains.load_bank", lambda *_: bank())
    return lambda *flags: list(map(json.loads, command("export", *flags).out.splitlines()))


@pytest.mark.parametrize("out", [["--out", RUN], []])
def test_a_finished_run_grows_and_plays_only_what_is_new(evaluate, command, endpoint, out):
    task = ["--task", "classify_issue"]
    assert evaluate(*task, *out, "--problems", "2").code == 0
    larger = [*task, "--task", "fix_query", "--problems", "3", "--samples", "2", "--json"]
    grown = json.loads(evaluate(*larger, *out).out)
    assert (grown["scored"], len(endpoint.requests)) == (12, 12)
    evaluate(*larger, "--out", "whole.jsonl")
    assert read_run(Path(grown["path"])) == read_run(Path("whole.jsonl"))
    assert not list(Path().rglob("*.growing"))


@pytest.mark.parametrize(
    "change",
    [["--problems", "1"], ["--samples", "1"], ["--no-hints"], ["--seed", "1"], ["--tools"]],
)
def test_a_run_never_shrinks_or_changes_its_terms(evaluate, change):
    flags = ["--task", "classify_issue", "--out", RUN, "--problems", "2", "--samples", "2"]
    evaluate(*flags)
    before = RUN.read_bytes()
    assert "holds a different run" in evaluate(*flags, *change).err
    assert RUN.read_bytes() == before


def test_a_version_1_run_keeps_its_default_name_and_grows_whole(tmp_path):
    old, path = read_run(VERSION_1), Path(shutil.copy(VERSION_1, tmp_path))
    assert default_path(old.header).name == "org-tiny-912e7b7c2e.jsonl"
    larger = old.header.model_copy(deep=True)
    larger.selection.samples += 1
    with open_journal(path, larger):
        assert (read_run(path).played, len(read_run(path).pending())) == (old.played, 3)
    assert path.read_text().splitlines()[1:] == VERSION_1.read_text().splitlines()[1:]


def test_repeated_filters_are_a_union(evaluate, export):
    categories = sorted({p.category for p in bank().index.matching("fix_query")})[:2]
    flags = ["--task", "fix_query", *(f"--category={name}" for name in categories)]
    assert {row["category"] for row in export(*flags)} == set(categories)
    evaluate(*flags, "--agent", "noop", "--problems", "12", "--out", RUN)
    assert {problem.category for problem in read_run(RUN).header.problems} == set(categories)
    rows = export("--task", "fix_query", "--task", "full_review", "--seed", "1", "--limit", "30")
    assert {row["task_id"] for row in rows} == {"fix_query", "full_review"}
    rows = export("--task", "fix_project", "--level=1", "--level=2", "--seed=0", "--limit=12")
    assert {row["level"] for row in rows} == {1, 2}


def test_ids_imply_their_tasks_and_splits_however_the_list_was_saved(evaluate, export, project):
    listed = [p.problem_id for p in bank().index.matching("classify_issue", "validation")[:21]]
    Path("ids.txt").write_bytes(("\ufeff" + " \r\n\r\n".join([*listed, listed[0]])).encode())
    flags = ["--problem-ids", "ids.txt", "--problem-id", project.id, "--problem-id", listed[0]]
    assert [row["problem_id"] for row in export(*flags)] == [project.id, *listed]
    assert evaluate(*flags, "--out", RUN).code == 0
    assert {episode.problem_id for episode in read_run(RUN).scored()} == {project.id, *listed}


@pytest.mark.parametrize(
    ("text", "message"), [("\n", "holds no problem id"), ("fix_query/x", "Unknown problem")]
)
def test_a_bad_list_never_stands_for_every_problem(evaluate, endpoint, text, message):
    Path("ids.txt").write_text(text)
    assert message in evaluate("--problem-ids", "ids.txt").err
    assert endpoint.requests == []
