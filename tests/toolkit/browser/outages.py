"""The token, and what happens when the network, a server or a session goes."""

import asyncio
import sqlite3
from contextlib import AsyncExitStack, closing
from types import SimpleNamespace

import pytest
from playwright.async_api import expect

from bugyard.web.app import create_web_app
from bugyard_gateway.app import create_app
from bugyard_gateway.settings import GatewaySettings
from bugyard_shared.serving import listen
from tests.gateway import servers
from tests.gateway.spelling import Spelling
from tests.processes import part_of
from tests.toolkit.browser.workspaces import PROJECT, call, leaf, rewrite


def expire_sessions(stack):
    with closing(sqlite3.connect(stack.data / "episodes.sqlite", timeout=30)) as store, store:
        store.execute("UPDATE sessions SET touched_ms = 0")


class TestOutages:
    async def test_the_token_opens_the_screen_that_asked_for_it(self, open_tab, size, http):
        await http.step((await http.reset(task_id="fix_query"))["session_id"], "")
        tab = await open_tab(size, token=None)
        await tab.go("")
        await tab.follow("Episodes")
        for wrong in ("wrong", "sésame"):
            async with tab.page.expect_response("**/screens/episodes"):
                await tab.unlock(wrong)
            await tab.shows("#notice", "That is not this server's token.")
        await expect(tab["main > *"]).to_have_count(0)
        await tab.unlock()
        await expect(tab["#listing tbody tr"].first).to_contain_text("fix_query")
        await expect(tab.notice).to_be_hidden()
        await tab.page.reload()
        await expect(tab["#listing"]).to_be_visible()

    async def test_going_offline_keeps_the_episode_and_the_draft(self, tab, http):
        await tab.go("play")
        await tab.submit("one", then="2 of 3 attempts left")
        await tab.page.context.set_offline(True)
        try:
            await tab.write("#answer", "two")
            await tab["#submit"].click()
            await tab.shows("#notice", "The server does not answer.")
            await tab.write("#answer", "three")
        finally:
            await tab.page.context.set_offline(False)
        await tab.shows("#status", "1 of 3 attempts left")
        await expect(tab.notice).to_be_hidden()
        assert await tab.lines("#answer") == ["three"]
        assert [step["content"] for step in (await tab.episode(http))["steps"]] == ["one", "two"]

    async def test_a_step_whose_reply_is_lost_counts_once(self, desktop, http):
        async def lose_the_reply(route):
            await route.fetch()
            await route.abort()

        await desktop.go("play")
        await desktop.page.route("**/api/answer", lose_the_reply)
        await desktop["#submit"].click()
        await desktop.button("Stop trying").click()
        await desktop.settles()
        await desktop.page.unroute_all(behavior="wait")
        await desktop.page.reload()
        await desktop.shows("#status", "2 of 3 attempts left")
        assert (await desktop.episode(http))["attempts"] == 1

    async def test_an_expired_session_keeps_the_work_for_a_new_episode(self, tab, stack):
        await tab.go("play")
        await tab.submit("one", then="2 of 3 attempts left")
        expire_sessions(stack)
        await tab.submit("two", then="3 of 3 attempts left")
        await tab.shows("#notice", "session has expired")
        assert await tab.lines("#answer") == ["two"]
        await tab.submit(then="2 of 3 attempts left")

        await tab.choose("task", "fix_project")
        path = await tab["#path"].text_content()
        await rewrite(tab, path, "mine = 1")
        await tab.button("Save · 1 call").click()
        await tab.shows("#status", "39 calls left")
        expire_sessions(stack)
        await call(tab, "search", pattern="^mine")
        await tab.shows("#notice", "session has expired")
        await expect(leaf(tab, path)).to_have_attribute("data-state", "unsaved")
        await expect(await call(tab, "search")).to_contain_text("mine = 1")
        await tab.shows("#status", "38 calls left")

    async def test_restarts_of_the_ui_and_the_server_lose_nothing(self, open_tab, stack):
        tabs = answering, working = await open_tab("phone"), await open_tab("desktop")
        await answering.go("play")
        await answering.submit("one", then="2 of 3 attempts left")
        await working.go(PROJECT)
        await expect(working["#path"]).not_to_be_empty()
        await rewrite(working, await working["#path"].text_content(), "mine = 1")

        part_of(stack.supervisor, "web").kill()
        await answering.submit("two", then="1 of 3 attempts left")
        await working.button("Save · 1 call").click()
        await working.shows("#status", "39 calls left")

        await asyncio.to_thread(stack.stop)
        await answering.write("#answer", "three")
        await answering["#submit"].click()
        await working["#submit"].click()
        for each in tabs:
            await each.shows("#notice", "Trying again")
        await asyncio.to_thread(stack.start)
        for each in tabs:
            await each.shows("#status", "The episode is over.")
        await working.shows("#changes .added", "mine = 1")

    @pytest.fixture(scope="class")
    @classmethod
    async def small(cls, tmp_path_factory):
        """A server that is open to all, with one service of a domain that the UI does not know."""
        async with AsyncExitStack() as parts, AsyncExitStack() as running:
            domain = Spelling(words={"test": ["<img"]})
            with listen("127.0.0.1", 0) as reserved:
                web_url = servers.url_of(reserved)
            service = await running.enter_async_context(servers.service(domain))
            # `host` is only what the gateway believes: every socket here is on loopback.
            given = {"service_urls": [service], "web_url": web_url, "host": "0.0.0.0"}
            given |= {"data": tmp_path_factory.mktemp("small"), "service_timeout_s": 1}
            gateway = servers.serving(create_app(GatewaySettings(**given, startup_wait_s=1)))
            url = await parts.enter_async_context(gateway)
            parts.enter_context(pytest.MonkeyPatch.context()).setenv("BUGYARD_URL", url)
            await parts.enter_async_context(
                servers.serving(create_web_app(), servers.port_of(web_url))
            )

            async def start():
                await running.enter_async_context(servers.service(domain, servers.port_of(service)))

            yield SimpleNamespace(url=url, stop_service=running.aclose, start_service=start)

    async def test_a_service_that_is_down_costs_no_attempt(self, open_tab, size, small):
        tab = await open_tab(size, token=None, url=small.url)
        await tab.go("")
        await tab.shows("#problem", "Mend <???.")
        await tab.submit("<xxx", then="2 of 3 attempts left")
        await small.stop_service()
        await tab.write("#answer", "<imx")
        await tab["#submit"].click()
        await tab.shows("#notice", "Trying again")
        await tab.page.reload()
        await tab.shows("main .alert", "spelling")
        await small.start_service()
        await tab.follow("Try again")
        await tab.shows("#status", "1 of 3 attempts left")
        await tab.submit("<img", then="Solved.")

    async def test_an_open_server_hides_stored_episodes(self, open_tab, small):
        tab = await open_tab(token=None, url=small.url)
        await tab.go("play")
        await tab.submit(then="2 of 3 attempts left")
        await expect(tab["#episode"]).to_be_hidden()
        for screen in ("episodes", "compare", "episodes/00"):
            await tab.go(screen)
            await tab.shows("#notice", "only on a loopback server")
        async with servers.Client(small.url) as http:
            assert (await http.get("/web/api/charts")).status_code == 403
