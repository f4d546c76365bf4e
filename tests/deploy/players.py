"""Clients that keep playing through faults, and check every reply that they get."""

import threading
import time
import uuid
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

import httpx

from tests.processes import exported, wait_until


class Players:
    """Each episode is an unchanged answer and then the fix, retried as a trainer would."""

    def __init__(self, url):
        self.url = url
        self.rows = exported("--task", "fix_logic_bug", "--seed", 0, "--limit", 8)
        self.finished = []
        self.refusals = 0
        self._stop = threading.Event()
        self._noop_rewards = {}

    @contextmanager
    def playing(self):
        self._stop.clear()
        with ThreadPoolExecutor(len(self.rows)) as pool:
            self._players = [pool.submit(self._play, row) for row in self.rows]
            try:
                yield self
            finally:
                self._stop.set()
            for player in self._players:
                player.result()

    def wait_for_progress(self, episodes=24):
        goal = len(self.finished) + episodes
        wait_until(lambda: len(self.finished) >= goal or any(p.done() for p in self._players))
        assert [player.result() for player in self._players if player.done()] == []

    def check_nothing_was_lost(self):
        with httpx.Client(base_url=self.url, timeout=60) as http:
            for session_id in self.finished:
                state = http.get("/state", params={"session_id": session_id}).json()
                assert (state["step_count"], state["solved"]) == (2, True)

    def _play(self, row):
        with httpx.Client(base_url=self.url, timeout=60) as http:
            while not self._stop.is_set():
                session_id = self._post(http, "/reset", problem_id=row["problem_id"])["session_id"]
                first = self._step(http, session_id, action_type="noop")
                usual = self._noop_rewards.setdefault(row["problem_id"], first["reward"])
                assert (first["reward"], first["observation"]["attempts_left"]) == (usual, 2)
                assert first["observation"]["verdict"] in ("wrong", "runtime_error")
                assert self._step(http, session_id, content=row["solution"])["reward"] == 1
                self.finished.append(session_id)

    def _step(self, http, session_id, **action):
        return self._post(
            http, "/step", session_id=session_id, request_id=uuid.uuid4().hex, **action
        )

    def _post(self, http, path, **body):
        for _ in range(600):
            try:
                response = http.post(path, json=body)
                if response.status_code not in (502, 503):
                    return response.raise_for_status().json()
            except httpx.TransportError:
                pass
            self.refusals += 1
            time.sleep(0.1)
        raise AssertionError(f"{path} never recovered")
