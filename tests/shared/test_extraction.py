from itertools import cycle

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bugyard_shared.extraction import candidates
from bugyard_shared.sandbox.python_code import find_code
from bugyard_shared.text import fenced
from bugyard_shared.workspace.applying import apply_patch
from bugyard_shared.workspace.calls import FORM, call_in
from bugyard_shared.workspace.diffs import unified_diff
from bugyard_shared.workspace.files import Workspace
from bugyard_shared.wrappings import answers
from tests.styles import ENDINGS, THOUGHTS

FIX = "import math\n\ndef f(x):\n    if x:\n        return 1\n\n    return math.pi"
OLD = "def f(x):\n    return 0"
INDENTED = "\n".join("   " + line for line in f"```python\n{FIX}\n```".split("\n"))


def answer_in(reply):
    found = find_code(candidates(reply), "f")
    return found and found.tree and [line for line in found.source.split("\n") if line.strip()]


@pytest.mark.parametrize(
    "reply",
    [
        FIX,
        "\ufeff" + FIX.replace("\n", "\r\n"),
        f"```python\n{FIX}\n```",
        f"```\n{FIX}\n```\nDone.",
        f"~~~Python title=fix.py\n{FIX}\n~~~",
        f"Here it is: ```python\n{FIX}\n```",
        f"```python\n{FIX}```",
        f"```python\n{FIX}",
        f"1. The fix:\n{INDENTED}\n2. That's all.",
        f"Before:\n```python\n{OLD}\n```\nAfter:\n```python\n{FIX}\n```",
        f"```python\n{FIX}\n```\nUse it so:\n```python\nprint(f(1))\n```\n```\n1\n```",
        f"```python\n{FIX}\n```\nTest it:\n```python\nfrom solution import f\nassert f(1)\n```",
        f"```python\n{FIX}\n```\nThe line was:\n```python\nf = 3\n```",
        f"<think>\n```python\n{OLD}\n```\n</think>\n{FIX}",
        f"<think>hm</think>{FIX}",
        f"Maybe\n```python\n{OLD}\n```\nno.\n</think>\n\n{FIX}",
        f"```python\n{FIX}\n```\n<think>\nor\n```python\n{OLD}\n```",
        f"<answer>\n{FIX}\n</answer>",
        f"Sure, here's the fix:\n\n{FIX}\n\nNote: it's fixed now.\nExplanation: done",
        f"Fix: done\n{FIX}\nThanks",
    ],
)
def test_the_answer_is_found(reply):
    assert answer_in(reply) == [line for line in FIX.split("\n") if line]


@pytest.mark.parametrize(
    "reply", ["", "  \n", "I cannot.", f"<think>\n```python\n{FIX}\n```", "```\nprint(f(1))\n```"]
)
def test_a_reply_without_an_answer_has_none(reply):
    assert find_code(candidates(reply), "f") is None


def test_a_fenced_example_in_a_docstring_does_not_end_the_answer():
    code = 'def f(x):\n    """Use:\n    ```python\n    f(1)\n    ```\n    """\n    return 1'
    assert answer_in(f"```python\n{code}\n```\nDone.") == code.split("\n")


def test_a_broken_last_answer_counts_and_is_a_syntax_error():
    found = find_code(candidates(f"```\n{FIX}\n```\n```\ndef f(x:\n    pass\n```"), "f")
    assert found.tree is None
    assert found.error.startswith("SyntaxError")


@pytest.mark.parametrize(
    "literal", ["'<think>'", "'</think>'", "'```'", "'a ```b``` c'", "'x </think> y'"]
)
@pytest.mark.parametrize("wrap", ["{}", "```python\n{}\n```"])
def test_markup_inside_a_string_is_code(literal, wrap):
    code = f"def f(x):\n    return {literal}"
    assert answer_in(wrap.format(code)) == code.split("\n")


@given(st.text(alphabet="`~ \nab#", min_size=1).map(lambda text: f"x{text}x"))
def test_whatever_we_fence_comes_back_whole(text):
    lines = [line.rstrip() for line in candidates(fenced(text))[0].split("\n")]
    assert lines == [line.rstrip() for line in text.split("\n")]


@pytest.mark.parametrize(
    "unit",
    ["`", "```\n", "<think>", "</think> ", " ", "\n", "a```", "```a", "<think>a</think>\n", "~"],
)
def test_a_mebibyte_of_markup_gives_a_bounded_list(unit):
    assert len(answers("x" + unit * (2**20 // len(unit)) + "x")) <= 65


@pytest.mark.parametrize(("form", "ending"), [*zip(cycle(THOUGHTS), ENDINGS * 2)])
def test_workspaces_see_past_every_form_of_reasoning_and_ending(form, ending):
    start = Workspace({"a.py": f"{OLD}\n"}, lambda _: None)
    draft = f"a.py\n{fenced('def f(x): 1 / 0')}\n{FORM}\nNo."

    def reply(said):
        return THOUGHTS[form].format(thought=draft, said=said) + ending.format(draft=draft)

    call = '<tool_call>{"name": "test"}</tool_call>'
    assert call_in(reply(call)) == ("test", None)
    for patch in (f"a.py\n```python\n{FIX}", unified_diff("a.py", f"{OLD}\n", f"{FIX}\n").rstrip()):
        assert call_in(reply(patch)) is None
        assert apply_patch(start, reply(patch)).read("a.py") == f"{FIX}\n"


def test_a_message_to_a_function_is_a_tool_call():
    reply = (
        "<|channel|>analysis<|message|>Look first.<|end|><|start|>assistant<|channel|>commentary "
        'to=functions.view <|constrain|>json<|message|>{"path": "a.py"}<|call|>'
    )
    assert call_in(reply) == ("view", {"path": "a.py"})
