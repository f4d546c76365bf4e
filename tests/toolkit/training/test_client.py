import subprocess
import sys

import pytest
from pydantic import ValidationError

from bugyard import BugyardAction, BugyardEnv, BugyardObservation, BugyardState
from bugyard_gateway.wire import UnauthorizedError
from bugyard_shared.errors import ConflictError, NotFoundError, UnavailableError

LAMP = "mend_word/lamp"


def test_a_built_in_problem_is_solved_without_async_code(server, solution):
    with BugyardEnv(server) as env:
        seen = env.reset(task_id="fix_logic_bug", seed=0).observation
        assert isinstance(seen, BugyardObservation) and seen.function_name in seen.buggy_code
        last = env.step(BugyardAction(content=solution(seen.problem_id)))
        assert (last.reward, last.done) == (last.observation.reward, last.observation.done)
        assert (last.reward, last.done) == (1, True)
        state = env.state()
    assert isinstance(state, BugyardState) and (state.step_count, state.solved) == (1, True)


def test_the_sync_wrapper_plays_too(url):
    with BugyardEnv(url).sync() as env:
        assert env.reset(problem_id=LAMP, sede=1).metadata == {"ignored_fields": ["sede"]}
        assert env.step(BugyardAction(action_type="noop")).observation.score == 0.25
        assert env.step(BugyardAction(content="")).observation.verdict == "no_answer"


async def test_a_refusal_has_its_own_type_and_leaves_the_session_usable(url):
    async with BugyardEnv(url) as env:
        with pytest.raises(NotFoundError, match="Did you mean"):
            await env.reset(task_id="mend_wrd")
        await env.reset(problem_id=LAMP)
        assert (await env.step(BugyardAction(content="lamp"))).done
        with pytest.raises(ConflictError):
            await env.step(BugyardAction(content="lamp"))


async def test_our_failure_is_retried_then_raised_and_costs_no_attempt(url, spelling):
    async with BugyardEnv(url, patience_s=0) as hasty, BugyardEnv(url, patience_s=20) as patient:
        await hasty.reset(problem_id=LAMP)
        with pytest.raises(UnavailableError), spelling.failing(times=1000):
            await hasty.step(BugyardAction(content="lamp"))
        assert (await hasty.state()).attempts == 0
        await patient.reset(problem_id=LAMP)
        with spelling.failing(times=4):
            assert (await patient.step(BugyardAction(content="lamp"))).reward == 1


async def test_after_a_restart_the_episode_is_an_error_and_a_reset_works(yard):
    async with BugyardEnv(yard.start()) as env:
        await env.reset(problem_id=LAMP)
        yard.start()
        for _ in range(2):
            with pytest.raises(UnavailableError, match="Reset") as caught:
                await env.step(BugyardAction(content="lamp"))
        assert isinstance(caught.value, NotFoundError)
        with pytest.raises(UnavailableError, match="Reset"):
            await env.state()
        await env.reset(problem_id=LAMP)
        with pytest.raises(NotFoundError) as caught:
            await env.step(BugyardAction.call("view"))
        assert not isinstance(caught.value, UnavailableError)
        assert (await env.step(BugyardAction(content="lamp"))).reward == 1


async def test_the_token_is_sent_by_every_session(yard):
    url = yard.start(token="right")
    async with BugyardEnv(url, token="right") as env:
        assert (await (await env.new_session()).reset(problem_id=LAMP)).reward == 0
    with pytest.raises(UnauthorizedError, match="BUGYARD_TOKEN"):
        await BugyardEnv(url).reset()
    yard.stop()
    with pytest.raises(UnavailableError, match="bugyard serve"):
        await BugyardEnv(url).reset()


@pytest.mark.parametrize("fields", [{}, {"contents": "x"}, {"content": "x", "action_type": "undo"}])
def test_a_malformed_action_is_refused_when_it_is_made(fields):
    with pytest.raises(ValidationError):
        BugyardAction(**fields)


def test_the_core_install_has_the_adapters_and_names_the_extras_that_it_lacks():
    script = """
import sys
sys.modules.update(openenv=None, datasets=None, torch=None)
import bugyard
bugyard.trl.Environment(), bugyard.verl.compute_score, bugyard.verifiers.taskset
for use in (lambda: bugyard.BugyardEnv, bugyard.trl.dataset):
    try:
        use()
    except ImportError as error:
        print(error)
"""
    said = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert "pip install '.[client]'" in said.stdout, said.stderr
    assert "pip install '.[train]'" in said.stdout
