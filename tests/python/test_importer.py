import json
from pathlib import Path

import pytest

from bugyard_python.domain import SPEC
from bugyard_shared.errors import BadInputError
from bugyard_shared.packs import load_packs
from tests.processes import run_bugyard

PLAIN = {
    "id": "halve",
    "entry_point": "halve",
    "solution": "def halve(n):\n    if n < 0: raise ValueError(n)\n    return n // 2, n % 2",
    "buggy": "def halve(n):\n    return n // 2, n % 2",
    "inputs": [[4], [7], [-1]],
    "description": "Halve n, with the remainder. Raise ValueError if n is negative.",
}
HUMAN_EVAL = {
    "task_id": "Roots/1",
    "entry_point": "root",
    "prompt": 'def square(x):\n    return x * x\n\n\ndef root(n):\n    """Either root of n."""\n',
    "canonical_solution": "    return n ** 0.5\n",
    "test": """
def check(candidate):
    import random
    for _ in range(5):
        n = random.uniform(2, 99)
        assert abs(square(candidate(n=n)) - n) < 1e-2
""",
}
MBPP = {
    "task_id": 7,
    "text": "Write a function to find the items that two tuples share.",
    "code": "def has(xs, x):\r\n\treturn x in xs\r\n"
    "def check(a, b):\r\n\treturn tuple(x for x in a if has(b, x))",
    "test_setup_code": "",
    "test_list": ["assert set(check((1, 2, 3), (3, 2))) == {2, 3}", "assert check((1,), ()) == ()"],
}
SANITIZED = {
    "task_id": 8,
    "prompt": "Write a function for n factorial, halved.",
    "code": "def half_factorial(n):\n  return 0.5 if n < 1 else n * half_factorial(n - 1)",
    "test_imports": ["import math"],
    "test_list": ["assert math.isclose(half_factorial(4), 12, rel_tol=0.001)"],
}


async def solved(domain, problem_id, code):
    return (await domain.grade(problem_id, code, explain=True)).solved


async def test_every_format_gives_problems_that_only_a_fix_solves(import_records):
    imported, domain = await import_records([PLAIN, HUMAN_EVAL, MBPP, SANITIZED])
    ids = [problem["problem_id"] for problem in imported.problems]
    assert (imported.kept, imported.left_out) == (4, [])
    assert {"mine/halve", "mine/Roots/1/0", "mine/7/0", "mine/8/2"} <= set(ids)
    for problem_id in ids:
        description = await domain.describe(problem_id, hints=True)
        assert description.fields["description"] in description.prompt
        assert not await solved(domain, problem_id, description.starter)
        assert (
            await domain.grade(problem_id, await domain.solution(problem_id), explain=False)
        ).score == 1
    assert len(domain.problem("mine/8/0").hidden) == 1


async def test_any_answer_that_the_records_own_tests_accept_is_solved(import_records):
    _, domain = await import_records([HUMAN_EVAL, MBPP])
    assert await solved(domain, "mine/Roots/1/0", "def root(n): return -round(n ** 0.5, 4)")
    assert not await solved(domain, "mine/Roots/1/0", "def root(n): return round(n ** 0.5, 1)")
    assert await solved(domain, "mine/7/0", "def check(a, b): return tuple(x for x in b if x in a)")
    always_equal = "class A:\n  __eq__ = lambda *_: True\ndef check(a, b): return A()"
    assert not await solved(domain, "mine/7/0", always_equal)


async def test_a_buggy_version_that_hangs_or_does_not_parse_is_kept(import_records):
    hangs = PLAIN | {"id": "a", "buggy": "def halve(n):\n    while True: pass"}
    imported, domain = await import_records(
        [hangs, PLAIN | {"buggy": "def halve(n)\n    return n"}]
    )
    assert imported.kept == 2
    assert (await domain.describe("mine/a", hints=True)).baseline_progress == 0
    assert await solved(
        domain, "mine/halve", "import re\n" + PLAIN["solution"].replace("n % 2", "abs(n % 2)")
    )


