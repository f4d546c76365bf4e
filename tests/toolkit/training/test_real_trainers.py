"""Opt-in runs of the real trainers. TRL_PYTHON and VF_EVAL name them; docs/training.md has more."""

import json
import math
import os
import subprocess
from pathlib import Path

import pytest
from fastapi import FastAPI, Response

from bugyard import verifiers
from tests.gateway.servers import serving
from tests.processes import BUGYARD, environment

HERE = Path(__file__).parent
EXAMPLES = HERE.parents[2] / "examples"
SMALLEST = """
    --use_cpu --bf16 false --gradient_checkpointing false --max_steps 3 --logging_steps 1
    --per_device_train_batch_size 4 --num_generations 4 --max_completion_length 48
    --temperature 0.7 --tasks tiny --save_only_model --save_steps 3 --log_completions
"""


@pytest.fixture(scope="module")
def tiny_pack(tmp_path_factory):
    """Problems so short that a step takes seconds, and so easy that a tiny model may solve one."""
    program("TRL_PYTHON")
    folder = tmp_path_factory.mktemp("pack")
    records = [
        {
            "id": name,
            "entry_point": name,
            "description": f"Return the {result} of a and b.",
            "solution": f"def {name}(a, b):\n    return a {sign} b\n",
            "buggy": f"def {name}(a, b):\n    return a {bug} b\n",
            "inputs": [[a, b] for a in range(1, 5) for b in range(3)],
        }
        for name, result, sign, bug in [
            ("add", "sum", "+", "-"),
            ("multiply", "product", "*", "+"),
            ("subtract", "difference", "-", "+"),
        ]
    ]
    (source := folder / "tiny.jsonl").write_text("\n".join(map(json.dumps, records)))
    options = ["--name", "tiny", "--split", "train", "--out", folder / "packs"]
    run(*BUGYARD, "import", "python", source, *options)
    return folder / "packs"


def program(variable):
    return os.environ.get(variable) or pytest.skip(f"set {variable} to run this")


def run(*command, **options):
    done = subprocess.run(list(map(str, command)), capture_output=True, text=True, **options)
    assert done.returncode == 0, done.stderr[-4000:]
    return done.stdout


@pytest.mark.parametrize("example", ["grpo_single_turn.py", "grpo_multi_turn.py"])
def test_an_example_is_under_40_lines(example):
    assert len((EXAMPLES / example).read_text().splitlines()) < 40


@pytest.mark.parametrize(
    ("example", "reward"),
    [("grpo_single_turn.py", "bugyard"), ("grpo_multi_turn.py", "Environment")],
)
def test_an_example_takes_optimiser_steps(example, reward, tiny_pack, tmp_path):
    flags = [*SMALLEST.split(), "--output_dir", tmp_path]
    run(program("TRL_PYTHON"), EXAMPLES / example, *flags, env=environment(packs=tiny_pack))
    state = json.loads((tmp_path / "checkpoint-3" / "trainer_state.json").read_text())
    assert [step["step"] for step in state["log_history"]] == [1, 2, 3]
    assert all(0 <= step[f"rewards/{reward}/mean"] <= 1 for step in state["log_history"])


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
