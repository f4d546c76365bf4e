"""Under every adapter, near misses before the fix never earn more than the fix at once."""

import json

import httpx
import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st
from openenv.core.generic_client import GenericEnvClient

from bugyard import verifiers, verl
from bugyard.blocking import wait
from bugyard.trl import Environment, Reward, rows
from bugyard_shared.text import fenced

LAMP = "mend_word/lamp"


def trl_reward(url, problem_id, replies):
    chat = [{"role": "assistant", "content": "\n".join(replies)}]
    return Reward(url)(completions=[chat], problem_id=[problem_id])[0]


def verl_score(url, problem_id, replies):
    return verl.compute_score("bugyard", "\n".join(replies), problem_id, url=url)["score"]


def trl_environment(url, problem_id, replies):
    env = Environment(url)
    env.reset(problem_id=problem_id)
    for reply in replies:
        wait(env.submit(reply))
    return env.get_reward()


def verifiers_sum(url, problem_id, replies, **overrides):
    [reset] = verifiers.taskset(problem_id.partition("/")[0], limit=1, url=url)["resets"]
    schema = httpx.get(f"{url}/schema").json()["action"]
    # The adapter takes these titles to mean MCP, and would send a reply as the name of a tool.
    assert schema["title"] not in ("Action", "CallToolAction", "ListToolsAction")
    assert schema["required"] == ["content"]
    return wait(summed(url, reset | {"problem_id": problem_id} | overrides, replies))


async def summed(url, reset, replies):
    """What verifiers' adapter does: a reply that is a JSON object is itself the action."""
    total = 0
    async with GenericEnvClient(url) as env:
        await env.reset(**reset)
        for reply in replies:
            try:
                parsed = json.loads(reply)
            except ValueError:
                parsed = reply
            result = await env.step(parsed if isinstance(parsed, dict) else {"content": parsed})
            total += result.reward
            if result.done:
                break
    return round(total, 5)


ADAPTERS = [trl_reward, verl_score, trl_environment, verifiers_sum]


@pytest.mark.parametrize("earned", ADAPTERS)
@settings(max_examples=6)
@given(misses=st.lists(st.sampled_from(["xxxx", "lxxx", "laxx", "lamb"]), min_size=1, max_size=4))
@example(misses=["laxx", "lamb"])
def test_no_order_of_near_misses_pays(url, earned, misses):
    assert earned(url, LAMP, [*misses, "lamp"]) <= earned(url, LAMP, ["lamp"]) == 1
    assert earned(url, LAMP, misses) < 1


@pytest.mark.parametrize("earned", ADAPTERS)
def test_resubmitting_the_broken_program_before_the_fix_does_not_pay(server, solution, earned):
    [row] = rows("fix_logic_bug", limit=1, url=server)
    with GenericEnvClient(server).sync() as env:
        miss = fenced(env.reset(**row).observation["buggy_code"], "python")
    problem_id, fix = row["problem_id"], solution(row["problem_id"])
    assert 0 < earned(server, problem_id, [miss]) < 1
    assert earned(server, problem_id, [miss, miss, fix]) <= earned(server, problem_id, [fix]) == 1


def test_summing_shaped_rewards_would_pay_for_near_misses(url):
    assert verifiers_sum(url, LAMP, ["laxx", "lamb", "lamp"], reward_mode="shaped") > 2


def test_a_policy_that_writes_its_own_request_id_is_not_paid_twice(url):
    repeated = json.dumps({"content": "lamb", "request_id": "again"})
    assert verifiers_sum(url, LAMP, [repeated] * 5) == 0.75


@pytest.mark.parametrize("reply", ["42", "null", '["lamp"]', '{"word": "lamp"}'])
def test_a_reply_that_is_json_but_no_action_is_graded_under_verifiers(url, reply):
    assert verifiers_sum(url, LAMP, [reply, "lamb"]) == 0.75