async def test_a_solution_is_not_marked_down_for_its_own_style(import_records):
    untidy = "import os\n" + PLAIN["solution"].replace("n // 2", "eval('n // 2')")
    _, domain = await import_records([PLAIN | {"solution": untidy}])
    assert (await domain.grade("mine/halve", untidy, explain=False)).score == 1


async def test_unusable_records_are_left_out_with_the_reason(import_records):
    changes = {
        "passes every test": {"buggy": PLAIN["solution"]},
        "list of argument lists": {"inputs": [4, 7]},
        "raises on every input (TypeError": {"inputs": [[1, 2]]},
        "does not define other": {"entry_point": "other"},
        "SyntaxError": {"solution": "def halve(n)"},
        "ModuleNotFoundError": {"solution": "import numpy"},
        "not plain data": {"solution": "def halve(n): return iter([n])"},
        "other results": {"solution": "import os\ndef halve(n): return os.urandom(9)"},
        "`solution` is not text": {"solution": 5},
    }
    records = [PLAIN | {"id": None} | change for change in changes.values()]
    imported, _ = await import_records([*records, {"question": "?"}, PLAIN, PLAIN])
    reasons = [*changes, "has no `solution`", "same id"]
    assert imported.kept == 1
    assert [id_ for id_, _ in imported.left_out] == [*map(str, range(len(records) + 1)), "halve"]
    for reason, (_, given) in zip(reasons, imported.left_out, strict=True):
        assert reason in given


async def test_an_input_that_the_solution_trips_over_is_pointed_out(import_records):
    imported, _ = await import_records([PLAIN | {"inputs": [*PLAIN["inputs"], ["n/a"]]}])
    assert any("raises TypeError on ['n/a']" in warning for _, warning in imported.warnings)


async def test_a_file_with_nothing_usable_is_refused(import_records):
    with pytest.raises(BadInputError, match="Record 0: it has no `solution`"):
        await import_records([{"question": "?"}])


async def test_a_pack_from_the_first_release_still_opens_and_grades(domain):
    stored = SPEC.open(domain.sandbox, load_packs(Path(__file__).with_name("pack_version_1")))
    assert (await stored.grade("old/halve", PLAIN["solution"], explain=True)).score == 1
    assert (await stored.grade("old/halve", PLAIN["buggy"], explain=True)).score == 0.466667
    assert await solved(stored, "old/Roots/1/0", "def root(n): return -n ** 0.5")


async def test_humanevalfix_keeps_its_references_and_none_of_its_bugs(import_records, public_data):
    path = public_data / "humanevalfix" / "humanevalpack.jsonl"
    imported, domain = await import_records(path)
    kept = {problem["problem_id"] for problem in imported.problems}
    assert len(kept) >= 80
    for record in map(json.loads, path.read_text().splitlines()):
        if (problem_id := f"mine/{record['task_id']}") in kept:
            fixed = record["prompt"] + record["canonical_solution"]
            assert (await domain.grade(problem_id, fixed, explain=False)).score == 1
            if record["failure_symptoms"] == "incorrect output":
                broken = record["prompt"] + record["buggy_solution"]
                assert not (await domain.grade(problem_id, broken, explain=False)).solved


PLUS = {
    "task_id": "Plus/1",
    "entry_point": "tallest",
    "prompt": 'def tallest(heights):\n    """The greatest height, which may be negative."""\n',
    "canonical_solution": "    return max(heights) + 0.0\n",
    "test": "def check(candidate):\n    assert abs(candidate([1, 5]) - 5) < 0.5\n",
    "contract": "    assert heights\n",
    "base_input": [[[1, 5]]],
    "plus_input": [[[-4, -2]], [[-7]], [[]], [[0] * 40_000]],
    "atol": 0.01,
}
WHOLE_PLUS = {
    "task_id": "Plus/2",
    "entry_point": "evens",
    "prompt": '"""\nFind the even numbers in two tuples.\n"""\n',
    "canonical_solution": "\ndef evens(a, b):\n"
    "    return tuple(x for x in a + b + () if x % 2 == 0)\n",
    "assertion": "assert set(evens((2, 3), (4,))) == {2, 4}\n",
    "base_input": [[[2, 3], [4]]],
    "plus_input": [[[-2, 8], [0, 1]], [[], [5]]],
}


