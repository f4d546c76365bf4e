"""The episode list, two runs side by side, and the catalogue."""

import re

import pytest
from playwright.async_api import expect

OLD, NEW = "<b>old & slow", "new/run #2"


class TestRuns:
    @pytest.fixture(scope="class")
    @classmethod
    async def runs(cls, http, bank):
        """Both runs play 21 queries, and two pipelines of two levels. Only the new one solves."""
        listed = {p.source: p.problem_id for p in bank.index.matching("fix_query")}
        others = [p.problem_id for p in bank.index.matching("fix_query")]
        queries = list(dict.fromkeys([*listed.values(), *others]))[:21]
        pipelines = [f"fix_pipeline/train-{level}-{n}" for level in (1, 2) for n in (0, 1)]
        for label in (OLD, NEW):
            for problem_id in queries + pipelines:
                solves = label == NEW and problem_id not in [queries[0], *pipelines[2:]]
                first = await http.reset(problem_id=problem_id, episode_id=label)
                await http.step(first["session_id"], await bank.solution(problem_id) * solves)
        await http.reset(task_id="fix_query", episode_id=NEW)

    async def test_episodes_are_filtered_counted_paged_and_plotted(self, tab, runs):
        await tab.go("episodes")
        await tab.choose("label", NEW)
        await tab.shows("#listing h2", "25 episodes")
        rows = tab["#listing tbody a"]
        await expect(rows).to_have_count(20)
        newest = await rows.first.get_attribute("href")
        await expect(tab["#by-level circle"]).to_have_text(
            [f"fix_pipeline: {rate}% in 2 episodes at level {n}" for n, rate in [(1, 100), (2, 0)]]
        )
        await tab.fits()
        await tab.follow("Older")
        await expect(rows).to_have_count(5)
        await tab.page.reload()
        await expect(rows).to_have_count(5)
        await tab.follow("Newer")
        await expect(rows.first).to_have_attribute("href", newest)
        await expect(tab["#newer"]).to_have_count(0)

        await tab["#choose-outcome"].press("n")
        await tab.shows("#listing h2", re.compile(r"\b3 episodes"))
        await tab.choose("level", "2")
        await tab.page.reload()
        await tab.shows("#listing h2", re.compile(r"\b2 episodes"))
        await tab.shows("#charts", "count 2 episodes")
        await expect(tab["#choose-outcome"]).to_have_value("not_solved")
        await tab["#choose-min_score"].fill("5")
        await tab.page.keyboard.press("Enter")
        await tab.shows("#notice", "A score is a number from 0 to 1")
        await tab["#choose-min_score"].fill("0.5")
        await tab.button("Apply").click()
        await tab.shows("#listing", "No episode matches")
        await tab.page.go_back()
        await rows.first.click()
        await tab.shows("#summary", "fix_pipeline/train-2-1")

    async def test_two_runs_are_compared_by_task_and_level(self, tab, runs):
        await tab.go("compare")
        await tab.choose("a", OLD)
        await tab.choose("b", NEW)
        await tab.page.reload()
        rows = tab["#comparison tbody tr"]
        names = ["All shared", "fix_pipeline level 1", "fix_pipeline level 2", "fix_query"]
        await expect(rows.locator("th")).to_contain_text(names)
        await expect(rows.last.locator("b")).to_have_text(["0%", "95%", "+95"])
        await expect(rows.last.locator(".range")).to_have_count(3)
        conclusions = ["higher", "not distinguished", "not distinguished", "higher"]
        await expect(rows.locator(".badge")).to_have_text(conclusions)
        await expect(tab[".plot .interval"]).to_have_count(4)
        await tab.fits()
        await rows.last.get_by_role("link").first.click()
        await tab.shows("#listing h2", "21 episodes")
        await expect(tab["#choose-label"]).to_have_value(OLD)

    async def test_the_catalogue_lists_every_task_and_leads_to_it(self, tab, http):
        await tab.go("catalogue")
        tasks = (await http.ok("/tasks"))["tasks"]
        await expect(tab["main .card"]).to_have_count(len(tasks))
        cards = ["".join(text.split()) for text in await tab["main .card"].all_text_contents()]
        for task in tasks:
            [card] = [card for card in cards if card.startswith(task["task_id"])]
            assert f"{task['splits']['train']:,}train" in card
        await tab.fits()
        await tab.follow("Play classify_issue")
        await tab.submit(then="Not solved.")

    async def test_an_episode_that_is_not_stored_is_said_to_be_so(self, desktop):
        await desktop.go("episodes/00ab")
        await desktop.shows("#notice", "No such episode is stored.")
