"""Reading stored episodes back, for the viewer. No session or address is ever selected here."""

import json
from datetime import UTC, datetime
from typing import Annotated, Any

from pydantic import BaseModel, BeforeValidator, Field

from bugyard_gateway.episode import Step
from bugyard_gateway.store.database import Database, Row
from bugyard_gateway.wire import Name, RewardMode
from bugyard_shared.contract import Verdict
from bugyard_shared.errors import NotFoundError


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


_CONDITIONS = {
    "task": "task_id = :task",
    "verdict": "verdict = :verdict",
    "min_score": "score >= :min_score",
    "max_score": "score <= :max_score",
    "before": "id < :before",
}
_SUMMARY = "episodes.*, started_ms AS started_at, updated_ms AS updated_at"
_TALLY = "COUNT(*) AS episodes, AVG(score) AS mean_score, AVG(solved) AS solve_rate"


class History:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def page(self, query: PageQuery) -> EpisodePage:
        where, values = _where(query)
        sql = f"SELECT {_SUMMARY} FROM episodes WHERE {where} ORDER BY id DESC LIMIT :most"
        rows = await self._database.scan(sql, **values, most=query.limit + 1)
        episodes = [EpisodeSummary(**row) for row in rows[: query.limit]]
        return EpisodePage(episodes=episodes, next=episodes[-1].id if rows[query.limit :] else None)

    async def detail(self, episode_id: str) -> EpisodeDetail:
        sql = f"""
            SELECT {_SUMMARY}, starter_json
            FROM episodes JOIN starters USING (problem_id, task_version) WHERE id = :id
        """
        found = await self._database.scan(sql, id=episode_id)
        if not found:
            raise NotFoundError("Unknown episode. GET /episodes lists the stored ones.")
        sql = "SELECT * FROM steps WHERE episode = :id AND number <= :last ORDER BY number"
        steps = await self._database.scan(sql, id=episode_id, last=found[0]["step_count"])
        starter = json.loads(found[0]["starter_json"])
        return EpisodeDetail(**found[0], starter=starter, steps=[_step(row) for row in steps])

    async def stats(self, query: StatsQuery) -> EpisodeStats:
        where, values = _where(query)
        counted = f"""(
            SELECT task_id, category, started_ms, score, solved FROM episodes
            WHERE {where} AND attempts > 0 ORDER BY id DESC LIMIT :latest
        ) AS counted"""
        sql = f"""
            SELECT task_id, category, MIN(started_ms) AS first, MAX(started_ms) AS last, {_TALLY}
            FROM {counted} GROUP BY task_id, category
        """
        groups = await self._database.scan(sql, **values)
        groups.sort(key=lambda group: (group["task_id"], group["category"] or ""))
        return EpisodeStats(
            episodes=sum(group["episodes"] for group in groups),
            over_time=await self._over_time(counted, values, groups) if groups else [],
            by_category=[CategoryTally(**group) for group in groups],
        )

    async def _over_time(self, counted: str, values: Row, groups: list[Row]) -> list[TimeTally]:
        first, last = min(g["first"] for g in groups), max(g["last"] for g in groups)
        width = (last - first) // values["buckets"] + 1
        sql = f"""
            SELECT (started_ms - :first) / :width AS bucket, {_TALLY}
            FROM {counted} WHERE started_ms BETWEEN :first AND :last GROUP BY 1 ORDER BY 1
        """
        rows = await self._database.scan(sql, **values, first=first, last=last, width=width)
        return [TimeTally(**row, start=first + row["bucket"] * width) for row in rows]


def _where(query: EpisodeFilter) -> tuple[str, dict[str, Any]]:
    values = query.model_dump(mode="json", exclude_none=True)
    conditions = [condition for name, condition in _CONDITIONS.items() if name in values]
    return " AND ".join(conditions) or "1 = 1", values


def _step(row: Row) -> StoredStep:
    return StoredStep(
        **json.loads(row["outcome_json"]),
        number=row["number"],
        taken_at=row["taken_ms"],
        content=json.loads(row["content_json"]),
    )
