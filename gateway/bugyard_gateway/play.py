"""Playing episodes: the one implementation behind HTTP, WebSockets and MCP."""

from collections.abc import Sequence

from bugyard_gateway.actions import in_episode
from bugyard_gateway.episode import Episode, Terms
from bugyard_gateway.metrics import Metrics
from bugyard_gateway.services.directory import Directory
from bugyard_gateway.services.problems import Problems, TaskChangedError
from bugyard_gateway.settings import GatewaySettings
from bugyard_gateway.store.episodes import EpisodeStore, new_episode_id
from bugyard_gateway.store.sessions import Session, saving, touching
from bugyard_gateway.wire import Action, NoSessionError, Reply, ResetRequest, State
from bugyard_gateway.wire.history import Step
from bugyard_shared.contract import (
    ANSWER_TOOLS,
    CallRequest,
    Description,
    GradeRequest,
    ProbeRequest,
    ProblemInfo,
    TaskInfo,
    ToolInfo,
    task_of,
)
from bugyard_shared.errors import BadInputError

Outcome = tuple[Episode, Step, Reply]
"""A step, the episode after it, and what the client is told."""


def lowered(limit: int, wanted: int | None) -> int:
    """A request may lower a limit, and never raise it."""
    return limit if wanted is None else min(limit, wanted)


