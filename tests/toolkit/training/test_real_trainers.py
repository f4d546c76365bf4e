"""Opt-in runs of the real trainers, which `scripts/test-trainers` installs and names."""

import json
import math
import os
from pathlib import Path

import pytest
from fastapi import FastAPI, Response

from bugyard import verifiers
from tests.gateway.servers import serving
from tests.processes import environment
from tests.toolkit.evaluation.stand_ins import calls, fails, in_turn, says
from tests.toolkit.training.manual import ROOT, blocks, evaluate_and_harvest, run
from tests.toolkit.training.solved import edits_for

HERE = Path(__file__).parent
EXAMPLES = ROOT / "examples"
ON_A_CPU = "--use_cpu --bf16 false --gradient_checkpointing false --logging_steps 1 --save_steps 1"
ONE_STEP = "--max_steps 1 --per_device_train_batch_size 2"
BRIEF = "--num_generations 2 --max_completion_length 8"


@pytest.fixture(scope="module")
def tiny_model(tmp_path_factory):
    """SmolLM2's tokenizer with one narrow layer of random weights, so that a step takes seconds."""
    folder = tmp_path_factory.mktemp("model")
    run(program("TRL_PYTHON"), HERE / "tiny_model.py", folder)
    return folder


def program(variable):
    return os.environ.get(variable) or pytest.skip(f"set {variable} to run this")


def first_step(folder):
    state = json.loads(Path(folder, "checkpoint-1", "trainer_state.json").read_text())
    return state["log_history"][0] | state["stateful_callbacks"]


@pytest.mark.parametrize("example", sorted(EXAMPLES.glob("*.py")), ids=lambda path: path.name)
def test_an_example_is_under_40_lines(example):
    assert len(example.read_text().splitlines()) < 40


@pytest.mark.parametrize("example", ["grpo_single_turn.py", "grpo_multi_turn.py"])
def test_an_example_takes_an_optimiser_step(example, tiny_model, tmp_path):
    flags = f"{ON_A_CPU} {ONE_STEP} {BRIEF} --tasks fix_query --problems 2".split()
    paths = ["--model", tiny_model, "--output_dir", tmp_path]
    run(program("TRL_PYTHON"), EXAMPLES / example, *flags, *paths)
    assert first_step(tmp_path)["rewards/bugyard/mean"] == 0


def test_the_manuals_loop_runs_sft_and_then_grpo(server, endpoint, tiny_model):
    evaluate_and_harvest(server, endpoint)
    Path("examples").symlink_to(EXAMPLES)
    sft, grpo = (text.strip() for text in blocks("loop.md", "sh") if "examples/" in text)
    script = f"{sft} {ON_A_CPU} {ONE_STEP}\n{grpo} {ON_A_CPU} {ONE_STEP} {BRIEF}"
    env = os.environ | {"MODEL_NAME": str(tiny_model)}
    run("sh", "-ec", script, python=program("TRL_PYTHON"), env=env)
    assert first_step("models/tuned")["grad_norm"] > 0
    rungs = first_step("models/trained")["bugyard.Curriculum"]["rungs"]
    assert sum(rung["groups"] for rung in rungs.values()) == 1


def test_grpo_learns_in_a_workspace_and_resumes_its_curriculum(
    server, project, tiny_model, tmp_path
):
    given = json.dumps([project.id, project.solution, edits_for(project.solution)])
    printed = run(
        program("TRL_PYTHON"), HERE / "workspace_grpo.py", server, tiny_model, tmp_path, given
    )
    seen = json.loads(printed.splitlines()[-1])
    assert seen["rewards"] == [1, 1, 0] and min(seen["grad_norms"]) > 0
    assert "Calls left: 39." in seen["completion"] and seen["tools_are_evals"]
    assert seen["groups"] == [1, pytest.approx(2, abs=0.1)]


def test_verls_tool_loop_and_reward_manager_play_the_manuals_recipe(
    server, project, query, tiny_model, tmp_path
):
    [command] = (text for text in blocks("training.md", "sh") if "multi_turn.enable" in text)
    overrides = [word for word in command.split() if "=" in word]
    edits, probe = edits_for(project.solution), ("probe", {"content": "SELECT 41 + 1"})
    episodes = [
        (project.id, [[("view", {"path": "."})], edits, [("submit", {})], "Done."]),
        (project.id, [[("nothing", {})], project.solution]),
        (project.id, [[("run", {"code": f"print({project.solution!r})"})], "I give up."]),
        (query.id, [[probe], [("submit", {"content": query.solution})], "Done."]),
    ]
    arguments = [tiny_model, json.dumps(episodes), *overrides]
    env = environment(url=server)
    printed = run(
        program("VERL_PYTHON"), HERE / "scripted_verl.py", *arguments, cwd=tmp_path, env=env
    )
    seen = json.loads(printed.splitlines()[-1])
    assert [(it["score"], it["acc"]) for it in seen] == [(1, 1), (1, 1), (0, 0), (1, 1)]
    assert not any("(truncated)" in it["response"] for it in seen)
    assert "42" in seen[3]["response"] and '"view"' not in seen[3]["prompt"]


