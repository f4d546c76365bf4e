"""A policy earns the same in `bugyard.play`, and under the calls that TRL and verl make."""

import asyncio
import inspect
import json
from copy import deepcopy

import pytest

import bugyard
from bugyard import trl, verl
from bugyard.api import Api
from bugyard.blocking import relay, shared_api
from bugyard.training import verl_episodes
from bugyard_shared.errors import BadInputError, UnavailableError
from tests.toolkit.training.solved import edits_for

LAMP = "mend_word/lamp"


def message(reply):
    """A reply is a text, or a list of (name, arguments)."""
    if isinstance(reply, str):
        return {"role": "assistant", "content": reply}
    made = [{"function": {"name": name, "arguments": given}} for name, given in reply]
    return {"role": "assistant", "tool_calls": made}


async def in_play(url, problem_id, replies, **terms):
    [row], script = trl.rows(problem_ids=[problem_id], tools=True, url=url, **terms), iter(replies)

    async def policy(messages, tools):
        reply = next(script, None)
        return None if reply is None else message(reply)

    async with Api(url, patience_s=0) as api:
        return (await bugyard.play(api, row, policy)).reward


async def in_trl(url, problem_id, replies, **terms):
    [row] = trl.rows(problem_ids=[problem_id], tools=True, url=url, **terms)
    seat, completion = trl.environments(url, patience_s=0)[row["environment"]](), []
    assert seat.reset(**row) is None
    for reply in replies:
        completion.append(message(reply))
        made = () if isinstance(reply, str) else reply
        outputs = await asyncio.gather(*(getattr(seat, name)(**given) for name, given in made))
        completion += [{"role": "tool", "content": output} for output in outputs]
    return trl.Reward(url)(completions=[completion], environments=[seat])[0]


class Sample:
    def __init__(self, row):
        self.tools_kwargs, self.extra_fields = row["extra_info"]["tools_kwargs"], {}


async def in_verl(url, problem_id, replies, **terms):
    [row] = verl.rows(problem_ids=[problem_id], tools=True, url=url, **terms)
    sample, api, response = Sample(row), shared_api(url, None, 0), ""
    for reply in replies:
        if isinstance(reply, str):
            response += reply
            continue
        calls = [relay(verl_episodes.call(api, sample, *call)) for call in reply]
        response += "\n".join([json.dumps(reply), *await asyncio.gather(*calls), "assistant\n"])
    extra_info = deepcopy(row["extra_info"]) | sample.extra_fields
    try:
        return verl.compute_score("", response, problem_id, extra_info, url=url, patience_s=0)[
            "score"
        ]
    except UnavailableError:
        return None


everywhere = pytest.mark.parametrize("earned", [in_play, in_trl, in_verl])


def submits(*words):
    return [("submit", {"content": word}) for word in words]


@everywhere
@pytest.mark.parametrize(
    ("replies", "reward"),
    [
        ([[("probe", {"content": "why"})], submits("laxx", "lamb"), "Done."], 0.75),
        ([submits("lamb"), "lamp"], 1),
        (["lamp"], 1),
        ([submits("xxxx", "xxxx", "xxxx", "lamp")], 0),
        ([[("submit", {}), ("probe", {"code": 1})], submits("lamp")], 1),
        ([[("probe", {"content": "about\nlamp\n"})]], 0),
        ([submits("lamb", "fail", "lamp")], None),
    ],
)
async def test_an_episode_with_one_answer(url, earned, replies, reward):
    assert await earned(url, LAMP, replies) == reward


@everywhere
async def test_a_rows_limits_hold(url, earned):
    assert await earned(url, LAMP, [submits("lamb", "lamp")], max_attempts=1) == 0.75


@everywhere
async def test_a_workspace_is_graded_however_the_policy_ends(server, project, earned):
    edits, view = edits_for(project.solution), [("view", {"path": "."}), ("view", {"bad": 1})]
    assert await earned(server, project.id, [edits]) == 1
    assert await earned(server, project.id, [view, f"```diff\n{project.solution}```"]) == 1
    # A patch that only a tool has shown is not the policy's answer.
    shown = [("run", {"code": f"print({project.solution!r})"})]
    assert await earned(server, project.id, [shown, "I give up."], max_calls=1) == 0


async def test_a_replayed_episode_keeps_its_limits(yard, tmp_path):
    url = yard.start()
    seat = trl.environments(url)["mend_word"]()
    seat.reset(problem_id=LAMP, max_attempts=2)
    await seat.submit(content="lamb")
    yard.start(data=tmp_path / "emptied")
    assert "No attempts are left" in await seat.submit(content="xxxx")


def test_trls_classes_have_the_declared_tools_and_no_others(server, project):
    [row] = trl.rows(problem_ids=[project.id], url=server)
    seat = trl.environments(server)["fix_project"]()
    methods = [name for name, _ in inspect.getmembers(type(seat), inspect.isfunction)]
    declared = [tool["function"]["name"] for tool in json.loads(row["tools"])]
    assert [name for name in methods if name[0] != "_" and name != "reset"] == declared
    assert str(inspect.signature(seat.view)) == "(*, path: str, start: int = None, end: int = None)"
    with pytest.raises(BadInputError, match="environments"):
        trl.Environment(server).reset(**row)


def test_verls_config_has_one_tool_of_each_name_that_fits_every_task(server):
    config = verl.tool_config(["fix_project", "fix_query"], url=server)
    functions = [tool["tool_schema"]["function"] for tool in config["tools"]]
    [submit] = [function for function in functions if function["name"] == "submit"]
    assert "ends the episode" in submit["description"] and "one attempt" in submit["description"]
    assert submit["parameters"]["required"] == []
    assert {"view", "probe"} < {function["name"] for function in functions}
