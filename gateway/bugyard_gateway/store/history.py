"""Reading stored episodes back, for the viewer. No session or address is ever selected here."""

import json
from typing import Any

from bugyard_gateway.store.database import Database, Row
from bugyard_gateway.wire.history import (
    CategoryTally,
    EpisodeDetail,
    EpisodeFilter,
    EpisodePage,
    EpisodeStats,
    EpisodeSummary,
    PageQuery,
    StatsQuery,
    StoredStep,
    TimeTally,
)
from bugyard_shared.errors import NotFoundError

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
