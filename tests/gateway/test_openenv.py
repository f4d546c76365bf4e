"""The gateway against OpenEnv's own clients and validators, and the official MCP SDK."""

import asyncio
import json
from contextlib import AsyncExitStack
from pathlib import Path
from types import SimpleNamespace

import httpx
import pytest
from jsonschema import Draft202012Validator
from mcp import ClientSession, McpError
from mcp.client.streamable_http import streamable_http_client
from openenv.cli._validation import validate_running_environment
from openenv.core import GenericEnvClient
from openenv.core.env_server import types
from openenv.core.env_server.mcp_types import CallToolAction, ListToolsAction
from openenv.core.mcp_client import MCPToolClient
from openenv.validation.graders.runtime import basic
from openenv.validation.parsers.openenv_yaml import OpenEnvYamlParser
from openenv.validation.runner import run_validation
from openenv.validation.runtime.collector import collect_runtime_evidence
from openenv.validation.runtime.contracts import RuntimePlan
from openenv.validation.types import Level
from pydantic import create_model

from tests.gateway.servers import LAMP, say, service
from tests.gateway.spelling import Spelling

ROOT = Path(__file__).parents[2]


async def test_openenv_validates_the_running_server(gateway):
    report = await asyncio.to_thread(validate_running_environment, gateway.url, 30)
    assert report["passed"], report["summary"]
    types.EnvironmentMetadata(**await gateway.ok("/metadata"))
    types.SchemaResponse(**await gateway.ok("/schema"))


def test_openenv_validates_the_manifest():
    report = run_validation(ROOT, max_level=Level.STATIC, skip_build=True)
    statuses = {result.check_id: result.status.value for result in report.results}
    assert statuses["static.manifest"] == "pass" and "fail" not in statuses.values()


@pytest.mark.filterwarnings("ignore:connect.. must be used as a context:DeprecationWarning")
async def test_openenvs_runtime_checks_hold_on_what_its_collector_records(gateway):
    actions = [
        {"content": "?", "action_type": "probe"},
        {"action_type": "noop"},
        {"content": "lamp"},
    ]
    reset = {"episode_id": "checked", "seed": 0, "options": LAMP | {"unknown": 1}}
    plan = RuntimePlan(plan_schema_version="1", reset=reset, actions=actions)
    evidence = await asyncio.to_thread(
        collect_runtime_evidence, gateway.url, plan, episode_timeout_s=60
    )
    assert evidence.failure_reason is None
    subject = SimpleNamespace(runtime_evidence=evidence, manifest=OpenEnvYamlParser().parse(ROOT))
    for grader in (
        basic.RewardWellFormedGrader,
        basic.ObservationSchemaGrader,
        basic.StateContractGrader,
    ):
        result = grader().run(subject)
        assert result.status.value == "pass", result.evidence


async def test_the_schema_covers_every_domains_fields(start, stack, service_url):
    slip = create_model("Slip", position=(str, ...))
    fields = create_model("Fields", slips=(list[slip], ...), colour=(str, ...))
    url = await stack.enter_async_context(service(Spelling("other", "mend_other", fields=fields)))
    gateway = await start(service_urls=[service_url, url])
    schemas = await gateway.ok("/schema")
    assert schemas["action"]["required"] == ["content"]
    observation = (await gateway.step(await gateway.start(), "x"))["observation"]
    assert {*observation, "colour"} <= schemas["observation"]["properties"].keys()
    fits = Draft202012Validator(schemas["observation"]).is_valid
    assert fits(observation) and fits(observation | {"slips": [{"position": "first"}]})
    assert not fits(observation | {"slips": [{"position": None}]})
    assert (await gateway.ok("/state")).keys() == schemas["state"]["properties"].keys()


async def test_replies_fit_what_openapi_documents(gateway):
    document = await gateway.ok("/openapi.json")
    record = (await gateway.state(await gateway.start()))["record_id"]
    body = LAMP | {
        "content": "x",
        "split": "test",
        "index": 1,
        "items": [LAMP, LAMP | {"content": ""}],
    }
    for path, operations in document["paths"].items():
        for method, operation in operations.items():
            assert (
                method != "post"
                or operation["requestBody"]["content"]["application/json"]["schema"]
            )
            for sent in (body, {"split": 1, "items": 1}):
                response = await gateway.request(method, path.replace("{id}", record), json=sent)
                ((kind, media),) = operation["responses"][str(response.status_code)][
                    "content"
                ].items()
                assert response.headers["content-type"].startswith(kind)
                if kind == "application/json":
                    schema = media["schema"] | {"components": document["components"]}
                    Draft202012Validator(schema).validate(response.json())


