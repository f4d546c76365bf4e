import json
import subprocess
import threading
from pathlib import Path

import pytest

from bugyard.api import Api
from bugyard.evaluation.results import read_run
from bugyard_shared.errors import UnavailableError
from bugyard_shared.seeding import stable_hash
from tests.processes import BUGYARD, free_port, wait_until
from tests.toolkit.evaluation.stand_ins import fails, says

KEY = "sk-0123456789abcdef"
RUN = Path("run.jsonl")
# What vLLM and llama.cpp say, in short.
TOO_LONG = [
    fails(400, "This model's maximum context length is 2048 tokens."),
    fails(400, "request (900 tokens) exceeds the available context size (512 tokens)"),
]


@pytest.fixture
def arguments(server):
    """Six episodes of one attempt each."""
    task = ["--task", "classify_issue", "--problems", "6"]
    return ["eval", "--url", server, *task, "--concurrency", "1", "--retries", "0"]


@pytest.fixture
def evaluate(command, arguments):
    return lambda *more: command(*arguments, "--out", RUN, *more)


@pytest.fixture
def one_long_episode(command, server):
    task = ["--task", "fix_query", "--problems", "1"]
    return lambda: command("eval", "--url", server, *task, "--out", RUN)


def after(good, failure):
    return lambda request: says("No idea.") if request["number"] <= good else failure


def test_requests_carry_the_settings_and_the_file_the_whole_transcript(evaluate, endpoint):
    extra = '{"max_tokens": null, "max_completion_tokens": 7}'
    result = evaluate("--samples", "2", "--system", "Be brief.", "--extra-body", extra, "--json")
    run, first = read_run(RUN), endpoint.requests[0]
    turn = run.episodes()[0].turns[0]
    assert [message["content"] for message in first["messages"]] == ["Be brief.", turn.prompt]
    assert (first["model"], first["temperature"]) == ("org/tiny", 0.8)
    assert (first.get("max_tokens"), first["max_completion_tokens"]) == (None, 7)
    assert len({request["seed"] for request in endpoint.requests}) == 12
    assert (turn.reply.content, turn.reply.completion_tokens) == ("I do not know.", 2)
    assert {problem.split for problem in run.header.problems} == {"test"}
    assert len({problem.source for problem in run.header.problems}) >= 4
    assert result.code == 0
    assert "12 of 12" in result.err
    assert json.loads(result.out)["groups"][0]["pass_at"]["2"]["mean"] == 0


def test_rate_limits_and_server_errors_are_waited_out(evaluate, endpoint):
    replies = [says("No idea."), fails(429), fails(503)]
    endpoint.script = lambda request: replies[request["number"] % 3]
    assert evaluate("--retries", "2").code == 0
    assert len(endpoint.requests) == 18


@pytest.mark.parametrize(
    ("failure", "code", "message"),
    [
        (fails(401, f"Incorrect API key provided: {KEY}"), 2, "The key in API_KEY was refused"),
        (fails(404, "The model `org/tiny` does not exist."), 2, "Unknown model 'org/tiny'. Check"),
        (fails(400, "No such thing", "model_not_supported"), 2, "Unknown model 'org/tiny'. Check"),
        ((404, "Not Found"), 2, "a wrong base URL"),
        (fails(429, "Pay up", "insufficient_quota"), 2, "no credit left"),
        (fails(400, "Unsupported parameter: seed"), 2, "Unsupported parameter: seed"),
        (fails(400, "max_tokens=9 cannot be greater than max_model_len=8"), 2, "alone would over"),
        (fails(500, "\x1b[2Jboom"), 1, "failing or overloaded"),
        ((200, "<html>Sign in</html>"), 1, "did not answer with a chat completion"),
        ((200, {"choices": []}), 1, "did not answer with a chat completion"),
        (says("Half a", "error"), 1, "failed in the middle of a reply"),
        *((failure, 1, "overflow the model's context") for failure in TOO_LONG),
    ],
)
def test_a_failure_is_explained_scores_nothing_and_loses_no_finished_episode(
    evaluate, endpoint, monkeypatch, failure, code, message
):
    monkeypatch.setenv("API_KEY", KEY)
    endpoint.script = after(4, failure)
    result = evaluate()
    assert (result.code, len(read_run(RUN).scored())) == (code, 4)
    assert message in result.err
    assert not any(text in result.out + result.err + RUN.read_text() for text in (KEY, "\x1b"))

    endpoint.script = lambda request: says("No idea.")
    endpoint.requests.clear()
    assert evaluate().code == 0
    assert (len(endpoint.requests), read_run(RUN).lost()) == (2, [])


def test_an_unreachable_endpoint_stops_the_run_and_may_come_back_elsewhere(evaluate, endpoint):
    endpoint.script = after(1, fails(401))
    assert "The endpoint needs a key" in evaluate("--problems", "12").err
    nowhere = f"http://127.0.0.1:{free_port()}/v1"
    result = evaluate("--problems", "12", "--base-url", nowhere)
    assert f"This run began at {endpoint.url}" in result.err
    assert f"Cannot reach {nowhere}" in result.err
    assert "2 episodes of 12 not played yet" in result.err
    assert (result.code, len(read_run(RUN).scored())) == (1, 1)


def test_a_reply_that_never_comes_is_an_outage(evaluate, endpoint):
    released = threading.Event()
    endpoint.script = lambda request: released.wait(60) and says("Too late.")
    result = evaluate("--problems", "1", "--timeout", "0.05")
    released.set()
    assert (result.code, read_run(RUN).scored()) == (1, [])
    assert "raise --timeout" in result.err


