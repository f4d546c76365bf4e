"""Playing and replaying workspaces."""

import json
import re

from playwright.async_api import expect

from bugyard_shared.workspace.applying import apply_patch
from bugyard_shared.workspace.files import Workspace
from tests.toolkit.browser.tab import MARKUP

PROJECT = "play?task=fix_project&level=1&seed=0"


async def mended_files(tab, http, bank):
    """The files that the reference changes, made from what the page itself reads of them."""
    problem_id = await tab["#bench"].get_attribute("data-problem")
    solution, texts = await bank.solution(problem_id), {}
    for path in re.findall(r"^--- a/(.+)", solution, re.M):
        read = await http.ok("/web/api/file", {"problem_id": problem_id, "path": path})
        texts[path] = "\n".join([*read["lines"], ""])
    changed = apply_patch(Workspace(texts, lambda _: None), solution).changed()
    return {path: text.removesuffix("\n") for path, text in changed.items()}


async def rewrite(tab, path, text):
    await open_file(tab, path)
    await tab.write("#file", text)
    await expect(leaf(tab, path)).to_have_attribute("data-state", "unsaved")


async def open_file(tab, path):
    await leaf(tab, path).click()
    await expect(tab["#path"]).to_have_text(path)
    await expect(tab["#file-note"]).not_to_contain_text("Loading")


def leaf(tab, path):
    return tab[f"#tree button[value='{path}']"]


async def call(tab, tool, **arguments):
    await tab.page.get_by_role("radio", name=tool).check()
    for name, text in arguments.items():
        await tab[f"[aria-label='{tool} {name}']"].fill(text)
    await tab.button(f"Call {tool}").click()
    await tab.settles()
    return tab["#calls > li"].last


