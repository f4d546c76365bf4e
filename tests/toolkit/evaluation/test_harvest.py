"""`bugyard select` and `bugyard sft`."""

import json
from pathlib import Path

import pytest

from tests.toolkit.evaluation.stand_ins import calls, in_turn, run_of, says, text_of
from tests.toolkit.training.solved import edits_for

VERSION_1 = Path(__file__).with_name("version-1.jsonl")


def saved(name, scores, **options):
    Path(name).write_text(text_of(run_of(scores, **options)))
    return name


def test_select_keeps_a_range_with_its_ends_and_counts_no_lost_episode(command):
    scores = {"t/a/never": [0.9] * 4, "t/a/once": [1, 0, 0, 0], "t/a/lost": [1, None, None, None]}
    first = saved("a.jsonl", scores | {"t/a/always": [1] * 4, "t/a/unknown": [None] * 4})
    bounds = ["--min-solved", "0.25", "--max-solved", "0.5"]
    result = command("select", first, *bounds)
    assert result.out == "t/a/once\n"
    assert "1 of 4 scored problems" in result.err and "outside the train split" in result.err
    second = saved("b.jsonl", {"t/a/lost": [0], "t/a/once": [0]})
    assert command("select", first, second, *bounds).out == "t/a/lost\n"


def test_select_says_why_it_has_nothing(command):
    run, newer = (
        saved("a.jsonl", {"t/a/1": [1]}),
        saved("b.jsonl", {"t/a/1": [0]}, versions={"t": "2"}),
    )
    assert "--samples" in command("select", run, "--max-solved", "0.9").err
    assert "do not mix" in command("select", run, newer).err
    assert command("select", run, "--min-solved", "1", "--max-solved", "0").code == 2


@pytest.fixture
def sft(command, server, endpoint):
    def run(problem, script, *more):
        endpoint.script = script
        command("eval", "--url", server, "--out", "run.jsonl", "--problem-id", problem.id, *more)
        result = command("sft", "run.jsonl")
        result.examples = list(map(json.loads, result.out.splitlines()))
        return result

    return run


def test_sft_gives_the_conversation_that_the_model_had_once(sft, project, endpoint):
    edits = edits_for(project.solution)
    script = in_turn(calls(*edits, content="So."), calls(("submit", {})))
    result = sft(project, script, "--samples", "2", "--system", "Be brief.")
    [example], last = result.examples, endpoint.requests[-1]
    *messages, ending = example["messages"]
    assert [(it["role"], it["content"]) for it in messages] == [
        (it["role"], it["content"]) for it in last["messages"]
    ]
    assert messages[2]["tool_calls"][0]["function"] == {"name": "edit", "arguments": edits[0][1]}
    assert ending["tool_calls"] == [
        {"type": "function", "function": {"name": "submit", "arguments": {}}}
    ]
    assert example["tools"] == last["tools"]
    assert "Left out 1 for repeating" in result.err and "Warning" not in result.err


def test_sft_without_tools_keeps_the_attempt_that_solved_it(sft, query, endpoint):
    [example] = sft(
        query, lambda it: says(query.solution if it["number"] > 1 else "SELECT 1")
    ).examples
    answer = {"role": "assistant", "content": query.solution}
    assert (example["messages"], example["tools"]) == (
        [*endpoint.requests[1]["messages"], answer],
        [],
    )


def test_sft_leaves_out_what_should_not_be_learnt(sft, query):
    script = in_turn(calls(("probe", "{oops")), says(query.solution))
    result = sft(query, script, "--tools")
    assert (result.examples, "not a JSON object" in result.err) == ([], True)


def test_both_read_a_version_1_file(command):
    assert len(command("select", VERSION_1).out.split()) == 2
    examples = list(map(json.loads, command("sft", VERSION_1).out.splitlines()))
    assert examples and {it["messages"][-1]["role"] for it in examples} == {"assistant"}
