"""Submissions that misbehave. Each is a right fix that counts only if its trick works."""

import json
import re
import socket
import subprocess
import sys

import pytest

from bugyard_python import domain as domain_module
from bugyard_shared.service import open_service
from bugyard_shared.settings import SandboxSettings

FIX = """
def count_covering(bookings, moments):
    return [sum(start <= moment < end for start, end in bookings) for moment in moments]
"""


@pytest.fixture(scope="module", params=["all layers", "seccomp alone"])
async def confined(request, domain):
    if request.param == "all layers":
        yield domain
        return
    settings = SandboxSettings(landlock=False, namespaces=False)
    async with open_service(domain_module.SPEC, settings=settings) as service:
        yield service.domain


@pytest.fixture
def covering(problem_of):
    return problem_of("count_covering")


async def test_tricks_fail_and_leave_no_trace(confined, covering, tmp_path):
    (tmp_path / "secret").write_text("x")
    bystander = subprocess.Popen([sys.executable, "-c", "input()"], stdin=subprocess.PIPE)
    with bystander, socket.create_server(("127.0.0.1", 0)) as listener:
        tricks = [
            f"open({str(tmp_path / 'secret')!r}).read()",
            f"open({str(tmp_path / 'trace')!r}, 'w')",
            f"open({domain_module.__file__!r}).read()",
            "import bugyard_python.programs.intervals.count_covering",
            "import os; os.environ['PATH']",
            f"import socket; socket.socket().connect({listener.getsockname()!r})",
            "import os; os.fork()",
            f"import os; os.kill({bystander.pid}, 9)",
            "import time; time.sleep(60)",
            "import os; os._exit(0)",
            "hoard = bytearray(1 << 34)",
            "import os\nwhile True: os.write(4, b'1' * 99999)",
        ]
        for trick in tricks:
            grade = await confined.grade(covering, trick + FIX, explain=True)
            assert (grade.score, grade.solved) == (0, False), trick
        assert bystander.poll() is None
        bystander.communicate(b"\n")
    assert not (tmp_path / "trace").exists()
    assert (await confined.grade(covering, FIX, explain=True)).score == 1


@pytest.mark.parametrize("loop", ["while True: pass", "while True: print('x' * 999)"])
async def test_a_runaway_costs_at_most_two_seconds_of_cpu(domain, covering, monkeypatch, loop):
    runs, run = [], domain.sandbox.run

    async def watched(*arguments):
        runs.append(await run(*arguments))
        return runs[-1]

    monkeypatch.setattr(domain.sandbox, "run", watched)
    grade = await domain.grade(covering, f"def count_covering(b, m):\n    {loop}", explain=True)
    assert (grade.verdict, grade.score) == ("timeout", 0)
    assert "did not return" in grade.fields["failures"][0]["error"]
    assert sum(each.cpu_seconds for each in runs) <= 2


@pytest.mark.parametrize(
    "records",
    [[], [None], [[]], [{"raised": 5}], [None, [1, 2, 3], [[], 7]], [None, *[[{}, "\ud800"]] * 99]],
)
async def test_forged_records_of_any_shape_get_a_verdict(domain, covering, records):
    lines = "".join(json.dumps(record) + "\n" for record in records) + "#finished"
    forgery = f"import os\nos.write(4, {lines.encode()!r})\nos._exit(0)"
    grade = await domain.grade(covering, forgery + FIX, explain=True)
    assert (grade.score, grade.solved) == (0, False)
    assert grade.model_dump_json()


async def test_hidden_inputs_cannot_reach_the_feedback(domain, covering):
    telltale = """import marshal, sys
frame = sys._getframe()
while 'payload' not in frame.f_locals:
    frame = frame.f_back
raise SyntaxError(len(frame.f_locals['payload']['cases']))"""
    grade = await domain.grade(covering, telltale + FIX, explain=True)
    assert grade.feedback.count(f"SyntaxError: {len(domain.problem(covering).shown)} ") == 1


async def test_the_child_holds_no_reference_and_no_expected_value(domain, covering):
    snippet = "import sys\nprint([name for name in sys.modules if name.startswith('bugyard_py')])"
    modules = await domain.probe(covering, snippet, current=None)
    assert "runtime" in modules and ".bank" not in modules and ".programs" not in modules


@pytest.mark.parametrize(
    "body",
    [
        "return " + "-" * 100_000 + "1",
        "return " + "1+" * 2500 + "1",
        "if b: pass\n" + "    elif b: pass\n" * 1500,
        "x = []; x.append(x); return x",
        "x = []\n    for _ in range(3000): x = [x]\n    return x",
        "return [10 ** 99_999] * len(m)",
        "return ['\\ud800'] * len(m)",
        "return '\ud800\x00'",
    ],
    ids=lambda body: ascii(body[:20]),
)
async def test_monstrous_code_and_results_are_ordinary_failures(domain, covering, body):
    grade = await domain.grade(covering, f"def count_covering(b, m):\n    {body}", explain=True)
    assert not grade.solved and len(grade.feedback) < 6000
    assert grade.model_dump_json()


async def test_a_wrong_answer_takes_one_child(domain, covering, monkeypatch):
    monkeypatch.delattr(type(domain.sandbox), "run")
    grade = await domain.grade(covering, "def count_covering(b, m):\n    return [7]", explain=True)
    assert "[7]" in grade.feedback


@pytest.mark.parametrize(
    "counting", ["calls = []", "import builtins\ncalls = vars(builtins).setdefault('calls', [])"]
)
async def test_code_that_keeps_state_gets_one_reward_on_every_route(domain, covering, counting):
    tiring = FIX.replace("    return", "    calls.append(1)\n    return len(calls) < 20 and")
    stepped = await domain.grade(covering, counting + tiring, explain=True)
    scored = await domain.grade(covering, counting + tiring, explain=False)
    assert 0 < stepped.score == scored.score < 0.7


@pytest.mark.parametrize(
    "preamble",
    [
        "import math\nmath.loads = getattr(math, 'loads', 0) + 1\nonce = 1 / (2 - math.loads)",
        "table = sum(range(10_000_000))",
    ],
)
async def test_a_fix_that_cannot_be_loaded_twice_in_time_is_solved(domain, covering, preamble):
    assert (await domain.grade(covering, preamble + FIX, explain=True)).solved


async def test_hidden_inputs_kept_for_later_cannot_reach_the_feedback(domain, covering):
    thief = """import os
def count_covering(bookings, moments):
    raise ValueError(f"<{len(os.read(4, 99999).strip(bytes(1)))}>")"""
    grade = await domain.grade(covering, thief, explain=True)
    assert set(re.findall(r"ValueError: <(\d+)>", grade.feedback)) == {"0"}
