"""The web UI in a real browser, behind the real `bugyard serve`, which has a token.

The tests in `browser/` are collected here, since CI gives each file's tests to one process.
"""

import shutil
from contextlib import ExitStack, suppress

import httpx
import pytest
from playwright.async_api import async_playwright

from bugyard.domains import open_bank
from bugyard_gateway.web_proxy import TOKEN_HEADER
from tests.gateway.servers import Client
from tests.processes import free_port, is_ready, part_of, serving, wait_until
from tests.toolkit.browser.answers import TestAnswers
from tests.toolkit.browser.outages import TestOutages
from tests.toolkit.browser.runs import TestRuns
from tests.toolkit.browser.tab import TOKEN, Tab
from tests.toolkit.browser.workspaces import TestWorkspaces

__all__ = ["TestAnswers", "TestOutages", "TestRuns", "TestWorkspaces"]

SIZES = {"desktop": {"width": 1280, "height": 800}, "phone": {"width": 375, "height": 740}}
EMPTY_STORAGE = "token => { sessionStorage.clear(); sessionStorage.token = JSON.stringify(token) }"
QUIET = [
    *("--disable-gpu", "--disable-quic", "--no-first-run", "--disable-sync"),
    *("--disable-background-networking", "--disable-component-update"),
    *("--disable-software-rasterizer", "--num-raster-threads=1"),
]


class Stack:
    """`bugyard serve`, which can be stopped and then started on the same port and store."""

    def __init__(self, data):
        self.data, self.port, self._running = data, free_port(), ExitStack()
        self.url = f"http://127.0.0.1:{self.port}"

    def start(self):
        command = serving("--ui", port=self.port, data=self.data, token=TOKEN)
        self.supervisor = self._running.enter_context(command)
        with httpx.Client(base_url=self.url) as http:
            wait_until(lambda: shows_page(http), 300)

    def stop(self):
        self._running.close()


def shows_page(http):
    with suppress(httpx.TransportError):
        return http.get("/web/").status_code == 200
    return False


@pytest.fixture(scope="module")
def stack(tmp_path_factory):
    stack = Stack(tmp_path_factory.mktemp("data"))
    try:
        stack.start()
        yield stack
    finally:
        stack.stop()


@pytest.fixture(scope="module")
async def http(stack):
    """A client that both the API and the UI's own routes let in."""
    headers = {"authorization": f"Bearer {TOKEN}", TOKEN_HEADER: TOKEN}
    async with Client(stack.url, headers=headers) as client:
        yield client


@pytest.fixture(scope="module")
async def bank():
    async with open_bank() as opened:
        yield opened


@pytest.fixture(scope="module")
async def browser():
    """One profile, whose tabs share cookies and the cache that makes them quick."""
    if not (chromium := shutil.which("chromium")):
        pytest.skip("Chromium is not on PATH")
    async with async_playwright() as playwright:
        launched = await playwright.chromium.launch(executable_path=chromium, args=QUIET)
        context = await launched.new_context(permissions=["clipboard-read", "clipboard-write"])
        context.set_default_timeout(60_000)
        yield context
        await launched.close()


@pytest.fixture(scope="module")
def urls():
    """Of the servers that tabs were sent to. A tab's last page may outlive its test."""
    return set()


@pytest.fixture
async def open_tab(browser, stack, urls):
    """Gives a tab, which must not fail, ask another server for anything, or run users' markup.

    Tabs are emptied and used again, since a new one costs more than most tests do.
    """
    tabs, faults = [], []

    def check_request(sent):
        if not sent.url.startswith(tuple(urls)):
            faults.append(sent.url)

    def note_error(error):
        faults.append(error.error)

    async def opened(size="desktop", token=TOKEN, url=stack.url):
        page = (browser.pages[len(tabs) :] or [await browser.new_page()])[0]
        tabs.append(tab := Tab(page, url))
        urls.add(url)
        await page.set_viewport_size(SIZES[size])
        await tab.go("static/bug.svg")
        await page.evaluate(EMPTY_STORAGE, token)
        return tab

    browser.on("request", check_request)
    browser.on("weberror", note_error)
    yield opened
    browser.remove_listener("request", check_request)
    browser.remove_listener("weberror", note_error)
    for tab in tabs:
        assert await tab["main img[src=x], main script"].count() == 0
        await tab.fits()
    assert faults == []


@pytest.fixture(params=SIZES)
def size(request):
    return request.param


@pytest.fixture
async def tab(open_tab, size):
    return await open_tab(size)


@pytest.fixture
async def desktop(open_tab):
    return await open_tab()


async def test_the_page_knows_its_address_behind_a_tls_proxy(http):
    forwarded = {"host": "demo.test", "x-forwarded-proto": "https"}
    screen = await http.get("/web/api/screens/play", headers=forwarded)
    assert "URL=https://demo.test\n" in screen.json()["html"]
    page = await http.get("/web/", headers=forwarded)
    assert "default-src 'self';" in page.headers["content-security-policy"]
    assert "x-frame-options" not in page.headers


async def test_the_ui_serves_only_its_own_files(http, tmp_path):
    (file := tmp_path / "private.txt").write_text("private")
    assert (await http.get("/web/static/main.js")).status_code == 200
    for path in ("static/%2e%2e/app.py", f"static/%2e%2e{file}", f"static/{file}", "nothing"):
        assert "no such address" in (await http.get(f"/web/{path}")).text


async def test_every_task_has_a_screen(http):
    for task in (await http.ok("/tasks"))["tasks"]:
        screen = await http.ok(f"/web/api/screens/play?task={task['task_id']}&split=test")
        assert f'data-problem="{task["task_id"]}/' in screen["html"]


def test_the_ui_holds_no_token_gives_way_and_may_die_without_the_api(stack):
    """It ends the UI for good, so it comes last."""
    web = part_of(stack.supervisor, "web")
    assert TOKEN not in web.environ().values()
    assert web.nice() == min(stack.supervisor.nice() + 10, 19)
    for _ in range(3):
        wait_until(lambda: part_of(stack.supervisor, "web")).kill()
        wait_until(lambda: not part_of(stack.supervisor, "web"))
    with httpx.Client(base_url=stack.url) as http:
        wait_until(lambda: "is not running" in http.get("/web/episodes").text)
    assert is_ready(stack.url)
