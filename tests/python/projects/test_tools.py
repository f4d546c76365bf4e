import json

import pytest

from bugyard_shared.contract import DescribeRequest, Verdict
from tests.python.projects.playing import ROUND_UP, ROUNDING, THREE_BUGS, Player, at_the_end

THIRDS = "tests/test_amounts.py::Scaling::test_thirds_round_up"


async def test_the_prompt_names_the_file_the_failing_tests_and_the_tools(service):
    prompt = (await service.describe(DescribeRequest(problem_id=ROUNDING))).prompt
    for part in ("`pantry/amounts.py`", THIRDS, "`debug(target, commands)`", "<tool_call>"):
        assert part in prompt


async def test_view_lists_folders_and_numbers_lines(player):
    assert "tests/pancakes.txt (4 lines)" in await player.call("view", path=".")
    shown = await player.call("view", path="/project/pantry/amounts.py", start=5, end=5)
    assert shown.splitlines()[1].lstrip().startswith("5|FACTORS")
    assert len(shown.splitlines()) == 2


async def test_search_covers_code_and_data(player):
    found = await player.call("search", pattern=r"0\.5 l|def scale")
    assert [line.split(":")[0] for line in found.splitlines()] == [
        "pantry/amounts.py",
        "tests/pancakes.txt",
    ]


async def test_test_shows_failures_until_they_are_fixed(player):
    before = await player.call("test")
    assert before.startswith("2 failed") and "AssertionError: 33 != 34" in before
    await player.call("edit", **ROUND_UP)
    assert (await player.call("test")).startswith("0 failed")
    assert player.reply.changed_files == ["pantry/amounts.py"]
    assert "+    return -(-amount" in player.reply.prompt


@pytest.mark.parametrize(
    ("target", "counts"),
    [
        (THIRDS, "1 failed, 0 passed"),
        ("thirds", "1 failed, 0 passed"),
        ("test_units", "0 failed, 3 passed"),
        ("./tests/test_stock.py", "0 failed, 10 passed"),
        ("-x test_doubling test_halving", "0 failed, 2 passed"),
    ],
)
async def test_a_target_is_a_file_an_id_or_a_part_of_a_name(player, target, counts):
    assert (await player.call("test", target=target)).startswith(counts)


async def test_assertions_are_rewritten_and_prints_are_shown(player):
    await player.call(
        "edit", path="pantry/stock.py", old="return sum(", new="return print(day) or 1 + sum("
    )
    output = await player.call("test", target="test_batches_add_up")
    assert "assert 1301 == 1300" in output and "Printed:\n1" in output


async def test_debug_stops_at_a_breakpoint_in_a_test_or_a_snippet(player):
    commands = ["b pantry/amounts.py:25", "c", "p amount, servings", "c"]
    assert "(100, 3)" in await player.call("debug", target=THIRDS, commands=commands)
    snippet = "from pantry.amounts import scale\nscale(7, 2, 1)"
    assert "(7, 2)" in await player.call("debug", target=snippet, commands="\n".join(commands))


async def test_debug_stops_again_at_an_uncaught_error(player):
    snippet = "from pantry.amounts import *\nparse_amount('2 cups')"
    assert "(Pdb) p unit\n'cups'" in await player.call(
        "debug", target=snippet, commands=["c", "p unit"]
    )


async def test_run_sees_the_edits_the_data_and_a_scratch_folder(player):
    await player.call("edit", **ROUND_UP)
    code = """
import pathlib, shutil, tempfile
from pantry.amounts import scale
copy = shutil.copy("tests/pancakes.txt", tempfile.mkdtemp())
print(scale(1, 3, 1), pathlib.Path(copy).read_text().split()[0], object())
"""
    assert await player.call("run", code=code) == "1 serves <object object at 0x…>"


async def test_no_tool_can_reach_a_hidden_test_or_the_right_code(service):
    player = Player(service, THREE_BUGS)
    assert await player.call("search", pattern="thirds_round_up") == "No line matches."
    assert (await player.call("test", target="thirds")).startswith("No test matches")
    assert (await player.call("test")).startswith("0 failed")
    hunt = """
import gc, sys
frame, held = sys._getframe(), []
while frame := frame.f_back:
    held.append(repr(frame.f_locals))
held += [repr(each) for each in gc.get_objects() if type(each) is dict and "files" in each]
sought = [("thirds_", "round"), ("servings ", "- 1"), ("test_", "doubling")]
print([any(a + b in text for text in held) for a, b in sought])
"""
    assert await player.call("run", code=hunt) == "[False, False, True]"