async def test_the_generic_client_plays_an_episode(gateway):
    async with GenericEnvClient(base_url=gateway.url) as env:
        assert (await env.reset(**LAMP)).observation["prompt"] == "Mend l???."
        result = await env.step({"content": "lamp"})
        assert (result.reward, result.done, (await env.state())["step_count"]) == (1.0, True, 1)
        with pytest.raises(RuntimeError, match="episode is over"):
            await env.step({"content": "lamp"})


async def test_openenvs_mcp_client_gets_rewards_and_no_way_to_swap_its_problem(gateway):
    async with MCPToolClient(base_url=gateway.url) as env:
        await env.reset(**LAMP)
        assert [tool.name for tool in await env.list_tools()] == ["probe", "submit"]
        assert len((await env.step(ListToolsAction())).observation.tools) == 2
        with pytest.raises(RuntimeError, match="Unknown tool"):
            await env.call_tool("start_episode")
        with pytest.raises(RuntimeError, match="queue is full"):
            await env.call_tool("submit", content="fail")
        assert (await env.call_tool("probe", content="why"))["reward"] == 0.0
        near = await env.step(CallToolAction(tool_name="submit", arguments={"content": "lamb"}))
        assert (near.reward, near.done) == (0.8, False)
        last = await env.call_tool("submit", content="lamp")
        assert (last["reward"], last["done"], (await env.state()).step_count) == (1.0, True, 3)
        with pytest.raises(RuntimeError, match="episode is over"):
            await env.call_tool("submit", content="lamp")


async def sdk_client(stack, url):
    http = await stack.enter_async_context(httpx.AsyncClient(trust_env=False))
    read, write, _ = await stack.enter_async_context(streamable_http_client(url, http_client=http))
    client = await stack.enter_async_context(ClientSession(read, write))
    await client.initialize()
    return client


async def test_the_mcp_sdk_starts_and_plays_an_episode(gateway):
    async with AsyncExitStack() as stack:
        client = await sdk_client(stack, f"{gateway.url}/mcp")
        names = [tool.name for tool in (await client.list_tools()).tools]
        assert names == ["probe", "submit", "start_episode"]
        assert (await client.call_tool("submit", {"content": "lamp"})).isError
        first = await client.call_tool("start_episode", LAMP)
        assert json.loads(first.content[0].text)["prompt"] == "Mend l???."
        with pytest.raises(McpError, match="queue is full"):
            await client.call_tool("submit", {"content": "fail"})
        last = await client.call_tool("submit", {"content": "lamp"})
        for result in (last.structuredContent, json.loads(last.content[0].text)):
            assert (result["reward"], result["done"]) == (1.0, True)


async def test_the_mcp_sdk_in_a_trainers_session_cannot_start_an_episode(gateway):
    async with AsyncExitStack() as stack:
        client = await sdk_client(stack, f"{gateway.url}/mcp?session_id={await gateway.start()}")
        assert [tool.name for tool in (await client.list_tools()).tools] == ["probe", "submit"]
        with pytest.raises(McpError, match="Unknown tool"):
            await client.call_tool("start_episode", {})
        assert (await client.call_tool("submit", {"content": "lamp"})).structuredContent["done"]


def rpc(method, **params):
    return {"jsonrpc": "2.0", "id": 7, "method": method, "params": params}


async def test_json_rpc_errors_have_their_standard_codes(gateway):
    bodies = ["{", "{}", json.dumps(rpc("dance")), json.dumps(rpc("tools/call"))]
    replies = [(await gateway.post("/mcp", content=body)).json() for body in bodies]
    assert [reply["error"]["code"] for reply in replies] == [-32700, -32600, -32601, -32602]


async def test_a_closed_mcp_session_is_gone(gateway):
    session = (await gateway.ok("/mcp", rpc("openenv/session/create")))["result"]
    assert (await gateway.ok("/mcp", rpc("openenv/session/close", **session)))["result"]["closed"]
    assert "error" in await gateway.ok("/mcp", rpc("tools/list", **session))
    opened = await gateway.post("/mcp", json=rpc("initialize"))
    headers = {"mcp-session-id": opened.headers["mcp-session-id"]}
    assert (await gateway.delete("/mcp", headers=headers)).status_code == 204
    assert (await gateway.post("/mcp", json=rpc("ping"), headers=headers)).status_code == 404


async def test_mcp_is_also_spoken_over_both_sockets(gateway):
    submit = rpc("tools/call", name="submit", arguments={"content": "lamp"})
    async with gateway.socket() as socket:
        await say(socket, "reset", **LAMP)
        assert (await say(socket, "mcp", **submit))["data"]["result"]["data"]["done"]
    async with gateway.socket(f"/mcp?session_id={await gateway.start()}") as socket:
        await socket.send(json.dumps(submit))
        assert json.loads(await socket.recv())["result"]["data"]["done"]
