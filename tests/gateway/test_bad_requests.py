import asyncio
import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bugyard_gateway.wire import ResetRequest, StepRequest
from tests.gateway.servers import LAMP, port_of, say


@pytest.mark.parametrize(
    ("path", "body", "status", "advice"),
    [
        ("/reset", b"{", 422, "not valid JSON"),
        ("/reset", b'{"a": "\xff"}', 422, "not valid JSON"),
        ("/reset", b"[]", 422, "JSON object"),
        ("/reset", b"[" * 100_000, 422, "nested"),
        ("/reset", b'{"seed": NaN}', 422, "seed"),
        ("/reset", b'{"seed": "one"}', 422, "seed"),
        ("/reset", b'{"seed": %s}' % (b"9" * 5000), 422, "digits"),
        ("/reset", b'{"index": %s}' % (b"9" * 4000), 422, "index"),
        ("/reset", b'{"index": -1}', 404, "0 to 5"),
        ("/reset", b'{"split": "dev"}', 422, "'validation'"),
        ("/reset", b'{"task_id": "mend_wrod"}', 404, "Did you mean 'mend_word'?"),
        ("/reset", b'{"task_id": "\\ud800"}', 422, "task_id"),
        ("/reset", b'{"episode_id": "a\\u0000"}', 422, "episode_id"),
        ("/reset", b'{"problem_id": "mend_word/zzzz"}', 404, "Unknown problem"),
        ("/reset", b'{"problem_id": "mend_word/lamp", "task_id": "other"}', 422, "not in task"),
        ("/reset", b'{"split": "test", "category": "animal"}', 404, "Try split"),
        ("/step", b"{}", 422, "`content`"),
        ("/step", b'{"action": "lamp"}', 422, "action"),
        ("/step", b'{"content": 7}', 422, "content"),
        ("/step", b'{"content": "\\udfff"}', 422, "content"),
        ("/step", b'{"content": "a", "fixed_code": "b"}', 422, "send one"),
        ("/step", b'{"content": "a", "action_type": "dance"}', 422, "'probe'"),
        ("/step", b'{"content": "a", "session_id": "unknown"}', 404, "Unknown session_id"),
        ("/step", b'{"content": "a", "session_id": ""}', 404, "Unknown session_id"),
        ("/step", b" " * (2**20 + 1), 413, "1 MiB"),
        ("/score", b'{"items": 3}', 422, "items"),
        ("/bugyard/task", b'{"split": "train"}', 422, "index"),
    ],
    ids=lambda value: repr(value)[:30],
)
async def test_a_bad_request_is_told_what_to_change(gateway, path, body, status, advice):
    response = await gateway.post(path, content=body)
    assert response.status_code == status
    assert advice in response.json()["detail"] and len(response.text) < 500


async def first_line_after(gateway, request):
    reader, writer = await asyncio.open_connection("127.0.0.1", port_of(gateway.url))
    try:
        writer.write(request)
        return await asyncio.wait_for(reader.readline(), 20)
    finally:
        writer.close()


@pytest.mark.parametrize(("path", "size"), [(b"/step", 2**20 + 1), (b"/score", 2**25 + 1)])
async def test_a_declared_oversize_is_refused_before_the_body_is_sent(gateway, path, size):
    request = b"POST %s HTTP/1.1\r\nhost: x\r\ncontent-length: %d\r\n\r\n" % (path, size)
    assert b" 413 " in await first_line_after(gateway, request)


async def test_an_endless_chunked_body_is_refused_at_the_limit(gateway):
    head = b"POST /mcp HTTP/1.1\r\nhost: x\r\ntransfer-encoding: chunked\r\n\r\n"
    chunk = b"10000\r\n" + b" " * 0x10000 + b"\r\n"
    assert b" 413 " in await first_line_after(gateway, head + chunk * 17)


async def test_a_body_that_never_comes_times_out(start):
    gateway = await start(client_timeout_s=0.1)
    request = b"POST /reset HTTP/1.1\r\nhost: x\r\ncontent-length: 9\r\n\r\n{"
    assert b" 408 " in await first_line_after(gateway, request)


awkward = ["\ud800", "\x00", "", "mend_word", "mend_word/lamp", "probe", "noop", "train", "é" * 300]
texts = st.sampled_from(awkward) | st.text(st.characters(), max_size=5)
leaves = st.none() | st.booleans() | st.floats() | st.integers() | st.just(10**400) | texts
names = {*ResetRequest.model_fields, *StepRequest.model_fields, "items", "start", "stop", "name"}
keys = st.sampled_from([*sorted(names - {"session_id"}), "arguments", "type", "\ud800"])
values = leaves | st.lists(leaves, max_size=2) | st.dictionaries(keys, leaves, max_size=2)
bodies = st.dictionaries(
    keys, values | st.lists(st.dictionaries(keys, leaves), max_size=2), max_size=3
)


@given(body=bodies)
async def test_no_json_is_our_failure(gateway, body):
    session = {"session_id": await gateway.start()}
    call = {"jsonrpc": "2.0", "id": 1, "method": "tools/call"}
    requests = {
        "/reset": body,
        "/step": {"content": "x"} | body | session,
        "/score": {"items": [body, LAMP | body]},
        "/bugyard/task_range": {"split": "train"} | body,
        "/mcp": call | {"params": {"name": "submit", "arguments": body} | body | session},
    }
    for path, sent in requests.items():
        response = await gateway.post(path, content=json.dumps(sent))
        assert response.status_code in (200, 404, 422), (path, response.text)
        assert "safe to retry" not in response.text
    async with gateway.socket() as socket:
        for kind in ("reset", "step", "mcp"):
            await socket.send(json.dumps({"type": kind, "data": body}))
            assert "safe to retry" not in await socket.recv()
        assert (await say(socket, "state"))["type"] == "state"
