"""Services that are late, dead, frozen, flooded or of another version."""

import asyncio
import itertools
import socket

import pytest
from starlette.responses import Response

from tests.gateway.servers import LAMP, eventually, port_of, service, service_app, serving, url_of
from tests.gateway.spelling import WORDS, Spelling

QUICK = {"health_interval_s": 0.05, "startup_wait_s": 0}
NEVER = {"health_interval_s": 3600}
OTHER_LAMP = {"problem_id": "mend_other/lamp"}


def other():
    return Spelling("other", "mend_other")


@pytest.fixture
def vacant():
    """The URL of a port that is ours, where nothing listens yet."""
    with socket.socket() as holder:
        holder.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        holder.bind(("127.0.0.1", 0))
        yield url_of(holder)


class Balancer:
    """Takes turns among services, as a proxy does, and can stage a fault for all but /health."""

    def __init__(self, *domains):
        self.apps = [service_app(d) for d in domains]
        self.turns = itertools.cycle(self.apps)
        self.faults = []
        self.thawed = asyncio.Event()
        self.thawed.set()

    async def __call__(self, scope, receive, send):
        if scope["type"] == "http":
            await self.thawed.wait()
            fault = self.faults and scope["path"] != "/health" and self.faults.pop()
            await (Response("<html>", fault) if fault else next(self.turns))(scope, receive, send)


async def test_a_partial_catalogue_is_never_picked_from_nor_a_reason_for_404(
    start, service_url, vacant
):
    gateway = await start(service_urls=[service_url, vacant], **QUICK)
    await eventually(lambda: gateway.metric("bugyard_service_up"))
    await eventually(lambda: _task_ids(gateway))
    for options in ({}, {"seed": 1}, {"index": 0}, {"task_id": "mend_other"}, OTHER_LAMP):
        assert (await gateway.post("/reset", json=options)).status_code == 503
    assert (await gateway.post("/bugyard/num_tasks", json={"split": "test"})).status_code == 503
    assert not await gateway.is_ready() and not (await gateway.ok("/tasks"))["complete"]
    assert (await gateway.ok("/health"))["status"] == "healthy"
    await gateway.reset(task_id="mend_word", seed=1)
    async with service(other(), port_of(vacant)):
        await eventually(gateway.is_ready)
        assert (await gateway.reset(index=0))["observation"]["task_id"] == "mend_other"
        assert (await gateway.post("/reset", json={"task_id": "nothing"})).status_code == 404


async def _task_ids(gateway):
    return [task["task_id"] for task in (await gateway.ok("/tasks"))["tasks"]]


async def test_just_after_the_start_a_reset_waits_for_a_late_service(start, vacant):
    gateway = await start(service_urls=[vacant])
    waiting = asyncio.create_task(gateway.reset(seed=0))
    await gateway.ok("/health")
    async with service(Spelling(), port_of(vacant)):
        assert (await waiting)["observation"]["task_id"] == "mend_word"


async def test_a_dead_domain_stops_no_other_and_its_episodes_resume(start, service_url, vacant):
    gateway = await start(service_urls=[service_url, vacant], health_interval_s=0.05)
    async with service(other(), port_of(vacant)):
        session = (await gateway.reset(**OTHER_LAMP))["session_id"]
    items = [OTHER_LAMP | {"content": "lamp"}] * 2000 + [LAMP | {"content": "lamp"}]
    refused, scored = await asyncio.gather(
        gateway.try_step(session, "lamp"), gateway.ok("/score", {"items": items})
    )
    assert (refused.status_code, refused.headers["retry-after"]) == (503, "1")
    assert [result["score"] for result in scored["results"]] == [None] * 2000 + [1.0]
    assert (await gateway.step(await gateway.start(), "lamp"))["done"]
    assert not (await gateway.ok("/health"))["services"]["other"]["up"]
    assert await gateway.ok("/bugyard/num_tasks", {"split": "test"}) == {"num_tasks": 4}
    retried = asyncio.create_task(gateway.step(session, "lamp"))
    async with service(other(), port_of(vacant)):
        assert (await retried)["observation"]["step"] == 1


async def test_replicas_share_the_work_and_cover_for_a_dead_one(
    start, service_url, spelling, vacant
):
    twin = Spelling()
    async with service(twin, port_of(vacant)):
        gateway = await start(service_urls=[service_url, vacant], **NEVER)
        await eventually(gateway.is_ready)
        for _ in range(4):
            await gateway.step(await gateway.start(), "lamp")
        assert twin.calls["grade"] == spelling.calls["grade"] == 2
    for _ in range(4):
        assert (await gateway.step(await gateway.start(), "lamp"))["reward"] == 1.0
    assert await gateway.metric('bugyard_retries_total{domain="spelling",reason="unreachable"}')