class Referee:
    """Nothing changes, in the store or the session, unless the whole operation succeeds."""

    def __init__(
        self, settings: GatewaySettings, directory: Directory, store: EpisodeStore, metrics: Metrics
    ) -> None:
        self._settings = settings
        self._directory = directory
        self._problems = Problems(directory, settings.service_timeout_s)
        self._store = store
        self._metrics = metrics
        self._reset_seconds = metrics.seconds.labels("reset")
        self._step_seconds = metrics.seconds.labels("step")

    async def reset(self, session: Session, request: ResetRequest) -> Reply:
        with self._reset_seconds.time():
            try:
                terms, description = await self._agree_terms(request)
            except TaskChangedError:
                terms, description = await self._agree_terms(request)
            await self._store.add(terms, description.starter, saving(session, terms.id))
        session.episode_id, session.episode = terms.id, Episode(terms)
        self._metrics.episodes.labels(terms.task_id).inc()
        reply = session.episode.reply(description.prompt, description.fields)
        if ignored := request.ignored_fields():
            reply["metadata"] = reply["observation"]["metadata"] = {"ignored_fields": ignored}
        return reply

    async def step(self, session: Session, action: Action) -> Reply:
        """Take a step. One that loses a race is taken again, after the winner's."""
        with self._step_seconds.time():
            while True:
                if reply := await self._try_step(session, action):
                    return reply

    async def state(self, session: Session) -> State:
        return (await self.episode(session)).state() if session.episode_id else State()

    async def episode(self, session: Session) -> Episode:
        if session.episode_id is None:
            raise NoSessionError(
                "There is no episode yet. Reset first; over HTTP, then send its session_id."
            )
        session.episode = session.episode or await self._store.load(session.episode_id)
        return session.episode

    async def tools(self, session: Session) -> Sequence[ToolInfo]:
        """The tools of the session's task. Before any reset, `probe` and `submit`."""
        if session.episode_id is None:
            return ANSWER_TOOLS
        task_id = (await self.episode(session)).terms.task_id
        return (await self._directory.index_for(task_id)).task(task_id).tools

    async def _agree_terms(self, request: ResetRequest) -> tuple[Terms, Description]:
        task, problem = await self._choose(request)
        hints = request.hints is not False
        calls = lowered(task.max_calls, request.max_calls)
        description = await self._problems.describe(
            problem.problem_id, task.version, hints=hints, calls_left=calls
        )
        terms = Terms(
            id=new_episode_id(),
            label=request.episode_id,
            task_id=task.task_id,
            task_version=task.version,
            problem_id=problem.problem_id,
            split=problem.split,
            difficulty=problem.difficulty,
            category=problem.category,
            hints=hints,
            reward_mode=request.reward_mode or self._settings.reward_mode,
            max_steps=lowered(task.max_steps, request.max_attempts),
            max_probes=lowered(self._settings.max_probes, request.max_probes),
            bonus_weight=task.bonus_weight,
            baseline_progress=description.baseline_progress,
            level=problem.level,
            max_calls=calls if task.workspace else None,
        )
        return terms, description

    async def _choose(self, request: ResetRequest) -> tuple[TaskInfo, ProblemInfo]:
        task_id = request.task_id or request.task_name or None
        if request.problem_id:
            index = await self._directory.index_for(task_of(request.problem_id))
            problem = index.problem(request.problem_id)
            if task_id not in (None, problem.task_id):
                raise BadInputError(
                    f"Problem '{problem.problem_id}' is not in task '{task_id}'. Send only one."
                )
        else:
            index = await self._directory.index_for(task_id)
            split = request.split or index.default_split(task_id)
            filters = (split, request.difficulty, request.category or None, request.level)
            problem = index.draw(index.require(task_id, *filters), request.index, request.seed)
        return index.tasks[problem.task_id], problem

    async def _try_step(self, session: Session, action: Action) -> Reply | None:
        episode = await self.episode(session)
        repeatable = action.request_id if episode.standing.step_count else None
        if repeatable and (first := await self._store.reply_to(episode.terms.id, repeatable)):
            return first
        action = in_episode(action, episode)
        episode.allow(action.kind)
        run = self._probe if action.kind == "probe" else self._attempt
        episode, step, reply = await (self._call if episode.has_workspace else run)(episode, action)
        # Should the write fail, only the store knows whether the step counted.
        session.episode = None
        if not await self._store.add_step(episode, action, step, reply, touching(session.id)):
            return None
        session.episode = episode
        if step.verdict:
            self._metrics.verdicts.labels(episode.terms.task_id, step.verdict.value).inc()
        return reply

    async def _attempt(self, episode: Episode, action: Action) -> Outcome:
        terms, content = episode.terms, action.text
        if action.kind == "noop":
            content = episode.standing.answer or (await self._describe(terms)).starter
        graded = await self._problems.grade(
            GradeRequest(
                problem_id=terms.problem_id,
                task_version=terms.task_version,
                hints=terms.hints,
                content=content,
            )
        )
        step = episode.judge(action.kind, graded.grade)
        episode = episode.after(step)
        return episode, step, episode.reply(graded.prompt, graded.fields, step)

    async def _probe(self, episode: Episode, action: Action) -> Outcome:
        terms = episode.terms
        fields = (await self._describe(terms)).fields | episode.standing.fields
        probed = await self._problems.probe(
            ProbeRequest(
                problem_id=terms.problem_id,
                task_version=terms.task_version,
                hints=terms.hints,
                content=action.text,
                current=episode.standing.answer,
            )
        )
        step = Step(action_type="probe", feedback=probed.output)
        episode = episode.after(step)
        return episode, step, episode.reply(probed.prompt, fields, step)

    async def _call(self, episode: Episode, action: Action) -> Outcome:
        terms = episode.terms
        called = await self._problems.call(
            CallRequest(
                problem_id=terms.problem_id,
                task_version=terms.task_version,
                hints=terms.hints,
                calls_left=episode.calls_left,
                workspace=episode.standing.workspace,
                action=action.kind,
                content=action.text,
            )
        )
        if called.grade:
            step = episode.judge("noop" if action.kind == "noop" else "submit", called.grade)
        else:
            step = Step(action_type="tool", feedback=called.output)
        step.tool = called.tool
        episode = episode.after(step, called.workspace)
        return (
            episode,
            step,
            episode.reply(called.prompt, called.fields, step, called.changed_files),
        )

    async def _describe(self, terms: Terms) -> Description:
        return await self._problems.describe(
            terms.problem_id, terms.task_version, hints=terms.hints
        )
