"""The web UI's pure parts: diffs, escaping, headings, addresses and snippets."""

import json
import os
import subprocess
import sys
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from bugyard.web import prompts
from bugyard.web.addresses import filters_in, seed_in
from bugyard.web.diffs import Line, code_in, diff, read_diff
from bugyard.web.rendering import render
from bugyard.web.rows import told_rows
from bugyard.web.snippets import Requests
from bugyard_gateway.wire import Observation
from bugyard_shared.errors import BadInputError
from bugyard_shared.text import fenced
from bugyard_shared.workspace.diffs import unified_diff

AWKWARD = "it's \"$(exit 1)\" `x` $HOME \\n é\u2028 '''\nJSON\n\r\n\x00!{a,b}"


def test_a_diff_marks_lines_that_look_like_its_own_headers():
    assert diff("-- a\nsame", "++ b\nsame") == [
        Line("removed", "-- a"),
        Line("added", "++ b"),
        Line("kept", "same"),
    ]


@given(st.text("ab \n"), st.text("ab \n"))
@example("x\n" * 9000 + "a", "x\n" * 9000 + "b")
@example("x" * 90_000 + "a", "x" * 90_000 + "b")
def test_a_diff_is_empty_only_if_nothing_differs(old, new):
    assert (diff(old, new) == []) == (old == new)


@pytest.mark.parametrize("reply", ["a\n b", "a\r\n b\r\n", "So:\n```sql\na\n b\n```\nDone."])
def test_an_answer_is_compared_without_its_fence(reply):
    assert code_in(reply) == "a\n b"


def test_a_workspaces_diff_is_found_in_its_prompt_and_read_by_file():
    patch = unified_diff("a.md", "```\n-- x\n", "```\n++ y\n") + unified_diff("b", None, "z\n")
    changes = f"\n\n## Your changes so far\n\n{fenced(patch, 'diff')}"
    start, calls = "Fix it.\n\n## Tools\n\n- view", "\n\n## Your latest calls\n\n### run"
    assert prompts.changes(start + calls + changes) == ""
    assert [tuple(line) for line in read_diff(prompts.changes(start + changes + calls))] == [
        *[("file", "a.md"), ("gap", "line 1"), ("kept", "```")],
        *[("removed", "-- x"), ("added", "++ y")],
        *[("file", "b (new)"), ("gap", "line 1"), ("added", "z")],
    ]


@given(st.lists(st.sampled_from(["w", "- w", "- w w", "  w", "|w|", "## w", "", "```"])))
def test_no_word_is_lost_from_a_statement(lines):
    text = "\n".join(lines)
    assert "".join(part for _, part in prompts.passages(text)).count("w") == text.count("w")


@pytest.mark.parametrize(
    ("ending", "headings"),
    [
        ("", ("Expected rows: 6", "Your rows: 0")),
        (", you return 2 columns and not 1", ("Expected rows: 6", "Your rows: 0 or more")),
        (". From row 3", ("Expected, from row 3: 6", "Yours, from row 3: 0")),
        (". Where they differ", ("Expected rows that yours lack: 6", "Extra rows of yours: 0")),
    ],
)
def test_rows_are_headed_as_what_they_are(ending, headings):
    listed = "Expected:\n  (1)\n  ... and 5 more\nActual:\n  (no rows)"
    example = {"expected": [[1]], "actual": []}
    told = told_rows(f"Rows: wrong.\nOn a database{ending}:\n{listed}", example)
    assert (told.expected.heading, told.actual.heading) == headings
    assert told_rows("A probe's output.", example) is None


@pytest.mark.parametrize("seed", ["-1", "1.5", "1e3", "²", "9" * 5000])
def test_a_bad_seed_is_refused_in_plain_words(seed):
    with pytest.raises(BadInputError, match=r"^The seed must be a whole number"):
        seed_in({"seed": seed})


@pytest.mark.parametrize(
    "query",
    [
        *({"min_score": score} for score in ("5", "-1", "nan", "1.01", "half")),
        *({"level": level} for level in ("0", "x", "9" * 20)),
        {"min_score": "1", "max_score": "0"},
        {"outcome": "fine"},
        {"split": "dev"},
        {"label": "\0"},
    ],
)
def test_a_bad_filter_is_refused_in_plain_words(query):
    with pytest.raises(BadInputError, match=r"^(A|The|No) [a-z ]+"):
        filters_in(query)


@given(st.floats(0, 1))
@example(1e-7)
def test_a_score_in_an_address_reads_back(score):
    assert filters_in({"min_score": f" {score}".replace(".", ",")})["min_score"] == score


def test_markup_and_escape_codes_in_a_log_line_are_text():
    line = "<script>`<img src=x>`\x1b[31m\t\u2028"
    case = {"line": line, "expected": {line: line}, "actual": {line: [line]}, "error": None}
    texts = ("problem_id", "prompt", "output_spec", "current_error_traceback")
    seen = Observation.model_construct(
        **dict.fromkeys(texts, line),
        raw_logs_sample=[line],
        worked_examples=[case],
        failing_lines=[case, case | {"actual": None, "error": line}],
        field_accuracy={line: 0.5},
    )
    page = render("problem_logs.html", seen=seen)
    assert '&lt;img src=x&gt;`\\x1b[31m<span class="tab">\t</span>\\u2028' in page
    assert "<script" not in page and "<img" not in page


class Recorder(BaseHTTPRequestHandler):
    def do_POST(self):
        body = json.loads(self.rfile.read(int(self.headers["content-length"])))
        self.server.seen.append((self.headers["authorization"], body))
        self.send_response(200)
        self.end_headers()
        self.wfile.write(b'{"observation":{"feedback":""},"reward":0,"session_id":"s"}')

    def log_message(self, *_):
        pass


@pytest.fixture(scope="module")
def recorder():
    with HTTPServer(("127.0.0.1", 0), Recorder) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield server
        server.shutdown()


@pytest.mark.parametrize("language", ["curl", "python"])
@settings(max_examples=3)
@given(text=st.text())
@example(text=AWKWARD)
def test_a_snippet_sends_any_text_as_it_is(recorder, language, text):
    recorder.seen = []
    requests = Requests(f"http://127.0.0.1:{recorder.server_port}", True, {"task_id": text}, text)
    command = ["sh", "-c", requests.as_curl()]
    if language == "python":
        command = [sys.executable, "-c", requests.as_python()]
    subprocess.run(command, env=os.environ | {"BUGYARD_TOKEN": "a b"}, check=True)
    (first_token, reset), (second_token, step) = recorder.seen
    assert (reset["task_id"], step["action"]["content"]) == (text, text)
    assert first_token == second_token == "Bearer a b"