class TestWorkspaces:
    async def test_a_project_is_mended_in_the_editor_and_replayed(self, tab, http, bank):
        await tab.go(PROJECT)
        await tab.shows("#problem", "Failing tests")
        [(path, mended)] = (await mended_files(tab, http, bank)).items()
        await expect(tab["#path"]).to_have_text(path)
        output = await call(tab, "test")
        await expect(output).to_contain_text("FAILED")
        await expect(output.locator("h3")).to_be_in_viewport()
        await rewrite(tab, path, mended)
        await tab.page.reload()
        await tab.shows("form:visible .cost", "2 calls, as it saves your file first")
        await expect(await call(tab, "test")).to_contain_text(re.compile(r"\s0 failed"))
        await tab.shows("#status", "37 calls left")
        await tab.shows("#changes .file", path)
        await expect(leaf(tab, path)).to_have_attribute("data-state", "changed")
        changed = await tab["#changes :is(.added, .removed)"].all_text_contents()
        await tab.submit(then="Solved.")
        await expect(tab["#result .reward"]).to_be_in_viewport()
        await tab.fits()

        await tab.follow("Episode link")
        await expect(tab["#replay .tool"]).to_have_text(["test", "edit", "test", "submit"])
        await tab.page.reload()
        await tab.shows("#problem", "Failing tests")
        first, edit, _, submit = await tab["#replay .steps > li"].all()
        await expect(first).to_contain_text("FAILED")
        for step in (edit, submit):
            assert await step.locator(".added, .removed").all_text_contents() == changed != []

    async def test_each_task_has_its_own_tools_and_is_solved_unsaved(self, desktop, http, bank):
        tasks = [task for task in (await http.ok("/tasks"))["tasks"] if task["workspace"]]
        assert tasks
        for task in tasks:
            await desktop.go(f"play?task={task['task_id']}")
            await desktop.choose("level", "2")
            await desktop.shows("#problem .eyebrow", "level 2")
            names = [tool["name"] for tool in task["tools"] if tool["name"] != "submit"]
            await expect(desktop["#tools .tabs label"]).to_have_text(names)
            mended = await mended_files(desktop, http, bank)
            for path, text in mended.items():
                await rewrite(desktop, path, text)
            await desktop.submit(then="Solved.")
            assert (await desktop.episode(http))["step_count"] == len(mended) + 1

    async def test_reading_is_free_and_read_only_files_say_so(self, tab, http):
        stored = (await http.ok("/episodes"))["total"]
        await tab.go(PROJECT)
        await tab.shows("#file-note", "Reading files here is free")
        await open_file(tab, await tab["#tree [value*='test_']"].first.get_attribute("value"))
        await tab.shows("#file-note", "Read-only")
        await tab.write("#file", "spoilt")
        await expect(tab["#file"]).not_to_contain_text("spoilt")
        await tab.page.get_by_label("New file").fill("../outside.py")
        await tab.page.keyboard.press("Enter")
        await tab.shows("#notice", "is outside the workspace")
        await call(tab, "view", path=".", start="first")
        await tab.shows("#notice", "“start” must be a whole number.")
        await call(tab, "run")
        await tab.shows("#notice", "Fill in “code” first.")
        await tab.shows("#status", "40 calls left")
        assert (await http.ok("/episodes"))["total"] == stored

    async def test_a_long_data_file_comes_in_parts(self, desktop):
        await desktop.go("play?task=fix_ingest&level=3")
        await open_file(desktop, await desktop["#tree [value$='.log']"].last.get_attribute("value"))
        await desktop.shows("#file-note", "These are the first")
        note = await desktop["#file-note"].text_content()
        await desktop.button("Show more").click()
        await expect(desktop["#file-note"]).not_to_have_text(note)

    async def test_the_editor_and_the_tools_agree_on_the_files(self, tab):
        await tab.go(PROJECT)
        await tab.page.get_by_label("New file").fill("./extra.py")
        await tab.page.keyboard.press("Enter")
        await rewrite(tab, "extra.py", f"WORD = {MARKUP!r}\nCOUNT = 1")
        await tab.page.keyboard.press("ControlOrMeta+s")
        await tab.shows("#changes", "extra.py (new)")
        await call(tab, "edit", path="extra.py", old="= 1", new="= '$&'")
        assert (await tab.lines("#file"))[1] == "COUNT = '$&'"
        await expect(await call(tab, "edit", old="absent")).to_contain_text("is not in extra.py")
        await rewrite(tab, "extra.py", "dropped")
        await tab.button("Revert").click()
        assert await tab.lines("#file") == [f"WORD = {MARKUP!r}", "COUNT = '$&'"]
        code = "import extra\nprint(extra.WORD, extra.COUNT)"
        output = await call(tab, "debug", target=code, commands="n\np extra.COUNT\nc")
        await expect(output.locator(".output")).to_contain_text(f"{MARKUP} $&")
        await tab.shows("#status", "36 calls left")

    async def test_the_last_call_leaves_only_submit(self, desktop, http):
        await desktop.go(PROJECT)
        await call(desktop, "view", path=".")
        seat = await desktop.page.evaluate("Object.values(sessionStorage).find(v => v[0] == '{')")
        for _ in range(37):
            await http.step(json.loads(seat)["episode"]["session_id"], tool="view", arguments={})
        await call(desktop, "search", pattern="import")
        await rewrite(desktop, await desktop["#path"].text_content(), "pass")
        await call(desktop, "test")
        await desktop.shows("#notice", "Too few calls are left")
        await desktop.button("Save · 1 call").click()
        await desktop.shows("#status", "0 calls left")
        await expect(desktop.button("Call test")).to_be_disabled()
        await rewrite(desktop, await desktop["#path"].text_content(), "late = 1")
        await desktop.submit(then="Not solved.")
        await expect(desktop["#changes .added"]).to_have_text(["late = 1"])
        await expect(desktop["#tree [data-state=unsaved]"]).to_have_count(0)

    async def test_a_models_text_calls_and_mistakes_are_replayed(self, tab, http):
        session = (await http.reset(task_id="fix_project", level=1, seed=0))["session_id"]
        edit = {"name": "edit", "arguments": {"path": "a.py", "old": "", "new": MARKUP}}
        await http.step(session, f"I shall add a file.\n<tool_call>{json.dumps(edit)}</tool_call>")
        await http.step(session, "<tool_call>{oops")
        await http.step(session, tool="view", arguments={"path": None, "start": {"a": [1]}})
        await http.step(session, "print(6 * 7)", action_type="probe")
        await tab.go(f"episodes/{(await http.state(session))['record_id']}")
        told = ["I shall add a file.", "not valid JSON", "Bad arguments", "42"]
        await expect(tab["#replay .steps > li"]).to_contain_text(told)
        await expect(tab["#replay .added"]).to_have_text([MARKUP])
        await tab.shows("#summary", "unfinished")
