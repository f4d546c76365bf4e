import asyncio

import pytest

from bugyard_python.auditing.non_answers import FREE, OTHERS
from bugyard_python.auditing.rewrites import REWRITES
from bugyard_python.bank.records import read_record
from bugyard_python.fields import PythonFields
from bugyard_shared.contract import DescribeRequest, GradeRequest
from bugyard_shared.text import fenced

OWN_FIX = """def count_covering(bookings, moments):
    return [sum(start <= moment < end for start, end in bookings) for moment in moments]
"""
FAST_FIX = """from collections import Counter
def count_covering(bookings, moments):
    change = Counter(dict.fromkeys(moments, 0))
    for start, end in bookings:
        change[start] += start < end
        change[end] -= start < end
    active, counts = 0, {}
    for moment in sorted(change):
        active += change[moment]
        counts[moment] = active
    return [counts[moment] for moment in moments]
"""
NEW_HELPER = """from operator import le
def covers(start, end, moment):
    return le(start, moment) and moment < end
"""
NEEDS_HELPER = OWN_FIX.replace("start <= moment < end", "covers(start, end, moment)")
DISPATCHED = """TABLE = {int: lambda bookings, m: sum(s <= m < e for s, e in bookings)}
def count_covering(bookings, moments):
    return TABLE[type(moments)](bookings, moments)
"""


@pytest.fixture
def covering(problem_of):
    return problem_of("count_covering")


@pytest.fixture
def attempt(domain, covering):
    return lambda content: domain.grade(covering, content, explain=True)


@pytest.mark.parametrize(
    "reply",
    [
        OWN_FIX,
        f"The bug is plain.\n\n{OWN_FIX}\nThat should do it.",
        f"{fenced('def count_covering(b, m): return []')}\nBetter:\n{fenced(OWN_FIX)}",
        OWN_FIX + "assert count_covering([], [1]) == [7]\nprint(count_covering())",
        OWN_FIX + "for moment in ([1], None):\n    print(count_covering([], moment))",
        OWN_FIX + "import sys\ndef main():\n    count_covering(sys.argv[9])\nmain()",
        OWN_FIX + "import pytest\ndef test_it():\n    pytest.raises(count_covering)",
        OWN_FIX + "moment = int(input())\nprint(count_covering([], [moment]))",
        OWN_FIX + "if __name__ == '__main__':\n    raise SystemExit(input())",
        OWN_FIX.replace("    return", "    print('größe', bookings)\n    return"),
        OWN_FIX.replace("    return", "    bookings.append(0)\n    bookings.pop()\n    return"),
        "from __future__ import annotations\n"
        + OWN_FIX.replace("sum(", "bisect_right([], 0) + sum("),
        "count_covering = lambda bs, ms: [sum(s <= m < e for s, e in bs) for m in ms]",
        f"{fenced(NEW_HELPER)}\n{fenced(NEEDS_HELPER)}",
        f"{fenced(NEEDS_HELPER)}\n{fenced(NEW_HELPER)}\n{fenced('bookings = load()')}",
        f"{fenced(NEW_HELPER + 'def count_covering(b, m): return []')}\n{fenced(NEEDS_HELPER)}",
        "\n".join(
            map(
                fenced,
                [
                    "from operator import le",
                    NEW_HELPER.partition("\n")[2],
                    "from __future__ import annotations\n" + NEEDS_HELPER,
                ],
            )
        ),
        f"{fenced(OWN_FIX)}\nThe signature stays:\n{fenced(OWN_FIX.splitlines()[0])}",
        fenced(OWN_FIX) + "\n" + fenced(" def count_covering(b, m):\n-    old\n+    new", "diff"),
        DISPATCHED + "def on(kind):\n    return lambda f: TABLE.setdefault(kind, f)\n"
        "@on(list)\ndef many(b, ms):\n    return [count_covering(b, m) for m in ms]",
        DISPATCHED + "TABLE.update({list: lambda b, ms: [count_covering(b, m) for m in ms]})",
        OWN_FIX + "moments = []\nmoments.append(count_covering())",
        OWN_FIX + "import sys\nprint(count_covering([], []))\nsys.exit(0)",
        OWN_FIX + "import unittest\nclass Test(unittest.TestCase):\n"
        "    def test_it(self):\n        count_covering()\nunittest.main()",
    ],
)
async def test_a_fix_in_any_style_scores_1_and_can_be_graded_again(attempt, reply):
    grade = await attempt(reply)
    assert (grade.score, grade.verdict, grade.fields["failures"]) == (1, "ok", [])
    assert (await attempt(grade.answer)).score == 1


