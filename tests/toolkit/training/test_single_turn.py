"""Rows and rewards, for TRL and verl."""

import os
import pickle
import subprocess
import sys

import pytest

from bugyard import verl
from bugyard.trl import Reward, dataset, rows
from bugyard_gateway.wire import UnauthorizedError
from bugyard_shared.errors import BadInputError, NotFoundError, UnavailableError

LAMP = "mend_word/lamp"


def rewards(reward, *completions, problem=LAMP):
    """Calls it as TRL does."""
    count = len(completions)
    return reward(
        prompts=["?"] * count,
        completions=list(completions),
        problem_id=[problem] * count,
        trainer_state=None,
    )


def ids(found):
    return [row["problem_id"] for row in found]


def test_a_row_has_the_servers_prompt_as_chat_messages(url):
    assert dataset("mend_word", "validation", system="Be brief.", url=url).to_list() == [
        {
            "prompt": [
                {"role": "system", "content": "Be brief."},
                {"role": "user", "content": "Mend b???."},
            ],
            "problem_id": "mend_word/bird",
            "task_id": "mend_word",
            "difficulty": "easy",
            "source": "bird",
            "category": "animal",
            "level": None,
            "hints": True,
        }
    ]


def test_the_seed_fixes_the_order_and_a_limit_keeps_its_start(url):
    whole = ids(rows(url=url))
    assert len(set(whole)) == 6 and ids(rows(["mend_word"] * 2, "train", url=url)) == whole
    assert ids(rows(limit=2, url=url)) == whole[:2]
    other = ids(rows(seed=1, url=url))
    assert other != whole and set(other) == set(whole)
    assert ids(rows(difficulty="hard", category="animal", url=url)) == ["mend_word/wolf"]


def test_a_limit_takes_from_every_task_and_each_solution_earns_full_marks(server, solution):
    found = rows(split="test", limit=9, url=server)
    assert len({row["task_id"] for row in found}) == 9
    replies = [solution(problem_id) for problem_id in ids(found)]
    assert Reward(server)(completions=replies, problem_id=ids(found)) == [1] * 9


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"tasks": "mend_wrd"}, "Did you mean 'mend_word'"),
        ({"tasks": []}, "empty"),
        ({"split": "dev"}, "'validation'"),
        ({"limit": 0}, "limit"),
        ({"limti": 3}, "limti"),
        ({"split": "test", "category": "animal"}, "Try split"),
    ],
)
def test_a_choice_that_gives_no_rows_says_why(url, options, message):
    with pytest.raises(BadInputError, match=message):
        rows(url=url, **options)


def test_plain_and_chat_completions_earn_the_same(url):
    parts = [{"type": "text", "text": "la"}, {"type": "image"}, {"type": "text", "text": "mb"}]
    said = {"role": "assistant", "content": "lamb"}
    forms = [
        "lamb",
        [said],
        [said | {"content": parts}],
        [said, {"role": "tool", "content": "lamp"}],
    ]
    assert rewards(Reward(url), *forms) == [0.75] * 4
    assert rewards(Reward(url, strict=True), "lamb", "lamp") == [0, 1]


def test_a_reply_cannot_escape_its_grade_by_being_malformed(url):
    silent = [{"role": "assistant", "content": None}]
    assert rewards(Reward(url), "", [], silent, "x" * (2 << 20), "lam\ud800") == [0, 0, 0, 0, 0.75]


def test_only_the_completion_that_we_failed_on_has_no_reward(url, caplog):
    assert rewards(Reward(url, patience_s=0), "lamp", "fail", "xxxx") == [1, None, 0]
    assert rewards(Reward(url, patience_s=0, strict=True), "fail") == [None]
    assert "1 completions have no reward" in caplog.text


def test_a_brief_failure_is_retried(url, spelling):
    with spelling.failing(times=2):
        assert rewards(Reward(url), "lamp") == [1]


def test_an_outage_is_none_for_trl_and_an_error_for_verl(yard):
    reward = Reward(yard.start(), patience_s=0)
    yard.stop()
    assert rewards(reward, "lamp", "xxxx") == [None, None]
    with pytest.raises(UnavailableError, match="No answer"):
        verl.compute_score("any", "lamp", LAMP, url=yard.url, patience_s=0)
    yard.start()
    assert rewards(reward, "lamp") == [1]


def test_a_mistake_in_the_setup_stops_the_run(url, yard):
    for problem in ("mend_word/gone", "gone/lamp", None):
        with pytest.raises(NotFoundError, match="problem"):
            rewards(Reward(url), "lamp", problem=problem)
    with pytest.raises(BadInputError, match="remove_unused_columns"):
        Reward(url)(completions=["lamp"])
    with pytest.raises(UnauthorizedError):
        rewards(Reward(yard.start(token="right"), token="wrong"), "lamp")


def test_the_reward_is_named_and_pickles_after_use(url):
    reward = Reward(url, token="secret")
    assert rewards(reward, "lamp") == rewards(pickle.loads(pickle.dumps(reward)), "lamp") == [1]
    assert reward.__name__ == "bugyard" and "secret" not in repr(reward)


async def test_the_reward_works_inside_a_running_loop_as_in_a_notebook(url):
    assert rewards(Reward(url), "lamp") == [1]


def test_the_reward_works_in_a_forked_worker(url):
    script = f"""
import multiprocessing, bugyard.trl
def pay():
    print(bugyard.trl.Reward()(completions=["lamb"], problem_id=["{LAMP}"]), flush=True)
pay()
multiprocessing.get_context("fork").Process(target=pay).start()
"""
    command, env = [sys.executable, "-c", script], os.environ | {"BUGYARD_URL": url}
    assert subprocess.check_output(command, env=env, text=True, timeout=100) == "[0.75]\n" * 2


def test_verls_rows_hold_what_its_reward_manager_passes_on(url):
    [row] = verl.rows("mend_word", "validation", url=url)
    assert row["prompt"] == [{"role": "user", "content": "Mend b???."}]
    passed = {
        "data_source": row["data_source"],
        "ground_truth": row["reward_model"]["ground_truth"],
        "extra_info": row["extra_info"],
        "reward_router_address": None,
        "url": url,
    }
    assert verl.compute_score(solution_str="bird", **passed) == {"score": 1, "acc": 1}
    assert verl.compute_score(solution_str="bard", **passed) == {"score": 0.75, "acc": 0}
    assert verl.compute_score(solution_str="bard", strict=True, **passed)["score"] == 0
