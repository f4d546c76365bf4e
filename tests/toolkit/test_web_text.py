"""The web UI's pure parts: diffs, escaping and snippets."""

import json
import os
import subprocess
import sys
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from bugyard.web.diffs import Line, diff
from bugyard.web.rendering import render
from bugyard.web.snippets import Requests
from bugyard_gateway.wire import Observation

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
    assert (diff(old, new) == []) == (old.strip() == new.strip())


def test_markup_and_escape_codes_in_a_log_line_are_text():
    line = "<script>`<img src=x>`\x1b[31m"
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
    assert "&lt;script&gt;`&lt;img src=x&gt;`\\x1b[31m" in page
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