def test_an_episode_that_the_server_drops_is_lost_not_zero(one_long_episode, monkeypatch):
    async def refuse(*_):
        raise UnavailableError("The queue is full.")

    monkeypatch.setattr(Api, "step", refuse)
    result = one_long_episode()
    assert (result.code, read_run(RUN).lost()[0].interruption.cause) == (1, "server")


def test_a_reply_too_long_to_send_is_the_models_own_failure(evaluate, endpoint):
    endpoint.script = lambda request: says("x" * (1 << 20))
    assert evaluate("--problems", "1").code == 0
    assert read_run(RUN).scored()[0].turns[0].verdict == "no_answer"


@pytest.mark.parametrize(
    ("reply", "note"),
    [
        (says(None), "had an empty reply"),
        (says(" \n", reasoning_content="Hm."), "had an empty reply"),
        (says("It is \ud83d", "length"), "cut off at the token limit"),
        (says([{"type": "text", "text": "It is"}], "length"), "cut off at the token limit"),
    ],
)
def test_an_empty_or_cut_off_reply_is_the_models_own_and_is_flagged(
    evaluate, endpoint, reply, note
):
    endpoint.script = lambda request: reply
    result = evaluate("--problems", "1")
    assert (result.code, [episode.score for episode in read_run(RUN).episodes()]) == (0, [0])
    assert note in result.err


def test_an_overflow_after_an_attempt_keeps_the_score_so_far(one_long_episode, endpoint):
    endpoint.script = lambda request: says("SELECT 1") if request["number"] == 1 else TOO_LONG[0]
    result = one_long_episode()
    [episode] = read_run(RUN).scored()
    assert (result.code, episode.score, len(episode.turns)) == (0, episode.turns[0].score, 1)
    assert "ended early" in result.err


def test_each_attempt_sends_the_servers_new_prompt_alone(one_long_episode, endpoint):
    endpoint.script = lambda request: says("<think>\nHm.\n</think>\n```sql\nSELECT nowhere\n```")
    one_long_episode()
    first, second, _ = (request["messages"] for request in endpoint.requests)
    assert len(first) == len(second) == 1
    assert read_run(RUN).episodes()[0].turns[0].feedback in second[0]["content"]
    assert "## Your last attempt\n\n```sql\nSELECT nowhere\n```\n\n## Feed" in second[0]["content"]


def test_no_secret_reaches_a_file_or_the_terminal(evaluate, command, endpoint, monkeypatch):
    monkeypatch.setenv("HF_TOKEN", "hf_another_key")
    monkeypatch.setenv("MY_KEY", f" {KEY}\n")
    endpoint.script = lambda request: fails(401, json.dumps(request | {"messages": None}))
    extra = json.dumps({"auth": {"api_key": "body-secret"}})
    result = evaluate("--api-key-env", "MY_KEY", "--extra-body", extra)
    assert endpoint.requests[0]["authorization"] == f"Bearer {KEY}"
    assert endpoint.requests[0]["auth"] == {"api_key": "body-secret"}
    command("report", RUN)
    seen = result.err + "".join(path.read_text() for path in Path().iterdir())
    assert "***" in seen
    assert KEY not in seen
    assert "body-secret" not in seen


@pytest.mark.parametrize(
    ("more", "message"),
    [
        (["--task", "fix_querry"], "Did you mean 'fix_query'?"),
        (["--base-url", "localhost:8000"], "must be like http://localhost:8000/v1"),
        (["--base-url", f"http://me:{KEY}@127.0.0.1:1/v1"], "must be like"),
        (["--extra-body", "{top_p: 1}"], "--extra-body is not JSON"),
        (["--api-key-env", KEY], "takes the name of a variable"),
        (["--out", "."], "Cannot write ."),
    ],
)
def test_a_bad_flag_is_explained_before_any_request(evaluate, endpoint, more, message):
    result = evaluate(*more)
    assert (result.code, endpoint.requests) == (2, [])
    assert message in result.err
    assert KEY not in result.err


def test_without_out_the_same_command_resumes_and_another_starts_afresh(
    command, arguments, endpoint
):
    for seed in "001":
        assert command(*arguments, "--seed", seed).code == 0
    assert (len(endpoint.requests), len(list(Path("runs").iterdir()))) == (12, 2)


def test_a_run_killed_halfway_gives_the_report_of_an_unbroken_one(command, arguments, endpoint):
    labels = ["sql_injection", "select_star", "missing_index", "n_plus_one", ""]
    killed = threading.Event()

    def script(request):
        if request["number"] > 6:
            killed.wait(120)
        return says(labels[stable_hash(request["seed"], request["messages"]) % len(labels)])

    endpoint.script = script
    arguments = [*arguments, "--samples", "2", "--concurrency", "3", "--out"]
    with subprocess.Popen([*BUGYARD, *arguments, RUN], stderr=subprocess.DEVNULL) as process:
        try:
            wait_until(lambda: len(endpoint.requests) == 9)
        finally:
            process.kill()
            killed.set()
    assert "6 episodes scored, 6 to play" in command(*arguments, RUN).err
    assert len(RUN.read_text().splitlines()) == 1 + 12
    command(*arguments, "whole.jsonl")
    pages = [Path(command("report", name).out.strip()).read_text() for name in (RUN, "whole.jsonl")]
    assert pages[0] == pages[1]