@pytest.mark.parametrize(
    ("tool", "arguments", "told"),
    [
        ("view", {"path": "../etc/passwd"}, "outside the workspace"),
        ("view", {"path": "/etc/passwd"}, "outside the workspace"),
        ("view", {"path": "pantry/amount.py"}, "Did you mean 'pantry/amounts.py'?"),
        ("view", {"path": "pantry/amounts.py", "start": 900}, "none in that range"),
        ("view", {"file": "x"}, "Bad arguments for view(path, start?, end?)"),
        ("grep", {}, "There is no tool 'grep'"),
        ("search", {"pattern": "("}, "not a regular expression"),
        ("search", {"pattern": "(.*.*)*(.*)*$x"}, "Use a simpler pattern"),
        ("search", {"pattern": "x" * 1001}, "at most 1000"),
        ("edit", ROUND_UP | {"old": "amount*wanted // serving"}, "amount * wanted // servings"),
        ("edit", ROUND_UP | {"old": "amount"}, "more than once"),
        ("edit", ROUND_UP | {"new": "x" * 100_001}, "over the workspace's limit"),
        ("edit", ROUND_UP | {"old": ""}, "exists"),
        ("edit", {"path": "tests/test_stock.py", "old": "1000", "new": "1"}, "read-only"),
        ("edit", {"path": "tests/pancakes.txt", "old": "4", "new": "1"}, "read-only"),
        ("edit", {"path": "pantry/conftest.py", "old": "", "new": "1"}, "read-only"),
        ("edit", {"path": "pytest.ini", "old": "", "new": "1"}, "read-only"),
        ("submit", {"content": "--- a/no.py\n+++ b/no.py\n@@\n-a\n+b\n"}, "does not apply"),
        ("run", {"code": "def"}, "SyntaxError"),
        ("run", {"code": "print('x' * 99999)"}, "[output cut]"),
        (
            "run",
            {"code": "print('before'); import os; os._exit(0)"},
            "before\n[Stopped: the process",
        ),
        ("run", {"code": "bytearray(10**9)"}, "MemoryError"),
    ],
)
async def test_a_mistake_costs_a_call_and_changes_nothing(player, tool, arguments, told):
    output = await player.call(tool, **arguments)
    assert told in output and len(output) <= 6000
    assert (player.reply.grade, player.reply.changed_files, player.calls_left) == (None, [], 39)


async def test_a_test_that_ends_its_process_is_named(player):
    await player.call("edit", **ROUND_UP | {"new": "__import__('os')._exit(0)"})
    assert f"It was at {THIRDS}" in await player.call("test", target=THIRDS)


async def test_a_syntax_error_is_shown_and_graded_as_one(player):
    await player.call("edit", **at_the_end("def broken("))
    assert "pantry/amounts.py does not compile: SyntaxError" in await player.call("test")
    grade = await player.grade()
    assert (grade.verdict, grade.score) == (Verdict.SYNTAX_ERROR, 0)


def as_text(tool, **arguments):
    return f"<tool_call>{json.dumps({'name': tool, 'arguments': arguments})}</tool_call>"


async def test_text_makes_its_first_call_outside_reasoning(player):
    reply = (
        f"<think>{as_text('submit')}</think>Next:\n{as_text('edit', **ROUND_UP)}{as_text('test')}"
    )
    assert (await player.act("submit", reply)).tool == "edit"
    assert "not valid JSON" in (await player.act("submit", '<tool_call>{"name": ')).output
    assert (await player.act("probe", "```python\nprint(6 * 7)\n```")).output == "42"
    assert (await player.act("submit", "That is the fix.")).grade.solved


async def test_once_the_calls_are_spent_the_next_step_is_graded(service):
    player = Player(service, calls=1)
    await player.call("edit", **ROUND_UP)
    assert "You have no calls left" in player.reply.prompt
    assert "was not run" in await player.call("edit", **ROUND_UP | {"old": "def scale", "new": "x"})
    assert player.reply.grade.solved


async def test_the_prompt_and_the_saved_workspace_stay_small(player):
    await player.call("edit", **at_the_end("# `````\n" * 5000))
    for _ in range(8):
        await player.call("view", path="pantry/amounts.py")
        assert len(player.reply.prompt) < 24_000
    assert "characters cut" in player.reply.prompt and len(player.saved) < 70_000
