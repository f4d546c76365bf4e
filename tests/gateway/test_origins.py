import pytest
from websockets.exceptions import InvalidStatus

from tests.gateway.servers import LAMP, say

PING = {"jsonrpc": "2.0", "id": 1, "method": "ping"}
FOREIGN = [
    {"origin": "https://other.example"},
    {"origin": "null"},
    {"origin": "http://127.0.0.1:1"},
    {"origin": "http://rebound.example", "host": "rebound.example"},
]


@pytest.mark.parametrize("headers", FOREIGN)
async def test_a_foreign_page_is_refused_everywhere(gateway, headers):
    assert (await gateway.post("/mcp", json=PING, headers=headers)).status_code == 403
    for path in ("/episodes", "/web", "/tasks"):
        assert (await gateway.get(path, headers=headers)).status_code == 403


async def test_a_socket_is_open_to_the_servers_own_pages_only(gateway):
    with pytest.raises(InvalidStatus, match="403"):
        await gateway.socket(origin="https://other.example")
    async with gateway.socket(origin=gateway.url) as socket:
        assert (await say(socket, "reset", **LAMP))["type"] == "observation"


async def test_under_a_foreign_host_clients_play_but_see_no_stored_episode(gateway):
    foreign = {"host": "rebound.example:7860"}
    assert (await gateway.post("/reset", json=LAMP, headers=foreign)).status_code == 200
    assert (await gateway.get("/episodes", headers=foreign)).status_code == 403
    for host in ("localhost:1", "[::1]:7860"):
        assert (await gateway.get("/episodes", headers={"host": host})).status_code == 200


async def test_a_proxys_origin_can_be_allowed(start):
    gateway = await start(allowed_origins="https://Bugyard.example/")
    headers = {"origin": "https://bugyard.example"}
    for more in ({}, {"host": "bugyard.example"}):
        assert (await gateway.get("/episodes", headers=headers | more)).status_code == 200


async def test_an_unknown_mcp_version_is_a_400(gateway):
    for version, status in (("1999-01-01", 400), ("2025-06-18", 200)):
        reply = await gateway.post("/mcp", json=PING, headers={"mcp-protocol-version": version})
        assert reply.status_code == status
