"""Sessions, which end by idleness, by age, or to make room."""

from dataclasses import dataclass

from .conditions import Attributes
from .errors import UnknownSession
from .names import check_positive


@dataclass(kw_only=True)
class Session:
    user: str
    scope: frozenset[str]
    context: Attributes
    opened: int
    used: int


class SessionStore:
    def __init__(self, *, idle_timeout: int, lifetime: int, per_user: int) -> None:
        check_positive(idle_timeout=idle_timeout, lifetime=lifetime, per_user=per_user)
        self._idle_timeout = idle_timeout
        self._lifetime = lifetime
        self._per_user = per_user
        self._sessions: dict[str, Session] = {}
        self._issued = 0

    def open(self, *, user: str, scope: frozenset[str], context: Attributes, now: int) -> str:
        tokens = self.tokens(user=user, now=now)
        if len(tokens) == self._per_user:
            self.close(min(tokens, key=lambda token: self._sessions[token].used))
        self._issued += 1
        token = f"s{self._issued}"
        self._sessions[token] = Session(
            user=user, scope=scope, context=context, opened=now, used=now
        )
        return token

    def get(self, *, token: str, now: int) -> Session:
        session = self._sessions.get(token)
        if session is None or not self._alive(session=session, now=now):
            raise UnknownSession(token)
        return session

    def tokens(self, *, user: str, now: int) -> list[str]:
        return [
            token
            for token, session in self._sessions.items()
            if session.user == user and self._alive(session=session, now=now)
        ]

    def close(self, token: str) -> None:
        del self._sessions[token]

    def close_all(self, user: str) -> None:
        self._sessions = {
            token: session for token, session in self._sessions.items() if session.user != user
        }

    def _alive(self, *, session: Session, now: int) -> bool:
        return now < min(session.used + self._idle_timeout, session.opened + self._lifetime)
