"""Playing episodes: the one implementation behind HTTP, WebSockets and MCP."""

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
    Description,
    GradeRequest,
    ProbeRequest,
    ProblemInfo,
    TaskInfo,
    task_of,
)
from bugyard_shared.errors import BadInputError
from bugyard_shared.selection import pick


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

    async def _agree_terms(self, request: ResetRequest) -> tuple[Terms, Description]:
        task, problem = await self._choose(request)
        hints = request.hints is not False
        description = await self._problems.describe(problem.problem_id, task.version, hints=hints)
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
            max_steps=task.max_steps,
            max_probes=self._settings.max_probes,
            bonus_weight=task.bonus_weight,
            baseline_progress=description.baseline_progress,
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
            filters = (split, request.difficulty, request.category or None)
            problem = pick(index.require(task_id, *filters), request.index, request.seed)
        return index.tasks[problem.task_id], problem

    async def _try_step(self, session: Session, action: Action) -> Reply | None:
        episode = await self.episode(session)
        repeatable = action.request_id if episode.step_count else None
        if repeatable and (first := await self._store.reply_to(episode.terms.id, repeatable)):
            return first
        episode.allow(action.kind)
        run = self._probe if action.kind == "probe" else self._attempt
        step, reply = await run(episode, action)
        # Should the write fail, only the store knows whether the step counted.
        episode, session.episode = episode.after(step), None
        if not await self._store.add_step(episode, action, step, reply, touching(session.id)):
            return None
        session.episode = episode
        if step.verdict:
            self._metrics.verdicts.labels(episode.terms.task_id, step.verdict.value).inc()
        return reply

    async def _attempt(self, episode: Episode, action: Action) -> tuple[Step, Reply]:
        terms, content = episode.terms, action.text
        if action.kind == "noop":
            content = episode.answer or (await self._describe(terms)).starter
        graded = await self._problems.grade(
            GradeRequest(
                problem_id=terms.problem_id,
                task_version=terms.task_version,
                hints=terms.hints,
                content=content,
            )
        )
        step = episode.judge(action.kind, graded.grade)
        return step, episode.after(step).reply(graded.prompt, graded.fields, step)

    async def _probe(self, episode: Episode, action: Action) -> tuple[Step, Reply]:
        terms = episode.terms
        fields = (await self._describe(terms)).fields
        if episode.attempts:
            fields = fields | episode.attempts[-1].fields
        probed = await self._problems.probe(
            ProbeRequest(
                problem_id=terms.problem_id,
                task_version=terms.task_version,
                hints=terms.hints,
                content=action.text,
                current=episode.answer,
            )
        )
        step = Step(action_type="probe", feedback=probed.output)
        return step, episode.after(step).reply(probed.prompt, fields, step)

    async def _describe(self, terms: Terms) -> Description:
        return await self._problems.describe(
            terms.problem_id, terms.task_version, hints=terms.hints
        )
