"""The queries and bodies of `/episodes`."""

from datetime import UTC, datetime
from typing import Annotated, Any

from pydantic import BaseModel, BeforeValidator, Field

from bugyard_gateway.wire import ActionType, Name, RewardMode
from bugyard_shared.contract import Verdict


def _from_stored(value: Any) -> Any:
    """The store has milliseconds, and a client that reads a reply has text."""
    return datetime.fromtimestamp(value / 1000, UTC) if isinstance(value, int) else value


Moment = Annotated[datetime, BeforeValidator(_from_stored)]


class EpisodeFilter(BaseModel):
    task: Name | None = Field(None, description="A task's id.")
    verdict: Verdict | None = Field(None, description="The verdict of the latest attempt.")
    min_score: float | None = Field(None, ge=0, le=1)
    max_score: float | None = Field(None, ge=0, le=1)


class PageQuery(EpisodeFilter):
    before: Name | None = Field(None, description="The previous page's `next`.")
    limit: int = Field(50, ge=1, le=500)


class StatsQuery(EpisodeFilter):
    buckets: int = Field(50, ge=1, le=500, description="Equal spans of time to divide into.")
    latest: int = Field(100_000, ge=1, le=1_000_000, description="Count only this many episodes.")


class EpisodeSummary(BaseModel):
    id: str
    label: str | None = Field(description="The `episode_id` that the reset gave.")
    task_id: str
    task_version: str
    problem_id: str
    split: str
    difficulty: str
    category: str | None
    level: int | None = None
    reward_mode: RewardMode
    started_at: Moment
    updated_at: Moment
    step_count: int
    attempts: int
    max_steps: int
    score: float
    solved: bool
    done: bool
    verdict: Verdict | None = Field(description="Of the latest attempt.")


class EpisodePage(BaseModel):
    episodes: list[EpisodeSummary] = Field(description="The newest first.")
    next: str | None = Field(description="Pass it as `before` for the next page.")


class Step(BaseModel):
    """What came of one action. It is stored as JSON, so a new field needs a default."""

    action_type: ActionType
    answer: str | None = Field(None, description="The answer that was found in the content.")
    feedback: str = Field(description="On the attempt, or the probe's output.")
    reward: float = 0.0
    reward_parts: dict[str, float] = Field(default_factory=dict)
    score: float = Field(0.0, description="This attempt's own score.")
    solved: bool = False
    verdict: Verdict | None = None
    progress: float = 0.0
    fields: dict[str, Any] = Field(default_factory=dict, description="Fields that it changed.")
    tool: str | None = Field(None, description="In a workspace, the tool that the step came to.")


class StoredStep(Step):
    number: int
    taken_at: Moment
    content: str


class EpisodeDetail(EpisodeSummary):
    starter: str = Field(description="The broken code that the episode began with.")
    steps: list[StoredStep]


class Tally(BaseModel):
    episodes: int
    mean_score: float
    solve_rate: float


class TimeTally(Tally):
    start: Moment


class CategoryTally(Tally):
    task_id: str
    category: str | None


class EpisodeStats(BaseModel):
    """Over the episodes that have at least one attempt."""

    episodes: int
    over_time: list[TimeTally]
    by_category: list[CategoryTally]
