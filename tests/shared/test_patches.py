import pytest
from hypothesis import given
from hypothesis import strategies as st

from bugyard_shared.workspace.applying import apply_patch
from bugyard_shared.workspace.diffs import unified_diff
from bugyard_shared.workspace.files import MistakeError, Workspace

OLD = """import math


def area(r):
    square = r * r
    return math.tau * square


def two():
    return 2
"""
NEW = OLD.replace("tau", "pi")
BASE = {"pkg/shapes.py": OLD, "pkg/other.py": "X = 1\n", "tests/test_it.py": "assert True\n"}
START = Workspace(BASE, lambda path: "it is a test" if path.startswith("tests/") else None)
DIFF = unified_diff("pkg/shapes.py", OLD, NEW)
HUNK = "     square = r * r\n-    return math.tau * square\n+    return math.pi * square\n"
SEARCH = """<<<<<<< SEARCH
    return math.tau * square
=======
    return math.pi * square
>>>>>>> REPLACE
"""

RIGHT = {
    "bare": DIFF,
    "fenced among prose": f"So:\n\n```diff\n{DIFF}```\n\n- It was doubled.\n- Now it is not.",
    "from git": f"diff --git a/pkg/shapes.py b/pkg/shapes.py\nindex 1..2 100644\n{DIFF}",
    "wrong numbers": f"--- a/pkg/shapes.py\n+++ b/pkg/shapes.py\n@@ -90,7 +1,1 @@ def area\n{HUNK}",
    "no numbers": f"--- pkg/shapes.py\n+++ pkg/shapes.py\n@@ ... @@\n{HUNK}",
    "no header": f"```diff\n{HUNK}```",
    "short path": f"--- shapes.py\n+++ shapes.py\n@@\n{HUNK}",
    "absolute path": DIFF.replace("a/pkg", "/project/pkg").replace("b/pkg", "/project/pkg"),
    "stripped context": DIFF.replace("\n \n", "\n\n").replace("\n \n", "\n\n"),
    "indented": "1. Apply:\n\n"
    + "".join(f"   {line}\n" for line in f"```diff\n{DIFF}```".split("\n")),
    "CRLF": DIFF.replace("\n", "\r\n"),
    "after a draft": f"<think>{DIFF.replace('math.pi', 'math.e')}</think>{DIFF}",
    "twice": f"{DIFF}\nIn short:\n\n{DIFF}",
    "with a test": DIFF + unified_diff("tests/test_new.py", None, "assert 1\n"),
    "search": f"pkg/shapes.py\n```python\n{SEARCH}```",
    "search, path inside": f"```python\npkg/shapes.py\n{SEARCH}```",
    "search, no path": SEARCH,
    "search, unindented": "pkg/shapes.py\n" + SEARCH.replace("    ", ""),
    "search, in a line": "pkg/shapes.py\n" + SEARCH.replace("    return ", ""),
    "envelope": f"*** Begin Patch\n*** Update File: pkg/shapes.py\n@@\n{HUNK}*** End Patch",
    "whole": f"**pkg/shapes.py**\n```python\n{NEW}```",
    "whole, in a comment": f"```python\n# pkg/shapes.py\n{NEW}```",
    "whole, in the fence": f"```python title=pkg/shapes.py\n{NEW}```",
}


@pytest.mark.parametrize("reply", RIGHT.values(), ids=RIGHT)
def test_a_patch_applies_in_any_form_and_only_once(reply):
    patched = apply_patch(START, reply)
    assert patched.changed() == {"pkg/shapes.py": NEW}
    assert apply_patch(patched, reply).changed() == patched.changed()


@pytest.mark.parametrize(
    ("reply", "told"),
    [
        (DIFF.replace("tau * square", "tau * cube"), "not in 'pkg/shapes.py'"),
        (DIFF.replace("pkg/shapes", "pkg/none"), "There is no file 'pkg/none.py'"),
        (DIFF.replace("b/pkg", "b/../../pkg"), "outside the workspace"),
        (unified_diff("tests/test_it.py", "assert True\n", "pass\n"), "read-only"),
        (unified_diff("pkg/other.py", None, "Y = 2\n"), "exists"),
        ("pkg/shapes.py\n```python\ndef area(r):\n    return 0\n```", "only a part"),
        (SEARCH.partition("=======")[0], "needs a line"),
        (SEARCH * 101, "100 hunks at most"),
    ],
)
def test_a_patch_that_cannot_apply_says_why(reply, told):
    with pytest.raises(MistakeError, match=told):
        apply_patch(START, reply)


@pytest.mark.parametrize(
    "reply",
    ["", "Fixed it.\n- one\n+ two", "In pkg/shapes.py I read:\n```python\nsquare = r * r\n```"],
)
def test_prose_and_quotations_change_nothing(reply):
    assert not apply_patch(START, reply).changes


lines = st.sampled_from(["a = 1", "b = 2", "    pass", "", "-- note", "++i", "x = 'é'", "return a"])
texts = st.builds(
    str.__add__,
    st.lists(lines, min_size=1, max_size=25).map("\n".join),
    st.sampled_from(["\n", "\nend"]),
)


@given(old=texts, new=texts)
def test_the_diff_of_any_two_texts_turns_one_into_the_other(old, new):
    start = Workspace({"a.py": old}, lambda _: None)
    assert start.with_file("a.py", new).read("a.py") == new
    assert apply_patch(start, unified_diff("a.py", old, new)).read("a.py") == new


@given(
    st.lists(
        st.sampled_from([*DIFF.split("\n"), *SEARCH.split("\n"), "```", "@@", "\\", "pkg/other.py"])
    )
)
def test_any_jumble_applies_or_is_a_mistake_and_spares_the_tests(parts):
    try:
        patched = apply_patch(START, "\n".join(parts))
    except MistakeError:
        return
    assert patched.read("tests/test_it.py") == BASE["tests/test_it.py"]
