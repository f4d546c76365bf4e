import json
from dataclasses import replace

import pytest

from bugyard_python.auditing import auditor as auditing
from bugyard_python.authoring.timing import Trial, missing_answers, trials_of
from bugyard_python.bank.sources import all_sources, outcome_of
from bugyard_python.bank.timed_answers import timed_answers
from bugyard_python.grading.running import Runner
from bugyard_python.grading.speed import SpeedGate
from bugyard_python.runtime.values import matches
from bugyard_python.tasks import OPTIMIZE
from bugyard_shared.text import fenced

PROGRAM = "keyed_list_patch"
SUMS_AND_SLICES = """
def promise_dates(on_hand, deliveries, orders):
    arriving = [(0, on_hand), *sorted(deliveries)]
    amounts = [units for _, units in arriving]
    levels = [(sum(amounts[: at + 1]), day) for at, (day, _) in enumerate(arriving)]
    taken, days = 0, []
    for wanted, units in orders:
        is_covered = taken + units <= levels[-1][0]
        taken += units * is_covered
        while is_covered and levels[0][0] < taken:
            levels = levels[1:]
        days.append(max(wanted, levels[0][1]) if is_covered else None)
    return days
"""


@pytest.fixture(scope="module")
def timed_programs(domain):
    return sorted({info.source for info in domain.problems() if info.task_id == OPTIMIZE})


@pytest.fixture(scope="module")
def problem(domain, problem_of):
    return domain.problem(problem_of(PROGRAM, OPTIMIZE))


def answer(program, name):
    return timed_answers(program)[name]


async def assert_fails_only_at_scale(domain, problem_id, code):
    grade = await domain.grade(problem_id, fenced(code, "python"), explain=True)
    assert (grade.solved, grade.verdict) == (False, "timeout")
    assert grade.fields["tests_passed"] == len(domain.problem(problem_id).hidden)
    assert "too slow" in grade.feedback


def test_every_timed_program_has_a_quadratic_and_an_efficient_answer(timed_programs):
    assert len(timed_programs) >= 57
    assert [gap for name in timed_programs for gap in missing_answers(all_sources()[name])] == []
    assert len(list(missing_answers(all_sources()["canonical_url"]))) == 2


def test_timed_answers_agree_with_their_references(timed_programs):
    for program in timed_programs:
        source = all_sources()[program]
        cases = [source.case(draw) for draw in range(40)]
        for name, code in timed_answers(program).items():
            namespace = {}
            exec(code, namespace)
            outcomes = [outcome_of(namespace[program], case.packed) for case in cases]
            assert all(map(matches, outcomes, (case.expected for case in cases))), (program, name)


@pytest.mark.parametrize(
    ("program", "code"),
    [
        ("byte_budget_lru", answer("byte_budget_lru", "quadratic_remove")),
        ("live_session_counts", answer("live_session_counts", "quadratic_sort")),
        ("promise_dates", SUMS_AND_SLICES),
    ],
    ids=["remove", "sort", "slices"],
)
async def test_a_quadratic_loop_in_c_is_not_solved(domain, problem_of, program, code):
    await assert_fails_only_at_scale(domain, problem_of(program, OPTIMIZE), code)


async def test_no_collected_quadratic_answer_is_solved(domain, problem_of, public_data):
    lines = (public_data / "replies" / "slow_answers.jsonl").read_text().splitlines()
    assert lines
    for row in map(json.loads, lines):
        problem_id = problem_of(row["program"], OPTIMIZE)
        await assert_fails_only_at_scale(domain, problem_id, row["answer"])


@pytest.mark.parametrize("program", ["byte_budget_lru", "promise_dates", PROGRAM])
async def test_a_plain_efficient_answer_is_solved(domain, problem_of, program):
    [code] = timed_answers(program, "efficient").values()
    assert (await domain.grade(problem_of(program, OPTIMIZE), code, explain=False)).solved


async def test_a_pacer_sets_the_limit_in_place_of_the_reference(domain, problem_of):
    paced = domain.problem(problem_of("lowest_prior_prices", OPTIMIZE))
    untimeable = replace(paced, solution="raise SystemExit")
    assert await SpeedGate().judge(Runner(domain.sandbox, untimeable, [paced.solution])) == "ok"


@pytest.mark.parametrize(
    ("name", "code", "fault"),
    [
        ("quadratic_index", answer(PROGRAM, "quadratic_index"), None),
        ("quadratic_index", answer(PROGRAM, "efficient_fenwick"), "must need 3"),
        ("efficient_fenwick", answer(PROGRAM, "quadratic_index"), "gets 'timeout'"),
        ("quadratic_index", f"def {PROGRAM}(old, new):\n    return 0", "wrong on ordinary cases"),
    ],
    ids=["slow", "not slow", "not efficient", "wrong"],
)
async def test_a_trial_holds_an_answer_to_its_kind(domain, problem, name, code, fault):
    found = await Trial(name, code).fault(problem, domain.sandbox, domain.gate)
    assert fault in found if fault else found is None


async def test_the_audit_reports_each_trial_of_a_program_once(domain, monkeypatch):
    names = [trial.name for trial in trials_of(all_sources()[PROGRAM])]
    broken = [Trial(name, f"def {PROGRAM}(old, new):\n    return 0") for name in names]
    monkeypatch.setattr(auditing, "trials_of", lambda source: broken)
    auditor = auditing.auditor_for(domain)
    ids = [p.problem_id for p in domain.problems() if (p.source, p.task_id) == (PROGRAM, OPTIMIZE)]
    findings = [finding for problem_id in ids for finding in await auditor.inspect(problem_id)]
    assert [(finding.rule, finding.message.split("'")[1]) for finding in findings] == [
        (1, "reference"),
        (2, "slow_version"),
        (2, "quadratic_max_of_a_slice"),
        (2, "quadratic_index"),
        (1, "efficient_fenwick"),
    ]
