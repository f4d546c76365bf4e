"""The web UI in a real browser, behind the real `bugyard serve`."""

import re
import shutil
import subprocess
import sys
from contextlib import AsyncExitStack, suppress

import httpx
import pytest
from playwright.async_api import async_playwright, expect

from bugyard.domains import open_bank
from bugyard.export import choose
from bugyard.web.app import create_web_app
from bugyard_gateway.app import create_app
from bugyard_gateway.settings import GatewaySettings
from bugyard_shared.extraction import candidates
from bugyard_shared.serving import listen
from tests.gateway import servers
from tests.gateway.spelling import Spelling
from tests.processes import environment, free_port, is_ready, part_of, serving, wait_until

TOKEN = "open sesame"
AUTHORIZED = {"Authorization": f"Bearer {TOKEN}"}
MARKUP = "<img src=x onerror=document.title=1><script>document.title=1</script>**b** ${1+1} {{a}}"
QUIET = [
    *("--disable-gpu", "--disable-quic", "--no-first-run", "--disable-sync"),
    *("--disable-background-networking", "--disable-component-update"),
]
expect.set_options(timeout=60_000)


def shows_page(url):
    with suppress(httpx.TransportError):
        return httpx.get(f"{url}/web/").status_code == 200
    return False


@pytest.fixture(scope="module")
def stack(tmp_path_factory):
    """The supervisor's process and its URL."""
    url, data = f"http://127.0.0.1:{(port := free_port())}", tmp_path_factory.mktemp("data")
    with serving("--ui", port=port, data=data, token=TOKEN) as supervisor:
        wait_until(lambda: shows_page(url), 300)
        yield supervisor, url


@pytest.fixture(scope="module")
def url(stack):
    return stack[1]


@pytest.fixture(scope="module")
async def bank():
    async with open_bank() as opened:
        yield opened


@pytest.fixture(scope="module")
async def browser():
    """One profile, whose tabs share cookies and storage, and the cache that makes them quick."""
    if not (chromium := shutil.which("chromium")):
        pytest.skip("Chromium is not on PATH")
    async with async_playwright() as playwright:
        launched = await playwright.chromium.launch(executable_path=chromium, args=QUIET)
        context = await launched.new_context(permissions=["clipboard-read", "clipboard-write"])
        context.set_default_timeout(60_000)
        yield context
        await launched.close()


@pytest.fixture
async def visit(browser):
    """Opens a tab, which must ask no other server for anything, and run no visitor's markup."""
    pages, strays = [], []

    async def open_tab(url, token=None):
        pages.append(page := await browser.new_page())
        own = (url, "data:", "blob:")
        page.on("request", lambda sent: sent.url.startswith(own) or strays.append(sent.url))
        await page.goto(url)
        if token:
            await unlock(page, token)
            await expect(page.locator("#status")).to_contain_text("attempts left")
        return page

    yield open_tab
    for page in pages:
        assert await page.title() == "Bugyard"
        assert await page.locator(".by img, .by script").count() == 0
        await page.close()
    assert strays == []


async def unlock(page, token):
    await page.get_by_label("Token").fill(token)
    await page.get_by_role("button", name="Use this token").click()


async def pick(page, label, option):
    await page.get_by_label(label, exact=True).click()
    await page.get_by_role("option", name=option).click()


async def write(page, editor, text):
    await page.locator(f"#{editor} .cm-content").click()
    await page.keyboard.press("ControlOrMeta+a")
    await page.keyboard.insert_text(text)


async def submit(page, text, then):
    await write(page, "answer", text)
    await page.get_by_role("button", name="Submit").click()
    await expect(page.locator("#status")).to_contain_text(then)


async def probe(page, text):
    await page.get_by_role("button", name="Probe: ").click()
    await write(page, "probe", text)
    await page.get_by_role("button", name="Run probe").click()


async def copied(page, editor):
    await page.locator(f"#{editor}").get_by_role("button", name="Copy").click()
    return await page.evaluate("navigator.clipboard.readText()")


