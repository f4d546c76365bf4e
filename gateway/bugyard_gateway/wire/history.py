"""The queries and bodies of `/episodes`."""

from datetime import UTC, datetime
from typing import Annotated, Any, Self

from pydantic import BaseModel, BeforeValidator, Field, model_validator

from bugyard_gateway.wire import ActionType, Name, RewardMode
from bugyard_shared.contract import Split, Verdict

MOST_COUNTED = 1_000_000


def _from_stored(value: Any) -> Any:
    """The store has milliseconds, and a client that reads a reply has text."""
    return datetime.fromtimestamp(value / 1000, UTC) if isinstance(value, int) else value


Moment = Annotated[datetime, BeforeValidator(_from_stored)]


class EpisodeFilter(BaseModel):
    task: Name | None = Field(None, description="A task's id.")
    label: Name | None = Field(None, description="The `episode_id` that the reset gave.")
    split: Split | None = None
    level: int | None = Field(None, ge=1, lt=2**31)
    solved: bool | None = Field(None, description="False takes in episodes that are unfinished.")
    verdict: Verdict | None = Field(None, description="The verdict of the latest attempt.")
    min_score: float | None = Field(None, ge=0, le=1)
    max_score: float | None = Field(None, ge=0, le=1)
    min_steps: int | None = Field(None, ge=0, lt=2**31, description="1 leaves out bare resets.")


class PageQuery(EpisodeFilter):
    before: Name | None = Field(None, description="A page's `next`, for older episodes.")
    after: Name | None = Field(None, description="A page's `previous`, for newer episodes.")
    limit: int = Field(50, ge=1, le=500)

    @model_validator(mode="after")
    def _goes_one_way(self) -> Self:
        if self.before is not None and self.after is not None:
            raise ValueError("send `before` or `after`, not both")
        return self


class TallyQuery(EpisodeFilter):
    latest: int = Field(100_000, ge=1, le=MOST_COUNTED, description="Count only this many.")


class StatsQuery(TallyQuery):
    buckets: int = Field(50, ge=1, le=500, description="Equal spans of time to divide into.")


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
    previous: str | None = Field(None, description="Pass it as `after` for the page before.")
    total: int = Field(0, description=f"Episodes on all pages, counted up to {MOST_COUNTED:,}.")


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
    hints: bool = True
    max_calls: int | None = Field(None, description="Null unless the episode has a workspace.")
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


class LevelTally(Tally):
    task_id: str
    level: int


class EpisodeStats(BaseModel):
    """Over the episodes that have at least one attempt."""

    episodes: int
    over_time: list[TimeTally]
    by_category: list[CategoryTally]
    by_level: list[LevelTally] = Field(default_factory=list, description="Where there are levels.")


class ProblemTally(Tally):
    problem_id: str
    task_id: str
    task_version: str
    level: int | None
    source: str | None = Field(description="Null if no service has the problem now.")


class ProblemStats(BaseModel):
    """Over the episodes that have at least one attempt."""

    episodes: int
    by_problem: list[ProblemTally]


class LabelCount(BaseModel):
    label: str
    episodes: int


class LabelList(BaseModel):
    labels: list[LabelCount] = Field(description="The most recently used first.")
