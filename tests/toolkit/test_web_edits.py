"""What the web UI's editor sends does to a real workspace just what the visitor typed."""

from hypothesis import assume, example, given, settings
from hypothesis import strategies as st

from bugyard.web.calls import Rewrite, ShownCall, fields_of, patch_of
from bugyard_shared.contract import ToolInfo
from bugyard_shared.workspace.applying import apply_patch
from bugyard_shared.workspace.file_tools import Edit, View, edit
from bugyard_shared.workspace.files import Workspace

LINES = ["", "x", "xx", "    x", "y = 1", "-- y", "```"]
plain_texts = st.lists(st.sampled_from(LINES), max_size=12).map("\n".join)
texts = st.lists(st.sampled_from([*LINES, "</think>", "x "]), max_size=12).map("\n".join)


def holding(before, ending):
    return Workspace({} if before is None else {"a.py": before and before + ending}, lambda _: None)


def seen(workspace):
    return workspace.read("a.py").removesuffix("\n")


@settings(max_examples=300)
@given(before=st.none() | texts, after=texts, ending=st.sampled_from(["\n", ""]))
@example(before="x\nx\nx", after="x\nx", ending="")
def test_saving_is_one_edit_that_makes_the_change(before, after, ending):
    assume(before != after and (before or "x").strip("\n"))
    assume(ending or not f"{before}|{after}|".count("\n|"))
    arguments = Rewrite(path="a.py", before=before, after=after).as_edit()
    edited, output = edit(holding(before, ending), Edit(**arguments))
    assert seen(edited) == after
    assert ShownCall("edit", arguments, output).edit == arguments


def test_an_edit_carries_no_more_of_a_file_than_it_needs():
    before = "\n".join(f"line {number};" for number in range(500))
    rewrite = Rewrite(path="a.py", before=before, after=before.replace("line 250;", "mended"))
    assert rewrite.as_edit() == {"path": "a.py", "old": "line 250;", "new": "mended"}


def test_a_tools_form_follows_its_schema():
    odd = ToolInfo(name="odd", description="", input_schema={"properties": {"on": {}}})
    fields = [
        field for tool in (ToolInfo.of(View), ToolInfo.of(Edit), odd) for field in fields_of(tool)
    ]
    assert [(field.name, field.kind, field.may_be_empty) for field in fields] == [
        *[("path", "line", False), ("start", "integer", True), ("end", "integer", True)],
        *[("path", "line", False), ("old", "text", True), ("new", "text", True)],
        ("on", "json", True),
    ]


@settings(max_examples=300)
@given(before=st.none() | plain_texts, after=plain_texts)
def test_files_that_no_call_is_left_to_save_go_as_a_patch(before, after):
    assume(before != after)
    patch = patch_of([Rewrite(path="a.py", before=before, after=after)])
    assert seen(apply_patch(holding(before, "\n"), patch)) == after
