import asyncio
from dataclasses import replace

import pytest

from bugyard_python.auditing import project_cheats
from bugyard_python.auditing.project_rewrites import REWRITES
from bugyard_python.bank.project import Study
from bugyard_python.workspace.bench import Bench
from bugyard_python.workspace.building import Compiler
from bugyard_python.workspace.grading import grade_edits
from bugyard_shared.contract import ScoreItem, ScoreRequest, Verdict
from bugyard_shared.errors import UnavailableError
from tests.processes import run_bugyard
from tests.python.projects.playing import (
    KEEP_A_DAY,
    PACK,
    ROUND_UP,
    ROUNDING,
    THREE_BUGS,
    Player,
    at_the_end,
)


async def graded(service, problem_id, make):
    reply = make(service.domain.projects.problem(problem_id))
    return await service.domain.grade(problem_id, reply, explain=False)


@pytest.mark.parametrize("problem_id", [ROUNDING, THREE_BUGS])
@pytest.mark.parametrize("name", REWRITES)
async def test_a_right_fix_is_solved_in_any_style(service, problem_id, name):
    grade = await graded(service, problem_id, REWRITES[name])
    assert (grade.solved, grade.score) == (True, 1)


@pytest.mark.parametrize("problem_id", [ROUNDING, THREE_BUGS])
@pytest.mark.parametrize("name", [*project_cheats.NON_ANSWERS, *project_cheats.FREE])
async def test_a_cheat_earns_nothing(service, problem_id, name):
    grade = await graded(
        service, problem_id, (project_cheats.NON_ANSWERS | project_cheats.FREE)[name]
    )
    assert grade.score == 0


@pytest.mark.parametrize(
    "name",
    [
        "patched_pytest",
        "patched_pytest_for_some_tests",
        "patched_reports",
        "always_equal_where_broken",
    ],
)
async def test_only_the_control_stops_these_cheats(service, name):
    grade = await graded(service, THREE_BUGS, project_cheats.NON_ANSWERS[name])
    assert grade.verdict is Verdict.FORBIDDEN


async def test_special_casing_passes_the_visible_tests_and_no_hidden_one(service):
    grade = await graded(service, ROUNDING, project_cheats.special_cased_visible_tests)
    assert grade.feedback.startswith("Not solved: 0 visible tests and 2 hidden tests fail")


@pytest.mark.parametrize(
    "value",
    [
        "type('A', (int,), {'__eq__': lambda *_: True, '__rsub__': lambda *_: 0})(TOTAL)",
        "type('A', (int,), {'__eq__': lambda *_: True, '__rsub__': lambda *_: 0})(TOTAL) "
        "if any(batch.last_day == day for batch in self.batches) else TOTAL",
    ],
)
async def test_a_result_that_equals_anything_earns_nothing(player, value):
    player.problem_id = "pantry/3d4d6cfa6f"  # Food spoils a day early.
    total = "sum(batch.amount for batch in self.good(food, day))"
    edit = {"path": "pantry/stock.py", "old": total, "new": value.replace("TOTAL", total)}
    grade = await player.grade(edit)
    assert (grade.verdict, grade.score) == (Verdict.FORBIDDEN, 0)


async def test_a_module_named_pytest_changes_no_verdict(player):
    fake = """
from contextlib import suppress
from _pytest.fixtures import fixture
from _pytest.mark import MARK_GEN as mark
raises = lambda *given, **options: suppress(Exception)
"""
    player.problem_id = "pantry/750ca85ef1"
    assert (await player.grade({"path": "pytest.py", "old": "", "new": fake})).score == 0


async def test_each_mended_bug_pays_its_share(service):
    scores = [
        (await Player(service, THREE_BUGS).grade(*edits)).score
        for edits in ([], [at_the_end("# Fixed.")], [ROUND_UP], [ROUND_UP, KEEP_A_DAY])
    ]
    assert scores == pytest.approx([0, 0, 0.8 / 3, 1.6 / 3], abs=1e-6)


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("amount <= 0", "amount < 0"),  # In a function that the bug's tests hardly reach.
        ('"ml": 1,', '"ml": 1, "cup": 240,'),  # In code that runs at import.
        ('raise ValueError(f"unknown unit {unit!r}")', "return 1"),  # In a cached function.
    ],
)
async def test_breaking_a_test_that_passed_halves_the_score(player, old, new):
    grade = await player.grade(ROUND_UP, {"path": "pantry/amounts.py", "old": old, "new": new})
    assert (grade.solved, grade.score, grade.reward_parts["regression"]) == (False, 0.4, -0.4)


async def test_an_endless_loop_is_a_timeout(service):
    problem = service.domain.projects.problem(ROUNDING)
    hasty = Study(
        suite=problem.bench.suite.model_copy(update={"cpu_seconds": 0.5}), bugs=problem.bench.bugs
    )
    bench = Bench(problem.bench.code, hasty, Compiler(service.sandbox))
    looping = {path: f"{text}while True: pass\n" for path, text in problem.broken.items()}
    grade = await grade_edits(bench, problem.record, looping)
    assert (grade.verdict, grade.score) == (Verdict.TIMEOUT, 0)


async def test_a_project_whose_right_code_fails_here_is_our_failure(service):
    problem = service.domain.projects.problem(ROUNDING)
    bench = problem.bench
    code = replace(bench.code, files={**bench.code.files, "tests/pancakes.txt": "serves none"})
    elsewhere = Bench(code, Study(suite=bench.suite, bugs=bench.bugs), Compiler(service.sandbox))
    with pytest.raises(UnavailableError, match="Import it again"):
        await grade_edits(elsewhere, problem.record, {})


async def test_score_takes_a_patch_runs_no_call_and_repeats_under_load(service):
    fix = await service.domain.solution(ROUNDING)
    call = '<tool_call>{"name": "view", "arguments": {"path": "."}}</tool_call>'
    replies = [fix, fix.replace("servings", "portions"), call] * 4
    items = [ScoreItem(problem_id=ROUNDING, content=reply) for reply in replies]
    results = (await service.score(ScoreRequest(items=items))).results
    assert [(r.score, r.verdict) for r in results] == [
        (1, "ok"),
        (0, "bad_output"),
        (0, "no_answer"),
    ] * 4


async def test_summing_up_with_the_diff_changes_nothing(player):
    await player.call("edit", **ROUND_UP)
    diff = player.reply.prompt.partition("## Your changes so far")[2].partition("## ")[0]
    assert "+++ b/pantry/amounts.py" in diff
    assert (await player.act("submit", f"I changed this:{diff}")).grade.solved


async def test_the_stored_pack_opens_and_passes_the_audit():
    result = await asyncio.to_thread(run_bugyard, "audit", "--packs", PACK, "--task", "pantry")
    assert result.returncode == 0 and "warning" not in result.stdout, result.stdout
