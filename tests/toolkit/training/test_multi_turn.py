"""The environment, used as TRL uses it: `reset` on one thread, and the tools on another loop."""

import asyncio
import inspect

import pytest

from bugyard.trl import Environment, rows
from bugyard_shared.errors import BadInputError, NotFoundError
from tests.gateway.servers import eventually, service
from tests.gateway.spelling import Spelling

LAMP = "mend_word/lamp"


def playing(url, **options):
    env = Environment(url, **options)
    env.reset(problem_id=LAMP)
    return env


def test_it_needs_no_arguments_and_its_only_tools_are_probe_and_submit(url, monkeypatch):
    monkeypatch.setenv("BUGYARD_URL", url)
    env = Environment()
    public = {n: m for n, m in inspect.getmembers(env, inspect.ismethod) if not n.startswith("_")}
    is_async = {name: inspect.iscoroutinefunction(method) for name, method in public.items()}
    assert is_async == {"reset": False, "get_reward": False, "probe": True, "submit": True}
    assert env.reset(task_id="mend_word", index=0) == "Mend l???."
    assert env.reset(problem_id=LAMP, difficulty=7, split="mine") == "Mend l???."


@pytest.mark.parametrize("hints", [True, False])
async def test_the_problem_is_shown_once(server, hints):
    [row] = rows("fix_logic_bug", limit=1, hints=hints, url=server)
    env, problem = Environment(server), row["prompt"][0]["content"]
    assert env.reset(**row) is None
    assert env.reset(**row | {"prompt": problem}) is None
    assert env.reset(**row | {"prompt": [{"role": "user", "content": "Go."}]}) == f"\n\n{problem}"
    assert problem[:100] not in await env.submit("No idea.") + await env.probe("print(1)")


def test_a_row_that_names_no_problem_or_an_unknown_one_stops_the_run(url):
    with pytest.raises(BadInputError, match="different problems"):
        Environment(url).reset(task_id="mend_word")
    with pytest.raises(NotFoundError):
        Environment(url).reset(problem_id="mend_word/gone")


async def test_the_reward_is_the_best_attempt_and_a_reused_instance_forgets_it(url):
    env, strict = playing(url), playing(url, strict=True)
    assert (
        await env.submit("lamb") == await strict.submit("lamb") == "1 slips.\n\nAttempts left: 2."
    )
    await env.submit("xxxx")
    assert (env.get_reward(), strict.get_reward()) == (0.75, 0)
    env.reset(problem_id="mend_word/frog")
    assert env.get_reward() == 0
    assert "Solved" in await env.submit("frog") and env.get_reward() == 1


async def test_the_policys_own_mistakes_never_cancel_its_reward(url):
    env = playing(url)
    assert "No probes are left" in [await env.probe("why") for _ in range(6)][-1]
    assert "too long" in await env.submit("é" * 200_000)
    for content in ({"not": "text"}, None, "la\ud800x"):
        await env.submit(content)
    assert "is over" in await env.submit("lamp")
    assert env.get_reward() == 0.5


async def test_calls_of_one_turn_run_in_order_and_rollouts_run_together(url, spelling):
    slow, quick = playing(url), playing(url)
    turn = asyncio.gather(slow.submit("hold\nlamb"), slow.submit("lamp"), slow.submit("xxxx"))
    assert "Solved" in await quick.submit("lamp") and not turn.done()
    spelling.released.set()
    first, second, third = await turn
    assert "left: 2" in first and "Solved" in second and third.startswith("The episode is over")


async def test_an_expired_session_goes_on_where_it_was(yard, spelling):
    env = playing(yard.start())
    await env.submit("lamb")
    await env.probe("why")
    yard.start(session_timeout_s=1)
    await asyncio.sleep(1)
    before = spelling.calls["grade"]
    assert await env.probe("how") == "You asked how about lamb.\n\nProbes left: 3."
    assert spelling.calls["grade"] == before + 1, "the first attempt was played again"


@pytest.mark.parametrize("store", ["data", "emptied"])
async def test_a_restart_in_the_middle_of_an_episode_costs_nothing(yard, tmp_path, store):
    env = playing(yard.start())
    await env.submit("lamb")
    yard.stop()
    waiting = asyncio.create_task(env.submit("xxxx"))
    await asyncio.sleep(0.05)
    yard.start(data=tmp_path / store)
    assert (await waiting).endswith("Attempts left: 1.") and env.get_reward() == 0.75


async def test_an_outage_leaves_no_reward_and_the_next_episode_has_one(yard):
    url = yard.start()
    cut_short, finished, late = (playing(url, patience_s=0) for _ in range(3))
    await asyncio.gather(cut_short.submit("lamb"), finished.submit("lamp"), late.submit("lamp"))
    yard.stop()
    assert late.reset(problem_id=LAMP) is None
    await asyncio.gather(cut_short.submit("lamp"), finished.submit("lamp"), late.submit("lamp"))
    yard.start()
    await cut_short.submit("lamp")
    assert [env.get_reward() for env in (cut_short, finished, late)] == [None, 1, None]
    cut_short.reset(problem_id=LAMP)
    await cut_short.submit("lamp")
    assert cut_short.get_reward() == 1


async def test_a_call_that_is_cancelled_leaves_no_reward(url, spelling):
    env, before = playing(url), spelling.calls["grade"]
    spelling.released.clear()
    call = asyncio.create_task(env.submit("hold\nlamp"))
    await eventually(lambda: spelling.calls["grade"] > before)
    call.cancel()
    await asyncio.sleep(0.05)
    assert env.get_reward() is None
    spelling.released.set()


@pytest.mark.parametrize("store", ["data", "emptied"])
async def test_an_episode_whose_task_has_changed_has_no_reward(yard, portal, tmp_path, store):
    env = playing(yard.start())
    with portal.wrap_async_context_manager(service(Spelling(version="2"))) as newer:
        yard.start(service_urls=[newer], data=tmp_path / store)
        await env.submit("lamp")
        yard.stop()
    assert env.get_reward() is None
