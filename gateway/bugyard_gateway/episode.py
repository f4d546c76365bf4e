"""The rules of an episode: attempts, probes, rewards and observations. Nothing here does I/O."""

from dataclasses import dataclass, replace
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


@dataclass(frozen=True, slots=True)
class Episode:
    terms: Terms
    attempts: tuple[Step, ...] = ()
    probes: int = 0

    def after(self, step: Step) -> Self:
        if step.action_type == "probe":
            return replace(self, probes=self.probes + 1)
        return replace(self, attempts=(*self.attempts, step))

    @property
    def step_count(self) -> int:
        return len(self.attempts) + self.probes

    @property
    def probes_left(self) -> int:
        return 0 if self.done else self.terms.max_probes - self.probes

    @property
    def score(self) -> float:
        return max((attempt.score for attempt in self.attempts), default=0.0)

    @property
    def solved(self) -> bool:
        return bool(self.attempts) and self.attempts[-1].solved

    @property
    def done(self) -> bool:
        return self.solved or len(self.attempts) >= self.terms.max_steps

    @property
    def answer(self) -> str | None:
        """The latest answer that was found in an attempt."""
        return next((a.answer for a in reversed(self.attempts) if a.answer is not None), None)

    def allow(self, kind: ActionType) -> None:
        """Raise ConflictError unless a step of this kind may come next."""
        if self.done:
            how = "it is solved" if self.solved else "its attempts are spent"
            raise ConflictError(f"The episode is over: {how}. Reset to start another.")
        if kind == "probe" and not self.probes_left:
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
            return round(max(grade.score - self.score, 0.0), 6), grade.reward_parts
        if not self.terms.bonus_weight:
            return grade.score, grade.reward_parts
        best = max([self.terms.baseline_progress, *(a.progress for a in self.attempts)])
        earned = self.terms.bonus_weight * max(grade.progress - best, 0.0)
        bonus = round(min(earned, 1.0 - grade.score), 6)
        reward = min(round(grade.score + bonus, 6), 1.0)
        return reward, grade.reward_parts | {"improvement_bonus": bonus}

    def reply(self, prompt: str, fields: dict[str, Any], step: Step | None = None) -> Reply:
        """What the client sees after the reset, or after `step`, the latest one."""
        terms, spent, done = self.terms, len(self.attempts), self.done
        common = {
            "task_id": terms.task_id,
            "problem_id": terms.problem_id,
            "task_version": terms.task_version,
            "prompt": prompt,
            "step": spent if done else spent + 1,
            "max_steps": terms.max_steps,
            "attempts_left": 0 if done else terms.max_steps - spent,
            "probes_left": self.probes_left,
            "feedback": step.feedback if step else None,
            "solved": self.solved,
            "score": self.score,
            "reward_parts": step.reward_parts if step else {},
            "verdict": step.verdict if step else None,
        }
        observation = common | {name: fields[name] for name in fields if name not in common}
        return {"observation": observation, "reward": step.reward if step else 0.0, "done": done}

    def state(self) -> State:
        return State(
            episode_id=self.terms.id if self.terms.label is None else self.terms.label,
            record_id=self.terms.id,
            step_count=self.step_count,
            task_id=self.terms.task_id,
            problem_id=self.terms.problem_id,
            task_version=self.terms.task_version,
            reward_mode=self.terms.reward_mode,
            attempts=len(self.attempts),
            max_steps=self.terms.max_steps,
            score=self.score,
            solved=self.solved,
            done=self.done,
        )