async def test_a_call_to_a_frozen_replica_moves_on_without_waiting_it_out(
    start, stack, service_url
):
    frozen = Balancer(Spelling())
    url = await stack.enter_async_context(serving(frozen))
    stack.callback(frozen.thawed.set)
    patience = {"health_interval_s": 0.05, "health_timeout_s": 0.3, "service_timeout_s": 3600}
    gateway = await start(service_urls=[url, service_url], **patience)
    await eventually(gateway.is_ready)
    sessions = [await gateway.start() for _ in range(4)]
    frozen.thawed.clear()
    replies = await asyncio.gather(*(gateway.step(session, "lamb") for session in sessions))
    assert [reply["observation"]["attempts_left"] for reply in replies] == [2] * 4
    assert await gateway.metric('bugyard_retries_total{domain="spelling",reason="timeout"}')


async def test_a_call_that_hangs_is_tried_twice_and_no_more(start, spelling):
    gateway = await start(service_timeout_s=0.5)
    session = await gateway.start()
    assert (await gateway.try_step(session, "hold")).status_code == 503
    assert (spelling.calls["grade"], (await gateway.state(session))["attempts"]) == (2, 0)


@pytest.mark.parametrize("status", [502, 503, 504, 200])
async def test_a_balancers_error_page_is_retried(start, stack, status):
    balancer = Balancer(Spelling())
    gateway = await start(service_urls=[await stack.enter_async_context(serving(balancer))])
    session = await gateway.start()
    balancer.faults = [status]
    assert (await gateway.step(session, "lamp"))["reward"] == 1.0
    assert not balancer.faults


async def test_a_flooded_domain_is_refused_quickly_and_starves_no_other(
    start, stack, service_url, spelling
):
    url = await stack.enter_async_context(service(other()))
    gateway = await start(service_urls=[service_url, url], service_connections=2, service_backlog=2)
    sessions = [await gateway.start() for _ in range(5)]
    flood = asyncio.gather(*(gateway.step(session, "hold") for session in sessions[:4]))

    async def is_full():
        return await gateway.metric("bugyard_gateway_queue_depth") == 4

    await eventually(is_full)
    assert (await gateway.try_step(sessions[4], "lamp")).status_code == 503
    calm = (await gateway.reset(**OTHER_LAMP))["session_id"]
    assert (await gateway.step(calm, "lamp"))["done"] and spelling.calls["grade"] == 2
    spelling.released.set()
    await flood


async def test_replicas_of_two_versions_are_detected_and_never_mixed(start, stack):
    old, new = Spelling(), Spelling(version="2")
    balancer = Balancer(old, new)
    balancer.turns = itertools.cycle(balancer.apps[:1])
    gateway = await start(
        service_urls=[await stack.enter_async_context(serving(balancer))], **QUICK
    )
    await eventually(gateway.is_ready)
    balancer.turns = itertools.cycle(balancer.apps)
    await eventually(lambda: gateway.metric("bugyard_versions_mixed"))
    for _ in range(6):
        reply = await gateway.step(await gateway.start(), "lamp")
        (result,) = (await gateway.ok("/score", {"items": [LAMP | {"content": "lamp"}]}))["results"]
        assert reply["observation"]["task_version"] == result["task_version"] == "1"
    assert (old.calls["grade"], new.calls["grade"]) == (12, 0)
    assert (await gateway.ok("/health"))["services"]["spelling"]["versions_mixed"]
    balancer.turns = itertools.cycle(balancer.apps[1:])
    await eventually(lambda: _is_unmixed(gateway))
    assert (await gateway.reset())["observation"]["task_version"] == "2"


async def _is_unmixed(gateway):
    return await gateway.metric("bugyard_versions_mixed") == 0


async def test_a_new_version_ends_old_episodes_and_serves_new_ones_at_once(start, vacant):
    async with service(Spelling(), port_of(vacant)):
        gateway = await start(service_urls=[vacant], **NEVER)
        session = await gateway.start()
    async with service(Spelling(version="2"), port_of(vacant)):
        (result,) = (await gateway.ok("/score", {"items": [LAMP | {"content": "lamp"}]}))["results"]
        assert (result["score"], result["task_version"]) == (1.0, "2")
        refused = await gateway.try_step(session, "lamp")
        assert refused.status_code == 409 and "has changed" in refused.json()["detail"]
    async with service(Spelling(version="3"), port_of(vacant)):
        assert (await gateway.reset(**LAMP))["observation"]["task_version"] == "3"


async def test_new_problems_are_noticed_and_old_episodes_go_on(start, vacant):
    async with service(Spelling(), port_of(vacant)):
        gateway = await start(service_urls=[vacant], health_interval_s=0.05)
        session = await gateway.start()
    async with service(Spelling(words=WORDS | {"test": ["fish"]}), port_of(vacant)):

        async def has_fish():
            return (await gateway.post("/reset", json={"problem_id": "mend_word/fish"})).is_success

        await eventually(has_fish)
        assert (await gateway.step(session, "lamp"))["done"]


async def test_a_call_waits_for_a_connection_only_as_long_as_the_queue_limit(start, spelling):
    gateway = await start(service_connections=1, queue_timeout_s=0.1, service_timeout_s=3600)
    first, second = await gateway.start(), await gateway.start()
    held = asyncio.create_task(gateway.step(first, "hold"))
    await eventually(lambda: spelling.calls["grade"])
    assert "BUGYARD_QUEUE_TIMEOUT_S" in (await gateway.try_step(second, "lamp")).text
    spelling.released.set()
    await held
