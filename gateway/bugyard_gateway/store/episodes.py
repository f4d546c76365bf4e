"""Storing episodes as they are played."""

import json
import secrets
import time
from collections.abc import Sequence
from dataclasses import fields

from bugyard_gateway.codec import encode
from bugyard_gateway.episode import Episode, Standing, Terms
from bugyard_gateway.store.database import Database, Row, Statement, now_ms
from bugyard_gateway.wire import Action, NoSessionError, Reply
from bugyard_gateway.wire.history import Step

_TERMS = [field.name for field in fields(Terms)]
_ADD_EPISODE = f"""
    INSERT INTO episodes ({", ".join(_TERMS)}, started_ms, updated_ms)
    VALUES ({", ".join(f":{name}" for name in _TERMS)}, :now, :now)
"""
_ADD_STARTER = """
    INSERT INTO starters VALUES (:problem_id, :task_version, :starter_json) ON CONFLICT DO NOTHING
"""
_ADVANCE = """
    UPDATE episodes
    SET step_count = :number, attempts = :attempts, score = :score, solved = :solved,
        done = :done, verdict = COALESCE(:verdict, verdict), updated_ms = :now
    WHERE id = :id AND step_count = :previous
"""
_ADD_STEP = """
    INSERT INTO steps
        (episode, number, taken_ms, request_id, outcome_json, reply_json, content_json)
    VALUES (:id, :number, :now, :request_id, :outcome_json, :reply_json, :content_json)
"""
_SET_STANDING = """
    INSERT INTO standings VALUES (:id, :standing_json)
    ON CONFLICT (episode) DO UPDATE SET standing_json = :standing_json
"""
_LOAD = f"""
    SELECT {", ".join(_TERMS)}, step_count, standing_json
    FROM episodes LEFT JOIN standings ON episode = id WHERE id = :id
"""
_STEPS = "SELECT outcome_json FROM steps WHERE episode = :id ORDER BY number"
_PRUNE = """
    DELETE FROM episodes WHERE id IN (
        SELECT id FROM episodes
        WHERE id < :first_kept AND updated_ms < :before AND (done = 1 OR updated_ms < :abandoned)
        LIMIT 200
    )
"""


def new_episode_id() -> str:
    """An id that sorts by time, so that new rows go to the end of every index."""
    return f"{time.time_ns() // 1000:014x}{secrets.token_hex(5)}"


async def check_writable(database: Database) -> None:
    await database.write([("UPDATE heartbeat SET beat_ms = :now", {"now": now_ms()})])
    # New rows go at the end of each table, so that is where damage would stop an episode.
    for table, key in (("episodes", "id"), ("steps", "episode"), ("sessions", "touched_ms")):
        await database.scan(f"SELECT * FROM {table} ORDER BY {key} DESC LIMIT 1")


class EpisodeStore:
    """`also` is statements that must be committed together with a change, or not at all."""

    def __init__(self, database: Database) -> None:
        self._database = database

    async def add(self, terms: Terms, starter: str, also: Sequence[Statement]) -> None:
        values = {name: getattr(terms, name) for name in _TERMS}
        values.update(now=now_ms(), hints=int(terms.hints), starter_json=encode(starter).decode())
        await self._database.write([(_ADD_EPISODE, values), (_ADD_STARTER, values), *also])

    async def add_step(
        self, episode: Episode, action: Action, step: Step, reply: Reply, also: Sequence[Statement]
    ) -> bool:
        """Store the step that led to `episode`. False means that another step got there first."""
        standing = episode.standing
        values = {
            "id": episode.terms.id,
            "now": now_ms(),
            "number": standing.step_count,
            "previous": standing.step_count - 1,
            "attempts": standing.attempts,
            "score": standing.score,
            "solved": int(standing.solved),
            "done": int(episode.done),
            "verdict": step.verdict and step.verdict.value,
            "request_id": action.request_id,
            "outcome_json": encode(step).decode(),
            "reply_json": encode(reply).decode() if action.request_id else None,
            "content_json": encode(action.text).decode(),
            "standing_json": encode(standing).decode(),
        }
        own = [(sql, values) for sql in (_ADVANCE, _ADD_STEP, _SET_STANDING)]
        return await self._database.write([*own, *also])

    async def load(self, episode_id: str) -> Episode:
        rows = await self._database.read(_LOAD, id=episode_id)
        if not rows:
            raise NoSessionError(
                "The episode is past BUGYARD_RETENTION_DAYS. Reset to start another."
            )
        row: Row = rows[0] | {"hints": bool(rows[0]["hints"])}
        terms = Terms(*(row[name] for name in _TERMS))
        standing = Standing(**json.loads(row["standing_json"] or "{}"))
        if standing.step_count == row["step_count"]:
            return Episode(terms, standing)
        return await self._replayed(terms)

    async def _replayed(self, terms: Terms) -> Episode:
        """An episode that a gateway of format 1 played last, before or during an upgrade."""
        episode = Episode(terms)
        for row in await self._database.read(_STEPS, id=terms.id):
            episode = episode.after(Step.model_validate_json(row["outcome_json"]))
        return episode

    async def reply_to(self, episode_id: str, request_id: str) -> Reply | None:
        """The reply that the episode's step with this `request_id` got, if there was one."""
        sql = "SELECT reply_json FROM steps WHERE episode = :id AND request_id = :request_id"
        rows = await self._database.read(sql, id=episode_id, request_id=request_id)
        return json.loads(rows[0]["reply_json"]) if rows else None

    async def prune(self, before_ms: int, abandoned_ms: int) -> None:
        """Delete episodes last played before `before_ms`, a few at a time so that play goes on.

        An unfinished one stays until it was also last played before `abandoned_ms`.
        """
        first_kept = f"{max(before_ms, 0) * 1000:014x}"
        values = {"first_kept": first_kept, "before": before_ms, "abandoned": abandoned_ms}
        while await self._database.write([(_PRUNE, values)]):
            pass