def test_verifiers_grades_a_workspace_however_it_ends(server, project, endpoint):
    endings = [
        says("Done."),
        fails(400, "maximum context length"),
        calls(("view", {"path": "."})),  # It meets the limit on turns.
        calls(("view", "[" * 3000)),
    ]
    opening, chosen = in_turn(calls(("view", "{oops")), calls(*edits_for(project.solution))), []

    def script(request):
        if len(request["messages"]) < 4:
            return as_openai_says(*opening(request))
        chosen.append(endings[min(len(chosen), 3)])
        return as_openai_says(*chosen[-1])

    endpoint.script = script
    Path("ids.txt").write_text(project.id)
    [command] = (text for text in blocks("training.md", "sh") if "bugyard-verifiers" in text)
    more = "--env.taskset.problem-ids ids.txt --env.agent.max-turns 3 --num-rollouts 4 --no-rich"
    env = environment(url=server) | {"API_KEY": "none"}
    run("sh", "-ec", f"{command.strip()} {more}", python=program("VF_EVAL"), env=env)
    episodes = list(map(json.loads, next(Path().rglob("traces.jsonl")).read_text().splitlines()))
    assert [it["errors"] + it["traces"][0]["errors"] for it in episodes] == [[]] * 4
    assert [it["traces"][0]["rewards"]["bugyard"]["score"] for it in episodes] == [1] * 4


def as_openai_says(status, body):
    """With the fields that verifiers checks and `bugyard eval` does without."""
    if status != 200:
        return status, body
    [choice] = body["choices"]
    choice = choice | {"index": 0, "message": choice["message"] | {"role": "assistant"}}
    about = {"id": "1", "object": "chat.completion", "created": 0, "model": "scripted"}
    return status, about | {"choices": [choice], "usage": body["usage"] | {"total_tokens": 11}}


def test_trl_calls_the_tools_and_learns_from_every_episode_but_the_lost_one(url, tmp_path):
    printed = run(program("TRL_PYTHON"), HERE / "scripted_grpo.py", url, tmp_path)
    seen = json.loads(printed.splitlines()[-1])
    late, at_once, lost, poor = seen["rewards"]
    assert (late, at_once, poor) == (1, 1, 0.25) and math.isnan(lost)
    assert seen["advantages"][0] > seen["advantages"][2] == 0 > seen["advantages"][3]
    assert seen["grad_norm"] > 0 and seen["tools/failure_frequency"] == 0
    assert str(seen["prompt"]).count("Mend l???.") == 1
    assert "You asked why" in str(seen["completion"])


SCRIPTS = {
    "lamp": ["laxx", "lamb", "lamp"],
    "frog": ['{"content": "from", "request_id": "again"}'] * 5 + ["frog"],
    "milk": ["42", '{"word": "milk"}', "mild"],
}
scripted_model = FastAPI()


@scripted_model.post("/v1/chat/completions")
def complete(body: dict):
    [replies] = (SCRIPTS[word] for word in SCRIPTS if f"Mend {word[0]}???" in str(body["messages"]))
    turn = sum(message["role"] == "assistant" for message in body["messages"])
    delta = {"role": "assistant", "content": replies[turn]}
    choices = [{"index": 0, "delta": delta, "finish_reason": "stop"}]
    chunk = {"id": "1", "object": "chat.completion.chunk", "created": 0, "model": "scripted"}
    events = f"data: {json.dumps(chunk | {'choices': choices})}\n\ndata: [DONE]\n\n"
    return Response(events, media_type="text/event-stream")


def test_verifiers_own_adapter_pays_the_best_attempt(url, portal, tmp_path):
    vf_eval, taskset = program("VF_EVAL"), verifiers.taskset(url=url)
    taskset["resets"] = [r for r in taskset["resets"] if r["problem_id"][-4:] in SCRIPTS]
    player = {"harness": {"id": "null"}, "runtime": {"type": "subprocess"}}
    with portal.wrap_async_context_manager(serving(scripted_model)) as model:
        client = {"type": "eval", "base_url": f"{model}/v1", "api_key_var": "NO_KEY"}
        config = {"env": {"taskset": taskset, "player": player}, "client": client, "push": False}
        (tmp_path / "eval.json").write_text(json.dumps(config))
        run(vf_eval, "@", "eval.json", "--model", "scripted", "--no-rich", cwd=tmp_path)
    earned = {}
    for episode in map(json.loads, next(tmp_path.rglob("traces.jsonl")).read_text().splitlines()):
        [trace] = episode["traces"]
        assert episode["ok"], episode["errors"] + trace["errors"]
        word = episode["task"]["data"]["reset"]["problem_id"][-4:]
        earned[word] = trace["rewards"]["openenv_reward"]["score"]
    assert earned == {"lamp": 1, "frog": 0.75, "milk": 0.75}
