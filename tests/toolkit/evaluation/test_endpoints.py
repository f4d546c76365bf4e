"""What differs between endpoints: keys, pauses and the fields of a reply."""

import time
from email.utils import formatdate
from pathlib import Path

import pytest

from bugyard.evaluation import chat
from bugyard.evaluation.endpoint import Endpoint
from bugyard.evaluation.results import read_run
from tests.toolkit.evaluation.stand_ins import fails, says

RUN = Path("run.jsonl")


@pytest.fixture
def evaluate(command, server):
    flags = ["--url", server, "--task", "classify_issue", "--problems", "1", "--out", RUN]
    return lambda: command("eval", *flags)


@pytest.mark.parametrize(
    ("host", "variable"),
    [
        ("router.huggingface.co", "HF_TOKEN"),
        ("mine.endpoints.huggingface.cloud", "HF_TOKEN"),
        ("huggingface.co.example", "OPENAI_API_KEY"),
        ("api.openai.com", "OPENAI_API_KEY"),
    ],
)
def test_hf_token_comes_first_only_at_hugging_face(endpoint, monkeypatch, host, variable):
    monkeypatch.setenv("HF_TOKEN", "one")
    monkeypatch.setenv("OPENAI_API_KEY", "other")
    assert Endpoint.load(f"https://{host}/v1", None, "{}", 1, 0).key_variable == variable


def test_sending_hf_token_elsewhere_is_said(evaluate, endpoint, monkeypatch):
    monkeypatch.setenv("HF_TOKEN", "hf_secret")
    assert f"Sending HF_TOKEN to {endpoint.url}" in evaluate().err
    RUN.unlink()
    monkeypatch.setenv("API_KEY", "mine")
    assert "HF_TOKEN" not in evaluate().err
    assert [it["authorization"] for it in endpoint.requests] == ["Bearer hf_secret", "Bearer mine"]


@pytest.mark.parametrize("as_date", [False, True])
def test_a_long_retry_after_is_honoured(evaluate, endpoint, monkeypatch, as_date):
    pauses = []

    async def sleep(seconds):
        pauses.append(seconds)

    def script(request):
        wait = formatdate(time.time() + 300, usegmt=True) if as_date else "300"
        return (*fails(429), ("retry-after", wait)) if request["number"] == 1 else says("No.")

    monkeypatch.setattr(chat, "sleep", sleep)
    endpoint.script = script
    result = evaluate()
    assert (result.code, pauses) == (0, [pytest.approx(300, abs=20)])
    assert "asks for a pause" in result.err


def test_reasoning_is_read_when_reasoning_content_is_null(evaluate, endpoint):
    endpoint.script = lambda request: says("No.", reasoning_content=None, reasoning="Hm.")
    assert "Ollama" not in evaluate().err
    assert read_run(RUN).episodes()[0].turns[0].reply.reasoning == "Hm."


def test_ollama_gets_a_warning(evaluate, endpoint):
    endpoint.script = lambda request: (200, says("No.")[1] | {"system_fingerprint": "fp_ollama"})
    assert evaluate().err.count("Ollama may cut a prompt") == 1
