import json
from html.parser import HTMLParser
from pathlib import Path

from hypothesis import given, settings
from hypothesis import strategies as st

from bugyard.evaluation.report import render_report
from bugyard.evaluation.results import Interruption, ToolCall
from tests.toolkit.evaluation.stand_ins import run_of, text_of, turn

MARKUP = [
    "</pre>",
    "<script>alert(1)</script>",
    "<img src=x>",
    '" onload="x',
    "<!--",
    "&lt;",
    "{{7}}",
]


class Page(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.tags, self.text = [], ""
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        self.tags.append((tag, attributes))

    def handle_data(self, data):
        self.text += data


def page_with(text):
    """A report that has `text` wherever a model, an endpoint or a pack can put some."""
    run = run_of({"t/a/1": [0.5], "t/b/1": [None]}, model=text)
    played, lost = run.episodes()
    played.turns = [turn(text, 0.5, prompt=text), turn(text, 0.5, prompt=f"{text}\n{text}")]
    played.turns[1].reply.reasoning = played.turns[1].feedback = played.turns[1].verdict = text
    played.turns[1].reward_parts = {text: 0.5}
    played.turns[0].reply.tool_calls = [ToolCall(name=text, arguments=text)]
    played.turns[0].outputs = [text]
    lost.interruption = Interruption(cause="endpoint", message=text)
    run.header.agent.system = run.header.endpoint = run.header.problems[0].category = text
    return Page(render_report([run, run], transcripts=9))


@settings(max_examples=20)
@given(st.lists(st.sampled_from(MARKUP), min_size=1).map("".join))
def test_model_text_stays_text(text):
    page = page_with(text)
    assert page.tags == page_with("plain").tags
    assert page.text.count(text) == page_with("☃").text.count("☃")


def test_the_page_has_plots_and_loads_nothing():
    tags = page_with("plain").tags
    links = [value for _, attrs in tags for name, value in attrs if name in ("src", "href")]
    assert all(link.startswith("#") for link in links)
    assert {"svg", "circle"} <= {tag for tag, _ in tags}
    assert not {"script", "link", "img"} & {tag for tag, _ in tags}


def test_two_runs_get_their_scores_a_comparison_and_a_stated_share_of_transcripts(command):
    Path("a.jsonl").write_text(text_of(run_of({"t/a/1": [0.25], "t/b/1": [0.5]}, "old")))
    Path("b.jsonl").write_text(text_of(run_of({"t/a/1": [1], "t/b/1": [0.75]}, "new")))
    assert command("report", "a.jsonl", "b.jsonl", "--transcripts", "1").out == "b.html\n"
    text = " ".join(Page(Path("b.html").read_text()).text.split())
    for expected in ("0.375", "0.875", "new minus old", "+0.500", "new: 1 of 2 episodes"):
        assert expected in text


def test_a_run_with_no_score_gets_a_page_that_says_so():
    lost = run_of({"t/a/1": [None]})
    text = Page(render_report([lost, lost], transcripts=9)).text
    assert "1 episode lost" in text
    assert "no scored problem in common" in text


def test_the_page_never_replaces_results(command):
    Path("a.jsonl").write_text(results := text_of(run_of({"t/a/1": [1]})))
    assert "would replace" in command("report", "a.jsonl", "--out", "a.jsonl").err
    assert Path("a.jsonl").read_text() == results
    assert "Cannot read missing.jsonl" in command("report", "missing.jsonl").err


def test_the_comparison_is_printed_with_a_warning_for_each_unlike_term(command):
    old, new = run_of({"t/a/1": [0.25], "t/b/1": [1]}), run_of({"t/a/1": [1], "t/b/1": [1]})
    Path("a.jsonl").write_text(text_of(old))
    new.header.selection.hints, new.header.selection.max_attempts = False, 1
    new.header.agent.tools = True
    new.episodes()[0].turns.insert(0, turn())
    Path("b.jsonl").write_text(text_of(new))
    result = command("report", "a.jsonl", "b.jsonl", "--json")
    [comparison] = json.loads(result.out)["comparisons"]
    overall = comparison["differences"][0]
    assert (overall["solve_rate"]["mean"], overall["first_attempt"]["mean"]) == (0.5, 0)
    assert "+0.375" in result.err and "pass@1" not in result.err
    for term in (
        "hints: True, then False",
        "max_attempts: None, then 1",
        "tools: False, then True",
    ):
        assert term in result.err and term in Path("b.html").read_text()
    assert len(comparison["warnings"]) == 3
    assert "Warning" not in command("report", "a.jsonl", "a.jsonl").err


def test_the_json_keeps_the_keys_of_the_first_release(command):
    Path("a.jsonl").write_text(text_of(run_of({"t/a/1": [1]})))
    [run] = json.loads(command("report", "a.jsonl", "--json").out)["runs"]
    assert run.keys() >= {"path", "model", "planned", "scored", "lost", "groups", "notes"}
    assert run["groups"][0].keys() >= {
        "by",
        "name",
        "scored",
        "lost",
        "score",
        "solve_rate",
        "pass_at",
    }
