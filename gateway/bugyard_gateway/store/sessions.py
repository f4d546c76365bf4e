"""Sessions: who may play which episode."""

import re
import secrets
from collections.abc import Iterable
from dataclasses import dataclass

from bugyard_gateway.episode import Episode
from bugyard_gateway.store.database import Database, Row, Statement, now_ms
from bugyard_gateway.wire import NoSessionError

_ID = re.compile(r"[\w-]{1,64}", re.ASCII)
_SAVE = """
    INSERT INTO sessions (id, episode, address, may_reset, touched_ms)
    VALUES (:id, :episode, :address, :may_reset, :now)
    ON CONFLICT (id) DO UPDATE SET episode = :episode, touched_ms = :now
"""
_TOUCH = "UPDATE sessions SET touched_ms = :now WHERE id = :id"
_EXPIRE = """
    DELETE FROM sessions WHERE id IN (SELECT id FROM sessions WHERE touched_ms <= :oldest LIMIT 500)
"""


@dataclass(slots=True)
class Session:
    """One client's place. With no `id` it belongs to a WebSocket, and lives only in memory."""

    id: str | None = None
    episode_id: str | None = None
    address: str | None = None
    """The client that may use it without its id."""
    may_reset: bool = False
    """Whether its MCP tools include the one that starts an episode."""
    episode: Episode | None = None
    """The episode as last seen here. A stale one cannot be stepped: the store refuses."""


def new_session_id() -> str:
    return secrets.token_urlsafe(24)


def saving(session: Session, episode_id: str | None) -> list[Statement]:
    """Statements that store the session, playing the given episode."""
    if session.id is None:
        return []
    values = {"id": session.id, "episode": episode_id, "address": session.address}
    return [(_SAVE, values | {"may_reset": int(session.may_reset), "now": now_ms()})]


def touching(session_id: str | None) -> list[Statement]:
    """Statements that restart the session's idle time."""
    return [] if session_id is None else [(_TOUCH, {"id": session_id, "now": now_ms()})]


class SessionStore:
    def __init__(self, database: Database, timeout_s: float) -> None:
        self._database = database
        self._timeout_s = timeout_s

    async def create(self, *, may_reset: bool) -> str:
        """The id of a new session that has no episode yet."""
        session_id = new_session_id()
        await self._database.write(saving(Session(session_id, may_reset=may_reset), None))
        return session_id

    async def named(self, session_id: str) -> Session:
        """The session with this id. From now on, only the id finds it."""
        sql = "SELECT * FROM sessions WHERE id = :id AND touched_ms > :oldest"
        rows = []
        if _ID.fullmatch(session_id):
            rows = await self._database.read(sql, id=session_id, oldest=self._oldest_ms())
        if not rows:
            raise NoSessionError(
                "Unknown session_id. A session ends when it is closed, or idle for "
                f"{self._timeout_s:g} s (BUGYARD_SESSION_TIMEOUT_S). Reset to start another."
            )
        if rows[0]["address"] is not None:
            claim = "UPDATE sessions SET address = NULL WHERE id = :id"
            await self._database.write([(claim, {"id": session_id})])
        return _session(rows[0])

    async def latest_of(self, address: str) -> Session:
        """The latest session that `address` started and never named, or else an empty one."""
        sql = """
            SELECT * FROM sessions WHERE address = :address AND touched_ms > :oldest
            ORDER BY episode DESC LIMIT 1
        """
        rows = await self._database.read(sql, address=address, oldest=self._oldest_ms())
        return _session(rows[0]) if rows else Session()

    async def close(self, session_id: str) -> None:
        await self.named(session_id)
        await self._database.write([("DELETE FROM sessions WHERE id = :id", {"id": session_id})])

    async def keep(self, session_ids: Iterable[str]) -> None:
        for session_id in session_ids:
            await self._database.write(touching(session_id))

    async def expire(self) -> None:
        while await self._database.write([(_EXPIRE, {"oldest": self._oldest_ms()})]):
            pass

    def _oldest_ms(self) -> int:
        return round(max(now_ms() - self._timeout_s * 1000, 0))


def _session(row: Row) -> Session:
    return Session(row["id"], row["episode"], may_reset=bool(row["may_reset"]))
