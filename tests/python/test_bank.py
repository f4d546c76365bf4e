import re
from collections import Counter, defaultdict

import pytest

from bugyard_python.auditing.auditor import auditor_for
from bugyard_python.authoring import strength
from bugyard_python.authoring.verify import stale_names, verify
from bugyard_python.authoring.workers import in_workers
from bugyard_python.bank import catalogue
from bugyard_python.bank.listing import normalise, without_names
from bugyard_python.bank.program import Category
from bugyard_python.bank.records import path_of, read_record, stored_names
from bugyard_python.bank.sources import Source
from bugyard_shared.errors import UnavailableError
from bugyard_shared.seeding import rng_for
from bugyard_shared.splices import spliced
from bugyard_shared.text import fenced

TASKS = ("fix_logic_bug", "fix_algorithm_bug", "optimize_and_fix")


@pytest.fixture(scope="module")
def records():
    return {name: read_record(name) for name in stored_names()}


@pytest.fixture(scope="module")
def sample(domain):
    ids = [problem.problem_id for problem in domain.problems() if problem.task_id in TASKS]
    return rng_for("tests").sample(ids, 40)


def listing_of(heading, entry):
    return heading.slow_listing if entry.category == "performance" else heading.listing


def test_no_record_is_stale():
    assert stale_names() == [], "run python -m bugyard_python.verify"


def test_verifying_again_gives_the_stored_record():
    [result] = in_workers(verify, ["count_covering"], jobs=1)
    assert result.record == path_of("count_covering").read_text()


def test_a_changed_program_is_stale_and_is_not_served(monkeypatch):
    monkeypatch.setattr(Source, "text", "edited")
    assert "count_covering" in stale_names()
    with pytest.raises(UnavailableError, match="stale"):
        catalogue.current_record.__wrapped__("count_covering")


def test_the_bank_is_big_enough_to_train_on(domain, records):
    problems = [problem for problem in domain.problems() if problem.task_id in TASKS]
    assert len(problems) == sum(len(record.entries) for record in records.values()) >= 10_000
    assert len({problem.source for problem in problems}) >= 200
    assert min(Counter(p.task_id for p in problems)[task] for task in TASKS) >= 1000
    assert min(Counter(p.category for p in problems)[category] for category in Category) >= 300
    assert len({p.source for p in problems if p.task_id == "optimize_and_fix"}) >= 40
    assert len({kind for r in records.values() for e in r.entries for kind in e.kinds}) >= 25
    assert 3 * sum(r.heading.listing.count("def ") > 1 for r in records.values()) >= len(records)


def test_problems_differ_in_more_than_names(records):
    assert len({without_names(r.heading.listing) for r in records.values()}) == len(records)
    for heading, entries in list(records.values())[::20]:
        shapes = {without_names(spliced(listing_of(heading, e), e.patches)) for e in entries}
        assert len(shapes) == len(entries)


def test_every_task_has_three_splits_that_share_no_program(domain):
    sources, splits = defaultdict(set), defaultdict(set)
    for problem in domain.problems():
        sources[problem.task_id, problem.split].add(problem.source)
        splits[problem.source].add(problem.split)
    assert all(len(found) == 1 for found in splits.values())
    assert all(
        len(sources[task, s]) >= 5 for task in TASKS for s in ("train", "validation", "test")
    )


async def test_a_problem_is_as_its_record_says(domain, sample):
    auditor = auditor_for(domain)
    for problem_id in sample:
        description = await domain.describe(problem_id, hints=True)
        broken = await domain.grade(problem_id, description.starter, explain=False)
        fixed = await domain.grade(problem_id, await domain.solution(problem_id), explain=False)
        assert re.fullmatch(r"\w+/[0-9a-f]{10}", problem_id)
        assert normalise(description.starter) == description.starter
        assert len(description.prompt) < 6500 and "## Where it fails" in description.prompt
        assert broken.progress == description.baseline_progress <= 0.5
        assert (fixed.score, fixed.solved) == (1, True)
        assert domain.problem(problem_id).speed or await auditor.inspect(problem_id) == []


async def test_fixing_one_of_two_bugs_is_not_solved(domain, records):
    pairs = [(h, e) for h, entries in records.values() for e in entries if len(e.patches) == 2]
    for heading, entry in pairs[::100]:
        assert entry.difficulty == "hard"
        for patch in entry.patches:
            half_fixed = spliced(listing_of(heading, entry), [patch])
            grade = await domain.grade(entry.problem_id, fenced(half_fixed), explain=False)
            assert grade.progress < 1 and grade.verdict in ("wrong", "runtime_error")


async def test_trading_a_bug_for_another_is_not_solved(domain, problem_of):
    problem_id = problem_of("evaluate_formula")
    for other in (p for p in domain.problems() if p.source == "evaluate_formula"):
        code = domain.problem(other.problem_id).code
        assert not (await domain.grade(problem_id, code, explain=False)).solved


def test_the_hidden_cases_catch_fresh_edits(monkeypatch, capsys):
    monkeypatch.setattr("sys.argv", ["strength", "count_covering", "--inputs", "300"])
    assert strength.main() == 0
    assert re.search(r"caught [1-9]\d of ", capsys.readouterr().out)
