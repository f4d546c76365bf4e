"""The gateway's side of `/web`, with a stand-in for the UI."""

import asyncio
from contextlib import asynccontextmanager

import pytest
from starlette.requests import Request
from starlette.responses import JSONResponse, StreamingResponse

from bugyard_gateway.access import MAY_VIEW_HEADER
from bugyard_gateway.app import create_app
from bugyard_gateway.settings import GatewaySettings
from bugyard_gateway.web_proxy import TOKEN_HEADER
from bugyard_shared.serving import listen
from tests.gateway.servers import Client, serving, url_of


async def echo(scope, receive, send):
    if scope["type"] == "http":
        request = Request(scope, receive)
        seen = {"url": str(request.url), "body": (await request.body()).decode()}
        headers = {"set-cookie": "a=b", "access-control-allow-origin": "*", "etag": "1"}
        await JSONResponse(seen | dict(request.headers), headers=headers)(scope, receive, send)


@pytest.fixture
def gateway(tmp_path):
    @asynccontextmanager
    async def running(**settings):
        with listen("127.0.0.1", 0) as silent:
            given = GatewaySettings(service_urls=[url_of(silent)], data=tmp_path, **settings)
            async with serving(create_app(given)) as url, Client(url) as client:
                yield client

    return running


@pytest.fixture(scope="module")
async def ui():
    async with serving(echo) as url:
        yield url


async def test_without_a_ui_the_root_leads_to_the_docs(gateway):
    async with gateway() as client:
        assert (await client.get("/")).headers["location"] == "docs"
        assert "'ui' extra" in (await client.get("/web/")).json()["detail"]


async def test_the_root_leads_to_the_ui_by_a_relative_address(gateway, ui):
    async with gateway(web_url=ui) as client:
        assert (await client.get("/?__theme=dark")).headers["location"] == "web/?__theme=dark"
        assert (await client.get("/web")).headers["location"] == "web/"


async def test_a_request_crosses_with_only_the_pages_token_and_no_grant_returns(gateway, ui):
    sent = {"authorization": "Bearer x", "cookie": "c=d", "host": "demo.test", TOKEN_HEADER: "t"}
    async with gateway(web_url=ui) as client:
        reply = await client.post("/web/a?b=%20", content="é", headers=sent)
    seen = reply.json()
    assert (seen["url"], seen["body"]) == (f"{ui}/web/a?b=%20", "é")
    assert (seen["x-forwarded-host"], seen[TOKEN_HEADER]) == ("demo.test", "t")
    assert not {"authorization", "cookie"} & seen.keys()
    assert {"etag", "set-cookie", "access-control-allow-origin"} & set(reply.headers) == {"etag"}


@pytest.mark.parametrize(
    ("settings", "allowed"),
    [({}, True), ({"host": "0.0.0.0"}, False), ({"trusted_proxies": ["127.0.0.1"]}, False)],
)
async def test_only_the_gateway_says_who_may_view_episodes(gateway, ui, settings, allowed):
    claims = {MAY_VIEW_HEADER: "yes", "x-forwarded-for": "192.0.2.7"}
    async with gateway(web_url=ui, **settings) as client:
        assert (MAY_VIEW_HEADER in (await client.get("/web/", headers=claims)).json()) == allowed
        assert (await client.get("/episodes", headers=claims)).is_success == allowed


async def test_the_page_needs_no_token_and_opens_nothing_else(gateway, ui):
    async with gateway(web_url=ui, token="secret") as client:
        assert (await client.get("/web/")).status_code == 200
        assert (await client.get("/web/%2e%2e/episodes")).json()["url"].startswith(ui)
        assert (await client.get("/website")).status_code == 401


async def test_a_reply_is_passed_on_as_it_comes(gateway):
    heard = asyncio.Event()

    async def pieces():
        yield "first"
        await heard.wait()
        yield "second"

    async def slow(scope, receive, send):
        if scope["type"] == "http":
            await StreamingResponse(pieces())(scope, receive, send)

    async with (
        serving(slow) as url,
        gateway(web_url=url) as client,
        client.stream("GET", "/web/stream") as reply,
    ):
        received = reply.aiter_text()
        assert await anext(received) == "first"
        heard.set()
        assert [piece async for piece in received] == ["second"]


async def test_a_visitor_is_told_that_the_ui_is_starting_or_gone(gateway):
    with listen("127.0.0.1", 0) as unanswered:
        async with gateway(web_url=url_of(unanswered)) as client:
            assert "is starting" in (await client.get("/web/")).text
            unanswered.close()
            assert "is not running" in (await client.get("/web/episodes/0")).text
            assert (await client.get("/web/api/start")).json()["detail"].startswith("The web UI")
