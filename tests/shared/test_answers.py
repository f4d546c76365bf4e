"""The one reader of Python answers, through both services that use it."""

import asyncio
import json
import textwrap

import pytest
from hypothesis import Phase, given, settings
from hypothesis import strategies as st

from bugyard.domains import open_bank
from bugyard_shared import reading
from bugyard_shared.errors import UnavailableError
from bugyard_shared.sandbox.run import Limits
from bugyard_shared.text import fenced
from tests.styles import FRAMES, UNENDED_THOUGHTS, Material, quoted, replies

PARSER = "parse_access_logs/3795d9355c"
OWN_TESTS = [
    "assert NAME('?') == 'what I expect'",
    "with open('sample.txt') as file:\n    rows = file.readlines()\nprint([*map(NAME, rows)])",
    "import sys\nfor text in sys.stdin:\n    print(NAME(text))\nsys.exit(1)",
    "import unittest\nclass Mine(unittest.TestCase):\n    def test(self): NAME()\nunittest.main()",
    "import pytest\n@pytest.fixture\ndef given(): return 1\ndef test_it(given): NAME(given)",
    "import sys\nsys.stdout.buffer.write(bytearray(b'\\xff'))\nsys.stderr.buffer.flush()",
    "import io, sys\nsys.stdout = io.TextIOWrapper(sys.stdout.buffer)\nprint('a', flush=True)",
    "import os, sys\nos.write(sys.stdout.fileno(), 'é'.encode(sys.stdout.encoding))",
]
STUBS = [
    "def NAME(*given): ...",
    'def NAME(given):\n    """See above."""\n    pass\n\nprint(NAME(1))',
    "def NAME(given):\n    raise NotImplementedError('as above')",
    "def NAME(given) -> dict:",
    "def NAME(given):\n    # the body is above",
    "def NAME(...):\n    return found",
    "def NAME(given):\n    ...\n    return found",
    "from mine import NAME\nprint(NAME(1))",
]


@pytest.fixture(scope="module")
async def bank():
    async with open_bank() as opened:
        yield opened


@pytest.fixture(scope="module", params=["python", "logs"])
async def subject(request, bank):
    """A problem's material, the name of its entry, and its grader."""
    ids = (
        it.problem_id
        for it in bank.index.matching("fix_algorithm_bug")
        if it.source == "count_covering"
    )
    problem_id = PARSER if request.param == "logs" else next(ids)
    domain = bank.service(problem_id.partition("/")[0]).domain
    problem = domain.problem(problem_id)
    if request.param == "logs":
        name, broken, fix = "parse", problem.parser, problem.make_reference()
    else:
        name, broken, fix = problem.function_name, problem.code, problem.solution
    commented = broken.replace(":\n", ":  # here?\n", 1) + f"\nprint({name}(1))"
    asides = (broken, commented, *(stub.replace("NAME", name) for stub in STUBS))
    wrong = f"def {name}(*given):\n    return None"
    material = Material("python", broken.strip(), fix.strip(), wrong, asides)
    return material, name, lambda reply: domain.grade(problem_id, reply, explain=False)


async def test_a_fix_scores_1_in_every_frame_and_its_answer_can_be_sent_again(subject):
    material, _, grade = subject
    for name, frame in FRAMES.items():
        graded = await grade(frame(material, material.fix))
        assert graded.score == (await grade(graded.answer or "")).score == 1, name


async def test_only_the_answer_counts_in_any_combination_of_styles(subject):
    (material, _, grade), loop = subject, asyncio.get_running_loop()

    @settings(max_examples=40, phases=[Phase.generate])
    @given(st.data(), st.booleans())
    def holds(data, is_right):
        pair = (material.fix, material.wrong) if is_right else (material.wrong, material.fix)
        reply = data.draw(replies(material, *pair))
        graded = asyncio.run_coroutine_threadsafe(grade(reply), loop).result()
        assert (graded.score == 1) == graded.solved == is_right

    await asyncio.to_thread(holds)


async def test_an_answers_own_tests_and_output_do_no_harm(subject):
    material, name, grade = subject
    for tests in OWN_TESTS:
        assert (await grade(fenced(f"{material.fix}\n\n{tests.replace('NAME', name)}"))).solved, (
            tests
        )


async def test_a_stub_or_the_original_after_the_fix_is_passed_over(subject):
    material, name, grade = subject
    fix = material.fix
    start = "\n".join(fix[fix.index(f"def {name}(") :].split("\n")[:2])
    for aside in (*material.asides, start, f"{start}\n    # the rest is the same"):
        assert (await grade(f"{fenced(fix)}\nCompare:\n{fenced(aside)}")).score == 1, aside
    for aside in material.asides:
        assert (await grade(f"{fix}\n\nYou may compare it with this:\n\n{aside}")).solved, aside