MARKED_UP = {
    "fix_logic_bug": f"raise ValueError({MARKUP!r})",
    "fix_query": f"SELECT '{MARKUP}' AS '<img src=x>'",
    "parse_access_logs": f"def parse(line):\n    return {{'<img src=x>': {MARKUP!r}}}",
}
EVIDENCE = {
    "fix_logic_bug": "Failing cases",
    "fix_query": "CREATE TABLE",
    "parse_access_logs": "A line that it gets wrong",
}


@pytest.mark.parametrize("task", MARKED_UP)
async def test_an_episode_is_played_copied_and_replayed(visit, url, bank, task):
    problem_id = choose(bank.index, task, seed=0)[0].problem_id
    page = await visit(url, TOKEN)
    if task != "fix_logic_bug":
        await pick(page, "Task", task)
    await expect(page.locator("#problem")).to_contain_text(problem_id)
    await expect(page.locator("#problem")).to_contain_text(EVIDENCE[task])
    await probe(page, MARKED_UP[task])
    await expect(page.locator("#probed")).to_contain_text("<img src=x")
    await submit(page, MARKED_UP[task], then=re.compile(r"(2 of 3|4 of 5) attempts left"))
    await expect(page.locator("#result .diff")).to_contain_text(MARKUP)
    await submit(page, candidates(await bank.solution(problem_id))[0], then="Solved.")
    await expect(page.locator("#result .reward")).to_contain_text("1.00")
    await expect(page.get_by_role("button", name="Submit")).to_be_disabled()

    await page.get_by_role("button", name="The same request").click()
    curl, python = await copied(page, "as-curl"), await copied(page, "as-python")

    await page.get_by_role("tab", name="Episodes").click()
    await page.locator("#listing tr", has_text=task).first.click()
    steps = page.locator("#replay .steps > li")
    await expect(steps).to_contain_text(["Step 1: probe", "Step 2: submit", "reward 1.00"])
    await expect(steps.nth(1)).to_contain_text(MARKUP)
    await expect(steps.nth(2).locator(".added, .removed").first).to_be_visible()

    assert TOKEN not in curl + python
    options = {"env": environment(token=TOKEN), "text": True}
    assert '"solved":true' in subprocess.check_output(["sh", "-c", curl], **options)
    assert subprocess.check_output([sys.executable, "-c", python], **options).startswith("1.0 ")


async def test_two_visitors_and_a_script_never_share_an_episode(visit, url):
    reset = {"task_id": "fix_algorithm_bug"}
    httpx.post(f"{url}/reset", json=reset, headers=AUTHORIZED).raise_for_status()
    first, second = await visit(url, TOKEN), await visit(url, TOKEN)
    assert httpx.get(f"{url}/state", headers=AUTHORIZED).json()["task_id"] == reset["task_id"]
    await submit(first, "one", then="2 of 3 attempts left")
    await submit(first, "two", then="1 of 3 attempts left")
    await submit(second, "three", then="2 of 3 attempts left")


async def test_nothing_is_shown_without_the_token(visit, url):
    page = await visit(url)
    await unlock(page, "wrong")
    await expect(page.get_by_role("alert")).to_contain_text("not this server's token")
    await page.get_by_role("tab", name="Episodes").click()
    await expect(page.get_by_role("alert")).to_contain_text("Type the server's token")
    await expect(page.locator("#listing tr, #problem .card")).to_have_count(0)


async def test_the_viewer_filters_pages_and_plots(visit, url):
    with httpx.Client(base_url=url, headers=AUTHORIZED, timeout=60) as http:
        for number in range(17):
            http.post("/reset", json={"task_id": "parse_traces", "episode_id": f"<b>{number}"})
            http.post("/step", json={"content": "def parse(:" if number < 2 else ""})
    page = await visit(url, TOKEN)
    await page.get_by_role("tab", name="Episodes").click()
    await pick(page, "Task played", "parse_traces")
    await expect(page.locator("#charts")).to_contain_text("episodes with an attempt: 17")
    rows = page.locator("#listing tr[data-choice]")
    await expect(rows).to_contain_text(["parse_traces"] * 15)
    await page.get_by_role("button", name="Older").click()
    await expect(rows).to_have_text([re.compile("<b>1"), re.compile("<b>0")])
    await pick(page, "Verdict", "syntax_error")
    await expect(page.locator("#charts")).to_contain_text("episodes with an attempt: 2")
    await page.get_by_label("Score from").fill("0.5")
    await expect(page.locator("#listing")).to_contain_text("No episode matches")

    await page.get_by_role("tab", name="Catalogue").click()
    for task in httpx.get(f"{url}/tasks", headers=AUTHORIZED).json()["tasks"]:
        card = page.locator(
            "#catalogue .card", has=page.get_by_role("heading", name=task["task_id"])
        )
        await expect(card).to_contain_text(f"{task['splits']['train']:,}train")


