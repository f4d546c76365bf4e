# mypy: disable-error-code="import-not-found, misc, untyped-decorator"
"""Bugyard as a native verifiers environment, for `vf-eval bugyard-verifiers`.

verifiers finds a plugin only as a top-level package, by the classes in its `__all__`.
"""

import json
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import openai
import verifiers.v1 as vf

from bugyard.api import Api, server_url
from bugyard.blocking import relay, shared_api
from bugyard.evaluation.refusals import is_overflow
from bugyard.training.conversation import Conversation, Message
from bugyard.training.problems import reset_of, rows
from bugyard.training.rollout import Record, Rollout
from bugyard.training.tools import Function
from bugyard_shared.contract import Difficulty, Split
from bugyard_shared.errors import UnavailableError

__all__ = ["BugyardEnv", "BugyardHarness", "BugyardTaskset"]


class BugyardTaskConfig(vf.TaskConfig):
    strict: bool = False
    """Pay 1 when solved, and otherwise 0."""


class BugyardConfig(vf.TasksetConfig):
    """The arguments of `bugyard.trl.rows`. The server's token comes from BUGYARD_TOKEN."""

    task: BugyardTaskConfig = BugyardTaskConfig()
    url: str | None = None
    patience_s: float = 60
    tasks: list[str] | None = None
    split: Split | None = None
    difficulty: Difficulty | None = None
    category: list[str] | None = None
    level: list[int] | None = None
    problem_ids: Path | None = None
    weights: dict[str, float] | None = None
    limit: int | None = None
    seed: int = 0
    hints: bool = True
    max_attempts: int | None = None
    max_probes: int | None = None
    max_calls: int | None = None


class BugyardData(vf.TaskData):
    url: str
    patience_s: float
    reset: dict[str, Any]
    tools: list[Function]

    def api(self) -> Api:
        return shared_api(self.url, None, self.patience_s)


class BugyardState(vf.State):
    record: Record | None = None


class BugyardTask(vf.Task[BugyardData, BugyardState, BugyardTaskConfig]):
    @vf.reward
    async def bugyard(self, trace: vf.Trace) -> float:
        """Also after a timeout or a limit, when the workspace is graded as it stands."""
        if trace.state.record is None:
            raise UnavailableError("No episode was played. Use the harness 'bugyard-verifiers'.")
        rollout = Rollout(self.data.api(), trace.state.record)
        await relay(rollout.finish())
        if (reward := rollout.reward(strict=self.config.strict)) is None:
            raise UnavailableError(rollout.record.failure)
        trace.record_metrics({"solved": float(rollout.seen.solved)})
        return reward


class BugyardTaskset(vf.Taskset[BugyardTask, BugyardConfig]):
    def load(self) -> Iterator[BugyardTask]:
        config = self.config
        given = config.model_dump(exclude={*vf.TasksetConfig.model_fields, "patience_s"})
        for row in rows(tools=True, **given):
            *system, problem = (message["content"] for message in row["prompt"])
            data = BugyardData(
                id=row["problem_id"],
                name=row["problem_id"],
                prompt=problem,
                system_prompt=system[0] if system else None,
                url=server_url(config.url),
                patience_s=config.patience_s,
                reset=reset_of(row),
                tools=json.loads(row["tools"]),
            )
            yield BugyardTask(data, config.task)


class BugyardHarness(vf.Harness[vf.HarnessConfig]):
    """Bugyard's own loop, in this process. The model's code runs only in the server's sandbox."""

    APPENDS_SYSTEM_PROMPT = True
    EXECUTES_CODE = False
    NEEDS_CONTAINER = False

    async def launch(
        self,
        ctx: vf.ModelContext,
        trace: vf.Trace,
        runtime: vf.Runtime,
        endpoint: str,
        secret: str,
        mcp_urls: dict[str, str],
        data: BugyardData,
    ) -> vf.ProgramResult:
        await relay(_play(trace, data, ctx.model, endpoint, secret))
        return vf.ProgramResult(exit_code=0, stdout="", stderr="")


async def _play(trace: vf.Trace, data: BugyardData, model: str, endpoint: str, key: str) -> None:
    rollout = await Rollout.start(data.api(), **data.reset)
    trace.state.record = rollout.record
    roles = {"system": data.system_prompt, "user": data.prompt}
    opening = [{"role": role, "content": text} for role, text in roles.items() if text]
    async with openai.AsyncOpenAI(base_url=endpoint, api_key=key, timeout=None) as client:

        async def policy(messages: Any, tools: Any) -> Message | None:
            try:
                reply = await client.chat.completions.create(
                    model=model, messages=messages, tools=tools
                )
            except openai.APIStatusError as error:
                if _is_the_models_end(trace, error):
                    return None
                raise
            return reply.choices[0].message.model_dump(exclude_none=True)

        await Conversation(rollout, opening, data.tools).run(policy)


def _is_the_models_end(trace: vf.Trace, error: openai.APIStatusError) -> bool:
    """Such an episode is graded, or a policy could have a bad one dropped as a failure."""
    said = error.response.text
    outgrew = trace.num_turns > 0 and is_overflow(error.status_code, said)
    # verifiers itself answers 502 to a call whose arguments are too deeply nested.
    return outgrew or "maximum recursion depth" in said or trace.stop_condition is not None


class BugyardEnvConfig(vf.EnvConfig):
    agent: vf.AgentConfig = vf.AgentConfig(runtime=vf.SubprocessConfig())


class BugyardEnv(vf.Env[BugyardEnvConfig]):
    """One agent, which needs no container, where verifiers' default would rent a remote one."""

    async def run(self, task: BugyardTask, agents: vf.Agents) -> None:
        await agents.agent.run(task)
