"""Reading stored episodes back, for the viewer. No session or address is ever selected here."""

import json
from collections.abc import Iterator
from itertools import groupby
from typing import Any

from bugyard_gateway.store.database import Database, Row
from bugyard_gateway.wire.history import (
    MOST_COUNTED,
    CategoryTally,
    EpisodeDetail,
    EpisodeFilter,
    EpisodePage,
    EpisodeStats,
    EpisodeSummary,
    LabelCount,
    LabelList,
    LevelTally,
    PageQuery,
    ProblemStats,
    ProblemTally,
    StatsQuery,
    StoredStep,
    TallyQuery,
    TimeTally,
)
from bugyard_shared.errors import NotFoundError
from bugyard_shared.selection import ProblemIndex

_CONDITIONS = {
    "task": "task_id = :task",
    "label": "label = :label",
    "split": "split = :split",
    "level": "level = :level",
    "solved": "solved = :solved",
    "verdict": "verdict = :verdict",
    "min_score": "score >= :min_score",
    "max_score": "score <= :max_score",
    "min_steps": "step_count >= :min_steps",
}
_SUMMARY = "episodes.*, started_ms AS started_at, updated_ms AS updated_at"
_TALLY = "COUNT(*) AS episodes, AVG(score) AS mean_score, AVG(solved) AS solve_rate"
_OLDER, _NEWER = "id < :edge ORDER BY id DESC", "id > :edge ORDER BY id"


class History:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def page(self, query: PageQuery) -> EpisodePage:
        if not (total := await self._count(query)):
            return EpisodePage(episodes=[], next=None)
        if query.after is not None:
            rows = (await self._beyond(query, _NEWER, query.after, query.limit))[::-1]
        else:
            way = "1 = 1 ORDER BY id DESC" if query.before is None else _OLDER
            rows = await self._beyond(query, way, query.before, query.limit)
        page = EpisodePage(episodes=[EpisodeSummary(**row) for row in rows], next=None, total=total)
        if rows and await self._beyond(query, _OLDER, rows[-1]["id"], 1):
            page.next = rows[-1]["id"]
        if rows and await self._beyond(query, _NEWER, rows[0]["id"], 1):
            page.previous = rows[0]["id"]
        return page

    async def _beyond(self, query: PageQuery, way: str, edge: str | None, most: int) -> list[Row]:
        where, values = _where(query)
        sql = f"SELECT {_SUMMARY} FROM episodes WHERE {where} AND {way} LIMIT :most"
        return await self._database.scan(sql, **values, edge=edge, most=most)

    async def _count(self, query: EpisodeFilter) -> int:
        where, values = _where(query)
        some = f"SELECT 1 FROM episodes WHERE {where} LIMIT {MOST_COUNTED}"
        [row] = await self._database.scan(f"SELECT COUNT(*) AS n FROM ({some}) AS found", **values)
        return int(row["n"])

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

    async def labels(self, limit: int) -> LabelList:
        sql = """
            SELECT label, COUNT(*) AS episodes FROM episodes WHERE label IS NOT NULL
            GROUP BY label ORDER BY MAX(id) DESC LIMIT :most
        """
        rows = await self._database.scan(sql, most=limit)
        return LabelList(labels=[LabelCount(**row) for row in rows])

    async def problems(self, query: TallyQuery, index: ProblemIndex) -> ProblemStats:
        keys = "problem_id, task_id, task_version, level"
        counted, values = _counted(query, keys)
        sql = f"SELECT {keys}, {_TALLY} FROM {counted} GROUP BY {keys} ORDER BY {keys}"
        tallies = []
        for row in await self._database.scan(sql, **values):
            problem = index.find(row["problem_id"])
            tallies.append(ProblemTally(**row, source=problem.source if problem else None))
        return ProblemStats(episodes=sum(tally.episodes for tally in tallies), by_problem=tallies)

    async def stats(self, query: StatsQuery) -> EpisodeStats:
        keys = "task_id, category, level"
        counted, values = _counted(query, f"{keys}, started_ms")
        sql = f"""
            SELECT {keys}, MIN(started_ms) AS first, MAX(started_ms) AS last, {_TALLY}
            FROM {counted} GROUP BY {keys}
        """
        groups = await self._database.scan(sql, **values)
        return EpisodeStats(
            episodes=sum(group["episodes"] for group in groups),
            over_time=await self._over_time(counted, values, groups) if groups else [],
            by_category=[CategoryTally(**row) for row in _pooled(groups, "category")],
            by_level=[LevelTally(**row) for row in _pooled(groups, "level") if row["level"]],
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
    if "solved" in values:
        values["solved"] = int(values["solved"])
    conditions = [condition for name, condition in _CONDITIONS.items() if name in values]
    return " AND ".join(conditions) or "1 = 1", values


def _counted(query: TallyQuery, columns: str) -> tuple[str, dict[str, Any]]:
    """A subquery for the latest matching episodes that have an attempt, and its values."""
    where, values = _where(query)
    counted = f"""(
        SELECT {columns}, score, solved FROM episodes
        WHERE {where} AND attempts > 0 ORDER BY id DESC LIMIT :latest
    ) AS counted"""
    return counted, values


def _pooled(groups: list[Row], by: str) -> Iterator[Row]:
    """One tally for each task and value of `by`, in order, from tallies that are finer."""
    ordered = sorted(groups, key=lambda group: (group["task_id"], group[by] is not None, group[by]))
    for (task_id, value), alike in groupby(ordered, lambda group: (group["task_id"], group[by])):
        parts = list(alike)
        episodes = sum(part["episodes"] for part in parts)
        means = {
            name: sum(float(part[name]) * part["episodes"] for part in parts) / episodes
            for name in ("mean_score", "solve_rate")
        }
        yield {"task_id": task_id, by: value, "episodes": episodes, **means}


def _step(row: Row) -> StoredStep:
    return StoredStep(
        **json.loads(row["outcome_json"]),
        number=row["number"],
        taken_at=row["taken_ms"],
        content=json.loads(row["content_json"]),
    )
