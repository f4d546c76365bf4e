import asyncio

import pytest
from starlette.responses import HTMLResponse

from bugyard.api import Api
from bugyard_gateway.app import create_app
from bugyard_gateway.settings import GatewaySettings
from bugyard_gateway.wire import UnauthorizedError
from bugyard_shared.errors import (
    BadInputError,
    ConflictError,
    NotFoundError,
    TooLargeError,
    UnavailableError,
)
from tests.gateway.servers import serving

LAMP = "mend_word/lamp"


@pytest.fixture
async def api(url):
    async with Api(f" {url}/ ", patience_s=0) as client:
        yield client


async def test_an_episode_is_played_to_its_end(api):
    session = (await api.reset(problem_id=LAMP)).session_id
    assert "You asked why" in (await api.step(session, "why", "probe")).observation.feedback
    assert (await api.step(session, action_type="noop")).observation.score == 0.25
    last = await api.step(session, "lamp")
    assert (last.reward, last.done, (await api.state(session)).step_count) == (1, True, 3)
    with pytest.raises(ConflictError, match="is over"):
        await api.step(session, "lamp")


async def test_the_catalogue_has_every_split(api):
    assert len((await api.catalogue()).problems) == 9
    assert [problem.index for problem in await api.problems("train", 1, 3)] == [1, 2]


async def test_a_refusal_keeps_its_kind_and_message(api):
    with pytest.raises(NotFoundError, match="Did you mean 'mend_word'"):
        await api.reset(task_id="mend_wrd")
    with pytest.raises(BadInputError, match="split"):
        await api.reset(split="dev")
    with pytest.raises(TooLargeError):
        await api.step("any", "x" * (1 << 20))


async def test_a_batch_past_the_body_limit_is_scored_in_order(api):
    padding = "é" * 200_000 + "\n"  # JSON takes six bytes for each.
    results = await api.score((LAMP, padding + word) for word in ["lamp", "lamb", "xxxx"] * 10)
    assert [result.score for result in results] == [1, 0.75, 0] * 10
    assert await api.score([]) == []


async def test_a_step_whose_reply_is_lost_counts_once(service_url, tmp_path):
    gateway = create_app(GatewaySettings(service_urls=[service_url], data=tmp_path))
    dropped = []

    async def drop(message):
        dropped.append(message)

    async def flaky_proxy(scope, receive, send):
        if scope.get("path") != "/step" or dropped:
            return await gateway(scope, receive, send)
        await gateway(scope, receive, drop)
        await HTMLResponse("Bad gateway", 502)(scope, receive, send)

    async with serving(flaky_proxy) as url, Api(url) as api:
        session = (await api.reset(problem_id=LAMP)).session_id
        assert (await api.step(session, "lamb")).observation.attempts_left == 2
        assert dropped[0]["status"] == 200


async def test_a_request_waits_for_a_server_that_comes_back(yard):
    async with Api(yard.start()) as api:
        yard.stop()
        waiting = asyncio.create_task(api.reset(problem_id=LAMP))
        await asyncio.sleep(0.1)
        assert not waiting.done()
        yard.start()
        assert (await waiting).observation.problem_id == LAMP


async def test_a_stopped_server_is_named_without_the_password_in_its_url(yard):
    url = yard.start()
    yard.stop()
    async with Api(url.replace("//", "//me:secret@"), patience_s=0) as api:
        with pytest.raises(UnavailableError, match=f"No answer from {url}"):
            await api.tasks()


async def test_the_token_comes_from_the_argument_or_else_the_environment(yard, monkeypatch):
    monkeypatch.setenv("BUGYARD_URL", yard.start(token="right"))
    monkeypatch.setenv("BUGYARD_TOKEN", "right\n")
    async with Api() as api, Api(token="wrong") as stranger:
        assert await api.tasks()
        with pytest.raises(UnauthorizedError, match="BUGYARD_TOKEN"):
            await stranger.tasks()


@pytest.mark.parametrize("status", [200, 404])
async def test_another_kind_of_server_is_called_so(status):
    async def website(scope, receive, send):
        if scope["type"] == "http":
            await HTMLResponse("<h1>Welcome</h1>", status)(scope, receive, send)

    async with serving(website) as url, Api(url) as api:
        with pytest.raises(BadInputError, match="is not a Bugyard server's"):
            await api.tasks()


@pytest.mark.parametrize(
    "options",
    [{"url": "localhost:7860"}, {"url": "http://"}, {"url": "http://a:b"}, {"token": "a\nb"}],
)
def test_a_malformed_url_or_token_is_refused_before_any_request(options):
    with pytest.raises(BadInputError, match=r"URL|token"):
        Api(**options)
