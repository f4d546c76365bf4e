"""An evaluation as it was asked for, and the server and the agent that it needs."""

import signal
import threading
from collections.abc import AsyncIterator, Iterator
from contextlib import AbstractAsyncContextManager, asynccontextmanager, contextmanager, nullcontext
from dataclasses import dataclass
from pathlib import Path

import bugyard
from bugyard.api import Api
from bugyard.evaluation.agents import Agent, noop, open_oracle
from bugyard.evaluation.endpoint import Endpoint
from bugyard.evaluation.episodes import Player
from bugyard.evaluation.plan import choose_problems
from bugyard.evaluation.results import AgentSettings, Header, Selection
from bugyard.extras import require_extra
from bugyard.training.tools import functions_of

# A wrong URL should fail at once, and a restart in the middle of a run should not.
_PATIENCE_AT_FIRST_S = 2
_PATIENCE_S = 60


@dataclass(frozen=True)
class Job:
    agent: AgentSettings
    endpoint: Endpoint | None
    selection: Selection
    url: str | None
    packs: Path | None
    concurrency: int

    @contextmanager
    def server(self) -> Iterator[str]:
        """The URL that was given, or a private server's. SIGTERM acts as Ctrl-C meanwhile."""
        if self.endpoint:
            require_extra("eval", "openai")
        if threading.current_thread() is threading.main_thread():
            # SIGINT is set because a shell tells its background jobs to ignore it.
            signal.signal(signal.SIGINT, signal.default_int_handler)
            signal.signal(signal.SIGTERM, lambda *_: signal.raise_signal(signal.SIGINT))
        with nullcontext(self.url) if self.url else bugyard.local(packs=self.packs) as url:
            yield url

    @asynccontextmanager
    async def prepare(self, url: str) -> AsyncIterator[Player]:
        """Plan the run from the catalogue at `url`, and open its agent."""
        async with Api(url, patience_s=_PATIENCE_AT_FIRST_S) as server:
            tasks, problems = await choose_problems(server, self.selection)
            server.patience_s = _PATIENCE_S
            with_tools = [t for t in tasks if self.endpoint and (t.workspace or self.agent.tools)]
            header = Header(
                bugyard_version=bugyard.__version__,
                endpoint=self.endpoint.public_url if self.endpoint else None,
                agent=self.agent,
                selection=self.selection,
                task_versions={task.task_id: task.version for task in tasks},
                problems=problems,
                tools={task.task_id: functions_of(task) for task in with_tools},
            )
            async with self._open_agent(header) as agent:
                yield Player(server, agent, header, with_tools)

    def _open_agent(self, header: Header) -> AbstractAsyncContextManager[Agent]:
        if self.endpoint:
            from bugyard.evaluation.chat import open_model

            return open_model(self.endpoint, self.agent)
        if self.agent.agent == "oracle":
            return open_oracle(self.packs, header.task_versions)
        return nullcontext(noop)
