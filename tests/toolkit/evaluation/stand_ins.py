"""A scripted chat endpoint on a real socket, and runs made by hand."""

import json
import threading
from contextlib import contextmanager, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from bugyard.evaluation.results import (
    AgentSettings,
    Episode,
    Header,
    Interruption,
    Problem,
    Reply,
    Run,
    Selection,
    Turn,
    as_line,
)


def says(content, finish_reason="stop", **message):
    choice = {"message": {"content": content, **message}, "finish_reason": finish_reason}
    return 200, {"choices": [choice], "usage": {"prompt_tokens": 9, "completion_tokens": 2}}


def calls(*made, content=None):
    """A reply with a call for each (name, arguments). Arguments that are text are sent as is."""
    functions = (
        {"name": name, "arguments": given if isinstance(given, str) else json.dumps(given)}
        for name, given in made
    )
    listed = [{"id": f"c{n}", "type": "function", "function": f} for n, f in enumerate(functions)]
    return says(content, "tool_calls", tool_calls=listed)


def as_text(name, **arguments):
    return f"<tool_call>{json.dumps({'name': name, 'arguments': arguments})}</tool_call>"


def in_turn(*replies):
    """A script that gives these replies in each conversation, and then repeats the last."""

    def script(request):
        turn = sum(message["role"] == "assistant" for message in request["messages"])
        return replies[min(turn, len(replies) - 1)]

    return script


def fails(status, message="", code=None):
    return status, {"error": {"message": message, "code": code}}


class _Chat(BaseHTTPRequestHandler):
    def do_POST(self):
        request = json.loads(self.rfile.read(int(self.headers["content-length"])))
        request["authorization"] = self.headers["authorization"]
        with self.server.lock:
            self.server.requests.append(request)
            request["number"] = len(self.server.requests)
        status, body, *headers = self.server.script(request)
        data = (body if isinstance(body, str) else json.dumps(body)).encode()
        with suppress(ConnectionError):
            self.send_response(status)
            self.send_header("content-type", "application/json")
            self.send_header("content-length", str(len(data)))
            for header in headers or [("retry-after-ms", "1")]:
                self.send_header(*header)
            self.end_headers()
            self.wfile.write(data)

    def log_message(self, *_):
        pass


@contextmanager
def chat_endpoint():
    """Its `script` turns a request, with its `number` from 1, into a status, body and headers."""
    with ThreadingHTTPServer(("127.0.0.1", 0), _Chat) as server:
        server.url = f"http://127.0.0.1:{server.server_port}/v1"
        server.lock, server.requests = threading.Lock(), []
        server.script = lambda request: says("I do not know.")
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        try:
            yield server
        finally:
            server.shutdown()


def turn(content="an answer", score=0.0, prompt="Fix it."):
    return Turn(
        prompt=prompt,
        reply=Reply(content=content),
        reward=score,
        score=score,
        solved=score == 1,
        done=True,
        verdict="ok" if score == 1 else "wrong",
        reward_parts={"tests": score},
        feedback="Feedback.",
    )


def run_of(scores, model="m", versions=None):
    """`scores` maps `task/source/name` to each sample's score, with None for a lost episode."""
    problems = [
        Problem(
            problem_id=name,
            task_id=name.split("/")[0],
            source=name.split("/")[1],
            domain="python",
            split="test",
            difficulty="easy",
            category=None,
        )
        for name in scores
    ]
    header = Header(
        bugyard_version="0",
        agent=AgentSettings(agent="model", model=model),
        selection=Selection(samples=max(map(len, scores.values()))),
        task_versions={problem.task_id: "1" for problem in problems} | (versions or {}),
        problems=problems,
    )
    run = Run(header)
    for name, samples in scores.items():
        for sample, score in enumerate(samples):
            episode = Episode(problem_id=name, sample=sample, score=score, solved=score == 1)
            if score is None:
                episode.interruption = Interruption(cause="endpoint", message="It was down.")
            else:
                episode.turns = [turn(score=score)]
            run.add(episode)
    return run


def text_of(run):
    return "".join(map(as_line, [run.header, *run.episodes()]))
