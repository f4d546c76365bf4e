"""The baseline: a stock `openenv` server that grades each submission in a fresh subprocess."""

import pickle
import sys
from pathlib import Path
from typing import Any

import uvicorn
from openenv.core.env_server import create_fastapi_app
from openenv.core.env_server.interfaces import Environment
from openenv.core.env_server.types import Action, Observation, State

from benchmarks.contenders import in_subprocess
from benchmarks.job import Job

JOBS: dict[str, Job] = {}


class Submit(Action):
    content: str


class Shown(Observation):
    prompt: str
    solved: bool = False


class SubprocessEnvironment(Environment[Submit, Shown, State]):
    SUPPORTS_CONCURRENT_SESSIONS = True

    def reset(self, seed: int | None = None, episode_id: str | None = None, **given: Any) -> Shown:
        self._job = JOBS[given["problem_id"]]
        return Shown(prompt=self._job.wrong)

    def step(self, action: Submit, timeout_s: float | None = None, **_: Any) -> Shown:
        solved = in_subprocess(self._job, action.content)
        return Shown(prompt=self._job.wrong, solved=solved, reward=float(solved), done=solved)

    @property
    def state(self) -> State:
        return State()


if __name__ == "__main__":
    JOBS.update((job.problem_id, job) for job in pickle.loads(Path(sys.argv[1]).read_bytes()))
    app = create_fastapi_app(SubprocessEnvironment, Submit, Shown, max_concurrent_envs=64)
    uvicorn.run(app, fd=int(sys.argv[2]), log_level="critical")
