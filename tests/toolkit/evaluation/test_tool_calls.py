"""`bugyard eval` with a model that calls tools, on the real graders."""

import json
from pathlib import Path

import pytest

from bugyard.cli.evaluating import inference
from bugyard.evaluation.results import read_run
from tests.toolkit.evaluation.stand_ins import as_text, calls, fails, in_turn, says
from tests.toolkit.training.solved import edits_for

RUN = Path("run.jsonl")
VIEW, SUBMIT = ("view", {"path": "."}), ("submit", {})
TOO_LONG = fails(400, "This model's maximum context length is 2048 tokens.")
# What vLLM, Ollama and two releases of llama.cpp say, in short.
NO_TOOLS = [
    fails(400, '"auto" tool choice requires --enable-auto-tool-choice'),
    fails(400, "tiny:latest does not support tools"),
    fails(500, "tools param requires --jinja flag"),
    fails(500, "Unsupported param: tools"),
]


@pytest.fixture
def play(command, server, endpoint):
    """Plays one problem, and gives the command's result with its `episode` and `figures`."""

    def run(problem, script, *more):
        endpoint.script = script
        flags = ["--url", server, "--out", RUN, "--json", "--problem-id", problem.id]
        result = command("eval", *flags, *more)
        [result.episode] = read_run(RUN).episodes()
        result.figures = {group["by"]: group for group in json.loads(result.out)["groups"]}
        return result

    return run


def test_a_workspace_is_played_in_one_conversation_with_several_calls_in_a_reply(
    play, project, endpoint, command
):
    edits = edits_for(project.solution)
    result = play(project, in_turn(calls(VIEW), calls(*edits, ("test", {})), calls(SUBMIT)))
    assert (result.code, result.episode.score, result.episode.incidents) == (0, 1, set())
    last = endpoint.requests[-1]
    assert {"view", "edit", "submit"} < {tool["function"]["name"] for tool in last["tools"]}
    roles = [message["role"] for message in last["messages"]]
    assert roles == ["user", "assistant", "tool", "assistant", *["tool"] * (len(edits) + 1)]
    assert last["messages"][-1]["tool_call_id"] == f"c{len(edits)}"
    assert last["messages"][2]["content"].endswith("Calls left: 39.")
    level = result.figures["level"]
    assert (level["name"], level["calls"]) == ("fix_project 1", len(edits) + 2)
    assert (level["prompt_tokens"], level["completion_tokens"]) == (27, 6)
    assert "Calls left: 39." in Path(command("report", RUN).out.strip()).read_text()


def test_a_conversation_that_outgrows_the_context_has_its_workspace_graded(play, project):
    result = play(project, in_turn(calls(*edits_for(project.solution)), TOO_LONG))
    assert (result.episode.score, result.episode.incidents) == (1, {"context_overflow"})
    assert "workspace graded as it stood" in result.err


def test_malformed_calls_get_an_output_and_are_never_sent_back_malformed(play, project, endpoint):
    bad = [("view", "[" * 3000), ("view", '{"path": "\ud800'), ("", "7"), ("view", '{"a": "\n"}')]
    result = play(project, in_turn(calls(*bad), says(project.solution)))
    assert (result.episode.score, result.episode.calls) == (1, 4)
    sent_back = endpoint.requests[-1]["messages"][1]["tool_calls"]
    arguments = [json.loads(call["function"]["arguments"]) for call in sent_back]
    assert arguments == [{}, {}, {}, {"a": "\n"}]


def test_a_model_that_never_stops_is_graded_when_its_calls_are_spent(play, project, endpoint):
    result = play(project, in_turn(calls(VIEW)), "--max-calls", "2")
    assert (result.episode.score, len(endpoint.requests)) == (0, 3)
    assert "You have 2 calls left" in endpoint.requests[0]["messages"][0]["content"]


def test_the_first_attempt_is_told_apart_from_a_later_one(play, query, endpoint):
    probe, miss = (("probe", {"content": "SELECT 41 + 1"}), ("submit", {"content": "SELECT 1"}))
    script = in_turn(calls(probe), calls(miss, ("submit", {"content": query.solution})))
    figures = play(query, script, "--tools").figures["overall"]
    assert (figures["solve_rate"]["mean"], figures["first_attempt"]["mean"]) == (1, 0)
    system, _, _, output = endpoint.requests[1]["messages"]
    assert "`submit`" in system["content"] and "42" in output["content"]
    RUN.unlink()
    script = in_turn(calls(probe), calls(("submit", {"content": query.solution})))
    assert play(query, script, "--tools").figures["overall"]["first_attempt"]["mean"] == 1


@pytest.mark.parametrize("flags", [[], ["--tools"]])
@pytest.mark.parametrize("form", ["call", "call as text", "plain"])
def test_a_right_answer_is_solved_in_any_form(play, query, flags, form):
    reply = {
        "call": calls(("submit", {"content": query.solution})),
        "call as text": says(as_text("submit", content=query.solution)),
        "plain": says(query.solution),
    }[form]
    episode = play(query, in_turn(reply), *flags).episode
    assert (episode.solved_at_once, episode.incidents) == (True, set())


def test_calls_that_cannot_run_end_in_a_flagged_score(play, query, endpoint):
    flags = ["--tools", "--max-attempts", "1", "--max-probes", "0"]
    result = play(query, in_turn(calls(("probe", {"content": "x"}), ("look", {}))), *flags)
    assert (result.episode.score, result.episode.incidents) == (0, {"out_of_replies"})
    assert len(endpoint.requests) == 6


@pytest.mark.parametrize("refusal", NO_TOOLS)
def test_an_endpoint_without_tools_is_played_in_text(play, query, endpoint, refusal):
    talk = in_turn(says(as_text("probe", content="SELECT 41 + 1")), says(query.solution))
    result = play(query, lambda it: refusal if "tools" in it else talk(it), "--tools")
    assert (result.episode.solved, result.episode.calling) == (True, "text")
    system, _, _, output = endpoint.requests[-1]["messages"]
    assert "<tool_call>" in system["content"]
    assert (output["role"], "42" in output["content"], len(endpoint.requests)) == ("user", True, 3)
    assert "as text from now on" in result.err


def test_text_calls_can_be_asked_for(play, project, endpoint):
    edits = [says(as_text(name, **given)) for name, given in edits_for(project.solution)]
    assert play(project, in_turn(*edits, says("Done.")), "--text-calls").episode.score == 1
    assert not any("tools" in request for request in endpoint.requests)


def test_inference_prints_a_workspaces_calls(command, server, endpoint):
    endpoint.script = in_turn(calls(VIEW), calls(SUBMIT))
    flags = ["--url", server, "--task", "fix_project", "--split", "train"]
    lines = command(*flags, entry=inference).out.splitlines()
    assert lines[1].endswith(r'"view({\"path\": \".\"})" reward=0.00 done=false error=null')
    assert lines[3] == "[END] success=false steps=2 score=0.00 rewards=0.00,0.00"
