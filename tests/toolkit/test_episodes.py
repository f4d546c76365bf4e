"""The whole stack, from the outside."""

import asyncio
import subprocess
import sys
from contextlib import ExitStack

import httpx
import pytest
from openenv.core.generic_client import GenericEnvClient

import bugyard
from bugyard.domains import open_bank
from bugyard_shared.extraction import candidates
from bugyard_shared.settings import available_cpus
from tests.processes import exported, run_bugyard, started

ATTEMPTS = {
    "fix_logic_bug": 3,
    "fix_algorithm_bug": 3,
    "optimize_and_fix": 3,
    "classify_issue": 1,
    "fix_query": 3,
    "full_review": 5,
    "parse_access_logs": 5,
    "parse_app_logs": 5,
    "parse_traces": 5,
}


@pytest.fixture(scope="module")
async def bank():
    async with open_bank() as opened:
        yield opened


@pytest.fixture
async def http(server):
    async with httpx.AsyncClient(base_url=server, timeout=120) as client:
        yield client


@pytest.mark.parametrize("task_id", ATTEMPTS)
async def test_openenvs_client_fails_and_then_solves_every_task(server, bank, task_id):
    async with GenericEnvClient(server) as env:
        first = await env.reset(task_id=task_id, seed=1)
        results = [await env.step({"action_type": "noop"}) for _ in range(ATTEMPTS[task_id])]
        assert [result.done for result in results] == [False] * (len(results) - 1) + [True]
        assert all(0 <= result.reward <= 0.5 for result in results)
        assert all(len(result.observation["prompt"]) < 8000 for result in results)

        assert (await env.reset(task_id=task_id, seed=1)).observation == first.observation
        last = await env.step({"content": await bank.solution(first.observation["problem_id"])})
        assert (last.reward, last.done, last.observation["solved"]) == (1, True, True)


async def test_curl_plays_an_episode_with_no_session_id_or_content_type(http, bank):
    start = (await http.post("/reset", content='{"task_id":"fix_logic_bug"}')).json()
    fix = await bank.solution(start["observation"]["problem_id"])
    assert (await http.post("/step", json={"fixed_code": fix})).json()["reward"] == 1
    assert (await http.get("/state")).json()["step_count"] == 1


async def test_128_sessions_at_once_each_get_their_own_results(server, bank):
    async def play(index):
        async with GenericEnvClient(server, connect_timeout_s=60) as env:
            start = await env.reset(task_id="fix_logic_bug", index=index, episode_id=f"e{index}")
            problem_id = start.observation["problem_id"]
            reply = await bank.solution(problem_id) if index % 2 else "no idea"
            step = (await env.step({"content": reply})).observation
            return (
                step["problem_id"] == problem_id,
                step["solved"],
                (await env.state())["episode_id"],
            )

    results = await asyncio.gather(*map(play, range(128)))
    assert results == [(True, bool(index % 2), f"e{index}") for index in range(128)]


async def test_a_right_fix_gets_one_reward_on_oversubscribed_cpus(http, bank):
    tasks = {"fix_logic_bug": 200, "optimize_and_fix": 20, "fix_query": 20, "parse_traces": 20}
    items = []
    for task_id, times in tasks.items():
        problem_id = bank.index.matching(task_id)[0].problem_id
        items += [{"problem_id": problem_id, "content": await bank.solution(problem_id)}] * times
    with ExitStack() as burners:
        for _ in range(2 * available_cpus()):
            burners.enter_context(started([sys.executable, "-c", "while True: pass"]))
        results = (await http.post("/score", json={"items": items})).json()["results"]
    assert [result["score"] for result in results] == [1] * len(items)


def test_openenv_validates_the_running_server(server):
    command = [sys.executable, "-m", "openenv.cli", "validate", "--url", server]
    result = subprocess.run(command, capture_output=True, text=True)
    assert result.returncode == 0, result.stdout + result.stderr


async def test_export_gives_the_problem_and_prompt_that_reset_gives(http):
    [row] = exported("--task", "fix_query", "--split", "test", "--seed", 7, "--limit", 1)
    reset = {"task_id": "fix_query", "split": "test", "seed": 7}
    observation = (await http.post("/reset", json=reset)).json()["observation"]
    assert row["problem_id"] == observation["problem_id"]
    assert row["prompt"] == [{"role": "user", "content": observation["prompt"]}]


def test_public_data_imports_and_is_graded_through_the_gateway(public_data, tmp_path):
    spider, log = public_data / "spider", public_data / "loghub" / "Apache_2k.log"
    lines = (spider / "dev.jsonl").read_text().splitlines()
    (tmp_path / "some.jsonl").write_text("\n".join(lines[::20]))
    imports = {
        "fixes": ["python", public_data / "humanevalfix" / "humanevalpack.jsonl"],
        "spider": ["sql", tmp_path / "some.jsonl", "--databases", spider / "database"],
        "apache": [
            "logs",
            log,
            "--labels",
            f"{log}_structured.csv",
            "--ignore",
            "LineId,EventId,EventTemplate",
        ],
    }
    for name, arguments in imports.items():
        result = run_bugyard("import", *arguments, "--name", name, "--out", tmp_path)
        assert result.returncode == 0, result.stderr
    with bugyard.local(packs=tmp_path) as url, httpx.Client(base_url=url, timeout=300) as http:
        for name in imports:
            rows = exported("--packs", tmp_path, "--task", name)
            assert len(rows) >= {"fixes": 80, "spider": 14, "apache": 1}[name]
            items = [{"problem_id": row["problem_id"], "content": row["solution"]} for row in rows]
            results = http.post("/score", json={"items": items}).json()["results"]
            assert all(result["solved"] for result in results)
            for row in rows[:82]:
                http.post("/reset", json={"problem_id": row["problem_id"]}).raise_for_status()
                step = http.post("/step", json={"action_type": "noop"}).json()
                assert not step["observation"]["solved"]


@pytest.mark.parametrize("task_id", ["fix_logic_bug", "parse_app_logs"])
@pytest.mark.parametrize("reply", ["{}\nThanks", "Fix: done\n{}", "{}\nNote: fixed"])
async def test_a_bare_fix_beside_words_that_parse_as_python_is_solved(http, bank, task_id, reply):
    problem_id = bank.index.matching(task_id)[0].problem_id
    content = reply.format(candidates(await bank.solution(problem_id))[0])
    scored = await http.post(
        "/score", json={"items": [{"problem_id": problem_id, "content": content}]}
    )
    assert scored.json()["results"][0]["score"] == 1