async def test_a_bad_seed_is_explained_and_loses_nothing(visit, url):
    page = await visit(url, TOKEN)
    await write(page, "answer", "my work")
    await page.get_by_label("Seed").fill("1.5")
    await page.get_by_role("button", name="Start episode").click()
    await expect(page.get_by_role("alert")).to_contain_text("whole number")
    await expect(page.locator("#answer .cm-content")).to_have_text("my work")
    await page.get_by_role("button", name="Random seed").click()
    await expect(page.get_by_label("Seed")).to_have_value(re.compile(r"^\d+$"))
    await expect(page.locator("#answer .cm-content")).not_to_have_text("my work")
    await expect(page.get_by_role("alert")).to_have_count(0)


async def test_an_unknown_domain_plays_and_an_open_server_hides_episodes(
    visit, tmp_path, monkeypatch
):
    async with AsyncExitStack() as parts:
        enter = parts.enter_async_context
        with listen("127.0.0.1", 0) as reserved:
            web_url = servers.url_of(reserved)
        service = await enter(servers.service(Spelling(words={"test": ["<img"]})))
        # `host` is only what the gateway believes: every socket here is on loopback.
        given = {"service_urls": [service], "web_url": web_url, "host": "0.0.0.0"}
        url = await enter(servers.serving(create_app(GatewaySettings(data=tmp_path, **given))))
        monkeypatch.setenv("BUGYARD_URL", url)
        await enter(servers.serving(create_web_app(), servers.port_of(web_url)))
        page = await visit(url)
        await expect(page.locator("#problem")).to_contain_text("Mend <???.")
        await submit(page, "<img", then="Solved.")
        await page.get_by_role("tab", name="Episodes").click()
        await expect(page.get_by_role("alert")).to_contain_text("only on a loopback server")


def test_the_page_knows_its_address_behind_a_tls_proxy(url):
    forwarded = {"host": "demo.test", "x-forwarded-proto": "https"}
    page = httpx.get(f"{url}/web/", headers=forwarded)
    assert '"root":"https://demo.test/web"' in page.text
    assert "default-src 'self'" in page.headers["content-security-policy"]
    assert "x-frame-options" not in page.headers


def test_the_ui_serves_and_takes_no_file(url, tmp_path):
    (file := tmp_path / "private.txt").write_text("private")
    with httpx.Client(base_url=f"{url}/web/") as http:
        for path in (f"gradio_api/file={file}", f"assets/%2e%2e{file}", f"gradio_api/proxy={url}"):
            assert "no such address" in http.get(path).text
        assert "no such address" in http.post("gradio_api/upload", files={"files": b"x"}).text
        value = {"path": str(file), "meta": {"_type": "gradio.FileData"}}
        event = http.post("gradio_api/run/predict", json={"fn_index": 0, "data": [value]})
        assert "only text and numbers" in event.text


def test_the_ui_holds_no_token_gives_way_and_may_die_without_the_api(stack):
    """It ends the UI for good, so it comes last."""
    supervisor, url = stack
    web = part_of(supervisor, "web")
    assert TOKEN not in web.environ().values()
    assert web.nice() == min(supervisor.nice() + 10, 19)
    for _ in range(3):
        wait_until(lambda: part_of(supervisor, "web")).kill()
        wait_until(lambda: not part_of(supervisor, "web"))
    wait_until(lambda: "is not running" in httpx.get(f"{url}/web/").text)
    assert is_ready(url)