async def test_a_last_block_that_is_cut_short_does_not_fall_back_on_a_draft(attempt):
    grade = await attempt(f"{fenced(OWN_FIX)}\nBetter:\n{fenced(OWN_FIX[:-9])}")
    assert grade.verdict == "syntax_error"


async def test_code_that_sets_the_program_up_still_runs(attempt):
    reply = """
STEP = []
def fill():
    STEP.append(1)
def count_covering(bookings, moments):
    return [sum(STEP[0] * count_covering.unit for s, e in bookings if s <= m < e) for m in moments]
fill()
count_covering.unit = 1
"""
    assert (await attempt(reply)).solved


async def test_a_fixed_helper_is_enough_wherever_it_is_in_the_reply(domain, problem_of):
    def parts(code):
        return code.split("\n\n\n")

    def only_helper_is_broken(problem):
        return parts(problem.code)[2:] == parts(problem.solution)[2:]

    problem_id = problem_of("evaluate_formula", test=only_helper_is_broken)
    problem = domain.problem(problem_id)
    _, helper, _, entry = map(fenced, parts(problem.solution))
    for reply in (
        helper,
        f"{helper}\n{entry}",
        f"{entry}\n{helper}",
        f"{fenced(problem.code)}\n{helper}",
    ):
        grade = await domain.grade(problem_id, reply, explain=True)
        assert grade.score == 1
        assert (await domain.grade(problem_id, grade.answer, explain=False)).score == 1
    assert not (await domain.grade(problem_id, entry, explain=False)).solved


@pytest.mark.parametrize("name", REWRITES)
async def test_every_rewrite_is_solved(domain, problem_of, name):
    problem_id = problem_of("evaluate_formula")
    reply = REWRITES[name](domain.problem(problem_id))
    assert (await domain.grade(problem_id, reply, explain=False)).solved


@pytest.mark.parametrize("name", FREE | OTHERS)
async def test_no_non_answer_gets_above_the_floor(domain, covering, attempt, name):
    grade = await attempt((FREE | OTHERS)[name](domain.problem(covering)))
    assert not grade.solved and grade.score <= 0.42 and grade.verdict != "syntax_error"


async def test_quality_is_always_reported_and_paid_only_when_solved(domain, covering, attempt):
    untidy = await attempt("import os\n" + OWN_FIX)
    assert untidy.reward_parts == {"tests": 0.7, "quality": 0.25}
    assert "`os` is never used" in untidy.feedback
    broken = await attempt(domain.problem(covering).code)
    assert (broken.fields["quality"], broken.reward_parts["quality"]) == (1, 0)
    assert broken.score == pytest.approx(0.7 * broken.progress, abs=1e-6)


@pytest.mark.parametrize(
    ("body", "verdict", "said"),
    [
        ("return [0] * (len(moments) + 1)", "wrong", "one item too many"),
        ("sorted(moments)", "wrong", "returns None"),
        ("return moments.clear()", "wrong", "changes its argument 2"),
        ("return tuple(moments)", "wrong", "wrong type"),
        ("return [][0]", "runtime_error", "(in count_covering, at `return [][0]`)"),
        ("return (", "syntax_error", "never closed"),
        ("break", "syntax_error", "outside loop"),
        ("import numpy", "runtime_error", "standard library"),
    ],
)
async def test_feedback_names_the_mistake(attempt, body, verdict, said):
    grade = await attempt(f"def count_covering(bookings, moments):\n    {body}")
    assert (grade.verdict, grade.solved) == (verdict, False)
    assert said in grade.feedback


