import json
from pathlib import Path

import pytest

from bugyard_python.domain import SPEC
from bugyard_shared.errors import BadInputError
from bugyard_shared.packs import load_packs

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
