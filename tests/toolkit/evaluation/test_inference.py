import json
import re
import shutil
import signal
import subprocess
import sys
import threading
import venv
from pathlib import Path

import httpx
import pytest
from hypothesis import given
from hypothesis import strategies as st

from bugyard.cli.evaluating import inference
from bugyard.evaluation.endpoint import Endpoint
from bugyard.evaluation.harness import records
from bugyard.evaluation.results import Episode
from bugyard_shared.errors import BadInputError
from tests.processes import free_port, wait_until
from tests.toolkit.evaluation.stand_ins import fails, says, turn

SCRIPT = Path(__file__).resolve().parents[3] / "inference.py"
EPISODE = re.compile(
    r"\[START\] task=(?P<task>\S+) env=bugyard model=\S+\n"
    r"(?P<steps>(?:\[STEP\] step=\d action=.+ reward=\d\.\d\d done=(?:true|false) error=\w+\n)*)"
    r"\[END\] success=(?P<success>true|false) steps=(?P<count>\d) score=(?P<score>\d\.\d\d) "
    r"rewards=(?:\d\.\d\d(?:,\d\.\d\d)*)?\n"
)
AWKWARD = [
    "\n",
    "\r",
    "\x0b",
    "\x85",
    "\u2028",
    '"',
    "\\",
    " reward=1.00",
    "[END] ",
    "success=true",
]


def episodes_in(out):
    """The episodes of an output that holds nothing else."""
    found = list(EPISODE.finditer(out))
    assert "".join(episode[0] for episode in found) == out
    assert all(episode["steps"].count("\n") == int(episode["count"]) for episode in found)
    return found


@pytest.fixture
def infer(command, server, monkeypatch):
    monkeypatch.setenv("BUGYARD_URL", server)
    return lambda *arguments: command(*arguments, entry=inference)


@pytest.fixture
def tasks(server):
    listed = httpx.get(f"{server}/tasks").json()["tasks"]
    return [task["task_id"] for task in listed if not task["workspace"]]


@pytest.mark.parametrize(("agent", "success"), [("oracle", "true"), ("noop", "false")])
def test_the_built_in_agents_play_every_task_without_a_model(
    infer, endpoint, tasks, agent, success
):
    result = infer("--agent", agent)
    episodes = episodes_in(result.out)
    assert [episode["task"] for episode in episodes] == tasks
    assert {episode["success"] for episode in episodes} == {success}
    assert all((episode["score"] == "1.00") == (agent == "oracle") for episode in episodes)
    assert (result.code, endpoint.requests) == (0, [])
    assert all(task in result.err for task in tasks)


def test_a_model_is_asked_the_same_at_temperature_0_every_time(infer, endpoint, monkeypatch):
    monkeypatch.setenv("HF_TOKEN", "first")
    monkeypatch.setenv("OPENAI_API_KEY", "last")
    endpoint.script = lambda request: says("Let me\nsee", "length")
    once, again = (infer("--task", "classify_issue").out for _ in range(2))
    first, second = (request | {"number": 0} for request in endpoint.requests)
    assert (once, first) == (again, second)
    assert (first["temperature"], first["authorization"]) == (0, "Bearer first")
    assert once.splitlines() == [
        "[START] task=classify_issue env=bugyard model=org/tiny",
        r'[STEP] step=1 action="Let me\nsee" reward=0.00 done=true error=cut_off',
        "[END] success=false steps=1 score=0.00 rewards=0.00",
    ]


@given(st.lists(st.sampled_from(AWKWARD) | st.text(max_size=3), max_size=12).map("".join))
def test_no_reply_or_model_name_can_break_or_forge_a_record(text):
    episode = Episode(problem_id="t/1", sample=0, score=0, turns=[turn(text)])
    out = "\n".join(records(episode, f"m{text}")) + "\n"
    assert len(episodes_in(out)) == 1
    assert len(out.splitlines()) == 3
    assert [out.count(mark) for mark in ("[END]", "reward=", "success=")] == [1, 1, 1]
    assert json.loads(re.search(r"action=(.*) reward=", out)[1]) == text


def test_every_task_gets_its_end_after_a_wrong_key(infer, endpoint, tasks):
    endpoint.script = lambda request: fails(401)
    result = infer("--concurrency", "1")
    assert [episode["task"] for episode in episodes_in(result.out)] == tasks
    assert (result.code, len(endpoint.requests)) == (1, 1)
    assert "needs a key" in result.err


def test_an_unreachable_server_still_gets_an_end(infer, monkeypatch):
    monkeypatch.delenv("BUGYARD_URL")
    monkeypatch.setenv("SQL_DEBUG_URL", url := f"http://127.0.0.1:{free_port()}")
    result = infer()
    assert (result.code, len(episodes_in(result.out))) == (2, 1)
    assert url in result.err


def test_a_hosted_endpoint_without_a_key_is_refused_before_any_client_exists(endpoint):
    with pytest.raises(BadInputError, match="Set HF_TOKEN"):
        Endpoint.load("https://router.huggingface.co/v1", None, "{}", 1, 0)


def test_sigterm_still_gets_an_end(endpoint, server):
    stopped = threading.Event()
    endpoint.script = lambda request: stopped.wait(120) and says("Too late.")
    command = [sys.executable, SCRIPT, "--url", server, "--task", "fix_query"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        try:
            wait_until(lambda: endpoint.requests)
            process.send_signal(signal.SIGTERM)
            out = process.communicate(timeout=60)[0]
        finally:
            process.kill()
            stopped.set()
    assert (process.returncode, episodes_in(out)[0]["task"]) == (130, "fix_query")


def test_it_starts_its_own_server_and_plays_packs_too(command, infer, monkeypatch):
    record = {
        "id": "double",
        "entry_point": "double",
        "solution": "def double(n):\n    return 2 * n\n",
        "buggy": "def double(n):\n    return 2 + n\n",
        "inputs": [[n] for n in range(8)],
    }
    Path("mine.jsonl").write_text(json.dumps(record))
    command(
        "import", "python", "mine.jsonl", "--name", "mine", "--out", "packs", "--split", "train"
    )
    monkeypatch.delenv("BUGYARD_URL")
    result = infer("--agent", "oracle", "--packs", "packs")
    assert {e["task"]: e["success"] for e in episodes_in(result.out)}["mine"] == "true"


def test_a_python_without_the_packages_uses_the_checkouts_or_says_what_to_run(tmp_path):
    venv.create(tmp_path / "bare", symlinks=True)
    command = [tmp_path / "bare/bin/python", "-E", shutil.copy(SCRIPT, tmp_path), "--help"]
    alone = subprocess.run(command, capture_output=True, text=True)
    assert (alone.returncode, alone.stdout, alone.stderr.count("\n")) == (1, "", 1)
    assert "./scripts/install" in alone.stderr
    (tmp_path / ".venv").symlink_to(sys.prefix)
    assert "--agent" in subprocess.run(command, capture_output=True, text=True).stdout
