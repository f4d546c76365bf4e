import asyncio
import json
from socket import SO_RCVBUF, SOL_SOCKET

import pytest
from websockets.exceptions import ConnectionClosed

from tests.gateway.servers import LAMP, eventually, say
from tests.gateway.spelling import WORDS


async def test_a_socket_plays_one_episode_after_another(gateway):
    async with gateway.socket() as socket:
        assert (await say(socket, "state"))["data"]["step_count"] == 0
        for label in ("one", "two"):
            first = await say(socket, "reset", **LAMP, episode_id=label)
            assert first["data"].keys() == {"observation", "reward", "done"}
            assert (await say(socket, "step", content="lamp"))["data"]["reward"] == 1.0
            state = (await say(socket, "state"))["data"]
            assert (state["episode_id"], state["step_count"]) == (label, 1)
        await socket.send('{"type": "close"}')
        await socket.wait_closed()
        assert socket.close_code == 1000


@pytest.mark.parametrize(
    ("message", "code", "status"),
    [
        ("{", "INVALID_JSON", 422),
        (b"\xff\xfe\xfd", "INVALID_JSON", 422),
        ("[" * 100_000, "INVALID_JSON", 422),
        ("[]", "VALIDATION_ERROR", 422),
        ('{"type": ["dance"]}', "UNKNOWN_TYPE", 422),
        ('{"type": "step"}', "VALIDATION_ERROR", 422),
        ('{"type": "step", "data": {"content": "\\ud800"}}', "VALIDATION_ERROR", 422),
        ('{"type": "step", "data": {"content": "fail"}}', "CAPACITY_REACHED", 503),
        ('{"type": "reset", "data": {"task_id": "nothing"}}', "EXECUTION_ERROR", 404),
        (" " * (2 << 20), "VALIDATION_ERROR", 413),
    ],
    ids=lambda value: repr(value)[:40],
)
async def test_an_error_leaves_the_socket_open_and_the_episode_as_it_was(
    gateway, message, code, status
):
    async with gateway.socket() as socket:
        await say(socket, "reset", **LAMP)
        await socket.send(message)
        frame = json.loads(await socket.recv())
        assert (frame["type"], frame["data"]["code"], frame["data"]["status"]) == (
            "error",
            code,
            status,
        )
        reply = (await say(socket, "step", content="lamp"))["data"]
        assert (reply["done"], reply["observation"]["step"]) == (True, 1)


async def test_a_step_before_any_reset_and_an_unknown_session_are_session_errors(gateway):
    async with gateway.socket() as socket:
        assert (await say(socket, "step", content="x"))["data"]["code"] == "SESSION_ERROR"
    async with gateway.socket("/ws?session_id=no%00ne") as socket:
        assert json.loads(await socket.recv())["data"]["code"] == "SESSION_ERROR"
        await socket.wait_closed()


async def test_a_socket_and_http_can_take_turns_at_one_episode(gateway):
    session = await gateway.start()
    async with gateway.socket(f"/ws?session_id={session}") as socket:
        first = await say(socket, "step", content="a", request_id="1")
        assert await gateway.step(session, "a", request_id="1") == first["data"]
        await gateway.step(session, "b")
        assert (await say(socket, "step", content="c"))["data"]["done"]


async def test_128_sessions_at_once_show_no_cross_talk(gateway):
    async def play(number):
        word = WORDS["train"][number % 6]
        async with gateway.socket() as socket:
            await say(socket, "reset", problem_id=f"mend_word/{word}", episode_id=str(number))
            await say(socket, "step", content=f"#{number}")
            probed = await say(socket, "step", content="it", action_type="probe")
            assert probed["data"]["observation"]["feedback"] == f"You asked it about #{number}."
            await say(socket, "step", content=word)
            state = (await say(socket, "state"))["data"]
            return state["episode_id"], state["step_count"], state["solved"]

    assert await asyncio.gather(*map(play, range(128))) == [(str(n), 3, True) for n in range(128)]


@pytest.mark.parametrize("politely", [True, False])
async def test_a_client_that_goes_mid_step_frees_its_slot(start, spelling, politely):
    gateway = await start(max_sockets=1)
    async with gateway.socket() as first:
        await say(first, "reset", **LAMP)
        async with gateway.socket() as second:
            assert json.loads(await second.recv())["data"]["code"] == "CAPACITY_REACHED"
        await first.send('{"type": "step", "data": {"content": "hold"}}')
        await eventually(lambda: spelling.calls["grade"])
        if not politely:
            first.transport.abort()
    spelling.released.set()

    async def is_free():
        return await gateway.metric("bugyard_open_sockets") == 0

    await eventually(is_free)
    async with gateway.socket() as third:
        assert (await say(third, "reset"))["type"] == "observation"


async def test_a_silent_socket_is_closed_in_the_end(start):
    gateway = await start(socket_timeout_s=0.1)
    async with gateway.socket() as socket:
        with pytest.raises(ConnectionClosed):
            await asyncio.wait_for(socket.recv(), 20)


async def test_a_client_that_never_reads_frees_its_slot(start):
    gateway = await start(client_timeout_s=0.2)
    async with gateway.socket(close_timeout=0) as socket:
        await say(socket, "reset", **LAMP)
        socket.transport.get_extra_info("socket").setsockopt(SOL_SOCKET, SO_RCVBUF, 4096)
        socket.transport.pause_reading()
        probe = {"content": "flood", "action_type": "probe", "request_id": "same"}
        for _ in range(1000):
            await socket.send(json.dumps({"type": "step", "data": probe}))

        async def is_free():
            return await gateway.metric("bugyard_open_sockets") == 0

        await eventually(is_free)
        socket.transport.abort()


async def test_a_model_that_writes_raw_actions_is_never_paid_twice(gateway):
    async with gateway.socket() as socket:
        first = await say(socket, "reset", **LAMP, raw_actions=True, reward_mode="delta")
        assert "metadata" not in first["data"]
        replies = [
            (await say(socket, "step", content="lamb", request_id="a"))["data"] for _ in "123"
        ]
        assert [reply["reward"] for reply in replies] == [0.75, 0.0, 0.0] and replies[-1]["done"]
        await say(socket, "reset", **LAMP)
        assert (await say(socket, "step", content=42))["type"] == "error"


@pytest.mark.parametrize(
    ("data", "submitted"),
    [
        ({"content": 42}, "42"),
        ({"content": "\ud800"}, "\\ud800"),
        ({"issues": ["é"]}, '{"issues": ["é"]}'),
        ({"type": "list_tools"}, '{"type": "list_tools"}'),
        ({}, "{}"),
    ],
)
async def test_a_raw_action_that_is_no_action_is_graded_as_text(gateway, data, submitted):
    async with gateway.socket() as socket:
        await say(socket, "reset", **LAMP, raw_actions=True)
        for _ in range(2):
            await socket.send(json.dumps({"type": "step", "data": data, "request_id": "trainers"}))
            assert json.loads(await socket.recv())["data"]["observation"]["attempts_left"] == 2
        record_id = (await say(socket, "state"))["data"]["record_id"]
    assert (await gateway.ok(f"/episodes/{record_id}"))["steps"][0]["content"] == submitted


async def test_raw_probes_past_the_limit_spend_attempts(gateway):
    async with gateway.socket() as socket:
        await say(socket, "reset", **LAMP, raw_actions=True)
        frames = [await say(socket, "step", content="?", action_type="probe") for _ in range(8)]
    assert [frame["data"]["observation"]["attempts_left"] for frame in frames] == [3] * 5 + [
        2,
        1,
        0,
    ]