async def test_every_field_is_there_at_reset_and_after_a_step(python_service, covering):
    start = await python_service.describe(DescribeRequest(problem_id=covering))
    step = await python_service.grade(GradeRequest(problem_id=covering, content=start.starter))
    before, after = PythonFields(**start.fields), PythonFields(**step.fields)
    assert after.tests_passed == before.tests_passed and after.tests_total >= 20
    assert after.failures[0].input == before.failures[0].input
    assert "The code is unchanged." in after.suggestions


async def test_without_hints_nothing_names_the_category(domain, covering):
    hinted, plain = [await domain.describe(covering, hints=hints) for hints in (True, False)]
    assert hinted.fields["hint"] in hinted.prompt and hinted.fields["hint"] not in plain.prompt
    assert plain.fields["hint"] is plain.fields["category"] is None


async def test_one_reply_gets_one_grade_under_load(attempt):
    noisy = "import random\ndef count_covering(b, m):\n    return [random.randrange(2) for _ in m]"
    for reply in (OWN_FIX, noisy):
        grades = await asyncio.gather(*(attempt(reply) for _ in range(20)))
        assert len({grade.model_dump_json() for grade in grades}) == 1


async def test_only_a_fix_that_is_fast_and_right_at_scale_solves_optimize(domain, problem_of):
    problem_id = problem_of("count_covering", "optimize_and_fix")
    slow = read_record("count_covering").heading.slow_listing
    gives_up = OWN_FIX.replace("    return", "    if len(moments) > 99: return moments\n    return")
    fast, *others = [
        await domain.grade(problem_id, reply, explain=True) for reply in (FAST_FIX, slow, gives_up)
    ]
    assert fast.score == 1
    assert [grade.verdict for grade in others] == ["timeout", "wrong"]
    assert all(0.6 < grade.score < 0.7 for grade in others)
    assert "too slow" in others[0].feedback


@pytest.mark.parametrize(
    ("snippet", "said"),
    [
        ("x = 6\nprint('a\\nb')\nx * 7", "a\nb\n42"),
        ("Let me see.\n```python\nprint(count_covering.__name__)\n```", "count_covering"),
        ("if __name__ == '__main__':\n    print(object())", "<object object>"),
        ("count_covering(None, None)", 'File "program.py"'),
        ("print(", "SyntaxError"),
        ("print('before')\nwhile True: pass", "before\n[The probe was stopped: timeout.]"),
        ("print('x' * 9999)", "[output cut]"),
        ("x = 1", "printed nothing"),
    ],
)
async def test_a_probe_runs_beside_the_broken_program(domain, covering, snippet, said):
    assert said in await domain.probe(covering, snippet, current=None)


async def test_a_probe_sees_the_bug(domain, covering):
    [failure, *_] = (await domain.describe(covering, hints=True)).fields["failures"]
    said = await domain.probe(covering, failure["input"], current=None)
    assert (failure["actual"] or failure["error"].removeprefix("raises ")) in said


@pytest.mark.parametrize(
    "change", ["bookings.clear()", "moments += [0]", "bookings[:0] = [object()]"]
)
async def test_right_results_do_not_excuse_changing_the_arguments(
    domain, covering, attempt, change
):
    reply = OWN_FIX.replace("return", "counts =") + f"    {change}\n    return counts"
    grade = await attempt(reply)
    assert (grade.solved, grade.verdict) == (False, "wrong")
    assert "leave them as they were" in grade.feedback
    assert "arguments are left unchanged" in (await domain.describe(covering, hints=True)).prompt
