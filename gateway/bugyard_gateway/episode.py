"""The rules of an episode: attempts, probes, calls, rewards and observations. It does no I/O."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Any, Self

from bugyard_gateway.wire import ActionType, Reply, RewardMode, State
from bugyard_gateway.wire.history import Step
from bugyard_shared.contract import Grade
from bugyard_shared.errors import ConflictError


@dataclass(frozen=True, slots=True)
class Terms:
    """All that a reset decides. A later change of settings or catalogue leaves it alone."""

    id: str
    label: str | None
    task_id: str
    task_version: str
    problem_id: str
    split: str
    difficulty: str
    category: str | None
    hints: bool
    reward_mode: RewardMode
    max_steps: int
    max_probes: int
    bonus_weight: float
    baseline_progress: float
    level: int | None = None
    max_calls: int | None = None
    """None unless the episode has a workspace."""


@dataclass(frozen=True, slots=True)
class Standing:
    """All that later steps need of earlier ones. It is stored, so a new field needs a default."""

    attempts: int = 0
    probes: int = 0
    calls: int = 0
    score: float = 0.0
    progress: float = 0.0
    solved: bool = False
    answer: str | None = None
    """The latest answer that was found in an attempt."""
    fields: dict[str, Any] = field(default_factory=dict)
    """Those that the latest attempt changed."""
    workspace: str = ""
    """The service's record of the model's changes. The gateway never reads it."""

    @property
    def step_count(self) -> int:
        return self.attempts + self.probes + self.calls


@dataclass(frozen=True, slots=True)
class Episode:
    terms: Terms
    standing: Standing = field(default_factory=Standing)

    def after(self, step: Step, workspace: str = "") -> Self:
        before = self.standing
        if step.action_type == "probe":
            return replace(self, standing=replace(before, probes=before.probes + 1))
        if step.action_type == "tool":
            standing = replace(before, calls=before.calls + 1, workspace=workspace)
            return replace(self, standing=standing)
        is_last = step.solved or before.attempts + 1 >= self.terms.max_steps
        standing = Standing(
            attempts=before.attempts + 1,
            probes=before.probes,
            calls=before.calls,
            score=max(before.score, step.score),
            progress=max(before.progress, step.progress),
            solved=step.solved,
        )
        if not is_last:
            answer = before.answer if step.answer is None else step.answer
            standing = replace(standing, answer=answer, fields=step.fields)
        return replace(self, standing=standing)

    @property
    def has_workspace(self) -> bool:
        return self.terms.max_calls is not None

    @property
    def calls_left(self) -> int:
        return 0 if self.done else (self.terms.max_calls or 0) - self.standing.calls

    @property
    def probes_left(self) -> int:
        if self.has_workspace or self.done:
            return self.calls_left
        return self.terms.max_probes - self.standing.probes

    @property
    def done(self) -> bool:
        return self.standing.solved or self.standing.attempts >= self.terms.max_steps

    def allow(self, kind: ActionType) -> None:
        """Raise ConflictError unless a step of this kind may come next."""
        if self.done:
            how = "it is solved" if self.standing.solved else "its attempts are spent"
            raise ConflictError(f"The episode is over: {how}. Reset to start another.")
        if kind == "probe" and not (self.probes_left or self.has_workspace):
            raise ConflictError(
                f"The episode's {self.terms.max_probes} probes are spent. Submit an answer."
            )

    def judge(self, kind: ActionType, grade: Grade) -> Step:
        """The next attempt, with the reward that `grade` earns at this point."""
        reward, parts = self._reward(grade)
        return Step(
            action_type=kind,
            answer=grade.answer,
            feedback=grade.feedback,
            reward=reward,
            reward_parts=parts,
            score=grade.score,
            solved=grade.solved,
            verdict=grade.verdict,
            progress=grade.progress,
            fields=grade.fields,
        )

    def _reward(self, grade: Grade) -> tuple[float, dict[str, float]]:
        if self.terms.reward_mode == "strict":
            return float(grade.solved), grade.reward_parts
        if self.terms.reward_mode == "delta":
            return round(max(grade.score - self.standing.score, 0.0), 6), grade.reward_parts
        if not self.terms.bonus_weight:
            return grade.score, grade.reward_parts
        best = max(self.terms.baseline_progress, self.standing.progress)
        earned = self.terms.bonus_weight * max(grade.progress - best, 0.0)
        bonus = round(min(earned, 1.0 - grade.score), 6)
        reward = min(round(grade.score + bonus, 6), 1.0)
        return reward, grade.reward_parts | {"improvement_bonus": bonus}

    def reply(
        self,
        prompt: str,
        fields: dict[str, Any],
        step: Step | None = None,
        changed_files: Sequence[str] = (),
    ) -> Reply:
        """What the client sees after the reset, or after `step`, the latest one."""
        terms, spent, done = self.terms, self.standing.attempts, self.done
        common: dict[str, Any] = {
            "task_id": terms.task_id,
            "problem_id": terms.problem_id,
            "task_version": terms.task_version,
            "prompt": prompt,
            "step": spent if done else spent + 1,
            "max_steps": terms.max_steps,
            "attempts_left": 0 if done else terms.max_steps - spent,
            "probes_left": self.probes_left,
            "feedback": step.feedback if step else None,
            "solved": self.standing.solved,
            "score": self.standing.score,
            "reward_parts": step.reward_parts if step else {},
            "verdict": step.verdict if step else None,
        }
        if self.has_workspace:
            common["level"], common["calls_left"] = terms.level, self.calls_left
            common["changed_files"] = list(changed_files)
        observation = common | {name: fields[name] for name in fields if name not in common}
        return {"observation": observation, "reward": step.reward if step else 0.0, "done": done}

    def state(self) -> State:
        return State(
            episode_id=self.terms.id if self.terms.label is None else self.terms.label,
            record_id=self.terms.id,
            step_count=self.standing.step_count,
            task_id=self.terms.task_id,
            problem_id=self.terms.problem_id,
            task_version=self.terms.task_version,
            reward_mode=self.terms.reward_mode,
            attempts=self.standing.attempts,
            max_steps=self.terms.max_steps,
            score=self.standing.score,
            solved=self.standing.solved,
            done=self.done,
        )
