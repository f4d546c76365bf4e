import asyncio

import pytest
from websockets.exceptions import InvalidStatus

from tests.gateway.servers import LAMP, Client, eventually, say


async def test_without_an_id_a_request_means_the_latest_episode_never_named(start, store):
    gateway = await start(**store)
    assert (await gateway.ok("/state"))["step_count"] == 0
    assert (await gateway.post("/step", json={"content": "x"})).status_code == 404
    await gateway.start(episode_id="older")
    newer = await gateway.start(episode_id="newer")
    await gateway.ok("/step", {"content": "x"})
    assert (await gateway.ok("/state"))["episode_id"] == "newer"
    assert (await gateway.state(newer))["step_count"] == 1
    assert (await gateway.ok("/state"))["episode_id"] == "older"


async def test_an_id_in_the_query_of_a_step_is_honoured(gateway):
    older, newer = await gateway.start(), await gateway.start()
    await gateway.ok(f"/step?session_id={older}", {"content": "x"})
    assert [(await gateway.state(s))["step_count"] for s in (older, newer)] == [1, 0]


@pytest.mark.parametrize(("proxies", "seen"), [("127.0.0.0/8", "first"), ("10.0.0.1", "second")])
async def test_only_a_trusted_proxy_may_say_who_the_client_is(start, proxies, seen):
    gateway = await start(trusted_proxies=proxies)
    first, second = ({"x-forwarded-for": f"192.0.2.{n}"} for n in (1, 2))
    await gateway.post("/reset", json={"episode_id": "first"}, headers=first)
    await gateway.post("/reset", json={"episode_id": "second"}, headers=second)
    assert (await gateway.get("/state", headers=first)).json()["episode_id"] == seen


async def test_a_shared_server_can_insist_on_ids(start):
    gateway = await start(implicit_sessions=False)
    session = await gateway.start()
    refused = await gateway.post("/step", json={"content": "lamp"})
    assert refused.status_code == 422 and "session_id" in refused.json()["detail"]
    assert (await gateway.step(session, "lamp"))["done"]


async def test_a_repeated_step_gets_the_first_reply_even_after_the_end(start, store, spelling):
    gateway = await start(**store)
    session = await gateway.start()
    near = await gateway.step(session, "lamb", request_id="a")
    last = await gateway.step(session, "lamp", request_id="b")
    assert await gateway.step(session, "lamb", request_id="a") == near
    assert await gateway.step(session, "lamp", request_id="b") == last
    assert (spelling.calls["grade"], (await gateway.state(session))["attempts"]) == (2, 2)
    assert not (await gateway.step(await gateway.start(), "x", request_id="b"))["done"]


async def race(spelling, steps):
    """Let all of the steps reach the service before any is answered."""
    racing = asyncio.gather(*steps)
    await eventually(lambda: spelling.calls["grade"] == len(steps))
    spelling.released.set()
    return await racing


async def test_steps_racing_through_two_gateways_never_share_an_attempt(start, store, spelling):
    gateways = [await start(**store), await start(**store)]
    session = await gateways[0].start(reward_mode="delta")
    steps = [gateways[n % 2].try_step(session, "hold\nlamb") for n in range(8)]
    responses = await race(spelling, steps)
    assert sorted(response.status_code for response in responses) == [200] * 3 + [409] * 5
    replies = [response.json() for response in responses if response.status_code == 200]
    assert sorted(reply["observation"]["attempts_left"] for reply in replies) == [0, 1, 2]
    assert sum(reply["reward"] for reply in replies) == 0.75


async def test_racing_repeats_of_one_step_count_once(start, store, spelling):
    gateways = [await start(**store), await start(**store)]
    session = await gateways[0].start()
    steps = [gateways[n % 2].step(session, "hold\nlamp", request_id="same") for n in range(6)]
    first, *others = await race(spelling, steps)
    assert others == [first] * 5
    assert (await gateways[1].state(session))["attempts"] == 1


async def test_an_idle_session_expires_unless_a_socket_is_open(start):
    gateway = await start(session_timeout_s=0.8)
    attached = await gateway.start()
    async with gateway.socket(f"/ws?session_id={attached}") as guest, gateway.socket() as own:
        await say(own, "reset", **LAMP)
        idle = await gateway.start()

        async def has_expired():
            return (await gateway.get(f"/state?session_id={idle}")).status_code == 404

        await eventually(has_expired)
        assert "BUGYARD_SESSION_TIMEOUT_S" in (await gateway.try_step(idle, "x")).text
        for socket in (guest, own):
            assert (await say(socket, "step", content="lamp"))["data"]["done"]


async def test_a_token_guards_everything_but_health_and_the_docs(start):
    gateway = await start(token="sesame")
    for path in ("/health", "/ready", "/docs", "/openapi.json"):
        assert (await gateway.get(path)).status_code == 200
    paths = (await gateway.ok("/openapi.json"))["paths"]
    for path in paths.keys() - {"/health", "/ready"}:
        for method in paths[path]:
            for given in (b"", b"Bearer sesam", b"Basic sesame", b"Bearer s\xe9same"):
                response = await gateway.request(method, path, headers={"authorization": given})
                assert (response.status_code, response.headers["www-authenticate"]) == (
                    401,
                    "Bearer",
                )
    with pytest.raises(InvalidStatus, match="401"):
        await gateway.socket()
    headers = {"authorization": "Bearer sesame"}
    async with Client(gateway.url, headers=headers) as member:
        assert (await member.step(await member.start(), "lamp"))["done"]
    async with gateway.socket(additional_headers=headers) as socket:
        assert (await say(socket, "reset"))["type"] == "observation"
