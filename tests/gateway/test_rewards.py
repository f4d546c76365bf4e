import pytest
from hypothesis import given
from hypothesis import strategies as st

from bugyard_gateway.episode import Episode, Terms
from bugyard_shared.contract import Grade, Verdict


@pytest.mark.parametrize(
    ("mode", "rewards"),
    [("shaped", [0.8, 0.5, 1.0]), ("delta", [0.75, 0.0, 0.25]), ("strict", [0.0, 0.0, 1.0])],
)
async def test_each_mode_pays_as_documented_and_score_is_the_best_so_far(gateway, mode, rewards):
    session = await gateway.start(reward_mode=mode)
    replies = [await gateway.step(session, answer) for answer in ("lamb", "laxx", "lamp")]
    assert [reply["reward"] for reply in replies] == rewards
    assert [reply["observation"]["score"] for reply in replies] == [0.75, 0.75, 1.0]


async def test_the_bonus_is_paid_once_for_progress_beyond_the_broken_version(gateway):
    session = await gateway.start()
    replies = [await gateway.step(session, answer) for answer in ("lxxx", "laxx", "laxx")]
    bonuses = [reply["observation"]["reward_parts"]["improvement_bonus"] for reply in replies]
    assert bonuses == [0.0, 0.025, 0.0]


async def test_the_default_mode_is_a_setting(start):
    gateway = await start(reward_mode="strict")
    assert (await gateway.step(await gateway.start(), "lamb"))["reward"] == 0.0


async def test_our_failure_is_a_503_that_costs_no_attempt_and_is_not_retried(gateway, spelling):
    session = await gateway.start()
    response = await gateway.try_step(session, "fail")
    assert (response.status_code, response.headers["retry-after"]) == (503, "1")
    assert "The queue is full." in response.json()["detail"]
    assert spelling.calls["grade"] == 1
    assert (await gateway.state(session))["step_count"] == 0


shares = st.floats(0, 1).map(lambda share: round(share, 6))
grades = st.builds(
    Grade,
    score=shares,
    progress=shares,
    solved=st.just(False),
    verdict=st.just(Verdict.WRONG),
    reward_parts=st.just({}),
)


def play(mode, attempts):
    names = ("id", None, "task", "1", "task/1", "train", "easy", None)
    episode = Episode(Terms(*names, True, mode, len(attempts), 0, 0.1, 0.2))
    rewards = []
    for grade in attempts:
        step = episode.judge("submit", grade)
        episode = episode.after(step)
        rewards.append(step.reward)
    return rewards, episode.state().score


@given(st.lists(grades, min_size=1, max_size=5))
def test_delta_rewards_add_up_to_the_score(attempts):
    rewards, score = play("delta", attempts)
    assert sum(rewards) == pytest.approx(score, abs=1e-9)
    assert score == max(grade.score for grade in attempts)


@given(st.sampled_from(["shaped", "delta", "strict"]), st.lists(grades, min_size=1, max_size=5))
def test_every_reward_is_a_float_from_0_to_1(mode, attempts):
    for reward in play(mode, attempts)[0]:
        assert type(reward) is float and 0 <= reward <= 1
