"""A workspace episode over each transport, on the real stack."""

import json
from contextlib import AsyncExitStack, asynccontextmanager

import pytest
from openenv.core.mcp_client import MCPToolClient

from bugyard import BugyardAction, BugyardEnv
from bugyard.api import Api
from tests.gateway.servers import Client, eventually, say
from tests.gateway.test_openenv import sdk_client
from tests.processes import free_port, is_ready, part_of, serving, wait_until
from tests.python.projects.playing import PACK, ROUND_UP, ROUNDING

CALLS = [
    ("view", {"path": "pantry/amounts.py"}, "def scale"),
    ("test", {}, "2 failed"),
    ("debug", {"target": "test_thirds_round_up", "commands": ["s", "args"]}, "servings = 3"),
    ("edit", ROUND_UP, "Edited"),
    ("submit", {}, "Solved"),
]


@pytest.fixture(scope="module")
def stack(tmp_path_factory):
    url = f"http://127.0.0.1:{(port := free_port())}"
    with serving(port=port, data=tmp_path_factory.mktemp("data"), packs=PACK) as supervisor:
        wait_until(lambda: is_ready(url))
        yield url, supervisor


@pytest.fixture
async def client(stack):
    async with Client(stack[0]) as opened:
        yield opened


def action(tool, arguments):
    return {"action_type": "tool", "tool": tool, "arguments": arguments}


async def session_of(client, **options):
    return (await client.reset(problem_id=ROUNDING, **options))["session_id"]


@asynccontextmanager
async def http(client):
    session = await session_of(client)
    yield lambda *call: client.step(session, **action(*call))


@asynccontextmanager
async def text(client):
    session = await session_of(client)

    def step(tool, arguments):
        call = json.dumps({"name": tool, "arguments": arguments})
        return client.step(session, f"Next:\n<tool_call>{call}</tool_call>")

    yield step


@asynccontextmanager
async def socket(client):
    async with client.socket() as opened:
        await say(opened, "reset", problem_id=ROUNDING)

        async def step(*call):
            return (await say(opened, "step", **action(*call)))["data"]

        yield step


@asynccontextmanager
async def mcp_sdk(client):
    async with AsyncExitStack() as stack:
        sdk = await sdk_client(stack, f"{client.url}/mcp")
        await sdk.call_tool("start_episode", {"problem_id": ROUNDING})
        assert "debug" in [tool.name for tool in (await sdk.list_tools()).tools]

        async def step(*call):
            return (await sdk.call_tool(*call)).structuredContent

        yield step


@asynccontextmanager
async def openenv_mcp(client):
    async with MCPToolClient(base_url=client.url) as env:
        await env.reset(problem_id=ROUNDING)
        yield lambda tool, arguments: env.call_tool(tool, **arguments)


@asynccontextmanager
async def typed(client, session_id=None):
    async with BugyardEnv(client.url, session_id=session_id) as env:
        if not session_id:
            await env.reset(problem_id=ROUNDING)

        async def step(tool, arguments):
            result = await env.step(BugyardAction.call(tool, **arguments))
            return vars(result) | {"observation": result.observation.model_dump()}

        yield step


@pytest.mark.parametrize("transport", [http, text, socket, mcp_sdk, openenv_mcp, typed])
async def test_an_episode_reaches_a_reward_of_1(client, transport):
    async with transport(client) as step:
        for made, (tool, arguments, shown) in enumerate(CALLS, 1):
            reply, is_last = await step(tool, arguments), tool == "submit"
            observation = reply["observation"]
            assert shown in observation["feedback"]
            assert (reply["reward"], reply["done"]) == (is_last, is_last)
            assert (observation["level"], observation["calls_left"]) == (
                1,
                0 if is_last else 40 - made,
            )
    assert observation["changed_files"] == ["pantry/amounts.py"]


async def test_an_episode_goes_on_across_kill_9_of_the_gateway_and_the_service(client, stack):
    async with typed(client, await session_of(client)) as step:
        await step("edit", ROUND_UP)
        for name in ("gateway", "python"):
            (victim := part_of(stack[1], name)).kill()
            await eventually(lambda: part_of(stack[1], name) not in (None, victim))  # noqa: B023
            assert (await step("test", {}))["observation"]["feedback"].startswith("0 failed")
        assert (await step("submit", {}))["reward"] == 1


@pytest.mark.parametrize(
    "mistake",
    [
        {"action_type": "tool"},
        action(7, {}),
        action("view", "."),
        action("view", {"path": "a\0b"}),
        action("nothing", None),
        {"content": "<tool_call>" + "[" * 5000},
        {"content": "--- a/pantry/stock.py\n+++ b/pantry/stock.py\n@@\n-no such line\n+other\n"},
    ],
)
async def test_a_mistake_costs_a_call_and_is_no_error(client, mistake):
    reply = await client.step(await session_of(client, max_calls=3), **mistake)
    assert (reply["reward"], reply["done"], reply["observation"]["calls_left"]) == (0, False, 2)


async def test_a_raw_action_that_is_invalid_costs_a_call(client):
    async with client.socket() as opened:
        await say(opened, "reset", problem_id=ROUNDING, raw_actions=True)
        for data in ({"action_type": "sing"}, {"content": 5}, {}):
            reply = (await say(opened, "step", **data))["data"]
        assert (reply["done"], reply["observation"]["calls_left"]) == (False, 37)


async def test_a_repeated_call_counts_once_and_is_stored(client):
    session = await session_of(client)
    first = await client.step(session, **action("edit", ROUND_UP), request_id="1")
    assert await client.step(session, **action("edit", ROUND_UP), request_id="1") == first
    assert (await client.step(session, action_type="noop"))["reward"] == 1
    stored = await client.ok(f"/episodes/{(await client.state(session))['record_id']}")
    assert [step["action_type"] for step in stored["steps"]] == ["tool", "noop"]


async def test_workspace_tasks_declare_their_tools_and_are_played_only_by_name(client):
    async with Api(client.url) as api:
        [task] = [task for task in await api.tasks() if task.task_id == "pantry"]
        assert [tool.name for tool in task.tools] == [
            "view",
            "search",
            "edit",
            "run",
            "test",
            "debug",
            "submit",
        ]
        assert task.tools[0].input_schema["required"] == ["path"]
        assert task.levels == {1: 5, 2: 4, 3: 3, 4: 2}
        assert not any(problem.level for problem in await api.problems("train"))
        assert ROUNDING in [p.problem_id for p in await api.problems("train", workspace=True)]
    assert (await client.reset(task_id="pantry", level=4))["observation"]["level"] == 4
    assert "name one" in (await client.post("/reset", json={"level": 1})).json()["detail"]
