"""Playing the tasks that have one answer."""

import re
import subprocess
import sys

import pytest
from playwright.async_api import expect

from bugyard_shared.extraction import candidates
from tests.processes import environment
from tests.toolkit.browser.tab import MARKUP, TOKEN

MARKED_UP = {
    "fix_logic_bug": (f"raise ValueError({MARKUP!r})", "Failing cases"),
    "fix_query": (f"SELECT '{MARKUP}' AS '<img src=x>'", "CREATE TABLE"),
    "parse_access_logs": (f"def parse(line):\n    return {{'<img src=x>': {MARKUP!r}}}", "wrong"),
}


async def endless(tab):
    name = await tab["#problem h2 code"].text_content()
    return f"def {name}(*args, **kwargs):\n    while True: pass"


class TestAnswers:
    @pytest.mark.parametrize("task", MARKED_UP)
    async def test_an_episode_is_played_and_replayed_with_markup_as_text(self, tab, bank, task):
        wrong, evidence = MARKED_UP[task]
        await tab.go(f"play?task={task}")
        await tab.shows("#problem", evidence)
        await tab.submit(wrong, then=re.compile(r"(2 of 3|4 of 5) attempts left"))
        await tab.shows("#result .diff", MARKUP)
        solution = await bank.solution(await tab["#bench"].get_attribute("data-problem"))
        await tab.submit(candidates(solution)[0], then="Solved.")
        await tab.shows("#result .reward", "1.00")
        await expect(tab["#submit"]).to_be_disabled()
        await tab.fits()
        await tab.follow("Episode link")
        await expect(tab["#replay .steps > li"]).to_contain_text([MARKUP, "1.00"])
        await tab.shows("#problem", evidence)

    async def test_the_copied_programs_send_the_latest_step(self, desktop, bank):
        await desktop.go("play?task=fix_query&seed=1")
        solution = await bank.solution(await desktop["#bench"].get_attribute("data-problem"))
        await desktop.submit(solution, then="Solved.")
        await desktop.page.get_by_text("The same request").click()
        programs = []
        for name in ("curl", "python"):
            await desktop[f"#as-{name} button"].click()
            programs.append(await desktop.page.evaluate("navigator.clipboard.readText()"))
        assert TOKEN not in "".join(programs)
        options = {"env": environment(token=TOKEN), "text": True}
        assert '"solved":true' in subprocess.check_output(["sh", "-c", programs[0]], **options)
        assert subprocess.check_output([sys.executable, "-c", programs[1]], **options)[:4] == "1.0 "

    async def test_an_unchanged_query_gets_true_headings_in_view_and_no_diff(self, tab):
        await tab.go("play?problem=fix_query/e6ab1f2b5d")
        await tab.submit(then="2 of 3 attempts left")
        headings = ["Expected rows that yours lack: 1", "Extra rows of yours: 0"]
        await expect(tab["#result h3"]).to_have_text(headings)
        await tab.shows("#result", "9 rows are expected and you return 8.")
        await expect(tab["#result .card"]).to_be_in_viewport(ratio=0.99)
        await tab.follow("Episode link")
        await tab.shows("#replay", "Nothing is changed.")
        await expect(tab["#replay .added"]).to_have_count(0)
        await expect(tab["#replay .feedback h3"]).to_have_text(headings)

    async def test_a_long_result_starts_in_view_and_none_of_it_is_hidden(self, tab, http):
        await tab.go("play?task=parse_access_logs")
        await tab.submit("def parse(line):\n    return {}", then="4 of 5 attempts left")
        await expect(tab["#result .reward"]).to_be_in_viewport(ratio=0.99)
        feedback = (await tab.episode(http))["steps"][0]["feedback"]
        last = [line for line in feedback.split("\n") if line.strip("`")][-1]
        await tab.shows("#result .feedback", last)
        is_cut = "all => all.some(each => each.scrollHeight > each.clientHeight + 1)"
        assert not await tab["#result .feedback, #result .feedback > *"].evaluate_all(is_cut)

    async def test_enter_indents_as_the_code_does(self, tab):
        await tab.go("play")
        for step in ("    ", "  ", "\t"):
            if step != "    ":
                await tab.write("#answer", f"def f(x):\n{step}return x")
                await tab.page.reload()
            await tab.write("#answer", "def f(x):")
            await tab.page.keyboard.press("Enter")
            await tab.page.keyboard.insert_text("if x:")
            await tab.page.keyboard.press("Enter")
            assert await tab.lines("#answer") == ["def f(x):", f"{step}if x:", step * 2]

    async def test_a_double_click_spends_one_attempt(self, tab, http):
        await tab.go("play")
        await tab["#submit"].click()
        await tab.page.wait_for_timeout(250)
        await tab["#submit"].dispatch_event("click")
        await tab.settles()
        await tab["#submit"].click()
        await tab.shows("#notice", "the same as your last step")
        assert (await tab.episode(http))["attempts"] == 1

    async def test_a_slow_grade_never_reaches_the_next_episode(self, tab, http):
        await tab.go("play")
        await tab.write("#answer", await endless(tab))
        async with tab.page.expect_request("**/api/answer"):
            await tab["#submit"].click()
        await tab.choose("task", "fix_query")
        await tab.shows("#problem", "CREATE TABLE")
        shown = await tab["main"].text_content()
        await tab.page.go_back()
        await tab.shows("#result", "timeout")
        assert (await tab.episode(http))["attempts"] == 1
        await tab.page.go_forward()
        await tab.shows("#problem", "CREATE TABLE")
        assert await tab["main"].text_content() == shown
        assert "3 of 3 attempts" in shown and "while True" not in shown

    async def test_starting_over_during_a_grade_gives_a_new_episode_alone(self, desktop):
        await desktop.go("play")
        await desktop.write("#answer", await endless(desktop))
        async with desktop.page.expect_request("**/api/answer"):
            await desktop["#submit"].click()
        desktop.page.once("dialog", lambda dialog: dialog.accept())
        await desktop.button("Start over").click()
        await expect(desktop["#answer"]).not_to_contain_text("while True: pass")
        await desktop.submit("(", then="2 of 3 attempts left")
        await desktop.shows("#result", "no answer")

    async def test_the_keyboard_chooses_as_the_mouse_does(self, tab):
        await tab.go("play?task=fix_query")
        for name in ("split", "task"):
            before = await tab["#bench"].get_attribute("data-problem")
            await tab[f"#choose-{name}"].press("ArrowDown")
            await expect(tab["#bench"]).not_to_have_attribute("data-problem", before)
            await expect(tab[f"#choose-{name}"]).to_be_focused()
            assert f"{name}={await tab[f'#choose-{name}'].input_value()}" in tab.page.url
        assert "split=validation" in tab.page.url and "fix_query" not in tab.page.url

    async def test_a_problems_links_survive_a_reload_and_store_no_episode(self, tab, http):
        stored = (await http.ok("/episodes"))["total"]
        await tab.go("")
        await tab.button("Random").click()
        await expect(tab["#choose-seed"]).not_to_have_value("0")
        problem = await tab["#bench"].get_attribute("data-problem")
        await tab.page.reload()
        await tab.shows("#problem", problem)
        await tab.follow("Problem link")
        await expect(tab.page).to_have_url(re.compile(r"\?problem="))
        await tab.page.reload()
        await tab.shows("#problem", problem)
        assert (await http.ok("/episodes"))["total"] == stored

    async def test_tabs_and_the_speed_requirement_are_in_sight(self, tab, http):
        await tab.go("play?task=parse_access_logs&seed=9")
        mark = tab["#problem .case .tab"].first
        await expect(mark).to_have_text("\t")
        assert "⇥" in await mark.evaluate("tab => getComputedStyle(tab, '::before').content")
        await tab.choose("task", "optimize_and_fix")
        speed = tab["#problem .hint"].get_by_text("times the CPU time")
        await expect(speed).to_be_visible()
        await tab.submit("(", then="2 of 3 attempts left")
        await expect(speed).to_be_visible()

    async def test_a_probe_runs_the_edited_code(self, tab):
        await tab.go("play?task=parse_access_logs")
        await tab.write("#answer", "def parse(line):\n    raise KeyError('edit' + 'ed')")
        await tab.button("Run on the sample lines").click()
        await tab.shows("#probed", "edited")
        await tab.choose("task", "fix_logic_bug")
        await tab.write("#answer", "def mine():\n    return 6 * 7")
        await tab.page.get_by_text("Probe: an experiment").click()
        await tab.write("#probe", "print(mine())")
        await tab.page.keyboard.press("ControlOrMeta+Enter")
        await tab.shows("#probed", "42")
        await tab.shows("#status", "4 probes left")

    async def test_a_bad_seed_or_link_gets_plain_words_and_loses_nothing(self, tab):
        await tab.go("play")
        await tab.write("#answer", "my work")
        await tab["#choose-seed"].fill("-1")
        await tab["#choose-seed"].press("Enter")
        await tab.shows("#notice", "The seed must be a whole number, 0 or more")
        assert await tab.lines("#answer") == ["my work"]
        await tab.go("play?task=<img>")
        await tab.shows("main .alert", "This server has no task '<img>'.")
        await tab.button("Open").click()
        assert await tab.lines("#answer") == ["my work"]

    async def test_two_visitors_and_a_script_never_share_an_episode(self, open_tab, http):
        await http.reset(task_id="fix_algorithm_bug")
        first, second = await open_tab(), await open_tab()
        for each in (first, second):
            await each.go("play")
        await first.submit("one", then="2 of 3 attempts left")
        await first.submit("two", then="1 of 3 attempts left")
        await second.submit("three", then="2 of 3 attempts left")
        state = await http.ok("/state")
        assert (state["task_id"], state["attempts"]) == ("fix_algorithm_bug", 0)