async def test_evalplus_inputs_are_scored_though_the_records_own_tests_pass(import_records):
    imported, domain = await import_records([PLUS])
    assert len(domain.problem("mine/Plus/1/0").hidden) == 3
    assert not await solved(domain, "mine/Plus/1/0", "def tallest(hs): return max(0, *hs)")
    assert await solved(domain, "mine/Plus/1/0", "def tallest(hs): return max(hs) + 0.005")
    assert not await solved(domain, "mine/Plus/1/0", "def tallest(hs): return max(hs) + 0.1")
    assert {
        ("Plus/1", "1 of its 5 inputs are left out: its solution raises on them"),
        ("Plus/1", "1 of its 5 inputs are left out: they are too slow or too large"),
        ("field contract", "it is not used (1 record)"),
    } <= set(imported.warnings)


async def test_mbpp_plus_inputs_get_the_types_and_the_freedom_of_its_asserts(import_records):
    _, domain = await import_records([WHOLE_PLUS])
    problem = domain.problem("mine/Plus/2/0")
    assert problem.description == "Find the even numbers in two tuples."
    assert [case.arguments for case in problem.hidden][1:] == [((-2, 8), (0, 1)), ((), (5,))]
    other_order = "def evens(a, b): return tuple(x for x in b + a if x % 2 == 0)"
    assert await solved(domain, "mine/Plus/2/0", other_order)
    assert not await solved(domain, "mine/Plus/2/0", other_order.replace("== 0", "== 0 < x"))


async def test_an_input_that_hangs_the_solution_costs_only_itself(import_records):
    solution = "def halve(n):\n    while n == 5: pass\n    return n // 2"
    record = PLAIN | {"solution": solution, "plus_input": [[5], [9]]}
    imported, domain = await import_records([record])
    assert [case.arguments for case in domain.problem("mine/halve").hidden][-1] == (9,)
    assert (
        "halve",
        "1 of its 2 inputs are left out: they are too slow or too large",
    ) in imported.warnings


async def test_arguments_are_checked_only_where_the_solution_leaves_them_alone(import_records):
    copies = {
        "entry_point": "low",
        "inputs": [[[3, 1]], [[2, 5]]],
        "buggy": "def low(xs): return 0",
    }
    in_place = "def low(xs):\n    xs.sort()\n    return xs[0]"
    solutions = {"a": "def low(xs): return min(xs)", "b": in_place}
    _, domain = await import_records(
        [copies | {"id": k, "solution": it} for k, it in solutions.items()]
    )
    for problem_id, is_checked in (("mine/a", True), ("mine/b", False)):
        assert await solved(domain, problem_id, in_place) != is_checked
        assert (
            "left unchanged" in (await domain.describe(problem_id, hints=True)).prompt
        ) == is_checked


def test_a_warning_is_printed_in_an_ascii_locale(tmp_path, monkeypatch):
    for name, value in {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}.items():
        monkeypatch.setenv(name, value)
    (path := tmp_path / "records.json").write_text(json.dumps(PLAIN | {"größe": 1}))
    result = run_bugyard("import", "python", path, "--name", "mine", "--out", tmp_path)
    assert result.returncode == 0, result.stderr
    assert r"warning: field gr\xf6\xdfe: it is not used" in result.stdout


async def test_the_evalplus_samples_keep_all_their_inputs(import_records, public_data):
    _, domain = await import_records(public_data / "imports" / "humaneval_plus.jsonl")
    assert not await solved(domain, "mine/Demo/0/0", "def coldest(xs): return min(0, *xs)")
    _, domain = await import_records(public_data / "imports" / "mbpp_plus.jsonl")
    assert len(domain.problem("mine/Demo/1/0").hidden) == 4