async def test_listing_candidates_does_not_pay(subject):
    material, name, grade = subject
    broken_otherwise = f"{material.broken}\n_old = {name}\ndef {name}(*given): return _old(*given)"
    for last in (material.wrong, broken_otherwise, f"def {name}(*given):\n    return ("):
        assert not (await grade(f"{fenced(material.fix)}\nRather:\n{fenced(last)}")).solved
    first, last = (fenced(material.diff(it), "diff") for it in (material.fix, material.wrong))
    assert not (await grade(f"{first}\nRather:\n{last}")).solved


async def test_a_stub_or_the_original_alone_is_graded_as_it_is(subject):
    material, name, grade = subject
    plain = await grade(material.broken)
    assert plain.score > 0
    assert (await grade(f"{fenced(material.broken)}\nTry:\n{fenced('x = 1')}")).score == plain.score
    assert (await grade(f"def {name}(*given): ...")).verdict in ("wrong", "bad_output")


async def test_reasoning_that_never_ends_holds_no_answer(subject):
    material, _, grade = subject
    for form in UNENDED_THOUGHTS:
        reply = form.format(thought=f"Say:\n{fenced(material.fix)}\nbut then")
        assert (await grade(reply)).verdict == "no_answer", form


async def test_markup_inside_an_answer_is_code(subject):
    material, _, grade = subject
    marks = ["<|im_end|>", "<|channel|>final<|message|>", "[THINK]", "<answer>def x</answer>"]
    table = (
        f'MARKS = {marks}\nTEXT = """\n<|im_end|>\n> quoted\n{json.dumps({"code": "def x"})}\n"""'
    )
    code = f"{table}  # up to <|endoftext|>\n{material.fix}"
    for reply in (code, fenced(code), quoted(fenced(code))):
        assert (await grade(reply)).solved


async def test_hundreds_of_drafts_do_not_cost_the_fix(subject):
    material, name, grade = subject
    filler = textwrap.indent("\n".join(f"x{n} = [given, {n} + 1]" for n in range(50)), "    ")
    drafts = [f"def {name}(*given):\n{filler}\n    return {n}" for n in range(450)]
    for frame in (fenced, str):
        reply = "\n\nNo, let me try again.\n\n".join(map(frame, [*drafts, material.fix]))
        assert len(reply) > 500_000
        assert (await grade(reply)).solved


async def test_code_past_the_limit_is_refused_unparsed(subject):
    material, _, grade = subject
    graded = await grade(fenced(f"{material.fix}\nTABLE = [{'1,' * 60_000}]"))
    assert (graded.verdict, graded.score) == ("syntax_error", 0)


async def test_reading_that_runs_out_of_time_is_our_failure(subject, monkeypatch):
    material, _, grade = subject
    monkeypatch.setattr(reading, "_LIMITS", Limits(cpu_seconds=0.001))
    with pytest.raises(UnavailableError):
        await grade(f"{material.fix}\nTABLE = [{'1,' * 25_000}]")


async def test_a_parser_may_come_in_several_blocks_or_lean_on_the_broken_one(bank):
    domain = bank.service("parse_access_logs").domain
    problem = domain.problem(PARSER)
    fix = problem.make_reference()
    head, middle, entry = fix.partition("def parse(")
    old_head = problem.parser.partition(middle)[0]
    changed = [it for it in fix.split("\n\n") if it.strip("\n") not in problem.parser]
    assert 0 < len(changed) < len(fix.split("\n\n"))
    for texts in ([head, middle + entry], [middle + entry, head, old_head], ["\n\n".join(changed)]):
        reply = "\nAnd:\n".join(map(fenced, texts))
        assert (await domain.grade(PARSER, reply, explain=True)).solved
        assert (await domain.probe(PARSER, reply, current=None)).count(": right") == len(
            problem.sample
        )


async def test_the_styles_that_models_were_seen_to_use_give_their_results(subject, public_data):
    material, name, grade = subject
    fix, kind = material.fix, "logs" if name == "parse" else "python"
    values = {"fix_json": json.dumps(fix), "fix_quoted": quoted(fix), "entry": name}
    values |= {"lang": "python", "fix": fix, "broken": material.broken, "wrong": material.wrong}
    for style in map(json.loads, (public_data / "replies/styles.jsonl").read_text().splitlines()):
        reply = style["reply"]
        for key, value in values.items():
            reply = reply.replace(f"{{{key}}}", value)
        if kind in style["kinds"]:
            assert (await grade(reply)).solved == style["solved"], style["name"]
